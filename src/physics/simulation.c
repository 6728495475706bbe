#include "physics/simulation.h"

#include <tenon/query.h>

#include <string.h>

enum { MOST_BODIES = 8000000, MOST_CONTACTS = 2000000 };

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
    const tn_services *services = tn_world_setup(world)->services;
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

static void destroy(void *state)
{
    tn_simulation *simulation = state;
    const tn_allocator *allocator = simulation->allocator;
    tn_jolt_destroy(simulation->jolt);
    tn_each (body, &simulation->bodies) {
        tn_drop_shape(simulation, body->held);
        tn_free(allocator, body->shapes, (size_t)body->def.shape_count * sizeof(tn_shape));
    }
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
    const tn_world_def *setup = tn_world_setup(world);
    const tn_allocator *allocator = setup->allocator;
    tn_simulation *simulation = tn_new(allocator, tn_simulation);
    if (simulation) {
        *simulation = (tn_simulation){.world = world, .allocator = allocator, .limits = limits};
        simulation->jolt =
            tn_jolt_create((uint32_t)limits.max_bodies, (uint32_t)limits.max_contacts,
                           tn_jobs_threads(setup->jobs));
        if (simulation->jolt && tn_array_extend(allocator, &simulation->bodies, 1) &&
            tn_array_extend(allocator, &simulation->shapes, 1) &&
            tn_array_extend(allocator, &simulation->pairs, 1))
            return simulation;
        destroy(simulation);
    }
    tn_error(tn_world_diagnostics(world), TN_NOWHERE, "out-of-memory", "out of memory for physics");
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
    tn_jolt_result result = tn_jolt_step(simulation->jolt, simulation->dt);
    if (result.overflowed)
        tn_error(diagnostics, TN_NOWHERE, "physics-limit",
                 "more than %d contacts at once, so bodies may pass through each other; raise "
                 "the game's max_contacts",
                 simulation->limits.max_contacts);
    tn_move_objects(simulation, &result);
    tn_update_pairs(simulation, &result);
}

static void reshape_changed(tn_simulation *simulation, const tn_type *interface)
{
    tn_query query = {.all = {interface}, .changed = true, .include_disabled = true};
    for (tn_run run = tn_select(simulation->world, &query); tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            tn_ref source = tn_run_ref(&run, 0, i);
            for (uint32_t slot = tn_first_body(simulation, source.object); slot;) {
                const tn_body_record *body = &simulation->bodies.items[slot];
                uint32_t next = body->next;
                if (tn_same_ref(body->def.source, source))
                    tn_reshape(simulation, slot,
                               tn_world_transform(simulation->world, source.object));
                slot = next;
            }
        }
    }
}

static void commit(void *state, const tn_tick *tick)
{
    tn_simulation *simulation = state;
    const tn_registry *registry = tn_world_setup(tick->world)->registry;
    if (simulation->body_count && tn_registry_info(registry, TN_TYPE(Shape)))
        reshape_changed(simulation, TN_TYPE(Shape));
    if (simulation->body_count && tn_registry_info(registry, TN_TYPE(HeightField)))
        reshape_changed(simulation, TN_TYPE(HeightField));
    simulation->commits++;
}

const tn_subsystem tn_physics_subsystem = {
    .name = "physics", .create = create, .destroy = destroy, .step = step, .commit = commit};

typedef struct ray_filter {
    const tn_simulation *simulation;
    tn_object ignored;
} ray_filter;

static bool is_not_ignored(const void *context, uint32_t slot)
{
    const ray_filter *filter = context;
    return !tn_same_object(filter->simulation->bodies.items[slot].def.owner.object,
                           filter->ignored);
}

bool tn_cast_ray(tn_world *world, tn_ray ray, tn_hit *hit)
{
    if (!tn_is_near(ray.from) || !tn_is_near(ray.to))
        return tn_error(tn_world_diagnostics(world), TN_NOWHERE, "bad-argument",
                        "a ray's ends must be within %g m of the origin", (double)TN_FARTHEST);
    const tn_simulation *simulation = tn_world_find_subsystem(world, &tn_physics_subsystem);
    ray_filter filter = {simulation, ray.ignore};
    tn_jolt_hit found;
    if (!simulation ||
        !tn_jolt_cast_ray(simulation->jolt, ray.from, ray.to, is_not_ignored, &filter, &found))
        return false;
    if (hit)
        *hit = (tn_hit){simulation->bodies.items[found.slot].def.owner.object, found.point,
                        found.normal, tn_vec3_length(tn_vec3_sub(found.point, ray.from))};
    return true;
}

uint64_t tn_physics_hash(const tn_world *world)
{
    const tn_simulation *simulation = tn_world_find_subsystem(world, &tn_physics_subsystem);
    if (!simulation)
        return 0;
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
