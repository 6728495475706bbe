// The layout of the window.
#include "editor/panels.h"

#include "base/name.h"

#include <string.h>
#include <strings.h>

enum { EDGE = 3, TOOLBAR_HEIGHT = 37, STATUS_HEIGHT = 27 };

const char *tn_keep_said(tn_panels *panels, tn_text *text)
{
    const char *kept = tn_arena_text(&panels->frame, tn_text_get(text));
    tn_text_free(text);
    return kept ? kept : "";
}

const char *tn_say(tn_panels *panels, const char *format, ...)
{
    tn_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    tn_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return tn_keep_said(panels, &text);
}

const char *tn_value_or(const tn_element *element, const char *attribute, const char *otherwise)
{
    const char *value = element ? tn_element_value(element, attribute) : NULL;
    return value ? value : otherwise;
}

const char *tn_title_of(tn_panels *panels, const tn_resolved *view)
{
    if (view->name)
        return tn_say(panels, "%s", view->name);
    return tn_say(panels, "(%s)",
                  tn_value_or(view->layers[view->layer_count - 1], "extends",
                              view->part_count ? view->parts[0].class_name : "object"));
}

bool tn_search_finds(const char *search, const char *text)
{
    size_t length;
    for (const char *word; (word = tn_next_word(&search, &length));) {
        const char *at = text;
        while (*at && strncasecmp(at, word, length) != 0)
            at++;
        if (!*at)
            return false;
    }
    return true;
}

tn_panels *tn_panels_create(tn_editor *editor)
{
    tn_panels *panels = tn_new(NULL, tn_panels);
    if (!panels)
        return NULL;
    *panels = (tn_panels){.editor = editor,
                          .new_part = -1,
                          .left = 250,
                          .right = 380,
                          .bottom = 186,
                          .problems_width = 0.42f,
                          .tree.is_stale = true};
    tn_gui_create();
    return panels;
}

void tn_panels_destroy(tn_panels *panels)
{
    if (!panels)
        return;
    tn_gui_destroy();
    tn_arena_free(&panels->frame);
    tn_array_free(NULL, &panels->tree.rows);
    tn_array_free(NULL, &panels->tree.open);
    tn_index_free(NULL, &panels->tree.open_index);
    tn_arena_free(&panels->tree.paths);
    tn_array_free(NULL, &panels->picker.options);
    tn_array_free(NULL, &panels->picker.matches);
    tn_arena_free(&panels->picker.texts);
    tn_array_free(NULL, &panels->files);
    tn_arena_free(&panels->file_names);
    tn_delete(NULL, panels);
}

static void show_panel(tn_panels *panels, const char *name, tn_gui_rect rect,
                       tn_gui_panel_kind kind, void (*show)(tn_panels *panels))
{
    tn_gui_begin_panel(name, rect, kind);
    show(panels);
    tn_gui_end_panel();
}

// The size of a panel in a window that may be too small for what the user chose.
static float fit(float wanted, float least, float most)
{
    return floorf(TN_MIN(TN_MAX(wanted, least), most));
}

static void drag_edge(const char *name, tn_gui_rect rect, float *size, float shown, float scale)
{
    float moved = tn_gui_splitter(name, rect);
    if (moved != 0)
        *size = shown + moved * scale;
}

void tn_panels_show(tn_editor *editor)
{
    tn_panels *panels = editor->panels;
    panels->document = editor->document;
    tn_arena_clear(&panels->frame);
    tn_show_menus(panels);

    tn_vec2 size = tn_gui_window_size();
    float top = TN_GUI_MENU_HEIGHT + TOOLBAR_HEIGHT + EDGE, end = size.y - STATUS_HEIGHT - EDGE,
          left = fit(panels->left, 150, size.x * 0.3f),
          right = fit(panels->right, 280, size.x * 0.45f),
          bottom = fit(panels->bottom, 80, (end - top) * 0.6f), side = size.x - right - EDGE,
          middle = end - bottom - EDGE,
          problems = fit(panels->problems_width * side, 120, side * 0.75f),
          palette = side - problems - EDGE;

    show_panel(panels, "Toolbar", (tn_gui_rect){0, TN_GUI_MENU_HEIGHT, size.x, TOOLBAR_HEIGHT},
               TN_GUI_BAR, tn_show_toolbar);
    // The inspector is first, so that text typed in it is taken before the selection changes.
    show_panel(panels, "Inspector", (tn_gui_rect){side + EDGE, top, right, end - top}, TN_GUI_PANEL,
               tn_show_inspector);
    show_panel(panels, "Tree", (tn_gui_rect){0, top, left, middle - top}, TN_GUI_PANEL,
               tn_show_tree);
    show_panel(panels, "Palette", (tn_gui_rect){0, middle + EDGE, palette, bottom}, TN_GUI_PANEL,
               tn_show_palette);
    show_panel(panels, "Problems", (tn_gui_rect){palette + EDGE, middle + EDGE, problems, bottom},
               TN_GUI_PANEL, tn_show_problems);
    show_panel(panels, "Status", (tn_gui_rect){0, end + EDGE, size.x, STATUS_HEIGHT}, TN_GUI_BAR,
               tn_show_status);
    tn_gui_rect view = {left + EDGE, top, side - left - EDGE, middle - top};
    tn_gui_begin_panel("Viewport", view, TN_GUI_CLEAR);
    tn_viewport_show(editor, view);
    tn_gui_end_panel();

    drag_edge("Tree", (tn_gui_rect){left, top, EDGE, middle - top}, &panels->left, left, 1);
    drag_edge("Inspector", (tn_gui_rect){side, top, EDGE, end - top}, &panels->right, right, -1);
    drag_edge("Palette", (tn_gui_rect){0, middle, side, EDGE}, &panels->bottom, bottom, -1);
    drag_edge("Problems", (tn_gui_rect){palette, middle + EDGE, EDGE, bottom},
              &panels->problems_width, problems / side, -1 / side);
    tn_gui_backdrop((tn_gui_rect){0, top - EDGE, size.x, EDGE});
    tn_gui_backdrop((tn_gui_rect){0, end, size.x, EDGE});
    tn_show_dialogs(panels);
}
