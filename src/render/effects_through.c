// The lines that show through what is in front of them, as quads over the finished picture.
#include "render/effects.h"

// Cuts a line down to its part inside a frustum. False if there is none.
static bool clip(const tn_frustum *frustum, tn_vec3 *from, tn_vec3 *to)
{
    for (int i = 0; i < 6; i++) {
        tn_vec3 normal = {frustum->x[i], frustum->y[i], frustum->z[i]};
        float start = tn_vec3_dot(normal, *from) + frustum->offset[i];
        float end = tn_vec3_dot(normal, *to) + frustum->offset[i];
        if (start < 0 && end < 0)
            return false;
        if (start < 0 || end < 0)
            *(start < 0 ? from : to) = tn_vec3_lerp(*from, *to, start / (start - end));
    }
    return true;
}

static tn_vec2 pixel_of(const tn_effect_shot *shot, tn_vec3 point)
{
    const float (*m)[4] = shot->to_clip.columns;
    float at[4];
    for (int row = 0; row < 4; row++)
        at[row] = m[0][row] * point.x + m[1][row] * point.y + m[2][row] * point.z + m[3][row];
    return (tn_vec2){(float)shot->area.x + (1 + at[0] / at[3]) * (float)shot->area.w / 2,
                     (float)shot->area.y + (1 - at[1] / at[3]) * (float)shot->area.h / 2};
}

static bool make_quad(const tn_effect_shot *shot, const tn_frustum *frustum, const tn_line *line,
                      tn_quad *quad)
{
    const tn_effect *effect = &line->effect;
    tn_vec3 start = effect->position, end = effect->streak;
    if (line->through == 0 || !clip(frustum, &start, &end))
        return false;
    tn_vec2 from = pixel_of(shot, start), to = pixel_of(shot, end);
    tn_vec2 along = {to.x - from.x, to.y - from.y};
    float scale = effect->size / hypotf(along.x, along.y);
    if (!isfinite(scale))
        return false;
    tn_vec2 side = {-along.y * scale, along.x * scale};
    *quad = (tn_quad){{from.x - side.x / 2, from.y - side.y / 2},
                      along,
                      side,
                      .tint = {effect->color[0], effect->color[1], effect->color[2],
                               (uint8_t)((float)effect->color[3] * line->through)}};
    return true;
}

void tn_effects_draw_through(tn_effects *effects)
{
    int wanted = 0;
    tn_each (line, &effects->lines)
        wanted += line->through > 0;
    for (int i = 0; wanted && i < effects->shot_count; i++) {
        const tn_effect_shot *shot = &effects->shots[i];
        tn_frustum frustum = tn_frustum_of(&shot->to_clip, true);
        tn_quad *quads = tn_graphics_reserve_quads(effects->graphics, wanted, NULL);
        if (!quads)
            return;
        int count = 0;
        tn_each (line, &effects->lines)
            count += make_quad(shot, &frustum, line, quads + count);
        tn_quad_state state = {.clipped = true,
                               .scissor = {shot->area.x, shot->area.y, shot->area.w, shot->area.h}};
        tn_graphics_draw_quads(effects->graphics, &state, count);
    }
}
