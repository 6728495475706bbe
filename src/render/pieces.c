// The slots of pieces: taking them, giving them back, and noting which have to be placed anew.
#include "render/scenery.h"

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

// Empties every piece of a drawable, and gives back all but the first.
static void strip(tn_scenery *scenery, uint32_t first)
{
    for (uint32_t slot = first, next; slot != TN_NONE; slot = next) {
        tn_piece piece = scenery->pieces.items[slot];
        tn_block *block = block_of(scenery, slot);
        tn_piece_show(scenery, slot, false);
        block->chained &= ~tn_bit(slot);
        block->filled &= ~tn_bit(slot);
        block->filed &= ~tn_bit(slot);
        block->batch = TN_NONE;
        clear_slot(scenery, slot);
        if (piece.batch != TN_NONE)
            tn_batch_release(scenery, piece.batch);
        if (slot != first)
            tn_slots_give_back(&scenery->piece_slots, slot);
        next = piece.next;
    }
}

bool tn_drawable_begin(tn_scenery *scenery, tn_drawable_id *id)
{
    tn_world_request_redraw(scenery->world);
    if (tn_slots_hold(&scenery->piece_slots, *id)) {
        strip(scenery, id->index);
        return true;
    }
    uint32_t slot;
    if (!take_slot(scenery, &slot))
        return false;
    *id = (tn_drawable_id){slot, tn_slots_generation(&scenery->piece_slots, slot)};
    scenery->is_framed = false;
    return true;
}

bool tn_piece_add(tn_scenery *scenery, uint32_t *last, const tn_piece_def *def)
{
    uint32_t slot = *last;
    if (scenery->pieces.items[slot].batch != TN_NONE) {
        if (!take_slot(scenery, &slot))
            return false;
        scenery->pieces.items[*last].next = slot;
        block_of(scenery, *last)->chained |= tn_bit(*last);
        *last = slot;
    }
    uint32_t batch = tn_batch_acquire(scenery, def->key);
    if (batch == TN_NONE)
        return false;
    scenery->pieces.items[slot].batch = batch;
    scenery->objects.items[slot] = def->object;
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

static void stir_block(tn_scenery *scenery, uint32_t index, uint64_t slots)
{
    if (!slots || index >= scenery->blocks.count)
        return;
    scenery->blocks.items[index].stirred |= slots;
    tn_bitset_add(&scenery->stirred_blocks, index);
    for (slots &= scenery->blocks.items[index].chained; slots; slots &= slots - 1) {
        uint32_t slot = index * TN_BLOCK + tn_lowest(slots);
        while ((slot = scenery->pieces.items[slot].next) != TN_NONE)
            stir(scenery, slot);
    }
}

// Generations are not compared: a stale handle only has some piece placed where it already is.
void tn_drawables_moved(tn_world *world, const tn_drawable_id *first, size_t stride, int count)
{
    tn_scenery *scenery = tn_scenery_find(world);
    if (!scenery)
        return;
    uint32_t block = 0;
    uint64_t slots = 0;
    for (int i = 0; i < count; i++) {
        const tn_drawable_id *id = (const void *)((const char *)first + (size_t)i * stride);
        if (id->index / TN_BLOCK != block) {
            stir_block(scenery, block, slots);
            block = id->index / TN_BLOCK;
            slots = 0;
        }
        slots |= (uint64_t)(id->generation & 1) << id->index % TN_BLOCK;
    }
    stir_block(scenery, block, slots);
}

void tn_drawable_moved(tn_world *world, tn_drawable_id id)
{
    tn_drawables_moved(world, &id, 0, 1);
}
