#include "world/placements.h"

#include "world/columns.h"
#include "world/transform.h"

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
    tn_column x = tn_column_at(&former->x), y = tn_column_at(&former->y),
              z = tn_last_column_of(former, sizeof *former);
    tn_column before = lengths_of(x, y, z), after = lengths_of(now->x, now->y, now->z);
    x += (now->x - x) * alpha, y += (now->y - y) * alpha, z += (now->z - z) * alpha;
    tn_column stretch = (before + (after - before) * alpha) / (lengths_of(x, y, z) + 1e-30f);
    now->x = x * stretch[0], now->y = y * stretch[1], now->z = z * stretch[2];
}

// Objects that follow each other in a block, and whose rows are plain arrays.
typedef struct line {
    const tn_place *places;
    const tn_axes *axes, *former_axes;
    bool is_upright;         // They share one `axes`.
    uint64_t smooth, turned; // Those whose origins, and whose axes, are to be blended.
} line;

static bool find_line(const tn_world *world, uint32_t index, uint32_t count, float alpha,
                      line *self)
{
    const tn_object_block *block = tn_block_of(world, index);
    uint64_t mask = UINT64_MAX >> (64 - count) << (index & 63);
    self->is_upright = !(mask & (block->child | tn_rows_live(&world->axes, index >> 6)));
    self->places = rows_in_line(&world->places, index, count, mask);
    self->axes = self->is_upright ? tn_axes_above(world, TN_NONE)
                                  : rows_in_line(&world->axes, index, count, mask);
    self->smooth = alpha < 1 ? (block->moved & ~block->jumped & mask) >> (index & 63) : 0;
    self->turned = self->is_upright ? 0 : self->smooth & block->turned >> (index & 63);
    self->former_axes = self->turned ? rows_in_line(&world->former_axes, index, count, mask) : NULL;
    return self->places && self->axes && (self->former_axes || !self->turned);
}

// It writes the float after the last too.
static void copy_line(line self, uint32_t count, float alpha, tn_affine *copies)
{
    for (uint32_t i = 0; i < count; i++, self.places++, self.axes += !self.is_upright) {
        tn_columns now = tn_columns_at(self.axes, &self.places->origin);
        if (self.smooth >> i & 1) {
            tn_column former = tn_last_column_of(self.places, sizeof(tn_place));
            now.origin = former + (now.origin - former) * alpha;
        }
        if (self.turned >> i & 1)
            blend_axes(&now, self.former_axes + i, alpha);
        *(tn_unaligned_column *)&copies[i].x = now.x;
        *(tn_unaligned_column *)&copies[i].y = now.y;
        *(tn_unaligned_column *)&copies[i].z = now.z;
        *(tn_unaligned_column *)&copies[i].origin = now.origin;
    }
}

static uint64_t restless_in(const tn_world *world, uint32_t index, uint32_t count)
{
    const tn_object_block *block = tn_block_of(world, index);
    return (block->moved | ~block->born) >> (index & 63) & UINT64_MAX >> (64 - count);
}

uint32_t tn_find_placements(const tn_world *world, const tn_object *objects, uint32_t count,
                            float alpha, tn_placements *found)
{
    enum { WORTH_POINTING_AT = 16 };
    uint32_t at = 0;
    found->restless = 0;
    while (at < count) {
        uint32_t index = objects[at].index, length = count_in_line(world, objects + at, count - at);
        line rows;
        bool is_line = length > 0 && find_line(world, index, length, alpha, &rows);
        bool is_ready = is_line && !rows.smooth && length >= WORTH_POINTING_AT;
        if (is_ready && at > 0)
            break;
        if (length > 0)
            found->restless |= restless_in(world, index, length) << at;
        if (is_ready) {
            found->axes = (const char *)rows.axes;
            found->origins = (const char *)&rows.places->origin;
            found->axes_step = rows.is_upright ? 0 : sizeof(tn_axes);
            found->origin_step = sizeof(tn_place);
            return length;
        }
        uint32_t end = at + TN_MAX(length, 1);
        if (is_line)
            copy_line(rows, length, alpha, found->copies + at);
        for (; at < end && !is_line; at++)
            found->copies[at] = tn_interpolated(world, objects[at], alpha);
        at = end;
    }
    found->copies[at].x.x = 0;
    found->axes = (const char *)found->copies;
    found->origins = found->axes + offsetof(tn_affine, origin);
    found->axes_step = found->origin_step = sizeof(tn_affine);
    return at;
}

uint32_t tn_next_moved_block(const tn_world *world, uint32_t from, uint64_t *moved)
{
    uint32_t block = tn_bitset_next(&world->moved_blocks, from);
    *moved = block == TN_NONE ? 0 : world->blocks.items[block].moved;
    return block;
}
