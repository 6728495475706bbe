#include "physics/jolt_system.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <tuple>

using namespace JPH;

namespace
{

// With fewer bodies awake, waking the threads costs more than they save.
constexpr uint32 least_for_threads = 64;
// Enough to stand still on the steepest ground.
constexpr float standing_friction = 4;

// Jolt's tables belong to the process. They are filled once, and never change.
void register_jolt()
{
    static std::once_flag once;
    std::call_once(once, [] {
        if (Factory::sInstance)
            return;
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
    });
}

void apply_grip(const Body &a, const Body &b, const ContactManifold &manifold,
                ContactSettings &settings)
{
    if (grip_of(a) == TN_GRIP_ALL && grip_of(b) == TN_GRIP_ALL)
        return;
    float rise = manifold.mWorldSpaceNormal.GetY(); // From a to b.
    tn_jolt_grip upper = grip_of(rise > 0 ? b : a);
    if (abs(rise) < ground_cosine_of(rise > 0 ? b : a) || upper == TN_GRIP_NONE)
        settings.mCombinedFriction = 0;
    else if (upper == TN_GRIP_GROUND)
        settings.mCombinedFriction = standing_friction;
}

void mark_awake(tn_jolt &jolt)
{
    const BodyID *ids = jolt.system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
    for (uint32 i = jolt.system.GetNumActiveBodies(EBodyType::RigidBody); i--;) {
        uint32_t slot = ids[i].GetIndex();
        if (slot / 64 >= jolt.marks.size())
            jolt.marks.resize(slot / 64 + 1, 0);
        jolt.marks[slot / 64] |= uint64_t(1) << slot % 64;
    }
}

void list_marks(const tn_jolt &jolt, Array<uint32_t> &slots)
{
    slots.clear();
    for (uint32_t word = 0; word < jolt.marks.size(); word++)
        for (uint64_t bits = jolt.marks[word]; bits; bits &= bits - 1)
            slots.push_back(word * 64 + uint32_t(__builtin_ctzll(bits)));
}

void sort_touches(tn_jolt &jolt)
{
    Array<tn_jolt_touch> &touches = jolt.listener.touches;
    for (auto [first, second] : jolt.listener.removed) {
        const Body *a = jolt.find(first), *b = jolt.find(second);
        if (a && b)
            touches.push_back(
                {min(slot_of(*a), slot_of(*b)), max(slot_of(*a), slot_of(*b)), false, 0});
    }
    jolt.listener.removed.clear();
    // Of one pair's touches, the hardest comes first.
    std::sort(touches.begin(), touches.end(), [](const tn_jolt_touch &x, const tn_jolt_touch &y) {
        return std::tie(x.a, x.b, y.began, y.speed) < std::tie(y.a, y.b, x.began, x.speed);
    });
}

JobSystem &pick_jobs(tn_jolt &jolt)
{
    if (jolt.threads < 2 || jolt.awake.size() < least_for_threads)
        return jolt.alone;
    if (!jolt.pool)
        jolt.pool = std::make_unique<JobSystemThreadPool>(cMaxPhysicsJobs, cMaxPhysicsBarriers,
                                                          jolt.threads - 1);
    return *jolt.pool;
}

} // namespace

bool tn_jolt_listener::may_touch(const Body &a, const Body &b) const
{
    tn_jolt_company first = company_of(a), second = company_of(b);
    return first.family != second.family && !(first.layers & second.ignores) &&
           !(second.layers & first.ignores) && !(a.IsSensor() && b.IsSensor()) &&
           (joined.empty() || !joined.contains(pair_of(a, b)));
}

ValidateResult tn_jolt_listener::OnContactValidate(const Body &a, const Body &b, RVec3Arg,
                                                   const CollideShapeResult &)
{
    return may_touch(a, b) ? ValidateResult::AcceptAllContactsForThisBodyPair
                           : ValidateResult::RejectAllContactsForThisBodyPair;
}

void tn_jolt_listener::OnContactAdded(const Body &a, const Body &b, const ContactManifold &manifold,
                                      ContactSettings &settings)
{
    apply_grip(a, b, manifold, settings);
    RVec3 point = manifold.GetWorldSpaceContactPointOn1(0);
    Vec3 closing = a.GetPointVelocity(point) - b.GetPointVelocity(point);
    float speed = max(0.0f, closing.Dot(manifold.mWorldSpaceNormal));
    std::lock_guard lock(mutex);
    touches.push_back({min(slot_of(a), slot_of(b)), max(slot_of(a), slot_of(b)), true, speed});
}

