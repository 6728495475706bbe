// Widgets that change a value.
#include "editor/gui.hpp"

#include <cstring>

using namespace tn::gui;

namespace
{

std::string hidden(const char *name)
{
    return std::string("##") + name;
}

tn_gui_change note_change(bool has_changed)
{
    if (!has_changed)
        return TN_GUI_SAME;
    bool goes_on = GImGui->ActiveId && state().dragged_id == GImGui->ActiveId;
    state().dragged_id = GImGui->ActiveId;
    return goes_on ? TN_GUI_DRAGGED_ON : TN_GUI_CHANGED;
}

// True once, when what was typed into the last widget is to be taken.
bool ends_typing()
{
    if (state().typed_id != ImGui::GetItemID() || ImGui::IsItemActive())
        return false;
    state().typed_id = 0;
    return true;
}

tn_gui_change number(const char *name, double *value, const tn_gui_range &range, const char *unit)
{
    std::string format = range.is_whole ? "%.0f" : "%g";
    if (*unit && !std::strchr(unit, '%'))
        format += std::string(std::strcmp(unit, "°") != 0 ? " " : "") + unit;
    double shown = *value;
    bool has_range = range.min < range.max,
         has_changed = ImGui::DragScalar(
             hidden(name).c_str(), ImGuiDataType_Double, &shown, range.speed,
             has_range ? &range.min : nullptr, has_range ? &range.max : nullptr, format.c_str(),
             ImGuiSliderFlags_ClampOnInput |
                 (range.is_whole ? 0 : ImGuiSliderFlags_NoRoundToFormat));
    mark(name);
    // A half-typed number is no edit.
    bool was_typed = ends_typing();
    if (ImGui::TempInputIsActive(ImGui::GetItemID())) {
        if (has_changed || state().typed_id == ImGui::GetItemID()) {
            state().typed_id = ImGui::GetItemID();
            state().typed_number = shown;
        }
        return TN_GUI_SAME;
    }
    if (!has_changed && !was_typed)
        return TN_GUI_SAME;
    if (!has_changed)
        shown = state().typed_number;
    else if (ImGui::IsItemActive())
        shown = std::round(shown * 1000) / 1000;
    *value = has_range ? ImClamp(shown, range.min, range.max) : shown;
    return note_change(true);
}

} // namespace

bool tn_gui_checkbox(const char *name, bool *value)
{
    bool has_changed = ImGui::Checkbox(hidden(name).c_str(), value);
    mark(name);
    return has_changed;
}

tn_gui_change tn_gui_numbers(const char *name, double *values, int count, const tn_gui_range *range)
{
    const char *unit = range->unit ? range->unit : "";
    if (count == 1)
        return number(name, values, *range, unit);
    const char *const axes[] = {"x", "y", "z"};
    const uint32_t colors[] = {TN_GUI_AXIS_X, TN_GUI_AXIS_Y, TN_GUI_AXIS_Z};
    float gap = ImGui::GetStyle().ItemInnerSpacing.x,
          width = (ImGui::CalcItemWidth() + gap) / static_cast<float>(count) - gap;
    tn_gui_change change = TN_GUI_SAME;
    for (int i = 0; i < ImMin(count, 3); i++) {
        if (i)
            ImGui::SameLine(0, gap);
        ImGui::SetNextItemWidth(width);
        change =
            ImMax(change, number(axes[i], &values[i], *range, std::strlen(unit) > 2 ? "" : unit));
        ImRect box = last_rect();
        ImGui::GetWindowDrawList()->AddRectFilled(
            box.Min + ImVec2(0, 3), {box.Min.x + 2, box.Max.y - 3}, packed(colors[i]), 1);
    }
    return change;
}

tn_gui_change tn_gui_slider(const char *name, int *value, int min, int max)
{
    bool has_changed =
        ImGui::SliderInt(hidden(name).c_str(), value, min, max, "%d", ImGuiSliderFlags_AlwaysClamp);
    mark(name);
    return note_change(has_changed);
}

tn_gui_change tn_gui_color(const char *name, tn_color *color)
{
    float channels[] = {color->r, color->g, color->b, color->a};
    if (ImGui::ColorButton(name, {color->r, color->g, color->b, color->a},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_AlphaPreviewHalf,
                           {ImGui::CalcItemWidth(), ROW_HEIGHT}))
        ImGui::OpenPopup(name);
    mark(name);
    if (!tn_gui_begin_popup(name, 260))
        return TN_GUI_SAME;
    ImGui::SetNextItemWidth(-FLT_MIN);
    bool has_changed =
        ImGui::ColorPicker4("##picker", channels,
                            ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                ImGuiColorEditFlags_NoInputs);
    mark("picker");
    tn_gui_end_popup();
    *color = {channels[0], channels[1], channels[2], channels[3]};
    return note_change(has_changed);
}

const char *tn_gui_input(const char *name, const char *text, const char *hint)
{
    State &gui = state();
    std::string buffer = text;
    buffer.resize(buffer.size() + 4096);
    if (ImGui::InputTextWithHint(hidden(name).c_str(), hint, buffer.data(), buffer.size(),
                                 ImGuiInputTextFlags_AutoSelectAll) ||
        gui.typed_id == ImGui::GetItemID()) {
        if (ImGui::IsItemActive() || ImGui::IsItemEdited())
            gui.typed_text = buffer.c_str();
        gui.typed_id = ImGui::GetItemID();
    }
    mark(name);
    if (!ends_typing() || gui.typed_text == text || tn_gui_escape())
        return nullptr;
    gui.entered_text = gui.typed_text;
    return gui.entered_text.c_str();
}

bool tn_gui_search(const char *name, char *text, size_t size, const char *hint)
{
    bool is_entered = ImGui::InputTextWithHint(hidden(name).c_str(), hint, text, size,
                                               ImGuiInputTextFlags_EnterReturnsTrue |
                                                   ImGuiInputTextFlags_AutoSelectAll);
    mark(name);
    return is_entered;
}

void tn_gui_focus_next(void)
{
    ImGui::SetKeyboardFocusHere();
}

bool tn_gui_was_left(void)
{
    return ImGui::IsItemDeactivated();
}
