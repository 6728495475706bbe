// What each quality comes to.
#include "render/device.h"

static const tn_effort efforts[] = {
    [TN_QUALITY_LOW] = {.quality = TN_QUALITY_LOW,
                        .samples = 1,
                        .features = TN_WITH_RAW_COLORS,
                        .cascades = 2,
                        .shadow_side = 1152,
                        .shadow_steps = 8,
                        .sun_step = 1 / 128.f,
                        .matte_from = 0.6f,
                        .terrain_error = 3},
    [TN_QUALITY_MEDIUM] = {.quality = TN_QUALITY_MEDIUM,
                           .samples = 4,
                           .anisotropy = 4,
                           .features = TN_WITH_SOFT_SHADOWS,
                           .cascades = 2,
                           .shadow_side = 2048,
                           .shadow_steps = 32,
                           .sun_step = 1 / 1024.f,
                           .matte_from = 0.9f,
                           .glows = true,
                           .occludes = true,
                           .terrain_error = 1.5f},
    [TN_QUALITY_HIGH] = {.quality = TN_QUALITY_HIGH,
                         .samples = 8,
                         .anisotropy = 16,
                         .features = TN_WITH_SOFT_SHADOWS | TN_WITH_FOUR_CASCADES,
                         .cascades = 4,
                         .shadow_side = 2048,
                         .shadow_steps = 32,
                         .sun_step = 1 / 8192.f,
                         .matte_from = 0.9f,
                         .glows = true,
                         .occludes = true,
                         .terrain_error = 0.75f},
};

static bool check(tn_graphics *graphics, tn_quality quality)
{
    if ((unsigned)quality <= TN_QUALITY_HIGH)
        return true;
    tn_gpu_misuse(graphics, "there is no quality %d", (int)quality);
    return false;
}

static const tn_effort *effort_for(const tn_graphics *graphics, tn_quality quality)
{
    if (quality != TN_QUALITY_AUTO)
        return &efforts[quality];
    if (!graphics->is_software)
        return &efforts[TN_QUALITY_HIGH];
    return &efforts[graphics->window ? TN_QUALITY_LOW : TN_QUALITY_MEDIUM];
}

bool tn_choose_effort(tn_graphics *graphics)
{
    if (!check(graphics, graphics->def.quality))
        return false;
    graphics->effort = *effort_for(graphics, graphics->def.quality);
    int wanted = graphics->def.samples ? graphics->def.samples : graphics->effort.samples;
    graphics->samples = SDL_GPU_SAMPLECOUNT_1;
    for (SDL_GPUSampleCount count = SDL_GPU_SAMPLECOUNT_2; count <= SDL_GPU_SAMPLECOUNT_8;
         count++) {
        if (1 << count <= wanted &&
            SDL_GPUTextureSupportsSampleCount(graphics->device, TN_PICTURE_FORMAT, count) &&
            SDL_GPUTextureSupportsSampleCount(graphics->device, graphics->depth_format, count))
            graphics->samples = count;
    }
    return true;
}

tn_quality tn_graphics_quality(const tn_graphics *graphics)
{
    return graphics ? graphics->effort.quality : TN_QUALITY_AUTO;
}

bool tn_graphics_set_quality(tn_graphics *graphics, tn_quality quality)
{
    if (!graphics)
        return false;
    if (!check(graphics, quality))
        return false;
    graphics->def.quality = quality;
    if (effort_for(graphics, quality)->quality == graphics->effort.quality)
        return true;
    tn_evict_tenants(graphics);
    tn_pipelines_release(graphics);
    tn_samplers_release(graphics);
    tn_surface_release(graphics, &graphics->depth);
    tn_surface_release(graphics, &graphics->multisampled);
    return tn_choose_effort(graphics);
}
