#include "world/lane.h"

#include "base/name.h"
#include "world/errors.h"

enum { GENERATION_PAGE = 64 * sizeof(uint32_t) };

uint64_t tn_turn(const tn_lane *lane, tn_stage stage, tn_phase phase)
{
    const tn_callback *callback = &lane->info->callbacks[phase];
    uint64_t order = (uint64_t)((callback->function ? (int64_t)callback->order : 0) - INT32_MIN);
    return tn_stage_turn(stage) | order << 29 | ((uint64_t)lane->info->id & 0x3ffff) << 11 |
           lane->ordinal;
}

static void note_what_it_wants(tn_world *world, const tn_type_info *info)
{
    for (int i = 0; i < info->need_count; i++) {
        tn_need_kind kind = info->needs[i].kind;
        world->has_ancestor_needs |= kind == TN_NEED_ANCESTOR;
        world->has_outside_needs |= kind == TN_NEED_OBJECT || kind == TN_NEED_SERVICE;
    }
    for (int i = 0; i < info->handler_count; i++)
        world->hears_moved |= tn_name_equal(info->handlers[i].event, "moved");
}

bool tn_lane_make_room_for(tn_world *world, tn_lane *lane, const tn_type_info *info)
{
    uint32_t size = TN_MAX(info->type->size, 1);
    if (size <= lane->field_room)
        return true;
    uint8_t *field_at = tn_arena_alloc(&world->lane_memory, size);
    if (!field_at)
        return false;
    if (lane->field_room)
        memcpy(field_at, lane->field_at, lane->field_room);
    lane->field_at = field_at;
    lane->field_room = size;
    return true;
}

void tn_lane_describe(tn_lane *lane, const tn_type_info *info)
{
    lane->defaults = info->type->size ? info->defaults : "";
    lane->type = info->type;
    lane->info = info;
    lane->mark_width = TN_MARK_FIELDS + (uint32_t)info->field_count;
    memset(lane->field_at, 0, lane->field_room);
    for (int i = 0; i < info->field_count; i++)
        lane->field_at[info->fields[i].offset] = (uint8_t)(i + 1);
    bool only_changes =
        !info->callbacks[TN_PHASE_UPDATE].function && info->callbacks[TN_PHASE_CHANGED].function;
    lane->turn = only_changes ? tn_turn(lane, TN_STAGE_CHANGED, TN_PHASE_CHANGED)
                              : tn_turn(lane, TN_STAGE_UPDATE, TN_PHASE_UPDATE);
}

// Enters a lane among its kin, and makes room for it in the schedules of `count` lanes.
static bool enrol(tn_world *world, tn_lane *lane, uint32_t count)
{
    bool room = true;
    for (int phase = 0; room && phase < TN_PHASE_COUNT; phase++)
        room = !lane->info->callbacks[phase].function ||
               tn_array_reserve(world->allocator, &world->schedule[phase], count);
    if (!room || !tn_join_kin(world, lane))
        return false;
    note_what_it_wants(world, lane->info);
    return true;
}

static tn_lane *make_lane(tn_world *world, const tn_type_info *info, uint32_t ordinal)
{
    uint32_t count = world->lanes.count + 1;
    tn_lane *lane = tn_arena_alloc(&world->lane_memory, sizeof *lane);
    if (!lane || !tn_lane_make_room_for(world, lane, info))
        return tn_out_of_memory(world), NULL;
    lane->rows = (tn_rows){.stride = lane->field_room, .lists_owners = true};
    lane->id = count;
    lane->ordinal = ordinal;
    tn_lane_describe(lane, info);
    if (!tn_array_reserve(world->allocator, &world->lanes, count) || !enrol(world, lane, count))
        return tn_out_of_memory(world), NULL;
    return world->lanes.items[world->lanes.count++] = lane;
}

bool tn_lanes_rejoin(tn_world *world)
{
    tn_empty_kin(world);
    for (int phase = 0; phase < TN_PHASE_COUNT; phase++)
        world->schedule[phase].count = 0;
    world->scheduled = 0;
    tn_each (lane, &world->lanes)
        if (!enrol(world, *lane, world->lanes.count))
            return tn_out_of_memory(world);
    tn_schedule_lanes(world);
    return true;
}

