#include "engine/live.h"

#include "base/index.h"
#include "base/report.h"
#include "scene/reload.h"
#include "world/flood.h"

#include <tenon/history.h>
#include <tenon/screen.h>

#include <string.h>

enum { RELOAD_KEY = 5 };
#define LOOK_EVERY (TN_SECOND / 10)
// A change is taken once a second look finds nothing more, so that a save is seen whole.
#define SETTLE_TIME (TN_SECOND / 25)
// What a refused reload lacks may be a file that nobody has found yet, and so nobody watches.
#define RETRY_EVERY TN_SECOND

static uint32_t hash_report(const tn_diagnostics *report)
{
    uint32_t hash = 0;
    for (int i = 0; i < tn_diagnostics_count(report); i++) {
        const tn_diagnostic *entry = tn_diagnostics_at(report, i);
        hash = tn_hash_with(hash, (uint64_t)tn_hash_text(entry->message) << 32 | entry->at.line);
    }
    return hash;
}

static void follow_settings(tn_engine *engine, const tn_game_settings *before)
{
    const tn_game_settings *settings = tn_scene_settings(engine->scene);
    if (!tn_vec3_equal(settings->gravity, before->gravity))
        engine->physics.gravity = settings->gravity;
    if (engine->shown && settings->title.index != before->title.index)
        tn_window_set_title(engine->shown, tn_constant_text(engine->registry, settings->title));
}

// The list would keep the same error from being added again, were the mend to fail.
static void resume(tn_engine *engine, tn_live *live)
{
    tn_diagnostics_clear(engine->diagnostics);
    live->clearings++;
    live->examined = 0;
    live->errors = tn_diagnostics_errors(engine->diagnostics);
    live->is_halted = false;
    tn_clock_set_paused(tn_game_clock(engine->game), false);
}

static tn_reload_result reload_changed(tn_engine *engine, tn_live *live, const char **first,
                                       int *count)
{
    tn_array(tn_file_change) changes = {0};
    bool listed = true;
    tn_each (file, &live->watcher.files)
        if (file->changed)
            listed &= tn_array_push(engine->def.allocator, &changes,
                                    (tn_file_change){TN_CHANGED_ON_DISK, .path = file->path});
    *count = (int)changes.count;
    *first = changes.count ? changes.items[0].path : "the game";
    tn_watcher_expect_reads(&live->watcher);
    tn_diagnostics_clear(live->report);
    tn_reload_result result =
        listed ? tn_engine_take_changes(engine, changes.items, *count, live->report)
               : TN_RELOAD_REFUSED;
    if (!listed)
        tn_report_no_memory(live->report);
    tn_array_free(engine->def.allocator, &changes);
    return result;
}

static bool reload(tn_engine *engine, tn_live *live, bool is_retry)
{
    tn_game_settings before = *tn_scene_settings(engine->scene);
    int examined = tn_diagnostics_count(engine->diagnostics), count;
    const char *first;
    int64_t start = tn_now();
    tn_reload_result result = reload_changed(engine, live, &first, &count);
    int64_t end = tn_now();
    bool was_refused = live->is_refused;
    uint32_t hash = hash_report(live->report);
    live->is_refused = result == TN_RELOAD_REFUSED;
    live->next_try = end + TN_MAX(RETRY_EVERY, (end - start) * 20);
    if (live->is_refused ? !is_retry || hash != live->report_hash
                         : result != TN_RELOAD_NOTHING || was_refused) {
        char others[32] = "";
        if (count > 1)
            snprintf(others, sizeof others, " and %d more", count - 1);
        snprintf(live->summary, sizeof live->summary, "%s %.100s%s",
                 live->is_refused ? "Could not reload" : "Reloaded", first, others);
        live->news++;
        live->reloaded_at = end;
        tn_game_request_redraw(engine->game);
    }
    live->report_hash = hash;
    if (live->is_refused)
        return false;
    tn_each (file, &live->watcher.files)
        file->changed = false;
    follow_settings(engine, &before);
    // Going back past the edit would take it out of the game, and leave it in the files.
    if (result != TN_RELOAD_NOTHING)
        tn_history_clear(engine->game);
    // What the reload itself ran may have failed anew.
    if (live->is_halted && result != TN_RELOAD_NOTHING) {
        if (tn_diagnostics_count(engine->diagnostics) == examined)
            resume(engine, live);
        else
            live->first_fault = examined;
    }
    // The time that it took is not the game's to catch up on.
    engine->last_frame += end - start;
    return true;
}

