#include "physics/restore.h"

#include "base/report.h"

#include <tenon/query.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_BODIES = 8000000, MOST_CONTACTS = 2000000 };
// Jolt is quick to give a body any id that was never used, but searches through those that were.
enum { MOST_IDS_TO_REUSE = 4096 };

TN_INTERFACE(Shape, "Shape", "Gives its object a shape to collide with.");
TN_INTERFACE(HeightField, "HeightField", "A grid of heights to walk on.");
TN_INTERFACE(PhysicsObject, "PhysicsObject", "Has a mass, and takes forces, torques and impulses.");

tn_physics_settings tn_default_physics_settings(void)
{
    return (tn_physics_settings){
        .gravity = {0, -9.81f, 0}, .max_bodies = 250000, .max_contacts = 125000};
}

static tn_physics_settings settings_of(const tn_world *world)
{
    const tn_services *services = world ? tn_world_setup(world)->services : NULL;
    const tn_physics_settings *settings =
        services ? tn_services_get(services, tn_physics_settings) : NULL;
    return settings ? *settings : tn_default_physics_settings();
}

tn_vec3 tn_gravity(const tn_world *world)
{
    return settings_of(world).gravity;
}

static bool check_limit(tn_world *world, const char *name, int value, int most)
{
    return (value >= 1 && value <= most) ||
           tn_error(tn_world_diagnostics(world), TN_NOWHERE, "physics-settings",
                    "%s is %d, but must be from 1 to %d", name, value, most);
}

uint32_t tn_next_generation(tn_simulation *simulation)
{
    return simulation->generation =
               simulation->generation == UINT32_MAX ? 1 : simulation->generation + 1;
}

static tn_jolt *create_jolt(const tn_simulation *simulation)
{
    return tn_jolt_create((uint32_t)simulation->limits.max_bodies,
                          (uint32_t)simulation->limits.max_contacts,
                          tn_jobs_threads(tn_world_setup(simulation->world)->jobs));
}

static void drop_records(tn_simulation *simulation)
{
    tn_each (joint, &simulation->joints)
        if (joint->jolt)
            tn_jolt_unjoin(simulation->jolt, joint->jolt);
    tn_each (body, &simulation->bodies) {
        tn_drop_shape(simulation, body->shape);
        tn_free(simulation->allocator, body->shapes,
                (size_t)body->def.shape_count * sizeof(tn_shape));
        if (body->live)
            simulation->first_body.items[body->def.owner.object.index] = 0;
    }
}

void tn_clear_simulation(tn_simulation *simulation)
{
    drop_records(simulation);
    tn_jolt *fresh = simulation->bodies.count > MOST_IDS_TO_REUSE ? create_jolt(simulation) : NULL;
    if (fresh) {
        tn_jolt_destroy(simulation->jolt);
        simulation->jolt = fresh;
    } else {
        tn_jolt_clear(simulation->jolt);
    }
    simulation->bodies.count = simulation->pairs.count = simulation->joints.count = 1;
    simulation->steered.count = simulation->stale.count = 0;
    simulation->free_body = simulation->free_pair = 0;
    simulation->body_count = simulation->joint_count = simulation->joints_full_below = 0;
    simulation->steps = simulation->commits = 0;
    simulation->dt = 0;
}

static void destroy(void *state)
{
    tn_simulation *simulation = state;
    const tn_allocator *allocator = simulation->allocator;
    tn_end_restoration(simulation);
    drop_records(simulation);
    tn_drop_shape(simulation, simulation->query_shape);
    tn_jolt_destroy(simulation->jolt);
    tn_array_free(allocator, &simulation->joints);
    tn_array_free(allocator, &simulation->stale);
    tn_array_free(allocator, &simulation->bodies);
    tn_array_free(allocator, &simulation->first_body);
    tn_array_free(allocator, &simulation->steered);
    tn_array_free(allocator, &simulation->children);
    tn_array_free(allocator, &simulation->shapes);
    tn_array_free(allocator, &simulation->pairs);
    tn_index_free(allocator, &simulation->shape_index);
    tn_delete(allocator, simulation);
}

static void *create(tn_world *world)
{
    tn_physics_settings limits = settings_of(world);
    if (!check_limit(world, "max_bodies", limits.max_bodies, MOST_BODIES) ||
        !check_limit(world, "max_contacts", limits.max_contacts, MOST_CONTACTS))
        return NULL;
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    tn_simulation *simulation = tn_new(allocator, tn_simulation);
    if (simulation) {
        *simulation = (tn_simulation){.world = world, .allocator = allocator, .limits = limits};
        simulation->jolt = create_jolt(simulation);
        if (simulation->jolt && tn_array_extend(allocator, &simulation->bodies, 1) &&
            tn_array_extend(allocator, &simulation->shapes, 1) &&
            tn_array_extend(allocator, &simulation->joints, 1) &&
            tn_array_extend(allocator, &simulation->pairs, 1))
            return simulation;
        destroy(simulation);
    }
    tn_report_no_memory(tn_world_diagnostics(world));
    return NULL;
}

