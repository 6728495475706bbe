#include "render/triangles.h"

#include "render/device.h"

typedef struct upload {
    tn_buffer corners, indices;
} upload;

static bool draw_run(tn_graphics *graphics, tn_pass *within, const upload *buffers,
                     const tn_triangle_run *run)
{
    tn_size size = tn_target(graphics).size;
    SDL_Rect wanted = {run->scissor.x, run->scissor.y, run->scissor.width, run->scissor.height};
    SDL_Rect scissor;
    const tn_texture_entry *entry = tn_texture_find(graphics, run->texture);
    if (!entry)
        return tn_gpu_misuse(graphics, "cannot draw with a texture that was destroyed");
    if (!SDL_GetRectIntersection(&wanted, &(SDL_Rect){0, 0, size.width, size.height}, &scissor))
        return true;
    SDL_GPUTextureSamplerBinding texture = {
        entry->surface.texture,
        tn_sampler_for(graphics, (tn_sampling){false, false, TN_MODEL_CLAMP, TN_MODEL_CLAMP})};
    SDL_GPUGraphicsPipeline *pipeline =
        tn_pipeline(graphics, TN_PROGRAM_TRIANGLE, TN_BLEND_ALPHA, TN_SIDES_BOTH);
    SDL_GPURenderPass *pass = texture.sampler ? tn_pass_next_draw(within, pipeline) : NULL;
    if (!pass)
        return false;
    tn_vec2 scale = {2 / (float)size.width, -2 / (float)size.height};
    SDL_SetGPUScissor(pass, &scissor);
    SDL_BindGPUVertexBuffers(pass, 0, &(SDL_GPUBufferBinding){buffers->corners.buffer, 0}, 1);
    SDL_BindGPUIndexBuffer(pass, &(SDL_GPUBufferBinding){buffers->indices.buffer, 0},
                           SDL_GPU_INDEXELEMENTSIZE_16BIT);
    SDL_BindGPUFragmentSamplers(pass, 0, &texture, 1);
    SDL_PushGPUVertexUniformData(graphics->commands, 0, &scale, sizeof scale);
    SDL_DrawGPUIndexedPrimitives(pass, run->index_count, 1, run->first_index,
                                 (Sint32)run->first_corner, 0);
    graphics->stats.triangles += run->index_count / 3;
    return true;
}

bool tn_draw_triangles(tn_graphics *graphics, const tn_triangles *triangles)
{
    if (!graphics->in_frame)
        return tn_gpu_misuse(graphics, "cannot draw triangles outside a frame");
    if (triangles->index_count == 0)
        return true;
    upload buffers = {0};
    bool drawn = tn_quads_flush(graphics) &&
                 tn_buffer_fill(graphics, &buffers.corners, SDL_GPU_BUFFERUSAGE_VERTEX,
                                triangles->corners, triangles->corner_count * sizeof(tn_corner)) &&
                 tn_buffer_fill(graphics, &buffers.indices, SDL_GPU_BUFFERUSAGE_INDEX,
                                triangles->indices, triangles->index_count * sizeof(uint16_t));
    if (drawn) {
        SDL_GPUColorTargetInfo target = tn_take_target(graphics);
        tn_pass pass;
        drawn = tn_pass_begin(&pass, graphics, &target, NULL, false);
        for (uint32_t i = 0; drawn && i < triangles->run_count; i++)
            drawn = draw_run(graphics, &pass, &buffers, &triangles->runs[i]);
        tn_pass_end(&pass);
    }
    // The driver keeps them until it has drawn.
    tn_buffer_release(graphics, &buffers.corners);
    tn_buffer_release(graphics, &buffers.indices);
    return drawn;
}
