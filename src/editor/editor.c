// Opening the editor, and its loop.
#include "base/path.h"
#include "base/report.h"
#include "editor/backend.h"
#include "editor/session.h"
#include "editor/viewport.h"

#include "base/alloc.h"
#include "game/game.h"
#include "input/bindings.h"

#include <string.h>

// ImGui shows some effects of an event only two frames later.
enum { FRAMES_TO_SETTLE = 3, USUAL_WIDTH = 1500, USUAL_HEIGHT = 900 };
#define SHORTEST_FRAME (TN_SECOND / 120)
// Tips appear once the pointer has rested, so one more frame follows by this much.
#define AFTERTHOUGHT (TN_SECOND * 2 / 3)
#define EMPTY_GAME "<game><screen name='empty'/></game>"

void tn_editor_redraw(tn_editor *editor)
{
    editor->frames_owed = FRAMES_TO_SETTLE;
}

// Text reaches the document only when its field is left, which takes a few frames.
static bool waits_for_typing(tn_editor *editor, void (*deed)(tn_editor *editor))
{
    if (!tn_gui_finish_typing())
        return false;
    editor->put_off = deed;
    editor->put_off_frames = FRAMES_TO_SETTLE;
    tn_editor_redraw(editor);
    return true;
}

void tn_editor_save(tn_editor *editor)
{
    if (!waits_for_typing(editor, tn_editor_save))
        tn_document_save(editor->document);
}

void tn_editor_undo(tn_editor *editor)
{
    // Stop could not bring back what was done before the play.
    if (editor->mode == TN_EDITING || tn_editor_tweaks(editor))
        tn_document_undo(editor->document);
}

void tn_editor_ask_to_close(tn_editor *editor)
{
    if (waits_for_typing(editor, tn_editor_ask_to_close))
        return;
    tn_editor_pause(editor);
    tn_session_keep_draft(editor);
    *(tn_document_is_dirty(editor->document) ? &editor->wants_to_close : &editor->is_done) = true;
    tn_editor_redraw(editor);
}

static bool is_pointer_event(const SDL_Event *event)
{
    return event->type >= SDL_EVENT_MOUSE_MOTION && event->type <= SDL_EVENT_MOUSE_WHEEL;
}

// The game sees the viewport as its window. Whatever is let go reaches it in any case.
static void give_to_game(tn_editor *editor, SDL_Event event, bool is_captured)
{
    const tn_viewport *viewport = editor->viewport;
    bool listens = editor->mode == TN_PLAYING && !editor->options.uses_own_camera;
    bool is_pointed_at = listens && (is_captured || viewport->is_hovered);
    switch (event.type) {
    case SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED: return;
    case SDL_EVENT_KEY_DOWN:
        if (!listens || tn_gui_is_typing() || tn_gui_has_popup() || event.key.mod & SDL_KMOD_CTRL)
            return;
        break;
    case SDL_EVENT_MOUSE_MOTION:
        event.motion.x -= viewport->rect.x;
        event.motion.y -= viewport->rect.y;
        if (!is_pointed_at)
            event.type = SDL_EVENT_WINDOW_MOUSE_LEAVE;
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        event.button.x -= viewport->rect.x;
        event.button.y -= viewport->rect.y;
        if (event.button.down && !is_pointed_at)
            return;
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        if (!is_pointed_at)
            return;
        break;
    default: break;
    }
    tn_bindings_handle(editor->engine->bindings, &event);
}

static void take_event(void *context, const SDL_Event *event)
{
    tn_editor *editor = context;
    bool is_captured = SDL_GetWindowRelativeMouseMode(tn_window_native(editor->window));
    if (event->type == SDL_EVENT_QUIT || event->type == SDL_EVENT_WINDOW_CLOSE_REQUESTED)
        tn_editor_ask_to_close(editor);
    // What the files lacked may have been made meanwhile, and nobody watches what is not there.
    if (event->type == SDL_EVENT_WINDOW_FOCUS_GAINED && !tn_document_is_sound(editor->document))
        tn_document_refresh(editor->document, NULL);
    if (!is_captured || !is_pointer_event(event) || event->type == SDL_EVENT_MOUSE_BUTTON_UP)
        tn_backend_take(event);
    give_to_game(editor, *event, is_captured);
    tn_editor_redraw(editor);
    editor->session->afterthought_due = tn_now() + AFTERTHOUGHT;
}