tn_lane *tn_first_lane(tn_world *world, const tn_type *type)
{
    if (!type)
        return tn_misuse(world, "null", "a component's type is NULL"), NULL;
    const tn_kin *kin = tn_kin_cell_of(world, type)->kin;
    if (kin && kin->first)
        return kin->first;

    const tn_type_info *info = tn_registry_info(world->def.registry, type);
    if (!info)
        tn_misuse(world, "unregistered",
                  "type %s is not registered; give it to tn_register, or list it in tn_app",
                  type->name ? type->name : "with no name");
    else if (type->is_interface)
        tn_misuse(world, "interface", "%s is an interface; add a component that provides it",
                  type->name);
    else if (type->alignment > 16)
        tn_misuse(world, "limit", "%s needs an alignment past the limit of 16 bytes", type->name);
    else
        return make_lane(world, info, 0);
    return NULL;
}

tn_lane *tn_next_lane(tn_world *world, tn_lane *lane)
{
    if (!lane->next)
        lane->next = make_lane(world, lane->info, lane->ordinal + 1);
    return lane->next;
}

const tn_type_info tn_vacant_type = {.type = &(const tn_type){.name = ""}};

tn_lane *tn_append_lane(tn_world *world, const tn_type_info *info)
{
    if (info == &tn_vacant_type)
        return make_lane(world, info, 0);
    const tn_kin *kin = tn_kin_cell_of(world, info->type)->kin;
    if (!kin || !kin->first)
        return tn_first_lane(world, info->type);
    tn_lane *last = kin->first;
    while (last->next)
        last = last->next;
    return tn_next_lane(world, last);
}

static bool cover_marks(const tn_allocator *allocator, const tn_lane *lane, tn_marks *marks,
                        uint32_t block_count)
{
    return tn_array_extend(allocator, &marks->words, (size_t)block_count * lane->mark_width) &&
           tn_bitset_cover(allocator, &marks->blocks, block_count);
}

bool tn_lane_cover(tn_world *world, tn_lane *lane, uint32_t block_count)
{
    if (block_count <= lane->blocks.count)
        return true;
    const tn_allocator *allocator = world->allocator;
    uint32_t count = block_count < 64 ? block_count : (block_count + 63) & ~63u;
    bool covered = cover_marks(allocator, lane, &lane->marks, count) &&
                   cover_marks(allocator, lane, &lane->later, count) &&
                   tn_bitset_cover(allocator, &lane->attached_blocks, count) &&
                   tn_bitset_cover(allocator, &lane->running_blocks, count) &&
                   tn_bitset_cover(allocator, &lane->full_blocks, count) &&
                   tn_array_reserve(allocator, &lane->blocks, count) &&
                   tn_array_extend(allocator, &lane->rows.blocks, count) &&
                   tn_array_extend(allocator, &lane->blocks, count);
    tn_refresh_lookup(world, lane);
    tn_forget_short_cuts(world);
    return covered;
}

bool tn_lane_reserve(tn_world *world, tn_lane *lane, uint32_t count)
{
    bool reserved = tn_rows_reserve(world->allocator, &lane->rows, count);
    tn_forget_short_cuts(world);
    tn_refresh_lookup(world, lane);
    return reserved;
}

bool tn_lane_open(tn_world *world, tn_lane *lane, uint32_t block, uint64_t mask)
{
    return (tn_lane_cover(world, lane, block + 1) &&
            tn_rows_open(world->allocator, &lane->rows, block, mask)) ||
           tn_out_of_memory(world);
}

bool tn_lane_prepare_removal(tn_world *world, tn_lane *lane, uint32_t index)
{
    tn_lane_block *state = tn_lane_state(lane, index);
    // A parallel update may remove components on several threads.
    __atomic_store_n(&lane->counts_removals, true, __ATOMIC_RELAXED);
    if (!state->generations &&
        !(state->generations = tn_alloc_zero(world->allocator, GENERATION_PAGE)))
        return tn_out_of_memory(world);
    return state->generations[index & 63] != UINT32_MAX ||
           tn_misuse(world, "limit", "one object has lost its %s %u times, which is the limit",
                     lane->type->name, UINT32_MAX);
}

