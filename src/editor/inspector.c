// The inspector: the selected object and its components, or with none, the screen and the game.
// All that it knows of a component comes from reflection.
#include "editor/panels.h"

#include "scene/model.h"

#include <string.h>

static void show_settings(const tn_sheet *sheet, const char *title, tn_element *element, tn_tag tag)
{
    tn_gui_push(title);
    if (element && tn_gui_header(title, tn_value_or(element, "name", ""), TN_GUI_DIM, true))
        for (int i = 0; i < tn_vocabulary[tag].attribute_count; i++)
            tn_attribute_row(sheet, element, &tn_vocabulary[tag].attributes[i], NULL,
                             tag == TN_TAG_GAME || i > 0);
    tn_gui_pop();
}

static void show_screen(tn_panels *panels)
{
    tn_sheet sheet = {panels, .part = TN_OBJECT_ITSELF};
    tn_element *game = tn_document_game(panels->document);
    tn_gui_paragraph(TN_GUI_DIM, game
                                     ? "Select an object to see its components."
                                     : "The game's file cannot be read. Mend it in a text editor.");
    tn_gui_begin_scroll("sheet", 0);
    show_settings(&sheet, "Screen", panels->editor->screen, TN_TAG_SCREEN);
    if (panels->editor->screen)
        tn_show_wires(&sheet);
    if (panels->editor->screen && panels->editor->mode == TN_EDITING &&
        tn_gui_wide_button("Delete this screen"))
        tn_document_remove_element(panels->document, panels->editor->screen);
    tn_gui_gap(2);
    show_settings(&sheet, "Game", game, TN_TAG_GAME);
    tn_gui_end_scroll();
}

static void show_heading(const tn_sheet *sheet)
{
    tn_panels *panels = sheet->panels;
    const tn_resolved *view = tn_sheet_view(sheet);
    bool is_type = !view->parent && tn_element_is_type(view->own);
    tn_gui_icon(is_type ? TN_ICON_TYPE : TN_ICON_OBJECT, is_type ? TN_TYPE_COLOR : TN_GUI_SELECTED);
    tn_gui_same_line();
    tn_gui_begin_disabled(view->is_inherited);
    tn_gui_width(-1);
    const char *name = tn_gui_input("name", view->name ? view->name : "", "No name");
    tn_gui_end_disabled();
    if (tn_element_is_type(sheet->subject.root))
        tn_gui_paragraph(TN_TYPE_COLOR, tn_say(panels, "Edits here reach every instance of %s.",
                                               tn_value_or(sheet->subject.root, "name", "")));
    else if (panels->editor->selection.count > 1)
        tn_gui_paragraph(TN_GUI_DIM, "Edits here change only this one of the selected objects.");
    if (name)
        tn_rename_command(panels, &sheet->subject, name);
}

static void show_object(const tn_sheet *sheet)
{
    tn_field extends = *TN_OBJECT_ATTRIBUTE(TN_OBJECT_EXTENDS);
    extends.kind = TN_KIND_TYPE_NAME;
    tn_member_row(sheet, &extends);
    for (int i = TN_OBJECT_POSITION; i <= TN_OBJECT_ENABLED; i++)
        tn_member_row(sheet, TN_OBJECT_ATTRIBUTE(i));
}

static void offer_components(const tn_sheet *sheet)
{
    const char *chosen = tn_pick(sheet, "Add component", (tn_question){.kind = "class"});
    if (chosen)
        sheet->panels->new_part = tn_document_add_component(sheet->panels->document,
                                                            &sheet->subject, sheet->part, chosen);
}

// True if the component is to be removed.
static bool show_part_menu(const tn_sheet *sheet)
{
    bool removes = false, adds = false;
    tn_gui_same_line_at(-23);
    if (tn_gui_small_tool("menu", TN_ICON_MORE))
        tn_gui_open_popup("menu");
    if (tn_gui_begin_popup("menu", 0)) {
        adds = tn_gui_menu_item("Add child component", NULL, true);
        removes = tn_gui_menu_item("Remove", NULL, true);
        tn_gui_end_popup();
    }
    if (adds)
        tn_gui_open_popup("Add component");
    offer_components(sheet);
    return removes;
}

