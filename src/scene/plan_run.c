// A value is written only where the files' own value for that object changed. Whatever else play
// has made of the object stays.
#include "scene/plan.h"

#include "base/report.h"
#include "reflect/convert.h"
#include "scene/pairing.h"
#include "scene/wiring.h"
#include "world/strings.h"

#include <tenon/change.h>

#include <stdlib.h>

static tn_vec3 merge_axes(tn_vec3 live, tn_vec3 before, tn_vec3 after)
{
    return (tn_vec3){before.x == after.x ? live.x : after.x, before.y == after.y ? live.y : after.y,
                     before.z == after.z ? live.z : after.z};
}

static bool same_turn(tn_quat a, tn_quat b)
{
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z) + fabsf(a.w - b.w) < 1e-6f;
}

// A spawner may have overridden any of this, so a spawned object takes only what it still has as
// its type had it.
static void revise_placement(const tn_plan *plan, const tn_revised *revised)
{
    tn_world *world = plan->world;
    tn_object object = revised->object;
    tn_object_def old = tn_node_object(plan->scene, revised->before),
                  new = tn_node_object(plan->scene, revised->after);
    bool declared = !revised->is_spawned;
    if (!tn_vec3_equal(old.position, new.position)) {
        tn_vec3 live = tn_pending_position(world, object);
        if (declared || tn_vec3_equal(live, old.position))
            tn_teleport(world, object, merge_axes(live, old.position, new.position));
    }
    if (!tn_vec3_equal(old.scale, new.scale)) {
        tn_vec3 live = tn_pending_scale(world, object);
        if (declared || tn_vec3_equal(live, old.scale))
            tn_set_scale(world, object, merge_axes(live, old.scale, new.scale));
    }
    if (!same_turn(old.rotation, new.rotation) &&
        (declared || same_turn(tn_pending_rotation(world, object), old.rotation)))
        tn_set_rotation(world, object, new.rotation);
    if (old.enabled != new.enabled)
        tn_set_object_enabled(world, object, new.enabled);
    // What has a head of its own is the only thing that can have moved, or be called otherwise.
    if (revised->before.head == revised->after.head && old.tags == new.tags &&
        tn_object_key(world, object) == revised->key)
        return;
    if (!declared)
        new.name = tn_name(world, object);
    if (!declared && !tn_same_or_no_text(tn_tags(world, object), old.tags))
        new.tags = tn_tags(world, object);
    new.key = revised->key;
    tn_identify(world, object, &new);
}

// Such a value only says where play starts, and so follows an edit only until play has changed it.
static bool is_a_start(const tn_type_info *info, const tn_field *field, const char *before,
                       const char *after)
{
    if (field->storage == TN_RUNTIME || !field->initial_from)
        return field->storage == TN_RUNTIME;
    uint32_t model = tn_type_field(info, field->initial_from)->offset;
    return memcmp(before + field->offset, before + model, sizeof(float)) == 0 &&
           memcmp(after + field->offset, after + model, sizeof(float)) == 0;
}

static void revise_fields(tn_world *world, tn_ref ref, const tn_type_info *info, const char *before,
                          const char *after)
{
    char *live = tn_deref_type(world, ref, NULL);
    for (int i = 0; i < info->field_count; i++) {
        const tn_field *field = &info->fields[i];
        uint32_t start = field->offset, size = tn_kind_size(field->kind);
        if (memcmp(before + start, after + start, size) == 0 || field->storage == TN_DERIVED ||
            tn_is_link(field) ||
            (is_a_start(info, field, before, after) &&
             memcmp(live + start, before + start, size) != 0))
            continue;
        bool by_axis = field->kind == TN_KIND_VEC2 || field->kind == TN_KIND_VEC3;
        uint32_t step = by_axis ? sizeof(float) : size;
        for (uint32_t at = start; at < start + size; at += step)
            if (memcmp(before + at, after + at, step) != 0)
                memcpy(live + at, after + at, step);
        tn_mark_at(world, ref, info->type, start);
    }
}

// What the files give one of an object's components, in the layout of `info`. NULL has been
// reported.
static char *bake(const tn_plan *plan, tn_node node, int place, const tn_type_info *info)
{
    const tn_type_info *own = node.form->parts[place].info;
    tn_arena *scratch = &plan->scene->scratch;
    char *bytes = tn_arena_alloc(scratch, own->type->size + 1),
         *converted = own == info ? bytes : tn_arena_alloc(scratch, info->type->size + 1);
    if (!bytes || !converted)
        return tn_report_no_memory(tn_world_diagnostics(plan->world)), NULL;
    tn_bake_node_part(node, place, bytes);
    if (own != info) {
        memcpy(converted, info->defaults, info->type->size);
        tn_convert_fields(&(tn_value_home){.registry = plan->scene->registry}, own->fields,
                          own->field_count, bytes, info, converted, NULL, NULL);
    }
    return converted;
}

static void revise_bytes(const tn_plan *plan, const tn_revised *revised, tn_ref ref, int former,
                         int place)
{
    const tn_form_part *part = &revised->after.form->parts[place];
    const char *before = bake(plan, revised->before, former, part->info),
               *after = bake(plan, revised->after, place, part->info);
    if (before && after && tn_component_type(plan->world, ref) == part->info &&
        memcmp(before, after, part->info->type->size) != 0)
        revise_fields(plan->world, ref, part->info, before, after);
}

