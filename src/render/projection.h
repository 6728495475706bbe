// Projections, and the boxes that are tested against them.
#pragma once

#include <tenon/render.h>

// Column by column, as shaders read it.
typedef struct tn_mat4 {
    float columns[4][4];
} tn_mat4;

// Aligned with the axes. A negative extent makes it empty.
typedef struct tn_box {
    tn_vec3 center, extent;
} tn_box;

#define TN_EMPTY_BOX ((tn_box){{0, 0, 0}, {-1e30f, -1e30f, -1e30f}})

// The inside is where dot(normal, point) + offset is not negative for any plane. There are eight,
// to be tested at once, and those left over are all zeros.
typedef struct tn_frustum {
    float x[8], y[8], z[8], offset[8];
} tn_frustum;

static inline tn_vec3 tn_vec3_abs(tn_vec3 v)
{
    return (tn_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static inline tn_box tn_box_transform(tn_box box, tn_affine m)
{
    tn_affine spread = {tn_vec3_abs(m.x), tn_vec3_abs(m.y), tn_vec3_abs(m.z), {0, 0, 0}};
    return (tn_box){tn_affine_point(m, box.center), tn_affine_direction(spread, box.extent)};
}

// Grows `low` and `high` to hold the box.
static inline void tn_box_enclose(tn_box box, tn_vec3 *low, tn_vec3 *high)
{
    tn_vec3 from = tn_vec3_sub(box.center, box.extent), to = tn_vec3_add(box.center, box.extent);
    *low = (tn_vec3){from.x < low->x ? from.x : low->x, from.y < low->y ? from.y : low->y,
                     from.z < low->z ? from.z : low->z};
    *high = (tn_vec3){to.x > high->x ? to.x : high->x, to.y > high->y ? to.y : high->y,
                      to.z > high->z ? to.z : high->z};
}

// Where `low` and `high` start.
#define TN_NO_LOW ((tn_vec3){1e30f, 1e30f, 1e30f})
#define TN_NO_HIGH ((tn_vec3){-1e30f, -1e30f, -1e30f})

static inline tn_box tn_box_between(tn_vec3 low, tn_vec3 high)
{
    return (tn_box){tn_vec3_scale(tn_vec3_add(low, high), 0.5f),
                    tn_vec3_scale(tn_vec3_sub(high, low), 0.5f)};
}

static inline bool tn_frustum_touches(const tn_frustum *frustum, tn_box box)
{
    int outside = 0;
#pragma GCC unroll 1 // Or the compiler unrolls it before it can vectorise it.
    for (int i = 0; i < 8; i++) {
        float x = frustum->x[i], y = frustum->y[i], z = frustum->z[i];
        float middle = x * box.center.x + y * box.center.y + z * box.center.z + frustum->offset[i];
        float reach = fabsf(x) * box.extent.x + fabsf(y) * box.extent.y + fabsf(z) * box.extent.z;
        outside |= middle + reach >= 0 ? 0 : -1;
    }
    return !outside;
}

static inline bool tn_frustum_holds(const tn_frustum *frustum, tn_box box)
{
    return tn_frustum_touches(frustum, (tn_box){box.center, tn_vec3_scale(box.extent, -1)});
}

static inline bool tn_same_affine(tn_affine a, tn_affine b)
{
    return tn_vec3_equal(a.x, b.x) && tn_vec3_equal(a.y, b.y) && tn_vec3_equal(a.z, b.z) &&
           tn_vec3_equal(a.origin, b.origin);
}

tn_mat4 tn_mat4_from_affine(tn_affine m);
// From the world to clip space, where depth runs from 1 at `near` to 0 at `far`.
tn_mat4 tn_view_to_clip(const tn_view *view, tn_size size);
// Half the height that a view shows: in metres, or in perspective for each metre of depth.
float tn_view_half_height(const tn_view *view, tn_size size);
// The sides and the far end of clip space, and its near end if `closed`.
tn_frustum tn_frustum_of(const tn_mat4 *to_clip, bool closed);
// All that can cast a shadow into an orthographic clip space.
tn_frustum tn_prism_of(tn_affine to_clip);
