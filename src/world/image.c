#include "world/image.h"

#include "world/errors.h"
#include "world/log.h"
#include "world/makeup.h"
#include "world/packing.h"
#include "world/slots.h"

enum { BLOCK_OF_NUMBERS = 64 * sizeof(uint32_t) };

typedef struct lane_name {
    const tn_type_info *info;
    uint32_t type_id, ordinal;
} lane_name;

typedef struct entry_head {
    tn_location at;
    uint32_t lane;
    int parent;
} entry_head;

typedef struct lane_head {
    uint64_t services;
    uint32_t block_count, dense, first_born;
    bool worn, counts_removals, spilled;
} lane_head;

typedef struct world_head {
    uint64_t ticks, random;
    size_t bytes_after_sweep;
    uint32_t block_count, open_block, object_count, disabled_count;
    bool names_changed;
} world_head;

// References hold the numbers of lanes, and queries follow their order, so a world must get back
// the very lanes that it had, and no more.
static void write_catalogue(const tn_world *world, tn_writer *out)
{
    tn_write_value(out, world->lanes.count);
    tn_each (lane, &world->lanes) {
        lane_name name = {(*lane)->info, (uint32_t)(*lane)->info->id, (*lane)->ordinal};
        tn_write_value(out, name);
    }
    tn_write_value(out, world->makeups.count);
    tn_each (makeup, &world->makeups) {
        tn_write_value(out, (*makeup)->count);
        for (int i = 0; i < (*makeup)->count; i++) {
            const tn_entry *entry = &(*makeup)->entries[i];
            entry_head head = {entry->at, entry->lane->id, entry->parent};
            tn_write_value(out, head);
            tn_write_text(out, entry->name);
            tn_write_text(out, entry->picks);
        }
    }
}

bool tn_check_image(const tn_world *world, tn_reader in)
{
    uint32_t count;
    for (tn_read_value(&in, count); count > 0; count--) {
        lane_name name;
        tn_read_value(&in, name);
        if (name.info != &tn_vacant_type &&
            name.info != tn_registry_at(world->def.registry, (int)name.type_id))
            return tn_misuse(world, "old-snapshot",
                             "cannot restore a snapshot: one of its types has been replaced");
    }
    return true;
}

// Reads a make-up into the world's draft.
static bool read_draft(tn_world *world, tn_reader *in)
{
    int count;
    tn_read_value(in, count);
    if (!tn_array_reserve(world->allocator, &world->draft, (size_t)count))
        return tn_out_of_memory(world);
    world->draft.count = (uint32_t)count;
    tn_each (entry, &world->draft) {
        entry_head head;
        tn_read_value(in, head);
        const char *name = tn_read_text(in);
        const char *picks = tn_read_text(in);
        *entry = (tn_entry){.lane = world->lanes.items[head.lane - 1],
                            .name = *name ? name : NULL,
                            .picks = *picks ? picks : NULL,
                            .at = head.at,
                            .parent = head.parent};
    }
    return true;
}

// True if the world already has this catalogue, or the same with more make-ups.
static bool has_catalogue(tn_world *world, tn_reader *in)
{
    uint32_t count;
    tn_read_value(in, count);
    if (count != world->lanes.count)
        return false;
    tn_each (lane, &world->lanes) {
        lane_name name;
        tn_read_value(in, name);
        if (name.info != (*lane)->info || name.ordinal != (*lane)->ordinal)
            return false;
    }
    tn_read_value(in, count);
    for (uint32_t i = 0; i < count; i++)
        if (i >= world->makeups.count || !read_draft(world, in) ||
            !tn_is_draft(world, world->makeups.items[i]))
            return false;
    return true;
}

static bool read_catalogue(tn_world *world, tn_reader *in)
{
    tn_reader rest = *in;
    if (has_catalogue(world, &rest)) {
        *in = rest;
        return true;
    }
    tn_forget_lanes(world);
    tn_forget_makeups(world);
    uint32_t count;
    for (tn_read_value(in, count); count > 0; count--) {
        lane_name name;
        tn_read_value(in, name);
        if (!tn_append_lane(world, name.info))
            return false;
    }
    tn_read_value(in, count);
    for (uint32_t i = 0; i < count; i++)
        if (!read_draft(world, in) || (i && !tn_draft_append(world)))
            return false;
    return true;
}

static void write_marks(const tn_lane *lane, const tn_marks *marks, tn_writer *out)
{
    tn_pack_bitset(out, &marks->blocks);
    tn_each_set (block, &marks->blocks)
        tn_write_bytes(out, tn_mark_words(lane, marks, block), lane->mark_width * sizeof(uint64_t));
}

