#include "physics/jolt_math.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>
#include <numeric>
#include <tuple>

using namespace JPH;

namespace
{

tn_jolt_shape *finish(const ShapeSettings &settings)
{
    ShapeSettings::ShapeResult result = settings.Create();
    if (!result.IsValid())
        return nullptr;
    result.Get()->AddRef();
    return reinterpret_cast<tn_jolt_shape *>(result.Get().GetPtr());
}

// Jolt rounds edges by this much, which must stay small beside the shape itself.
float rounding(float least_side)
{
    return min(cDefaultConvexRadius, 0.05f * least_side);
}

Vec3 size_of(const tn_vec3 *points, uint32_t count)
{
    AABox bounds;
    for (uint32_t i = 0; i < count; i++)
        bounds.Encapsulate(to_jolt(points[i]));
    return bounds.GetSize();
}

// Jolt drops faces of under a square millimetre, so what is small is built large and scaled down.
float enlargement_for(Vec3Arg size)
{
    float longest = size.ReduceMax();
    return longest > 0 && longest < 0.25f ? 10 / longest : 1;
}

tn_jolt_shape *finish_enlarged(const ShapeSettings &settings, float enlargement)
{
    ShapeSettings::ShapeResult result = settings.Create();
    if (enlargement == 1 || !result.IsValid())
        return finish(settings);
    return finish(ScaledShapeSettings(result.Get(), Vec3::sReplicate(1 / enlargement)));
}

// The points that reach farthest in each of some directions, spread evenly on a spiral.
Array<Vec3> outermost(const Array<Vec3> &points)
{
    constexpr int directions = 128;
    Array<Vec3> kept;
    for (int i = 0; i < directions; i++) {
        float y = 1 - 2 * float(i) / (directions - 1), ring = sqrtf(1 - y * y);
        float angle = 2.39996f * float(i);
        Vec3 direction(ring * Cos(angle), y, ring * Sin(angle));
        kept.push_back(
            *std::max_element(points.begin(), points.end(), [direction](Vec3Arg a, Vec3Arg b) {
                return a.Dot(direction) < b.Dot(direction);
            }));
    }
    return kept;
}

} // namespace

tn_jolt_shape *tn_jolt_box(tn_vec3 size)
{
    return finish(BoxShapeSettings(0.5f * to_jolt(size), rounding(to_jolt(size).ReduceMin())));
}

tn_jolt_shape *tn_jolt_sphere(float radius)
{
    return finish(SphereShapeSettings(radius));
}

tn_jolt_shape *tn_jolt_capsule(float radius, float height)
{
    return finish(CapsuleShapeSettings(height / 2 - radius, radius));
}

tn_jolt_shape *tn_jolt_cylinder(float radius, float height)
{
    return finish(CylinderShapeSettings(height / 2, radius, rounding(min(2 * radius, height))));
}

tn_jolt_shape *tn_jolt_hull(const tn_vec3 *points, uint32_t count)
{
    Vec3 size = size_of(points, count);
    float enlargement = enlargement_for(size);
    ConvexHullShapeSettings settings;
    settings.mPoints.reserve(count);
    for (uint32_t i = 0; i < count; i++)
        settings.mPoints.push_back(enlargement * to_jolt(points[i]));
    settings.mMaxConvexRadius = rounding(enlargement * size.ReduceMin());
    settings.mHullTolerance = 1e-4f * enlargement * size.ReduceMax();
    // A dense cloud can defeat the builder, and yet yield once thinned and given more slack.
    for (int attempt = 0; attempt < 2 && !settings.Create().IsValid(); attempt++) {
        settings.mPoints = outermost(settings.mPoints);
        settings.mHullTolerance *= 10;
        settings.ClearCachedResult();
    }
    return finish_enlarged(settings, enlargement);
}

tn_jolt_shape *tn_jolt_mesh(const tn_vec3 *points, uint32_t count, const uint32_t *indices,
                            uint32_t index_count, bool mirrored)
{
    // Vertices that a model splits for shading are joined again, so that Jolt can tell edges from
    // the seams of a flat surface. Its own way of joining is quadratic on a dense model.
    auto place = [points](uint32_t i) { return std::tie(points[i].x, points[i].y, points[i].z); };
    Array<uint32_t> order(count), joined(count);
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](uint32_t a, uint32_t b) { return place(a) < place(b); });
    float enlargement = enlargement_for(size_of(points, count));
    VertexList vertices;
    for (uint32_t i = 0; i < count; i++) {
        tn_vec3 point = tn_vec3_scale(points[order[i]], enlargement);
        if (i == 0 || place(order[i]) != place(order[i - 1]))
            vertices.emplace_back(point.x, point.y, point.z);
        joined[order[i]] = uint32_t(vertices.size()) - 1;
    }
    IndexedTriangleList triangles;
    triangles.reserve(index_count / 3);
    for (uint32_t i = 0; i + 2 < index_count; i += 3)
        triangles.emplace_back(joined[indices[i]], joined[indices[i + (mirrored ? 2 : 1)]],
                               joined[indices[i + (mirrored ? 1 : 2)]]);
    return finish_enlarged(MeshShapeSettings(std::move(vertices), std::move(triangles)),
                           enlargement);
}

tn_jolt_shape *tn_jolt_heights(const uint16_t *samples, int columns, int rows, tn_vec3 corner,
                               tn_vec3 step)
{
    // Jolt's fields are square, so the grid is cut into tiles, and padded with holes.
    int side = Clamp(max(columns, rows), 4, 2048);
    side = min(side, max(256, 4 * min(columns, rows)));
    StaticCompoundShapeSettings tiles;
    for (int top = 0; top < rows - 1; top += side - 1) {
        for (int left = 0; left < columns - 1; left += side - 1) {
            HeightFieldShapeSettings tile;
            tile.mScale = to_jolt(step);
            tile.mOffset = to_jolt(corner) + tile.mScale * Vec3(float(left), 0, float(top));
            tile.mSampleCount = uint32(side);
            tile.mHeightSamples.resize(size_t(side) * size_t(side),
                                       HeightFieldShapeConstants::cNoCollisionValue);
            for (int z = 0; z < min(side, rows - top); z++)
                for (int x = 0; x < min(side, columns - left); x++)
                    tile.mHeightSamples[size_t(z) * size_t(side) + size_t(x)] =
                        samples[size_t(top + z) * size_t(columns) + size_t(left + x)];
            ShapeSettings::ShapeResult result = tile.Create();
            if (!result.IsValid())
                return nullptr;
            tiles.AddShape(Vec3::sZero(), Quat::sIdentity(), result.Get());
        }
    }
    return finish(tiles);
}

tn_jolt_shape *tn_jolt_compound(const tn_jolt_part *parts, uint32_t count)
{
    // Of one part, Jolt makes that shape itself or a light wrapper.
    StaticCompoundShapeSettings settings;
    for (uint32_t i = 0; i < count; i++)
        settings.AddShape(to_jolt(parts[i].pose.position), to_jolt(parts[i].pose.rotation),
                          to_jolt(parts[i].shape));
    return finish(settings);
}

void tn_jolt_release(tn_jolt_shape *shape)
{
    if (shape)
        to_jolt(shape)->Release();
}
