// What one world draws in 3D, kept from frame to frame.
//
//     drawable ── one piece for each part of its mesh ── batch ── mesh part, skin
//
// A piece is an instance at a fixed slot of one buffer on the device, and is written only when it
// changes. A view draws a list of slots, in runs of one batch. Nothing touches the device before a
// draw, so a world can be built on a loading thread.
#pragma once

#include "render/camera.h"
#include "render/device.h"
#include "render/primitives.h"
#include "render/uniforms.h"

#define TN_NONE UINT32_MAX

// Slots are uploaded, and first culled, in blocks of this many.
enum { TN_BLOCK = 64 };
enum { TN_MAX_BATCHES = 1 << 19, TN_MAX_DAMAGE = 256, TN_SHADOW_SIDE = 2048 };

typedef struct tn_mesh_key {
    const tn_model *borrowed;
    tn_loaded asset;
    tn_primitive primitive;
} tn_mesh_key;

typedef struct tn_mesh_part {
    tn_model_part source;
    tn_box box;
    tn_surface texture;    // Only on the first part that has that image.
    uint32_t texture_part; // That part, or TN_NONE.
} tn_mesh_part;

typedef struct tn_mesh {
    tn_mesh_key key;
    uint32_t users;
    tn_primitive_model *built;
    tn_array(tn_mesh_part) parts;
    tn_buffer vertices, indices;
    bool uploaded;
} tn_mesh;

// A texture that drawables wear instead of their mesh's own. Its asset is null when it is free.
typedef struct tn_skin {
    tn_loaded asset;
    uint32_t users;
    tn_alpha_mode alpha_mode;
    tn_surface texture;
} tn_skin;

typedef struct tn_batch_key {
    uint32_t mesh, part;
    tn_loaded texture;
    uint32_t translucent, unlit;
} tn_batch_key;

// Pieces that one call can draw.
typedef struct tn_batch {
    tn_batch_key key;
    uint32_t users;
    uint32_t skin; // Or TN_NONE.
    bool cut_out;
    tn_finish finish;
} tn_batch;

typedef struct tn_piece {
    uint32_t batch;
    uint32_t next; // Of the same drawable, or TN_NONE.
    bool mirrored, casts_shadow;
} tn_piece;

typedef struct tn_drawable {
    tn_object object;
    tn_affine local;
    uint32_t mesh, first_piece;
    bool unsettled; // Its slot is in that list, even after it is removed.
} tn_drawable;

typedef struct tn_block {
    tn_box box;
    bool dirty;
} tn_block;

typedef struct tn_run_of_slots {
    uint32_t batch, first, count;
    uint32_t order;
    bool mirrored;
} tn_run_of_slots;

// What one pass draws: solid runs from front to back, then blended ones from back to front.
typedef struct tn_draw_list {
    tn_array(uint32_t) slots;
    tn_array(tn_run_of_slots) runs;
    uint32_t solid_runs;
    tn_buffer buffer;
} tn_draw_list;

typedef struct tn_cascade {
    tn_affine to_clip; // Of what is in the map.
    tn_draw_list list;
} tn_cascade;

// What is kept for one player's part of the picture.
typedef struct tn_viewport {
    tn_draw_list list;
    tn_mat4 listed_from; // With `listed_revision`, what the list was made for.
    uint64_t listed_revision;
    tn_surface shadow_map;
    tn_cascade cascades[TN_CASCADES];
    uint64_t shadowed_draw; // The last draw that brought the map up to date. 0: none.
} tn_viewport;

typedef struct tn_sort_item {
    uint32_t key, slot;
} tn_sort_item;

