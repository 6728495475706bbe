// The screen that is shown, and playing it. Edit mode and play share one engine: each begins by
// making its screens afresh from the document.
#include "editor/session.h"

#include "engine/live.h"
#include "game/game.h"

#include <tenon/history.h>

#include <string.h>

static const char *name_of(const tn_element *screen)
{
    const char *name = screen ? tn_element_value(screen, "name") : NULL;
    return name ? name : "";
}

tn_reload_result tn_session_reload(void *context, const tn_file_change *changes, int count,
                                   tn_diagnostics *report)
{
    tn_editor *editor = context;
    tn_engine *engine = editor->engine;
    editor->session->is_outdated = true;
    if (!editor->session->is_stand_in)
        return tn_engine_take_changes(engine, changes, count, report);
    // The document takes the scene to have read the disk.
    tn_array(tn_file_change) all = {0};
    bool listed = tn_array_push(NULL, &all,
                                (tn_file_change){TN_CHANGED_ON_DISK, .path = engine->source.file});
    for (int i = 0; i < count; i++)
        listed &= tn_array_push(NULL, &all, changes[i]);
    tn_reload_result result =
        listed ? tn_engine_take_changes(engine, all.items, (int)all.count, report)
               : TN_RELOAD_REFUSED;
    editor->session->is_stand_in = result == TN_RELOAD_REFUSED;
    tn_array_free(NULL, &all);
    return result;
}

tn_world *tn_editor_world(const tn_editor *editor)
{
    const tn_screen *screen =
        editor->screen ? tn_find_screen(editor->engine->game, name_of(editor->screen)) : NULL;
    return screen && *tn_screen_name(screen) ? tn_screen_world(screen) : NULL;
}

// A clock that stands still holds the sounds too.
static void hold(tn_editor *editor, bool is_held)
{
    tn_clock_set_paused(tn_game_clock(editor->engine->game), is_held);
    tn_game_follow_pause(editor->engine->game);
    editor->session->pictures++;
    tn_editor_redraw(editor);
}

// It takes no time and no input.
static void commit(tn_editor *editor)
{
    tn_game *game = editor->engine->game;
    bool was_editing = game->options.edit_mode;
    game->ended = false;
    game->options.edit_mode = true;
    game->input = (tn_input){.actions = &game->actions, .view_size = game->actions.view_size};
    tn_game_run_tick(game, 0);
    game->options.edit_mode = was_editing;
    hold(editor, true);
}

static bool is_initial(const tn_scene *scene, const char *wanted)
{
    const char *name;
    for (int i = 0; (name = tn_scene_init_screen(scene, i)); i++)
        if (strcmp(name, wanted) == 0)
            return true;
    return false;
}

// To play one of the screens that the game starts with, it takes them all.
static void make_afresh(tn_editor *editor, bool plays)
{
    tn_game *game = editor->engine->game;
    const tn_scene *scene = editor->engine->scene;
    const char *own = name_of(editor->screen), *name;
    game->screens.requests.count = 0;
    for (int i = 1; i < tn_screen_count(game); i++)
        tn_pop_screen(game);
    if (plays && is_initial(scene, own))
        for (int i = 0; (name = tn_scene_init_screen(scene, i)); i++)
            tn_push_screen(game, name);
    else if (*own && tn_find_screen_def(game, own))
        tn_push_screen(game, own);
    if (plays)
        tn_screens_apply(game);
    else
        commit(editor);
}

void tn_editor_show_screen(tn_editor *editor, tn_element *screen)
{
    tn_editor_stop(editor);
    if (screen == editor->screen)
        return;
    editor->screen = screen;
    snprintf(editor->session->screen_name, sizeof editor->session->screen_name, "%s",
             name_of(screen));
    make_afresh(editor, false);
}

// The same element, or else the one that has its name, or else the fullest.
static tn_element *find_screen(tn_editor *editor)
{
    int count, objects, most = -1;
    tn_element *const *screens = tn_document_screens(editor->document, &count);
    for (int i = 0; i < count; i++)
        if (screens[i] == editor->screen)
            return screens[i];
    for (int i = 0; i < count; i++)
        if (strcmp(name_of(screens[i]), editor->session->screen_name) == 0)
            return screens[i];
    tn_element *fullest = NULL;
    for (int i = 0; i < count; i++) {
        tn_document_objects(editor->document, screens[i], &objects);
        fullest = objects > most ? screens[i] : fullest;
        most = TN_MAX(most, objects);
    }
    return fullest;
}

static void follow_screen(tn_editor *editor)
{
    tn_session *session = editor->session;
    session->shown_version = tn_document_version(editor->document);
    editor->screen = find_screen(editor);
    if (editor->screen)
        snprintf(session->screen_name, sizeof session->screen_name, "%s", name_of(editor->screen));
}

void tn_session_start(tn_editor *editor, const char *name)
{
    snprintf(editor->session->screen_name, sizeof editor->session->screen_name, "%s",
             name ? name : "");
    follow_screen(editor);
    make_afresh(editor, false);
}

