// The menu bar, its shortcuts, and the toolbar.
#include "editor/panels.h"

static void play_or_stop(tn_editor *editor)
{
    if (editor->mode == TN_EDITING)
        tn_editor_play(editor);
    else
        tn_editor_stop(editor);
}

static bool history_item(tn_panels *panels, const char *verb, const char *label, const char *keys)
{
    return tn_gui_menu_item(label ? tn_say(panels, "%s: %s", verb, label) : verb, keys, label);
}

void tn_show_object_menu(tn_panels *panels)
{
    tn_editor *editor = panels->editor;
    const tn_subject *subject = tn_editor_selected(editor);
    const tn_resolved *view = subject ? tn_document_view(panels->document, subject) : NULL;
    bool is_there = view, is_own = view && !view->is_inherited,
         is_object = is_own && !tn_element_is_type(view->own), has_parent = is_own && view->parent;
    const char *name = tn_say(panels, "%s", view && view->name ? view->name : "");
    if (tn_gui_menu_item("Add object", "Ctrl+N", editor->screen))
        tn_add_object_command(panels, NULL);
    if (tn_gui_menu_item("Add child", "Ctrl+Shift+N", is_there))
        tn_add_object_command(panels, subject);
    tn_gui_separator();
    if (tn_gui_menu_item("Rename", "F2", is_own))
        tn_start_renaming(panels);
    if (tn_gui_menu_item("Duplicate", "Ctrl+D", is_object))
        tn_duplicate_command(panels);
    if (tn_gui_menu_item("Move to top level", NULL, has_parent && editor->screen))
        tn_reparent_command(panels, (tn_spot){.screen = editor->screen});
    if (tn_gui_menu_item("Delete", "Delete", is_there))
        tn_delete_command(panels);
    tn_gui_separator();
    if (tn_gui_menu_item("Make a type", NULL, is_object))
        tn_open_dialog(panels, TN_DIALOG_MAKE_TYPE, name);
}

static void show_game_menu(tn_panels *panels)
{
    bool has_game = tn_document_game(panels->document);
    if (tn_gui_menu_item("New screen", NULL, has_game))
        tn_open_dialog(panels, TN_DIALOG_NEW_SCREEN, "");
    if (tn_gui_menu_item("New type", NULL, has_game))
        tn_open_dialog(panels, TN_DIALOG_NEW_TYPE, "");
    tn_gui_separator();
    if (tn_gui_menu_item("Save", "Ctrl+S", tn_document_is_dirty(panels->document)))
        tn_editor_save(panels->editor);
    if (tn_gui_menu_item("Close", "Ctrl+Q", true))
        tn_editor_ask_to_close(panels->editor);
}

static void show_edit_menu(tn_panels *panels)
{
    if (history_item(panels, "Undo", tn_document_undo_label(panels->document), "Ctrl+Z"))
        tn_editor_undo(panels->editor);
    if (history_item(panels, "Redo", tn_document_redo_label(panels->document), "Ctrl+Y"))
        tn_document_redo(panels->document);
}

static void toggle_item(const char *label, bool *flag)
{
    *flag ^= tn_gui_menu_check(label, *flag);
}

static void show_view_menu(tn_panels *panels)
{
    tn_tool_options *options = &panels->editor->options;
    if (tn_gui_menu_item("Frame the selection", "F", true))
        tn_viewport_frame_selection(panels->editor);
    tn_gui_separator();
    toggle_item("2D", &options->is_flat);
    toggle_item("Grid", &options->shows_grid);
    toggle_item("Colliders", &options->shows_colliders);
    toggle_item("Editor's camera in play", &options->uses_own_camera);
}

static void show_play_menu(tn_panels *panels)
{
    tn_editor *editor = panels->editor;
    if (tn_gui_menu_item(editor->mode == TN_EDITING ? "Play" : "Stop", "Ctrl+P", editor->screen))
        play_or_stop(editor);
    if (tn_gui_menu_item("Pause", "F6", editor->mode == TN_PLAYING))
        tn_editor_pause(editor);
    if (tn_gui_menu_item("Step", "F7", editor->screen))
        tn_editor_step(editor);
    if (tn_gui_menu_item("Keep the changes", NULL, tn_editor_tweaks(editor) > 0))
        tn_editor_keep_tweaks(editor);
}

static void show_help_menu(tn_panels *panels)
{
    if (tn_gui_menu_item("Keys", "F1", true))
        tn_open_dialog(panels, TN_DIALOG_KEYS, "");
}

static void take_shortcuts(tn_panels *panels)
{
    tn_editor *editor = panels->editor;
    void (*put_off)(tn_editor *) = editor->put_off;
    if (put_off)
        tn_editor_redraw(editor);
    if (put_off && --editor->put_off_frames == 0) {
        editor->put_off = NULL;
        put_off(editor);
    }
    if (tn_gui_chord("Ctrl+S"))
        tn_editor_save(panels->editor);
    else if (tn_gui_chord("Ctrl+Q"))
        tn_editor_ask_to_close(editor);
    else if (tn_gui_shortcut("Ctrl+Z"))
        tn_editor_undo(panels->editor);
    else if (tn_gui_shortcut("Ctrl+Y") || tn_gui_shortcut("Ctrl+Shift+Z"))
        tn_document_redo(panels->document);
    else if (tn_gui_shortcut("Ctrl+P"))
        play_or_stop(editor);
    else if (tn_gui_shortcut("F6"))
        (editor->mode == TN_PLAYING ? tn_editor_pause : tn_editor_play)(editor);
    else if (tn_gui_shortcut("F7"))
        tn_editor_step(editor);
    else if (editor->mode == TN_PLAYING) // The rest are keys that a game may use.
        return;
    else if (tn_gui_shortcut("F1"))
        tn_open_dialog(panels, TN_DIALOG_KEYS, "");
    else if (tn_gui_shortcut("Ctrl+N"))
        tn_add_object_command(panels, NULL);
    else if (tn_gui_shortcut("Ctrl+Shift+N"))
        tn_add_object_command(panels, tn_editor_selected(editor));
    else if (tn_gui_shortcut("F2"))
        tn_start_renaming(panels);
    else if (tn_gui_shortcut("Ctrl+D"))
        tn_duplicate_command(panels);
    else if (tn_gui_shortcut("Delete"))
        tn_delete_command(panels);
    else if (tn_gui_shortcut("Escape") && !tn_gui_is_pressing()) // Then it cancels a drag.
        tn_editor_select(editor, NULL);
}

