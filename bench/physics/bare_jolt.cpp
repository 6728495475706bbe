#include "bare_jolt.h"

#include "physics/jolt_system.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>

using namespace JPH;

struct bare_jolt {
    tn_jolt_layers layers;
    ObjectVsBroadPhaseLayerFilter any_tree;
    ObjectLayerPairFilter any_pair;
    PhysicsSystem system;
    TempAllocatorImpl scratch{256 << 20};
    std::unique_ptr<JobSystem> jobs;
    BodyIDVector boxes;
};

bare_jolt *bare_jolt_create(const box_start *boxes, int count, int threads, int max_bodies,
                            int max_contacts)
{
    auto *jolt = new bare_jolt;
    if (threads > 1)
        jolt->jobs = std::make_unique<JobSystemThreadPool>(cMaxPhysicsJobs, cMaxPhysicsBarriers,
                                                           threads - 1);
    else
        jolt->jobs = std::make_unique<JobSystemSingleThreaded>(cMaxPhysicsJobs);
    jolt->system.Init(uint(max_bodies), 0, 4 * uint(max_contacts), uint(max_contacts), jolt->layers,
                      jolt->any_tree, jolt->any_pair);
    PhysicsSettings settings;
    settings.mPenetrationSlop = TN_PENETRATION_SLOP;
    jolt->system.SetPhysicsSettings(settings);

    BodyInterface &bodies = jolt->system.GetBodyInterfaceNoLock();
    BodyCreationSettings ground(new BoxShape(Vec3(GROUND_WIDTH, 1, GROUND_WIDTH) / 2),
                                RVec3(0, -0.5f, 0), Quat::sIdentity(), EMotionType::Static,
                                tn_jolt_layers::fixed);
    ground.mFriction = 0.5f;
    bodies.CreateAndAddBody(ground, EActivation::DontActivate);

    BodyCreationSettings box(new BoxShape(Vec3::sReplicate(0.5f)), RVec3::sZero(),
                             Quat::sIdentity(), EMotionType::Dynamic, tn_jolt_layers::moving);
    box.mFriction = 0.5f;
    box.mLinearDamping = 0;
    box.mAngularDamping = 0.1f;
    box.mMotionQuality = EMotionQuality::LinearCast;
    box.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    box.mMassPropertiesOverride.mMass = 1;
    for (int i = 0; i < count; i++) {
        box.mPosition = to_jolt(boxes[i].position);
        box.mRotation = to_jolt(boxes[i].rotation);
        box.mAngularVelocity = to_jolt(boxes[i].spin);
        jolt->boxes.push_back(bodies.CreateAndAddBody(box, EActivation::Activate));
    }
    jolt->system.OptimizeBroadPhase();
    return jolt;
}

void bare_jolt_destroy(bare_jolt *jolt)
{
    delete jolt;
}

void bare_jolt_step(bare_jolt *jolt, float dt)
{
    jolt->system.Update(dt, 1, &jolt->scratch, jolt->jobs.get());
}

int bare_jolt_awake(const bare_jolt *jolt)
{
    return int(jolt->system.GetNumActiveBodies(EBodyType::RigidBody));
}

float bare_jolt_mean_height(const bare_jolt *jolt)
{
    float sum = 0;
    for (BodyID id : jolt->boxes)
        sum += jolt->system.GetBodyInterfaceNoLock().GetPosition(id).GetY();
    return sum / float(jolt->boxes.size());
}
