// Keeps the pieces where their objects are.
//
// Instances are written straight into the driver's memory, and no copy is kept. So a block in which
// any piece stirred is worked out whole.
#include "render/scenery.h"

#include "world/placements.h"

#include <string.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

typedef uint32_t words __attribute__((vector_size(16)));

enum { BLOCK_BYTES = TN_BLOCK * sizeof(tn_instance) };

static inline tn_column column_of(tn_vec3 v)
{
    return (tn_column){v.x, v.y, v.z, 0};
}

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

static inline tn_column along(const tn_columns *m, tn_vec3 v)
{
    return m->x * v.x + m->y * v.y + m->z * v.z;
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

static inline void write_instance(tn_instance *instance, const tn_columns *m, const tn_look *look)
{
    tn_column extra;
    memcpy(&extra, look, sizeof extra);
    tn_column *columns = (tn_column *)instance;
    send(&columns[0], __builtin_shufflevector(m->x, extra, 0, 1, 2, 4));
    send(&columns[1], __builtin_shufflevector(m->y, extra, 0, 1, 2, 5));
    send(&columns[2], __builtin_shufflevector(m->z, extra, 0, 1, 2, 6));
    send(&columns[3], __builtin_shufflevector(m->origin, extra, 0, 1, 2, 7));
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

static void apply_locals(tn_columns *placements, const tn_affine *locals, uint64_t slots)
{
    for (; slots; slots &= slots - 1) {
        tn_columns *m = &placements[tn_lowest(slots)];
        const tn_affine *local = &locals[tn_lowest(slots)];
        *m = (tn_columns){along(m, local->x), along(m, local->y), along(m, local->z),
                          along(m, local->origin) + m->origin};
    }
}

// Writes the instances of a block's pieces, their boxes, and which are mirrored.
static void write_block(tn_scenery *scenery, uint32_t index, const tn_columns *placements,
                        tn_instance *instances)
{
    size_t first = (size_t)index * TN_BLOCK;
    tn_block *block = &scenery->blocks.items[index];
    const tn_batch *batches = scenery->batches.items;
    const tn_piece *pieces = scenery->pieces.items + first;
    const tn_look *looks = scenery->looks.items + first;
    tn_box *boxes = scenery->boxes.items + first;
    const tn_box *common = block->batch == TN_NONE ? NULL : batches[block->batch].box;
    tn_column low = column_of(TN_NO_LOW), high = column_of(TN_NO_HIGH);
    uint64_t mirrored = 0, filed = block->filed;
    for (uint64_t slots = block->filled; slots; slots &= slots - 1) {
        uint32_t i = tn_lowest(slots);
        const tn_columns m = placements[i];
        const tn_box *part = common ? common : batches[pieces[i].batch].box;
        tn_columns spread = {magnitude(m.x), magnitude(m.y), magnitude(m.z), {0}};
        tn_column center = along(&m, part->center) + m.origin,
                  extent = along(&spread, part->extent);
        write_instance(&instances[i], &m, &looks[i]);
        mirrored |= (uint64_t)is_mirrored(&m) << i;
        memcpy(&boxes[i].center, &center, sizeof(tn_vec3));
        memcpy(&boxes[i].extent, &extent, sizeof(tn_vec3));
        if (filed >> i & 1)
            continue;
        low = lesser(center - extent, low);
        high = -lesser(-center - extent, -high);
    }
    block->mirrored = mirrored;
    block->box =
        tn_box_between((tn_vec3){low[0], low[1], low[2]}, (tn_vec3){high[0], high[1], high[2]});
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

    tn_columns placements[TN_BLOCK];
    uint64_t moved = tn_interpolated_many(scenery->world, scenery->objects.items + first,
                                          tn_highest(block->filled | 1) + 1, alpha, placements);
    apply_locals(placements, scenery->locals.items + first, block->offset & block->filled);
    damage(scenery, first, block->stirred & block->casters);
    write_block(scenery, index, placements, instances);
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

bool tn_pieces_update(tn_scenery *scenery, float alpha)
{
    tn_buffer *buffer = &scenery->instance_buffer;
    if (!buffer->buffer || buffer->size < (size_t)scenery->blocks.count * BLOCK_BYTES) {
        if (!tn_buffer_fit(scenery->graphics, buffer, SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ,
                           (size_t)scenery->blocks.capacity * BLOCK_BYTES))
            return false;
        for (uint32_t block = 0; block < scenery->blocks.count; block++)
            tn_bitset_add(&scenery->stirred_blocks, block);
    }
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