static void show_fields(const tn_sheet *sheet, const tn_type_info *info, bool shows_name)
{
    tn_show_needs(sheet);
    if (shows_name)
        tn_member_row(sheet, TN_PART_ATTRIBUTE(TN_PART_NAME));
    for (int i = 0; i < info->field_count; i++)
        if (info->fields[i].storage == TN_SAVED && !info->fields[i].places_object)
            tn_member_row(sheet, &info->fields[i]);
    tn_member_row(sheet, TN_PART_ATTRIBUTE(TN_PART_ENABLED));
    tn_show_live(sheet);
    tn_show_wires(sheet);
    tn_gui_gap(1);
}

static const char *note_of(const tn_sheet *sheet, const tn_view_part *part)
{
    const tn_element *unit = part->layers[0] != part->own ? tn_element_unit(part->layers[0]) : NULL;
    return tn_say(sheet->panels, "%s%s%s%s", part->name ? part->name : "",
                  part->name && unit ? ", " : "", unit ? "from " : "",
                  tn_value_or(unit, "name", ""));
}

static void show_part(const tn_sheet *sheet, const tn_resolved *view)
{
    const tn_view_part *part = &view->parts[sheet->part];
    const tn_type_info *info = part->info;
    const tn_need *unmet = tn_unmet_need(sheet);
    float indent = 0;
    for (int i = part->parent; i >= 0; i = view->parts[i].parent)
        indent += 12;
    bool has_twin = false;
    for (int i = 0; i < view->part_count; i++)
        has_twin |= i != sheet->part && view->parts[i].info == info;
    bool shows_name = (has_twin || part->name) && part->layers[0] == part->own;

    if (sheet->panels->new_part == sheet->part) {
        sheet->panels->new_part = -1;
        tn_gui_reveal_row(4); // Its header, and its first fields.
    }
    tn_gui_indent(indent);
    tn_gui_push_index(has_twin ? sheet->part : 0);
    tn_gui_push(part->class_name);
    bool is_open = tn_gui_header(part->class_name,
                                 !info   ? "no such class"
                                 : unmet ? tn_say(sheet->panels, "needs %s", unmet->target)
                                         : note_of(sheet, part),
                                 !info || unmet ? TN_GUI_ERROR : TN_GUI_DIM, true);
    tn_gui_tip(info ? info->type->help : NULL);
    if (show_part_menu(sheet))
        tn_document_remove_component(sheet->panels->document, &sheet->subject, sheet->part);
    else if (is_open && info)
        show_fields(sheet, info, shows_name);
    tn_gui_pop();
    tn_gui_pop();
    tn_gui_indent(-indent);
}

void tn_show_inspector(tn_panels *panels)
{
    const tn_subject *selected = tn_editor_selected(panels->editor);
    tn_sheet sheet = {panels, selected ? *selected : (tn_subject){0}, TN_OBJECT_ITSELF};
    if (!tn_sheet_view(&sheet)) {
        show_screen(panels);
        return;
    }
    // Text that is half typed for one object must never land in the next.
    tn_gui_push_index(
        (int)(tn_hash_with(tn_hash_text(sheet.subject.path), (uintptr_t)sheet.subject.root) >> 1));
    show_heading(&sheet);
    selected = tn_editor_selected(panels->editor);
    sheet.subject = selected ? *selected : sheet.subject;
    tn_gui_begin_scroll("sheet", -30);
    show_object(&sheet);
    tn_gui_gap(1);
    tn_sheet of_part = {panels, sheet.subject, 0};
    for (const tn_resolved *view; (view = tn_sheet_view(&of_part)); of_part.part++)
        show_part(&of_part, view);
    tn_show_wires(&sheet);
    tn_gui_end_scroll();
    if (tn_gui_wide_button("Add component"))
        tn_gui_open_popup("Add component");
    offer_components(&sheet);
    tn_gui_pop();
}