void tn_jolt_listener::OnContactPersisted(const Body &a, const Body &b,
                                          const ContactManifold &manifold,
                                          ContactSettings &settings)
{
    apply_grip(a, b, manifold, settings);
}

void tn_jolt_listener::OnContactRemoved(const SubShapeIDPair &pair)
{
    std::lock_guard lock(mutex);
    removed.emplace_back(pair.GetBody1ID(), pair.GetBody2ID());
}

tn_jolt *tn_jolt_create(uint32_t max_bodies, uint32_t max_contacts, int threads)
{
    register_jolt();
    // Only the pages that a step touches become resident.
    auto *jolt = new (std::nothrow) tn_jolt(max_contacts * 1024 + (8 << 20));
    if (!jolt)
        return nullptr;
    jolt->threads = min(threads, 32);
    // The broad phase's nodes are counted from the bodies, and it needs some to spare.
    jolt->system.Init(max_bodies + 4096, 0, 4 * max_contacts, max_contacts, jolt->layers,
                      jolt->any_tree, jolt->any_pair);
    jolt->system.SetContactListener(&jolt->listener);
    PhysicsSettings settings;
    settings.mPenetrationSlop = TN_PENETRATION_SLOP;
    jolt->system.SetPhysicsSettings(settings);
    tn_jolt_save_contacts(
        jolt,
        [](void *blank, const void *bytes, size_t size) {
            for (size_t i = 0; i < size; i++)
                static_cast<Array<uint8_t> *>(blank)->push_back(
                    static_cast<const uint8_t *>(bytes)[i]);
        },
        &jolt->blank);
    return jolt;
}

void tn_jolt_destroy(tn_jolt *jolt)
{
    delete jolt;
}

void tn_jolt_clear(tn_jolt *jolt)
{
    jolt->admit_arrivals();
    BodyIDVector all;
    jolt->system.GetBodies(all);
    if (!all.empty()) {
        jolt->shuffled = all;
        jolt->bodies().RemoveBodies(jolt->shuffled.data(), int(all.size()));
        // Jolt searches its free ids from the last one freed, and they will be asked for in order.
        std::reverse(all.begin(), all.end());
        jolt->bodies().DestroyBodies(all.data(), int(all.size()));
        jolt->system.OptimizeBroadPhase();
    }
    tn_jolt_restore_contacts(jolt, jolt->blank.data(), jolt->blank.size());
}

void tn_jolt_admit(tn_jolt *jolt)
{
    jolt->admit_arrivals();
}

tn_vec3 tn_jolt_gravity(const tn_jolt *jolt)
{
    return from_jolt(jolt->system.GetGravity());
}

void tn_jolt_set_gravity(tn_jolt *jolt, tn_vec3 gravity)
{
    if (jolt->system.GetGravity() == to_jolt(gravity))
        return;
    jolt->system.SetGravity(to_jolt(gravity));
    jolt->admit_arrivals();
    BodyIDVector all;
    jolt->system.GetBodies(all);
    jolt->bodies().ActivateBodies(all.data(), int(all.size()));
}

tn_jolt_result tn_jolt_step(tn_jolt *jolt, float dt)
{
    jolt->admit_arrivals();
    if (!jolt->system.GetNumActiveBodies(EBodyType::RigidBody))
        return {};
    jolt->listener.touches.clear();
    mark_awake(*jolt);
    list_marks(*jolt, jolt->awake);
    // Slow tick rates are cut into steps of about a sixtieth of a second.
    int steps = int(Clamp(ceilf(dt * 50), 1.0f, 16.0f));
    EPhysicsUpdateError error = jolt->system.Update(dt, steps, &jolt->scratch, &pick_jobs(*jolt));
    jolt->substep = dt / float(steps);
    jolt->insertions /= 2; // A step rebuilds one of the two trees.
    mark_awake(*jolt);
    list_marks(*jolt, jolt->moved);
    std::fill(jolt->marks.begin(), jolt->marks.end(), 0);
    sort_touches(*jolt);
    return {jolt->awake.data(),
            jolt->moved.data(),
            jolt->listener.touches.data(),
            uint32_t(jolt->awake.size()),
            uint32_t(jolt->moved.size()),
            uint32_t(jolt->listener.touches.size()),
            error != EPhysicsUpdateError::None};
}

bool tn_jolt_touching(const tn_jolt *jolt, const tn_jolt_body *a, const tn_jolt_body *b)
{
    return jolt->system.WereBodiesInContact(to_jolt(a).GetID(), to_jolt(b).GetID());
}
