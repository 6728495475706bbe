// Figures that are made of lines.
#include <tenon/effects.h>

enum { CIRCLE_SIDES = 48, MOST_GRID_CELLS = 4096 };

tn_pen tn_pen_of(tn_color color)
{
    return (tn_pen){.color = color, .width = 1.5f};
}

// Its z is the axis, and the other two are as long as `radius`.
static tn_affine frame_about(tn_vec3 middle, tn_vec3 axis, float radius)
{
    axis = tn_vec3_normalize(axis);
    tn_vec3 other = fabsf(axis.y) < 0.9f ? (tn_vec3){0, 1, 0} : (tn_vec3){1, 0, 0};
    tn_vec3 x = tn_vec3_scale(tn_vec3_normalize(tn_vec3_cross(other, axis)), radius);
    return (tn_affine){x, tn_vec3_cross(axis, x), axis, middle};
}

static tn_vec3 around(tn_affine frame, int corner, int corners)
{
    float angle = 2 * TN_PI * (float)corner / (float)corners;
    return tn_affine_point(frame, (tn_vec3){cosf(angle), sinf(angle), 0});
}

void tn_draw_arrow(tn_world *world, const tn_pen *pen, tn_vec3 from, tn_vec3 to)
{
    tn_vec3 way = tn_vec3_sub(to, from);
    tn_affine head = frame_about(tn_vec3_lerp(from, to, 0.8f), way, 0.07f * tn_vec3_length(way));
    tn_draw_line(world, pen, from, to);
    for (int i = 0; i < 4; i++)
        tn_draw_line(world, pen, around(head, i, 4), to);
}

void tn_draw_circle(tn_world *world, const tn_pen *pen, tn_vec3 middle, tn_vec3 axis, float radius)
{
    tn_affine frame = frame_about(middle, axis, radius);
    tn_vec3 from = around(frame, 0, CIRCLE_SIDES);
    for (int i = 1; i <= CIRCLE_SIDES; i++) {
        tn_vec3 to = around(frame, i, CIRCLE_SIDES);
        tn_draw_line(world, pen, from, to);
        from = to;
    }
}

void tn_draw_sphere(tn_world *world, const tn_pen *pen, tn_vec3 middle, float radius)
{
    tn_draw_circle(world, pen, middle, (tn_vec3){1, 0, 0}, radius);
    tn_draw_circle(world, pen, middle, (tn_vec3){0, 1, 0}, radius);
    tn_draw_circle(world, pen, middle, (tn_vec3){0, 0, 1}, radius);
}

static tn_vec3 corner_of(tn_affine transform, int corner)
{
    return tn_affine_point(
        transform,
        (tn_vec3){corner & 1 ? 0.5f : -0.5f, corner & 2 ? 0.5f : -0.5f, corner & 4 ? 0.5f : -0.5f});
}

void tn_draw_box(tn_world *world, const tn_pen *pen, tn_affine transform)
{
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis))
                tn_draw_line(world, pen, corner_of(transform, corner),
                             corner_of(transform, corner | axis));
        }
    }
}

void tn_draw_grid(tn_world *world, const tn_pen *pen, tn_affine transform, int cells)
{
    cells = cells < 0 ? 0 : cells > MOST_GRID_CELLS ? MOST_GRID_CELLS : cells;
    float end = (float)cells;
    for (int i = -cells; i <= cells; i++) {
        tn_draw_line(world, pen, tn_affine_point(transform, (tn_vec3){(float)i, 0, -end}),
                     tn_affine_point(transform, (tn_vec3){(float)i, 0, end}));
        tn_draw_line(world, pen, tn_affine_point(transform, (tn_vec3){-end, 0, (float)i}),
                     tn_affine_point(transform, (tn_vec3){end, 0, (float)i}));
    }
}
