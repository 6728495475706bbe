// Orchard: a hedgehog gathers apples while wasps come for it.
#pragma once

#include <tenon/components/flat.h>
#include <tenon/system.h>

// A service. It is the state of a system on the background screen, so it outlives the other
// screens, and is in snapshots and saves.
typedef struct scoreboard {
    int32_t score, best;
} scoreboard;

typedef struct Hedgehog {
    float speed;
    tn_vec3 heading;
    float since_roll, since_sting; // Seconds.
    tn_ref sprite, health, roll_sound;
} Hedgehog;

static inline tn_object find_player(const tn_world *world)
{
    return tn_find(world, TN_NO_OBJECT, "orchard/player");
}

extern const tn_system_type scoreboard_system;

bool hedgehog_is_rolling(const Hedgehog *self);
// False if it is still safe after the last sting.
bool hedgehog_sting(tn_world *world, Hedgehog *self);

TN_DECLARE(Hedgehog);
TN_DECLARE(HealthMeter);
TN_DECLARE(Wasp);
TN_DECLARE(Prize);
TN_DECLARE(ScoreText);

extern const tn_system_type director_system;
