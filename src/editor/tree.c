// The tree of screens, objects and types. Only the rows that can be seen are resolved and drawn.
#include "editor/panels.h"

#include <string.h>

void tn_start_renaming(tn_panels *panels)
{
    const tn_subject *subject = tn_editor_selected(panels->editor);
    if (!subject)
        return;
    panels->tree.renamed = *subject;
    panels->tree.starts_renaming = panels->tree.is_stale = true;
    *panels->tree.search = 0;
}

static void click_object(tn_panels *panels, int index)
{
    tn_editor *editor = panels->editor;
    const tn_tree_panel *tree = &panels->tree;
    tn_subject subject = tn_tree_subject(&tree->rows.items[index]);
    int from = tn_gui_shift() ? tn_tree_row_of(tree, tn_editor_selected(editor)) : -1;
    if (tn_gui_ctrl())
        tn_editor_toggle(editor, &subject);
    else if (from < 0)
        tn_go_to(panels, &subject);
    while (from >= 0 && from != index && !tn_gui_ctrl()) {
        from += from < index ? 1 : -1;
        if (!tree->rows.items[from].path)
            continue;
        subject = tn_tree_subject(&tree->rows.items[from]);
        if (!tn_editor_is_selected(editor, &subject))
            tn_editor_toggle(editor, &subject);
    }
}

// What is dragged takes the selection with it, if it is a part of that.
static void take_drop(tn_panels *panels, tn_spot spot)
{
    const void *dropped = tn_gui_drop("object");
    tn_subject subject;
    if (dropped) {
        memcpy(&subject, dropped, sizeof subject);
        if (!tn_editor_is_selected(panels->editor, &subject))
            tn_editor_select(panels->editor, &subject);
        tn_reparent_command(panels, spot);
    } else if ((dropped = tn_gui_drop("type")) &&
               tn_document_add_object(panels->document, &spot, dropped, dropped, &subject)) {
        tn_go_to(panels, &subject);
    }
}

static void show_renaming(tn_panels *panels, const tn_resolved *view, int depth)
{
    tn_tree_panel *tree = &panels->tree;
    if (tree->starts_renaming)
        tn_gui_focus_next();
    const char *name = tn_gui_input_row("new name", view->name ? view->name : "", depth);
    tree->starts_renaming = false;
    if (name)
        tn_rename_command(panels, &tree->renamed, name);
    if (name || tn_gui_was_left())
        tree->renamed.root = NULL;
}

// True if it was clicked with the right button.
static bool show_object(tn_panels *panels, int index)
{
    tn_tree_panel *tree = &panels->tree;
    const tn_tree_row *row = &tree->rows.items[index];
    tn_subject subject = tn_tree_subject(row);
    const tn_resolved *view = tn_document_view(panels->document, &subject);
    if (!view)
        return false;
    if (tn_same_subject(&subject, &tree->renamed))
        return show_renaming(panels, view, row->depth), false;
    const char *type = tn_value_or(view->layers[view->layer_count - 1], "extends", NULL);
    bool is_type = !view->parent && tn_element_is_type(subject.root);
    tn_gui_row shown = {.label = tn_title_of(panels, view),
                        .note = *tree->search && view->parent
                                    ? tn_say(panels, "in %s", tn_title_of(panels, view->parent))
                                : view->name && type && strcmp(type, view->name) != 0 ? type
                                                                                      : NULL,
                        .icon = type || is_type ? TN_ICON_TYPE : TN_ICON_OBJECT,
                        .icon_color =
                            type || is_type || view->is_inherited ? TN_TYPE_COLOR : 0xb4bac6ffu,
                        .depth = row->depth,
                        .is_selected = tn_editor_is_selected(panels->editor, &subject),
                        .is_dim = view->is_inherited,
                        .in_tree = true,
                        .has_children = view->child_count && !*tree->search,
                        .is_open = tn_tree_is_open(tree, &subject)};
    tn_gui_click click = tn_gui_list_row(&shown);
    if (is_type)
        tn_gui_drag("type", shown.label, strlen(shown.label) + 1, shown.label);
    else
        tn_gui_drag("object", &subject, sizeof subject, shown.label);
    take_drop(panels, (tn_spot){panels->editor->screen, subject});
    if (click == TN_GUI_FOLD)
        tn_tree_set_open(tree, &subject, !shown.is_open);
    else if (click == TN_GUI_CLICK)
        click_object(panels, index);
    else if (click == TN_GUI_DOUBLE_CLICK && shown.is_selected)
        tn_viewport_frame_selection(panels->editor);
    else if (click == TN_GUI_RIGHT_CLICK && !shown.is_selected)
        tn_go_to(panels, &subject);
    return click == TN_GUI_RIGHT_CLICK;
}

