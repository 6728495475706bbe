// The rows of an object's or a component's fields and needs: what they say, and who says it.
#include "editor/panels.h"

#include <string.h>

enum { MENU_WIDTH = 29 };

const tn_resolved *tn_sheet_view(const tn_sheet *sheet)
{
    const tn_resolved *view =
        sheet->subject.root ? tn_document_view(sheet->panels->document, &sheet->subject) : NULL;
    return view && sheet->part < view->part_count ? view : NULL;
}

const char *tn_sheet_value(const tn_sheet *sheet, const char *member, tn_written *written)
{
    tn_text text = {0};
    const tn_resolved *view = tn_sheet_view(sheet);
    *written = view ? tn_view_value(sheet->panels->document, view, sheet->part, member, &text)
                    : (tn_written){0};
    return tn_keep_said(sheet->panels, &text);
}

static const char *origin_of(tn_panels *panels, tn_written written)
{
    if (!written.by)
        return "This is the default.";
    tn_location at = tn_element_at(written.by);
    const tn_element *unit = tn_element_unit(written.by);
    if (written.is_override || !unit)
        return tn_say(panels, "Set here, at %s:%u.", at.file, at.line);
    return tn_say(panels, "From the type %s, at %s:%u.", tn_value_or(unit, "name", ""), at.file,
                  at.line);
}

// One axis is written alone, so that the others go on following their type.
static void write_edit(const tn_sheet *sheet, const tn_field *field, tn_written written,
                       tn_field_edit edit)
{
    tn_document *document = sheet->panels->document;
    const tn_resolved *view = tn_sheet_view(sheet);
    if (!view)
        return;
    bool inherits =
             (sheet->part < 0 ? view->layer_count : view->parts[sheet->part].layer_count) > 1 ||
             view->is_inherited,
         is_place = sheet->part < 0 && strcmp(field->name, "position") == 0;
    tn_document_begin(document, "Change a value");
    if (edit.axis && (written.by || (inherits && !is_place)))
        tn_document_set(document, &sheet->subject, sheet->part,
                        tn_say(sheet->panels, "%s.%s", field->name, edit.axis), edit.axis_text);
    else if (!*edit.text && !inherits && !field->initial_text)
        tn_document_revert(document, &sheet->subject, sheet->part, field->name);
    else
        tn_document_set(document, &sheet->subject, sheet->part, field->name, edit.text);
    tn_document_end(document, edit.joins);
}

static void show_origin_menu(const tn_sheet *sheet, const char *member, tn_written written)
{
    tn_panels *panels = sheet->panels;
    tn_document *document = panels->document;
    tn_element *type = strcmp(member, "extends") != 0
                           ? tn_document_type_of(document, &sheet->subject, sheet->part)
                           : NULL,
               *source = written.is_override || !written.by ? type : tn_element_unit(written.by);
    tn_gui_text(TN_GUI_DIM, origin_of(panels, written));
    tn_gui_separator();
    if (tn_gui_menu_item("Revert", NULL, written.is_override))
        tn_document_revert(document, &sheet->subject, sheet->part, member);
    if (tn_gui_menu_item("Apply to type", tn_value_or(type, "name", NULL),
                         written.is_override && type))
        tn_document_apply(document, &sheet->subject, sheet->part, member);
    if (tn_gui_menu_item("Show the type", tn_value_or(source, "name", NULL),
                         source && tn_element_is_type(source)))
        tn_editor_select(panels->editor, &(tn_subject){.root = source});
}

void tn_member_row(const tn_sheet *sheet, const tn_field *field)
{
    tn_written written;
    const char *text = tn_sheet_value(sheet, field->name, &written);
    if (!written.by && field->kind == TN_KIND_COLOR && field->initial_text)
        text = field->initial_text; // "white" reads better than "1 1 1 1".
    tn_gui_push(field->name);
    // Counting lines may read a whole file, so it waits until somebody asks.
    bool is_asked = tn_gui_rests_on_next_row();
    tn_field_label(sheet->panels, field, written.is_override,
                   is_asked ? origin_of(sheet->panels, written) : NULL);
    tn_field_edit edit = tn_edit_field(sheet, field, text, MENU_WIDTH);
    if (written.by) {
        tn_gui_same_line_at(-23);
        if (tn_gui_small_tool("origin", written.is_override ? TN_ICON_MORE : TN_ICON_TYPE))
            tn_gui_open_popup("origin");
        if (is_asked && tn_gui_is_hovered())
            tn_gui_tip(origin_of(sheet->panels, written));
    }
    if (tn_gui_begin_popup("origin", 0)) {
        show_origin_menu(sheet, field->name, written);
        tn_gui_end_popup();
    }
    if (edit.text)
        write_edit(sheet, field, written, edit);
    tn_gui_pop();
}

