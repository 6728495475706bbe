// The tree over the pieces at rest, with which culling costs what is in view and not what exists.
//
// It is built whole and never mended. A piece that stirs or goes is only hidden in it.
#include "render/scenery.h"

#include <assert.h>

enum { FEWEST = 256, PATIENCE = 32 };

static uint64_t resting(const tn_block *block)
{
    return block->filled & ~block->stirred;
}

// Puts two zero bits before each of ten.
static uint32_t spread_bits(float share)
{
    uint32_t bits = share > 0 ? (uint32_t)fminf(share, 1023) : 0;
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

// Lists the pieces in `solid`, each with its place along Morton's curve.
static void collect(tn_scenery *scenery)
{
    tn_vec3 low = TN_NO_LOW, high = TN_NO_HIGH;
    scenery->solid.count = 0;
    for (uint32_t index = 0; index < scenery->blocks.count; index++) {
        tn_block *block = &scenery->blocks.items[index];
        block->filed = resting(block);
        tn_bitset_put(&scenery->loose_blocks, index, block->filed != block->filled);
        for (uint64_t slots = block->filed; slots; slots &= slots - 1) {
            uint32_t slot = index * TN_BLOCK + tn_lowest(slots);
            tn_box_enclose((tn_box){.center = scenery->boxes.items[slot].center}, &low, &high);
            scenery->solid.items[scenery->solid.count++].index = slot;
        }
    }
    tn_vec3 size = tn_vec3_sub(high, low);
    float scale = 1024 / fmaxf(fmaxf(size.x, size.y), fmaxf(size.z, 1e-6f));
    tn_each (item, &scenery->solid) {
        tn_vec3 at =
            tn_vec3_scale(tn_vec3_sub(scenery->boxes.items[item->index].center, low), scale);
        item->key = spread_bits(at.y) << 2 | spread_bits(at.z) << 1 | spread_bits(at.x);
    }
}

static void add_levels(tn_scenery *scenery)
{
    tn_tree *tree = &scenery->tree;
    assert(tree->boxes.items);
    tree->boxes.count = 0;
    tree->levels = 0;
    for (uint32_t below = tree->entries.count; below > 1 || tree->levels == 0; tree->levels++) {
        const tn_box *children =
            tree->levels ? tree->boxes.items + tree->level_starts[tree->levels - 1] : NULL;
        for (uint32_t first = 0; first < below; first += TN_TREE_FAN) {
            tn_vec3 low = TN_NO_LOW, high = TN_NO_HIGH;
            for (uint32_t i = first; i < TN_MIN(first + TN_TREE_FAN, below); i++)
                tn_box_enclose(children ? children[i] : tree->entries.items[i].box, &low, &high);
            tree->boxes.items[tree->boxes.count++] = tn_box_between(low, high);
        }
        below = tree->boxes.count - tree->level_starts[tree->levels];
        tree->level_starts[tree->levels + 1] = tree->boxes.count;
    }
}

static void file(tn_scenery *scenery, uint32_t entry, uint32_t slot)
{
    const tn_block *block = &scenery->blocks.items[slot / TN_BLOCK];
    uint32_t kind =
        scenery->pieces.items[slot].batch * 2 + (block->mirrored >> slot % TN_BLOCK & 1);
    scenery->links.items[slot].entry = entry;
    scenery->tree.entries.items[entry] =
        (tn_tree_entry){scenery->boxes.items[slot], slot, kind & (2 * TN_MAX_BATCHES - 1),
                        block->shown >> slot % TN_BLOCK & 1, block->casters >> slot % TN_BLOCK & 1};
}

void tn_tree_drop(tn_scenery *scenery, uint32_t block, uint64_t slots)
{
    uint64_t *filed = &scenery->blocks.items[block].filed;
    for (uint64_t left = *filed & slots; left; left &= left - 1) {
        uint32_t entry = scenery->links.items[block * TN_BLOCK + tn_lowest(left)].entry;
        scenery->tree.entries.items[entry].shown = false;
    }
    *filed &= ~slots;
}

static bool build(tn_scenery *scenery)
{
    const tn_allocator *allocator = scenery->allocator;
    tn_tree *tree = &scenery->tree;
    uint32_t most = scenery->piece_slots.used;
    if (!tn_array_reserve(allocator, &scenery->solid, most) ||
        !tn_array_reserve(allocator, &scenery->spare, most) ||
        !tn_array_reserve(allocator, &tree->entries, most) ||
        !tn_array_reserve(allocator, &tree->boxes,
                          most / (TN_TREE_FAN - 1) + TN_COUNT_OF(tree->level_starts)))
        return tn_scenery_out_of_memory(scenery);
    collect(scenery);
    tree->entries.count = scenery->solid.count;
    const tn_sort_item *sorted =
        tn_sort_by_key(scenery->solid.items, scenery->spare.items, tree->entries.count);
    for (uint32_t i = 0; i < tree->entries.count; i++)
        file(scenery, i, sorted[i].index);
    add_levels(scenery);
    tree->debt = 0;
    return true;
}

bool tn_tree_update(tn_scenery *scenery)
{
    tn_tree *tree = &scenery->tree;
    uint32_t loose = 0, at_rest = 0;
    tn_each_set (index, &scenery->loose_blocks) {
        const tn_block *block = &scenery->blocks.items[index];
        loose += tn_popcount(block->filled & ~block->filed);
        at_rest += tn_popcount(resting(block) & ~block->filed);
    }
    // Entries whose pieces have left cost a look, as loose pieces at rest do.
    uint32_t filed = scenery->piece_slots.used - loose;
    uint32_t waste = at_rest + (tree->entries.count > filed ? tree->entries.count - filed : 0);
    if (waste < FEWEST)
        return true;
    tree->debt += waste;
    return (scenery->draws > 1 && tree->debt < (uint64_t)scenery->piece_slots.used * PATIENCE) ||
           build(scenery);
}
