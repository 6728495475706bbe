// Walking, for Controller and AI. It works on any PhysicsObject.
#pragma once

#include <tenon/components/physics.h>

#define TN_WALK_ACCELERATION 100.0f
#define TN_WALK_AIR_ACCELERATION 30.0f

// What a walker wants of one tick.
typedef struct tn_stride {
    tn_vec3 velocity; // Level, and relative to the ground.
    tn_vec3 facing;   // Zero: it keeps its heading.
    float acceleration, air_acceleration;
    float turn; // Degrees a second.
    float step_height, max_slope;
    float jump;     // The speed at which to leave the ground, if it is on it. 0: it stays.
    float jump_cap; // A jump that still rises faster than this is cut down to it.
} tn_stride;

static inline tn_vec3 tn_level(tn_vec3 v)
{
    return (tn_vec3){v.x, 0, v.z};
}

// Turns the object about its parent's Y, at that many degrees a second, to face a way in the world.
void tn_turn_to_face(const tn_tick *tick, tn_vec3 way, float rate);

// Call these from the walker's update, and from its disable. tn_walk gives true if it jumped.
bool tn_walk(const tn_tick *tick, tn_ref body, tn_walker *walker, tn_stride stride);
void tn_stop_walking(const tn_tick *tick, tn_ref body, tn_walker *walker);

// The members that describe a struct's `walker`, `step_height` and `max_slope`.
// clang-format off
#define TN_WALKER_FIELD_(member, help, ...) \
    TN_FIELD(walker.member, help, .name = #member, .storage = TN_RUNTIME, __VA_ARGS__)
#define TN_WALKER_MEMBERS                                                                          \
    TN_FIELD(step_height, "It walks up and down steps of up to this height.",                      \
             .initial = 0.35, .min = 0, .max = 1000, .unit = "m"),                                 \
    TN_FIELD(max_slope, "It stands on slopes up to this steep, and slides off the rest.",          \
             .initial = 50, .min = 0, .max = 75, .unit = "degrees"),                               \
    TN_WALKER_FIELD_(grounded, "It is on the ground.", ),                                          \
    TN_WALKER_FIELD_(jumping, "It is rising from a jump.", ),                                      \
    TN_WALKER_FIELD_(stepping, "It is going up or down a step.", ),                                \
    TN_WALKER_FIELD_(walking, "It is trying to go somewhere.", ),                                  \
    TN_WALKER_FIELD_(pace, "How fast it goes over the ground.", .unit = "m/s"),                    \
    TN_WALKER_FIELD_(airtime, "How long it has been off the ground.", .unit = "s"),                \
    TN_WALKER_FIELD_(carried, "The level velocity of what it last stood on.", .unit = "m/s"),      \
    TN_EVENT(started, "It began to walk."),                                                        \
    TN_EVENT(stopped, "It stopped walking."),                                                      \
    TN_EVENT(landed, "It came down from a jump or a fall. Carries how long it was in the air.",    \
             .carries = TN_KIND_FLOAT)
// clang-format on
