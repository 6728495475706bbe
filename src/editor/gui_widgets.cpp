// Text, buttons and lists.
#include "editor/gui.hpp"

using namespace tn::gui;

namespace
{

constexpr float INDENT = 14;

// A widget that draws itself.
struct Pad {
    ImRect box;
    bool is_pressed, is_hovered;

    Pad(const char *name, ImVec2 size)
        : is_pressed(ImGui::InvisibleButton(name, ImMax(size, ImVec2(1, 1)))),
          is_hovered(ImGui::IsItemHovered())
    {
        box = last_rect();
        mark(name);
    }

    void fill(uint32_t color) const
    {
        ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, packed(color), ROUNDING);
    }

    ImRect between(float left, float right) const
    {
        return {left, box.Min.y, box.Max.x - right, box.Max.y};
    }

    void icon_at(float x, tn_icon icon, uint32_t color) const
    {
        draw_icon({x, box.GetCenter().y}, icon, color);
    }

    tn_gui_click click() const
    {
        if (is_hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            return TN_GUI_DOUBLE_CLICK;
        if (tn_gui_right_clicked())
            return TN_GUI_RIGHT_CLICK;
        return is_pressed && !ImGui::GetDragDropPayload() ? TN_GUI_CLICK : TN_GUI_NO_CLICK;
    }
};

bool button(const char *label, float width)
{
    ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 11);
    bool is_pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleVar();
    mark(label);
    return is_pressed;
}

// Rows touch each other.
void close_gap()
{
    ImGui::GetCurrentWindow()->DC.CursorPos.y -= ImGui::GetStyle().ItemSpacing.y;
}

} // namespace

void tn_gui_text(uint32_t color, const char *text)
{
    ImGui::Dummy({ImMin(ImGui::CalcTextSize(text).x + 1, tn_gui_room()), ROW_HEIGHT});
    draw_label(last_rect(), color, text);
    mark(text);
}

void tn_gui_paragraph(uint32_t color, const char *text)
{
    ImGui::PushStyleColor(ImGuiCol_Text, unpacked(color));
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
    mark(text);
}

void tn_gui_title(const char *text)
{
    ImGui::PushFont(state().bold, 0);
    tn_gui_text(TN_GUI_TEXT, text);
    ImGui::PopFont();
}

void tn_gui_icon(tn_icon icon, uint32_t color)
{
    ImGui::Dummy({ICON_SIZE + 2, ROW_HEIGHT});
    draw_icon(last_rect().GetCenter(), icon, color);
}

bool tn_gui_is_hovered(void)
{
    return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled);
}

bool tn_gui_rests_on_next_row(void)
{
    ImVec2 start = ImGui::GetCursorScreenPos();
    return !ImGui::IsAnyMouseDown() &&
           ImGui::IsMouseHoveringRect(start, start + ImVec2(tn_gui_room(), ROW_HEIGHT));
}

void tn_gui_tip(const char *text)
{
    if (!text || !*text || ImGui::IsAnyMouseDown())
        return;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ROUNDING);
    bool is_shown = ImGui::BeginItemTooltip();
    ImGui::PopStyleVar();
    if (!is_shown)
        return;
    ImGui::PushTextWrapPos(340);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool tn_gui_button(const char *label)
{
    return button(label, 0);
}

bool tn_gui_main_button(const char *label)
{
    ImGui::PushStyleColor(ImGuiCol_Button, unpacked(0x356cb5ff));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, unpacked(0x417fd1ff));
    bool is_pressed = button(label, 0);
    ImGui::PopStyleColor(2);
    return is_pressed;
}

bool tn_gui_wide_button(const char *label)
{
    return button(label, -FLT_MIN);
}

bool tn_gui_tool(const char *name, tn_icon icon, bool on)
{
    Pad pad(name, {30, ROW_HEIGHT});
    pad.fill(on ? 0x356cb5ff : pad.is_hovered ? HOVERED : RAISED);
    pad.icon_at(pad.box.GetCenter().x, icon, TN_GUI_TEXT);
    tn_gui_tip(name);
    return pad.is_pressed;
}

bool tn_gui_small_tool(const char *name, tn_icon icon)
{
    Pad pad(name, {ROW_HEIGHT, ROW_HEIGHT});
    pad.fill(pad.is_hovered ? HOVERED : 0);
    draw_icon(pad.box.GetCenter(), icon, pad.is_hovered ? TN_GUI_TEXT : TN_GUI_DIM, 12);
    return pad.is_pressed;
}

bool tn_gui_tab(const char *name, const char *label, bool on)
{
    Pad pad(name, {ImGui::CalcTextSize(label).x + 22, ROW_HEIGHT});
    pad.fill(on ? HOVERED : pad.is_hovered ? RAISED : 0);
    draw_label(pad.between(pad.box.Min.x + 11, 0), on ? TN_GUI_TEXT : TN_GUI_DIM, label);
    return pad.is_pressed;
}

bool tn_gui_header(const char *label, const char *note, uint32_t note_color, bool starts_open)
{
    ImGui::SetNextItemAllowOverlap();
    Pad pad("header", {tn_gui_room(), ROW_HEIGHT});
    bool &is_open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetItemID(), starts_open);
    is_open ^= pad.is_pressed;
    pad.fill(pad.is_hovered ? HOVERED : RAISED);
    pad.icon_at(pad.box.Min.x + 12, is_open ? TN_ICON_OPEN : TN_ICON_CLOSED, TN_GUI_DIM);
    float end = draw_label(pad.between(pad.box.Min.x + 24, 28), TN_GUI_TEXT, label, true);
    draw_label(pad.between(end + 8, 28), note_color, note ? note : "");
    return is_open;
}

