// Quads: written in place by the caller, then uploaded and drawn together.
#include "render/device.h"

#include <string.h>

enum { FIRST_CAPACITY = 4096, AMPLE_CAPACITY = 1 << 20, MAX_WANTED = 1 << 24 };

// quad.vert
typedef struct placement {
    tn_affine_2d to_clip;
    uint32_t plain;
} placement;

void tn_quads_collect(tn_graphics *graphics)
{
    if (graphics->sprites.flush)
        graphics->sprites.flush(graphics->sprites.state);
}

static void unmap(tn_graphics *graphics)
{
    if (graphics->quads.mapped)
        SDL_UnmapGPUTransferBuffer(graphics->device, graphics->quads.staging);
    graphics->quads.mapped = NULL;
}

// Starts again in an empty buffer, large enough that a frame like this one will need no second.
static bool start_over(tn_graphics *graphics, uint32_t wanted)
{
    tn_quad_queue *queue = &graphics->quads;
    if (!tn_quads_flush(graphics))
        return false;
    uint32_t capacity =
        TN_MAX(TN_MIN(queue->capacity * 2, AMPLE_CAPACITY), TN_MAX(wanted, FIRST_CAPACITY));
    queue->used = 0;
    if (capacity <= queue->capacity)
        return true;
    SDL_GPUTransferBufferCreateInfo info = {.usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD,
                                            .size = capacity * (uint32_t)sizeof(tn_quad)};
    queue->capacity = 0;
    SDL_ReleaseGPUTransferBuffer(graphics->device, queue->staging);
    if (!(queue->staging = SDL_CreateGPUTransferBuffer(graphics->device, &info)))
        return tn_gpu_fail(graphics, "make room for quads");
    if (!tn_buffer_fit(graphics, &queue->vertices, SDL_GPU_BUFFERUSAGE_VERTEX, info.size))
        return false;
    queue->capacity = capacity;
    return true;
}

tn_quad *tn_graphics_reserve_quads(tn_graphics *graphics, int wanted, int *room)
{
    if (room)
        *room = 0;
    if (!graphics)
        return NULL;
    tn_quad_queue *queue = &graphics->quads;
    tn_quads_collect(graphics);
    if (!graphics->in_frame) {
        tn_gpu_misuse(graphics, "cannot draw quads outside a frame");
        return NULL;
    }
    if (wanted < 0 || wanted > MAX_WANTED) {
        tn_gpu_misuse(graphics, "cannot reserve %d quads: the limit is %d", wanted, MAX_WANTED);
        return NULL;
    }
    uint32_t needed = (uint32_t)TN_MAX(wanted, 1);
    if (queue->used + needed > queue->capacity && !start_over(graphics, needed))
        return NULL;
    // At the start, cycling leaves alone what the driver has yet to read.
    if (!queue->mapped && !(queue->mapped = SDL_MapGPUTransferBuffer(
                                graphics->device, queue->staging, queue->used == 0))) {
        tn_gpu_fail(graphics, "make room for quads");
        return NULL;
    }
    if (room)
        *room = (int)(queue->capacity - queue->used);
    return queue->mapped + queue->used;
}

static bool check_state(tn_graphics *graphics, const tn_quad_state *state)
{
    if ((unsigned)state->blend > TN_BLEND_OPAQUE ||
        (unsigned)state->sampler > TN_SAMPLER_POINT_WRAP)
        return tn_gpu_misuse(graphics, "cannot draw quads with an unknown blend or sampler mode");
    for (int i = 0; i < TN_MAX_QUAD_TEXTURES; i++) {
        if (TN_IS_NULL(state->textures[i]))
            continue;
        const tn_texture_entry *entry = tn_texture_find(graphics, state->textures[i]);
        if (!entry)
            return tn_gpu_misuse(graphics, "cannot draw with a texture that was destroyed");
        if (entry == tn_texture_find(graphics, graphics->target))
            return tn_gpu_misuse(graphics, "cannot draw a render target onto itself");
    }
    return true;
}

static bool continues(const tn_quad_batch *last, const tn_quad_batch *next)
{
    const tn_quad_state *a = &last->state, *b = &next->state;
    return last->first + last->count == next->first && a->clipped == b->clipped &&
           memcmp(a, b, offsetof(tn_quad_state, clipped)) == 0 &&
           memcmp(&a->scissor, &b->scissor, sizeof a->scissor) == 0;
}

bool tn_graphics_draw_quads(tn_graphics *graphics, const tn_quad_state *state, int count)
{
    if (!graphics)
        return false;
    tn_quad_queue *queue = &graphics->quads;
    tn_quads_collect(graphics);
    if (count == 0)
        return true;
    if (!queue->mapped || count < 0 || (uint32_t)count > queue->capacity - queue->used)
        return tn_gpu_misuse(graphics, "cannot draw %d quads that were not reserved", count);
    if (!state)
        return tn_gpu_misuse(graphics, "cannot draw quads: their state is NULL");
    tn_quad_batch batch = {*state, queue->used, (uint32_t)count};
    queue->used += batch.count;
    if (queue->batches.count > 0 &&
        continues(&queue->batches.items[queue->batches.count - 1], &batch)) {
        queue->batches.items[queue->batches.count - 1].count += batch.count;
        return true;
    }
    return check_state(graphics, state) &&
           (tn_array_push(graphics->def.allocator, &queue->batches, batch) ||
            tn_gpu_out_of_memory(graphics));
}

