#include "editor/backend.h"

#include "editor/gui.hpp"

#include <SDL3/SDL.h>

#include <new>

static_assert(sizeof(ImDrawVert) == 20 && sizeof(ImDrawIdx) == 2, "as tn_triangles has them");

struct tn_backend {
    SDL_Window *window = nullptr;
    tn_graphics *graphics = nullptr;
    SDL_Cursor *cursors[SDL_SYSTEM_CURSOR_COUNT] = {};
    SDL_SystemCursor cursor = SDL_SYSTEM_CURSOR_DEFAULT;
    char *clipboard = nullptr;
    // Of a whole frame, so that it takes one upload and one pass.
    ImVector<ImDrawVert> corners;
    ImVector<ImDrawIdx> indices;
    ImVector<tn_backend_run> runs;
};

namespace
{

ImGuiKey key_of(SDL_Keycode key)
{
    static const struct {
        SDL_Keycode first, last;
        ImGuiKey key;
    } spans[] = {
        {SDLK_A, SDLK_Z, ImGuiKey_A},
        {SDLK_0, SDLK_9, ImGuiKey_0},
        {SDLK_F1, SDLK_F12, ImGuiKey_F1},
    };
    static const struct {
        SDL_Keycode code;
        ImGuiKey key;
    } singles[] = {
        {SDLK_TAB, ImGuiKey_Tab},
        {SDLK_LEFT, ImGuiKey_LeftArrow},
        {SDLK_RIGHT, ImGuiKey_RightArrow},
        {SDLK_UP, ImGuiKey_UpArrow},
        {SDLK_DOWN, ImGuiKey_DownArrow},
        {SDLK_PAGEUP, ImGuiKey_PageUp},
        {SDLK_PAGEDOWN, ImGuiKey_PageDown},
        {SDLK_HOME, ImGuiKey_Home},
        {SDLK_END, ImGuiKey_End},
        {SDLK_INSERT, ImGuiKey_Insert},
        {SDLK_DELETE, ImGuiKey_Delete},
        {SDLK_BACKSPACE, ImGuiKey_Backspace},
        {SDLK_SPACE, ImGuiKey_Space},
        {SDLK_RETURN, ImGuiKey_Enter},
        {SDLK_KP_ENTER, ImGuiKey_KeypadEnter},
        {SDLK_ESCAPE, ImGuiKey_Escape},
        {SDLK_PERIOD, ImGuiKey_Period},
        {SDLK_COMMA, ImGuiKey_Comma},
    };
    for (const auto &span : spans)
        if (key >= span.first && key <= span.last)
            return static_cast<ImGuiKey>(span.key + static_cast<int>(key - span.first));
    for (const auto &single : singles)
        if (key == single.code)
            return single.key;
    return ImGuiKey_None;
}

SDL_SystemCursor cursor_of(ImGuiMouseCursor cursor)
{
    switch (cursor) {
    case ImGuiMouseCursor_TextInput: return SDL_SYSTEM_CURSOR_TEXT;
    case ImGuiMouseCursor_ResizeAll: return SDL_SYSTEM_CURSOR_MOVE;
    case ImGuiMouseCursor_ResizeNS: return SDL_SYSTEM_CURSOR_NS_RESIZE;
    case ImGuiMouseCursor_ResizeEW: return SDL_SYSTEM_CURSOR_EW_RESIZE;
    case ImGuiMouseCursor_Hand: return SDL_SYSTEM_CURSOR_POINTER;
    default: return SDL_SYSTEM_CURSOR_DEFAULT;
    }
}

void follow_cursor(tn_backend *backend)
{
    SDL_SystemCursor wanted = cursor_of(ImGui::GetMouseCursor());
    if (wanted == backend->cursor)
        return;
    backend->cursor = wanted;
    if (!backend->cursors[wanted])
        backend->cursors[wanted] = SDL_CreateSystemCursor(wanted);
    SDL_SetCursor(backend->cursors[wanted]);
}

const char *read_clipboard(ImGuiContext *)
{
    auto *backend = static_cast<tn_backend *>(ImGui::GetIO().BackendPlatformUserData);
    SDL_free(backend->clipboard);
    return backend->clipboard = SDL_GetClipboardText();
}

void release(const tn_backend *backend, ImTextureData *texture)
{
    tn_backend_release(backend->graphics, texture->TexID);
    texture->SetTexID(ImTextureID_Invalid);
    texture->SetStatus(ImTextureStatus_Destroyed);
}

void update_textures(const tn_backend *backend)
{
    for (ImTextureData *texture : ImGui::GetPlatformIO().Textures) {
        if (texture->Status == ImTextureStatus_WantDestroy && texture->UnusedFrames > 0) {
            release(backend, texture);
        } else if (texture->Status == ImTextureStatus_WantCreate ||
                   texture->Status == ImTextureStatus_WantUpdates) {
            texture->SetTexID(tn_backend_upload(backend->graphics, texture->TexID, texture->Width,
                                                texture->Height, texture->Pixels));
            texture->SetStatus(ImTextureStatus_OK);
        }
    }
}

template <typename T> uint32_t append(ImVector<T> &all, const ImVector<T> &more)
{
    int first = all.Size;
    for (const T &item : more)
        all.push_back(item);
    return static_cast<uint32_t>(first);
}

} // namespace