void tn_session_commit(tn_editor *editor)
{
    tn_session *session = editor->session;
    if (!tn_document_is_dirty(editor->document))
        tn_editor_keep_tweaks(editor);
    if (session->shown_version == tn_document_version(editor->document))
        return;
    follow_screen(editor);
    tn_editor_prune_selection(editor);
    if (editor->mode == TN_EDITING && !tn_editor_world(editor))
        make_afresh(editor, false);
    else if (editor->mode != TN_PLAYING)
        commit(editor);
    if (editor->mode == TN_EDITING)
        return;
    // Going back past an edit would take it out of the game, and leave it in the document.
    tn_history_clear(editor->engine->game);
    session->kept_steps = TN_MIN(session->kept_steps, tn_document_steps(editor->document));
}

static bool begin_play(tn_editor *editor)
{
    tn_session *session = editor->session;
    tn_game *game = editor->engine->game;
    tn_session_commit(editor);
    if (!tn_document_is_sound(editor->document) || !tn_editor_world(editor))
        return tn_error(editor->diagnostics, TN_NOWHERE, "cannot-play", "%s",
                        editor->screen ? "the game cannot play until its errors are mended"
                                       : "there is no screen to play");
    tn_history_def history = tn_default_history_def();
    if (!tn_game_snapshot(game, session->before) || !tn_game_keep_history(game, &history))
        return false;
    session->is_outdated = false;
    session->first_tick = game->clock.ticks;
    tn_editor_keep_tweaks(editor);
    game->options.edit_mode = false;
    make_afresh(editor, true);
    return true;
}

static bool enter(tn_editor *editor, tn_editor_mode mode)
{
    if (editor->mode == TN_EDITING && !begin_play(editor))
        return false;
    editor->mode = mode;
    hold(editor, mode == TN_PAUSED);
    return true;
}

void tn_editor_play(tn_editor *editor)
{
    enter(editor, TN_PLAYING);
}

void tn_editor_pause(tn_editor *editor)
{
    if (editor->mode == TN_PLAYING)
        enter(editor, TN_PAUSED);
}

// A fault that is new pauses the game, so that it can be looked into.
static void tick(tn_editor *editor)
{
    int known = tn_diagnostics_count(editor->diagnostics);
    if (!tn_engine_tick(editor->engine) && tn_diagnostics_count(editor->diagnostics) > known)
        enter(editor, TN_PAUSED);
    editor->session->pictures++;
    if (tn_game_has_ended(editor->engine->game))
        tn_editor_stop(editor);
}

void tn_editor_step(tn_editor *editor)
{
    if (!enter(editor, TN_PAUSED))
        return;
    tn_timeline timeline = tn_editor_timeline(editor);
    if (timeline.now < timeline.last)
        tn_editor_seek(editor, timeline.now + 1);
    else
        tick(editor);
    hold(editor, true);
}

void tn_session_advance(tn_editor *editor, int64_t elapsed)
{
    tn_clock *clock = tn_game_clock(editor->engine->game);
    if (editor->mode != TN_PLAYING)
        return;
    tn_clock_advance(clock, elapsed);
    while (editor->mode == TN_PLAYING && tn_clock_due(clock))
        tick(editor);
    editor->session->pictures++;
}

// The snapshot serves unless an edit has outdated it.
void tn_editor_stop(tn_editor *editor)
{
    tn_game *game = editor->engine->game;
    if (editor->mode == TN_EDITING)
        return;
    game->ended = false;
    game->options.edit_mode = true;
    tn_game_keep_history(game, NULL);
    for (int tweaks = tn_editor_tweaks(editor); tweaks > 0; tweaks--)
        tn_document_undo(editor->document);
    editor->mode = TN_EDITING;
    follow_screen(editor);
    tn_editor_prune_selection(editor);
    if (editor->session->is_outdated || !tn_game_restore(game, editor->session->before))
        make_afresh(editor, false);
    hold(editor, true);
}

tn_timeline tn_editor_timeline(const tn_editor *editor)
{
    const tn_game *game = editor->engine->game;
    uint64_t start = editor->session->first_tick;
    if (editor->mode == TN_EDITING)
        return (tn_timeline){0};
    return (tn_timeline){(int)(tn_history_first(game) - start), (int)(game->clock.ticks - start),
                         (int)(tn_history_last(game) - start)};
}

void tn_editor_seek(tn_editor *editor, int tick)
{
    tn_timeline timeline = tn_editor_timeline(editor);
    tick = TN_MAX(timeline.first, TN_MIN(tick, timeline.last));
    if (editor->mode == TN_EDITING)
        return;
    if (tick != timeline.now)
        tn_game_seek(editor->engine->game, editor->session->first_tick + (uint64_t)tick);
    enter(editor, TN_PAUSED);
}

int tn_editor_tweaks(const tn_editor *editor)
{
    int steps = tn_document_steps(editor->document) - editor->session->kept_steps;
    // What has been saved is kept.
    return editor->mode != TN_EDITING && tn_document_is_dirty(editor->document) ? TN_MAX(steps, 0)
                                                                                : 0;
}

void tn_editor_keep_tweaks(tn_editor *editor)
{
    editor->session->kept_steps = tn_document_steps(editor->document);
}
