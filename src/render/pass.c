#include "render/pass.h"

#include "render/device.h"

static bool open_part(tn_pass *pass)
{
    if (!tn_commands(pass->graphics))
        return false;
    pass->open =
        SDL_BeginGPURenderPass(pass->graphics->commands, &pass->color, pass->color.texture != NULL,
                               pass->depth.texture ? &pass->depth : NULL);
    pass->color.load_op = pass->depth.load_op = SDL_GPU_LOADOP_LOAD;
    pass->pipeline = NULL;
    return pass->open || tn_gpu_fail(pass->graphics, "begin a pass");
}

bool tn_pass_begin(tn_pass *pass, tn_graphics *graphics, const SDL_GPUColorTargetInfo *color,
                   SDL_GPUTexture *depth, bool keep_depth)
{
    *pass = (tn_pass){.graphics = graphics};
    if (color) {
        pass->color = *color;
        pass->color.store_op =
            color->resolve_texture ? SDL_GPU_STOREOP_RESOLVE_AND_STORE : SDL_GPU_STOREOP_STORE;
    }
    pass->depth = (SDL_GPUDepthStencilTargetInfo){
        .texture = depth,
        .load_op = keep_depth ? SDL_GPU_LOADOP_LOAD : SDL_GPU_LOADOP_CLEAR,
        .store_op = SDL_GPU_STOREOP_STORE,
        .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
        .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE,
    };
    return open_part(pass);
}

void tn_pass_end(tn_pass *pass)
{
    if (pass->open)
        SDL_EndGPURenderPass(pass->open);
    pass->open = NULL;
}

void tn_pass_aim(tn_pass *pass, SDL_Rect viewport, SDL_Rect scissor, const tn_mat4 *to_clip,
                 const tn_lighting *lighting)
{
    pass->viewport = viewport;
    pass->scissor = scissor;
    pass->to_clip = to_clip;
    pass->lighting = lighting;
    SDL_SetGPUViewport(pass->open, &(SDL_GPUViewport){(float)viewport.x, (float)viewport.y,
                                                      (float)viewport.w, (float)viewport.h, 0, 1});
    SDL_SetGPUScissor(pass->open, &scissor);
    SDL_PushGPUVertexUniformData(pass->graphics->commands, 0, to_clip, sizeof *to_clip);
    if (lighting)
        SDL_PushGPUFragmentUniformData(pass->graphics->commands, 0, lighting, sizeof *lighting);
}

SDL_GPURenderPass *tn_pass_next_draw(tn_pass *pass, SDL_GPUGraphicsPipeline *pipeline)
{
    tn_graphics *graphics = pass->graphics;
    if (!pipeline)
        return NULL;
    if (graphics->recorded_draws >= (graphics->is_software ? 1024u : 16384u)) {
        tn_pass_end(pass);
        if (!tn_submit(graphics) || !open_part(pass))
            return NULL;
        if (pass->to_clip)
            tn_pass_aim(pass, pass->viewport, pass->scissor, pass->to_clip, pass->lighting);
    }
    if (pass->pipeline != pipeline) {
        SDL_BindGPUGraphicsPipeline(pass->open, pass->pipeline = pipeline);
        pass->finish = NULL;
    }
    graphics->recorded_draws++;
    graphics->stats.draw_calls++;
    return pass->open;
}

bool tn_pass_cover(tn_pass *pass, tn_program program, SDL_GPUTexture *picture)
{
    tn_graphics *graphics = pass->graphics;
    tn_sampling sampling = {.nearest = program != TN_PROGRAM_PANORAMA, .wrap_v = TN_MODEL_CLAMP};
    SDL_GPUTextureSamplerBinding binding = {picture, tn_sampler_for(graphics, sampling)};
    tn_variant variant = {program, TN_BLEND_OPAQUE, TN_SIDES_BOTH, graphics->effort.features, 0};
    if (!binding.sampler || !tn_pass_next_draw(pass, tn_variant_pipeline(graphics, variant)))
        return false;
    if (picture)
        SDL_BindGPUFragmentSamplers(pass->open, 0, &binding, 1);
    SDL_DrawGPUPrimitives(pass->open, 3, 1, 0, 0);
    return true;
}
