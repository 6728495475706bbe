#include "physics/jolt_joints.hpp"

#include <Jolt/Physics/Constraints/ConeConstraint.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

using namespace JPH;

namespace
{

// One end of a joint, from its body's centre of mass.
struct End {
    Body &body;
    Vec3 point, axis, normal;

    End(tn_jolt_body *holder, tn_pose frame)
        : body(holder ? to_jolt(holder) : Body::sFixedToWorld),
          point(to_jolt(frame.position) -
                (holder ? body.GetShape()->GetCenterOfMass() : Vec3::sZero())),
          axis(to_jolt(frame.rotation).RotateAxisX()), normal(to_jolt(frame.rotation).RotateAxisY())
    {
    }
};

template <typename Settings> Settings settings_between(const End &a, const End &b)
{
    Settings settings;
    settings.mSpace = EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = a.point;
    settings.mPoint2 = b.point;
    return settings;
}

SpringSettings spring_of(const tn_jolt_joint_def &def)
{
    return {ESpringMode::FrequencyAndDamping, def.spring, def.damping};
}

template <typename Settings> void set_travel(Settings &settings, const tn_jolt_joint_def &def)
{
    if (def.min != 0 || def.max != 0) {
        settings.mLimitsMin = def.min;
        settings.mLimitsMax = def.max;
    }
    if (def.spring > 0)
        settings.mMotorSettings.mSpringSettings = spring_of(def);
    if (def.motor_force > 0) {
        settings.mMotorSettings.SetForceLimit(def.motor_force);
        settings.mMotorSettings.SetTorqueLimit(def.motor_force);
    }
}

TwoBodyConstraint *create(const tn_jolt_joint_def &def, const End &a, const End &b)
{
    switch (def.kind) {
    case TN_JOLT_HINGE: {
        auto settings = settings_between<HingeConstraintSettings>(a, b);
        settings.mHingeAxis1 = a.axis, settings.mNormalAxis1 = a.normal;
        settings.mHingeAxis2 = b.axis, settings.mNormalAxis2 = b.normal;
        set_travel(settings, def);
        return settings.Create(a.body, b.body);
    }
    case TN_JOLT_SLIDER: {
        auto settings = settings_between<SliderConstraintSettings>(a, b);
        settings.mSliderAxis1 = a.axis, settings.mNormalAxis1 = a.normal;
        settings.mSliderAxis2 = b.axis, settings.mNormalAxis2 = b.normal;
        set_travel(settings, def);
        return settings.Create(a.body, b.body);
    }
    case TN_JOLT_BALL: {
        if (def.max == 0)
            return settings_between<PointConstraintSettings>(a, b).Create(a.body, b.body);
        auto settings = settings_between<ConeConstraintSettings>(a, b);
        settings.mTwistAxis1 = a.axis, settings.mTwistAxis2 = b.axis;
        settings.mHalfConeAngle = def.max;
        return settings.Create(a.body, b.body);
    }
    case TN_JOLT_ROPE: {
        auto settings = settings_between<DistanceConstraintSettings>(a, b);
        settings.mMinDistance = def.min, settings.mMaxDistance = def.max;
        settings.mLimitsSpringSettings = spring_of(def);
        return settings.Create(a.body, b.body);
    }
    default: {
        auto settings = settings_between<FixedConstraintSettings>(a, b);
        settings.mAxisX1 = a.axis, settings.mAxisY1 = a.normal;
        settings.mAxisX2 = b.axis, settings.mAxisY2 = b.normal;
        return settings.Create(a.body, b.body);
    }
    }
}

template <typename Kind> Kind &as(const tn_jolt_joint *joint)
{
    return static_cast<Kind &>(*joint->constraint);
}

uint64_t pair_of(const tn_jolt_joint *joint)
{
    return ::pair_of(*joint->constraint->GetBody1(), *joint->constraint->GetBody2());
}

} // namespace

void tn_jolt_joint::set_motor()
{
    EMotorState state = def.spring > 0        ? EMotorState::Position
                        : def.motor_force > 0 ? EMotorState::Velocity
                                              : EMotorState::Off;
    if (def.kind == TN_JOLT_HINGE) {
        as<HingeConstraint>(this).SetMotorState(state);
        as<HingeConstraint>(this).SetTargetAngle(def.rest);
        as<HingeConstraint>(this).SetTargetAngularVelocity(def.motor_speed);
    } else if (def.kind == TN_JOLT_SLIDER) {
        as<SliderConstraint>(this).SetMotorState(state);
        as<SliderConstraint>(this).SetTargetPosition(def.rest);
        as<SliderConstraint>(this).SetTargetVelocity(def.motor_speed);
    }
}

tn_jolt_joint *tn_jolt_join(tn_jolt *jolt, const tn_jolt_joint_def *def)
{
    auto *joint = new (std::nothrow) tn_jolt_joint{*def, nullptr};
    if (!joint)
        return nullptr;
    joint->constraint =
        create(*def, End(def->bodies[0], def->frames[0]), End(def->bodies[1], def->frames[1]));
    // Otherwise Jolt solves them in an order that depends on which came and went.
    joint->constraint->SetConstraintPriority(def->slot);
    joint->set_motor();
    jolt->system.AddConstraint(joint->constraint);
    if (!def->collide)
        jolt->listener.joined.insert(pair_of(joint));
    return joint;
}

void tn_jolt_unjoin(tn_jolt *jolt, tn_jolt_joint *joint)
{
    if (!joint->def.collide)
        jolt->listener.joined.erase(jolt->listener.joined.find(pair_of(joint)));
    jolt->system.RemoveConstraint(joint->constraint);
    delete joint;
}

float tn_jolt_joint_position(const tn_jolt_joint *joint)
{
    return joint->def.kind == TN_JOLT_HINGE    ? as<HingeConstraint>(joint).GetCurrentAngle()
           : joint->def.kind == TN_JOLT_SLIDER ? as<SliderConstraint>(joint).GetCurrentPosition()
                                               : 0;
}

float tn_jolt_joint_force(const tn_jolt *jolt, const tn_jolt_joint *joint)
{
    float impulse;
    switch (joint->constraint->GetSubType()) {
    case EConstraintSubType::Hinge:
        impulse = as<HingeConstraint>(joint).GetTotalLambdaPosition().Length();
        break;
    case EConstraintSubType::Slider: {
        const auto &slider = as<SliderConstraint>(joint);
        impulse = Vec3(slider.GetTotalLambdaPosition()[0], slider.GetTotalLambdaPosition()[1],
                       slider.GetTotalLambdaPositionLimits())
                      .Length();
        break;
    }
    case EConstraintSubType::Point:
        impulse = as<PointConstraint>(joint).GetTotalLambdaPosition().Length();
        break;
    case EConstraintSubType::Cone:
        impulse = as<ConeConstraint>(joint).GetTotalLambdaPosition().Length();
        break;
    case EConstraintSubType::Distance:
        impulse = abs(as<DistanceConstraint>(joint).GetTotalLambdaPosition());
        break;
    default: impulse = as<FixedConstraint>(joint).GetTotalLambdaPosition().Length();
    }
    return jolt->substep > 0 ? impulse / jolt->substep : 0;
}
