// Lines that show a body's shape as Jolt holds it.
#include "physics/jolt_system.hpp"

#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

using namespace JPH;

namespace
{

struct Outliner final : TransformedShapeCollector {
    tn_jolt_line *sink = nullptr;
    void *context = nullptr;
    AABox region;
    Mat44 placement = Mat44::sIdentity();

    void line(Vec3Arg from, Vec3Arg to) const
    {
        sink(context, from_jolt(placement * from), from_jolt(placement * to));
    }

    // From `center + a`, by way of `center + b`.
    void arc(Vec3Arg center, Vec3Arg a, Vec3Arg b, int quarters) const
    {
        constexpr int pieces = 6; // To a quarter.
        Vec3 from = center + a;
        for (int i = 1; i <= quarters * pieces; i++) {
            float angle = float(i) * JPH_PI / (2 * pieces);
            Vec3 to = center + Cos(angle) * a + Sin(angle) * b;
            line(from, to);
            from = to;
        }
    }

    void box(Vec3Arg half) const
    {
        auto corner = [half](int i) {
            return half * Vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        };
        for (int i = 0; i < 8; i++)
            for (int axis : {1, 2, 4})
                if (!(i & axis))
                    line(corner(i), corner(i | axis));
    }

    void round(Vec3Arg half, bool capped) const
    {
        float radius = half.GetX();
        Vec3 x(radius, 0, 0), z(0, 0, radius), top(0, half.GetY() - (capped ? radius : 0), 0);
        for (float side : {1.0f, -1.0f}) {
            if (side > 0 || top.GetY() > 0)
                arc(side * top, x, z, 4);
            for (Vec3 across : {x, z}) {
                if (capped)
                    arc(side * top, across, Vec3(0, side * radius, 0), 2);
                if (top.GetY() > 0)
                    line(side * across - top, side * across + top);
            }
        }
    }

    void hull(const ConvexHullShape &shape) const
    {
        uint corners[ConvexHullShape::cMaxPointsInHull];
        for (uint face = 0; face < shape.GetNumFaces(); face++) {
            uint count = shape.GetFaceVertices(face, std::size(corners), corners);
            for (uint i = 0; i < count; i++)
                if (uint next = corners[(i + 1) % count]; corners[i] < next)
                    line(shape.GetPoint(corners[i]), shape.GetPoint(next));
        }
    }

    void triangles(const TransformedShape &part) const
    {
        constexpr int batch = Shape::cGetTrianglesMinTrianglesRequested;
        Shape::GetTrianglesContext cursor;
        Float3 corners[3 * batch];
        part.GetTrianglesStart(cursor, region, RVec3::sZero());
        while (int count = part.GetTrianglesNext(cursor, batch, corners))
            for (int i = 0; i < 3 * count; i++)
                sink(context, from_jolt(Vec3(corners[i])),
                     from_jolt(Vec3(corners[i - i % 3 + (i + 1) % 3])));
    }

    void AddHit(const TransformedShape &part) override
    {
        placement = part.GetCenterOfMassTransform().PreScaled(part.GetShapeScale());
        Vec3 half = part.mShape->GetLocalBounds().GetExtent();
        switch (part.mShape->GetSubType()) {
        case EShapeSubType::Box: box(half); break;
        case EShapeSubType::Sphere:
        case EShapeSubType::Capsule: round(half, true); break;
        case EShapeSubType::Cylinder: round(half, false); break;
        case EShapeSubType::ConvexHull:
            hull(static_cast<const ConvexHullShape &>(*part.mShape));
            break;
        default: triangles(part);
        }
    }
};

} // namespace

void tn_jolt_outline(const tn_jolt_body *body, tn_vec3 center, float range, tn_jolt_line *line,
                     void *context)
{
    Outliner outliner;
    outliner.sink = line;
    outliner.context = context;
    outliner.region = AABox(to_jolt(center), range);
    if (to_jolt(body).GetWorldSpaceBounds().Overlaps(outliner.region))
        to_jolt(body).GetTransformedShape().CollectTransformedShapes(outliner.region, outliner);
}
