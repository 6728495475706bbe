#include "picture.h"

#include "base/index.h"
#include "support/test.h"

#include <tenon/render.h>

#include <stdlib.h>

stage *stage_open_drawn(void)
{
    stage *s = stage_open();
    s->def.pictures = true;
    return s;
}

int seen(stage *s, float x, float y, float z)
{
    tn_size size;
    tn_view view;
    tn_vec2 at = {0};
    unsigned char *pixels = stage_pixels(s, &size.width, &size.height);
    assert_true(tn_active_view(stage_world(s), 0, &view) &&
                tn_view_project(&view, size, (tn_vec3){x, y, z}, &at));
    assert_true(at.x >= 0 && at.y >= 0 && at.x < (float)size.width && at.y < (float)size.height);
    const unsigned char *pixel = pixels + (size_t)((int)at.y * size.width + (int)at.x) * 4;
    int color = pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    free(pixels);
    return color;
}

uint32_t picture_hash(stage *s)
{
    int width, height;
    unsigned char *pixels = stage_pixels(s, &width, &height);
    uint32_t hash = tn_hash_bytes(pixels, (size_t)width * (size_t)height * 4);
    free(pixels);
    return hash;
}

int count_pixels(stage *s, int color, int tolerance)
{
    int width, height, count = 0;
    unsigned char *pixels = stage_pixels(s, &width, &height);
    for (const unsigned char *at = pixels; at != pixels + (size_t)width * (size_t)height * 4;
         at += 4)
        count += abs(at[0] - (color >> 16)) <= tolerance &&
                 abs(at[1] - (color >> 8 & 255)) <= tolerance &&
                 abs(at[2] - (color & 255)) <= tolerance;
    free(pixels);
    return count;
}