static bool open_window(tn_editor *editor, const tn_engine_def *def)
{
    tn_window_def wanted = tn_default_window_def();
    wanted.width = def->width ? def->width : USUAL_WIDTH;
    wanted.height = def->height ? def->height : USUAL_HEIGHT;
    if (!(editor->window = tn_window_create(&wanted, editor->diagnostics)))
        return false;
    if (tn_window_is_offscreen(editor->window))
        return tn_error(editor->diagnostics, TN_NOWHERE, "no-display",
                        "there is no display to open the editor on");
    SDL_Window *native = tn_window_native(editor->window);
    SDL_Rect room;
    if (!def->width && SDL_GetDisplayUsableBounds(SDL_GetDisplayForWindow(native), &room) &&
        (room.w < wanted.width || room.h < wanted.height)) {
        SDL_SetWindowSize(native, TN_MIN(room.w, wanted.width), TN_MIN(room.h, wanted.height));
        SDL_SetWindowPosition(native, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
    return true;
}

static bool start_engine(tn_editor *editor)
{
    tn_engine *engine = editor->engine;
    engine->game->options.edit_mode = true;
    return tn_services_add(tn_engine_services(engine), tn_window, editor->window) &&
           tn_engine_start(engine);
}

// A game that does not load is opened as an empty one, which its files replace once they are
// mended.
static bool open_game(tn_editor *editor, const tn_engine_def *given)
{
    tn_engine_def def = {
        .path = given->path, .app = given->app, .threads = given->threads, .forget_saves = true};
    if (!(editor->engine = tn_engine_create(&def, editor->diagnostics)) ||
        !open_window(editor, given))
        return false;
    if (start_engine(editor))
        return true;
    if (editor->engine->machine_failed)
        return false;
    tn_engine_destroy(editor->engine);
    if (!(editor->engine = tn_engine_create(&def, editor->diagnostics)))
        return false;
    editor->session->is_stand_in = true;
    editor->engine->source =
        (tn_scene_def){editor->engine->source.file, EMPTY_GAME, sizeof EMPTY_GAME - 1};
    return start_engine(editor);
}

static bool open_document(tn_editor *editor)
{
    tn_engine *engine = editor->engine;
    bool has_problems = tn_diagnostics_count(editor->diagnostics) > 0;
    editor->document =
        tn_document_open(&(tn_document_def){tn_engine_service(engine, tn_content), engine->registry,
                                            engine->source.file, editor->diagnostics});
    if (!editor->document)
        return false;
    // From here on they are the document's to list.
    tn_diagnostics_clear(editor->diagnostics);
    tn_document_attach(editor->document, engine->scene, tn_session_reload, editor);
    if (has_problems)
        tn_document_refresh(editor->document, NULL);
    editor->offers_draft = tn_document_has_draft(editor->document);
    return true;
}

static bool open_interface(tn_editor *editor)
{
    editor->graphics = tn_engine_service(editor->engine, tn_graphics);
    // The frame is the editor's, and the game draws into a texture.
    editor->engine->game->hooks = (tn_draw_hooks){0};
    if (!(editor->session->before = tn_snapshot_create(NULL)) ||
        !(editor->viewport = tn_viewport_create(editor)) ||
        !(editor->panels = tn_panels_create(editor)) ||
        !(editor->backend = tn_backend_create(tn_window_native(editor->window), editor->graphics)))
        return tn_engine_out_of_memory(editor->engine);
    tn_window_listen(editor->window, take_event, editor);
    return true;
}

tn_editor *tn_editor_open(const tn_engine_def *def, tn_diagnostics *diagnostics)
{
    tn_editor *editor = tn_new(NULL, tn_editor);
    if (!editor || !(editor->session = tn_new(NULL, tn_session))) {
        tn_report_no_memory(diagnostics);
        tn_editor_close(editor);
        return NULL;
    }
    editor->diagnostics = diagnostics;
    editor->options = (tn_tool_options){
        .shows_grid = true, .move_step = 0.5f, .turn_step = 15, .scale_step = 0.25f};
    if (!open_game(editor, def) || !open_document(editor) || !open_interface(editor)) {
        tn_editor_close(editor);
        return NULL;
    }
    tn_session_start(editor, def->screen);
    if (def->screen && strcmp(def->screen, editor->session->screen_name) != 0)
        tn_warning(diagnostics, TN_NOWHERE, "unknown-screen", "there is no screen '%s'",
                   def->screen);
    editor->session->last_frame = editor->session->last_turn = tn_now();
    return editor;
}

void tn_editor_close(tn_editor *editor)
{
    if (!editor)
        return;
    // The user has saved the edits, or given them up.
    if (editor->is_done && !editor->offers_draft)
        tn_document_drop_draft(editor->document);
    tn_backend_destroy(editor->backend);
    tn_panels_destroy(editor->panels);
    tn_viewport_destroy(editor->viewport);
    if (editor->session)
        tn_snapshot_destroy(editor->session->before);
    tn_document_close(editor->document);
    tn_engine_destroy(editor->engine);
    tn_window_destroy(editor->window);
    tn_array_free(NULL, &editor->selection);
    tn_delete(NULL, editor->session);
    tn_delete(NULL, editor);
}

static void follow_title(tn_editor *editor)
{
    const char *folder = tn_content_folder(tn_engine_service(editor->engine, tn_content));
    char title[256];
    snprintf(title, sizeof title, "%.200s%s - Tenon editor", tn_path_leaf(folder),
             tn_document_is_dirty(editor->document) ? " *" : "");
    if (strcmp(title, SDL_GetWindowTitle(tn_window_native(editor->window))) != 0)
        tn_window_set_title(editor->window, title);
}

static void draw(tn_editor *editor)
{
    tn_session *session = editor->session;
    int64_t now = tn_now();
    editor->frames_owed = TN_MAX(editor->frames_owed - 1, 0);
    if (!tn_graphics_begin_frame(editor->graphics, (tn_color){0.07f, 0.075f, 0.09f, 1}))
        return;
    tn_backend_begin(editor->backend, (float)(now - session->last_frame) / TN_SECOND);
    session->last_frame = now;
    tn_panels_show(editor);
    tn_session_commit(editor);
    tn_viewport_paint(editor->viewport);
    tn_backend_end(editor->backend);
    tn_graphics_end_frame(editor->graphics);
    editor->frames++;
    if (tn_backend_has_input())
        tn_editor_redraw(editor);
    follow_title(editor);
}

static bool wants_frame(const tn_editor *editor)
{
    return editor->frames_owed > 0 || editor->mode == TN_PLAYING;
}

bool tn_editor_turn(tn_editor *editor, int64_t wait)
{
    tn_session *session = editor->session;
    if (wants_frame(editor))
        wait = TN_MIN(wait, session->last_frame + SHORTEST_FRAME - tn_now());
    tn_window_poll(editor->window, TN_MAX(wait, 0));
    editor->engine->debug_keys.count = 0;
    tn_session_watch(editor);
    tn_session_commit(editor);

    int64_t now = tn_now();
    tn_session_advance(editor, now - session->last_turn);
    if (session->afterthought_due && now >= session->afterthought_due) {
        session->afterthought_due = 0;
        tn_editor_redraw(editor);
    }
    bool was_playing = editor->mode == TN_PLAYING;
    if (wants_frame(editor))
        draw(editor);
    // The time that it took to start is not the game's to catch up on.
    session->last_turn = was_playing ? now : tn_now();
    return !editor->is_done;
}
