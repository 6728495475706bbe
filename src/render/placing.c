// Keeps the pieces where their objects are.
//
// Instances are written straight into the driver's memory, and no copy is kept. So a block in which
// any piece stirred is worked out whole.
#include "render/scenery.h"

#include "world/columns.h"
#include "world/placements.h"

#include <string.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

typedef uint32_t words __attribute__((vector_size(16)));

enum { BLOCK_BYTES = TN_BLOCK * sizeof(tn_instance), LOOK_BYTES = TN_BLOCK * sizeof(tn_look) };

static inline tn_column magnitude(tn_column v)
{
    return (tn_column)((words)v & 0x7fffffff);
}

// `b` where `a` is not a number.
static inline tn_column lesser(tn_column a, tn_column b)
{
#ifdef __SSE__
    return _mm_min_ps(a, b);
#else
    words is_less = (words)(a < b);
    return (tn_column)(((words)a & is_less) | ((words)b & ~is_less));
#endif
}

static inline tn_column greater(tn_column a, tn_column b)
{
#ifdef __SSE__
    return _mm_max_ps(a, b);
#else
    return -lesser(-a, -b);
#endif
}

static inline bool is_mirrored(const tn_columns *m)
{
    tn_column y = __builtin_shufflevector(m->y, m->y, 1, 2, 0, 3);
    tn_column z = __builtin_shufflevector(m->z, m->z, 1, 2, 0, 3);
    tn_column terms = (m->y * z - y * m->z) * __builtin_shufflevector(m->x, m->x, 2, 0, 1, 3);
    return terms[0] + terms[1] + terms[2] < 0;
}

// This thread never reads them again, so they go round its caches where they can.
static inline void send(tn_column *to, tn_column column)
{
#ifdef __SSE__
    _mm_stream_ps((float *)to, column);
#else
    *to = column;
#endif
}

static void finish_sending(void)
{
#ifdef __SSE__
    _mm_sfence();
#endif
}

static inline void write_instance(tn_instance *instance, const tn_columns *m)
{
    tn_column *columns = (tn_column *)instance;
    send(&columns[0], __builtin_shufflevector(m->x, m->origin, 0, 1, 2, 4));
    send(&columns[1], __builtin_shufflevector(m->y, m->origin, 0, 1, 2, 5));
    send(&columns[2], __builtin_shufflevector(m->z, m->origin, 0, 1, 2, 6));
}

static uint32_t common_batch(const tn_piece *pieces)
{
    for (int i = 1; i < TN_BLOCK; i++) {
        if (pieces[i].batch != pieces[0].batch)
            return TN_NONE;
    }
    return pieces[0].batch;
}

static void damage(tn_scenery *scenery, uint32_t first, uint64_t slots)
{
    for (; slots && scenery->damage_count <= TN_MAX_DAMAGE; slots &= slots - 1)
        tn_piece_damage(scenery, first + tn_lowest(slots));
}

static inline tn_columns within(const tn_columns *m, const tn_affine *local)
{
    return (tn_columns){tn_along(m, local->x), tn_along(m, local->y), tn_along(m, local->z),
                        tn_along(m, local->origin) + m->origin};
}

static inline void write_box(tn_box *box, tn_column center, tn_column extent)
{
    tn_column first = __builtin_shufflevector(center, extent, 0, 1, 2, 4);
    tn_column rest = __builtin_shufflevector(extent, extent, 1, 2, 0, 0);
    memcpy(box, &first, sizeof first);
    memcpy((char *)box + sizeof first, &rest, sizeof *box - sizeof first);
}

// The next block is most often stirred too, and lies right after this one in every array.
static inline void fetch_a_block_on(const void *item, size_t size)
{
    __builtin_prefetch((const char *)item + TN_BLOCK * size);
}

// What the pieces of a block add up to.
typedef struct summary {
    tn_column low, high; // Round those that are loose.
    uint64_t mirrored, restless;
} summary;