void tn_gui_property(const char *label, bool is_marked)
{
    float width = ImFloor(ImMin(tn_gui_room() * 0.36f, 160.0f));
    ImGui::Dummy({width, ROW_HEIGHT});
    ImRect box = last_rect();
    mark("label");
    if (is_marked)
        ImGui::GetWindowDrawList()->AddRectFilled(
            box.Min + ImVec2(0, 4), {box.Min.x + 3, box.Max.y - 4}, packed(TN_GUI_ACCENT), 1.5f);
    box.Min.x += 9;
    draw_label(box, is_marked ? 0xffffffff : 0xaab0bbff, label);
}

void tn_gui_dropdown(const char *name, const char *shown)
{
    Pad pad(name, {ImGui::CalcItemWidth(), ROW_HEIGHT});
    pad.fill(pad.is_hovered ? HOVERED : RAISED);
    draw_label(pad.between(pad.box.Min.x + 7, 22), TN_GUI_TEXT, shown);
    pad.icon_at(pad.box.Max.x - 12, TN_ICON_OPEN, TN_GUI_DIM);
    if (pad.is_pressed)
        ImGui::OpenPopup(name);
}

tn_gui_click tn_gui_list_row(const tn_gui_row *row)
{
    Pad pad(row->name ? row->name : row->label, {tn_gui_room(), ROW_HEIGHT});
    close_gap();
    pad.fill(row->is_selected ? CHOSEN : pad.is_hovered ? 0xffffff14 : 0);
    float x = pad.box.Min.x + 4 + static_cast<float>(row->depth) * INDENT;
    if (row->has_children)
        pad.icon_at(x + 6, row->is_open ? TN_ICON_OPEN : TN_ICON_CLOSED, TN_GUI_DIM);
    x += row->in_tree ? 16 : 2;
    bool is_on_arrow = row->has_children && ImGui::GetMousePos().x < x;
    if (row->icon) {
        pad.icon_at(x + 7, row->icon, row->icon_color);
        x += 21;
    }
    x = draw_label(pad.between(x, 4), row->is_dim ? 0xa0a7b4ff : TN_GUI_TEXT, row->label,
                   row->is_bold);
    draw_label(pad.between(x + 9, 4), row->is_selected ? 0xb4c6e0ff : 0x788090ff,
               row->note ? row->note : "");
    if (is_on_arrow)
        return pad.is_pressed ? TN_GUI_FOLD : TN_GUI_NO_CLICK;
    return pad.click();
}

void tn_gui_reveal_row(int index)
{
    float top = ImGui::GetCursorPosY() + static_cast<float>(index) * ROW_HEIGHT,
          height = ImGui::GetWindowHeight();
    if (top < ImGui::GetScrollY() || top + ROW_HEIGHT > ImGui::GetScrollY() + height)
        ImGui::SetScrollY(ImMax(top - height / 2, 0.0f));
}

void tn_gui_begin_rows(int count, int *first, int *end)
{
    float top = state().rows_top = ImGui::GetCursorPosY();
    *first = ImClamp(static_cast<int>((ImGui::GetScrollY() - top) / ROW_HEIGHT), 0, count);
    *end = ImMin(*first + static_cast<int>(ImGui::GetWindowHeight() / ROW_HEIGHT) + 2, count);
    ImGui::SetCursorPosY(top + static_cast<float>(*first) * ROW_HEIGHT);
}

void tn_gui_end_rows(int count)
{
    ImGui::SetCursorPosY(state().rows_top + static_cast<float>(count) * ROW_HEIGHT);
    ImGui::Dummy({0, 0});
}

const char *tn_gui_input_row(const char *name, const char *text, int depth)
{
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + static_cast<float>(depth) * INDENT + 34);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const char *entered = tn_gui_input(name, text, "");
    close_gap();
    return entered;
}

tn_gui_click tn_gui_tile(const char *label, tn_icon icon, uint32_t color)
{
    constexpr ImVec2 size(92, 66);
    ImGuiWindow *window = ImGui::GetCurrentWindow();
    if (ImGui::GetCursorPosY() > 0 &&
        window->DC.CursorPosPrevLine.x + size.x + 6 <= window->WorkRect.Max.x)
        ImGui::SameLine();
    Pad pad(label, size);
    if (!ImGui::IsItemVisible())
        return TN_GUI_NO_CLICK;
    pad.fill(pad.is_hovered ? HOVERED : 0x2d3138ff);
    draw_icon({pad.box.GetCenter().x, pad.box.Min.y + 24}, icon, color, 28);
    float margin = ImMax((size.x - ImGui::CalcTextSize(label).x) / 2, 4.0f);
    draw_label({pad.box.Min + ImVec2(margin, 42), pad.box.Max - ImVec2(3, 0)}, TN_GUI_TEXT, label);
    return pad.click();
}

void tn_gui_drag(const char *kind, const void *payload, size_t size, const char *label)
{
    if (!ImGui::BeginDragDropSource())
        return;
    ImGui::SetDragDropPayload(kind, payload, size);
    ImGui::TextUnformatted(label);
    ImGui::EndDragDropSource();
}

const void *tn_gui_drop(const char *kind)
{
    if (!ImGui::BeginDragDropTarget())
        return nullptr;
    // ImGui frees a payload as soon as it is delivered.
    const ImGuiPayload *payload = ImGui::AcceptDragDropPayload(kind);
    if (payload)
        state().dropped.assign(static_cast<const char *>(payload->Data),
                               static_cast<size_t>(payload->DataSize));
    ImGui::EndDragDropTarget();
    return payload ? state().dropped.c_str() : nullptr;
}
