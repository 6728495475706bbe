// No particle is stored. Each follows a path that is worked out from its number and its age, so all
// that an emitter keeps is when and where each number was born: a short trail of marks, between
// which those run evenly.
#pragma once

#include <tenon/components/animation.h>

#define TN_MAX_PARTICLES 65536 // Alive at once, for each emitter.
#define TN_MAX_TRAIL 64

// At `clock`, that many had been `emitted`, and the emitter was there. In the field `trail` it is
// a run of floats.
typedef struct tn_trail_mark {
    float clock, emitted;
    tn_vec3 source, aim;
} tn_trail_mark;

// Copies out the trail, oldest first, followed by the present. Returns how many that is.
int tn_read_trail(const Particles *self, const tn_world *world,
                  tn_trail_mark marks[TN_MAX_TRAIL + 1]);

// particles_draw.c
void tn_draw_particles(Particles *self, const tn_tick *tick);
