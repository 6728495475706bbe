// Vectors, rotations and transforms. Y is up, the system is right-handed, and forward is -Z.
// Everything here is a pure function, and none can fail.
#pragma once

#include <tenon/linkage.h>

#include <math.h>
#include <stdbool.h>

TN_API_BEGIN

#define TN_PI 3.14159265358979323846f

typedef struct tn_vec2 {
    float x, y;
} tn_vec2;

typedef struct tn_vec3 {
    float x, y, z;
} tn_vec3;

// A rotation of unit length.
typedef struct tn_quat {
    float x, y, z, w;
} tn_quat;

// A rotation as people write it: degrees, applied as roll (z), pitch (x), then yaw (y).
typedef struct tn_euler {
    float x, y, z;
} tn_euler;

// sRGB with straight alpha, each from 0 to 1.
typedef struct tn_color {
    float r, g, b, a;
} tn_color;

// An affine transform: where the three axes and the origin end up.
typedef struct tn_affine {
    tn_vec3 x, y, z, origin;
} tn_affine;

#define TN_QUAT_IDENTITY ((tn_quat){0, 0, 0, 1})
#define TN_AFFINE_IDENTITY ((tn_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

// Numbers. Unless a name says radians, Tenon's angles are degrees. `t` is not clamped.
static inline float tn_radians(float degrees)
{
    return degrees * (TN_PI / 180);
}
static inline float tn_degrees(float radians)
{
    return radians * (180 / TN_PI);
}
static inline float tn_lerp(float a, float b, float t)
{
    return a + (b - a) * t;
}
static inline float tn_clamp(float x, float low, float high)
{
    return x < low ? low : x > high ? high : x;
}

// Vectors. `mul` is axis by axis, and `equal` is exact.
static inline tn_vec3 tn_vec3_add(tn_vec3 a, tn_vec3 b)
{
    return (tn_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline tn_vec3 tn_vec3_sub(tn_vec3 a, tn_vec3 b)
{
    return (tn_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline tn_vec3 tn_vec3_mul(tn_vec3 a, tn_vec3 b)
{
    return (tn_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}
static inline tn_vec3 tn_vec3_scale(tn_vec3 v, float s)
{
    return (tn_vec3){v.x * s, v.y * s, v.z * s};
}
static inline float tn_vec3_dot(tn_vec3 a, tn_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline tn_vec3 tn_vec3_cross(tn_vec3 a, tn_vec3 b)
{
    return (tn_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline float tn_vec3_length(tn_vec3 v)
{
    return sqrtf(tn_vec3_dot(v, v));
}
static inline bool tn_vec3_equal(tn_vec3 a, tn_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
static inline tn_vec3 tn_vec3_lerp(tn_vec3 a, tn_vec3 b, float t)
{
    return tn_vec3_add(a, tn_vec3_scale(tn_vec3_sub(b, a), t));
}

// The zero vector stays zero.
static inline tn_vec3 tn_vec3_normalize(tn_vec3 v)
{
    float length = tn_vec3_length(v);
    return length > 0 ? tn_vec3_scale(v, 1 / length) : v;
}

// Rotates by `b`, then by `a`.
static inline tn_quat tn_quat_mul(tn_quat a, tn_quat b)
{
    return (tn_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                     a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                     a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

// The rotation that undoes `q`.
static inline tn_quat tn_quat_inverse(tn_quat q)
{
    return (tn_quat){-q.x, -q.y, -q.z, q.w};
}

// `v`, turned by `q`.
static inline tn_vec3 tn_quat_rotate(tn_quat q, tn_vec3 v)
{
    tn_vec3 axis = {q.x, q.y, q.z};
    tn_vec3 twice = tn_vec3_scale(tn_vec3_cross(axis, v), 2);
    return tn_vec3_add(tn_vec3_add(v, tn_vec3_scale(twice, q.w)), tn_vec3_cross(axis, twice));
}

// A quaternion of no length becomes the identity.
tn_quat tn_quat_normalize(tn_quat q);
// Anticlockwise, seen from the tip of `axis`. An axis of no length gives the identity.
tn_quat tn_quat_from_axis(tn_vec3 axis, float degrees);
// To and from degrees. Pitch comes back within 90 of level, and yaw and roll within 180.
tn_quat tn_quat_from_euler(tn_euler degrees);
tn_euler tn_quat_to_euler(tn_quat q);
// Turns -Z to `forward`, with +Y as near to `up` as it can be.
tn_quat tn_quat_look(tn_vec3 forward, tn_vec3 up);
// Takes the shorter way round.
tn_quat tn_quat_lerp(tn_quat a, tn_quat b, float t);

// Scales, then rotates, then moves.
static inline tn_affine tn_affine_compose(tn_vec3 position, tn_quat q, tn_vec3 scale)
{
    float x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    float xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
    float xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    float wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    return (tn_affine){tn_vec3_scale((tn_vec3){1 - (yy + zz), xy + wz, xz - wy}, scale.x),
                       tn_vec3_scale((tn_vec3){xy - wz, 1 - (xx + zz), yz + wx}, scale.y),
                       tn_vec3_scale((tn_vec3){xz + wy, yz - wx, 1 - (xx + yy)}, scale.z),
                       position};
}

// Transforms a direction, which the origin does not move.
static inline tn_vec3 tn_affine_direction(tn_affine m, tn_vec3 v)
{
    return tn_vec3_add(tn_vec3_add(tn_vec3_scale(m.x, v.x), tn_vec3_scale(m.y, v.y)),
                       tn_vec3_scale(m.z, v.z));
}

// Transforms a point.
static inline tn_vec3 tn_affine_point(tn_affine m, tn_vec3 point)
{
    return tn_vec3_add(tn_affine_direction(m, point), m.origin);
}

// Applies `b`, then `a`.
static inline tn_affine tn_affine_mul(tn_affine a, tn_affine b)
{
    return (tn_affine){tn_affine_direction(a, b.x), tn_affine_direction(a, b.y),
                       tn_affine_direction(a, b.z), tn_affine_point(a, b.origin)};
}

// A transform that flattens space has no inverse, and gives the identity.
tn_affine tn_affine_inverse(tn_affine m);
// The parts that tn_affine_compose takes. A mirror shows as a negative x scale; shear is dropped.
tn_vec3 tn_affine_scale(tn_affine m);
tn_quat tn_affine_rotation(tn_affine m);

TN_API_END
