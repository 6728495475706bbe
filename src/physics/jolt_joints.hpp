#pragma once

#include "physics/jolt_system.hpp"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

struct tn_jolt_joint {
    tn_jolt_joint_def def;
    JPH::Ref<JPH::TwoBodyConstraint> constraint;

    void set_motor();
};