static bool is_recorded(const tn_engine *engine)
{
    return engine->def.record || engine->def.replay;
}

bool tn_engine_reload(tn_engine *engine)
{
    if (!tn_require_started(engine, "reload"))
        return false;
    if (is_recorded(engine))
        return tn_error(engine->diagnostics, TN_NOWHERE, "misuse",
                        "cannot reload a game that is being recorded or replayed");
    tn_watcher_look(&engine->live->watcher);
    return reload(engine, engine->live, false);
}

const tn_diagnostics *tn_engine_reload_report(const tn_engine *engine)
{
    return engine && engine->live ? engine->live->report : NULL;
}

int tn_find_halting_error(const tn_diagnostics *list, int from)
{
    for (int i = from; i < tn_diagnostics_count(list); i++) {
        const tn_diagnostic *entry = tn_diagnostics_at(list, i);
        if (entry->severity == TN_ERROR && entry->code &&
            (strcmp(entry->code, "script") == 0 || tn_starts_with(entry->message, TN_EVENT_FLOOD)))
            return i;
    }
    return -1;
}

// A run that is to end by itself has nobody to mend it.
static void halt_on_error(tn_engine *engine, void *context)
{
    tn_live *live = context;
    uint64_t errors = tn_diagnostics_errors(engine->diagnostics);
    if (errors == live->errors || !(engine->shown || engine->def.watch) ||
        tn_engine_has_end(engine) || is_recorded(engine))
        return;
    live->errors = errors;
    int found = tn_find_halting_error(engine->diagnostics, live->examined);
    live->examined = tn_diagnostics_count(engine->diagnostics);
    if (found >= 0 && !live->is_halted) {
        live->is_halted = true;
        live->first_fault = found;
    }
    if (live->is_halted) {
        tn_clock_set_paused(tn_game_clock(engine->game), true);
        tn_game_request_redraw(engine->game);
    }
}

static void watch(tn_engine *engine, void *context)
{
    tn_live *live = context;
    halt_on_error(engine, live);
    if (tn_notice_is_fading(live))
        tn_game_request_redraw(engine->game);
    if (!engine->def.watch && !live->is_halted && !live->is_refused)
        return;
    int64_t now = tn_now();
    if (now < live->next_look || tn_game_is_loading(engine->game) || is_recorded(engine))
        return;
    bool was_stirring = live->is_stirring;
    live->is_stirring = tn_watcher_look(&live->watcher);
    // However many files there are, looking at them takes at most a twentieth of the time.
    live->next_look =
        now + TN_MAX(live->is_stirring ? SETTLE_TIME : LOOK_EVERY, (tn_now() - now) * 20);
    if (!live->is_stirring && (was_stirring || (live->is_refused && now >= live->next_try)))
        reload(engine, live, !was_stirring);
}

static void reload_on_key(tn_engine *engine, void *context, tn_debug_key key)
{
    (void)context;
    if (key.number == RELOAD_KEY && !key.repeat && !is_recorded(engine))
        tn_engine_reload(engine);
}

static void loaded(tn_engine *engine, void *context)
{
    tn_live *live = context;
    if (!tn_note_declared_bindings(engine))
        tn_engine_out_of_memory(engine);
    live->is_stirring = tn_watcher_look(&live->watcher);
}

static void destroy(tn_engine *engine, void *context)
{
    tn_live *live = context;
    tn_watcher_free(&live->watcher);
    tn_free_saved_bindings(engine, live->bindings);
    tn_diagnostics_destroy(live->report);
    tn_font_destroy(live->font);
    tn_delete(engine->def.allocator, live);
    engine->live = NULL;
}

bool tn_engine_add_live(tn_engine *engine)
{
    const tn_allocator *allocator = engine->def.allocator;
    tn_live *live = engine->live = tn_new(allocator, tn_live);
    if (!live)
        return tn_engine_out_of_memory(engine);
    live->watcher = tn_watcher_start(tn_engine_service(engine, tn_content), allocator);
    live->bindings = tn_save_bindings(engine);
    live->report = tn_diagnostics_create(allocator);
    return tn_engine_add_feature(engine, &(tn_feature){.context = live,
                                                       .loaded = loaded,
                                                       .each_turn = watch,
                                                       .after_tick = halt_on_error,
                                                       .overlay = tn_draw_notice,
                                                       .debug_key = reload_on_key,
                                                       .destroy = destroy}) &&
           ((live->bindings && live->report) || tn_engine_out_of_memory(engine));
}
