// Draw lists: culling the pieces, and sorting them into runs.
#include "render/scenery.h"

#include <stdlib.h>
#include <string.h>

// A solid piece's key is its batch, whether it is mirrored, then this many bits of its depth.
enum { DEPTH_BITS = 12 };
// In an item's index, which is a slot: it stands for all of that slot's block.
#define WHOLE_BLOCK (1u << 31)

// The bits of a positive float sort as it does, and grow as its logarithm.
static uint32_t depth_bits(const tn_list_query *query, tn_vec3 point)
{
    float depth =
        tn_clamp(tn_vec3_dot(tn_vec3_sub(point, query->eye), query->forward), 0, 60000) + 1;
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return (bits - (127u << 23)) << 5;
}

static uint32_t solid_key(uint32_t kind, uint32_t depth)
{
    return kind << DEPTH_BITS | depth >> (32 - DEPTH_BITS);
}

// A piece's batch, then a bit for whether it is mirrored.
static uint32_t kind_of(const tn_scenery *scenery, uint32_t slot)
{
    return scenery->pieces.items[slot].batch * 2 +
           (scenery->blocks.items[slot / TN_BLOCK].mirrored >> slot % TN_BLOCK & 1);
}

static inline void add_item(tn_scenery *scenery, uint32_t slot, uint32_t kind, uint32_t depth)
{
    if (scenery->batches.items[kind / 2].features & TN_WITH_BLENDING)
        scenery->blended.items[scenery->blended.count++] = (tn_sort_item){~depth, slot};
    else
        scenery->solid.items[scenery->solid.count++] = (tn_sort_item){solid_key(kind, depth), slot};
}

// `inside` says that the node is known to be wholly in the frustum.
static void cull_filed(tn_scenery *scenery, const tn_list_query *query, int level, uint32_t node,
                       bool inside)
{
    const tn_tree *tree = &scenery->tree;
    tn_box box = tree->boxes.items[tree->level_starts[level] + node];
    if (!inside && !tn_frustum_touches(&query->frustum, box))
        return;
    inside = inside || tn_frustum_holds(&query->frustum, box);
    uint32_t below =
        level ? tree->level_starts[level] - tree->level_starts[level - 1] : tree->entries.count;
    for (uint32_t i = node * TN_TREE_FAN; i < TN_MIN((node + 1) * TN_TREE_FAN, below); i++) {
        if (level > 0) {
            cull_filed(scenery, query, level - 1, i, inside);
            continue;
        }
        const tn_tree_entry *entry = &tree->entries.items[i];
        if (entry->shown && (entry->casts || !query->casters_only) &&
            (inside || tn_frustum_touches(&query->frustum, entry->box)))
            add_item(scenery, entry->slot, entry->kind, depth_bits(query, entry->box.center));
    }
}

static void cull_loose(tn_scenery *scenery, const tn_list_query *query, uint32_t index)
{
    const tn_block *block = &scenery->blocks.items[index];
    uint64_t slots =
        block->shown & ~block->filed & (query->casters_only ? block->casters : UINT64_MAX);
    if (!slots || !tn_frustum_touches(&query->frustum, block->box))
        return;
    bool inside = tn_frustum_holds(&query->frustum, block->box);
    if (inside && slots == UINT64_MAX && block->batch != TN_NONE && !block->mirrored &&
        !(scenery->batches.items[block->batch].features & TN_WITH_BLENDING)) {
        scenery->solid.items[scenery->solid.count++] =
            (tn_sort_item){solid_key(block->batch * 2, depth_bits(query, block->box.center)),
                           index * TN_BLOCK | WHOLE_BLOCK};
        return;
    }
    const tn_frustum frustum = query->frustum;
    for (; slots; slots &= slots - 1) {
        uint32_t slot = index * TN_BLOCK + tn_lowest(slots);
        const tn_box *box = &scenery->boxes.items[slot];
        if (inside || tn_frustum_touches(&frustum, *box))
            add_item(scenery, slot, kind_of(scenery, slot), depth_bits(query, box->center));
    }
}

// Fills `solid` and `blended`.
static bool cull(tn_scenery *scenery, const tn_list_query *query)
{
    if (!tn_array_reserve(scenery->allocator, &scenery->solid, scenery->shown_count) ||
        !tn_array_reserve(scenery->allocator, &scenery->blended, scenery->shown_count))
        return false;
    scenery->solid.count = scenery->blended.count = 0;
    if (scenery->tree.entries.count > 0)
        cull_filed(scenery, query, scenery->tree.levels - 1, 0, false);
    tn_each_set (block, &scenery->loose_blocks)
        cull_loose(scenery, query, block);
    return true;
}

