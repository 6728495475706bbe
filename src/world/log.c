#include "world/log.h"

#include "world/enable.h"
#include "world/errors.h"
#include "world/events.h"
#include "world/family.h"
#include "world/inject.h"
#include "world/lane.h"
#include "world/lifetime.h"
#include "world/links.h"
#include "world/slots.h"
#include "world/strings.h"

// A component that spawns its own kind on attach must not hang the tick.
enum { MAX_ROUNDS = 16 };

bool tn_log_append(tn_world *world, uint32_t what, uint32_t block, uint64_t mask)
{
    tn_lock(world);
    tn_log_seal(world);
    bool added = tn_array_push(world->allocator, &world->log, (tn_request){mask, block, what});
    if (added && !world->parallel) {
        world->log_key = (uint64_t)what << 32 | block;
        world->log_mask = mask;
    }
    tn_unlock(world);
    return added || tn_out_of_memory(world);
}

static void apply(tn_world *world, tn_request request)
{
    uint32_t detail = request.what >> 3;
    tn_request_kind kind = request.what & 7;
    switch (kind) {
    case TN_REQUEST_ATTACH: tn_apply_attach(world, request.block, request.mask); return;
    case TN_REQUEST_DESTROY: tn_apply_destroy(world, request.block, request.mask); return;
    case TN_REQUEST_REMOVE:
        tn_apply_remove(world, world->lanes.items[detail - 1], request.block, request.mask);
        return;
    default: break;
    }
    tn_each_bit (index, request.block, request.mask & world->blocks.items[request.block].alive) {
        if (kind == TN_REQUEST_REFRESH)
            tn_refresh(world, index);
        else if (kind == TN_REQUEST_REFRESH_TREE)
            tn_refresh_tree(world, index);
        else
            tn_apply_move(world, index, world->moves.items[detail]);
    }
}

// Applies the entries that are in the log now. What their callbacks ask for is left in it.
static void apply_round(tn_world *world)
{
    uint32_t count = world->log.count;
    if (!count)
        return;
    tn_touch(world);
    tn_log_seal(world);
    for (uint32_t i = 0; i < count; i++) {
        tn_apply_links(world);
        apply(world, world->log.items[i]);
    }
    tn_log_seal(world);
    world->log.count -= count;
    memmove(world->log.items, world->log.items + count, world->log.count * sizeof(tn_request));
}

static void tidy(tn_world *world)
{
    tn_each (lane, &world->lanes)
        tn_lane_tidy(world, *lane);
    tn_rows *stores[] = TN_STORES_OF(world);
    for (size_t i = 0; i < TN_COUNT_OF(stores); i++)
        tn_rows_tidy(world->allocator, stores[i]);
}

void tn_safe_point(tn_world *world)
{
    int round = 0;
    do {
        tn_apply_links(world);
        apply_round(world);
        tn_follow_outside_needs(world);
    } while (world->log.count && ++round < MAX_ROUNDS);

    // What is left waits, and must not come to mean the next object in the same slot.
    tn_log_seal(world);
    tn_each (request, &world->log)
        request->mask &= world->blocks.items[request->block].alive;
    if (!world->log.count)
        world->moves.count = 0;
    tn_release_slots(world);
    tn_schedule_lanes(world);
    tn_sweep_listeners(world);
    tn_collect_strings(world);
    tidy(world);
    tn_forget_short_cuts(world);

    world->safe_points++;
}
