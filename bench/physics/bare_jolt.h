// The floor: Jolt with the engine's settings, and no objects, listener or copying of results.
#pragma once

#include "physics/jolt.h"

#ifdef __cplusplus
extern "C" {
#endif

// A cube of 1 m and 1 kg.
typedef struct box_start {
    tn_vec3 position;
    tn_quat rotation;
    tn_vec3 spin; // Radians a second.
} box_start;

// The ground is this wide and 1 m thick, with its top at y = 0.
#define GROUND_WIDTH 400.0f

typedef struct bare_jolt bare_jolt;

// Jolt's types must be registered, as they are once a world has a body.
bare_jolt *bare_jolt_create(const box_start *boxes, int count, int threads, int max_bodies,
                            int max_contacts);
void bare_jolt_destroy(bare_jolt *jolt);
void bare_jolt_step(bare_jolt *jolt, float dt);
int bare_jolt_awake(const bare_jolt *jolt);
float bare_jolt_mean_height(const bare_jolt *jolt);

#ifdef __cplusplus
}
#endif
