// The inside of tn_graphics.
//
// Everything is recorded in order into one command buffer, and no pass stays open between calls.
// Only quads wait, so that many batches share one upload and one pass: whatever could overtake
// them calls tn_quads_flush first.
#pragma once

#include "base/index.h"
#include "render/extension.h"
#include "render/pass.h"
#include "render/pipelines.h"
#include "render/samplers.h"
#include "render/slots.h"
#include "render/vertices.h"

// A texture of the driver's, with its size.
typedef struct tn_surface {
    SDL_GPUTexture *texture;
    tn_size size;
    bool blue_first;
} tn_surface;

// A buffer of the driver's that grows.
typedef struct tn_buffer {
    SDL_GPUBuffer *buffer;
    uint32_t size;
} tn_buffer;

typedef struct tn_texture_entry {
    tn_surface surface; // With premultiplied alpha.
    tn_loaded asset;    // Null unless it stands for a loaded image.
    bool render_target;
} tn_texture_entry;

typedef struct tn_quad_batch {
    tn_quad_state state;
    uint32_t first, count;
} tn_quad_batch;

// Quads are written at `used` in `staging`, and are copied to the same place in `vertices`.
typedef struct tn_quad_queue {
    SDL_GPUTransferBuffer *staging;
    tn_buffer vertices;
    tn_quad *mapped; // NULL while there is no reservation.
    uint32_t capacity, used;
    tn_array(tn_quad_batch) batches;
} tn_quad_queue;

// Something outside the device that holds resources of it, and must let go before it is destroyed.
typedef struct tn_tenant {
    void (*evict)(void *context);
    void *context;
} tn_tenant;

// What a quality comes to.
typedef struct tn_effort {
    tn_quality quality;
    int samples;
    float anisotropy;  // 0: none, and no blending between mipmaps either.
    uint32_t features; // Of shaders.
    int cascades, shadow_side;
    int shadow_steps; // A cascade moves, and is drawn anew, by this part of its side at a time.
    float sun_step;   // Shadows follow a turning sun in steps of this many radians.
    float matte_from; // What is this rough, and no metal, has no highlights or reflections.
    bool glows, occludes;
    float terrain_error; // Pixels by which coarser terrain may be off.
} tn_effort;

struct tn_graphics {
    tn_graphics_def def;
    SDL_GPUDevice *device;
    SDL_Window *window;
    bool is_software;
    tn_effort effort;
    SDL_GPUSampleCount samples;
    SDL_GPUTextureFormat depth_format;
    tn_array(tn_made_pipeline) pipelines;
    tn_samplers samplers;
    tn_array(tn_tenant) tenants;

    SDL_GPUCommandBuffer *commands; // See tn_commands.
    uint32_t recorded_draws;        // In `commands`.
    SDL_GPUFence *in_flight;        // Of the commands last sent.
    SDL_GPUTransferBuffer *staging;
    uint32_t staging_size, staging_used;
    tn_array(tn_vertex_page) vertex_pages;

    bool in_frame, failed;
    tn_surface frame;
    tn_surface depth, multisampled, glow; // For the 3D pass.
    tn_surface solid_depth, raw_occlusion, occlusion;
    tn_texture target;
    bool clear_pending; // The next pass on the target clears it as it loads.
    tn_color clear_color;
    tn_draw_stats stats, last_stats;

    tn_slots texture_slots;
    tn_array(tn_texture_entry) textures;
    tn_index textures_by_asset;
    tn_texture white;
    tn_quad_queue quads;
    tn_graphics_extension sprites;

    tn_image picture; // The last that was read.
    tn_array(uint8_t) picture_bytes;
};

// device.c. These report an error, spoil the frame, and return false.
bool tn_gpu_fail(tn_graphics *graphics, const char *action);
bool tn_gpu_out_of_memory(tn_graphics *graphics);
bool tn_gpu_misuse(tn_graphics *graphics, const char *format, ...) TN_PRINTF(2, 3);

bool tn_add_tenant(tn_graphics *graphics, tn_tenant tenant);
void tn_evict_tenants(tn_graphics *graphics);
void tn_remove_tenant(tn_graphics *graphics, const void *context);

// quality.c. Sets `effort` and `samples` as the definition asks.
bool tn_choose_effort(tn_graphics *graphics);

// transfer.c. The command buffer being recorded, or NULL on failure.
SDL_GPUCommandBuffer *tn_commands(tn_graphics *graphics);
// Sends it, after waiting for the one before.
bool tn_submit(tn_graphics *graphics);

// Makes the surface anew, with undefined pixels, unless it has the size in `info`.
bool tn_surface_fit(tn_graphics *graphics, tn_surface *surface, SDL_GPUTextureCreateInfo info);
void tn_surface_release(tn_graphics *graphics, tn_surface *surface);
// Makes the buffer anew, with undefined contents, unless it holds `size` bytes.
bool tn_buffer_fit(tn_graphics *graphics, tn_buffer *buffer, SDL_GPUBufferUsageFlags usage,
                   size_t size);
void tn_buffer_release(tn_graphics *graphics, tn_buffer *buffer);

bool tn_upload_bytes(tn_graphics *graphics, const tn_buffer *buffer, size_t offset,
                     const void *bytes, size_t size);
// Fits the buffer to the bytes, and uploads them. On failure there is no buffer.
bool tn_buffer_fill(tn_graphics *graphics, tn_buffer *buffer, SDL_GPUBufferUsageFlags usage,
                    const void *bytes, size_t size);
// Copies a whole image of either depth to (x, y) in the texture's first level.
bool tn_upload_image(tn_graphics *graphics, tn_surface surface, int x, int y, const tn_image *image,
                     bool premultiply);
// Copies a surface into `pixels`, and waits for that.
bool tn_download(tn_graphics *graphics, tn_surface surface, uint8_t *pixels);

// frame.c. The render target, or else the frame.
tn_surface tn_target(const tn_graphics *graphics);
// Describes the target for a pass that is about to begin, which takes over a pending clear.
SDL_GPUColorTargetInfo tn_take_target(tn_graphics *graphics);
// Records all that waits: quads, and a clear.
bool tn_settle(tn_graphics *graphics);

// texture.c. NULL for a null or stale handle.
tn_texture_entry *tn_texture_find(const tn_graphics *graphics, tn_texture texture);
// Destroys the textures whose assets have been unloaded.
void tn_textures_sweep(tn_graphics *graphics);
void tn_textures_release(tn_graphics *graphics);

// quads.c. Records the quads that wait, and ends the reservation.
bool tn_quads_flush(tn_graphics *graphics);
// Has the sprite batch draw what it holds. That may create textures, and so move their entries.
void tn_quads_collect(tn_graphics *graphics);
void tn_quads_release(tn_graphics *graphics);
