// From an engine that was created to one whose first screens are attached.
#include "engine/engine.h"

#include "engine/live.h"
#include "scene/project.h"
#include "scene/rehearsal.h"
#include "ui/content_kinds.h"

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
