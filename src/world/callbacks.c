#include "world/callbacks.h"

#include "base/jobs.h"
#include "base/sort.h"
#include "world/log.h"
#include "world/muting.h"
#include "world/pass.h"

// A parallel update is shared out in parts of whole blocks, so that no two threads write one word.
enum { PARTS_PER_THREAD = 4, MIN_PART_BLOCKS = 16 };

typedef void one_function(void *self, const tn_tick *tick);
typedef void run_function(void *run, int count, const tn_tick *tick);
typedef void handler_function(void *self, const tn_tick *tick, const tn_event *event);

tn_ref tn_tick_ref(const tn_tick *tick, int i)
{
    if (!tick || !tick->self.pool || i < 0 || i >= tick->count_)
        return TN_NO_REF;
    const tn_lane *lane = tick->world->lanes.items[tick->self.pool - 1];
    return tn_ref_at(tick->world, lane, tn_owner(tick->owners_, tick->object.index, (uint32_t)i));
}

// Writes the types of a lane's TN_WITH needs, and returns how many there are.
static int with_types(const tn_world *world, const tn_lane *lane, const tn_type *types[TN_MAX_WITH])
{
    int count = 0;
    for (int i = 0; i < lane->info->need_count && count < TN_MAX_WITH; i++) {
        const tn_need *need = &lane->info->needs[i];
        if (need->kind == TN_NEED_WITH) {
            const tn_type_info *target = tn_registry_find(world->def.registry, need->target);
            types[count++] = target ? target->type : NULL;
        }
    }
    return count;
}

static tn_tick tick_for(const tn_world *world, const tn_lane *lane, uint32_t index)
{
    tn_tick tick = world->tick;
    tick.self = tn_ref_at(world, lane, index);
    tick.object = tick.self.object;
    tick.count_ = 1;
    const tn_type *types[TN_MAX_WITH];
    for (int i = with_types(world, lane, types); i-- > 0;)
        tn_each (other, &tn_kin_cell_of(world, types[i])->kin->lanes)
            if (*other != lane && tn_rows_has(&(*other)->rows, index) &&
                (!tick.with_[i] || (tn_lane_state(*other, index)->attached & tn_bit(index))))
                tick.with_[i] = tn_rows_at(&(*other)->rows, index);
    return tick;
}

static const tn_lane *enter(tn_world *world, const tn_lane *lane)
{
    const tn_lane *outer = world->acting;
    world->acting = lane;
    world->depth++;
    return outer;
}

static void leave(tn_world *world, const tn_lane *outer)
{
    world->acting = outer;
    world->depth--;
}

void tn_world_mute_types(tn_world *world, int first)
{
    world->first_muted = first;
}

void tn_call_one(tn_world *world, tn_lane *lane, uint32_t index, tn_phase phase)
{
    const tn_callback *callback = &lane->info->callbacks[phase];
    if (!callback->function || (world->first_muted && lane->info->id >= world->first_muted))
        return;
    tn_tick tick = tick_for(world, lane, index);
    const tn_lane *outer = enter(world, lane);
    world->builder = tick.self;
    if (callback->takes_run)
        ((run_function *)callback->function)(tn_rows_at(&lane->rows, index), 1, &tick);
    else
        ((one_function *)callback->function)(tn_rows_at(&lane->rows, index), &tick);
    world->builder = TN_NO_REF;
    leave(world, outer);
}

void tn_call_handler(tn_world *world, tn_lane *lane, uint32_t index, const tn_handler *handler,
                     const tn_event *event)
{
    tn_tick tick = tick_for(world, lane, index);
    const tn_lane *outer = enter(world, lane);
    ((handler_function *)handler->function)(tn_rows_at(&lane->rows, index), &tick, event);
    leave(world, outer);
}

static void call_span(const tn_pass *pass, const tn_callback *callback, const tn_span *span)
{
    tn_world *world = pass->world;
    const tn_lane *lane = pass->lanes[0];
    tn_tick tick = world->tick;
    tick.count_ = callback->takes_run ? (int)span->count : 1;
    tick.owners_ = callback->takes_run ? span->owners : NULL;
    for (uint32_t i = 0; i < span->count; i += (uint32_t)tick.count_) {
        uint32_t index = tn_owner(span->owners, span->first, i);
        tick.self = tn_ref_at(world, lane, index);
        tick.object = tick.self.object;
        for (int with = 1; with < pass->lane_count; with++)
            tick.with_[with - 1] =
                (char *)span->data[with] + (size_t)i * pass->lanes[with]->rows.stride;
        // Any member of a run but its last may have had its turn already.
        if (!world->parallel)
            world->turn_index = tn_owner(span->owners, span->first, i + (uint32_t)tick.count_ - 1);
        void *self = (char *)span->data[0] + (size_t)i * lane->rows.stride;
        if (callback->takes_run)
            ((run_function *)callback->function)(self, tick.count_, &tick);
        else
            ((one_function *)callback->function)(self, &tick);
    }
}

// Returns the number of runs.
static uint32_t call_blocks(tn_pass pass, const tn_callback *callback, uint32_t first, uint32_t end)
{
    uint32_t runs = 0;
    tn_pass_start(&pass, first, end);
    for (tn_span span; tn_pass_next(&pass, &span); runs++)
        call_span(&pass, callback, &span);
    return runs;
}