static void revise_component(tn_plan *plan, const tn_revised *revised, tn_ref ref, int former,
                             int place)
{
    const tn_form_part *part = &revised->after.form->parts[place];
    if (former < 0) {
        for (int i = 0; i < part->info->field_count; i++) {
            const tn_field *field = &part->info->fields[i];
            if (tn_is_link(field))
                tn_plan_push(plan, relinks, (tn_relink){ref, field, tn_written_text(part, field)});
        }
        return;
    }
    revise_bytes(plan, revised, ref, former, place);
    bool enabled = tn_part_enabled(part);
    if (enabled != tn_part_enabled(&revised->before.form->parts[former]))
        tn_set_enabled(plan->world, ref, enabled);
}

static void revise_components(tn_plan *plan, const tn_revised *revised)
{
    const tn_form *form = revised->after.form;
    tn_lineup lineup;
    if (!tn_line_up(plan, revised, &lineup))
        return;
    for (int i = 0; lineup.differs && i < lineup.count; i++) {
        int place = lineup.after[i];
        if (place < 0 || lineup.before[i] >= 0)
            continue;
        lineup.slots[i].def.data = bake(plan, revised->after, place, form->parts[place].info);
        lineup.slots[i].def.disabled = !tn_part_enabled(&form->parts[place]);
    }
    if ((lineup.differs || lineup.moves) &&
        !tn_recompose(plan->world, revised->object, lineup.slots, lineup.count))
        return;
    if (lineup.differs)
        tn_plan_push(plan, recomposed, revised->object);
    for (int i = 0; i < lineup.count; i++)
        if (lineup.after[i] >= 0)
            revise_component(plan, revised, lineup.slots[i].kept, lineup.before[i],
                             lineup.after[i]);
    if (form->wire_count || revised->before.form->wire_count)
        tn_connect_wires(plan->world, form, revised->object);
}

// The short way, for an object that has just the components of its form. False if it has others.
static bool revise_values(tn_plan *plan, const tn_revised *revised)
{
    const tn_form *form = revised->after.form;
    tn_slot live[TN_MAX_COMPONENTS];
    if (tn_read_composition(plan->world, revised->object, live) != (int)form->part_count)
        return false;
    for (uint32_t i = 0; i < form->part_count; i++)
        if (live[i].def.type != form->parts[i].info->type)
            return false;
    for (uint64_t left = revised->only_parts; left; left &= left - 1) {
        int place = __builtin_ctzll(left);
        revise_bytes(plan, revised, live[place].kept, place, place);
    }
    return true;
}

static int by_place(const void *left, const void *right)
{
    const tn_seat *a = left, *b = right;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    return a->parent.index != b->parent.index ? a->parent.index < b->parent.index ? -1 : 1
                                              : (a->key > b->key) - (a->key < b->key);
}

// Each child in turn goes to the end of its family.
static void take_seats(tn_plan *plan)
{
    if (plan->seats.count)
        qsort(plan->seats.items, plan->seats.count, sizeof(tn_seat), by_place);
    tn_each (seat, &plan->seats) {
        if (!seat->node.form) {
            if (tn_exists(plan->world, seat->object))
                tn_make_last_child(plan->world, seat->object);
        } else if (TN_IS_NULL(seat->parent) || tn_exists(plan->world, seat->parent)) {
            tn_object_def def = tn_node_object(plan->scene, seat->node);
            def.parent = seat->parent;
            def.key = seat->key;
            tn_spawn_node(plan->scene, plan->world, seat->node, &def);
        }
    }
}

// A name that finds nothing is of an object that play has destroyed.
static void relink(tn_world *world, const tn_relink *link)
{
    const tn_type_info *info = tn_component_type(world, link->component);
    if (!info)
        return;
    tn_value_home home = tn_world_value_home(world, link->component.object);
    tn_value named = {0};
    tn_problem problem;
    tn_value_parse(&home, link->field, TN_WHOLE, link->names, &named.as, &problem);
    char *live = (char *)tn_deref_type(world, link->component, NULL) + link->field->offset;
    if (tn_value_equal(&home, link->field, live, &named.as))
        return;
    memcpy(live, &named.as, tn_kind_size(link->field->kind));
    tn_mark_at(world, link->component, info->type, link->field->offset);
}

void tn_plan_run(tn_plan *plan)
{
    tn_world *world = plan->world;
    // These go first, so that no name finds one of them.
    tn_each (object, &plan->doomed)
        tn_destroy(world, *object);
    if (plan->doomed.count)
        tn_world_apply(world);
    tn_each (revised, &plan->revised) {
        if (!tn_exists(world, revised->object))
            continue;
        if (!revised->only_parts || !revise_values(plan, revised)) {
            revise_placement(plan, revised);
            revise_components(plan, revised);
        }
        tn_arena_clear(&plan->scene->scratch);
    }
    take_seats(plan);
    tn_each (link, &plan->relinks)
        relink(world, link);
}

void tn_plan_finish(tn_plan *plan)
{
    tn_each (object, &plan->recomposed)
        tn_inject_again(plan->world, *object);
}
