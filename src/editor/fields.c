// The widgets for each kind of field. They work on a value's text, as a game file spells it.
#include "editor/panels.h"

#include "base/name.h"
#include "base/number.h"
#include "reflect/values.h"

#include <ctype.h>
#include <string.h>

enum { TOOL_WIDTH = 29 };

static bool has_range(const tn_field *field)
{
    return field->min < field->max;
}

static const char *number_text(tn_panels *panels, double number, bool is_whole)
{
    if (is_whole)
        return tn_say(panels, "%.0f", round(number) + 0.0);
    tn_text text = {0};
    tn_text_add_float(&text, (float)number);
    return tn_keep_said(panels, &text);
}

static const char *describe(tn_panels *panels, const tn_field *field, const char *origin)
{
    tn_text text = {0};
    tn_text_printf(&text, "%s: %s", field->name, field->help ? field->help : "");
    bool has_min = has_range(field) && field->min > -1e9,
         has_max = has_range(field) && field->max < 1e9;
    if (has_min && has_max)
        tn_text_printf(&text, "\nFrom %g to %g.", field->min, field->max);
    else if (has_min || has_max)
        tn_text_printf(&text, "\nAt %s %g.", has_min ? "least" : "most",
                       has_min ? field->min : field->max);
    if (field->unit)
        tn_text_printf(&text, "%sIn %s.", has_min || has_max ? " " : "\n", field->unit);
    if (field->kind == TN_KIND_LIST)
        tn_text_add(&text, "\nA list, with ';' between its items.");
    if (origin)
        tn_text_printf(&text, "\n%s", origin);
    return tn_keep_said(panels, &text);
}

void tn_field_label(tn_panels *panels, const tn_field *field, bool is_marked, const char *origin)
{
    char label[64];
    snprintf(label, sizeof label, "%s", field->name);
    for (char *at = label; (at = strchr(at, '_'));)
        *at = ' ';
    *label = (char)toupper((unsigned char)*label);
    tn_gui_property(label, is_marked);
    if (tn_gui_is_hovered())
        tn_gui_tip(describe(panels, field, origin));
    tn_gui_same_line();
}

static bool parse(const tn_field *field, const char *text, void *value)
{
    return tn_value_parse(&(tn_value_home){0}, field, TN_WHOLE, text, value, NULL);
}

static tn_gui_range range_of(const tn_field *field)
{
    bool in_degrees =
        field->kind == TN_KIND_ROTATION || (field->unit && !strcmp(field->unit, "degrees"));
    double span = has_range(field) ? field->max - field->min : HUGE_VAL;
    tn_gui_range range = {.is_whole = field->kind == TN_KIND_INT,
                          .unit = in_degrees ? "°" : field->unit};
    double most = range.is_whole ? INT32_MAX : 1e30;
    range.min = has_range(field) ? TN_MAX(field->min, -most) : -most;
    range.max = has_range(field) ? TN_MIN(field->max, most) : most;
    range.speed = range.is_whole                             ? 0.2f
                  : in_degrees || fabs(field->initial) >= 20 ? 0.5f
                  : span <= 2                                ? 0.005f
                                                             : 0.02f;
    return range;
}

static tn_field_edit edit_numbers(tn_panels *panels, const tn_field *field, const char *text,
                                  const tn_value *value)
{
    static const char *const axes[] = {"x", "y", "z"};
    int count = TN_MAX(tn_kind_axes(field->kind), 1);
    float floats[3];
    memcpy(floats, &value->as, sizeof floats);
    double old[3], numbers[3];
    tn_gui_range range = range_of(field);
    for (int i = 0; i < count; i++)
        old[i] = numbers[i] = range.is_whole ? value->as.integer : (double)floats[i];
    tn_gui_change change = tn_gui_numbers("value", numbers, count, &range);
    tn_field_edit edit = {.joins = change == TN_GUI_DRAGGED_ON};
    for (int i = 0; change && i < count; i++) {
        const char *number = number_text(panels, numbers[i], range.is_whole);
        edit.text = i ? tn_say(panels, "%s %s", edit.text, number) : number;
        // A uniform scale has no number of its own for this axis.
        if (count > 1 && numbers[i] != old[i] && strpbrk(text, " ,")) {
            edit.axis = axes[i];
            edit.axis_text = number;
        }
    }
    return edit;
}

static tn_field_edit edit_color(tn_panels *panels, const char *text, tn_color color, float margin)
{
    tn_gui_width(44);
    tn_gui_change change = tn_gui_color("swatch", &color);
    tn_gui_same_line();
    tn_gui_width(-margin);
    const char *typed = tn_gui_input("value", text, "");
    if (!change)
        return (tn_field_edit){.text = typed};
    long bytes[] = {lroundf(color.r * 255), lroundf(color.g * 255), lroundf(color.b * 255),
                    lroundf(color.a * 255)};
    const char *solid = tn_say(panels, "#%02lx%02lx%02lx", bytes[0], bytes[1], bytes[2]);
    return (tn_field_edit){bytes[3] == 255 ? solid : tn_say(panels, "%s%02lx", solid, bytes[3]),
                           .joins = change == TN_GUI_DRAGGED_ON};
}

