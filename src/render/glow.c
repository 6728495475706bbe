// Glow: the brightest parts of the picture, shrunk, blurred by their mipmaps and laid back over it.
#include "render/scenery.h"

// Its height is fixed, so that the glow is as wide in a picture of any size.
enum { GATHERED_HEIGHT = 256, LEVELS = 4 };

// `strength` is NULL for a program that has no uniform.
static bool cover(tn_graphics *graphics, SDL_GPUColorTargetInfo target, tn_program program,
                  SDL_GPUTexture *source, const float *strength)
{
    tn_sampling sampling = {strength != NULL, false, TN_MODEL_CLAMP, TN_MODEL_CLAMP};
    SDL_GPUTextureSamplerBinding binding = {source, tn_sampler_for(graphics, sampling)};
    SDL_GPUGraphicsPipeline *pipeline =
        tn_pipeline(graphics, program, strength ? TN_BLEND_ALPHA : TN_BLEND_OPAQUE, TN_SIDES_BOTH);
    tn_pass pass;
    bool drawn = tn_pass_begin(&pass, graphics, &target, NULL, false) && binding.sampler &&
                 tn_pass_next_draw(&pass, pipeline);
    if (drawn) {
        SDL_BindGPUFragmentSamplers(pass.open, 0, &binding, 1);
        if (strength)
            SDL_PushGPUFragmentUniformData(graphics->commands, 0, strength, sizeof *strength);
        SDL_DrawGPUPrimitives(pass.open, 3, 1, 0, 0);
    }
    tn_pass_end(&pass);
    return drawn;
}

bool tn_draw_glow(tn_graphics *graphics, float strength)
{
    if (!(strength > 0) || !graphics->effort.glows)
        return true;
    tn_surface target = tn_target(graphics);
    int width = GATHERED_HEIGHT * target.size.width / target.size.height / 8 * 8;
    SDL_GPUTextureCreateInfo info = {
        .format = TN_PICTURE_FORMAT,
        .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER,
        .width = (uint32_t)TN_MIN(TN_MAX(width, 8), 4096),
        .height = GATHERED_HEIGHT,
        .num_levels = LEVELS,
    };
    if (!tn_surface_fit(graphics, &graphics->glow, info))
        return false;
    SDL_GPUColorTargetInfo gathered = {.texture = graphics->glow.texture,
                                       .load_op = SDL_GPU_LOADOP_DONT_CARE};
    if (!cover(graphics, gathered, TN_PROGRAM_GLOW_GATHER, target.texture, NULL))
        return false;
    SDL_GenerateMipmapsForGPUTexture(graphics->commands, gathered.texture);
    return cover(graphics, tn_take_target(graphics), TN_PROGRAM_GLOW_SPREAD, gathered.texture,
                 &strength);
}