// Writes the instances and boxes of a block's pieces from `begin` to `end`. A plain block is full
// of loose pieces of one batch, with no local transforms, and gets a loop of its own.
__attribute__((always_inline)) static inline summary
write_pieces(tn_scenery *scenery, uint32_t index, uint32_t begin, uint32_t end,
             const tn_placements *placements, tn_instance *instances, summary sum, bool is_plain)
{
    size_t first = (size_t)index * TN_BLOCK;
    const tn_block block = scenery->blocks.items[index];
    const tn_batch *batches = scenery->batches.items;
    const tn_piece *pieces = scenery->pieces.items + first;
    const tn_object *objects = scenery->objects.items + first;
    const tn_affine *locals = scenery->locals.items + first;
    tn_box *boxes = scenery->boxes.items + first;
    const char *axes = placements->axes, *origin = placements->origins;
    size_t axes_step = placements->axes_step, origin_step = placements->origin_step;
    tn_box part = is_plain ? *batches[block.batch].box : TN_EMPTY_BOX;
    for (size_t i = begin; i < end; i++, axes += axes_step, origin += origin_step) {
        if (!is_plain && !(block.filled >> i & 1))
            continue;
        fetch_a_block_on(axes, axes_step);
        fetch_a_block_on(origin, origin_step);
        fetch_a_block_on(&objects[i], sizeof *objects);
        fetch_a_block_on(&boxes[i], sizeof *boxes);
        tn_columns m = tn_columns_at(axes, origin);
        if (!is_plain) {
            part = *batches[pieces[i].batch].box;
            if (block.offset >> i & 1)
                m = within(&m, &locals[i]);
        }
        tn_columns spread = {magnitude(m.x), magnitude(m.y), magnitude(m.z), {0}};
        tn_column center = tn_along(&m, part.center) + m.origin,
                  extent = tn_along(&spread, part.extent);
        write_instance(&instances[i], &m);
        write_box(&boxes[i], center, extent);
        sum.mirrored |= (uint64_t)is_mirrored(&m) << i;
        if (is_plain || !(block.filed >> i & 1)) {
            sum.low = lesser(center - extent, sum.low);
            sum.high = greater(center + extent, sum.high);
        }
    }
    sum.restless |= placements->restless << begin;
    return sum;
}

// Gives the slots whose objects are not at rest.
static uint64_t write_block(tn_scenery *scenery, uint32_t index, float alpha,
                            tn_instance *instances)
{
    tn_block *block = &scenery->blocks.items[index];
    const tn_object *objects = scenery->objects.items + (size_t)index * TN_BLOCK;
    summary sum = {tn_column_of(TN_NO_LOW), tn_column_of(TN_NO_HIGH), 0, 0};
    for (uint32_t at = 0, count = tn_highest(block->filled | 1) + 1, end; at < count; at = end) {
        tn_placements found;
        end = at + tn_find_placements(scenery->world, objects + at, count - at, alpha, &found);
        sum = block->batch != TN_NONE && !block->offset && !block->filed
                  ? write_pieces(scenery, index, at, end, &found, instances, sum, true)
                  : write_pieces(scenery, index, at, end, &found, instances, sum, false);
    }
    block->mirrored = sum.mirrored;
    block->box = tn_box_between(tn_vec3_of(sum.low), tn_vec3_of(sum.high));
    return sum.restless;
}

// A piece stays stirred while its object is between two places.
static void place_block(tn_scenery *scenery, uint32_t index, float alpha, tn_instance *instances)
{
    tn_block *block = &scenery->blocks.items[index];
    uint32_t first = index * TN_BLOCK;
    if (block->restyled)
        block->batch = common_batch(scenery->pieces.items + first);
    block->restyled = false;
    tn_tree_drop(scenery, index, block->stirred);

    damage(scenery, first, block->stirred & block->casters);
    uint64_t moved = write_block(scenery, index, alpha, instances);
    damage(scenery, first, block->stirred & block->casters);

    for (uint64_t slots = block->stirred & ~moved; slots; slots &= slots - 1) {
        tn_object object = scenery->objects.items[first + tn_lowest(slots)];
        if (!TN_IS_NULL(object))
            scenery->riders.items[object.index / TN_BLOCK].resting |= tn_bit(object.index);
    }
    block->stirred &= moved;
    tn_bitset_put(&scenery->loose_blocks, index, (block->filled & ~block->filed) != 0);
}

static uint32_t next_stirred(const tn_scenery *scenery, uint32_t from)
{
    return tn_bitset_next(&scenery->stirred_blocks, from);
}

