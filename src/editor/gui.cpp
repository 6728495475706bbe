// The context, with its fonts and theme, and where its widgets lay.
#include "editor/gui.hpp"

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
