// The graphics device: frames, textures, render targets and quads. The service `tn_graphics`.
//
// Every function belongs to the thread that created the device, which with a window is the main
// one. Errors go to its diagnostics, and one inside a frame makes tn_graphics_end_frame give false.
// Pixels are counted from the top left corner. Images are RGBA in sRGB with straight alpha.
#pragma once

#include <tenon/content.h>

TN_API_BEGIN

typedef struct tn_graphics tn_graphics;
typedef struct tn_window tn_window;

// How much work goes into the 3D picture. Automatic is high on a GPU. On a software driver it is
// low in a window, and medium off screen.
typedef enum tn_quality {
    TN_QUALITY_AUTO,
    TN_QUALITY_LOW,
    TN_QUALITY_MEDIUM,
    TN_QUALITY_HIGH,
} tn_quality;

typedef struct tn_graphics_def {
    tn_window *window; // NULL: frames are drawn off screen, which needs no display.
    int width, height; // Of frames drawn off screen. 0: 1280 by 720.
    // Samples for each pixel of the 3D pass: 1, 2, 4 or 8, as far as the driver allows.
    // 0: as `quality` has it.
    int samples;
    bool no_vsync;
    bool validate;       // Checks every call with Vulkan's validation layer, if it is installed.
    tn_content *content; // For tn_texture_load and tn_texture_of.
    tn_diagnostics *diagnostics;
    const tn_allocator *allocator;
    tn_quality quality;
} tn_graphics_def;

// NULL, with an error, when there is no driver that can draw.
tn_graphics *tn_graphics_create(const tn_graphics_def *def);
// Destroys its textures too. Worlds may outlive it, and then draw with the next device they find.
void tn_graphics_destroy(tn_graphics *graphics);
// Such as "llvmpipe".
const char *tn_graphics_name(const tn_graphics *graphics);
// Never TN_QUALITY_AUTO, but what that came to.
tn_quality tn_graphics_quality(const tn_graphics *graphics);
// It holds from the next draw of a world on.
bool tn_graphics_set_quality(tn_graphics *graphics, tn_quality quality);

// Frames

// Starts a frame of the window's present size, filled with `clear`. Draw only inside a frame.
bool tn_graphics_begin_frame(tn_graphics *graphics, tn_color clear);
// Sends the frame to the driver, and shows it if there is a window. False if any of it failed.
bool tn_graphics_end_frame(tn_graphics *graphics);
// Waits until the driver has drawn every frame that has ended.
void tn_graphics_wait(tn_graphics *graphics);
// Sets the size of later frames that are drawn off screen: from 1 to TN_MAX_IMAGE_SIDE each way.
bool tn_graphics_resize(tn_graphics *graphics, int width, int height);

typedef struct tn_size {
    int width, height;
} tn_size;

// The size of what is being drawn to: the render target, or else the frame.
tn_size tn_graphics_size(const tn_graphics *graphics);

typedef struct tn_draw_stats {
    uint32_t draw_calls;
    uint32_t quads;
    uint32_t instances;        // Parts of models that were drawn.
    uint32_t culled;           // Those left out for being out of view.
    uint32_t shadow_instances; // Those drawn into the shadow map, which is kept while it is right.
    uint64_t triangles;
    uint64_t uploaded_bytes;
} tn_draw_stats;

// Of the last frame that ended.
tn_draw_stats tn_graphics_stats(const tn_graphics *graphics);

// Textures

// All zeros is the null handle. A destroyed texture's handle is stale, and using it is an error.
typedef struct tn_texture {
    uint32_t index, generation;
} tn_texture;

#define TN_NO_TEXTURE ((tn_texture){0, 0})

typedef struct tn_rect {
    int x, y, width, height;
} tn_rect;

typedef struct tn_texture_def {
    int width, height;
    const uint8_t *pixels; // Copied. Four bytes each, top row first. NULL: all transparent.
    bool render_target;    // It can be drawn to.
} tn_texture_def;

