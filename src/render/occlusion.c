// Ambient occlusion: the depth of what is solid, and from that how much sky each pixel sees.
//
// Both come before the picture, so that a surface can dim the light of the sky and no other.
#include "render/scenery.h"

bool tn_has_occlusion(const tn_scenery *scenery)
{
    return scenery->sky.ambient_occlusion > 0 && scenery->graphics->effort.occludes;
}

void tn_describe_occlusion(const tn_scenery *scenery, const tn_view *view, SDL_Rect area,
                           tn_lighting *lighting)
{
    const tn_lens *lens = &view->lens;
    float pixel = 2 * tn_view_half_height(view, (tn_size){area.w, area.h}) / (float)area.h;
    float scale = lens->near / (lens->far - lens->near);
    lighting->occlusion = (tn_occlusion){
        .first_pixel = {area.x, area.y},
        .last_pixel = {area.x + area.w - 1, area.y + area.h - 1},
        .depth_over = lens->orthographic ? (tn_vec2){lens->near - lens->far, lens->far}
                                         : (tn_vec2){0, lens->far * scale},
        .depth_under = lens->orthographic ? (tn_vec2){0, 1} : (tn_vec2){1, scale},
        .pixel_size = lens->orthographic ? (tn_vec2){0, pixel} : (tn_vec2){pixel, 0},
        .strength = scenery->sky.ambient_occlusion,
    };
}

static bool fit_surfaces(tn_graphics *graphics)
{
    tn_size size = tn_target(graphics).size;
    SDL_GPUTextureCreateInfo info = {
        .format = graphics->depth_format,
        .usage = SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER,
        .width = (uint32_t)size.width,
        .height = (uint32_t)size.height,
    };
    if (!tn_surface_fit(graphics, &graphics->solid_depth, info))
        return false;
    info.format = TN_OCCLUSION_FORMAT;
    info.usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER;
    return tn_surface_fit(graphics, &graphics->raw_occlusion, info) &&
           tn_surface_fit(graphics, &graphics->occlusion, info);
}

static bool draw_depth(tn_scenery *scenery, const tn_shot *shots, int count)
{
    tn_graphics *graphics = scenery->graphics;
    tn_pass pass;
    bool drawn = tn_pass_begin(&pass, graphics, NULL, graphics->solid_depth.texture, false);
    for (int i = 0; i < count && drawn; i++) {
        const tn_draw_list *list = &scenery->viewports[i].list;
        tn_pass_aim(&pass, shots[i].area, shots[i].area, &shots[i].to_clip, NULL);
        drawn = tn_draw_runs(scenery, &pass, list, 0, list->solid_runs, TN_OUTPUT_DEPTH, NULL);
    }
    tn_pass_end(&pass);
    return drawn;
}

static bool cover(tn_graphics *graphics, const tn_shot *shots, int count, tn_program program,
                  tn_surface from, tn_surface to)
{
    SDL_GPUColorTargetInfo target = {.texture = to.texture, .load_op = SDL_GPU_LOADOP_DONT_CARE};
    tn_pass pass;
    bool drawn = tn_pass_begin(&pass, graphics, &target, NULL, false);
    for (const tn_shot *shot = shots; shot < shots + count && drawn; shot++) {
        tn_pass_aim(&pass, shot->area, shot->area, &shot->to_clip, &shot->lighting);
        drawn = tn_pass_cover(&pass, program, from.texture);
    }
    tn_pass_end(&pass);
    return drawn;
}

bool tn_draw_occlusion(tn_scenery *scenery, const tn_shot *shots, int count)
{
    tn_graphics *graphics = scenery->graphics;
    if (!tn_has_occlusion(scenery))
        return true;
    return fit_surfaces(graphics) && draw_depth(scenery, shots, count) &&
           cover(graphics, shots, count, TN_PROGRAM_OCCLUSION, graphics->solid_depth,
                 graphics->raw_occlusion) &&
           cover(graphics, shots, count, TN_PROGRAM_OCCLUSION_BLUR, graphics->raw_occlusion,
                 graphics->occlusion);
}
