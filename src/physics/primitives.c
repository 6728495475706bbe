// Jolt's primitives cannot be stretched or sheared, so those that are become convex hulls.
#include "physics/simulation.h"

enum { SIDES = 20, BANDS = 10, MOST_POINTS = SIDES * (BANDS + 2) };

// A plane is solid to this depth below its face.
#define PLANE_DEPTH 0.1f

typedef struct outline {
    tn_affine placement;
    tn_vec3 points[MOST_POINTS];
    uint32_t count;
} outline;

static void add_point(outline *shape, tn_vec3 point)
{
    shape->points[shape->count++] = tn_affine_point(shape->placement, point);
}

static void add_ring(outline *shape, float y, float radius)
{
    for (int i = 0; i < (radius > 1e-4f ? SIDES : 1); i++) {
        float angle = 2 * TN_PI * (float)i / SIDES;
        add_point(shape, (tn_vec3){radius * cosf(angle), y, radius * sinf(angle)});
    }
}

// Half an ellipsoid at each end of the unit box, each `cap` high.
static void add_caps(outline *shape, float cap)
{
    for (int band = 0; band <= BANDS / 2; band++) {
        float angle = TN_PI * (float)band / BANDS;
        float y = 0.5f - cap + cap * cosf(angle);
        add_ring(shape, y, sinf(angle) / 2);
        add_ring(shape, -y, sinf(angle) / 2);
    }
}

static tn_jolt_shape *build_hull(tn_shape_kind kind, tn_affine placement)
{
    outline shape = {.placement = placement};
    switch (kind) {
    case TN_SHAPE_SPHERE: add_caps(&shape, 0.5f); break;
    case TN_SHAPE_CAPSULE: {
        float width = fmaxf(tn_vec3_length(placement.x), tn_vec3_length(placement.z));
        add_caps(&shape, fminf(0.5f, width / tn_vec3_length(placement.y) / 2));
        break;
    }
    case TN_SHAPE_CYLINDER:
    case TN_SHAPE_CONE:
        add_ring(&shape, -0.5f, 0.5f);
        add_ring(&shape, 0.5f, kind == TN_SHAPE_CONE ? 0 : 0.5f);
        break;
    default:
        for (int i = 0; i < 8; i++)
            add_point(&shape,
                      (tn_vec3){i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f});
    }
    return tn_jolt_hull(shape.points, shape.count);
}

static bool are_square(tn_vec3 a, tn_vec3 b)
{
    return fabsf(tn_vec3_dot(tn_vec3_normalize(a), tn_vec3_normalize(b))) < 1e-3f;
}

static bool are_alike(float a, float b)
{
    return fabsf(a - b) <= 1e-3f * a;
}

static tn_jolt_shape *build_exact(tn_shape_kind kind, tn_vec3 size)
{
    if (kind == TN_SHAPE_BOX)
        return tn_jolt_box(size);
    if (!are_alike(size.x, size.z))
        return NULL;
    if (kind == TN_SHAPE_CYLINDER)
        return tn_jolt_cylinder(size.x / 2, size.y);
    if (kind != TN_SHAPE_CONE && are_alike(size.x, size.y))
        return tn_jolt_sphere(size.x / 2);
    return kind == TN_SHAPE_CAPSULE && size.y > size.x ? tn_jolt_capsule(size.x / 2, size.y) : NULL;
}

tn_jolt_shape *tn_build_primitive(tn_shape_kind kind, tn_affine placement, tn_pose *pose)
{
    if (kind == TN_SHAPE_PLANE) {
        kind = TN_SHAPE_BOX;
        tn_vec3 up = tn_vec3_normalize(tn_vec3_cross(placement.z, placement.x));
        placement.y =
            tn_vec3_scale(up, tn_vec3_dot(up, placement.y) < 0 ? -PLANE_DEPTH : PLANE_DEPTH);
        placement.origin = tn_vec3_sub(placement.origin, tn_vec3_scale(placement.y, 0.5f));
    }
    *pose = (tn_pose){placement.origin, TN_QUAT_IDENTITY};
    placement.origin = (tn_vec3){0};
    tn_jolt_shape *shape = NULL;
    if (are_square(placement.x, placement.y) && are_square(placement.y, placement.z) &&
        are_square(placement.z, placement.x))
        shape =
            build_exact(kind, (tn_vec3){tn_vec3_length(placement.x), tn_vec3_length(placement.y),
                                        tn_vec3_length(placement.z)});
    if (!shape)
        return build_hull(kind, placement);
    pose->rotation = tn_quat_normalize(tn_affine_rotation(placement));
    return shape;
}
