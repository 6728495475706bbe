#include "world/object.h"

#include "world/lifetime.h"
#include "world/makeup.h"
#include "world/transform.h"

tn_object_def tn_default_object_def(void)
{
    return (tn_object_def){.rotation = TN_QUAT_IDENTITY, .scale = {1, 1, 1}, .enabled = true};
}

__attribute__((noinline)) tn_object tn_new_object_slowly(tn_world *world)
{
    if (!tn_allow_serial(world, "create an object") || !tn_find_free_slot(world))
        return TN_NO_OBJECT;
    uint32_t index =
        world->open_block * 64 + tn_lowest(world->blocks.items[world->open_block].free);
    return tn_log(world, TN_REQUEST_ATTACH, 0, index) ? tn_start_object(world, index)
                                                      : TN_NO_OBJECT;
}

void tn_discard(tn_world *world, tn_object object)
{
    tn_apply_destroy(world, object.index >> 6, tn_bit(object.index));
}

static bool keep_text(tn_world *world, const char *text, tn_string *string)
{
    return !text || !TN_IS_NULL(*string) || tn_blobs_add_string(&world->blobs, text, string) ||
           tn_out_of_memory(world);
}

static bool dress(tn_world *world, uint32_t index, const tn_object_def *def, tn_identity identity)
{
    if (!def->enabled) {
        tn_block_of(world, index)->disabled |= tn_bit(index);
        world->disabled_count++;
    }
    if (!TN_IS_NULL(def->parent) && !tn_join_family(world, index, def->parent.index))
        return false;
    if (!keep_text(world, def->name, &identity.name) ||
        !keep_text(world, def->tags, &identity.tags))
        return false;
    identity.at = def->at;
    identity.key = def->key;
    bool anonymous =
        TN_IS_NULL(identity.name) && TN_IS_NULL(identity.tags) && !def->at.file && !def->key;
    return (anonymous || tn_give_identity(world, index, identity)) &&
           tn_place_new(world, index, def);
}

tn_object tn_create_known(tn_world *world, const tn_object_def *def, tn_identity known)
{
    if (!tn_allow_serial(world, "create an object"))
        return TN_NO_OBJECT;
    if (!def)
        return tn_new_object(world);
    if (!TN_IS_NULL(def->parent) && !tn_is_alive(world, def->parent))
        return tn_stale(world, "create a child of an object"), TN_NO_OBJECT;
    uint32_t parent = TN_IS_NULL(def->parent) ? TN_NONE : def->parent.index;
    if (!tn_check_name(world->def.diagnostics, def->name, def->at) ||
        !tn_check_pose(world->def.diagnostics, def) ||
        !tn_check_name_is_free(world, parent, def->name, def->at))
        return TN_NO_OBJECT;

    tn_object object = tn_new_object(world);
    if (TN_IS_NULL(object) || dress(world, object.index, def, known))
        return object;
    tn_discard(world, object);
    return TN_NO_OBJECT;
}

tn_object tn_create(tn_world *world, const tn_object_def *def)
{
    if (TN_LIKELY(world && !def))
        return tn_new_object(world);
    return tn_create_known(world, def, (tn_identity){0});
}

// The free slots that a number of new objects will get, a block at a time.
typedef struct batch {
    uint32_t block, left;
    uint64_t mask;
} batch;

static bool next_batch(const tn_world *world, batch *at)
{
    if (!at->left)
        return false;
    at->block = tn_bitset_next(&world->free_blocks, at->block + 1);
    at->mask = world->blocks.items[at->block].free;
    while (tn_popcount(at->mask) > at->left)
        at->mask ^= tn_bit(tn_highest(at->mask));
    at->left -= tn_popcount(at->mask);
    return true;
}

