// The slots of pieces: taking them, giving them back, and noting which have to be placed anew.
#include "render/scenery.h"

#include "world/placements.h"

#include <string.h>

static tn_block *block_of(const tn_scenery *scenery, uint32_t slot)
{
    return &scenery->blocks.items[slot / TN_BLOCK];
}

static void put_bit(uint64_t *word, uint32_t slot, bool set)
{
    *word = set ? *word | tn_bit(slot) : *word & ~tn_bit(slot);
}

void tn_piece_damage(tn_scenery *scenery, uint32_t slot)
{
    const tn_block *block = block_of(scenery, slot);
    scenery->revision++;
    if (!(block->casters & block->shown & tn_bit(slot)) ||
        scenery->boxes.items[slot].extent.x < 0 || scenery->damage_count > TN_MAX_DAMAGE)
        return;
    if (scenery->damage_count < TN_MAX_DAMAGE)
        scenery->damage[scenery->damage_count] = scenery->boxes.items[slot];
    scenery->damage_count++;
}

void tn_piece_show(tn_scenery *scenery, uint32_t slot, bool shown)
{
    tn_block *block = block_of(scenery, slot);
    if (shown == ((block->shown & tn_bit(slot)) != 0))
        return;
    block->shown |= tn_bit(slot);
    tn_piece_damage(scenery, slot);
    put_bit(&block->shown, slot, shown);
    if (block->filed & tn_bit(slot))
        scenery->tree.entries.items[scenery->links.items[slot].entry].shown = shown;
    scenery->shown_count = shown ? scenery->shown_count + 1 : scenery->shown_count - 1;
}

static void stir(tn_scenery *scenery, uint32_t slot)
{
    block_of(scenery, slot)->stirred |= tn_bit(slot);
    tn_bitset_add(&scenery->stirred_blocks, slot / TN_BLOCK);
}

static void clear_slot(tn_scenery *scenery, uint32_t slot)
{
    scenery->pieces.items[slot] = (tn_piece){TN_NONE, TN_NONE};
    scenery->objects.items[slot] = (tn_object){0};
    scenery->boxes.items[slot] = TN_EMPTY_BOX;
}

static bool add_block(tn_scenery *scenery)
{
    const tn_allocator *allocator = scenery->allocator;
    uint32_t blocks = scenery->blocks.count + 1, slots = blocks * TN_BLOCK;
    if (!tn_array_extend(allocator, &scenery->pieces, slots) ||
        !tn_array_extend(allocator, &scenery->objects, slots) ||
        !tn_array_extend(allocator, &scenery->locals, slots) ||
        !tn_array_extend(allocator, &scenery->links, slots) ||
        !tn_array_extend(allocator, &scenery->looks, slots) ||
        !tn_array_extend(allocator, &scenery->boxes, slots))
        return false;
    for (uint32_t slot = slots - TN_BLOCK; slot < slots; slot++)
        clear_slot(scenery, slot);
    return tn_bitset_cover(allocator, &scenery->stirred_blocks, blocks) &&
           tn_bitset_cover(allocator, &scenery->loose_blocks, blocks) &&
           tn_array_push(allocator, &scenery->blocks, (tn_block){.batch = TN_NONE});
}

static bool take_slot(tn_scenery *scenery, uint32_t *slot)
{
    return ((scenery->piece_slots.used < scenery->blocks.count * TN_BLOCK || add_block(scenery)) &&
            tn_slots_take_index(scenery->allocator, &scenery->piece_slots, slot)) ||
           tn_scenery_out_of_memory(scenery);
}

static uint32_t *first_rider(const tn_scenery *scenery, uint32_t object)
{
    return &scenery->riders.items[object / TN_BLOCK].first[object % TN_BLOCK];
}

static bool mount(tn_scenery *scenery, uint32_t slot, tn_object object)
{
    if (!tn_exists(scenery->world, object))
        return true;
    while (scenery->riders.count <= object.index / TN_BLOCK) {
        tn_riders none = {0};
        memset(none.first, 0xff, sizeof none.first);
        if (!tn_array_push(scenery->allocator, &scenery->riders, none))
            return tn_scenery_out_of_memory(scenery);
    }
    uint32_t *first = first_rider(scenery, object.index);
    scenery->objects.items[slot] = object;
    scenery->links.items[slot] = (tn_links){.before = TN_NONE, .after = *first};
    if (*first != TN_NONE)
        scenery->links.items[*first].before = slot;
    *first = slot;
    return true;
}

