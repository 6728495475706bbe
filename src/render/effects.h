// The lines and billboards that wait for a world's next frame, and the 3D pass's calls to draw
// them.
#pragma once

#include "render/scenery.h"

#include <tenon/effects.h>
#include <tenon/input.h>

// effect.vert. The forms after the billboard shapes.
enum { TN_FORM_TEXTURED = TN_BILLBOARD_HEXAGON + 1, TN_FORM_LINE };

// One instance of effect.vert. A line runs from `position` to `streak`, and its size is in pixels.
typedef struct tn_effect {
    tn_vec3 position;
    float size;
    tn_vec3 streak;
    float angle; // Radians.
    uint8_t color[4];
    uint8_t form, glow, lit, unused;
} tn_effect;

typedef struct tn_line {
    tn_effect effect;
    float through;
    uint64_t given, last; // By tn_world_ticks. `last` is 0 for a line of one frame.
} tn_line;

typedef struct tn_mote {
    tn_effect effect;
    tn_loaded texture;
    uint64_t given;
} tn_mote;

typedef struct tn_effect_run {
    tn_texture texture;
    uint32_t first, count;
} tn_effect_run;

// One player's part of the picture.
typedef struct tn_effect_shot {
    SDL_Rect area;
    tn_mat4 to_clip;
    tn_quat rotation;
    uint32_t first_run, end_run;
} tn_effect_shot;

typedef struct tn_effects {
    tn_world *world;
    const tn_allocator *allocator;
    tn_array(tn_line) lines;
    tn_array(tn_mote) motes;
    uint64_t swept; // The tick in which those were last rid of what has run out.

    tn_graphics *graphics; // That holds `buffer`.
    tn_buffer buffer;
    tn_sort_items order; // With room for as many again.
    tn_array(tn_effect) instances;
    tn_array(tn_effect_run) runs;
    tn_effect_shot shots[TN_MAX_PLAYERS];
    int shot_count; // 0 outside a draw.
} tn_effects;

// effects.c. NULL while the world has none to draw.
tn_effects *tn_effects_waiting(const tn_world *world);

// effects_draw.c. Before the pass, each shot is added in turn, and then they are uploaded. These
// accept NULL.
bool tn_effects_add_shot(tn_effects *effects, tn_graphics *graphics, const tn_view *view,
                         SDL_Rect area);
bool tn_effects_upload(tn_effects *effects);
// Inside the pass, which is aimed at that shot.
bool tn_effects_draw(tn_effects *effects, tn_pass *pass, int shot);
void tn_effects_leave_device(tn_effects *effects);

// effects_through.c. After all else, in 2D too.
void tn_effects_draw_through(tn_effects *effects);
