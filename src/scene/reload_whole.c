// The next version is loaded into the scene's own memory, since much points at that, while the
// former waits in a copy. Classes, assets and actions are likewise replaced with a way back.
#include "scene/reloading.h"

#include "base/report.h"
#include "content/renewal.h"
#include "game/actions.h"

#include <tenon/screen.h>

#include <string.h>

static tn_node former_node(void *context, bool is_screen, const char *name)
{
    tn_scene *before = context;
    tn_unit *unit = tn_unit_named(is_screen ? &before->screens : &before->types, name);
    // A save can bring instances of a type that this run has not spawned.
    if (unit && !is_screen)
        tn_resolve_type(before, unit);
    return unit ? (tn_node){unit->form, unit->decl ? &unit->decl->head : NULL} : (tn_node){0};
}

static bool begin_renewal(const tn_scene *scene, const tn_reload_def *def)
{
    tn_array(const char *) paths = {0};
    bool listed = true;
    for (int i = 0; i < def->count; i++)
        if (def->changes[i].kind == TN_CHANGED_ON_DISK)
            listed &= tn_array_push(scene->allocator, &paths, def->changes[i].path);
    bool renewed = tn_content_begin_renewal(scene->content, scene->foreign_paths, paths.items,
                                            (int)paths.count, def->diagnostics);
    tn_array_free(scene->allocator, &paths);
    return renewed && (listed || tn_report_no_memory(def->diagnostics));
}

static bool is_scripted(const tn_scene *scene, const tn_type *type)
{
    for (const tn_type *const *at = scene->program ? scene->scripting.types(scene->program) : NULL;
         at && *at; at++)
        if (*at == type)
            return true;
    return false;
}

// C code may have registered classes after the scripts did.
static bool register_the_rest(const tn_scene *before, const tn_shelf *shelf,
                              tn_diagnostics *diagnostics)
{
    bool registered = true;
    tn_each (info, &shelf->types)
        if (!is_scripted(before, (*info)->type))
            registered &= tn_register(before->registry, (*info)->type, diagnostics);
    return registered;
}

static bool prepare(tn_scene *scene, tn_scene *before, const tn_reload_def *def,
                    const tn_reading *reading, tn_plans *plans)
{
    tn_diagnostics *game = scene->diagnostics;
    if (def->unbind)
        def->unbind(def->context);
    if (!tn_scene_read(scene, reading, def->diagnostics))
        return false;
    scene->diagnostics = def->diagnostics;
    bool prepared = tn_prepare_screens(scene) && tn_inherit_overrides(scene, before) &&
                    tn_plan_worlds(scene, &(tn_former_scene){former_node, before}, plans);
    scene->diagnostics = game;
    return prepared;
}

bool tn_reload_whole(tn_scene *scene, const tn_reload_def *def, const tn_reading *reading)
{
    tn_shelf shelf;
    if (!tn_shelve(scene->registry, &shelf))
        return tn_report_no_memory(def->diagnostics);
    tn_scene before = *scene;
    tn_scene_start(scene, before.game, before.content);
    scene->unwritten = scene->settings = before.unwritten;
    scene->foreign_paths = before.foreign_paths;
    tn_actions *actions = tn_game_actions(scene->game);
    int action_count = actions->count;
    tn_plans plans = {0};

    actions->diagnostics = def->diagnostics;
    uint64_t errors = tn_diagnostics_errors(def->diagnostics);
    bool accepted = begin_renewal(scene, def) &&
                    register_the_rest(&before, &shelf, def->diagnostics) &&
                    prepare(scene, &before, def, reading, &plans) &&
                    tn_diagnostics_errors(def->diagnostics) == errors;
    actions->diagnostics = scene->diagnostics;

    if (accepted) {
        tn_apply_game_settings(scene, &before.settings);
        tn_each (screen, &scene->screens.list)
            tn_declare_scene_screen(scene, *screen);
        tn_run_plans(&plans, &shelf, def->diagnostics);
        tn_revise_screens(scene, &before);
    }
    tn_free_plans(scene, &plans);
    tn_content_end_renewal(scene->content, accepted);
    if (accepted) {
        tn_shelf_free(scene->registry, &shelf);
        tn_scene_free(&before);
    } else {
        actions->count = action_count;
        tn_unshelve(scene->registry, &shelf);
        tn_scene_free(scene);
        *scene = before;
    }
    return accepted;
}