static void dismount(tn_scenery *scenery, uint32_t slot)
{
    if (TN_IS_NULL(scenery->objects.items[slot]))
        return;
    tn_links *links = scenery->links.items, own = links[slot];
    if (own.before == TN_NONE)
        *first_rider(scenery, scenery->objects.items[slot].index) = own.after;
    else
        links[own.before].after = own.after;
    if (own.after != TN_NONE)
        links[own.after].before = own.before;
}

// Empties every piece of a drawable, and gives back all but the first.
static void strip(tn_scenery *scenery, uint32_t first)
{
    dismount(scenery, first);
    for (uint32_t slot = first, next; slot != TN_NONE; slot = next) {
        tn_piece piece = scenery->pieces.items[slot];
        tn_block *block = block_of(scenery, slot);
        tn_piece_show(scenery, slot, false);
        block->filled &= ~tn_bit(slot);
        tn_tree_drop(scenery, slot / TN_BLOCK, tn_bit(slot));
        block->batch = TN_NONE;
        clear_slot(scenery, slot);
        if (piece.batch != TN_NONE)
            tn_batch_release(scenery, piece.batch);
        if (slot != first)
            tn_slots_give_back(&scenery->piece_slots, slot);
        next = piece.next;
    }
}

bool tn_drawable_begin(tn_scenery *scenery, tn_drawable_id *id, tn_object object)
{
    tn_world_request_redraw(scenery->world);
    if (tn_slots_hold(&scenery->piece_slots, *id)) {
        strip(scenery, id->index);
        return mount(scenery, id->index, object);
    }
    uint32_t slot = TN_NONE;
    if (!take_slot(scenery, &slot))
        return false;
    *id = (tn_drawable_id){slot, tn_slots_generation(&scenery->piece_slots, slot)};
    scenery->is_framed = false;
    return mount(scenery, slot, object);
}

bool tn_piece_add(tn_scenery *scenery, uint32_t *last, const tn_piece_def *def)
{
    uint32_t slot = *last;
    if (scenery->pieces.items[slot].batch != TN_NONE) {
        if (!take_slot(scenery, &slot))
            return false;
        scenery->pieces.items[*last].next = slot;
        scenery->objects.items[slot] = scenery->objects.items[*last];
        *last = slot;
    }
    uint32_t batch = tn_batch_acquire(scenery, def->key);
    if (batch == TN_NONE)
        return false;
    scenery->pieces.items[slot].batch = batch;
    scenery->locals.items[slot] = def->local;
    scenery->looks.items[slot] = def->look;

    tn_block *block = block_of(scenery, slot);
    bool is_blended = scenery->batches.items[batch].features & TN_WITH_BLENDING;
    put_bit(&block->casters, slot, def->casts_shadow && !is_blended);
    put_bit(&block->offset, slot, !tn_same_affine(def->local, TN_AFFINE_IDENTITY));
    block->filled |= tn_bit(slot);
    block->restyled = true;
    tn_piece_show(scenery, slot, !def->hidden);
    stir(scenery, slot);
    return true;
}

void tn_drawable_remove(tn_world *world, tn_drawable_id id)
{
    tn_scenery *scenery = TN_IS_NULL(id) ? NULL : tn_scenery_find(world);
    if (!scenery || !tn_slots_hold(&scenery->piece_slots, id))
        return;
    strip(scenery, id.index);
    tn_slots_give_back(&scenery->piece_slots, id.index);
    tn_world_request_redraw(world);
}

static void stir_drawable(tn_scenery *scenery, uint32_t first)
{
    for (uint32_t slot = first; slot != TN_NONE; slot = scenery->pieces.items[slot].next)
        stir(scenery, slot);
}

void tn_drawable_moved(tn_world *world, tn_drawable_id id)
{
    tn_scenery *scenery = tn_scenery_find(world);
    if (scenery && tn_slots_hold(&scenery->piece_slots, id))
        stir_drawable(scenery, id.index);
}

// What keeps moving stays stirred, and so costs nothing here.
void tn_pieces_follow(tn_scenery *scenery)
{
    uint64_t moved;
    for (uint32_t block = 0;
         (block = tn_next_moved_block(scenery->world, block, &moved)) < scenery->riders.count;
         block++) {
        tn_riders *riders = &scenery->riders.items[block];
        for (uint64_t woken = moved & riders->resting; woken; woken &= woken - 1) {
            for (uint32_t slot = riders->first[tn_lowest(woken)]; slot != TN_NONE;
                 slot = scenery->links.items[slot].after)
                stir_drawable(scenery, slot);
        }
        riders->resting &= ~moved;
    }
}
