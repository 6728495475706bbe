// Creating an engine and destroying it.
#include "engine/engine.h"

#include "base/array.h"
#include "base/report.h"
#include "components/stock.h"
#include "engine/replay/format.h"
#include "game/game.h"
#include "ui/content_kinds.h"

#include <tenon/components/flat.h>

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool tn_engine_out_of_memory(tn_engine *engine)
{
    return tn_report_no_memory(engine->diagnostics);
}

bool tn_blame_machine(tn_engine *engine)
{
    engine->machine_failed = true;
    return false;
}

bool tn_require_started(tn_engine *engine, const char *what)
{
    if (!engine)
        return false;
    return engine->stage == TN_ENGINE_STARTED ||
           tn_error(engine->diagnostics, TN_NOWHERE, "not-started",
                    "cannot %s: the game has not started", what);
}

bool tn_engine_keep_text(tn_engine *engine, const char **text)
{
    return !*text || (*text = tn_arena_text(&engine->arena, *text)) ||
           tn_report_no_memory(engine->diagnostics);
}

static bool split_path(tn_engine *engine)
{
    const char *path = engine->def.path;
    if (!path)
        return true;
    struct stat status;
    if (stat(path, &status) != 0)
        return tn_error(engine->diagnostics, (tn_location){.file = path}, "missing-file",
                        "cannot open the game: %s", strerror(errno));

    const char *slash = strrchr(path, '/');
    if (S_ISDIR(status.st_mode)) {
        engine->folder = path;
        engine->source.file = "game.xml";
    } else if (slash) {
        engine->folder = tn_arena_span(&engine->arena, path, (size_t)(slash - path) + 1);
        engine->source.file = slash + 1;
    } else {
        engine->folder = ".";
        engine->source.file = path;
    }
    return engine->folder || tn_report_no_memory(engine->diagnostics);
}

static bool create_game(tn_engine *engine)
{
    engine->jobs = tn_jobs_create(engine->def.threads, engine->def.allocator);
    if (!engine->jobs)
        return tn_error(engine->diagnostics, TN_NOWHERE, "out-of-memory",
                        "cannot start the worker threads");
    tn_game_def def = {.diagnostics = engine->diagnostics,
                       .jobs = engine->jobs,
                       .seed = engine->def.seed,
                       .allocator = engine->def.allocator};
    if (!(def.registry = engine->registry = tn_registry_create(engine->def.allocator)) ||
        !(engine->game = tn_game_create(&def)) ||
        !(engine->bindings = tn_bindings_create(engine->game)))
        return tn_report_no_memory(engine->diagnostics);
    engine->scripting = tn_lua_scripting();
    engine->widgets = (tn_widgets){tn_pointer_over_widget};
    return tn_services_add(tn_engine_services(engine), tn_scripting, &engine->scripting) &&
           tn_services_add(tn_engine_services(engine), tn_widgets, &engine->widgets) &&
           tn_services_add(tn_engine_services(engine), tn_bindings, engine->bindings);
}

static bool create_content(tn_engine *engine)
{
    tn_content_def def = {.folder = engine->folder,
                          .diagnostics = engine->diagnostics,
                          .allocator = engine->def.allocator};
    tn_content *content = engine->own.content = tn_content_create(&def);
    return content && tn_ui_register_content(content) &&
           tn_services_add(tn_engine_services(engine), tn_content, content);
}

static bool set_up_app(tn_engine *engine)
{
    const tn_app *app = &engine->app;
    bool registered = tn_register_stock_components(engine->registry, engine->diagnostics);
    engine->stock_types = tn_registry_count(engine->registry);
    for (const tn_type *const *type = app->components; type && *type; type++)
        registered &= tn_register(engine->registry, *type, engine->diagnostics);
    if (!registered)
        return false;

    engine->set_up = true;
    uint64_t errors = tn_diagnostics_errors(engine->diagnostics);
    if (app->setup && !app->setup(engine, app->context) &&
        errors == tn_diagnostics_errors(engine->diagnostics))
        tn_error(engine->diagnostics, TN_NOWHERE, "setup-failed",
                 "the game's setup function failed");
    return errors == tn_diagnostics_errors(engine->diagnostics);
}

static bool add_replay_features(tn_engine *engine)
{
    if (engine->def.replay && engine->def.load)
        return tn_error(engine->diagnostics, TN_NOWHERE, "bad-argument",
                        "a replay has its own start, so no save can be loaded with it");
    return (!engine->def.replay || tn_engine_add_playback(engine)) &&
           (!engine->def.record || tn_engine_add_recorder(engine));
}

tn_engine *tn_engine_create(const tn_engine_def *def, tn_diagnostics *diagnostics)
{
    if (!def || !diagnostics) {
        tn_error(diagnostics, TN_NOWHERE, "bad-argument", "an engine needs a definition");
        return NULL;
    }
    tn_engine *engine = tn_new(def->allocator, tn_engine);
    if (!engine) {
        tn_report_no_memory(diagnostics);
        return NULL;
    }
    engine->def = *def;
    engine->arena.allocator = def->allocator;
    engine->app = def->app ? *def->app : (tn_app){0};
    engine->diagnostics = diagnostics;
    engine->tick_limit = TN_NO_TICK_LIMIT;
    if (def->replay)
        engine->def.seed = def->replay->header.seed;
    if (tn_engine_keep_text(engine, &engine->def.path) &&
        tn_engine_keep_text(engine, &engine->def.screen) &&
        tn_engine_keep_text(engine, &engine->def.load) &&
        tn_engine_keep_text(engine, &engine->def.saves) &&
        tn_engine_keep_text(engine, &engine->def.record) && split_path(engine) &&
        create_game(engine) && create_content(engine) && add_replay_features(engine) &&
        set_up_app(engine))
        return engine;
    tn_engine_destroy(engine);
    return NULL;
}

void tn_engine_destroy(tn_engine *engine)
{
    if (!engine)
        return;
    if (engine->game && engine->game->busy) {
        tn_game_destroy(engine->game); // Which refuses.
        return;
    }
    tn_features_destroy(engine);
    tn_play_destroy(engine->script);
    if (engine->game)
        tn_services_remove(tn_engine_services(engine), tn_bindings);
    tn_bindings_destroy(engine->bindings);
    tn_game_destroy(engine->game);
    tn_profile_destroy(engine->profile);
    tn_scene_destroy(engine->scene);
    tn_close_devices(engine);
    // Content goes before the app does, since the app's loaders unload their own assets.
    tn_content_destroy(engine->own.content);
    if (engine->set_up && engine->app.teardown)
        engine->app.teardown(engine->app.context);
    tn_registry_destroy(engine->registry);
    tn_jobs_destroy(engine->jobs);
    tn_array_free(engine->def.allocator, &engine->overrides);
    tn_text_free(&engine->first_save);
    tn_arena_free(&engine->arena);
    tn_delete(engine->def.allocator, engine);
}

tn_registry *tn_engine_registry(const tn_engine *engine)
{
    return engine ? engine->registry : NULL;
}

tn_services *tn_engine_services(const tn_engine *engine)
{
    return engine ? tn_game_services(engine->game) : NULL;
}

tn_game *tn_engine_game(const tn_engine *engine)
{
    return engine ? engine->game : NULL;
}
