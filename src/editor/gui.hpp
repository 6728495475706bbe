// What the parts of the adapter share.
#pragma once

#include "editor/gui.h"

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>

#include <string>
#include <vector>

namespace tn::gui
{

constexpr float FONT_SIZE = 15, ROW_HEIGHT = 23, ICON_SIZE = 14, ROUNDING = 4;
constexpr uint32_t BACKDROP = 0x17191dff, PANEL = 0x24272dff, FIELD = 0x191b20ff,
                   RAISED = 0x32363eff, HOVERED = 0x3f444eff, CHOSEN = 0x2f568aff;

struct Mark {
    std::string path;
    tn_gui_rect rect;
};

struct State {
    ImFont *bold = nullptr;
    std::vector<std::string> scopes;
    std::vector<Mark> marks, last_marks;
    std::string typed_text, entered_text, dropped;
    double typed_number = 0;
    ImGuiID typed_id = 0, dragged_id = 0;
    float rows_top = 0;
    // The modifiers with which each key last went down. In a slow frame they may be up again.
    int pressed_with[ImGuiKey_NamedKey_END] = {};
};

inline State &state()
{
    return *static_cast<State *>(ImGui::GetIO().UserData);
}

inline ImU32 packed(uint32_t color)
{
    return ImGui::GetColorU32(__builtin_bswap32(color));
}

inline ImVec4 unpacked(uint32_t color)
{
    return ImGui::ColorConvertU32ToFloat4(__builtin_bswap32(color));
}

inline ImRect last_rect()
{
    return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

// Lets tn_gui_find find the last widget.
void mark(const char *name);
// One line in the middle of the box's height, cut short with an ellipsis. Gives where it ends.
float draw_label(const ImRect &box, uint32_t color, const char *text, bool is_bold = false);
void draw_icon(ImVec2 centre, tn_icon icon, uint32_t color, float size = ICON_SIZE);

} // namespace tn::gui
