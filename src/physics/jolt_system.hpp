// One of Jolt's simulations, with all that it needs to step.
#pragma once

#include "physics/jolt_math.hpp"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <memory>
#include <mutex>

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
    bool stepped = false;

    JPH::BodyIDVector arrivals; // Created, and not yet in the broad phase.
    JPH::BodyIDVector shuffled; // Scratch.
    JPH::Array<uint32_t> slots; // By Jolt's index, to spare a visit to the body.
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

// A body's user data is its slot, with its grip above that.
inline uint32_t slot_of(const JPH::Body &body)
{
    return uint32_t(body.GetUserData());
}

inline tn_jolt_grip grip_of(const JPH::Body &body)
{
    return tn_jolt_grip(body.GetUserData() >> 32);
}
