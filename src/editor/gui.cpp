// The context, the theme, layout, popups and keys.
#include "editor/gui.hpp"

#include <cstring>

using namespace tn::gui;

__asm__(".pushsection .rodata\n"
        ".balign 16\n"
        "tn_gui_font: .incbin \"" TN_GUI_FONT "\"\n"
        "tn_gui_font_end:\n"
        ".balign 16\n"
        "tn_gui_bold_font: .incbin \"" TN_GUI_BOLD_FONT "\"\n"
        "tn_gui_bold_font_end:\n"
        ".popsection\n");
extern "C" {
__attribute__((visibility("hidden"))) extern char tn_gui_font[], tn_gui_font_end[],
    tn_gui_bold_font[], tn_gui_bold_font_end[];
}

namespace
{

ImFont *add_font(char *start, const char *end)
{
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    auto size = reinterpret_cast<uintptr_t>(end) - reinterpret_cast<uintptr_t>(start);
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(start, static_cast<int>(size), FONT_SIZE,
                                                      &config);
}

void set_theme(ImGuiStyle &style)
{
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {3, 3};
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.FrameRounding = style.GrabRounding = ROUNDING;
    style.PopupRounding = style.ScrollbarRounding = 6;
    style.ScrollbarSize = 10;
    style.DisabledAlpha = 0.4f;
    const std::pair<ImGuiCol, uint32_t> colors[] = {
        {ImGuiCol_Text, TN_GUI_TEXT},
        {ImGuiCol_TextDisabled, 0x6f7684ff},
        {ImGuiCol_WindowBg, PANEL},
        {ImGuiCol_PopupBg, 0x2b2e35ff},
        {ImGuiCol_Border, 0x484d58ff},
        {ImGuiCol_FrameBg, FIELD},
        {ImGuiCol_FrameBgHovered, 0x121418ff},
        {ImGuiCol_FrameBgActive, 0x0e1013ff},
        {ImGuiCol_MenuBarBg, BACKDROP},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_ScrollbarGrab, HOVERED},
        {ImGuiCol_CheckMark, TN_GUI_ACCENT},
        {ImGuiCol_CheckboxSelectedBg, FIELD},
        {ImGuiCol_SliderGrab, 0x3d78c4ff},
        {ImGuiCol_SliderGrabActive, TN_GUI_ACCENT},
        {ImGuiCol_Button, RAISED},
        {ImGuiCol_ButtonHovered, HOVERED},
        {ImGuiCol_ButtonActive, CHOSEN},
        {ImGuiCol_Header, CHOSEN},
        {ImGuiCol_HeaderHovered, HOVERED},
        {ImGuiCol_HeaderActive, CHOSEN},
        {ImGuiCol_Separator, 0x383c45ff},
        {ImGuiCol_DragDropTarget, TN_GUI_ACCENT},
        {ImGuiCol_ModalWindowDimBg, 0x00000090},
    };
    for (auto [which, color] : colors)
        style.Colors[which] = unpacked(color);
}

void start_frame(ImGuiContext *context, ImGuiContextHook *)
{
    State &gui = state();
    gui.last_marks.swap(gui.marks);
    gui.marks.clear();
    if (context->ActiveId != gui.dragged_id)
        gui.dragged_id = 0;
    // A popup whose owner has gone would go on taking the pointer and the keys.
    for (int i = 0; i < context->OpenPopupStack.Size; i++) {
        const ImGuiPopupData &popup = context->OpenPopupStack[i];
        if (popup.OpenFrameCount + 1 < context->FrameCount &&
            !(popup.Window && popup.Window->WasActive))
            ImGui::ClosePopupToLevel(i, true);
    }
}

// Between frames, the newest marks are whole.
const std::vector<Mark> &whole_marks()
{
    return GImGui->WithinFrameScope ? state().last_marks : state().marks;
}

bool enter(bool is_open, const char *scope)
{
    if (is_open)
        state().scopes.emplace_back(scope);
    return is_open;
}

void place_window(tn_gui_rect rect)
{
    ImGui::SetNextWindowPos({rect.x, rect.y});
    ImGui::SetNextWindowSize({rect.width, rect.height});
}

ImGuiKey key_named(const char *name)
{
    for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_NamedKey_END; key++)
        if (std::strcmp(ImGui::GetKeyName(static_cast<ImGuiKey>(key)), name) == 0)
            return static_cast<ImGuiKey>(key);
    return ImGuiKey_None;
}

constexpr ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings,
                           STILL =
                               ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

} // namespace

void tn::gui::mark(const char *name)
{
    if (!ImGui::IsItemVisible())
        return;
    std::string path;
    for (const std::string &scope : state().scopes)
        path += scope.empty() ? "" : scope + "/";
    ImRect box = last_rect();
    box.ClipWithFull(ImGui::GetCurrentWindow()->ClipRect);
    state().marks.push_back({path + name, {box.Min.x, box.Min.y, box.GetWidth(), box.GetHeight()}});
}

