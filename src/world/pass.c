#include "world/pass.h"

static uint64_t members(const tn_lane *lane, uint32_t block, bool even_disabled)
{
    if (block >= lane->blocks.count)
        return 0;
    return even_disabled ? lane->blocks.items[block].attached : lane->blocks.items[block].running;
}

static inline uint64_t matches(const tn_pass *pass, uint32_t block)
{
    uint64_t mask = UINT64_MAX;
    for (int i = 0; i < pass->lane_count; i++)
        mask &= members(pass->lanes[i], block, pass->even_disabled >> i & 1);
    if (!mask)
        return 0;
    if (pass->changed)
        mask &= tn_mark_words(pass->lanes[0], &pass->lanes[0]->marks, block)[TN_MARK_ANY];
    if (pass->moved)
        mask &= pass->world->blocks.items[block].moved;
    for (int i = 0; i < pass->without_count; i++)
        tn_each (lane, &pass->without[i]->lanes)
            mask &= ~members(*lane, block, pass->even_disabled & TN_EVEN_DISABLED_WITHOUT);
    return mask;
}

void tn_pass_start(tn_pass *pass, uint32_t first_block, uint32_t end_block)
{
    int rarest = 0;
    for (int i = 1; i < pass->lane_count; i++)
        if (pass->lanes[i]->rows.live < pass->lanes[rarest]->rows.live)
            rarest = i;
    const tn_lane *lane = pass->lanes[rarest];
    if (pass->changed)
        pass->blocks = &pass->lanes[0]->marks.blocks;
    else if (pass->moved && lane->rows.live > 64)
        pass->blocks = &pass->world->moved_blocks;
    else
        pass->blocks =
            pass->even_disabled >> rarest & 1 ? &lane->attached_blocks : &lane->running_blocks;
    pass->next_block = first_block;
    pass->end_block = end_block;
    pass->left = 0;
}

static inline bool enter_next_block(tn_pass *pass)
{
    while (!pass->left) {
        pass->block = tn_bitset_next(pass->blocks, pass->next_block);
        if (pass->block >= pass->end_block)
            return false;
        pass->next_block = pass->block + 1;
        pass->left = matches(pass, pass->block);
    }
    return true;
}

// Takes the block's lowest matches, for as long as they are neighbours in every lane.
static inline uint32_t take_neighbours(tn_pass *pass)
{
    uint64_t left = pass->left, first = left & -left, breaks = 0;
    for (int i = 0; i < pass->lane_count; i++) {
        uint64_t stored = pass->lanes[i]->rows.blocks.items[pass->block].stored;
        breaks |= stored & first ? stored ^ left : stored | ~left;
    }
    breaks &= -first;
    uint64_t taken = left & ((breaks & -breaks) - 1);
    pass->left = left ^ taken;
    return tn_popcount(taken);
}

// Takes the blocks from this one on that are full in every lane, 64 blocks at a step.
static uint32_t take_full_blocks(tn_pass *pass)
{
    uint32_t end = pass->block;
    for (uint64_t full = UINT64_MAX; full == UINT64_MAX && end < pass->end_block;) {
        for (int i = 0; i < pass->lane_count; i++) {
            const tn_bitset *set = &pass->lanes[i]->full_blocks;
            full &= end >> 6 < set->words.count ? set->words.items[end >> 6] : 0;
        }
        full |= tn_below(end);
        end = (end & ~63u) + (full == UINT64_MAX ? 64 : tn_lowest(~full));
    }
    end = TN_MIN(end, pass->end_block);
    if (end == pass->block)
        return take_neighbours(pass);
    pass->left = 0;
    pass->next_block = end;
    return (end - pass->block) * 64;
}

// True if the block's next match directly follows the span in every lane, and its object's index is
// found in the same way.
static inline bool continues(const tn_pass *pass, const tn_span *span)
{
    uint32_t index = pass->block * 64 + tn_lowest(pass->left);
    bool counted = pass->lanes[0]->rows.blocks.items[pass->block].paged;
    if (span->owners ? counted : !counted || index != span->first + span->count)
        return false;
    for (int i = 0; i < pass->lane_count; i++) {
        const tn_rows *rows = &pass->lanes[i]->rows;
        if (!(rows->blocks.items[pass->block].stored & tn_bit(index)) ||
            tn_rows_at(rows, index) != (char *)span->data[i] + (size_t)span->count * rows->stride)
            return false;
    }
    return true;
}

bool tn_pass_next(tn_pass *pass, tn_span *span)
{
    if (!enter_next_block(pass))
        return false;
    uint32_t index = pass->block * 64 + tn_lowest(pass->left);
    bool spilled = false;
    for (int i = 0; i < pass->lane_count; i++) {
        const tn_rows *rows = &pass->lanes[i]->rows;
        span->data[i] = tn_rows_at(rows, index);
        spilled |= !(rows->blocks.items[pass->block].stored & tn_bit(index));
    }
    const tn_rows *rows = &pass->lanes[0]->rows;
    const tn_row_block *block = &rows->blocks.items[pass->block];
    span->first = index;
    span->owners = !block->paged && (block->stored & tn_bit(index))
                       ? rows->owners + block->first + tn_popcount(block->stored & tn_below(index))
                       : NULL;
    if (pass->singly) {
        pass->left &= pass->left - 1;
        span->count = 1;
        return true;
    }

    bool filtered = pass->changed || pass->moved || pass->without_count;
    span->count = 0;
    do
        span->count +=
            pass->left == UINT64_MAX && !filtered ? take_full_blocks(pass) : take_neighbours(pass);
    while (!pass->left && !spilled && !pass->changed && enter_next_block(pass) &&
           continues(pass, span));
    return true;
}