static void read_marks(const tn_lane *lane, tn_marks *marks, tn_reader *in)
{
    size_t size = lane->mark_width * sizeof(uint64_t);
    tn_each_set (block, &marks->blocks)
        memset(tn_mark_words(lane, marks, block), 0, size);
    tn_unpack_bitset(in, &marks->blocks);
    tn_each_set (block, &marks->blocks)
        tn_read_bytes(in, tn_mark_words(lane, marks, block), size);
}

static void write_lane(const tn_lane *lane, tn_writer *out)
{
    lane_head head = {.services = lane->services,
                      .block_count = lane->blocks.count,
                      .dense = lane->dense,
                      .first_born = lane->first_born,
                      .worn = lane->worn,
                      .counts_removals = lane->counts_removals,
                      .spilled = lane->rows.spill_count};
    tn_write_value(out, head);
    tn_pack_rows(out, &lane->rows);
    tn_pack_runs(out, lane->blocks.items, lane->blocks.count, sizeof(tn_lane_block));
    for (uint32_t i = 0; lane->counts_removals && i < lane->blocks.count; i++)
        if (lane->blocks.items[i].generations)
            tn_write_bytes(out, lane->blocks.items[i].generations, BLOCK_OF_NUMBERS);
    write_marks(lane, &lane->marks, out);
    write_marks(lane, &lane->later, out);
    tn_pack_bitset(out, &lane->attached_blocks);
    tn_pack_bitset(out, &lane->running_blocks);
    tn_pack_bitset(out, &lane->full_blocks);
}

// `spare` is a list of pages, each holding the address of the next.
static uint32_t *take_page(const tn_world *world, void **spare)
{
    void *page = *spare;
    if (!page)
        return tn_alloc(world->allocator, BLOCK_OF_NUMBERS);
    memcpy(spare, page, sizeof *spare);
    return page;
}

// The blocks come with the addresses that their generations had, which only say who has any. The
// lane's own pages are used again, so that reading the same image twice asks for no memory.
static bool read_lane_blocks(const tn_world *world, tn_lane *lane, const lane_head *head,
                             tn_reader *in)
{
    tn_lane_block *blocks = lane->blocks.items;
    void *spare = NULL;
    for (uint32_t i = 0; lane->counts_removals && i < lane->blocks.count; i++)
        if (blocks[i].generations)
            spare = memcpy(blocks[i].generations, &spare, sizeof spare);
    tn_unpack_runs(in, blocks, head->block_count, sizeof *blocks);
    for (uint32_t i = head->block_count; i < lane->blocks.count; i++)
        blocks[i] = (tn_lane_block){0};
    lane->counts_removals = head->counts_removals;
    bool whole = true;
    for (uint32_t i = 0; lane->counts_removals && i < head->block_count; i++) {
        if (!blocks[i].generations)
            continue;
        blocks[i].generations = whole ? take_page(world, &spare) : NULL;
        whole = blocks[i].generations && tn_read_bytes(in, blocks[i].generations, BLOCK_OF_NUMBERS);
    }
    while (spare)
        tn_free(world->allocator, take_page(world, &spare), BLOCK_OF_NUMBERS);
    return whole;
}

static bool read_lane(tn_world *world, tn_lane *lane, tn_reader *in)
{
    lane_head head;
    tn_read_value(in, head);
    if (!tn_lane_cover(world, lane, head.block_count) ||
        !tn_unpack_rows(in, world->allocator, &lane->rows) ||
        !read_lane_blocks(world, lane, &head, in))
        return tn_out_of_memory(world);
    lane->services = head.services;
    lane->dense = head.dense;
    lane->first_born = head.first_born;
    lane->worn = head.worn;
    read_marks(lane, &lane->marks, in);
    read_marks(lane, &lane->later, in);
    tn_unpack_bitset(in, &lane->attached_blocks);
    tn_unpack_bitset(in, &lane->running_blocks);
    tn_unpack_bitset(in, &lane->full_blocks);
    if (head.spilled)
        tn_each_set (block, &lane->running_blocks)
            tn_lane_summarise(lane, block);
    return true;
}

