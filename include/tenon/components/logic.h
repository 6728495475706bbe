// The stock components of game logic. `tenon components` describes their fields.
#pragma once

#include <tenon/component.h>

typedef struct Health {
    float max, current;
    bool dead;
} Health;
TN_DECLARE(Health);

// These do what the methods `damage` and `heal` do. False, with an error, if `health` is not a
// Health or `amount` is negative. From the world's thread.
bool tn_health_damage(tn_world *world, tn_ref health, float amount);
bool tn_health_heal(tn_world *world, tn_ref health, float amount);

typedef struct Mover {
    tn_vec3 velocity, spin;
} Mover;
TN_DECLARE(Mover);

typedef struct TemporalTrigger {
    float delay, on, off;
    bool repeat;
    bool active;
    int32_t elapsed, elapsed_parts;
} TemporalTrigger;
TN_DECLARE(TemporalTrigger);

typedef struct PositionalTrigger {
    float radius;
    tn_string tag;
    tn_list inside; // Of tn_object.
} PositionalTrigger;
TN_DECLARE(PositionalTrigger);

typedef struct Lifetime {
    float seconds;
    int32_t elapsed, elapsed_parts;
} Lifetime;
TN_DECLARE(Lifetime);
