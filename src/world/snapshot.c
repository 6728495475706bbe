// Taking a world's snapshot, and the steps of a restore.
#include "world/snapshot.h"

#include "reflect/description.h"
#include "world/callbacks.h"
#include "world/errors.h"
#include "world/events.h"
#include "world/family.h"
#include "world/image.h"
#include "world/lifetime.h"
#include "world/makeup.h"
#include "world/marks.h"
#include "world/packing.h"
#include "world/sections.h"

size_t tn_begin_part(tn_writer *out)
{
    tn_write_space(out, sizeof(uint64_t));
    return out->size;
}

void tn_end_part(tn_writer *out, size_t start)
{
    uint64_t size = out->size - start;
    if (!out->failed)
        memcpy(out->bytes + start - sizeof size, &size, sizeof size);
}

tn_reader tn_read_part(tn_reader *in)
{
    uint64_t size;
    tn_read_value(in, size);
    const void *bytes = tn_read_space(in, size);
    return (tn_reader){bytes, bytes ? size : 0, in->failed, in->lasting};
}

bool tn_world_is_busy(const tn_world *world)
{
    return world->depth;
}

void tn_put_world(tn_world *world, tn_writer *out)
{
    size_t start = tn_begin_part(out);
    tn_write_image(world, out);
    tn_end_part(out, start);
    tn_pack_blobs(out, &world->blobs);
    tn_write_listeners(world, out);
    tn_write_sections(world, out);
}

static bool has(const tn_lane *lane, tn_phase phase)
{
    return lane->info->callbacks[phase].function;
}

// What such a component derived went with its detach, or is not there before its attach.
static bool has_lifetime(const tn_lane *lane)
{
    return has(lane, TN_PHASE_ATTACH) || has(lane, TN_PHASE_DETACH) || has(lane, TN_PHASE_ENABLE) ||
           has(lane, TN_PHASE_DISABLE);
}

static bool rebuilds(const tn_lane *lane)
{
    return has_lifetime(lane) || has(lane, TN_PHASE_CHANGED);
}

// clang-format off
#define EACH_ATTACHED(index, lane)                                                            \
    tn_each_set (block, &(lane)->attached_blocks)                                             \
        tn_each_bit (index, block, (lane)->blocks.items[block].attached)
// clang-format on

// Gives a component the derived bytes of `spare`, which is overwritten.
static void take_derived(const tn_type_info *info, char *row, char *spare)
{
    for (const tn_field *field = info->fields; field < info->fields + info->field_count; field++)
        if (field->storage != TN_DERIVED)
            memcpy(spare + field->offset, row + field->offset, tn_kind_size(field->kind));
    for (const tn_need *need = info->needs; need < info->needs + info->need_count; need++)
        memcpy(spare + need->offset, row + need->offset, tn_need_size(need));
    memcpy(row, spare, info->type->size);
}

// Resets what is derived, and leaves each component's place in `spare`.
static bool reset_derived(tn_world *world, tn_writer *spare)
{
    tn_each (each, &world->lanes) {
        tn_lane *lane = *each;
        if (!rebuilds(lane))
            continue;
        EACH_ATTACHED(index, lane)
        {
            char *bytes = tn_write_space(spare, lane->rows.stride);
            if (!bytes)
                return tn_out_of_memory(world);
            if (has_lifetime(lane))
                take_derived(lane->info, tn_rows_at(&lane->rows, index),
                             memcpy(bytes, lane->defaults, lane->rows.stride));
        }
    }
    return true;
}

// Moves the derived bytes of the first `lane_count` lanes into `spare`, or back.
static void shift_derived(const tn_world *world, uint32_t lane_count, char *spare, bool back)
{
    for (uint32_t i = 0; i < lane_count; i++) {
        const tn_lane *lane = world->lanes.items[i];
        if (!rebuilds(lane))
            continue;
        EACH_ATTACHED(index, lane)
        {
            if (back)
                take_derived(lane->info, tn_rows_at(&lane->rows, index), spare);
            else
                memcpy(spare, tn_rows_at(&lane->rows, index), lane->rows.stride);
            spare += lane->rows.stride;
        }
    }
}

static void attach_again(tn_world *world, uint32_t index)
{
    const tn_makeup *makeup = tn_makeup_of(world, index);
    for (int i = 0; i < makeup->count; i++)
        if (tn_lane_state(makeup->entries[i].lane, index)->attached & tn_bit(index))
            tn_call_one(world, makeup->entries[i].lane, index, TN_PHASE_ATTACH);
    for (int i = 0; i < makeup->count; i++)
        if (tn_lane_state(makeup->entries[i].lane, index)->running & tn_bit(index))
            tn_call_one(world, makeup->entries[i].lane, index, TN_PHASE_ENABLE);
}

