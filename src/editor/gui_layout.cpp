// Panels, menus and popups, and the layout inside them.
#include "editor/gui.hpp"

using namespace tn::gui;

namespace
{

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

constexpr ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings,
                           STILL =
                               ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

} // namespace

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
