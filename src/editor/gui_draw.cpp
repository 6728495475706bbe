// Shapes, labels and icons.
#include "editor/gui.hpp"

#include <charconv>
#include <cstring>

using namespace tn::gui;

namespace
{

// Strokes on a grid of 16: 'L' is a line through points, 'P' a closed one, 'F' a filled one,
// 'O' a circle, 'D' a disc, and 'A' an arc with its angles in twelfths of a turn.
const char *const icons[TN_ICON_COUNT] = {
    "",
    "F3 1 14 8 3 15",                                                                 // Play
    "F3 2 7 2 7 14 3 14F9 2 13 2 13 14 9 14",                                         // Pause
    "F2 2 10 8 2 14F11 2 14 2 14 14 11 14",                                           // Step
    "F2 2 14 2 14 14 2 14",                                                           // Stop
    "L8 2 8 14L2 8 14 8F8 -1 11 3 5 3F17 8 13 11 13 5F8 17 5 13 11 13F-1 8 3 5 3 11", // Move
    "A8 8 6 1 10.5F15 1 15 7 9 7",                                                    // Rotate
    "F1 9 7 9 7 15 1 15L7 9 14 2L8 2 14 2 14 8",                                      // Scale
    "A8 9 5 0 6L3 9 3 2L13 9 13 2F1 1 5 1 5 5 1 5F11 1 15 1 15 5 11 5",               // Snap
    "L5 1 5 15L11 1 11 15L1 5 15 5L1 11 15 11",                                       // Grid
    "L6 2 2 6 6 10L2 6 10 6A10 10 4 -3 3L10 14 6 14",                                 // Undo
    "L10 2 14 6 10 10L14 6 6 6A6 10 4 3 9L6 14 10 14",                                // Redo
    "P2 2 12 2 14 4 14 14 2 14L5 2 5 6 10 6 10 2L5 14 5 10 11 10 11 14",              // Save
    "L8 2 8 14L2 8 14 8",                                                             // Add
    "L3 3 13 13L13 3 3 13",                                                           // Close
    "D2 8 1.5D8 8 1.5D14 8 1.5",                                                      // More
    "L4 6 8 10 12 6",                                                                 // Open
    "L6 4 10 8 6 12",                                                                 // Closed
    "O7 7 5L11 11 15 15",                                                             // Search
    "P1 2 15 2 15 11 1 11L8 11 8 14L4 14 12 14",                                      // Screen
    "P8 1 14 4.5 14 11.5 8 15 2 11.5 2 4.5L2 4.5 8 8 14 4.5L8 8 8 15",                // Object
    "F8 .5 14 4 8 7.3 2 4F1.5 5.2 7.4 8.5 7.4 15.5 1.5 12F8.6 8.5 14.5 5.2 14.5 12 8.6 15.5", // Type
    "P8 1 15 11 10 15 1 12L8 1 10 15",             // Model
    "F10 0 8.5 9.5 2.5 9.5F7.5 6.5 13.5 6.5 6 16", // Wire
    "P8 1.5 15 14 1 14L8 6 8 10D8 12 1",           // Problem
    "L2 8 6 13 14 3",                              // Check
    "P3 1 9 1 13 5 13 15 3 15L9 1 9 5 13 5",       // File
};

ImDrawList &list()
{
    return *ImGui::GetWindowDrawList();
}

void finish_path(bool closed, uint32_t color, float thickness)
{
    if (thickness > 0)
        list().PathStroke(packed(color), thickness, closed ? ImDrawFlags_Closed : 0);
    else
        list().PathFillConvex(packed(color));
}

const char *read_numbers(const char *at, std::vector<float> &numbers)
{
    while (*at && *at < 'A') {
        at += *at == ' ';
        at = std::from_chars(at, at + std::strspn(at, "-.0123456789"), numbers.emplace_back()).ptr;
    }
    return at;
}

} // namespace

void tn::gui::draw_icon(ImVec2 centre, tn_icon icon, uint32_t color, float size)
{
    float unit = size / 16, thickness = ImMax(1.3f, unit * 1.1f);
    for (const char *at = icons[icon]; *at;) {
        char stroke = *at;
        std::vector<float> n;
        at = read_numbers(at + 1, n);
        auto point = [&](size_t i) {
            return ImFloor(centre) + ImVec2(n[i] - 8, n[i + 1] - 8) * unit;
        };
        if (stroke == 'A')
            list().PathArcTo(point(0), n[2] * unit, n[3] * IM_PI / 6, n[4] * IM_PI / 6, 12);
        else if (stroke == 'O' || stroke == 'D')
            list().PathArcTo(point(0), n[2] * unit, 0, IM_PI * 1.875f, 15);
        else
            for (size_t i = 0; i + 1 < n.size(); i += 2)
                list().PathLineTo(point(i));
        finish_path(stroke == 'P' || stroke == 'O', color,
                    stroke == 'F' || stroke == 'D' ? 0 : thickness);
    }
}

float tn::gui::draw_label(const ImRect &box, uint32_t color, const char *text, bool is_bold)
{
    if (box.GetWidth() < FONT_SIZE)
        return box.Min.x;
    ImGui::PushFont(is_bold ? state().bold : nullptr, 0);
    ImGui::PushStyleColor(ImGuiCol_Text, unpacked(color));
    const char *end = text + std::strcspn(text, "\n");
    ImVec2 size = ImGui::CalcTextSize(text, end),
           start = ImFloor(ImVec2(box.Min.x, box.GetCenter().y - FONT_SIZE / 2));
    ImGui::RenderTextEllipsis(&list(), start, box.Max, box.Max.x, text, end, &size);
    ImGui::PopStyleColor();
    ImGui::PopFont();
    return ImMin(start.x + size.x, box.Max.x);
}

void tn_gui_draw_line(tn_vec2 from, tn_vec2 to, uint32_t color, float thickness)
{
    list().AddLine({from.x, from.y}, {to.x, to.y}, packed(color), thickness);
}

void tn_gui_draw_path(const tn_vec2 *points, int count, bool closed, uint32_t color,
                      float thickness)
{
    for (int i = 0; i < count; i++)
        list().PathLineTo({points[i].x, points[i].y});
    finish_path(closed, color, thickness);
}

void tn_gui_draw_circle(tn_vec2 centre, float radius, uint32_t color, float thickness)
{
    if (thickness > 0)
        list().AddCircle({centre.x, centre.y}, radius, packed(color), 0, thickness);
    else
        list().AddCircleFilled({centre.x, centre.y}, radius, packed(color));
}

void tn_gui_draw_rect(tn_gui_rect rect, float rounding, uint32_t color, float thickness)
{
    list().PathRect({rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}, rounding);
    finish_path(true, color, thickness);
}

void tn_gui_draw_text(tn_vec2 top_left, uint32_t color, const char *text)
{
    list().AddText({top_left.x, top_left.y}, packed(color), text);
}

void tn_gui_draw_image(tn_gui_rect rect, uint64_t texture)
{
    list().AddImage(ImTextureRef(static_cast<ImTextureID>(texture)), {rect.x, rect.y},
                    {rect.x + rect.width, rect.y + rect.height});
}

tn_vec2 tn_gui_text_size(const char *text)
{
    ImVec2 size = ImGui::CalcTextSize(text);
    return {size.x, size.y};
}