static tn_instance *map_staging(tn_scenery *scenery, uint32_t blocks)
{
    SDL_GPUDevice *device = scenery->graphics->device;
    if (blocks > scenery->staging_blocks) {
        blocks = TN_MIN(blocks * 2, scenery->blocks.count);
        SDL_ReleaseGPUTransferBuffer(device, scenery->staging);
        scenery->staging = SDL_CreateGPUTransferBuffer(
            device, &(SDL_GPUTransferBufferCreateInfo){.usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD,
                                                       .size = blocks * BLOCK_BYTES});
        scenery->staging_blocks = scenery->staging ? blocks : 0;
    }
    void *mapped =
        scenery->staging ? SDL_MapGPUTransferBuffer(device, scenery->staging, true) : NULL;
    if (!mapped)
        tn_gpu_fail(scenery->graphics, "make room for an upload");
    return mapped;
}

// The stirred blocks lie one after another in `staging`. Neighbours go in one copy.
static void upload(tn_scenery *scenery)
{
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(scenery->graphics->commands);
    SDL_GPUTransferBufferLocation from = {scenery->staging, 0};
    for (uint32_t block = next_stirred(scenery, 0); block != TN_NONE;) {
        SDL_GPUBufferRegion to = {scenery->instance_buffer.buffer, block * BLOCK_BYTES, 0};
        for (uint32_t next = block; block == next; block = next_stirred(scenery, ++next)) {
            tn_bitset_put(&scenery->stirred_blocks, block,
                          scenery->blocks.items[block].stirred != 0);
            to.size += BLOCK_BYTES;
        }
        SDL_UploadToGPUBuffer(pass, &from, &to, false);
        from.offset += to.size;
    }
    SDL_EndGPUCopyPass(pass);
    scenery->graphics->stats.uploaded_bytes += from.offset;
}

// New buffers hold nothing, so every block has to be sent again.
static bool fit_buffers(tn_scenery *scenery)
{
    const SDL_GPUBufferUsageFlags usage = SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ;
    size_t count = scenery->blocks.count, room = scenery->blocks.capacity;
    if (scenery->instance_buffer.buffer && scenery->look_buffer.buffer &&
        scenery->instance_buffer.size >= count * BLOCK_BYTES &&
        scenery->look_buffer.size >= count * LOOK_BYTES)
        return true;
    for (uint32_t block = 0; block < count; block++) {
        scenery->blocks.items[block].restyled = true;
        tn_bitset_add(&scenery->stirred_blocks, block);
    }
    return tn_buffer_fit(scenery->graphics, &scenery->instance_buffer, usage, room * BLOCK_BYTES) &&
           tn_buffer_fit(scenery->graphics, &scenery->look_buffer, usage, room * LOOK_BYTES);
}

static uint32_t next_restyled(const tn_scenery *scenery, uint32_t from)
{
    uint32_t block = next_stirred(scenery, from);
    while (block != TN_NONE && !scenery->blocks.items[block].restyled)
        block = next_stirred(scenery, block + 1);
    return block;
}

// Blocks that lie near each other go in one copy, with those between them.
static bool upload_looks(tn_scenery *scenery)
{
    enum { NEAR = 8 };
    for (uint32_t first = next_restyled(scenery, 0), next; first != TN_NONE; first = next) {
        uint32_t end = first + 1;
        while ((next = next_restyled(scenery, end)) < end + NEAR)
            end = next + 1;
        if (!tn_upload_bytes(scenery->graphics, &scenery->look_buffer, (size_t)first * LOOK_BYTES,
                             scenery->looks.items + (size_t)first * TN_BLOCK,
                             (size_t)(end - first) * LOOK_BYTES))
            return false;
    }
    return true;
}

bool tn_pieces_update(tn_scenery *scenery, float alpha)
{
    if (!fit_buffers(scenery) || !upload_looks(scenery))
        return false;
    uint32_t count = 0;
    tn_each_set (block, &scenery->stirred_blocks)
        count++;
    if (count == 0)
        return true;
    tn_instance *instances = map_staging(scenery, count);
    if (!instances)
        return false;
    tn_each_set (block, &scenery->stirred_blocks) {
        place_block(scenery, block, alpha, instances);
        instances += TN_BLOCK;
    }
    finish_sending();
    SDL_UnmapGPUTransferBuffer(scenery->graphics->device, scenery->staging);
    upload(scenery);
    scenery->revision++;
    return true;
}
