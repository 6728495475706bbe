#include "base/report.h"
#include "world/errors.h"
#include "world/lifetime.h"
#include "world/loading.h"
#include "world/log.h"
#include "world/makeup.h"
#include "world/names.h"
#include "world/sections.h"
#include "world/service.h"
#include "world/slots.h"
#include "world/transform.h"

static void free_world(tn_world *world)
{
    const tn_allocator *allocator = world->allocator;
    tn_lanes_free(world);
    tn_rows *stores[] = TN_STORES_OF(world);
    for (size_t i = 0; i < TN_COUNT_OF(stores); i++)
        tn_rows_free(allocator, stores[i]);
    tn_bitset *sets[] = TN_SETS_OF(world);
    for (size_t i = 0; i < TN_COUNT_OF(sets); i++)
        tn_bitset_free(allocator, sets[i]);
    tn_index_free(allocator, &world->makeup_index);
    tn_index_free(allocator, &world->names);
    tn_index_free(allocator, &world->ear_chains);
    tn_array_free(allocator, &world->generations);
    tn_array_free(allocator, &world->makeup_ids);
    tn_array_free(allocator, &world->blocks);
    tn_array_free(allocator, &world->makeups);
    tn_array_free(allocator, &world->draft);
    tn_array_free(allocator, &world->log);
    tn_array_free(allocator, &world->moves);
    tn_array_free(allocator, &world->links);
    tn_array_free(allocator, &world->events);
    tn_array_free(allocator, &world->ears);
    tn_each (list, &world->tag_lists)
        tn_array_free(allocator, &list->objects);
    tn_array_free(allocator, &world->tag_lists);
    tn_array_free(allocator, &world->former_ears);
    tn_array_free(allocator, &world->sections);
    tn_arena_free(&world->section_memory);
    tn_blobs_free(&world->blobs);
    tn_arena_free(&world->arena);
    tn_arena_free(&world->lane_memory);
    tn_arena_free(&world->makeup_memory);
    tn_diagnostics_destroy(world->own_diagnostics);
    pthread_mutex_destroy(&world->lock);
    tn_delete(allocator, world);
}

tn_world *tn_world_create(const tn_world_def *def)
{
    if (!def || !def->registry)
        return tn_error(def ? def->diagnostics : NULL, TN_NOWHERE, "null",
                        "a world needs a registry"),
               NULL;
    const tn_allocator *allocator = def->allocator;
    tn_world *world = tn_new(allocator, tn_world);
    if (!world)
        return tn_report_no_memory(def->diagnostics), NULL;
    world->def = *def;
    world->allocator = world->arena.allocator = allocator;
    world->lane_memory.allocator = world->makeup_memory.allocator = allocator;
    world->section_memory.allocator = allocator;
    world->blobs = (tn_blobs){.allocator = allocator, .registry = def->registry};
    world->identities.stride = sizeof(tn_identity);
    world->families.stride = sizeof(tn_family);
    world->places.stride = sizeof(tn_place);
    world->bearings.stride = sizeof(tn_bearing);
    world->axes.stride = world->former_axes.stride = sizeof(tn_axes);
    world->motions.stride = sizeof(tn_motion);
    world->first_reused = TN_NONE;
    world->tick.world = world;
    world->random = def->seed;
    world->redraw = true;
    pthread_mutex_init(&world->lock, NULL);
    if (!def->diagnostics)
        world->def.diagnostics = world->own_diagnostics = tn_diagnostics_create(allocator);
    if (world->def.diagnostics && tn_reserve_slots(world, 1) && tn_kin_start(world) &&
        tn_makeups_start(world))
        return world;
    tn_out_of_memory(world);
    free_world(world);
    return NULL;
}

// The last in order goes first.
static void destroy_subsystems(tn_world *world)
{
    while (world->subsystems) {
        tn_subsystem_state **last = &world->subsystems;
        while ((*last)->next)
            last = &(*last)->next;
        tn_subsystem_state gone = **last;
        *last = NULL;
        if (gone.subsystem->destroy)
            gone.subsystem->destroy(gone.state);
    }
}

void tn_world_destroy(tn_world *world)
{
    if (!tn_allow_outside_callbacks(world, "destroy a world"))
        return;
    world->depth++;
    tn_detach_all(world);
    destroy_subsystems(world);
    free_world(world);
}