static tn_affine_2d to_clip_space(tn_affine_2d transform, tn_size size)
{
    if (transform.x.x == 0 && transform.x.y == 0 && transform.y.x == 0 && transform.y.y == 0)
        transform.x.x = transform.y.y = 1;
    float x = 2 / (float)size.width, y = -2 / (float)size.height;
    return (tn_affine_2d){
        {transform.x.x * x, transform.x.y * y},
        {transform.y.x * x, transform.y.y * y},
        {transform.origin.x * x - 1, transform.origin.y * y + 1},
    };
}

static SDL_Rect scissor_of(const tn_quad_state *state, tn_size size)
{
    if (!state->clipped)
        return (SDL_Rect){0, 0, size.width, size.height};
    tn_rect area = state->scissor;
    int left = TN_MAX(area.x, 0), top = TN_MAX(area.y, 0);
    int64_t right = TN_MIN((int64_t)area.x + area.width, size.width);
    int64_t bottom = TN_MIN((int64_t)area.y + area.height, size.height);
    return (SDL_Rect){left, top, (int)TN_MAX(right - left, 0), (int)TN_MAX(bottom - top, 0)};
}

static bool draw_batch(tn_graphics *graphics, tn_pass *within, const tn_quad_batch *batch)
{
    const tn_quad_state *state = &batch->state;
    tn_size size = tn_target(graphics).size;
    SDL_Rect scissor = scissor_of(state, size);
    if (scissor.w == 0 || scissor.h == 0)
        return true;

    bool wraps =
        state->sampler == TN_SAMPLER_LINEAR_WRAP || state->sampler == TN_SAMPLER_POINT_WRAP;
    tn_model_wrap wrap = wraps ? TN_MODEL_REPEAT : TN_MODEL_CLAMP;
    SDL_GPUSampler *sampler = tn_sampler_for(
        graphics, (tn_sampling){false, state->sampler >= TN_SAMPLER_POINT_CLAMP, wrap, wrap});
    SDL_GPUGraphicsPipeline *pipeline =
        tn_pipeline(graphics, TN_PROGRAM_QUAD, state->blend, TN_SIDES_BOTH);
    SDL_GPURenderPass *pass = sampler ? tn_pass_next_draw(within, pipeline) : NULL;
    if (!pass)
        return false;
    placement placed = {.to_clip = to_clip_space(state->transform, size)};
    SDL_GPUTextureSamplerBinding textures[TN_MAX_QUAD_TEXTURES];
    for (int i = 0; i < TN_MAX_QUAD_TEXTURES; i++) {
        placed.plain |= (uint32_t)TN_IS_NULL(state->textures[i]) << i;
        tn_texture texture = TN_IS_NULL(state->textures[i]) ? graphics->white : state->textures[i];
        textures[i] = (SDL_GPUTextureSamplerBinding){
            graphics->textures.items[texture.index].surface.texture, sampler};
    }

    SDL_SetGPUScissor(pass, &scissor);
    SDL_BindGPUVertexBuffers(pass, 0, &(SDL_GPUBufferBinding){graphics->quads.vertices.buffer, 0},
                             1);
    SDL_BindGPUFragmentSamplers(pass, 0, textures, TN_MAX_QUAD_TEXTURES);
    SDL_PushGPUVertexUniformData(graphics->commands, 0, &placed, sizeof placed);
    SDL_DrawGPUPrimitives(pass, 4, batch->count, 0, batch->first);
    graphics->stats.quads += batch->count;
    graphics->stats.triangles += 2 * (uint64_t)batch->count;
    return true;
}

static bool draw_batches(tn_graphics *graphics)
{
    tn_quad_queue *queue = &graphics->quads;
    uint32_t first = queue->batches.items[0].first;
    SDL_GPUBufferRegion to = {queue->vertices.buffer, first * (uint32_t)sizeof(tn_quad),
                              (queue->used - first) * (uint32_t)sizeof(tn_quad)};
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(graphics->commands);
    SDL_UploadToGPUBuffer(copy, &(SDL_GPUTransferBufferLocation){queue->staging, to.offset}, &to,
                          first == 0);
    SDL_EndGPUCopyPass(copy);
    graphics->stats.uploaded_bytes += to.size;

    SDL_GPUColorTargetInfo target = tn_take_target(graphics);
    tn_pass pass;
    bool drawn = tn_pass_begin(&pass, graphics, &target, NULL, false);
    tn_each (batch, &queue->batches)
        drawn = drawn && draw_batch(graphics, &pass, batch);
    tn_pass_end(&pass);
    return drawn;
}

bool tn_quads_flush(tn_graphics *graphics)
{
    tn_quads_collect(graphics);
    unmap(graphics);
    bool drawn =
        graphics->quads.batches.count == 0 || (tn_commands(graphics) && draw_batches(graphics));
    graphics->quads.batches.count = 0;
    return drawn;
}

void tn_quads_release(tn_graphics *graphics)
{
    unmap(graphics);
    SDL_ReleaseGPUTransferBuffer(graphics->device, graphics->quads.staging);
    tn_buffer_release(graphics, &graphics->quads.vertices);
    tn_array_free(graphics->def.allocator, &graphics->quads.batches);
}
