#include "render/samplers.h"

#include "render/device.h"

static SDL_GPUSampler *keep_sampler(tn_graphics *graphics, SDL_GPUSampler **made,
                                    const SDL_GPUSamplerCreateInfo *info)
{
    if (!*made && !(*made = SDL_CreateGPUSampler(graphics->device, info)))
        tn_gpu_fail(graphics, "make a sampler");
    return *made;
}

SDL_GPUSampler *tn_sampler_for(tn_graphics *graphics, tn_sampling sampling)
{
    static const SDL_GPUSamplerAddressMode modes[] = {
        [TN_MODEL_REPEAT] = SDL_GPU_SAMPLERADDRESSMODE_REPEAT,
        [TN_MODEL_CLAMP] = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
        [TN_MODEL_MIRROR] = SDL_GPU_SAMPLERADDRESSMODE_MIRRORED_REPEAT,
    };
    float anisotropy = graphics->effort.anisotropy;
    SDL_GPUFilter filter = sampling.nearest ? SDL_GPU_FILTER_NEAREST : SDL_GPU_FILTER_LINEAR;
    SDL_GPUSamplerCreateInfo info = {
        .min_filter = sampling.mipmaps ? SDL_GPU_FILTER_LINEAR : filter,
        .mag_filter = filter,
        .mipmap_mode =
            anisotropy > 0 ? SDL_GPU_SAMPLERMIPMAPMODE_LINEAR : SDL_GPU_SAMPLERMIPMAPMODE_NEAREST,
        .address_mode_u = modes[sampling.wrap_u],
        .address_mode_v = modes[sampling.wrap_v],
        .enable_anisotropy = sampling.mipmaps && !sampling.nearest && anisotropy > 0,
        .max_anisotropy = anisotropy,
        .max_lod = sampling.mipmaps ? 16 : 0,
    };
    return keep_sampler(graphics,
                        &graphics->samplers.made[sampling.mipmaps][sampling.nearest]
                                                [sampling.wrap_u][sampling.wrap_v],
                        &info);
}

SDL_GPUSampler *tn_shadow_sampler(tn_graphics *graphics)
{
    static const SDL_GPUSamplerCreateInfo info = {
        .min_filter = SDL_GPU_FILTER_LINEAR,
        .mag_filter = SDL_GPU_FILTER_LINEAR,
        .address_mode_u = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
        .address_mode_v = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
        .enable_compare = true,
        .compare_op = SDL_GPU_COMPAREOP_GREATER_OR_EQUAL,
    };
    return keep_sampler(graphics, &graphics->samplers.shadow, &info);
}

void tn_samplers_release(tn_graphics *graphics)
{
    tn_samplers *all = &graphics->samplers;
    for (int filter = 0; filter < 4; filter++)
        for (int wrap = 0; wrap < 9; wrap++)
            SDL_ReleaseGPUSampler(graphics->device,
                                  all->made[filter / 2][filter % 2][wrap / 3][wrap % 3]);
    SDL_ReleaseGPUSampler(graphics->device, all->shadow);
    *all = (tn_samplers){0};
}
