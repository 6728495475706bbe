// The commit of transforms. It takes the dirty objects in the order of their indices, which reads
// memory in order and nearly always meets a parent before its children. A child that it met too
// early is made dirty again by its parent.
#include "world/transform.h"

static void dirty_children(tn_world *world, uint32_t child, bool jumping)
{
    for (; child != TN_NONE;
         child = ((const tn_family *)tn_rows_at(&world->families, child))->next) {
        tn_make_dirty(world, child);
        if (jumping)
            tn_block_of(world, child)->jumping |= tn_bit(child);
    }
}

// False if the world transform stays as it is.
static inline bool place(tn_world *world, tn_object_block *block, uint32_t index, uint32_t parent)
{
    uint64_t bit = tn_bit(index);
    tn_transform *transform = tn_rows_find(&world->transforms, index);
    if (!transform) {
        block->moved = tn_block_of(world, parent)->moved & tn_bit(parent) ? block->moved | bit
                                                                          : block->moved & ~bit;
        return true;
    }
    transform->committed = transform->pending;
    tn_affine placement = tn_pose_affine(&transform->pending);
    if (parent != TN_NONE)
        placement = tn_affine_mul(*tn_placement(world, parent), placement);

    int newer = !!(block->flipped & bit);
    if (tn_same_placement(&placement, &transform->world[newer]))
        return false;
    if (TN_LIKELY(!(block->moved & bit))) {
        transform->world[!newer] = placement;
        block->flipped ^= bit;
        block->moved |= bit;
    } else {
        transform->world[newer] = placement;
        if (tn_same_placement(&placement, &transform->world[!newer]))
            block->moved &= ~bit;
    }
    return true;
}

static void commit_block(tn_world *world, uint32_t number)
{
    tn_object_block *block = &world->blocks.items[number];
    while (block->dirty) {
        uint32_t index = number * 64 + tn_lowest(block->dirty);
        block->dirty &= block->dirty - 1;
        tn_family family = tn_family_of(world, index);
        if (place(world, block, index, family.parent))
            dirty_children(world, family.first_child,
                           (block->jumping | block->jumped) & tn_bit(index));
    }
    block->jumped |= block->jumping;
    block->jumping = 0;
    tn_bitset_remove(&world->dirty_blocks, number);
    tn_bitset_add(&world->moved_blocks, number);
    if (block->moved)
        tn_touch(world);
}

void tn_commit_transforms(tn_world *world)
{
    tn_each_set (number, &world->moved_blocks) {
        tn_object_block *block = &world->blocks.items[number];
        // What moved was drawn part of the way there, and has still to be drawn at rest.
        if (block->moved)
            tn_touch(world);
        block->moved = block->jumped = 0;
        tn_bitset_remove(&world->moved_blocks, number);
    }
    while (tn_bitset_next(&world->dirty_blocks, 0) != TN_NONE)
        tn_each_set (number, &world->dirty_blocks)
            commit_block(world, number);
}
