#include "world/placements.h"

#include "world/transform.h"

#include <string.h>

// It reads the float after the vector too.
static inline tn_column column_at(const void *vector)
{
    tn_column column;
    memcpy(&column, vector, sizeof column);
    return column;
}

static inline tn_column column_of(tn_vec3 v)
{
    return (tn_column){v.x, v.y, v.z, 0};
}

// The first of `count` rows of one block, if all are there and lie side by side.
static const void *rows_in_line(const tn_rows *rows, uint32_t index, uint32_t count, uint64_t mask)
{
    if (mask & ~tn_rows_live(rows, index >> 6))
        return NULL;
    const tn_row_block *block = &rows->blocks.items[index >> 6];
    return block->paged || count == 1 || !(mask & ~block->stored) ? tn_rows_at(rows, index) : NULL;
}

// How many of the objects are alive and follow each other in one block.
static uint32_t count_in_line(const tn_world *world, const tn_object *objects, uint32_t count)
{
    uint32_t first = objects[0].index;
    if (!tn_is_alive(world, objects[0]))
        return 0;
    count = TN_MIN(count, TN_MIN(64 - (first & 63), world->generations.count - first));
    if (count == 1 || objects[1].index != first + 1)
        return 1;
    const uint32_t *generations = world->generations.items + first;
    uint32_t differs = 0, length = 1;
    for (uint32_t i = 0; i < count; i++)
        differs |= (objects[i].index ^ (first + i)) | (objects[i].generation ^ generations[i]) |
                   (~generations[i] & 1);
    if (!differs)
        return count;
    while (objects[length].index == first + length && tn_is_alive(world, objects[length]))
        length++;
    return length;
}

static inline tn_column lengths_of(tn_column x, tn_column y, tn_column z)
{
    x *= x, y *= y, z *= z;
    tn_column squares = (tn_column){x[0], y[0], z[0], 1} + (tn_column){x[1], y[1], z[1], 0} +
                        (tn_column){x[2], y[2], z[2], 0};
    for (int i = 0; i < 4; i++)
        squares[i] = sqrtf(squares[i]);
    return squares;
}

// Blends lengths apart from directions, as tn_interpolated does.
static inline void blend_axes(tn_columns *now, const tn_axes *former, float alpha)
{
    tn_column x = column_at(&former->x), y = column_at(&former->y), z = column_of(former->z);
    tn_column before = lengths_of(x, y, z), after = lengths_of(now->x, now->y, now->z);
    x += (now->x - x) * alpha, y += (now->y - y) * alpha, z += (now->z - z) * alpha;
    tn_column stretch = (before + (after - before) * alpha) / (lengths_of(x, y, z) + 1e-30f);
    now->x = x * stretch[0], now->y = y * stretch[1], now->z = z * stretch[2];
}

// False if their rows are not plain arrays.
static bool place_line(const tn_world *world, uint32_t index, uint32_t count, float alpha,
                       tn_columns *placements)
{
    const tn_object_block *block = tn_block_of(world, index);
    uint64_t mask = UINT64_MAX >> (64 - count) << (index & 63);
    bool is_upright = !(mask & (block->child | tn_rows_live(&world->bearings, index >> 6)));
    const tn_place *place = rows_in_line(&world->places, index, count, mask);
    const tn_bearing *bearing = is_upright ? tn_bearing_above(world, TN_NONE)
                                           : rows_in_line(&world->bearings, index, count, mask);
    if (!place || !bearing)
        return false;
    uint64_t smooth = alpha < 1 ? (block->moved & ~block->jumped) >> (index & 63) : 0;
    uint64_t turned = is_upright ? 0 : smooth & block->turned >> (index & 63);
    for (uint32_t i = 0; i < count; i++, place++, bearing += !is_upright) {
        tn_columns now = {column_at(&bearing->axes.x), column_at(&bearing->axes.y),
                          column_at(&bearing->axes.z), column_at(&place->origin)};
        if (smooth >> i & 1) {
            tn_column former = column_of(place->former);
            now.origin = former + (now.origin - former) * alpha;
        }
        if (turned >> i & 1)
            blend_axes(&now, &bearing->former, alpha);
        placements[i] = now;
    }
    return true;
}

uint64_t tn_interpolated_many(const tn_world *world, const tn_object *objects, uint32_t count,
                              float alpha, tn_columns *placements)
{
    uint64_t moved = 0;
    for (uint32_t at = 0; at < count;) {
        uint32_t index = objects[at].index, length = count_in_line(world, objects + at, count - at);
        if (length > 0) {
            const tn_object_block *block = tn_block_of(world, index);
            uint64_t bits = (block->moved | ~block->born) >> (index & 63);
            moved |= (bits & UINT64_MAX >> (64 - length)) << at;
        }
        if (length > 0 && place_line(world, index, length, alpha, placements + at)) {
            at += length;
            continue;
        }
        for (uint32_t end = at + TN_MAX(length, 1); at < end; at++) {
            tn_affine m = tn_interpolated(world, objects[at], alpha);
            placements[at] =
                (tn_columns){column_of(m.x), column_of(m.y), column_of(m.z), column_of(m.origin)};
        }
    }
    return moved;
}

uint32_t tn_next_moved_block(const tn_world *world, uint32_t from, uint64_t *moved)
{
    uint32_t block = tn_bitset_next(&world->moved_blocks, from);
    *moved = block == TN_NONE ? 0 : world->blocks.items[block].moved;
    return block;
}
