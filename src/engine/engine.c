#include "engine/engine.h"

#include "base/array.h"
#include "components/stock.h"
#include "engine/live.h"
#include "engine/replay/format.h"
#include "scene/address.h"
#include "scene/project.h"
#include "scene/rehearsal.h"
#include "ui/content_kinds.h"

#include <tenon/history.h>

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static bool out_of_memory(tn_diagnostics *diagnostics)
{
    return tn_error(diagnostics, TN_NOWHERE, "out-of-memory", "out of memory");
}

bool tn_engine_out_of_memory(tn_engine *engine)
{
    return out_of_memory(engine->diagnostics);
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

static bool copy_text(tn_engine *engine, const char **text)
{
    return !*text || (*text = tn_arena_text(&engine->texts, *text)) ||
           out_of_memory(engine->diagnostics);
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
        engine->folder = tn_arena_span(&engine->texts, path, (size_t)(slash - path) + 1);
        engine->source.file = slash + 1;
    } else {
        engine->folder = ".";
        engine->source.file = path;
    }
    return engine->folder || out_of_memory(engine->diagnostics);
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
        return out_of_memory(engine->diagnostics);
    engine->scripting = tn_lua_scripting();
    return tn_services_add(tn_engine_services(engine), tn_scripting, &engine->scripting) &&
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
        out_of_memory(diagnostics);
        return NULL;
    }
    engine->def = *def;
    engine->texts.allocator = def->allocator;
    engine->app = def->app ? *def->app : (tn_app){0};
    engine->diagnostics = diagnostics;
    engine->tick_limit = TN_NO_TICK_LIMIT;
    if (def->replay)
        engine->def.seed = def->replay->header.seed;
    if (copy_text(engine, &engine->def.path) && copy_text(engine, &engine->def.screen) &&
        copy_text(engine, &engine->def.load) && copy_text(engine, &engine->def.saves) &&
        copy_text(engine, &engine->def.record) && split_path(engine) && create_game(engine) &&
        create_content(engine) && add_replay_features(engine) && set_up_app(engine))
        return engine;
    tn_engine_destroy(engine);
    return NULL;
}

