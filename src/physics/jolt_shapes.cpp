#include "physics/jolt_math.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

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
    ConvexHullShapeSettings settings;
    AABox bounds;
    for (uint32_t i = 0; i < count; i++) {
        settings.mPoints.push_back(to_jolt(points[i]));
        bounds.Encapsulate(to_jolt(points[i]));
    }
    settings.mMaxConvexRadius = rounding(bounds.GetSize().ReduceMin());
    // A dense cloud of points can defeat the builder, and yet yield to a coarser tolerance.
    for (float tolerance : {1e-4f, 1e-3f, 1e-2f}) {
        settings.mHullTolerance = tolerance * bounds.GetSize().ReduceMax();
        settings.ClearCachedResult();
        if (tn_jolt_shape *shape = finish(settings))
            return shape;
    }
    return nullptr;
}

tn_jolt_shape *tn_jolt_mesh(const tn_vec3 *points, uint32_t count, const uint32_t *indices,
                            uint32_t index_count, bool mirrored)
{
    // Given as loose triangles, vertices that a model splits for shading are joined again. Jolt
    // needs that to tell the edges that can be hit from the seams of a flat surface.
    Array<Float3> corners(count);
    for (uint32_t i = 0; i < count; i++)
        corners[i] = Float3(points[i].x, points[i].y, points[i].z);
    TriangleList triangles;
    triangles.reserve(index_count / 3);
    for (uint32_t i = 0; i + 2 < index_count; i += 3)
        triangles.emplace_back(corners[indices[i]], corners[indices[i + (mirrored ? 2 : 1)]],
                               corners[indices[i + (mirrored ? 1 : 2)]]);
    return finish(MeshShapeSettings(triangles));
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
                    tile.mHeightSamples[size_t(z * side + x)] =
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
