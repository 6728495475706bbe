#include "editor/hands.h"

#include "cli/display.h"

#include <SDL3/SDL.h>
#include <stdlib.h>

static display screen;
static tn_editor *opened;

void hands_settle(tn_editor *editor)
{
    // A round trip, after which all that the server has sent is here.
    SDL_SyncWindow(tn_window_native(editor->window));
    do
        tn_editor_turn(editor, 0);
    while (editor->frames_owed > 0 && editor->viewport->gesture != TN_GESTURE_FLY);
}

void hands_do(tn_editor *editor, const char *verb, const char *what)
{
    xdotool(screen, verb, what);
    hands_settle(editor);
}

void hands_enter(tn_editor *editor, const char *text)
{
    hands_do(editor, "type", text);
    hands_do(editor, "key", "Return");
}

tn_editor *hands_open(const char *folder, const tn_app *app)
{
    if (!screen.server.id)
        screen = open_display_of("1200x760x24");
    assert_int_equal(setenv("DISPLAY", strchr(screen.variable, '=') + 1, 1), 0);
    assert_int_equal(setenv("SDL_VIDEO_DRIVER", "x11", 1), 0);
    assert_int_equal(setenv("ALSOFT_DRIVERS", "null", 1), 0);
    tn_diagnostics *errors = tn_diagnostics_create(NULL);
    opened = tn_editor_open(
        &(tn_engine_def){.path = folder, .app = app, .width = 1200, .height = 760, .threads = 1},
        errors);
    if (!opened)
        assert_no_errors(errors);
    assert_non_null(opened);
    char id[32];
    SDL_PropertiesID native = SDL_GetWindowProperties(tn_window_native(opened->window));
    snprintf(id, sizeof id, "%" SDL_PRIs64,
             SDL_GetNumberProperty(native, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0));
    hands_do(opened, "windowfocus", id);
    hands_wait(opened, SDL_GetKeyboardFocus());
    return opened;
}

tn_editor *hands_open_xml(const char *game_xml)
{
    return hands_open(game_folder(game_xml), NULL);
}

void hands_close(tn_editor *editor)
{
    tn_diagnostics *errors = editor->diagnostics;
    tn_editor_close(editor);
    tn_diagnostics_destroy(errors);
    opened = NULL;
}

int hands_tidy(void **state)
{
    (void)state;
    if (opened)
        hands_close(opened);
    return 0;
}

int hands_leave(void **state)
{
    (void)state;
    if (screen.server.id)
        close_display(&screen);
    return 0;
}

void hands_move(tn_editor *editor, tn_vec2 pixel)
{
    int left = 0, top = 0;
    char x[16], y[16];
    SDL_GetWindowPosition(tn_window_native(editor->window), &left, &top);
    snprintf(x, sizeof x, "%ld", left + lroundf(pixel.x));
    snprintf(y, sizeof y, "%ld", top + lroundf(pixel.y));
    xdotool(screen, "mousemove", x, y);
    hands_settle(editor);
}

void hands_click_at(tn_editor *editor, tn_vec2 pixel)
{
    hands_move(editor, pixel);
    hands_do(editor, "click", "1");
}

void hands_click(tn_editor *editor, const char *widget)
{
    hands_click_at(editor, pixel_of_widget(widget));
}

void hands_pull(tn_editor *editor, tn_vec2 from, tn_vec2 to)
{
    hands_move(editor, from);
    hands_do(editor, "mousedown", "1");
    hands_move(editor, (tn_vec2){(from.x + to.x) / 2, (from.y + to.y) / 2});
    hands_move(editor, to);
}

void hands_drag(tn_editor *editor, tn_vec2 from, tn_vec2 to)
{
    hands_pull(editor, from, to);
    hands_do(editor, "mouseup", "1");
}

tn_vec2 pixel_of_widget(const char *widget)
{
    tn_gui_rect rect = {0};
    if (!tn_gui_find(widget, &rect)) {
        const char *shown;
        for (int i = 0; (shown = tn_gui_widget_at(i, &rect)); i++)
            print_message("%s\n", shown);
        fail_msg("the window shows those, and no '%s'", widget);
    }
    return (tn_vec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

tn_vec2 pixel_of_point(const tn_editor *editor, float x, float y, float z)
{
    tn_vec2 pixel;
    assert_true(tn_viewport_project(editor->viewport, (tn_vec3){x, y, z}, &pixel));
    return tn_in_window(editor->viewport, pixel);
}

const char *folder_of(const tn_editor *editor)
{
    return editor->engine->folder;
}

const char *edited_xml(const tn_editor *editor)
{
    static tn_text bytes;
    tn_text_clear(&bytes);
    assert_true(tn_document_bytes(editor->document, "game.xml", &bytes));
    return tn_text_get(&bytes);
}

const char *selected_path(const tn_editor *editor)
{
    static tn_text path;
    tn_text_clear(&path);
    if (tn_editor_selected(editor))
        tn_subject_path(editor->document, tn_editor_selected(editor), &path);
    return tn_text_get(&path);
}