void tn_show_menus(tn_panels *panels)
{
    static const struct {
        const char *label;
        void (*show)(tn_panels *panels);
    } menus[] = {{"Game", show_game_menu},        {"Edit", show_edit_menu},
                 {"Object", tn_show_object_menu}, {"View", show_view_menu},
                 {"Run", show_play_menu},         {"Help", show_help_menu}};
    take_shortcuts(panels);
    if (!tn_gui_begin_menu_bar())
        return;
    for (size_t i = 0; i < TN_COUNT_OF(menus); i++) {
        if (tn_gui_begin_menu(menus[i].label)) {
            menus[i].show(panels);
            tn_gui_end_menu();
        }
    }
    tn_gui_end_menu_bar();
}

static bool tool(const char *name, tn_icon icon, bool on, bool enabled)
{
    tn_gui_begin_disabled(!enabled);
    bool is_pressed = tn_gui_tool(name, icon, on);
    tn_gui_end_disabled();
    tn_gui_same_line();
    return is_pressed;
}

static void next_group(void)
{
    tn_gui_text(TN_GUI_DIM, " ");
    tn_gui_same_line();
}

static void toggle_tab(const char *label, const char *tip, bool *flag)
{
    *flag ^= tn_gui_tab(label, label, *flag);
    tn_gui_tip(tip);
    tn_gui_same_line();
}

static void show_tools(tn_tool_options *options)
{
    static const char *const names[] = {"Move", "Rotate", "Scale"};
    for (int i = 0; i < 3; i++)
        if (tool(names[i], (tn_icon)(TN_ICON_MOVE + i), (int)options->tool == i, true))
            options->tool = (tn_tool)i;
    toggle_tab("Local", "The handles follow the object's own axes.", &options->is_local);
    next_group();
    options->snaps ^= tool("Snap", TN_ICON_SNAP, options->snaps, true);
    bool turns = options->tool == TN_TOOL_ROTATE, moves = options->tool == TN_TOOL_MOVE;
    float *chosen = moves   ? &options->move_step
                    : turns ? &options->turn_step
                            : &options->scale_step;
    double step = (double)*chosen;
    tn_gui_width(62);
    if (tn_gui_numbers("step", &step, 1,
                       &(tn_gui_range){0.001, 1000, 0.05f, false,
                                       moves   ? "m"
                                       : turns ? "°"
                                               : ""}))
        *chosen = (float)step;
    tn_gui_tip("The step to which this tool snaps.");
    tn_gui_same_line();
    next_group();
    options->shows_grid ^= tool("Grid", TN_ICON_GRID, options->shows_grid, true);
    toggle_tab("2D", "Shows the screen flat, as sprites and widgets are drawn.", &options->is_flat);
}

static void show_transport(tn_panels *panels)
{
    tn_editor *editor = panels->editor;
    if (tool("Play", TN_ICON_PLAY, editor->mode == TN_PLAYING, editor->screen))
        tn_editor_play(editor);
    if (tool("Pause", TN_ICON_PAUSE, editor->mode == TN_PAUSED, editor->mode != TN_EDITING))
        (editor->mode == TN_PLAYING ? tn_editor_pause : tn_editor_play)(editor);
    if (tool("Step", TN_ICON_STEP, false, editor->screen))
        tn_editor_step(editor);
    if (tool("Stop", TN_ICON_STOP, false, editor->mode != TN_EDITING))
        tn_editor_stop(editor);
    if (editor->mode == TN_EDITING)
        return;
    tn_timeline timeline = tn_editor_timeline(editor);
    tn_gui_width(tn_clamp(tn_gui_room() - 170, 60, 420));
    if (tn_gui_slider("Rewind", &timeline.now, timeline.first, timeline.last))
        tn_editor_seek(editor, timeline.now);
    tn_gui_tip("Drag to go back to an earlier tick.");
    tn_gui_same_line();
    if (tn_editor_tweaks(editor) > 0) {
        if (tn_gui_main_button("Keep changes"))
            tn_editor_keep_tweaks(editor);
        tn_gui_tip("Otherwise Stop takes back what you changed during play.");
    }
}

void tn_show_toolbar(tn_panels *panels)
{
    tn_document *document = panels->document;
    if (tool("Save", TN_ICON_SAVE, false, tn_document_is_dirty(document)))
        tn_editor_save(panels->editor);
    if (tool("Undo", TN_ICON_UNDO, false, tn_document_undo_label(document)))
        tn_editor_undo(panels->editor);
    if (tool("Redo", TN_ICON_REDO, false, tn_document_redo_label(document)))
        tn_document_redo(document);
    next_group();
    show_tools(&panels->editor->options);
    tn_gui_same_line_at(TN_MAX(tn_gui_window_size().x / 2 - 70, 570));
    show_transport(panels);
}
