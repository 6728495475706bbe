// The broad phase hands out bodies in no fixed order, so the collectors here break their own ties.
#include "physics/jolt_system.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <tuple>

using namespace JPH;

namespace
{

// A rise of less than this many metres is no step.
constexpr float least_step = 0.015f;

struct SlotFilter final : BodyFilter {
    tn_jolt_filter filter;

    explicit SlotFilter(tn_jolt_filter wanted) : filter(wanted)
    {
    }

    bool ShouldCollide(const BodyID &id) const override
    {
        return filter.accepts(filter.context, id.GetIndex());
    }
};

struct ObstacleFilter final : BodyFilter {
    const tn_jolt &jolt;
    const Body &self;

    ObstacleFilter(const tn_jolt &simulation, const Body &body) : jolt(simulation), self(body)
    {
    }

    bool ShouldCollideLocked(const Body &body) const override
    {
        return !body.IsSensor() && jolt.listener.may_touch(self, body);
    }
};

struct Contact {
    float fraction = 1 + FLT_EPSILON;
    BodyID body;
    SubShapeID part;
    Vec3 point = Vec3::sZero(), normal = Vec3::sZero();

    auto rank() const
    {
        return std::tuple(fraction, body, part.GetValue());
    }
};

struct FirstOnRay final : CastRayCollector {
    Contact best;

    void AddHit(const RayCastResult &hit) override
    {
        Contact found{hit.mFraction, hit.mBodyID, hit.mSubShapeID2};
        if (found.rank() >= best.rank())
            return;
        best = found;
        UpdateEarlyOutFraction(min(GetEarlyOutFraction(), hit.mFraction + 1e-5f));
    }
};

struct FirstOnSweep final : CastShapeCollector {
    Contact best;
    float least_rise = -2; // Of a normal.

    void AddHit(const ShapeCastResult &hit) override
    {
        Contact found{hit.mFraction, hit.mBodyID2, hit.mSubShapeID2, hit.mContactPointOn2,
                      -hit.mPenetrationAxis.NormalizedOr(Vec3::sZero())};
        if (found.rank() >= best.rank() || found.normal.GetY() < least_rise)
            return;
        best = found;
        UpdateEarlyOutFraction(min(GetEarlyOutFraction(), hit.mFraction + 1e-3f));
    }
};

struct Reporter final : CollideShapeCollector {
    void (*found)(void *context, uint32_t slot) = nullptr;
    void *context = nullptr;

    void AddHit(const CollideShapeResult &hit) override
    {
        found(context, hit.mBodyID2.GetIndex());
    }
};

struct Footing final : CollideShapeCollector {
    Contact ground, slope;
    float ground_cosine = 0;

    void AddHit(const CollideShapeResult &hit) override
    {
        Vec3 normal = -hit.mPenetrationAxis.NormalizedOr(Vec3::sZero());
        bool level = normal.GetY() >= ground_cosine;
        bool touches = hit.mPenetrationDepth > -0.02f;
        if (!level && (normal.GetY() < 0.1f || !touches))
            return;
        Contact &best = level ? ground : slope;
        Contact found{-normal.GetY(), hit.mBodyID2, hit.mSubShapeID2, hit.mContactPointOn2, normal};
        if (found.rank() < best.rank())
            best = found;
    }
};

Contact cast_ray(const tn_jolt &jolt, Vec3Arg from, Vec3Arg way, const BodyFilter &filter)
{
    RRayCast ray(from, way);
    FirstOnRay first;
    jolt.system.GetNarrowPhaseQueryNoLock().CastRay(ray, RayCastSettings(), first, {}, {}, filter);
    Contact &best = first.best;
    if (const Body *body = jolt.find(best.body)) {
        best.point = ray.GetPointOnRay(best.fraction);
        best.normal = best.fraction > 0 ? body->GetWorldSpaceSurfaceNormal(best.part, best.point)
                                        : -way.NormalizedOr(Vec3::sZero());
    }
    return best;
}

Contact sweep(const tn_jolt &jolt, const Shape *shape, Mat44Arg start, Vec3Arg way,
              const BodyFilter &filter, float least_rise)
{
    ShapeCastSettings settings;
    settings.mReturnDeepestPoint = true;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
    FirstOnSweep first;
    first.least_rise = least_rise;
    jolt.system.GetNarrowPhaseQueryNoLock().CastShape(RShapeCast(shape, Vec3::sOne(), start, way),
                                                      settings, RVec3::sZero(), first, {}, {},
                                                      filter);
    return first.best;
}

bool report(const tn_jolt &jolt, const Contact &contact, tn_jolt_hit *hit)
{
    const Body *body = jolt.find(contact.body);
    if (body)
        *hit = {slot_of(*body), contact.fraction, from_jolt(contact.point),
                from_jolt(contact.normal), from_jolt(body->GetPointVelocity(contact.point))};
    return body != nullptr;
}

Mat44 centered(const Shape &shape, tn_vec3 at)
{
    return Mat44::sTranslation(to_jolt(at) + shape.GetCenterOfMass());
}

} // namespace