typedef struct shared_work {
    const tn_pass *pass;
    const tn_callback *callback;
    uint32_t part_blocks;
    atomic_uint runs;
} shared_work;

static void call_part(void *context, uint32_t part)
{
    shared_work *work = context;
    work->runs += call_blocks(*work->pass, work->callback, part * work->part_blocks,
                              (part + 1) * work->part_blocks);
}

static uint64_t request_block(const void *request)
{
    return ((const tn_request *)request)->block;
}

static uint64_t event_block(const void *event)
{
    return ((const tn_event *)event)->source.object.index >> 6;
}

// An object's first move must not grow an array that another thread is reading.
static bool cover_stores(tn_world *world)
{
    tn_rows *stores[] = TN_STORES_OF(world);
    for (size_t i = 0; i < TN_COUNT_OF(stores); i++)
        if (!tn_array_extend(world->allocator, &stores[i]->blocks, world->blocks.count))
            return false;
    return true;
}

static uint32_t call_in_parallel(const tn_pass *pass, const tn_callback *callback)
{
    tn_world *world = pass->world;
    const tn_lane *lane = pass->lanes[0];
    uint32_t threads = (uint32_t)tn_jobs_threads(world->def.jobs), blocks = lane->blocks.count;
    uint32_t parts = TN_MIN(threads * PARTS_PER_THREAD, lane->rows.live / (MIN_PART_BLOCKS * 64));
    if (threads == 1 || parts < 2 || !cover_stores(world))
        parts = 1;

    uint32_t requests = world->log.count, events = world->events.count;
    shared_work work = {pass, callback, (blocks + parts - 1) / parts, 0};
    tn_log_seal(world);
    world->parallel = true;
    tn_jobs_run(parts > 1 ? world->def.jobs : NULL, parts, call_part, &work);
    world->parallel = false;

    // One thread had each block, so this is the order that a single thread gives.
    if (world->log.count > requests)
        tn_sort(world->log.items + requests, world->log.count - requests, sizeof(tn_request),
                request_block);
    if (world->events.count > events)
        tn_sort(world->events.items + events, world->events.count - events, sizeof(tn_event),
                event_block);
    return work.runs;
}

// Joins each lane that could hold the next TN_WITH, then makes the pass.
static void call_joined(tn_pass *pass, const tn_callback *callback, const tn_type *const *with,
                        int with_count)
{
    if (!with_count) {
        bool parallel = callback->parallel && callback->phase == TN_PHASE_UPDATE;
        uint32_t runs =
            parallel ? call_in_parallel(pass, callback) : call_blocks(*pass, callback, 0, TN_NONE);
        for (int i = 0; i < pass->lane_count && !pass->changed && !pass->moved; i++)
            pass->lanes[i]->rows.debt += runs;
        return;
    }
    const tn_kin *kin = *with ? tn_kin_cell_of(pass->world, *with)->kin : NULL;
    for (uint32_t i = 0; kin && i < kin->lanes.count; i++) {
        tn_pass joined = *pass;
        tn_lane *lane = joined.lanes[joined.lane_count++] = kin->lanes.items[i];
        joined.singly |= lane->rows.stride != (*with)->size;
        if (lane != pass->lanes[0])
            call_joined(&joined, callback, with + 1, with_count - 1);
    }
}

static void call_lane(tn_world *world, tn_lane *lane, tn_phase phase)
{
    const tn_callback *callback = &lane->info->callbacks[phase];
    tn_pass pass = {.world = world,
                    .lanes = {lane},
                    .lane_count = 1,
                    .changed = phase == TN_PHASE_CHANGED,
                    .moved = phase == TN_PHASE_MOVED};
    pass.even_disabled = (uint16_t)(pass.changed ? UINT16_MAX : UINT16_MAX - 1);
    // An inherited callback steps through its run by the size of the type that it was written for.
    for (const tn_type_info *base = lane->info->base;
         base && base->callbacks[phase].function == callback->function; base = base->base)
        pass.singly |= base->type->size != lane->type->size;

    const tn_type *with[TN_MAX_WITH];
    const tn_lane *outer = enter(world, lane);
    call_joined(&pass, callback, with, with_types(world, lane, with));
    leave(world, outer);
}

static const char *const phase_names[TN_PHASE_COUNT] = {
    [TN_PHASE_UPDATE] = "update",         [TN_PHASE_MOVED] = "moved",
    [TN_PHASE_CHANGED] = "changed",       [TN_PHASE_COMMIT] = "commit",
    [TN_PHASE_PRE_RENDER] = "pre-render", [TN_PHASE_DRAW] = "draw",
};

void tn_call_phase(tn_world *world, tn_phase phase)
{
    for (uint32_t i = 0; i < world->schedule[phase].count; i++) {
        tn_lane *lane = world->schedule[phase].items[i];
        uint32_t types = lane->info->callbacks[phase].render_types;
        if (!lane->rows.live ||
            (phase == TN_PHASE_DRAW && types && !(types & world->tick.frame->render_types)))
            continue;
        if (phase == TN_PHASE_UPDATE || phase == TN_PHASE_CHANGED)
            world->turn =
                tn_turn(lane, phase == TN_PHASE_UPDATE ? TN_STAGE_UPDATE : TN_STAGE_CHANGED, phase);
        world->turn_index = 0;
        tn_enter_zone(world->profiler, phase_names[phase], lane->type->name);
        call_lane(world, lane, phase);
        tn_leave_zone(world->profiler);
    }
}
