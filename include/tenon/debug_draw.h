// Lines that show what cannot otherwise be seen. They never change the game's state.
#pragma once

#include <tenon/component.h>
#include <tenon/effects.h>

TN_API_BEGIN

typedef enum tn_debug_layer {
    TN_DEBUG_COLLIDERS = 1, // Bodies and joints.
    TN_DEBUG_TRIGGERS = 2,  // With the bodies that are sensors.
    TN_DEBUG_SOUNDS = 4,
} tn_debug_layer;

#define TN_DEBUG_ALL 7u

// Has the world draw those layers in each frame from now on. 0 turns them off.
bool tn_set_debug_layers(tn_world *world, uint32_t layers);

// What a component provides to show itself in a layer.
typedef struct Outline {
    tn_debug_layer layer;
    // `place` is where its object is drawn in this frame, and `pen` has the layer's colour.
    void (*draw)(tn_world *world, tn_ref self, tn_affine place, const tn_pen *pen);
} Outline;
TN_DECLARE(Outline);

TN_API_END