static bool show_screen(tn_panels *panels, tn_element *screen)
{
    tn_editor *editor = panels->editor;
    int count;
    tn_document_objects(panels->document, screen, &count);
    bool is_shown = screen == editor->screen;
    tn_gui_click click =
        tn_gui_list_row(&(tn_gui_row){.label = tn_value_or(screen, "name", "(screen)"),
                                      .note = tn_say(panels, "%d", count),
                                      .icon = TN_ICON_SCREEN,
                                      .icon_color = is_shown ? TN_GUI_SELECTED : TN_GUI_DIM,
                                      .is_bold = is_shown,
                                      .in_tree = true,
                                      .has_children = count > 0,
                                      .is_open = is_shown || *panels->tree.search});
    take_drop(panels, (tn_spot){.screen = screen});
    if (click && !is_shown)
        tn_editor_show_screen(editor, screen);
    if (click)
        tn_editor_select(editor, NULL);
    return click == TN_GUI_RIGHT_CLICK;
}

static void show_included(tn_panels *panels, const tn_element *first)
{
    tn_subject fold = tn_tree_fold_of(panels->editor->screen, first);
    bool is_open = tn_tree_is_open(&panels->tree, &fold);
    if (tn_gui_list_row(&(tn_gui_row){.label = fold.path,
                                      .icon = TN_ICON_FILE,
                                      .icon_color = TN_GUI_DIM,
                                      .depth = 1,
                                      .is_dim = true,
                                      .in_tree = true,
                                      .has_children = true,
                                      .is_open = is_open}))
        tn_tree_set_open(&panels->tree, &fold, !is_open);
}

static void show_types_heading(tn_panels *panels)
{
    tn_tree_panel *tree = &panels->tree;
    int count;
    tn_document_types(panels->document, &count);
    if (tn_gui_list_row(&(tn_gui_row){.label = "Types",
                                      .note = tn_say(panels, "%d", count),
                                      .icon = TN_ICON_TYPE,
                                      .icon_color = TN_GUI_DIM,
                                      .in_tree = true,
                                      .has_children = true,
                                      .is_open = tree->shows_types || *tree->search})) {
        tree->shows_types = !tree->shows_types;
        tree->is_stale = true;
    }
}

static void step_selection(tn_panels *panels, int step)
{
    const tn_tree_panel *tree = &panels->tree;
    int index = tn_tree_row_of(tree, tn_editor_selected(panels->editor));
    for (index += step; index >= 0 && index < (int)tree->rows.count; index += step) {
        if (tree->rows.items[index].path) {
            tn_subject subject = tn_tree_subject(&tree->rows.items[index]);
            tn_go_to(panels, &subject);
            return;
        }
    }
}

static void show_heading(tn_panels *panels)
{
    tn_tree_panel *tree = &panels->tree;
    char before[TN_SEARCH_SIZE];
    memcpy(before, tree->search, sizeof before);
    if (tn_gui_shortcut("Ctrl+F"))
        tn_gui_focus_next();
    tn_gui_width(-36);
    tn_gui_search("search", tree->search, sizeof tree->search, "Search objects");
    tree->is_stale |= strcmp(before, tree->search) != 0;
    tn_gui_same_line();
    tn_gui_begin_disabled(!panels->editor->screen);
    if (tn_gui_tool("Add object", TN_ICON_ADD, false))
        tn_add_object_command(panels, NULL);
    tn_gui_end_disabled();
}

void tn_show_tree(tn_panels *panels)
{
    tn_tree_panel *tree = &panels->tree;
    tn_editor *editor = panels->editor;
    show_heading(panels);
    bool reveals = tree->selection_version != editor->selection_version || tree->starts_renaming;
    tree->selection_version = editor->selection_version;
    if (reveals)
        tn_tree_open_way_to(panels, tn_editor_selected(editor));
    if (tree->is_stale || tree->screen != editor->screen ||
        tree->version != tn_document_version(panels->document))
        tn_tree_make_rows(panels);
    int step = tn_gui_shortcut("DownArrow") - tn_gui_shortcut("UpArrow");
    if (step && editor->mode != TN_PLAYING)
        step_selection(panels, step);

    tn_gui_begin_scroll("rows", 0);
    int first, end, revealed = reveals ? tn_tree_row_of(tree, tn_editor_selected(editor)) : -1;
    if (revealed >= 0)
        tn_gui_reveal_row(revealed);
    bool wants_menu = false;
    tn_gui_begin_rows((int)tree->rows.count, &first, &end);
    for (int i = first; i < end; i++) {
        const tn_tree_row *row = &tree->rows.items[i];
        tn_gui_push_index((int)(tn_tree_hash(row->element, row->path ? row->path : "") >> 1));
        if (!row->element)
            show_types_heading(panels);
        else if (!row->path && row->depth)
            show_included(panels, row->element);
        else
            wants_menu |= row->path ? show_object(panels, i) : show_screen(panels, row->element);
        tn_gui_pop();
    }
    tn_gui_end_rows((int)tree->rows.count);
    if (!editor->screen && tn_document_game(panels->document) && tn_gui_wide_button("New screen"))
        tn_open_dialog(panels, TN_DIALOG_NEW_SCREEN, "main");
    if (editor->screen && tn_gui_room_below() > 0) {
        tn_gui_area("rest");
        wants_menu |= tn_gui_right_clicked();
        take_drop(panels, (tn_spot){.screen = editor->screen});
    }
    if (wants_menu)
        tn_gui_open_popup("menu");
    if (tn_gui_begin_popup("menu", 0)) {
        tn_show_object_menu(panels);
        tn_gui_end_popup();
    }
    tn_gui_end_scroll();
}