// These work inside and outside a frame. This one is yours to destroy, or goes with the device.
tn_texture tn_texture_create(tn_graphics *graphics, const tn_texture_def *def);
// The texture of a loaded image, or of the image that a name finds. The device keeps one for each
// asset, and destroys it when the asset is unloaded.
tn_texture tn_texture_of(tn_graphics *graphics, tn_loaded image);
tn_texture tn_texture_load(tn_graphics *graphics, const char *name);

// What was drawn with it so far still shows. A null or stale handle does nothing.
void tn_texture_destroy(tn_graphics *graphics, tn_texture texture);
// Zero by zero for a null or stale handle.
tn_size tn_texture_size(const tn_graphics *graphics, tn_texture texture);
// Replaces the pixels of `area`, whose rows lie one after another in `pixels`. Quads that were
// drawn before keep the old ones.
bool tn_texture_update(tn_graphics *graphics, tn_texture texture, tn_rect area,
                       const uint8_t *pixels);

// Sends what is drawn from here on to a render target, or for null to the frame, where each frame
// starts. A target keeps its pixels from frame to frame.
bool tn_graphics_set_target(tn_graphics *graphics, tn_texture target);
// Fills what is being drawn to.
void tn_graphics_clear(tn_graphics *graphics, tn_color color);

// Reads back a texture, or for null the latest frame, which is opaque. It waits for the driver.
// The device owns the image until the next read. NULL on failure.
const tn_image *tn_graphics_read(tn_graphics *graphics, tn_texture texture);

// Quads

#define TN_MAX_QUAD_TEXTURES 8

typedef enum tn_quad_form {
    TN_QUAD_WHOLE,
    TN_QUAD_TRIANGLE, // The half that touches `corner`.
    TN_QUAD_ELLIPSE,  // The largest that fits, with a smooth edge.
} tn_quad_form;

// A parallelogram with corners at `corner`, `corner + across`, `corner + down` and the sum of all.
typedef struct tn_quad {
    tn_vec2 corner, across, down;
    tn_vec2 uv_from, uv_to; // Texture coordinates at `corner` and opposite it, from 0 to 1.
    uint8_t tint[4];        // RGBA, which multiplies the texture.
    uint16_t texture;       // An index into the state's `textures`.
    uint16_t form;          // A tn_quad_form.
} tn_quad;

typedef enum tn_blend {
    TN_BLEND_ALPHA,
    TN_BLEND_ADDITIVE,
    TN_BLEND_MULTIPLY,
    TN_BLEND_OPAQUE
} tn_blend;

typedef enum tn_sampler {
    TN_SAMPLER_LINEAR_CLAMP,
    TN_SAMPLER_LINEAR_WRAP,
    TN_SAMPLER_POINT_CLAMP,
    TN_SAMPLER_POINT_WRAP,
} tn_sampler;

// A transform in the plane: where the two axes and the origin end up.
typedef struct tn_affine_2d {
    tn_vec2 x, y, origin;
} tn_affine_2d;

// All zeros is white, alpha-blended quads whose coordinates are pixels.
typedef struct tn_quad_state {
    tn_texture textures[TN_MAX_QUAD_TEXTURES]; // A null one is white.
    tn_blend blend;
    tn_sampler sampler;
    tn_affine_2d transform; // From the quads' coordinates to pixels. All zeros: none.
    bool clipped;           // Only the pixels inside `scissor` are touched.
    tn_rect scissor;
} tn_quad_state;

// Gives room for at least `wanted` quads, in memory that the driver reads, and writes how many
// really fit to `room` unless that is NULL. Write every member of each, and do not read them back.
// The room holds until the next call that draws, clears, reads, changes the target, or updates or
// destroys a texture; creating a texture leaves it alone. NULL on failure.
tn_quad *tn_graphics_reserve_quads(tn_graphics *graphics, int wanted, int *room);
// Draws the first `count` quads of that room, in order. The rest of the room stays as written, so
// that one reservation can be drawn in several parts with different states.
bool tn_graphics_draw_quads(tn_graphics *graphics, const tn_quad_state *state, int count);

TN_API_END