// Does all that can fail, before anything is made.
static bool make_room(tn_world *world, const tn_makeup *makeup, uint32_t count)
{

    uint32_t free = 0;
    for (uint32_t block = 0;
         free < count && (block = tn_bitset_next(&world->free_blocks, block)) != TN_NONE; block++)
        free += tn_popcount(world->blocks.items[block].free);
    if (free < count && !tn_reserve_slots(world, world->generations.count + (count - free)))
        return false;
    for (int i = 0; i < makeup->count; i++) {
        tn_lane *lane = makeup->entries[i].lane;
        // Nobody holds a pointer into an empty lane, so it can grow to its size in one step.
        if (!lane->rows.live && !tn_lane_reserve(world, lane, count + 64))
            return tn_out_of_memory(world);
    }
    tn_log_seal(world);
    uint32_t entries = world->log.count;
    for (batch at = {TN_NONE, count, 0}; next_batch(world, &at); entries++)
        for (int i = 0; i < makeup->count && at.mask; i++)
            if (!tn_lane_open(world, makeup->entries[i].lane, at.block, at.mask))
                return false;
    return tn_array_reserve(world->allocator, &world->log, entries) || tn_out_of_memory(world);
}

// `values` has one for each object of the batch, or is NULL for the defaults.
static void fill_batch(tn_lane *lane, const batch *at, const char *values)
{
    tn_row_block *block = &lane->rows.blocks.items[at->block];
    size_t size = lane->type->size;
    block->live |= at->mask;
    lane->rows.live += tn_popcount(at->mask);
    if (values && at->mask == UINT64_MAX && block->paged) {
        memcpy(tn_rows_at(&lane->rows, at->block * 64), values, size * 64);
        return;
    }
    const tn_rows rows = lane->rows;
    const char *source = values ? values : lane->info->defaults;
    tn_each_bit (index, at->block, at->mask) {
        tn_copy_component(tn_rows_at(&rows, index), source, size);
        source += values ? size : 0;
    }
}

static void start_batch(tn_world *world, const batch *at, uint32_t makeup, tn_object *objects)
{
    world->log.items[world->log.count++] =
        (tn_request){at->mask, at->block, tn_request_what(TN_REQUEST_ATTACH, 0)};
    tn_occupy_slots(world, at->block, at->mask);
    uint32_t first = at->block * 64;
    uint32_t *restrict generations = world->generations.items + first;
    uint32_t *restrict makeups = world->makeup_ids.items + first;
    if (at->mask == UINT64_MAX) {
        for (uint32_t i = 0; i < 64; i++)
            generations[i]++, makeups[i] = makeup;
        for (uint32_t i = 0; objects && i < 64; i++)
            objects[i] = (tn_object){first + i, generations[i]};
        return;
    }
    tn_each_bit (i, 0, at->mask) {
        generations[i]++, makeups[i] = makeup;
        if (objects)
            *objects++ = (tn_object){first + i, generations[i]};
    }
}

bool tn_create_many(tn_world *world, int count, const tn_type *const *types, int type_count,
                    const void *const *values, tn_object *objects)
{
    if (!tn_allow_serial(world, "create objects"))
        return false;
    if (count < 0 || type_count < 0 || (type_count && !types))
        return tn_misuse(world, "bad-argument",
                         "cannot create objects: a count is negative, or the types are NULL");
    bool drafted = tn_draft_from(world, world->makeups.items[0]);
    for (int i = 0; drafted && i < type_count; i++)
        drafted = tn_draft_add(world, &(tn_component_def){.type = types[i]});
    const tn_makeup *makeup = drafted ? tn_draft_finish(world) : NULL;
    if (!makeup || !make_room(world, makeup, (uint32_t)count))
        return false;

    size_t done = 0;
    for (batch at = {TN_NONE, (uint32_t)count, 0}; next_batch(world, &at);
         done += tn_popcount(at.mask)) {
        if (!at.mask)
            continue;
        start_batch(world, &at, makeup->id, objects ? objects + done : NULL);
        for (int i = 0; i < type_count; i++)
            fill_batch(makeup->entries[i].lane, &at,
                       values && values[i] ? (const char *)values[i] + done * types[i]->size
                                           : NULL);
    }
    return true;
}

bool tn_destroy(tn_world *world, tn_object object)
{
    if (!tn_is_alive(world, object))
        return false;
    tn_object_block *block = tn_block_of(world, object.index);
    if (block->doomed & tn_bit(object.index))
        return true;
    if (!tn_log(world, TN_REQUEST_DESTROY, 0, object.index))
        return false;
    block->doomed |= tn_bit(object.index);
    return true;
}

bool tn_exists(const tn_world *world, tn_object object)
{
    return tn_is_alive(world, object);
}

uint32_t tn_object_count(const tn_world *world)
{
    return world ? world->object_count : 0;
}
