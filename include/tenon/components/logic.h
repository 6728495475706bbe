// The stock components of game logic. `tenon components` describes their fields.
// After writing a field from C, mark it: see change.h.
#pragma once

#include <tenon/component.h>
#include <tenon/content.h>

TN_API_BEGIN

typedef struct Health {
    float max, current;
    bool dead;
} Health;
TN_DECLARE(Health);

// These do what the methods `damage` and `heal` do. False, with an error, if `health` is not a
// Health or `amount` is negative.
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

typedef struct Counter {
    float value, min, max, rate;
    float reported, remainder;
} Counter;
TN_DECLARE(Counter);

typedef struct Inventory {
    tn_list items; // Of tn_string.
    int32_t count;
} Inventory;
TN_DECLARE(Inventory);

typedef struct Spawner {
    tn_type_name type;
    float interval, delay;
    int32_t count, limit, total;
    tn_vec3 offset, area, velocity;
    int32_t made, rounds, elapsed, elapsed_parts;
    tn_list alive; // Of tn_object.
} Spawner;
TN_DECLARE(Spawner);

typedef enum tn_tween_repeat { TN_TWEEN_ONCE, TN_TWEEN_LOOP, TN_TWEEN_BOUNCE } tn_tween_repeat;
typedef enum tn_ease { TN_EASE_LINEAR, TN_EASE_SMOOTH, TN_EASE_IN, TN_EASE_OUT } tn_ease;

typedef struct Tween {
    tn_string target;
    tn_list values; // Of tn_string.
    float seconds, delay;
    tn_tween_repeat repeat;
    tn_ease ease;
    bool playing;
    int32_t elapsed, elapsed_parts;
} Tween;
TN_DECLARE(Tween);

typedef struct Dialogue {
    tn_string speaker, text, action;
    float speed, pause, font_size;
    tn_asset font;
    tn_color color, text_color, speaker_color;
    tn_string line, rest;
    float time;
    bool speaking, begun;

    tn_loaded font_;
} Dialogue;
TN_DECLARE(Dialogue);

TN_API_END
