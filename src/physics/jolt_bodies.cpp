#include "physics/jolt_system.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>

using namespace JPH;

namespace
{

struct Waker final : CollideShapeBodyCollector {
    tn_jolt &jolt;
    AABox region;

    Waker(tn_jolt &simulation, const AABox &box) : jolt(simulation), region(box)
    {
    }

    void AddHit(const BodyID &id) override
    {
        // The broad phase's own boxes are loose, by an amount that depends on the threads.
        const Body &body = *jolt.find(id);
        if (body.IsDynamic() && !body.IsActive() && body.GetWorldSpaceBounds().Overlaps(region))
            jolt.bodies().ActivateBody(id);
    }
};

MassProperties mass_of(const Shape &shape, float mass)
{
    MassProperties properties = shape.GetMassProperties();
    if (!(properties.mMass > 1e-6f)) { // Flat or tiny.
        Vec3 size = Vec3::sMax(shape.GetLocalBounds().GetSize(), Vec3::sReplicate(0.01f));
        properties.SetMassAndInertiaOfSolidBox(size, 1000);
    }
    properties.ScaleToMass(mass);
    return properties;
}

// Most calls need the body to be in the broad phase.
Body &admitted(tn_jolt *jolt, tn_jolt_body *body)
{
    if (!to_jolt(body).IsInBroadPhase())
        jolt->admit_arrivals();
    return to_jolt(body);
}

} // namespace

// Bodies that enter together make a balanced tree; one by one they would make a chain.
void tn_jolt::admit_arrivals()
{
    if (arrivals.empty())
        return;
    int count = int(arrivals.size());
    // Adding shuffles them. Woken in the order made, they are stepped in the order of memory.
    shuffled = arrivals;
    BodyInterface::AddState state = bodies().AddBodiesPrepare(shuffled.data(), count);
    bodies().AddBodiesFinalize(shuffled.data(), count, state, EActivation::DontActivate);
    bodies().ActivateBodies(arrivals.data(), count);
    for (BodyID id : arrivals)
        if (substep > 0 && find(id)->IsStatic())
            wake_around(*find(id));
    arrivals.clear();
    count_insertion();
}

// Only a rebuild frees nodes, and Jolt aborts when it runs out of them. Steps rebuild, but a world
// that is being edited or is at rest makes none.
void tn_jolt::count_insertion()
{
    if (++insertions < 256)
        return;
    system.OptimizeBroadPhase();
    insertions = 0;
}

void tn_jolt::wake_around(const Body &body)
{
    AABox region = body.GetWorldSpaceBounds();
    region.ExpandBy(Vec3::sReplicate(0.05f));
    Waker waker(*this, region);
    system.GetBroadPhaseQuery().CollideAABox(
        region, waker, SpecifiedBroadPhaseLayerFilter(BroadPhaseLayer(tn_jolt_layers::moving)));
}

tn_jolt_body *tn_jolt_add(tn_jolt *jolt, const tn_jolt_body_def *def)
{
    constexpr EMotionType types[] = {EMotionType::Static, EMotionType::Kinematic,
                                     EMotionType::Dynamic};
    BodyCreationSettings settings(to_jolt(def->shape), to_jolt(def->pose.position),
                                  to_jolt(def->pose.rotation), types[def->role],
                                  def->role == TN_ROLE_STATIC ? tn_jolt_layers::fixed
                                                              : tn_jolt_layers::moving);
    settings.mIsSensor = def->sensor;
    settings.mAllowDynamicOrKinematic = true;
    settings.mOverrideMassProperties = EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(Vec3::sOne(), 1);
    Body *body = jolt->bodies().CreateBodyWithID(BodyID(def->slot, def->life), settings);
    if (!body)
        return nullptr;
    jolt->arrivals.push_back(body->GetID());
    return reinterpret_cast<tn_jolt_body *>(body);
}

void tn_jolt_remove(tn_jolt *jolt, tn_jolt_body *body)
{
    BodyID id = admitted(jolt, body).GetID();
    jolt->bodies().RemoveBody(id);
    jolt->bodies().DestroyBody(id);
}

void tn_jolt_set_traits(tn_jolt *jolt, tn_jolt_body *body, const tn_jolt_traits *traits)
{
    Body &self = to_jolt(body);
    self.SetFriction(traits->friction);
    self.SetRestitution(traits->restitution);
    if (!self.IsDynamic())
        return;
    auto freedoms = EAllowedDOFs(traits->freedoms);
    MotionProperties &motion = *self.GetMotionProperties();
    // Jolt takes a very small inertia for none, so it is given a heavy body, and scales that down.
    motion.SetMassProperties(freedoms, mass_of(*self.GetShape(), 1e4f));
    motion.ScaleToMass(traits->mass);
    motion.SetLinearVelocityClamped(motion.GetLinearVelocity());
    motion.SetAngularVelocityClamped(motion.GetAngularVelocity());
    motion.SetGravityFactor(traits->gravity_scale);
    motion.SetLinearDamping(traits->damping);
    motion.SetAngularDamping(traits->angular_damping);
    // What cannot roll would catch on the seams of a floor.
    self.SetEnhancedInternalEdgeRemoval(freedoms != EAllowedDOFs::All);
    jolt->bodies().SetMotionQuality(self.GetID(), traits->continuous ? EMotionQuality::LinearCast
                                                                     : EMotionQuality::Discrete);
    tn_jolt_wake(jolt, body);
}