void tn_gui_create(void)
{
    IMGUI_CHECKVERSION();
    ImGuiContext *context = ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.UserData = new State;
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = io.ConfigDebugHighlightIdConflicts = false;
    context->ConfigNavWindowingKeyNext = context->ConfigNavWindowingKeyPrev = ImGuiKey_None;
    add_font(tn_gui_font, tn_gui_font_end);
    state().bold = add_font(tn_gui_bold_font, tn_gui_bold_font_end);
    set_theme(ImGui::GetStyle());
    ImGuiContextHook hook;
    hook.Type = ImGuiContextHookType_NewFramePost;
    hook.Callback = start_frame;
    ImGui::AddContextHook(context, &hook);
}

void tn_gui_destroy(void)
{
    delete &state();
    ImGui::DestroyContext();
}

void tn_gui_drop_frame(void)
{
    ImGui::EndFrame();
}

bool tn_gui_find(const char *path, tn_gui_rect *rect)
{
    std::string tail = std::string("/") + path;
    for (const Mark &each : whole_marks()) {
        if (each.path == path || each.path.ends_with(tail)) {
            *rect = each.rect;
            return true;
        }
    }
    return false;
}

const char *tn_gui_widget_at(int index, tn_gui_rect *rect)
{
    auto place = static_cast<size_t>(index);
    if (place >= whole_marks().size())
        return nullptr;
    *rect = whole_marks()[place].rect;
    return whole_marks()[place].path.c_str();
}

tn_vec2 tn_gui_window_size(void)
{
    return {ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
}

void tn_gui_begin_panel(const char *name, tn_gui_rect rect, tn_gui_panel_kind kind)
{
    place_window(rect);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        kind == TN_GUI_CLEAR ? ImVec2(0, 0)
                        : kind == TN_GUI_BAR ? ImVec2(10, (rect.height - ROW_HEIGHT) / 2)
                                             : ImGui::GetStyle().WindowPadding);
    ImGui::Begin(name, nullptr,
                 FIXED | STILL | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     (kind == TN_GUI_CLEAR ? ImGuiWindowFlags_NoBackground : 0));
    ImGui::PopStyleVar();
    enter(true, name);
}

void tn_gui_end_panel(void)
{
    state().scopes.pop_back();
    ImGui::End();
}

void tn_gui_begin_scroll(const char *name, float height)
{
    ImGui::BeginChild(name, {0, height});
}

void tn_gui_end_scroll(void)
{
    ImGui::EndChild();
}

float tn_gui_splitter(const char *name, tn_gui_rect rect)
{
    bool is_upright = rect.height > rect.width;
    tn_gui_begin_panel((std::string(name) + " edge").c_str(), rect, TN_GUI_CLEAR);
    ImGui::InvisibleButton(name, {ImMax(rect.width, 1.0f), ImMax(rect.height, 1.0f)});
    mark("grip");
    bool is_held = ImGui::IsItemActive(), is_lit = is_held || ImGui::IsItemHovered();
    if (is_lit)
        ImGui::SetMouseCursor(is_upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    tn_gui_draw_rect(rect, 0, is_lit ? CHOSEN : BACKDROP, 0);
    ImVec2 moved = ImGui::GetMousePos() - last_rect().Min - GImGui->ActiveIdClickOffset;
    tn_gui_end_panel();
    return !is_held ? 0 : is_upright ? moved.x : moved.y;
}

void tn_gui_backdrop(tn_gui_rect rect)
{
    ImGui::GetBackgroundDrawList()->AddRectFilled(
        {rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}, packed(BACKDROP));
}

void tn_gui_push(const char *scope)
{
    ImGui::PushID(scope);
    enter(true, scope);
}

void tn_gui_push_index(int scope)
{
    ImGui::PushID(scope);
    enter(true, "");
}

void tn_gui_pop(void)
{
    state().scopes.pop_back();
    ImGui::PopID();
}

void tn_gui_same_line(void)
{
    ImGui::SameLine();
}

void tn_gui_same_line_at(float x)
{
    ImGui::SameLine();
    ImGui::SetCursorPosX(x < 0 ? ImGui::GetCursorPosX() + tn_gui_room() + x : x);
}

void tn_gui_width(float width)
{
    ImGui::SetNextItemWidth(width);
}

float tn_gui_room(void)
{
    return ImGui::GetContentRegionAvail().x;
}

float tn_gui_room_below(void)
{
    return ImGui::GetContentRegionAvail().y;
}

void tn_gui_gap(float height)
{
    ImGui::Dummy({0, height});
}

void tn_gui_indent(float width)
{
    if (width != 0)
        ImGui::Indent(width);
}

void tn_gui_separator(void)
{
    ImGui::Separator();
}

void tn_gui_begin_disabled(bool disabled)
{
    ImGui::BeginDisabled(disabled);
}

void tn_gui_end_disabled(void)
{
    ImGui::EndDisabled();
}

bool tn_gui_begin_menu_bar(void)
{
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (TN_GUI_MENU_HEIGHT - FONT_SIZE) / 2);
    bool is_open = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar();
    if (is_open)
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {14, 8});
    return enter(is_open, "Menu");
}