typedef struct tn_scenery {
    tn_world *world;
    const tn_allocator *allocator;
    tn_graphics *graphics; // That holds its buffers. NULL until it is drawn.

    tn_slots mesh_slots, batch_slots, drawable_slots, piece_slots, light_slots;
    tn_array(tn_mesh) meshes;
    tn_array(tn_skin) skins;
    tn_array(tn_batch) batches;
    tn_index meshes_by_key, batches_by_key;

    tn_array(tn_drawable) drawables;
    tn_array(uint32_t) unsettled; // Drawables that may not be where their pieces show them.
    tn_array(tn_piece) pieces;
    tn_array(tn_box) boxes; // Of each piece, in the world. Empty for a free slot.
    tn_array(tn_instance) instances;
    tn_array(tn_block) blocks;
    tn_buffer instance_buffer;
    bool has_dirty_blocks;
    uint64_t revision; // Counts changes to pieces.
    uint64_t draws;

    // Where casters came or went since the last draw. Past the limit they are only counted.
    tn_box damage[TN_MAX_DAMAGE];
    uint32_t damage_count;

    tn_box framed; // What the default view shows.
    bool is_framed;

    tn_array(tn_light_def) lights;
    tn_sky sky;
    bool has_sky;

    tn_viewport viewports[TN_MAX_PLAYERS];
    tn_array(tn_sort_item) solid, blended, spare; // For making lists.
} tn_scenery;

// scenery.c. The first creates it, and gives NULL only after an error.
tn_scenery *tn_scenery_of(tn_world *world);
tn_scenery *tn_scenery_find(const tn_world *world);
// NULL when the world has no such service.
tn_content *tn_scenery_content(const tn_scenery *scenery);
bool tn_scenery_out_of_memory(tn_scenery *scenery);

// meshes.c. Each acquire that does not give TN_NONE needs a release.
uint32_t tn_mesh_acquire(tn_scenery *scenery, tn_mesh_key key);
void tn_mesh_release(tn_scenery *scenery, uint32_t mesh);
// Leaves `uploaded` false, with no error, for a mesh whose asset was unloaded first.
bool tn_mesh_upload(tn_scenery *scenery, tn_mesh *mesh);
// Makes a texture in sRGB with mipmaps.
bool tn_upload_with_mipmaps(tn_graphics *graphics, tn_surface *texture, const tn_image *image);
// Frees the unused meshes whose assets were unloaded, or with `all` every one.
void tn_meshes_sweep(tn_scenery *scenery, bool all);
void tn_meshes_evict(tn_scenery *scenery);

// batches.c
uint32_t tn_batch_acquire(tn_scenery *scenery, tn_batch_key key);
void tn_batch_release(tn_scenery *scenery, uint32_t batch);
// Uploads what a batch is drawn from, unless that has been done.
bool tn_batch_upload(tn_scenery *scenery, const tn_batch *batch);
void tn_skins_sweep(tn_scenery *scenery);

// drawables.c. Brings the pieces to where their objects are, here and on the device.
bool tn_pieces_update(tn_scenery *scenery, float alpha);

// lists.c
typedef struct tn_list_query {
    tn_frustum frustum;
    tn_vec3 eye, forward; // Depth is measured from here.
    bool casters_only;
} tn_list_query;

// Lists the pieces in a frustum, and uploads what is needed to draw them.
bool tn_list_pieces(tn_scenery *scenery, tn_draw_list *list, const tn_list_query *query);
// Draws `count` runs from `first`. Without a shadow map it draws into one.
bool tn_draw_runs(tn_scenery *scenery, tn_pass *pass, const tn_draw_list *list, uint32_t first,
                  uint32_t count, SDL_GPUTexture *shadow_map);

// lights.c. Fills in all but the shadows, and returns how far those should reach.
float tn_light_view(const tn_scenery *scenery, const tn_view *view, tn_size size, float alpha,
                    tn_lighting *lighting);

// shadows.c. Brings the viewport's shadow map up to date, and fills in the rest of `lighting`.
bool tn_shadow_view(tn_scenery *scenery, tn_viewport *viewport, const tn_view *view, tn_size size,
                    float distance, tn_lighting *lighting);

// views.c. Draws the scenery onto the device's target.
bool tn_draw_scenery(tn_scenery *scenery, float alpha);
