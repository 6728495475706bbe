// Physics in snapshots and saves.
//
// Components make their bodies and joints again during a restore, in any order. Each claims the
// slot that it had, since Jolt's results depend on that, and gets its state when all have done so.
//
// The bytes are a header, then the shapes, the body slots, the pairs and the joint slots that it
// counts, then Jolt's contacts. Jolt's own state follows each body and each joint that it held, and
// is used only by the same version of Jolt. Without it a game goes on from the rest, but not bit
// for bit.
#pragma once

#include "physics/simulation.h"

#include <tenon/bytes.h>

// These structs are stored as they are, so they have no padding, and a change needs a new version.
enum { TN_PHYSICS_FORMAT = 1 };

typedef struct tn_saved_header {
    uint64_t format, jolt_version;
    uint64_t steps, commits;
    tn_vec3 gravity;
    float dt;
    uint32_t shapes, bodies, pairs, joints; // Each but `pairs` counts slot 0, which is not stored.
    uint64_t free_body;
} tn_saved_header;

enum {
    TN_SAVED_LIVE = 1,
    TN_SAVED_DYNAMIC = 2,
    TN_SAVED_SENSOR = 4,
    TN_SAVED_KINEMATIC = 8,
    TN_SAVED_AWAKE = 16,
    TN_SAVED_RIDES = 32,
    TN_SAVED_STALE = 64,
    TN_SAVED_STEERED = 128,
    TN_SAVED_FIXED_ROTATION = 256,
    TN_SAVED_CONTINUOUS = 512,
    TN_SAVED_TRIANGLES = 1024,
    TN_SAVED_HELD = 2048, // Jolt has it.
    TN_SAVED_FRAMED = 4096,
    TN_SAVED_BROKEN = 8192,
    TN_SAVED_COLLIDE = 16384,
};

// What any slot starts with. Only a live one has more.
typedef struct tn_saved_slot {
    uint16_t flags, life;
    uint32_t order; // Among its owner's. For a body's that is not live, the next free one.
} tn_saved_slot;

typedef struct tn_saved_body {
    tn_ref owner;
    uint64_t last_awake, settled_for;
    tn_pose pose;
    tn_vec3 velocity, spin; // Radians a second.
    tn_vec3 stretch[3];
    float friction, restitution, mass, gravity_scale, damping, angular_damping, max_slope;
    uint32_t shape;
    tn_jolt_company company;
    uint32_t plane, stance;
} tn_saved_body;

typedef struct tn_saved_pair {
    uint64_t began;
    uint32_t a, b;
} tn_saved_pair;

typedef struct tn_saved_joint {
    tn_ref owner;
    tn_object other;
    uint32_t kind, body[2];
    tn_pose frames[2];
    tn_vec3 anchor, axis, other_anchor;
    float length, min, max, motor_speed, motor_force, spring, damping, rest, break_force;
} tn_saved_joint;

_Static_assert(sizeof(tn_saved_header) == 72 && sizeof(tn_saved_body) == 168 &&
                   sizeof(tn_saved_joint) == 164 && sizeof(tn_geometry) == 72,
               "stored layouts do not change");

// Bytes in the snapshot, after their size.
typedef struct tn_span {
    const void *bytes;
    uint32_t size;
} tn_span;

// A slot as it was read.
typedef struct tn_kept {
    tn_saved_slot slot;
    union {
        tn_ref owner;
        tn_saved_body body;
        tn_saved_joint joint;
    };
    tn_span jolt;
} tn_kept;

typedef struct tn_kept_slots {
    tn_array(tn_kept) all;
    tn_index by_owner;
} tn_kept_slots;

struct tn_restoration {
    tn_saved_header header;
    bool lasting;
    tn_array(tn_span) shapes; // Each is an array of tn_geometry.
    tn_kept_slots bodies, joints;
    tn_array(tn_saved_pair) pairs;
    tn_span contacts;
    tn_array(uint32_t) old_shapes; // Held until the end, so that they need not be built again.
};

// The subsystem's hooks.
void tn_save_simulation(void *state, tn_writer *out);
bool tn_begin_restoration(void *state, tn_reader *in);
void tn_finish_restoration(void *state);
// Frees what tn_begin_restoration read, if anything.
void tn_end_restoration(tn_simulation *simulation);

// The slot that it had, or else a new one. 0 when out of memory.
uint32_t tn_claim_body(tn_simulation *simulation, const tn_body_def *def);
uint32_t tn_claim_joint(tn_simulation *simulation, const tn_joint_def *def);

tn_joint_def tn_saved_joint_def(const tn_kept *kept);
