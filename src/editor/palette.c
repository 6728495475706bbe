// The types and models that can be dragged into the scene.
#include "editor/panels.h"

#include "content/folder.h"

#include <string.h>

static tn_gui_click show_tile(tn_panels *panels, const char *kind, const char *name,
                              const char *label)
{
    bool is_type = strcmp(kind, "type") == 0;
    if (!tn_search_finds(panels->palette_search, name))
        return TN_GUI_NO_CLICK;
    tn_gui_click click = tn_gui_tile(label, is_type ? TN_ICON_TYPE : TN_ICON_MODEL,
                                     is_type ? TN_TYPE_COLOR : TN_MODEL_COLOR);
    tn_gui_drag(kind, name, strlen(name) + 1, label);
    if (tn_gui_is_hovered())
        tn_gui_tip(tn_say(panels, "%s\nDrag it into the scene, or double-click it.%s", name,
                          is_type ? " A right click shows it in the inspector." : ""));
    if (click == TN_GUI_DOUBLE_CLICK)
        tn_viewport_place(panels->editor, kind, tn_say(panels, "%s", name));
    return click;
}

static void show_types(tn_panels *panels)
{
    int count;
    for (int i = 0;; i++) { // Placing one is an edit, which ends the array.
        tn_element *const *types = tn_document_types(panels->document, &count);
        if (i >= count)
            break;
        tn_subject type = {.root = types[i]};
        const char *name = tn_value_or(type.root, "name", "(type)");
        tn_gui_push_index(i);
        if (show_tile(panels, "type", name, name) == TN_GUI_RIGHT_CLICK)
            tn_editor_select(panels->editor, &type);
        tn_gui_pop();
    }
    if (!count)
        tn_gui_paragraph(TN_GUI_DIM, "There are no types yet. Build an object, then make a type of "
                                     "it to place it again and again.");
}

static void show_models(tn_panels *panels)
{
    int count = 0;
    tn_each (path, &panels->files) {
        if (!tn_is_file_of_kind(*path, "model"))
            continue;
        const char *leaf = tn_path_leaf(*path);
        tn_gui_push_index(count++);
        show_tile(panels, "model", *path,
                  tn_say(panels, "%.*s", (int)(strrchr(leaf, '.') - leaf), leaf));
        tn_gui_pop();
    }
    if (!count)
        tn_gui_paragraph(TN_GUI_DIM, "There are no models in the game's folder.");
}

void tn_show_palette(tn_panels *panels)
{
    if (tn_gui_tab("Types", "Types", !panels->palette_shows_models))
        panels->palette_shows_models = false;
    tn_gui_same_line();
    if (tn_gui_tab("Models", "Models", panels->palette_shows_models)) {
        panels->palette_shows_models = true;
        tn_look_at_files(panels);
    }
    tn_gui_same_line();
    tn_gui_width(tn_clamp(tn_gui_room() - 112, 40, 180));
    tn_gui_search("search", panels->palette_search, sizeof panels->palette_search, "Search");
    const tn_subject *subject = tn_editor_selected(panels->editor);
    const tn_resolved *view = subject ? tn_document_view(panels->document, subject) : NULL;
    tn_gui_same_line_at(-tn_gui_text_size("Make a type").x - 22);
    tn_gui_begin_disabled(!view || view->is_inherited || tn_element_is_type(view->own));
    if (tn_gui_button("Make a type") && view)
        tn_open_dialog(panels, TN_DIALOG_MAKE_TYPE, view->name ? view->name : "");
    tn_gui_tip("Turns the selected object into a type, and leaves an instance in its place.");
    tn_gui_end_disabled();
    tn_gui_begin_scroll("tiles", 0);
    (panels->palette_shows_models ? show_models : show_types)(panels);
    tn_gui_end_scroll();
}
