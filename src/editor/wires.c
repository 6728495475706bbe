// The inspector's cards for <on> elements.
#include "editor/panels.h"

#include "base/name.h"
#include "scene/vocabulary.h"

#include <string.h>

// Attributes that show only with the one that they serve, and then even if they are not written.
#define SERVANTS "to over by times with at"

static const struct {
    const char *name, *offers, *serves;
} steps[] = {
    {"event", "event", NULL},
    {"action", "action", NULL},
    {"if", "condition", NULL},
    {"unless", "condition", NULL},
    {"set", "address", NULL},
    {"to", NULL, "set"},
    {"over", NULL, "set"},
    {"add", "writable address", NULL},
    {"by", NULL, "add"},
    {"toggle", "boolean address", NULL},
    {"from", "address", NULL},
    {"times", NULL, "from"},
    {"call", "method", NULL},
    {"with", NULL, "call"},
    {"spawn", "type", NULL},
    {"at", "object", "spawn"},
    {"destroy", "object", NULL},
    {"pop", "screen", NULL},
    {"restart", "screen", NULL},
    {"switch", "screen", NULL},
    {"switch_all", "screen", NULL},
    {"push", "screen", NULL},
    {"loading", "screen", NULL},
};

static void show_step(const tn_sheet *sheet, tn_element *wire, const tn_field *field)
{
    const char *offers = NULL, *serves = NULL;
    for (size_t i = 0; i < TN_COUNT_OF(steps); i++) {
        if (strcmp(steps[i].name, field->name) == 0) {
            offers = steps[i].offers;
            serves = steps[i].serves;
        }
    }
    bool is_trigger = !strcmp(field->name, "event") || !strcmp(field->name, "action");
    if (tn_element_value(wire, field->name) || (serves && tn_element_value(wire, serves)))
        tn_attribute_row(sheet, wire, field, offers, !is_trigger);
}

static void offer_steps(const tn_sheet *sheet, tn_element *wire)
{
    tn_gui_property("", false);
    tn_gui_same_line();
    if (tn_gui_button("Add step"))
        tn_gui_open_popup("Add step");
    tn_gui_tip("Something for the wire to do, or a condition for it.");
    const char *name =
        tn_pick(sheet, "Add step", (tn_question){"step", "event action " SERVANTS, .wire = wire});
    if (!name)
        return;
    size_t length = strlen(name);
    const char *value = tn_word_place("once quit pop restart", name, length) >= 0 ? "true"
                        : strcmp(name, "after") == 0                              ? "1"
                        : strcmp(name, "destroy") == 0 && sheet->subject.root     ? "self"
                                                                                  : "";
    tn_document_set_attribute(sheet->panels->document, wire, name, value);
}

static const char *summary_of(tn_panels *panels, const tn_element *wire)
{
    tn_text text = {0};
    int count;
    const tn_xml_attribute *attributes = tn_element_attributes(wire, &count);
    for (int i = 0; i < count; i++)
        if (tn_word_place("event action", attributes[i].name, strlen(attributes[i].name)) < 0)
            tn_text_printf(&text, "%s%s %s", text.length ? ", " : "", attributes[i].name,
                           attributes[i].value);
    return tn_keep_said(panels, &text);
}

static void show_wire(const tn_sheet *sheet, tn_element *wire, bool is_own)
{
    tn_panels *panels = sheet->panels;
    tn_element *unit = tn_element_unit(wire);
    const char *title =
        tn_say(panels, "On %s", tn_value_or(wire, "event", tn_value_or(wire, "action", "")));
    const char *summary = summary_of(panels, wire);
    bool is_open = tn_gui_header(
        title,
        is_own ? summary : tn_say(panels, "from %s: %s", tn_value_or(unit, "name", ""), summary),
        TN_GUI_DIM, is_own);
    tn_gui_same_line_at(-23);
    if (tn_gui_small_tool(is_own ? "Remove" : "Show the type",
                          is_own ? TN_ICON_CLOSE : TN_ICON_TYPE)) {
        if (is_own)
            tn_document_remove_element(panels->document, wire);
        else if (unit && tn_element_is_type(unit))
            tn_editor_select(panels->editor, &(tn_subject){.root = unit});
        return;
    }
    tn_gui_tip(is_own ? "Removes this wire."
                      : "This wire is changed in its type. Click to go there.");
    if (!is_open)
        return;
    tn_gui_begin_disabled(!is_own);
    for (int i = 0; i < tn_vocabulary[TN_TAG_ON].attribute_count; i++)
        show_step(sheet, wire, &tn_vocabulary[TN_TAG_ON].attributes[i]);
    tn_gui_end_disabled();
    if (is_own)
        offer_steps(sheet, wire);
}

static void offer_wires(const tn_sheet *sheet)
{
    tn_document *document = sheet->panels->document;
    if (tn_gui_wide_button("Add wire"))
        tn_gui_open_popup("Add wire");
    tn_gui_tip("A wire does something when an event fires or an action is pressed.");
    const char *chosen = tn_pick(sheet, "Add wire", (tn_question){.kind = "trigger"});
    if (!chosen)
        return;
    const char *action = strchr(chosen, ' ');
    tn_document_begin(document, "Add a wire");
    tn_element *holder = sheet->subject.root
                             ? tn_document_own_element(document, &sheet->subject, sheet->part)
                             : sheet->panels->editor->screen;
    if (holder)
        tn_document_add_element(
            document, holder, "on",
            (const char *[]){action ? "action" : "event", action ? action + 1 : chosen, NULL});
    tn_document_end(document, false);
}

// NULL after the last.
static tn_element *layer_at(const tn_sheet *sheet, int index, bool *is_own)
{
    const tn_resolved *view = tn_sheet_view(sheet);
    *is_own = true;
    if (!view)
        return index || sheet->subject.root ? NULL : sheet->panels->editor->screen;
    const tn_view_part *part = sheet->part < 0 ? NULL : &view->parts[sheet->part];
    if (index >= (part ? part->layer_count : view->layer_count))
        return NULL;
    tn_element *layer = (part ? part->layers : view->layers)[index];
    *is_own = layer == (part ? part->own : view->own);
    return layer;
}

void tn_show_wires(const tn_sheet *sheet)
{
    bool is_own;
    int count = 0;
    tn_element *layer;
    for (int i = 0; (layer = layer_at(sheet, i, &is_own)); i++) {
        for (tn_element *wire = tn_element_child(layer, NULL, "on"), *next; wire; wire = next) {
            next = tn_element_child(layer, wire, "on");
            tn_gui_push(tn_say(sheet->panels, "wire %d", ++count));
            show_wire(sheet, wire, is_own);
            tn_gui_pop();
        }
    }
    // An object hears the events of all its components, so new wires go there.
    if (sheet->part < 0)
        offer_wires(sheet);
}