bool tn_jolt_cast(tn_jolt *jolt, tn_jolt_shape *shape, tn_vec3 from, tn_vec3 to,
                  tn_jolt_filter filter, tn_jolt_hit *hit)
{
    jolt->admit_arrivals();
    Vec3 way = to_jolt(to) - to_jolt(from);
    return report(*jolt,
                  shape ? sweep(*jolt, to_jolt(shape), centered(*to_jolt(shape), from), way,
                                SlotFilter(filter), -2)
                        : cast_ray(*jolt, to_jolt(from), way, SlotFilter(filter)),
                  hit);
}

void tn_jolt_overlap(tn_jolt *jolt, tn_jolt_shape *shape, tn_vec3 at, tn_jolt_filter filter,
                     void (*found)(void *context, uint32_t slot), void *context)
{
    jolt->admit_arrivals();
    CollideShapeSettings settings;
    settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
    Reporter reporter;
    reporter.found = found;
    reporter.context = context;
    jolt->system.GetNarrowPhaseQueryNoLock().CollideShape(
        to_jolt(shape), Vec3::sOne(), centered(*to_jolt(shape), at), settings, RVec3::sZero(),
        reporter, {}, {}, SlotFilter(filter));
}

bool tn_jolt_find_ground(tn_jolt *jolt, const tn_jolt_body *body, float reach, tn_jolt_hit *ground,
                         tn_vec3 *slope)
{
    jolt->admit_arrivals();
    const Body &self = to_jolt(body);
    CollideShapeSettings settings;
    settings.mMaxSeparationDistance = reach;
    Footing footing;
    footing.ground_cosine = ground_cosine_of(self);
    jolt->system.GetNarrowPhaseQueryNoLock().CollideShape(
        self.GetShape(), Vec3::sOne(), self.GetCenterOfMassTransform(), settings, RVec3::sZero(),
        footing, {}, {}, ObstacleFilter(*jolt, self));
    // What can be pushed away is no obstacle.
    const Body *steep = jolt->find(footing.slope.body);
    *slope = from_jolt(steep && !steep->IsDynamic() ? footing.slope.normal : Vec3::sZero());
    return report(*jolt, footing.ground, ground);
}

// The body is lowered from above the place, past any wall that it brushes. A rounded foot comes
// down on a step's edge at a slant, so a ray just beyond the contact finds the surface itself.
bool tn_jolt_find_step(tn_jolt *jolt, const tn_jolt_body *body, tn_vec3 way, float height,
                       float *rise)
{
    jolt->admit_arrivals();
    const Body &self = to_jolt(body);
    ObstacleFilter obstacles(*jolt, self);
    float top = height + least_step, feet = self.GetWorldSpaceBounds().mMin.GetY();
    Vec3 ahead = to_jolt(way), drop(0, -2 * top, 0);
    Mat44 start = self.GetCenterOfMassTransform().PostTranslated(ahead + Vec3(0, top, 0));
    Contact landing = sweep(*jolt, self.GetShape(), start, drop, obstacles, 0.05f);
    if (landing.body.IsInvalid() || landing.fraction <= 0)
        return false;

    Vec3 slant(-landing.normal.GetX(), 0, -landing.normal.GetZ());
    Vec3 beyond = landing.point +
                  0.02f * (slant.Length() > 0.05f ? slant : ahead).NormalizedOr(Vec3::sZero());
    Contact surface =
        cast_ray(*jolt, Vec3(beyond.GetX(), feet + top, beyond.GetZ()), 1.5f * drop, obstacles);
    bool is_level = landing.normal.GetY() >= ground_cosine_of(self);
    bool has_top = surface.normal.GetY() >= ground_cosine_of(self) &&
                   abs(surface.point.GetY() - landing.point.GetY()) < 0.05f;
    if (!is_level && !has_top)
        return false;

    *rise = top - 2 * top * landing.fraction;
    if (has_top && surface.normal.Dot(landing.normal) < 0.98f &&
        slant.Dot(ahead) > 0.15f * slant.Length() * ahead.Length()) {
        *rise = surface.point.GetY() - feet;
    } else {
        // On an even slope the body rises by just what the normal foretells.
        float expected = slant.Dot(ahead) / landing.normal.GetY();
        if (abs(*rise - expected) < least_step)
            return false;
    }
    // What is lighter than the body is pushed, not climbed.
    const Body &step = *jolt->find(landing.body);
    return *rise <= 0 || !step.IsDynamic() ||
           step.GetMotionProperties()->GetInverseMass() <
               self.GetMotionProperties()->GetInverseMass();
}
