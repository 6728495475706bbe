// One of Jolt's simulations, with all that it needs to step.
#pragma once

#include "physics/jolt_math.hpp"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <bit>
#include <memory>
#include <mutex>
#include <unordered_set>

// Static bodies have a tree of their own, so that it is not rebuilt as the others move.
struct tn_jolt_layers final : JPH::BroadPhaseLayerInterface {
    static constexpr JPH::ObjectLayer fixed = 0, moving = 1;

    JPH::uint GetNumBroadPhaseLayers() const override
    {
        return 2;
    }

    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override
    {
        return JPH::BroadPhaseLayer(JPH::uint8(layer));
    }
};

// Called on any of the threads, in any order.
struct tn_jolt_listener final : JPH::ContactListener {
    std::mutex mutex;
    JPH::Array<tn_jolt_touch> touches;
    JPH::Array<std::pair<JPH::BodyID, JPH::BodyID>> removed;
    std::unordered_multiset<uint64_t> joined; // Pairs that a joint keeps from colliding.

    bool may_touch(const JPH::Body &a, const JPH::Body &b) const;
    JPH::ValidateResult OnContactValidate(const JPH::Body &a, const JPH::Body &b,
                                          JPH::RVec3Arg origin,
                                          const JPH::CollideShapeResult &hit) override;
    void OnContactAdded(const JPH::Body &a, const JPH::Body &b,
                        const JPH::ContactManifold &manifold,
                        JPH::ContactSettings &settings) override;
    void OnContactPersisted(const JPH::Body &a, const JPH::Body &b,
                            const JPH::ContactManifold &manifold,
                            JPH::ContactSettings &settings) override;
    void OnContactRemoved(const JPH::SubShapeIDPair &pair) override;
};

struct tn_jolt {
    tn_jolt_layers layers;
    JPH::ObjectVsBroadPhaseLayerFilter any_tree;
    JPH::ObjectLayerPairFilter any_pair;
    tn_jolt_listener listener;
    JPH::PhysicsSystem system;
    JPH::TempAllocatorImplWithMallocFallback scratch;
    JPH::JobSystemSingleThreaded alone{JPH::cMaxPhysicsJobs};
    std::unique_ptr<JPH::JobSystemThreadPool> pool; // Started by the first step that is worth it.
    int threads = 1;
    float substep = 0;         // The length of the last. 0 before the first.
    JPH::Array<uint8_t> blank; // The contacts of a simulation that has made no step.

    JPH::BodyIDVector arrivals; // Created, and not yet in the broad phase.
    JPH::BodyIDVector shuffled; // Scratch.
    int insertions = 0;         // Into the broad phase since it was last rebuilt.
    JPH::Array<uint64_t> marks; // A bit for each slot, clear between steps.
    JPH::Array<uint32_t> awake, moved;

    explicit tn_jolt(JPH::uint scratch_size) : scratch(scratch_size)
    {
    }

    JPH::BodyInterface &bodies()
    {
        return system.GetBodyInterfaceNoLock();
    }

    const JPH::Body *find(JPH::BodyID id) const
    {
        return system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    }

    void admit_arrivals();
    void count_insertion();
    void wake_around(const JPH::Body &body);
};

inline JPH::Body &to_jolt(tn_jolt_body *body)
{
    return *reinterpret_cast<JPH::Body *>(body);
}

inline const JPH::Body &to_jolt(const tn_jolt_body *body)
{
    return *reinterpret_cast<const JPH::Body *>(body);
}

inline uint32_t slot_of(const JPH::Body &body)
{
    return body.GetID().GetIndex();
}

inline uint64_t pair_of(const JPH::Body &a, const JPH::Body &b)
{
    return uint64_t(JPH::min(slot_of(a), slot_of(b))) << 32 | JPH::max(slot_of(a), slot_of(b));
}

// A body's user data is its ground cosine, with its grip above that.
inline float ground_cosine_of(const JPH::Body &body)
{
    return std::bit_cast<float>(uint32_t(body.GetUserData()));
}

inline tn_jolt_grip grip_of(const JPH::Body &body)
{
    return tn_jolt_grip(body.GetUserData() >> 32);
}

inline tn_jolt_company company_of(const JPH::Body &body)
{
    const JPH::CollisionGroup &group = body.GetCollisionGroup();
    return {group.GetGroupID(), uint16_t(group.GetSubGroupID()),
            uint16_t(group.GetSubGroupID() >> 16)};
}
