// What a later layer can hang on the device: the sprite batch, which holds a reservation of quads.
#pragma once

#include <tenon/graphics.h>

typedef struct tn_graphics_extension {
    void *state;
    // Draws what it has written. It is called before anything that would end its reservation or
    // overtake it, also from inside its own calls to the device.
    void (*flush)(void *state);
    void (*destroy)(void *state); // While the device still works.
} tn_graphics_extension;

// All zeros until it is filled in.
tn_graphics_extension *tn_graphics_sprites(tn_graphics *graphics);
const tn_graphics_def *tn_graphics_setup(const tn_graphics *graphics);