void tn_gui_end_menu_bar(void)
{
    state().scopes.pop_back();
    ImGui::PopStyleVar();
    ImGui::EndMainMenuBar();
}

bool tn_gui_begin_menu(const char *label)
{
    bool is_open = ImGui::BeginMenu(label);
    if (!is_open)
        mark(label);
    return enter(is_open, label);
}

void tn_gui_end_menu(void)
{
    state().scopes.pop_back();
    ImGui::EndMenu();
}

bool tn_gui_menu_item(const char *label, const char *shortcut, bool enabled)
{
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {14, 8});
    bool is_chosen = ImGui::MenuItem(label, shortcut, false, enabled);
    ImGui::PopStyleVar();
    mark(label);
    return is_chosen;
}

bool tn_gui_menu_check(const char *label, bool on)
{
    bool is_chosen = ImGui::MenuItem(label, nullptr, on);
    mark(label);
    return is_chosen;
}

bool tn_gui_right_clicked(void)
{
    return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup) &&
           ImGui::IsMouseReleased(ImGuiMouseButton_Right);
}

void tn_gui_open_popup(const char *name)
{
    ImGui::OpenPopup(name);
}

bool tn_gui_begin_popup(const char *name, float width)
{
    if (!ImGui::IsPopupOpen(name))
        return false;
    if (width > 0) {
        ImVec2 window = ImGui::GetIO().DisplaySize;
        ImRect owner = last_rect();
        bool is_above = owner.Max.y > window.y * 0.55f;
        ImGui::SetNextWindowPos({ImMax(ImMin(owner.Max.x, window.x - 4) - width, 4.0f),
                                 is_above ? owner.Min.y - 3 : owner.Max.y + 3},
                                ImGuiCond_Always, {0, is_above ? 1.0f : 0.0f});
        ImGui::SetNextWindowSize({width, 0});
    }
    if (!enter(ImGui::BeginPopup(name, FIXED), name))
        return false;
    if (tn_gui_escape())
        ImGui::CloseCurrentPopup();
    return true;
}

bool tn_gui_begin_dialog(const char *title)
{
    if (!ImGui::IsPopupOpen(title))
        ImGui::OpenPopup(title);
    ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * 0.5f, ImGuiCond_Always, {0.5f, 0.6f});
    ImGui::SetNextWindowSize({460, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {20, 16});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
    bool is_open = ImGui::BeginPopupModal(title, nullptr, FIXED);
    ImGui::PopStyleVar(2);
    if (is_open) {
        GImGui->DimBgRatio = 1; // A fade would stop half way, since frames come only on change.
        tn_gui_title(title);
    }
    return enter(is_open, title);
}

bool tn_gui_is_appearing(void)
{
    return ImGui::IsWindowAppearing();
}

void tn_gui_close_popup(void)
{
    ImGui::CloseCurrentPopup();
}

void tn_gui_end_popup(void)
{
    state().scopes.pop_back();
    ImGui::EndPopup();
}

bool tn_gui_area(const char *name)
{
    ImGui::InvisibleButton(name, ImMax(ImGui::GetContentRegionAvail(), ImVec2(1, 1)),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    mark(name);
    return ImGui::IsItemHovered() || ImGui::IsItemActive();
}

tn_vec2 tn_gui_pointer(void)
{
    return {ImGui::GetMousePos().x, ImGui::GetMousePos().y};
}

bool tn_gui_chord(const char *keys)
{
    const char *plus = std::strrchr(keys, '+');
    ImGuiKey key = key_named(plus ? plus + 1 : keys);
    int modifiers = (std::strstr(keys, "Ctrl+") ? ImGuiMod_Ctrl : 0) |
                    (std::strstr(keys, "Shift+") ? ImGuiMod_Shift : 0) |
                    (std::strstr(keys, "Alt+") ? ImGuiMod_Alt : 0);
    return key != ImGuiKey_None && !tn_gui_has_popup() && state().pressed_with[key] == modifiers &&
           ImGui::IsKeyPressed(key, false);
}

bool tn_gui_shortcut(const char *keys)
{
    return !tn_gui_is_typing() && tn_gui_chord(keys);
}

bool tn_gui_has_popup(void)
{
    return !GImGui->OpenPopupStack.empty();
}

bool tn_gui_finish_typing(void)
{
    bool is_typing = ImGui::GetInputTextState(GImGui->ActiveId) != nullptr;
    if (is_typing)
        ImGui::ClearActiveID();
    return is_typing;
}

bool tn_gui_key_down(const char *key)
{
    ImGuiKey found = key_named(key);
    return found != ImGuiKey_None && !tn_gui_is_typing() && ImGui::IsKeyDown(found);
}

bool tn_gui_escape(void)
{
    return ImGui::GetKeyData(ImGuiKey_Escape)->DownDuration == 0;
}

bool tn_gui_ctrl(void)
{
    return ImGui::GetIO().KeyCtrl;
}

bool tn_gui_shift(void)
{
    return ImGui::GetIO().KeyShift;
}

bool tn_gui_is_typing(void)
{
    return ImGui::GetIO().WantTextInput;
}
