#include <tenon/math.h>

tn_quat tn_quat_normalize(tn_quat q)
{
    float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (!(length > 0) || isinf(length))
        return TN_QUAT_IDENTITY;
    return (tn_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

// Angles are worked in double, so that round numbers of degrees come back as they were written.
static double half_radians(float degrees)
{
    return (double)degrees * (M_PI / 360);
}

tn_quat tn_quat_from_axis(tn_vec3 axis, float degrees)
{
    if (!(tn_vec3_length(axis) > 0))
        return TN_QUAT_IDENTITY;
    double half = half_radians(degrees);
    tn_vec3 v = tn_vec3_scale(tn_vec3_normalize(axis), (float)sin(half));
    return (tn_quat){v.x, v.y, v.z, (float)cos(half)};
}

tn_quat tn_quat_from_euler(tn_euler degrees)
{
    if (degrees.x == 0 && degrees.y == 0 && degrees.z == 0)
        return TN_QUAT_IDENTITY;
    double x = half_radians(degrees.x), y = half_radians(degrees.y), z = half_radians(degrees.z);
    double sx = sin(x), cx = cos(x), sy = sin(y), cy = cos(y), sz = sin(z), cz = cos(z);
    return (tn_quat){(float)(cy * sx * cz + sy * cx * sz), (float)(sy * cx * cz - cy * sx * sz),
                     (float)(cy * cx * sz - sy * sx * cz), (float)(cy * cx * cz + sy * sx * sz)};
}

// Drops the digits that are only the quaternion's rounding, and gives 180 for -180 and 0 for -0.
static float tidy_degrees(double radians)
{
    double degrees = rint(remainder(radians * (180 / M_PI), 360) * 1e4) / 1e4;
    return degrees == -180 ? 180 : (float)degrees + 0.0f;
}

tn_euler tn_quat_to_euler(tn_quat q)
{
    // These pairs turn with half the sum and half the difference of yaw and roll, and their lengths
    // give the pitch. Unlike an arcsine, that stays exact when looking straight up or down.
    double x = (double)q.x, y = (double)q.y, z = (double)q.z, w = (double)q.w;
    double sum_length = hypot(y + z, w - x), difference_length = hypot(y - z, w + x);
    double sum = atan2(y + z, w - x), difference = atan2(y - z, w + x);
    // There, yaw and roll are one motion, and yaw takes all of it.
    if (sum_length < 1e-6)
        sum = difference;
    else if (difference_length < 1e-6)
        difference = sum;
    double pitch = 2 * atan2(difference_length, sum_length) - M_PI / 2;
    return (tn_euler){tidy_degrees(pitch), tidy_degrees(sum + difference),
                      tidy_degrees(sum - difference)};
}

// The axes are of unit length and at right angles. The largest part is found first, for precision.
static tn_quat quat_from_axes(tn_vec3 x, tn_vec3 y, tn_vec3 z)
{
    tn_quat q;
    if (x.x + y.y + z.z > 0)
        q = (tn_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    else if (x.x >= y.y && x.x >= z.z)
        q = (tn_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    else if (y.y >= z.z)
        q = (tn_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    else
        q = (tn_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
    return tn_quat_normalize(q);
}

tn_quat tn_quat_look(tn_vec3 forward, tn_vec3 up)
{
    if (!(tn_vec3_length(forward) > 0))
        return TN_QUAT_IDENTITY;
    tn_vec3 z = tn_vec3_normalize(tn_vec3_scale(forward, -1));
    tn_vec3 x = tn_vec3_cross(tn_vec3_normalize(up), z);
    // Looking along `up`, any right angle will do. This one is what pitching from level gives.
    if (tn_vec3_length(x) < 1e-6f)
        x = tn_vec3_cross(fabsf(z.y) > 0.5f ? (tn_vec3){0, 0, -z.y} : (tn_vec3){0, 1, 0}, z);
    x = tn_vec3_normalize(x);
    return quat_from_axes(x, tn_vec3_cross(z, x), z);
}

tn_quat tn_quat_lerp(tn_quat a, tn_quat b, float t)
{
    if (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0)
        b = (tn_quat){-b.x, -b.y, -b.z, -b.w};
    return tn_quat_normalize((tn_quat){tn_lerp(a.x, b.x, t), tn_lerp(a.y, b.y, t),
                                       tn_lerp(a.z, b.z, t), tn_lerp(a.w, b.w, t)});
}

static float determinant(tn_affine m)
{
    return tn_vec3_dot(m.x, tn_vec3_cross(m.y, m.z));
}

tn_affine tn_affine_inverse(tn_affine m)
{
    float factor = 1 / determinant(m);
    if (!isfinite(factor))
        return TN_AFFINE_IDENTITY;
    tn_vec3 x = tn_vec3_scale(tn_vec3_cross(m.y, m.z), factor);
    tn_vec3 y = tn_vec3_scale(tn_vec3_cross(m.z, m.x), factor);
    tn_vec3 z = tn_vec3_scale(tn_vec3_cross(m.x, m.y), factor);
    tn_affine inverse = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {0, 0, 0}};
    inverse.origin = tn_vec3_scale(tn_affine_direction(inverse, m.origin), -1);
    return inverse;
}

tn_vec3 tn_affine_scale(tn_affine m)
{
    float x = tn_vec3_length(m.x);
    return (tn_vec3){determinant(m) < 0 ? -x : x, tn_vec3_length(m.y), tn_vec3_length(m.z)};
}

tn_quat tn_affine_rotation(tn_affine m)
{
    // An axis that was scaled to nothing follows from the other two.
    tn_vec3 x = tn_vec3_normalize(m.x), y = tn_vec3_normalize(m.y), z = tn_vec3_normalize(m.z);
    if (tn_vec3_length(z) == 0)
        z = tn_vec3_cross(x, y);
    else if (tn_vec3_length(y) == 0)
        y = tn_vec3_cross(z, x);
    return tn_quat_look(tn_vec3_scale(z, -1), y);
}