const tn_world_def *tn_world_setup(const tn_world *world)
{
    return world ? &world->def : NULL;
}

tn_diagnostics *tn_world_diagnostics(const tn_world *world)
{
    return world ? world->def.diagnostics : NULL;
}

bool tn_world_reserve(tn_world *world, const tn_type *type, uint32_t count)
{
    if (!tn_allow_outside_callbacks(world, "reserve room") || !tn_reserve_slots(world, count))
        return false;
    uint32_t blocks = count / 64 + 1;
    tn_log_seal(world);
    if (!tn_array_reserve(world->allocator, &world->log, blocks))
        return tn_out_of_memory(world);
    if (!type)
        return true;
    tn_lane *lane = tn_first_lane(world, type);
    if (!lane)
        return false;
    world->safe_points++;
    return (tn_lane_cover(world, lane, blocks) && tn_lane_reserve(world, lane, count)) ||
           tn_out_of_memory(world);
}

void tn_expect_objects(tn_world *world, uint32_t count)
{
    const tn_allocator *allocator = world->allocator;
    uint32_t total = world->object_count + count;
    if (world->depth || !tn_reserve_slots(world, total) ||
        !tn_index_reserve(allocator, &world->names, total) ||
        !tn_array_reserve(allocator, &world->blobs.slots, total) ||
        !tn_rows_reserve(allocator, &world->identities, total))
        return;
    tn_rows_reserve(allocator, &world->places, total);
    // Their names are not garbage, so they are no reason to look for any.
    world->bytes_after_sweep += (size_t)count * sizeof(tn_blob);
}

// SplitMix64.
uint32_t tn_random_bits(tn_world *world)
{
    if (!tn_allow_serial(world, "draw a random number"))
        return 0;
    uint64_t bits = world->random += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return (uint32_t)((bits ^ bits >> 31) >> 32);
}

float tn_random(tn_world *world)
{
    return (float)(tn_random_bits(world) >> 8) * 0x1p-24f;
}

uint64_t tn_random_state(const tn_world *world)
{
    return world ? world->random : 0;
}

void *tn_world_find_subsystem(const tn_world *world, const tn_subsystem *subsystem)
{
    for (const tn_subsystem_state *at = world ? world->subsystems : NULL; at; at = at->next)
        if (at->subsystem == subsystem)
            return at->state;
    return NULL;
}

void *tn_world_subsystem(tn_world *world, const tn_subsystem *subsystem)
{
    void *state = tn_world_find_subsystem(world, subsystem);
    if (state || !tn_allow_serial(world, "create a subsystem"))
        return state;
    if (!subsystem || !subsystem->create)
        return tn_misuse(world, "null", "a subsystem needs a function that creates it"), NULL;
    tn_subsystem_state *added = tn_arena_alloc(&world->arena, sizeof *added);
    if (!added)
        return tn_out_of_memory(world), NULL;
    if (!(state = subsystem->create(world)))
        return NULL;
    tn_subsystem_state **link = &world->subsystems;
    while (*link && (*link)->subsystem->order <= subsystem->order)
        link = &(*link)->next;
    *added = (tn_subsystem_state){subsystem, state, .next = *link};
    *link = added;
    bool late = !world->restoring && tn_has_section(world, subsystem);
    if (world->restoring || late)
        tn_deliver_section(world, subsystem, state);
    if (late && subsystem->restored)
        subsystem->restored(state);
    return state;
}

void tn_world_freeze(tn_world *world, bool frozen)
{
    if (!world || world->frozen == frozen)
        return;
    world->frozen = frozen;
    world->depth++;
    for (const tn_subsystem_state *at = world->subsystems; at; at = at->next)
        if (at->subsystem->freeze)
            at->subsystem->freeze(at->state, frozen);
    world->depth--;
}

bool tn_world_is_frozen(const tn_world *world)
{
    return world && world->frozen;
}

bool tn_world_is_restoring(const tn_world *world)
{
    return world && world->restoring;
}

void *tn_world_service(const tn_world *world, tn_service service)
{
    return world && world->def.services && service.index
               ? tn_services_at(world->def.services, service.index)
               : NULL;
}