void tn_engine_destroy(tn_engine *engine)
{
    if (!engine)
        return;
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
    tn_arena_free(&engine->texts);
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

void tn_engine_bind_action(void *context, const tn_scene_action *action,
                           tn_diagnostics *diagnostics)
{
    tn_engine *engine = context;
    tn_array(tn_binding_attribute) attributes = {0};
    bool complete = true;
    for (uint32_t i = 0; i < action->element->attribute_count; i++) {
        const tn_xml_attribute *attribute = &action->element->attributes[i];
        tn_binding_attribute entry = {attribute->name, attribute->value,
                                      tn_xml_name_at(action->xml, action->element, attribute),
                                      tn_xml_value_at(action->xml, action->element, attribute)};
        complete = complete && tn_array_push(engine->def.allocator, &attributes, entry);
    }
    if (complete)
        tn_bind_attributes(engine->bindings, attributes.items, (int)attributes.count,
                           tn_xml_at(action->xml, action->element));
    else
        out_of_memory(diagnostics);
    tn_array_free(engine->def.allocator, &attributes);
}

static bool load_scene(tn_engine *engine)
{
    if (!engine->source.file)
        return tn_error(engine->diagnostics, TN_NOWHERE, "missing-file",
                        "the engine was given no game to load");
    tn_content *content = tn_services_require(tn_engine_services(engine), tn_content);
    if (!content ||
        (!tn_content_has_loader(content, "tilemap") && !tn_ui_register_content(content)))
        return false;
    uint64_t errors = tn_diagnostics_errors(engine->diagnostics);
    if (!tn_engine_add_live(engine))
        return false;
    engine->scene =
        tn_scene_load_binding(engine->game, &engine->source, tn_engine_bind_action, engine);
    return engine->scene && errors == tn_diagnostics_errors(engine->diagnostics);
}

bool tn_engine_load(tn_engine *engine)
{
    if (engine && engine->stage == TN_ENGINE_CREATED) {
        uint64_t errors = tn_diagnostics_errors(engine->diagnostics);
        engine->stage = load_scene(engine) ? TN_ENGINE_LOADED : TN_ENGINE_FAILED;
        if (engine->stage == TN_ENGINE_LOADED)
            tn_features_call(engine, loaded);
        if (errors != tn_diagnostics_errors(engine->diagnostics))
            engine->stage = TN_ENGINE_FAILED;
    }
    return engine && engine->stage != TN_ENGINE_FAILED;
}

bool tn_engine_follow(tn_engine *engine, const char *path)
{
    if (!engine)
        return false;
    if (!path || engine->stage == TN_ENGINE_STARTED)
        return tn_error(engine->diagnostics, TN_NOWHERE, "bad-argument",
                        "a play script needs a path, and a game that has not started");
    // A game that fails to load still leaves the faults that the script has by itself.
    tn_engine_load(engine);
    tn_play_destroy(engine->script);
    engine->script =
        tn_play_read(&(tn_xml_def){.name = path, .path = path, .diagnostics = engine->diagnostics});
    if (!engine->script)
        return false;
    if (!engine->def.screen)
        engine->def.screen = engine->script->screen;
    engine->def.pictures |= engine->script->takes_pictures;
    if (tn_play_check(engine->script, engine))
        return true;
    engine->stage = TN_ENGINE_FAILED;
    return false;
}

static bool provide_physics_settings(tn_engine *engine)
{
    if (tn_engine_service(engine, tn_physics_settings))
        return true;
    const tn_game_settings *settings = tn_scene_settings(engine->scene);
    engine->physics = tn_default_physics_settings();
    engine->physics.gravity = settings->gravity;
    if (settings->max_bodies)
        engine->physics.max_bodies = settings->max_bodies;
    if (settings->max_contacts)
        engine->physics.max_contacts = settings->max_contacts;
    return tn_services_add(tn_engine_services(engine), tn_physics_settings, &engine->physics);
}

bool tn_engine_rehearse(tn_engine *engine)
{
    return provide_physics_settings(engine) &&
           tn_scene_rehearse(engine->scene, engine->stock_types, engine->def.app != NULL);
}

static bool push_first_screens(tn_engine *engine)
{
    if (engine->starts_from_save)
        return true;
    if (engine->def.screen)
        return tn_push_screen(engine->game, engine->def.screen);
    const char *name;
    for (int i = 0; (name = tn_scene_init_screen(engine->scene, i)); i++)
        if (!tn_push_screen(engine->game, name))
            return false;
    return true;
}

bool tn_engine_start(tn_engine *engine)
{
    if (!tn_engine_load(engine))
        return false;
    if (engine->stage == TN_ENGINE_STARTED)
        return true;
    engine->stage = TN_ENGINE_FAILED;
    uint64_t errors = tn_diagnostics_errors(engine->diagnostics);
    if (!tn_engine_open_slots(engine) || !tn_engine_read_first_save(engine))
        return false;
    tn_features_call(engine, starting);
    if (!push_first_screens(engine) || !provide_physics_settings(engine) ||
        !tn_open_devices(engine))
        return false;

    // Only a game that a person is playing may depend on how long the machine takes.
    if (!engine->shown || tn_engine_has_end(engine)) {
        tn_game_configure(engine->game)->wait_for_loads = true;
        tn_clock_set_variable_step(tn_game_clock(engine->game), false);
    }
    if (!tn_game_start(engine->game) ||
        (engine->starts_from_save && !tn_engine_load_first_save(engine)) ||
        errors != tn_diagnostics_errors(engine->diagnostics))
        return false;
    engine->stage = TN_ENGINE_STARTED;
    tn_features_call(engine, started);
    engine->last_frame = tn_now();
    return errors + engine->excused_errors == tn_diagnostics_errors(engine->diagnostics);
}

static bool are_given(tn_engine *engine, const char *address, const void *value)
{
    return (address && value) || tn_error(engine->diagnostics, TN_NOWHERE, "bad-argument",
                                          "an address or its value is NULL");
}

bool tn_engine_get(tn_engine *engine, const char *address, tn_value *value)
{
    return tn_require_started(engine, "read a value") && are_given(engine, address, value) &&
           tn_address_get(engine->game, address, value, NULL, TN_NOWHERE);
}

bool tn_engine_set(tn_engine *engine, const char *address, const char *text)
{
    if (!tn_engine_load(engine) || !are_given(engine, address, text))
        return false;
    if (engine->stage != TN_ENGINE_STARTED)
        return tn_address_override(engine->scene, address, text, TN_NOWHERE) &&
               copy_text(engine, &address) && copy_text(engine, &text) &&
               (tn_array_push(engine->def.allocator, &engine->overrides,
                              (tn_override){address, text}) ||
                tn_engine_out_of_memory(engine));
    if (!tn_address_set(engine->game, address, text, TN_NOWHERE))
        return false;
    tn_history_note_edit(engine->game);
    tn_each (feature, &engine->features)
        if (feature->value_set)
            feature->value_set(engine, feature->context, address, text);
    return true;
}