tn_backend *tn_backend_create(SDL_Window *window, tn_graphics *graphics)
{
    auto *backend = new (std::nothrow) tn_backend;
    if (!backend)
        return nullptr;
    backend->window = window;
    backend->graphics = graphics;
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendPlatformUserData = backend;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures |
                       ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_HasMouseCursors;
    ImGuiPlatformIO &platform = ImGui::GetPlatformIO();
    platform.Platform_GetClipboardTextFn = read_clipboard;
    platform.Platform_SetClipboardTextFn = [](ImGuiContext *, const char *text) {
        SDL_SetClipboardText(text);
    };
    // Otherwise what is typed just after a click on a field would be lost.
    SDL_StartTextInput(window);
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    return backend;
}

void tn_backend_destroy(tn_backend *backend)
{
    if (!backend)
        return;
    for (ImTextureData *texture : ImGui::GetPlatformIO().Textures)
        release(backend, texture);
    for (SDL_Cursor *cursor : backend->cursors)
        SDL_DestroyCursor(cursor);
    SDL_free(backend->clipboard);
    ImGui::GetIO().BackendPlatformUserData = nullptr;
    delete backend;
}

void tn_backend_take(const SDL_Event *event)
{
    ImGuiIO &io = ImGui::GetIO();
    switch (event->type) {
    case SDL_EVENT_MOUSE_MOTION: io.AddMousePosEvent(event->motion.x, event->motion.y); break;
    case SDL_EVENT_MOUSE_WHEEL: io.AddMouseWheelEvent(-event->wheel.x, event->wheel.y); break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        if (event->button.button > SDL_BUTTON_RIGHT)
            break;
        io.AddMousePosEvent(event->button.x, event->button.y);
        io.AddMouseButtonEvent(event->button.button == SDL_BUTTON_LEFT    ? TN_LEFT_BUTTON
                               : event->button.button == SDL_BUTTON_RIGHT ? TN_RIGHT_BUTTON
                                                                          : TN_MIDDLE_BUTTON,
                               event->button.down);
        break;
    case SDL_EVENT_TEXT_INPUT: io.AddInputCharactersUTF8(event->text.text); break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        io.AddKeyEvent(ImGuiMod_Ctrl, event->key.mod & SDL_KMOD_CTRL);
        io.AddKeyEvent(ImGuiMod_Shift, event->key.mod & SDL_KMOD_SHIFT);
        io.AddKeyEvent(ImGuiMod_Alt, event->key.mod & SDL_KMOD_ALT);
        io.AddKeyEvent(key_of(event->key.key), event->key.down);
        if (event->key.down)
            tn::gui::state().pressed_with[key_of(event->key.key)] =
                (event->key.mod & SDL_KMOD_CTRL ? ImGuiMod_Ctrl : 0) |
                (event->key.mod & SDL_KMOD_SHIFT ? ImGuiMod_Shift : 0) |
                (event->key.mod & SDL_KMOD_ALT ? ImGuiMod_Alt : 0);
        break;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        if (!SDL_GetMouseState(nullptr, nullptr))
            io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
        break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED: io.AddFocusEvent(true); break;
    case SDL_EVENT_WINDOW_FOCUS_LOST: io.AddFocusEvent(false); break;
    default: break;
    }
}

bool tn_backend_has_input(void)
{
    return !ImGui::GetCurrentContext()->InputEventsQueue.empty();
}

void tn_backend_begin(tn_backend *backend, float seconds)
{
    int width = 0, height = 0;
    SDL_GetWindowSizeInPixels(backend->window, &width, &height);
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
    io.DeltaTime = ImMax(seconds, 1e-4f);
    ImGui::NewFrame();
}

void tn_backend_end(tn_backend *backend)
{
    ImGui::Render();
    follow_cursor(backend);
    update_textures(backend);
    backend->corners.resize(0);
    backend->indices.resize(0);
    backend->runs.resize(0);
    for (const ImDrawList *list : ImGui::GetDrawData()->CmdLists) {
        uint32_t corner = append(backend->corners, list->VtxBuffer);
        uint32_t index = append(backend->indices, list->IdxBuffer);
        for (const ImDrawCmd &command : list->CmdBuffer) {
            const ImVec4 &clip = command.ClipRect;
            if (command.ElemCount)
                backend->runs.push_back({command.GetTexID(), clip.x, clip.y, clip.z, clip.w,
                                         corner + command.VtxOffset, index + command.IdxOffset,
                                         command.ElemCount});
        }
    }
    const tn_backend_list all = {backend->corners.Data,
                                 backend->indices.Data,
                                 backend->runs.Data,
                                 static_cast<uint32_t>(backend->corners.Size),
                                 static_cast<uint32_t>(backend->indices.Size),
                                 static_cast<uint32_t>(backend->runs.Size)};
    tn_backend_draw(backend->graphics, &all);
}

tn_mouse tn_backend_mouse(void)
{
    const ImGuiIO &io = ImGui::GetIO();
    tn_mouse mouse = {io.MouseDelta.x, io.MouseDelta.y, io.MouseWheel, io.DeltaTime, {}, {},
                      io.KeyAlt};
    for (int button = 0; button < TN_BUTTONS; button++) {
        mouse.down[button] = io.MouseDown[button];
        mouse.pressed[button] = io.MouseClicked[button];
    }
    return mouse;
}