void tn_jolt_set_shape(tn_jolt *jolt, tn_jolt_body *body, tn_jolt_shape *shape)
{
    Body &self = admitted(jolt, body);
    jolt->wake_around(self);
    jolt->bodies().SetShape(self.GetID(), to_jolt(shape), false, EActivation::Activate);
    jolt->wake_around(self);
}

void tn_jolt_set_grip(tn_jolt_body *body, tn_jolt_grip grip, float ground_cosine)
{
    to_jolt(body).SetUserData(std::bit_cast<uint32>(ground_cosine) | uint64(grip) << 32);
}

void tn_jolt_set_company(tn_jolt *jolt, tn_jolt_body *body, tn_jolt_company company)
{
    CollisionGroup &group = to_jolt(body).GetCollisionGroup();
    uint32 layers = company.layers | uint32(company.ignores) << 16;
    if (group.GetGroupID() == company.family && group.GetSubGroupID() == layers)
        return;
    group.SetGroupID(company.family);
    group.SetSubGroupID(layers);
    if (to_jolt(body).IsInBroadPhase())
        tn_jolt_disturb(jolt, body);
}

void tn_jolt_disturb(tn_jolt *jolt, tn_jolt_body *body)
{
    const Body &self = admitted(jolt, body);
    jolt->bodies().InvalidateContactCache(self.GetID());
    tn_jolt_wake(jolt, body);
    jolt->wake_around(self);
}

void tn_jolt_wake(tn_jolt *jolt, tn_jolt_body *body)
{
    // Arrivals wake as they are admitted.
    if (to_jolt(body).IsInBroadPhase())
        jolt->bodies().ActivateBody(to_jolt(body).GetID());
}

void tn_jolt_place(tn_jolt *jolt, tn_jolt_body *body, tn_pose pose)
{
    Body &self = admitted(jolt, body);
    // What touches a body that is awake is awake too.
    if (!self.IsDynamic() || !self.IsActive())
        jolt->wake_around(self);
    if (self.IsKinematic())
        self.ResetMotion();
    jolt->bodies().SetPositionAndRotation(self.GetID(), to_jolt(pose.position),
                                          to_jolt(pose.rotation), EActivation::Activate);
    if (!self.IsDynamic())
        jolt->wake_around(self);
}

void tn_jolt_steer(tn_jolt *jolt, tn_jolt_body *body, tn_pose pose, float dt)
{
    Body &self = admitted(jolt, body);
    if (self.IsStatic()) {
        jolt->bodies().SetMotionType(self.GetID(), EMotionType::Kinematic, EActivation::Activate);
        jolt->bodies().SetObjectLayer(self.GetID(), tn_jolt_layers::moving);
        jolt->count_insertion();
    }
    self.MoveKinematic(to_jolt(pose.position), to_jolt(pose.rotation), dt);
    tn_jolt_wake(jolt, body);
}

void tn_jolt_halt(tn_jolt_body *body)
{
    if (!to_jolt(body).IsStatic())
        to_jolt(body).ResetMotion();
}

void tn_jolt_set_velocity(tn_jolt *jolt, tn_jolt_body *body, tn_vec3 velocity)
{
    to_jolt(body).SetLinearVelocityClamped(to_jolt(velocity));
    tn_jolt_wake(jolt, body);
}

void tn_jolt_set_spin(tn_jolt *jolt, tn_jolt_body *body, tn_vec3 spin)
{
    to_jolt(body).SetAngularVelocityClamped(to_jolt(spin));
    tn_jolt_wake(jolt, body);
}

void tn_jolt_push(tn_jolt *jolt, tn_jolt_body *body, tn_vec3 force, tn_vec3 torque)
{
    to_jolt(body).AddForce(to_jolt(force));
    to_jolt(body).AddTorque(to_jolt(torque));
    tn_jolt_wake(jolt, body);
}

void tn_jolt_support(tn_jolt_body *body, tn_vec3 force, tn_vec3 point)
{
    if (tn_jolt_read(body).awake)
        to_jolt(body).AddForce(to_jolt(force), to_jolt(point));
}

tn_jolt_state tn_jolt_read(const tn_jolt_body *body)
{
    const Body &self = to_jolt(body);
    return {{from_jolt(self.GetPosition()), from_jolt(self.GetRotation())},
            from_jolt(self.GetLinearVelocity()),
            from_jolt(self.GetAngularVelocity()),
            self.IsActive() || (!self.IsStatic() && !self.IsInBroadPhase())};
}

tn_jolt_role tn_jolt_role_of(const tn_jolt_body *body)
{
    const Body &self = to_jolt(body);
    return self.IsDynamic()  ? TN_ROLE_DYNAMIC
           : self.IsStatic() ? TN_ROLE_STATIC
                             : TN_ROLE_KINEMATIC;
}

tn_affine tn_jolt_agility(const tn_jolt_body *body)
{
    Mat44 inverse = to_jolt(body).GetInverseInertia();
    return {from_jolt(inverse.GetAxisX()), from_jolt(inverse.GetAxisY()),
            from_jolt(inverse.GetAxisZ()), from_jolt(to_jolt(body).GetCenterOfMassPosition())};
}

void tn_jolt_prefetch(const tn_jolt_body *body)
{
    // Its velocities lie just after it.
    for (size_t offset = 0; offset <= sizeof(Body); offset += JPH_CACHE_LINE_SIZE)
        __builtin_prefetch(reinterpret_cast<const char *>(body) + offset);
}