static uint32_t slots_in(uint32_t entry)
{
    return entry & WHOLE_BLOCK ? TN_BLOCK : 1;
}

// Sorts the items into the list's `entries`. Clears `*same` if that changes what was there.
static bool add_runs(tn_scenery *scenery, tn_draw_list *list, uint32_t *entries,
                     tn_sort_items *unsorted, bool *same)
{
    const tn_sort_item *items =
        tn_sort_by_key(unsorted->items, scenery->spare.items, unsorted->count);
    tn_run_of_slots *run = NULL;
    uint32_t at = list->slot_count, changes = 0;
    for (uint32_t i = 0; i < unsorted->count; i++) {
        uint32_t slot = items[i].index & ~WHOLE_BLOCK, kind = items[i].key >> DEPTH_BITS;
        if (unsorted == &scenery->blended)
            kind = kind_of(scenery, slot);
        if (!run || run->batch * 2 + run->mirrored != kind) {
            uint32_t order = items[i].key & ((1 << DEPTH_BITS) - 1);
            if (scenery->batches.items[kind / 2]
                    .key.terrain) // Much stands on it, and little behind.
                order += 1 << DEPTH_BITS;
            if (!tn_array_push(scenery->allocator, &list->runs,
                               (tn_run_of_slots){kind / 2, at, 0, order, kind % 2}))
                return false;
            run = &list->runs.items[list->runs.count - 1];
        }
        changes |= entries[i] ^ items[i].index;
        entries[i] = items[i].index;
        at += slots_in(entries[i]);
        run->count = at - run->first;
    }
    list->slot_count = at;
    *same = *same && !changes;
    return true;
}

static int nearer_first(const void *a, const void *b)
{
    const tn_run_of_slots *left = a, *right = b;
    if (left->order != right->order)
        return left->order < right->order ? -1 : 1;
    return left->first < right->first ? -1 : 1;
}

static bool arrange(tn_scenery *scenery, tn_draw_list *list, bool *same)
{
    uint32_t solid = scenery->solid.count, blended = scenery->blended.count;
    *same = list->entries.count == solid + blended;
    list->slot_count = list->runs.count = list->solid_runs = 0;
    if (!tn_array_reserve(scenery->allocator, &scenery->spare, TN_MAX(solid, blended)) ||
        !tn_array_extend(scenery->allocator, &list->entries, solid + blended))
        return false;
    list->entries.count = solid + blended;
    if (list->entries.count == 0)
        return true;
    if (!add_runs(scenery, list, list->entries.items, &scenery->solid, same))
        return false;
    list->solid_runs = list->runs.count;
    if (list->solid_runs > 1)
        qsort(list->runs.items, list->solid_runs, sizeof *list->runs.items, nearer_first);
    return add_runs(scenery, list, list->entries.items + solid, &scenery->blended, same);
}

static bool upload_slots(tn_scenery *scenery, tn_draw_list *list)
{
    if (!tn_array_reserve(scenery->allocator, &scenery->listed_slots, list->slot_count))
        return tn_scenery_out_of_memory(scenery);
    uint32_t *slots = scenery->listed_slots.items, count = 0;
    tn_each (entry, &list->entries)
        for (uint32_t i = 0, end = slots_in(*entry); i < end; i++)
            slots[count++] = (*entry & ~WHOLE_BLOCK) + i;
    size_t size = count * sizeof *slots;
    return (size <= list->buffer.size || tn_buffer_fit(scenery->graphics, &list->buffer,
                                                       SDL_GPU_BUFFERUSAGE_VERTEX, 2 * size)) &&
           tn_upload_bytes(scenery->graphics, &list->buffer, 0, slots, size);
}

static bool upload(tn_scenery *scenery, tn_draw_list *list, bool same)
{
    tn_each (run, &list->runs) {
        if (!tn_batch_upload(scenery, &scenery->batches.items[run->batch]))
            return false;
    }
    return same || list->slot_count == 0 || upload_slots(scenery, list);
}

bool tn_list_pieces(tn_scenery *scenery, tn_draw_list *list, const tn_list_query *query)
{
    bool same = false;
    if (((cull(scenery, query) && arrange(scenery, list, &same)) ||
         tn_scenery_out_of_memory(scenery)) &&
        upload(scenery, list, same))
        return true;
    list->entries.count = list->runs.count = list->solid_runs = list->slot_count = 0;
    return false;
}