void tn_lane_summarise(tn_lane *lane, uint32_t block)
{
    const tn_lane_block *state = &lane->blocks.items[block];
    tn_bitset_put(&lane->attached_blocks, block, state->attached);
    tn_bitset_put(&lane->running_blocks, block, state->running);
    tn_bitset_put(&lane->full_blocks, block,
                  (state->running & lane->rows.blocks.items[block].stored) == UINT64_MAX);
}

void tn_lane_erase(tn_lane *lane, uint32_t block, uint64_t mask)
{
    tn_lane_block *state = &lane->blocks.items[block];
    bool was_full = state->running == UINT64_MAX;
    state->attached &= ~mask;
    state->running &= ~mask;
    state->disabled &= ~mask;
    state->holding &= ~mask;
    state->suspended &= ~mask;
    state->leaving &= ~mask;
    state->spent &= ~mask;
    tn_rows_remove(&lane->rows, block, mask);
    if (block < lane->dense) {
        lane->dense = block;
        lane->lookup->dense = TN_MIN(lane->lookup->dense, block * 64);
        lane->lookup->first_born = TN_MIN(lane->lookup->first_born, block * 64);
    }
    if (was_full || !state->running)
        tn_lane_summarise(lane, block);
}

static bool is_first_born(const tn_world *world, uint32_t block)
{
    if (block < world->first_reused)
        return true;
    uint32_t later = 0;
    for (uint32_t i = 0; i < 64; i++)
        later |= world->generations.items[block * 64 + i] ^ 1;
    return !later;
}

void tn_lane_tidy(tn_world *world, tn_lane *lane)
{
    uint32_t spills = lane->rows.spill_count;
    tn_rows_tidy(world->allocator, &lane->rows);
    if (spills != lane->rows.spill_count)
        tn_each_set (block, &lane->running_blocks)
            tn_lane_summarise(lane, block);
    const tn_row_block *blocks = lane->rows.blocks.items;
    lane->first_born = TN_MIN(lane->first_born, lane->dense);
    for (; lane->dense < lane->rows.tail &&
           (blocks[lane->dense].live & blocks[lane->dense].stored) == UINT64_MAX;
         lane->dense++)
        lane->first_born += lane->first_born == lane->dense && is_first_born(world, lane->dense);
    tn_refresh_lookup(world, lane);
}

void tn_schedule_lanes(tn_world *world)
{
    for (; world->scheduled < world->lanes.count; world->scheduled++) {
        tn_lane *lane = world->lanes.items[world->scheduled];
        for (tn_phase phase = 0; phase < TN_PHASE_COUNT; phase++) {
            if (!lane->info->callbacks[phase].function)
                continue;
            tn_lane **order = world->schedule[phase].items;
            uint32_t at = world->schedule[phase].count++;
            for (; at && tn_turn(order[at - 1], 0, phase) > tn_turn(lane, 0, phase); at--)
                order[at] = order[at - 1];
            order[at] = lane;
        }
    }
}

static void free_lane(const tn_allocator *allocator, tn_lane *lane)
{
    tn_each (state, &lane->blocks)
        tn_free(allocator, state->generations, GENERATION_PAGE);
    tn_array_free(allocator, &lane->blocks);
    tn_rows_free(allocator, &lane->rows);
    tn_array_free(allocator, &lane->marks.words);
    tn_array_free(allocator, &lane->later.words);
    tn_bitset *sets[] = {&lane->marks.blocks, &lane->later.blocks, &lane->attached_blocks,
                         &lane->running_blocks, &lane->full_blocks};
    for (size_t i = 0; i < TN_COUNT_OF(sets); i++)
        tn_bitset_free(allocator, sets[i]);
}

void tn_forget_lanes(tn_world *world)
{
    tn_each (lane, &world->lanes)
        free_lane(world->allocator, *lane);
    tn_arena_clear(&world->lane_memory);
    world->lanes.count = world->scheduled = 0;
    world->has_ancestor_needs = world->has_outside_needs = false;
    for (int phase = 0; phase < TN_PHASE_COUNT; phase++)
        world->schedule[phase].count = 0;
    tn_empty_kin(world);
}

void tn_lanes_free(tn_world *world)
{
    tn_forget_lanes(world);
    tn_array_free(world->allocator, &world->lanes);
    for (int phase = 0; phase < TN_PHASE_COUNT; phase++)
        tn_array_free(world->allocator, &world->schedule[phase]);
    tn_kin_free(world);
}