static const char *edit_flags(tn_panels *panels, const tn_field *field, const char *text,
                              uint32_t flags)
{
    uint32_t wanted = flags, bit = 1;
    tn_gui_dropdown("value", text);
    if (!tn_gui_begin_popup("value", 210))
        return NULL;
    size_t length;
    for (const char *at = field->choices, *word; (word = tn_next_word(&at, &length)); bit <<= 1) {
        const char *name = tn_say(panels, "%.*s", (int)length, word);
        if (tn_gui_checkbox(name, &(bool){flags & bit}))
            wanted ^= bit;
        tn_gui_same_line();
        tn_gui_text(TN_GUI_TEXT, name);
    }
    tn_gui_end_popup();
    tn_text spelt = {0};
    tn_value_format(&(tn_value_home){0}, field, TN_WHOLE, &wanted, &spelt);
    const char *kept = tn_keep_said(panels, &spelt);
    return wanted == flags ? NULL : kept;
}

// Text that can be typed, or chosen from a list. With a `joint`, what is chosen is added to it.
static const char *edit_choice(const tn_sheet *sheet, const char *text, tn_question question,
                               const char *joint, float margin)
{
    tn_gui_width(-margin - TOOL_WIDTH);
    const char *typed = tn_gui_input("value", text, "");
    tn_gui_tip(text);
    tn_gui_same_line();
    tn_gui_width(TOOL_WIDTH - 6);
    tn_gui_dropdown("choose", "");
    const char *chosen = tn_pick(sheet, "choose", question);
    if (chosen && *chosen && *text && joint)
        return tn_say(sheet->panels, "%s%s%s", text, joint, chosen);
    return chosen ? chosen : typed;
}

// What a picker would offer for it, or NULL.
static const char *kind_of_choice(const tn_field *field)
{
    tn_kind kind = field->kind == TN_KIND_LIST ? field->item : field->kind;
    if (kind == TN_KIND_OBJECT || kind == TN_KIND_TYPE_NAME)
        return kind == TN_KIND_OBJECT ? "object" : "type";
    if (field->choices && *field->choices)
        return "word";
    if (!field->asset)
        return kind == TN_KIND_ASSET ? "data" : NULL;
    return strcmp(field->asset, "value") != 0 && strcmp(field->asset, "pattern") != 0 ? field->asset
                                                                                      : NULL;
}

static const char *edit_text(const tn_sheet *sheet, const tn_field *field, const char *text,
                             float margin)
{
    const char *kind = kind_of_choice(field);
    if (!kind) {
        const char *typed = tn_gui_input("value", text, field->kind == TN_KIND_LIST ? "a; b" : "");
        tn_gui_tip(text);
        return typed;
    }
    return edit_choice(sheet, text, (tn_question){kind, .detail = field->choices},
                       field->kind == TN_KIND_LIST ? "; " : NULL, margin);
}

tn_field_edit tn_edit_field(const tn_sheet *sheet, const tn_field *field, const char *text,
                            float margin)
{
    tn_panels *panels = sheet->panels;
    tn_value value = {0};
    tn_gui_width(-margin);
    // What is written may be wrong, and is then mended as text.
    bool is_plain =
        field->kind <= TN_KIND_COLOR || field->kind == TN_KIND_ENUM || field->kind == TN_KIND_FLAGS;
    if (!is_plain || !parse(field, text, &value.as))
        return (tn_field_edit){.text = edit_text(sheet, field, text, margin)};
    switch (field->kind) {
    case TN_KIND_BOOL:
        if (!tn_gui_checkbox("value", &value.as.boolean))
            return (tn_field_edit){0};
        return (tn_field_edit){.text = value.as.boolean ? "true" : "false"};
    case TN_KIND_COLOR: return edit_color(panels, text, value.as.color, margin);
    case TN_KIND_ENUM:
        tn_gui_dropdown("value", text);
        return (tn_field_edit){
            .text = tn_pick(sheet, "value", (tn_question){"word", .detail = field->choices})};
    case TN_KIND_FLAGS:
        return (tn_field_edit){.text = edit_flags(panels, field, text, value.as.flags)};
    default: return edit_numbers(panels, field, text, &value);
    }
}

static const char *default_of(tn_panels *panels, const tn_field *field)
{
    size_t length;
    const char *at = field->choices, *first = at ? tn_next_word(&at, &length) : NULL;
    if (field->initial_text)
        return field->initial_text;
    if (first)
        return tn_say(panels, "%.*s", (int)length, first);
    return field->kind == TN_KIND_STRING ? "" : number_text(panels, field->initial, false);
}

void tn_attribute_row(const tn_sheet *sheet, tn_element *element, const tn_field *field,
                      const char *kind, bool is_removable)
{
    tn_panels *panels = sheet->panels;
    const char *written = tn_element_value(element, field->name),
               *text = written ? written : default_of(panels, field);
    tn_gui_push(field->name);
    tn_field_label(panels, field, false, NULL);
    tn_field_edit edit = {0};
    bool may_be_own = !strcmp(field->name, "pop") || !strcmp(field->name, "restart");
    if (kind)
        edit.text = edit_choice(sheet, text,
                                (tn_question){kind, may_be_own ? "true" : NULL, .is_wire = true},
                                NULL, TOOL_WIDTH);
    else
        edit = tn_edit_field(sheet, field, text, TOOL_WIDTH);
    bool is_removed = false;
    if (written && is_removable) {
        tn_gui_same_line_at(-23);
        is_removed = tn_gui_small_tool("Remove", TN_ICON_CLOSE);
        tn_gui_tip("Removes this.");
    }
    if (edit.text || is_removed) {
        tn_document_begin(panels->document, "Change a value");
        tn_document_set_attribute(panels->document, element, field->name, edit.text);
        tn_document_end(panels->document, edit.joins);
    }
    tn_gui_pop();
}
