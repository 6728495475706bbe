// The sprite batch, as the files that draw shapes, text and tile maps see it.
#pragma once

#include "render/radix.h"
#include "ui/atlas.h"
#include "ui/layout.h"

#include <tenon/sprites.h>

// Enough that textures made one after another never share an entry.
#define TN_BINDING_COUNT 64

// What a sprite needs to know of its texture.
typedef struct tn_binding {
    uint64_t handle;
    tn_vec2 texel;
    tn_quad whole; // All of the texture at its own size, with its slot in the state's `textures`.
} tn_binding;

typedef struct tn_waiting_quad {
    tn_quad quad;
    tn_texture texture;
} tn_waiting_quad;

// A copy of an image in which one colour is transparent.
typedef struct tn_keyed_texture {
    tn_loaded image;
    uint8_t key[3];
    tn_texture texture;
} tn_keyed_texture;

struct tn_sprite_batch {
    // The device's room. It is empty while the batch is closed or sorting, so that one comparison
    // guards the fast path.
    tn_quad *next, *end, *first;
    tn_binding bindings[TN_BINDING_COUNT]; // By the low bits of the handle's index.
    tn_quad_state state;
    uint32_t slot_count;

    tn_graphics *graphics;
    tn_diagnostics *diagnostics;
    const tn_allocator *allocator;
    bool open, failed;
    tn_sort_mode sort;
    tn_array(tn_waiting_quad) waiting;
    tn_sort_items order; // Of `waiting`.

    tn_atlas atlas;
    tn_layout layout;
    tn_font *default_font;
    tn_array(tn_keyed_texture) keyed;
};

// Draws a quad whose `tint` and `texture` are not set.
void tn_batch_add(tn_sprite_batch *batch, tn_texture texture, tn_quad quad, tn_color tint,
                  float depth);
// The pixels that one unit of the batch's coordinates covers.
float tn_batch_zoom(const tn_sprite_batch *batch);
// Reports an error and fails the batch.
void tn_batch_fail(tn_sprite_batch *batch, const char *code, const char *message);