static bool is_for_a_component(const tn_need *need)
{
    return need->kind != TN_NEED_OBJECT && need->kind != TN_NEED_SERVICE;
}

// Counts the components that could meet it, and appends the names of those that have one.
static int find_providers(const tn_sheet *sheet, const tn_need *need, tn_text *names)
{
    const tn_type_info *target =
        tn_registry_find(tn_engine_registry(sheet->panels->editor->engine), need->target);
    const tn_resolved *own = tn_sheet_view(sheet);
    bool looks_up = need->kind == TN_NEED_ANCESTOR;
    int count = 0;
    for (const tn_resolved *view = own && looks_up ? own->parent : own; target && view && !count;
         view = looks_up ? view->parent : NULL) {
        for (int i = 0; i < view->part_count; i++) {
            const tn_view_part *part = &view->parts[i];
            if ((view == own && i == sheet->part) || !part->info ||
                !tn_type_is(part->info, target->type) ||
                (need->named && !(part->name && strcmp(part->name, need->named) == 0)))
                continue;
            count++;
            if (names && part->name)
                tn_text_printf(names, "%s ", part->name);
        }
    }
    return count;
}

static bool is_unmet(const tn_sheet *sheet, const tn_need *need)
{
    return is_for_a_component(need) && !need->optional && !find_providers(sheet, need, NULL);
}

static const tn_type_info *info_of(const tn_sheet *sheet)
{
    const tn_resolved *view = tn_sheet_view(sheet);
    return view ? view->parts[sheet->part].info : NULL;
}

const tn_need *tn_unmet_need(const tn_sheet *sheet)
{
    const tn_type_info *info = info_of(sheet);
    for (int i = 0; info && i < info->need_count; i++)
        if (is_unmet(sheet, &info->needs[i]))
            return &info->needs[i];
    return NULL;
}

static void show_unmet(const tn_sheet *sheet, const tn_need *need)
{
    tn_panels *panels = sheet->panels;
    // A type may leave a need to whoever extends it.
    uint32_t color = tn_element_is_type(sheet->subject.root) ? TN_GUI_WARNING : TN_GUI_ERROR;
    tn_gui_icon(TN_ICON_PROBLEM, color);
    tn_gui_same_line();
    tn_gui_text(color, tn_say(panels, "Needs %s%s", need->target,
                              need->kind == TN_NEED_ANCESTOR ? " on an object above" : ""));
    if (need->kind == TN_NEED_ANCESTOR)
        return;
    tn_gui_same_line();
    if (tn_gui_button("Add"))
        tn_gui_open_popup("Add");
    const char *chosen = tn_pick(sheet, "Add", (tn_question){"provider", .detail = need->target});
    if (chosen)
        tn_document_add_component(panels->document, &sheet->subject, TN_OBJECT_ITSELF, chosen);
}

static void show_choice(const tn_sheet *sheet, const tn_need *need)
{
    tn_text names = {0};
    tn_written written;
    const char *chosen = tn_sheet_value(sheet, need->name, &written);
    int count = find_providers(sheet, need, &names);
    const char *choices = tn_keep_said(sheet->panels, &names);
    if (!*chosen && (count < 2 || !*choices || need->several))
        return;
    tn_member_row(sheet, &(tn_field){.name = need->name,
                                     .help = tn_say(sheet->panels, "The name of the %s to use.",
                                                    need->target),
                                     .kind = TN_KIND_STRING,
                                     .choices = choices});
}

void tn_show_needs(const tn_sheet *sheet)
{
    const tn_type_info *info = info_of(sheet);
    for (int i = 0; info && i < info->need_count; i++) {
        const tn_need *need = &info->needs[i];
        if (is_unmet(sheet, need)) {
            tn_gui_push(need->name);
            show_unmet(sheet, need);
            tn_gui_pop();
        } else if (is_for_a_component(need) && need->kind != TN_NEED_WITH) {
            show_choice(sheet, need);
        }
    }
}
