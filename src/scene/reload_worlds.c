#include "scene/reloading.h"

#include "content/loaders.h"
#include "content/renewal.h"
#include "scene/wiring.h"

#include <tenon/screen.h>

#include <string.h>

static void plan_world(tn_plan *plan, const tn_former_scene *before, const char *name)
{
    tn_scene *scene = plan->scene;
    tn_form *old = before->node_of(before->context, true, name).form;
    const tn_unit *screen = tn_unit_named(&scene->screens, name);
    if (!(plan->counted = tn_take_census(scene->allocator, plan->census, plan->world)))
        plan->failed = !tn_scene_out_of_memory(scene);
    if (old)
        tn_plan_screen(plan, old, screen ? screen->form : &(tn_form){0});
    tn_each (type, &scene->types.list) {
        tn_node former = tn_census_first(plan->census, tn_type_key((*type)->name))
                             ? before->node_of(before->context, false, (*type)->name)
                             : (tn_node){0};
        if (former.form)
            tn_plan_type(plan, former, *type);
        plan->failed |= former.head && !former.form;
    }
}

bool tn_plan_worlds(tn_scene *scene, const tn_former_scene *before, tn_plans *plans)
{
    tn_census census = {0};
    bool planned = true;
    for (int i = 0; planned && i < tn_screen_count(scene->game); i++) {
        const tn_screen *screen = tn_screen_at(scene->game, i);
        if (!(planned = tn_scene_push(
                  scene, plans, (tn_plan){scene, tn_screen_world(screen), .census = &census})))
            break;
        tn_plan *plan = &plans->items[plans->count - 1];
        plan_world(plan, before, tn_screen_name(screen));
        planned = !plan->failed;
        plan->census = NULL;
    }
    tn_census_free(scene->allocator, &census);
    return planned;
}

static bool is_renewed(void *context, const tn_field *field, tn_asset asset)
{
    const tn_plan *plan = context;
    tn_content *content = plan->scene->content;
    const char *path = tn_string_text(plan->world, asset.path);
    tn_request request = {.kind = field->asset, .name = tn_string_text(plan->world, asset.name)};
    if (!*path && *request.name)
        path = tn_content_probe(content, &request).path;
    return path && tn_content_renews(content, path);
}

// Each step is taken in every world before the next, since a callback may reach into another.
void tn_run_plans(tn_plans *plans, const tn_shelf *shelf, tn_diagnostics *losses)
{
    tn_each (plan, plans)
        if (shelf)
            tn_world_retype(plan->world, shelf, losses);
    tn_each (plan, plans) {
        tn_plan_run(plan);
        if (!shelf)
            continue;
        tn_world_finish_retyping(plan->world, shelf);
        if (tn_content_renews_any(plan->scene->content))
            tn_mark_assets(plan->world, is_renewed, plan);
    }
    tn_each (plan, plans) {
        tn_plan_finish(plan);
        tn_world_settle(plan->world);
    }
}

void tn_free_plans(const tn_scene *scene, tn_plans *plans)
{
    tn_each (plan, plans)
        tn_plan_free(plan);
    tn_array_free(scene->allocator, plans);
}

static int count_alike_before(const tn_unit *screen, const tn_system_use *wanted)
{
    int count = 0;
    for (const tn_system_use *use = screen->systems.items; use < wanted; use++)
        count += use->type == wanted->type;
    return count;
}

static const tn_system_use *find_use(const tn_unit *screen, const tn_system_use *wanted,
                                     const tn_unit *owner)
{
    int skip = count_alike_before(owner, wanted);
    tn_each (use, &screen->systems)
        if (use->type == wanted->type && skip-- == 0)
            return use;
    return NULL;
}

static tn_system *find_system(tn_screen *screen, const tn_unit *unit, const tn_system_use *wanted)
{
    const tn_systems *systems = tn_screen_systems(screen);
    int skip = count_alike_before(unit, wanted);
    for (int i = 0; i < tn_systems_count(systems); i++)
        if (tn_system_type_of(tn_systems_get(systems, i)) == wanted->type && skip-- == 0)
            return tn_systems_get(systems, i);
    return NULL;
}

static void revise_systems(tn_screen *screen, const tn_unit *before, const tn_unit *after)
{
    for (uint32_t i = before->systems.count; i-- > 0;) {
        const tn_system_use *old = &before->systems.items[i], *new = find_use(after, old, before);
        tn_system *system = find_system(screen, before, old);
        if (system && !new)
            tn_systems_remove(tn_screen_systems(screen), system);
        if (!system || !new)
            continue;
        if (old->enabled != new->enabled)
            tn_system_set_enabled(system, new->enabled);
        if (old->visible != new->visible)
            tn_system_set_visible(system, new->visible);
        if (old->update_order != new->update_order)
            tn_system_set_update_order(system, new->update_order);
        if (old->draw_order != new->draw_order)
            tn_system_set_draw_order(system, new->draw_order);
    }
    tn_each (use, &after->systems)
        if (!find_use(before, use, after))
            tn_add_scene_system(screen, use);
}

static void revise_flags(tn_screen *screen, const tn_screen_flags *before,
                         const tn_screen_flags *after)
{
    tn_screen_flags flags = tn_screen_get_flags(screen);
    const tn_element_def *def = &tn_vocabulary[TN_TAG_SCREEN];
    for (const tn_field *field = def->attributes; field < def->attributes + def->attribute_count;
         field++) {
        const char *old = (const char *)before + field->offset,
                   *new = (const char *)after + field->offset;
        if (field->kind != TN_KIND_STRING && memcmp(old, new, tn_kind_size(field->kind)) != 0)
            memcpy((char *)&flags + field->offset, new, tn_kind_size(field->kind));
    }
    tn_screen_set_flags(screen, flags);
}

void tn_revise_screens(tn_scene *scene, const tn_scene *before)
{
    int left = 0, closed = 0;
    for (int i = 1; i < tn_screen_count(scene->game); i++) {
        tn_screen *screen = tn_screen_at(scene->game, i);
        const char *name = tn_screen_name(screen);
        const tn_unit *old = tn_unit_named(&before->screens, name),
                      *new = tn_unit_named(&scene->screens, name);
        if (old && !new) {
            closed += tn_change_screen(scene->game,
                                       &(tn_screen_change){.verb = TN_SCREEN_POP, .name = name});
            continue;
        }
        left++;
        if (!old)
            continue;
        revise_flags(screen, &old->flags, &new->flags);
        revise_systems(screen, old, new);
        tn_connect_wires(tn_screen_world(screen), new->form, TN_NO_OBJECT);
    }
    // The game starts over if none of its screens is left, as when its only one was renamed.
    for (uint32_t i = 0; closed && !left && i < scene->init.count; i++)
        tn_push_screen(scene->game, scene->init.items[i]);
}