static void run_callbacks(tn_world *world)
{
    tn_each (lane, &world->lanes)
        if (rebuilds(*lane))
            tn_each_set (block, &(*lane)->attached_blocks)
                tn_mark_new(*lane, block, (*lane)->blocks.items[block].attached);
    for (uint32_t block = 0, count = world->blocks.count; block < count; block++)
        tn_each_bit (root, block,
                     world->blocks.items[block].alive & ~world->blocks.items[block].child)
            for (uint32_t at = root; at != TN_NONE; at = tn_next_in_tree(world, at, root))
                attach_again(world, at);
    tn_call_phase(world, TN_PHASE_CHANGED);
    world->turn = tn_stage_turn(TN_STAGE_START);
    world->turn_index = 0;
}

// The callbacks may do anything to the world, so all but what they derived is then read again.
static bool rebuild(tn_world *world, tn_reader image)
{
    tn_writer spare = {.allocator = world->allocator};
    bool whole = reset_derived(world, &spare);
    if (whole && spare.size) {
        uint32_t lane_count = world->lanes.count;
        run_callbacks(world);
        shift_derived(world, lane_count, (char *)spare.bytes, false);
        whole = tn_read_image(world, &image);
        if (whole)
            shift_derived(world, lane_count, (char *)spare.bytes, true);
    }
    tn_writer_free(&spare);
    return whole;
}

bool tn_take_world(tn_world *world, tn_reader in)
{
    const tn_reader image = tn_read_part(&in);
    if (!tn_check_image(world, image))
        return false;
    world->depth++;
    world->restoring = true;
    world->refused = false;
    tn_detach_all(world);

    tn_reader first_copy = image;
    bool whole = tn_read_image(world, &first_copy) &&
                 (tn_unpack_blobs(&in, &world->blobs) || tn_out_of_memory(world)) &&
                 tn_begin_relistening(world, &in) && tn_read_sections(world, &in);
    if (whole) {
        // One that another creates meanwhile gets its section then.
        for (tn_subsystem_state *at = world->subsystems; at; at = at->next)
            at->awaits_section = true;
        for (tn_subsystem_state *at = world->subsystems; at; at = at->next)
            if (at->awaits_section)
                tn_deliver_section(world, at->subsystem, at->state);
        whole = rebuild(world, image);
    }
    if (!whole) {
        tn_empty_world(world);
        world->sections.count = 0;
        for (const tn_subsystem_state *at = world->subsystems; at; at = at->next)
            tn_deliver_section(world, at->subsystem, at->state);
    }
    tn_end_relistening(world);
    for (const tn_subsystem_state *at = world->subsystems; at; at = at->next)
        if (at->subsystem->restored)
            at->subsystem->restored(at->state);
    tn_sweep_sections(world);
    world->restoring = false;
    world->depth--;
    return whole && !world->refused;
}

tn_snapshot *tn_snapshot_create(const tn_allocator *allocator)
{
    tn_snapshot *snapshot = tn_new(allocator, tn_snapshot);
    if (snapshot)
        snapshot->bytes.allocator = allocator;
    return snapshot;
}

void tn_snapshot_destroy(tn_snapshot *snapshot)
{
    if (!snapshot)
        return;
    tn_writer_free(&snapshot->bytes);
    tn_delete(snapshot->bytes.allocator, snapshot);
}

size_t tn_snapshot_size(const tn_snapshot *snapshot)
{
    return snapshot ? snapshot->bytes.size : 0;
}

uint64_t tn_snapshot_tick(const tn_snapshot *snapshot)
{
    return tn_snapshot_size(snapshot) ? snapshot->tick : 0;
}

bool tn_world_snapshot(tn_world *world, tn_snapshot *snapshot)
{
    if (!snapshot)
        return tn_misuse(world, "null", "a snapshot is NULL");
    snapshot->bytes.size = 0;
    snapshot->bytes.failed = false;
    if (!tn_allow_outside_callbacks(world, "take a snapshot"))
        return false;
    *snapshot = (tn_snapshot){snapshot->bytes, world->tick.number, .registry = world->def.registry};
    tn_put_world(world, &snapshot->bytes);
    if (snapshot->bytes.failed)
        snapshot->bytes.size = 0;
    return !snapshot->bytes.failed || tn_out_of_memory(world);
}

bool tn_world_restore(tn_world *world, const tn_snapshot *snapshot)
{
    if (!tn_allow_outside_callbacks(world, "restore a snapshot"))
        return false;
    if (!tn_snapshot_size(snapshot))
        return tn_misuse(world, "bad-argument", "cannot restore a snapshot that is empty");
    if (snapshot->game || snapshot->registry != world->def.registry)
        return tn_misuse(world, "foreign-snapshot", "cannot restore a snapshot of %s into a world",
                         snapshot->game ? "a whole game" : "another registry's types");
    return tn_take_world(world,
                         (tn_reader){.bytes = snapshot->bytes.bytes, .size = snapshot->bytes.size});
}
