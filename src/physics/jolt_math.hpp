// Conversions between the types of jolt.h and Jolt's own.
#pragma once

#include "physics/jolt.h"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/Shape.h>

inline JPH::Vec3 to_jolt(tn_vec3 v)
{
    return {v.x, v.y, v.z};
}

inline JPH::Quat to_jolt(tn_quat q)
{
    return {q.x, q.y, q.z, q.w};
}

inline JPH::Shape *to_jolt(tn_jolt_shape *shape)
{
    return reinterpret_cast<JPH::Shape *>(shape);
}

inline tn_vec3 from_jolt(JPH::Vec3Arg v)
{
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline tn_quat from_jolt(JPH::QuatArg q)
{
    return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
}