void tn_write_image(tn_world *world, tn_writer *out)
{
    write_catalogue(world, out);
    uint32_t count = world->blocks.count;
    world_head head = {.ticks = world->tick.number,
                       .random = world->random,
                       .bytes_after_sweep = world->bytes_after_sweep,
                       .block_count = count,
                       .open_block = world->open_block,
                       .object_count = world->object_count,
                       .disabled_count = world->disabled_count,
                       .names_changed = world->names_changed};
    tn_write_value(out, head);
    tn_pack_runs(out, world->generations.items, count, BLOCK_OF_NUMBERS);
    tn_pack_runs(out, world->makeup_ids.items, count, BLOCK_OF_NUMBERS);
    tn_pack_runs(out, world->blocks.items, count, sizeof(tn_object_block));
    const tn_bitset *sets[] = TN_SETS_OF(world);
    for (size_t i = 0; i < TN_COUNT_OF(sets); i++)
        tn_pack_bitset(out, sets[i]);
    const tn_rows *stores[] = TN_STORES_OF(world);
    for (size_t i = 0; i < TN_COUNT_OF(stores); i++)
        tn_pack_rows(out, stores[i]);
    tn_pack_index(out, &world->names);
    tn_log_seal(world);
    tn_pack_array(out, &world->log);
    tn_pack_array(out, &world->moves);
    tn_pack_array(out, &world->links);
    tn_pack_array(out, &world->events);
    tn_each (lane, &world->lanes)
        write_lane(*lane, out);
}

static void set_block_count(tn_world *world, uint32_t count)
{
    world->blocks.count = count;
    world->generations.count = world->makeup_ids.count = count * 64;
}

// Ends all that remembers where things were.
static void start_afresh(tn_world *world)
{
    world->log_key = 0;
    world->tag_changes++;
    world->safe_points++;
    tn_forget_short_cuts(world);
    tn_schedule_lanes(world);
    tn_refresh_lookups(world);
    tn_touch(world);
}

bool tn_read_image(tn_world *world, tn_reader *in)
{
    const tn_allocator *allocator = world->allocator;
    world_head head;
    if (!read_catalogue(world, in) || !tn_read_value(in, head) ||
        !tn_reserve_slots(world, head.block_count * 64))
        return false;
    world->tick.number = head.ticks;
    world->random = head.random;
    world->bytes_after_sweep = head.bytes_after_sweep;
    world->open_block = head.open_block;
    world->object_count = head.object_count;
    world->disabled_count = head.disabled_count;
    world->names_changed = head.names_changed;
    set_block_count(world, head.block_count);
    world->first_reused = 0;
    tn_unpack_runs(in, world->generations.items, head.block_count, BLOCK_OF_NUMBERS);
    tn_unpack_runs(in, world->makeup_ids.items, head.block_count, BLOCK_OF_NUMBERS);
    tn_unpack_runs(in, world->blocks.items, head.block_count, sizeof(tn_object_block));
    tn_bitset *sets[] = TN_SETS_OF(world);
    for (size_t i = 0; i < TN_COUNT_OF(sets); i++)
        tn_unpack_bitset(in, sets[i]);
    tn_rows *stores[] = TN_STORES_OF(world);
    for (size_t i = 0; i < TN_COUNT_OF(stores); i++)
        if (!tn_unpack_rows(in, allocator, stores[i]))
            return tn_out_of_memory(world);
    if (!tn_unpack_index(in, allocator, &world->names) ||
        !tn_unpack_array(in, allocator, &world->log) ||
        !tn_unpack_array(in, allocator, &world->moves) ||
        !tn_unpack_array(in, allocator, &world->links) ||
        !tn_unpack_array(in, allocator, &world->events))
        return tn_out_of_memory(world);
    tn_each (lane, &world->lanes)
        if (!read_lane(world, *lane, in))
            return false;
    start_afresh(world);
    return true;
}

void tn_empty_world(tn_world *world)
{
    tn_forget_lanes(world);
    tn_forget_makeups(world);
    set_block_count(world, 1);
    memset(world->generations.items, 0, BLOCK_OF_NUMBERS);
    memset(world->makeup_ids.items, 0, BLOCK_OF_NUMBERS);
    world->blocks.items[0] = (tn_object_block){.free = UINT64_MAX};
    tn_bitset *sets[] = TN_SETS_OF(world);
    for (size_t i = 0; i < TN_COUNT_OF(sets); i++)
        tn_bitset_clear(sets[i]);
    tn_bitset_add(&world->free_blocks, 0);
    tn_rows *stores[] = TN_STORES_OF(world);
    for (size_t i = 0; i < TN_COUNT_OF(stores); i++)
        tn_rows_lay_out(world->allocator, stores[i], NULL, 0, 0);
    tn_index_clear(&world->names);
    tn_blobs_free(&world->blobs);
    world->open_block = world->object_count = world->disabled_count = 0;
    world->log.count = world->moves.count = world->links.count = world->events.count = 0;
    start_afresh(world);
}
