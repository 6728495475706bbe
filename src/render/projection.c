#include "render/projection.h"

static bool is_pixel_exact(const tn_lens *lens)
{
    return lens->orthographic && lens->pixels_per_unit > 0;
}

// Pixels for each metre; in perspective, at a depth of one metre.
static float pixel_scale(const tn_lens *lens, tn_size size)
{
    float height = (float)size.height;
    if (height * lens->min_aspect > (float)size.width)
        height = (float)size.width / lens->min_aspect;
    if (!lens->orthographic)
        return height / 2 / tanf(tn_radians(lens->fov) / 2);
    float scale = height / lens->height;
    if (!is_pixel_exact(lens))
        return scale;
    // The margin keeps a zoom that fits exactly from being rounded down.
    return fmaxf(floorf(scale / lens->pixels_per_unit + 1e-4f), 1) * lens->pixels_per_unit;
}

static tn_affine to_eye_space(const tn_view *view, tn_size size)
{
    tn_affine to_eye =
        tn_affine_compose((tn_vec3){0, 0, 0}, tn_quat_inverse(view->rotation), (tn_vec3){1, 1, 1});
    to_eye.origin = tn_affine_direction(to_eye, tn_vec3_scale(view->position, -1));
    if (is_pixel_exact(&view->lens)) {
        float scale = pixel_scale(&view->lens, size);
        float x = (float)size.width / 2, y = (float)size.height / 2;
        to_eye.origin.x = (floorf(x + to_eye.origin.x * scale + 0.5f) - x) / scale;
        to_eye.origin.y = (floorf(y + to_eye.origin.y * scale + 0.5f) - y) / scale;
    }
    return to_eye;
}

float tn_view_half_height(const tn_view *view, tn_size size)
{
    return (float)size.height / 2 / pixel_scale(&view->lens, size);
}

tn_mat4 tn_mat4_from_affine(tn_affine m)
{
    return (tn_mat4){{
        {m.x.x, m.x.y, m.x.z, 0},
        {m.y.x, m.y.y, m.y.z, 0},
        {m.z.x, m.z.y, m.z.z, 0},
        {m.origin.x, m.origin.y, m.origin.z, 1},
    }};
}

tn_mat4 tn_view_to_clip(const tn_view *view, tn_size size)
{
    const tn_lens *lens = &view->lens;
    float scale = 2 * pixel_scale(lens, size);
    float depth_scale = (lens->orthographic ? 1 : lens->near) / (lens->far - lens->near);
    tn_mat4 matrix = tn_mat4_from_affine(to_eye_space(view, size));
    for (int i = 0; i < 4; i++) {
        float *column = matrix.columns[i];
        float z = column[2], w = column[3];
        column[0] *= scale / (float)size.width;
        column[1] *= scale / (float)size.height;
        column[2] = (z + w * lens->far) * depth_scale;
        column[3] = lens->orthographic ? w : -z;
    }
    return matrix;
}

tn_frustum tn_frustum_of(const tn_mat4 *to_clip, bool closed)
{
    static const float sides[6][4] = {
        {1, 0, 0, 1}, {-1, 0, 0, 1}, {0, 1, 0, 1}, {0, -1, 0, 1}, {0, 0, 1, 0}, {0, 0, -1, 1},
    };
    tn_frustum frustum = {0};
    for (int side = 0; side < (closed ? 6 : 5); side++) {
        float plane[4] = {0};
        for (int column = 0; column < 4; column++)
            for (int row = 0; row < 4; row++)
                plane[column] += sides[side][row] * to_clip->columns[column][row];
        frustum.x[side] = plane[0];
        frustum.y[side] = plane[1];
        frustum.z[side] = plane[2];
        frustum.offset[side] = plane[3];
    }
    return frustum;
}

// The sides let through many a large box that passes by a corner. Those are stopped by three more
// planes, across the world's axes, which the prism touches with its far end.
tn_frustum tn_prism_of(tn_affine to_clip)
{
    tn_mat4 matrix = tn_mat4_from_affine(to_clip);
    tn_frustum prism = tn_frustum_of(&matrix, false);
    tn_affine to_world = tn_affine_inverse(to_clip);
    if (tn_same_affine(to_world, TN_AFFINE_IDENTITY)) // It has no inverse.
        return prism;
    tn_box end = tn_box_transform((tn_box){.extent = {1.1f, 1.1f, 0.1f}}, to_world);
    prism.x[5] = copysignf(1, to_world.z.x);
    prism.y[6] = copysignf(1, to_world.z.y);
    prism.z[7] = copysignf(1, to_world.z.z);
    prism.offset[5] = end.extent.x - prism.x[5] * end.center.x;
    prism.offset[6] = end.extent.y - prism.y[6] * end.center.y;
    prism.offset[7] = end.extent.z - prism.z[7] * end.center.z;
    return prism;
}

tn_affine_2d tn_view_to_pixels(const tn_view *view, tn_size size)
{
    if (!view)
        return (tn_affine_2d){0};
    tn_affine to_eye = to_eye_space(view, size);
    float scale = pixel_scale(&view->lens, size);
    if (!view->lens.orthographic)
        scale /= fmaxf(fabsf(view->position.z), view->lens.near);
    tn_vec2 origin = {(float)size.width / 2 + to_eye.origin.x * scale,
                      (float)size.height / 2 - to_eye.origin.y * scale};
    if (is_pixel_exact(&view->lens))
        origin = (tn_vec2){roundf(origin.x), roundf(origin.y)};
    return (tn_affine_2d){{to_eye.x.x * scale, -to_eye.x.y * scale},
                          {to_eye.y.x * scale, -to_eye.y.y * scale},
                          origin};
}

bool tn_view_project(const tn_view *view, tn_size size, tn_vec3 point, tn_vec2 *pixel)
{
    if (!view)
        return false;
    tn_vec3 seen = tn_affine_point(to_eye_space(view, size), point);
    if (view->lens.orthographic ? seen.z > 0 : seen.z >= 0)
        return false;
    float scale = pixel_scale(&view->lens, size) / (view->lens.orthographic ? 1 : -seen.z);
    if (pixel)
        *pixel = (tn_vec2){(float)size.width / 2 + seen.x * scale,
                           (float)size.height / 2 - seen.y * scale};
    return true;
}

void tn_view_unproject(const tn_view *view, tn_size size, tn_vec2 pixel, tn_vec3 *from, tn_vec3 *to)
{
    if (!view)
        return;
    const tn_lens *lens = &view->lens;
    tn_affine to_world = tn_affine_inverse(to_eye_space(view, size));
    float scale = pixel_scale(lens, size);
    float x = (pixel.x - (float)size.width / 2) / scale;
    float y = ((float)size.height / 2 - pixel.y) / scale;
    float near = lens->orthographic ? 1 : lens->near, far = lens->orthographic ? 1 : lens->far;
    if (from)
        *from = tn_affine_point(to_world, (tn_vec3){x * near, y * near, -lens->near});
    if (to)
        *to = tn_affine_point(to_world, (tn_vec3){x * far, y * far, -lens->far});
}