static void step(void *state, const tn_tick *tick)
{
    tn_simulation *simulation = state;
    if (!simulation->body_count)
        return;
    tn_diagnostics *diagnostics = tn_world_diagnostics(tick->world);
    tn_vec3 gravity = tn_gravity(tick->world);
    if (tn_is_finite(gravity))
        tn_jolt_set_gravity(simulation->jolt, tn_within(gravity, 1e6f));
    else
        tn_error(diagnostics, TN_NOWHERE, "physics-settings", "gravity is not a finite vector");

    simulation->steps++;
    simulation->dt = tick->dt >= 1e-6f ? fminf(tick->dt, 1) : 0;
    tn_follow_objects(simulation);
    if (simulation->dt == 0)
        return;
    tn_hold_joints(simulation);
    tn_jolt_result result = tn_jolt_step(simulation->jolt, simulation->dt);
    if (result.overflowed)
        tn_error(diagnostics, TN_NOWHERE, "physics-limit",
                 "more than %d contacts at once, so bodies may pass through each other; raise "
                 "the game's max_contacts",
                 simulation->limits.max_contacts);
    tn_move_objects(simulation, &result);
    tn_update_pairs(simulation, &result);
    if (result.awake_count)
        tn_tend_joints(simulation);
}

static void find_changed(tn_simulation *simulation, const tn_type *interface)
{
    if (!tn_registry_info(tn_world_setup(simulation->world)->registry, interface))
        return;
    tn_query query = {.all = {interface}, .changed = true, .include_disabled = true};
    for (tn_run run = tn_select(simulation->world, &query); tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            tn_ref source = tn_run_ref(&run, 0, i);
            for (uint32_t slot = tn_first_body(simulation, source.object); slot;) {
                const tn_body_record *body = &simulation->bodies.items[slot];
                if (body->def.compound || tn_same_ref(body->def.source, source))
                    tn_make_stale(simulation, slot);
                slot = body->next;
            }
        }
    }
}

static int by_slot(const void *first, const void *second)
{
    const uint32_t *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

static void reshape_stale(tn_simulation *simulation)
{
    if (simulation->stale.count > 1)
        qsort(simulation->stale.items, simulation->stale.count, sizeof(uint32_t), by_slot);
    for (uint32_t i = 0; i < simulation->stale.count; i++) {
        uint32_t slot = simulation->stale.items[i];
        if (simulation->bodies.items[slot].stale)
            tn_reshape(simulation, slot);
        simulation->bodies.items[slot].stale = false;
    }
    simulation->stale.count = 0;
}

static void commit(void *state, const tn_tick *tick)
{
    (void)tick;
    tn_simulation *simulation = state;
    if (simulation->body_count) {
        find_changed(simulation, TN_TYPE(Shape));
        find_changed(simulation, TN_TYPE(HeightField));
        reshape_stale(simulation);
        tn_jolt_admit(simulation->jolt);
    }
    simulation->commits++;
}

const tn_subsystem tn_physics_subsystem = {
    .name = "physics",
    .create = create,
    .destroy = destroy,
    .step = step,
    .commit = commit,
    .save = tn_save_simulation,
    .restore = tn_begin_restoration,
    .restored = tn_finish_restoration,
};

uint64_t tn_physics_hash(const tn_world *world)
{
    const tn_simulation *simulation = tn_world_find_subsystem(world, &tn_physics_subsystem);
    if (!simulation || !simulation->body_count)
        return 0;
    tn_jolt_admit(simulation->jolt); // As a snapshot does, which must not change the hash.
    uint64_t hash = tn_mix(1, simulation->body_count);
    tn_each (body, &simulation->bodies) {
        if (!body->jolt)
            continue;
        tn_jolt_state state = tn_jolt_read(body->jolt);
        uint32_t words[offsetof(tn_jolt_state, awake) / sizeof(uint32_t)];
        memcpy(words, &state, sizeof words);
        for (size_t i = 0; i < TN_COUNT_OF(words); i++)
            hash = tn_mix(hash, words[i]);
        hash = tn_mix(tn_mix(hash, state.awake), body->stance);
    }
    return hash;
}
