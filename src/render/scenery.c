// The life of a world's scenery, and its bond with a device.
#include "render/terrain.h"

#include "render/effects.h"
#include "world/placements.h"

#include <tenon/type.h>

bool tn_scenery_out_of_memory(tn_scenery *scenery)
{
    return tn_error(tn_world_diagnostics(scenery->world), TN_NOWHERE, "out-of-memory",
                    "out of memory for what is drawn");
}

tn_content *tn_scenery_content(const tn_scenery *scenery)
{
    tn_services *services = tn_world_setup(scenery->world)->services;
    return services ? tn_services_get(services, tn_content) : NULL;
}

static void follow(void *scenery)
{
    tn_pieces_follow(scenery);
}

static void *create(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    tn_scenery *scenery = tn_new(allocator, tn_scenery);
    if (!scenery) {
        tn_scenery_out_of_memory(&(tn_scenery){.world = world});
        return NULL;
    }
    if (!tn_hear_settled_moves(world, follow, scenery)) {
        tn_delete(allocator, scenery);
        return NULL;
    }
    scenery->world = world;
    scenery->allocator = allocator;
    scenery->revision = 1;
    scenery->panorama = TN_NONE;
    return scenery;
}

static void free_list(tn_scenery *scenery, tn_draw_list *list)
{
    tn_array_free(scenery->allocator, &list->entries);
    tn_array_free(scenery->allocator, &list->runs);
    tn_buffer_release(scenery->graphics, &list->buffer);
}

// Lets go of all that is on the device. The next draw uploads it again.
static void evict(void *state)
{
    tn_scenery *scenery = state;
    for (int i = 0; i < TN_MAX_PLAYERS; i++) {
        tn_viewport *viewport = &scenery->viewports[i];
        free_list(scenery, &viewport->list);
        for (int cascade = 0; cascade < TN_MAX_CASCADES; cascade++)
            for (int patch = 0; patch < TN_MAX_PATCHES; patch++)
                free_list(scenery, &viewport->cascades[cascade].lists[patch]);
        tn_surface_release(scenery->graphics, &viewport->shadow_map);
        *viewport = (tn_viewport){0};
    }
    tn_each (picture, &scenery->pictures)
        tn_surface_release(scenery->graphics, &picture->texture);
    tn_each (terrain, &scenery->terrains)
        tn_terrain_evict(scenery, *terrain);
    tn_meshes_evict(scenery);
    tn_buffer_release(scenery->graphics, &scenery->instance_buffer);
    tn_buffer_release(scenery->graphics, &scenery->look_buffer);
    SDL_ReleaseGPUTransferBuffer(scenery->graphics->device, scenery->staging);
    scenery->staging = NULL;
    scenery->staging_blocks = 0;
    scenery->graphics = NULL;
}

static void leave_device(tn_scenery *scenery)
{
    if (scenery->graphics) {
        tn_remove_tenant(scenery->graphics, scenery);
        evict(scenery);
    }
}

static void destroy(void *state)
{
    tn_scenery *scenery = state;
    const tn_allocator *allocator = scenery->allocator;
    leave_device(scenery);
    while (scenery->terrains.count > 0)
        tn_terrain_destroy(scenery, scenery->terrains.items[0]);
    tn_meshes_sweep(scenery, true);
    tn_array_free(allocator, &scenery->mesh_slots.all);
    tn_array_free(allocator, &scenery->picture_slots.all);
    tn_array_free(allocator, &scenery->batch_slots.all);
    tn_array_free(allocator, &scenery->piece_slots.all);
    tn_array_free(allocator, &scenery->light_slots.all);
    tn_array_free(allocator, &scenery->meshes);
    tn_array_free(allocator, &scenery->pictures);
    tn_array_free(allocator, &scenery->batches);
    tn_array_free(allocator, &scenery->terrains);
    tn_index_free(allocator, &scenery->meshes_by_key);
    tn_index_free(allocator, &scenery->pictures_by_image);
    tn_index_free(allocator, &scenery->batches_by_key);
    tn_array_free(allocator, &scenery->pieces);
    tn_array_free(allocator, &scenery->objects);
    tn_array_free(allocator, &scenery->locals);
    tn_array_free(allocator, &scenery->looks);
    tn_array_free(allocator, &scenery->boxes);
    tn_array_free(allocator, &scenery->blocks);
    tn_array_free(allocator, &scenery->tree.entries);
    tn_array_free(allocator, &scenery->links);
    tn_array_free(allocator, &scenery->riders);
    tn_array_free(allocator, &scenery->tree.boxes);
    tn_bitset_free(allocator, &scenery->stirred_blocks);
    tn_bitset_free(allocator, &scenery->loose_blocks);
    tn_array_free(allocator, &scenery->lights);
    tn_array_free(allocator, &scenery->solid);
    tn_array_free(allocator, &scenery->blended);
    tn_array_free(allocator, &scenery->spare);
    tn_array_free(allocator, &scenery->listed_slots);
    tn_delete(allocator, scenery);
}

static void commit(void *state, const tn_tick *tick)
{
    (void)tick;
    tn_pieces_follow(state);
}

static void begin_draw(void *state, const tn_tick *tick)
{
    tn_scenery *scenery = state;
    tn_services *services = tn_world_setup(tick->world)->services;
    tn_graphics *graphics = services ? tn_services_get(services, tn_graphics) : NULL;
    if (!graphics || !graphics->in_frame || !(tick->frame->render_types & TN_RENDER_3D))
        return;
    if (scenery->graphics != graphics) {
        leave_device(scenery);
        if (!tn_add_tenant(graphics, (tn_tenant){evict, scenery}))
            return;
        scenery->graphics = graphics;
    }
    tn_meshes_sweep(scenery, false);
    tn_pictures_sweep(scenery);
    if ((scenery->piece_slots.used > 0 || scenery->has_sky || tn_effects_waiting(tick->world)) &&
        !tn_draw_scenery(scenery, tick->frame->alpha))
        graphics->failed = true;
}

static const tn_subsystem subsystem = {.name = "scenery",
                                       .create = create,
                                       .destroy = destroy,
                                       .commit = commit,
                                       .begin_draw = begin_draw};

tn_scenery *tn_scenery_of(tn_world *world)
{
    return tn_world_subsystem(world, &subsystem);
}

tn_scenery *tn_scenery_find(const tn_world *world)
{
    return tn_world_find_subsystem(world, &subsystem);
}
