// What one world draws in 3D, kept from frame to frame.
//
//     drawable ── a chain of pieces ── batch ── part of a mesh or chunk of a terrain, pictures
//
// A piece is an instance at a fixed slot of one buffer on the device, and is written only when its
// block changes. A drawable's handle is that of its first piece. A view draws a list of slots, in
// runs of one batch. Nothing touches the device before a draw, so a world can be built on a loading
// thread.
#pragma once

#include "base/bitset.h"
#include "render/camera.h"
#include "render/device.h"
#include "render/primitives.h"
#include "render/radix.h"
#include "render/uniforms.h"

// Slots are placed, uploaded and first culled in blocks of this many.
enum { TN_BLOCK = 64 };
enum { TN_MAX_BATCHES = 1 << 19, TN_MAX_DAMAGE = 256, TN_MAX_PATCHES = 4 };

typedef struct tn_terrain tn_terrain;

typedef struct tn_mesh_key {
    const tn_model *borrowed;
    tn_loaded asset;
    tn_primitive primitive;
} tn_mesh_key;

typedef struct tn_mesh_part {
    tn_model_part source;
    tn_box box;
    uint32_t
        pictures[TN_SURFACE_SAMPLERS]; // Its texture, then its maps. TN_NONE for each it lacks.
} tn_mesh_part;

typedef struct tn_mesh {
    tn_mesh_key key;
    uint32_t users;
    tn_primitive_model *built;
    tn_array(tn_mesh_part) parts;
    tn_vertex_span vertices;
    tn_buffer indices;
    bool uploaded, reshaped;
} tn_mesh;

// An image, as a texture with mipmaps.
typedef struct tn_picture {
    const tn_image *image;
    tn_loaded asset; // The image itself, the model that holds it, or null if it is borrowed.
    bool is_color;   // In sRGB. Other images hold plain numbers.
    uint32_t users;
    bool knows_alpha;
    tn_alpha_mode alpha_mode;
    tn_surface texture;
} tn_picture;

// It has no padding.
typedef struct tn_batch_key {
    tn_terrain *terrain; // Unless NULL, `part` is a chunk of this and there is no mesh.
    uint32_t mesh, part;
    tn_loaded texture;
    uint16_t translucent, unlit;
    tn_vec3 emissive;
    float metallic, roughness;
} tn_batch_key;

// Pieces that one call can draw.
typedef struct tn_batch {
    tn_batch_key key;
    uint32_t users;
    uint32_t features;
    const tn_box *box; // Of its part or chunk.
    uint32_t skin;     // The picture that it wears in place of the part's texture, or TN_NONE.
    tn_finish finish;
} tn_batch;

typedef struct tn_piece {
    uint32_t batch; // TN_NONE in a drawable that has nothing to draw.
    uint32_t next;  // Of the same drawable, or TN_NONE.
} tn_piece;

// Where a slot is listed.
typedef struct tn_links {
    uint32_t before, after; // The first pieces of other drawables on its object, or TN_NONE.
    uint32_t entry;         // In the tree, while it is filed.
} tn_links;

// The drawables on 64 objects of the world.
typedef struct tn_riders {
    uint64_t resting;         // Objects whose pieces have to be stirred when they next move.
    uint32_t first[TN_BLOCK]; // The first piece of one drawable on each, or TN_NONE.
} tn_riders;

// Each word has a bit for each slot.
typedef struct tn_block {
    uint64_t stirred; // It may not be where the device has it.
    uint64_t filled;  // It has a batch.
    uint64_t shown, casters, mirrored;
    uint64_t offset; // Its local transform is not the identity.
    uint64_t filed;  // It is found through the tree. The others are loose.
    tn_box box;      // Round those that are loose.
    uint32_t batch;  // That all 64 have, or TN_NONE.
    bool restyled;   // Batches or looks have changed since it was last placed.
} tn_block;

// All that culling asks of a filed piece, so that it reads nothing else.
typedef struct tn_tree_entry {
    tn_box box;
    uint32_t slot;
    uint32_t kind : 30; // Its batch, then a bit for whether it is mirrored.
    uint32_t shown : 1, casts : 1;
} tn_tree_entry;

// Pieces at rest, in order along a space-filling curve, under levels of boxes.
typedef struct tn_tree {
    tn_array(tn_tree_entry) entries;
    tn_array(tn_box) boxes;
    uint32_t level_starts[12]; // In `boxes`, from the leaves up, and then their end.
    int levels;
    uint64_t debt; // Pieces at rest that were left loose, summed over the draws since it was built.
} tn_tree;

typedef struct tn_run_of_slots {
    uint32_t batch, first, count;
    uint32_t order;
    bool mirrored;
} tn_run_of_slots;

// What one pass draws: solid runs from front to back, then blended ones from back to front.
typedef struct tn_draw_list {
    tn_array(uint32_t) entries; // Each is a slot, or a whole block of them.
    tn_array(tn_run_of_slots) runs;
    uint32_t solid_runs, slot_count;
    tn_buffer buffer; // The slots, one by one.
} tn_draw_list;

typedef struct tn_cascade {
    tn_affine to_clip;                  // Of what is in the map.
    tn_draw_list lists[TN_MAX_PATCHES]; // Of each patch that is being drawn anew.
} tn_cascade;

// What is kept for one player's part of the picture.
typedef struct tn_viewport {
    tn_draw_list list;
    tn_mat4 listed_from; // With `listed_revision`, what the list was made for.
    uint64_t listed_revision;
    tn_surface shadow_map;
    tn_cascade cascades[TN_MAX_CASCADES];
    uint64_t shadowed_draw; // The last draw that brought the map up to date. 0: none.
} tn_viewport;

// What one frame knows of that part.
typedef struct tn_shot {
    SDL_Rect area;
    tn_mat4 to_clip;
    tn_lighting lighting;
} tn_shot;

// The light that a sky gives, which for a panorama takes a while to work out.
typedef struct tn_skylight {
    tn_vec3 zenith, horizon, ground;
    tn_vec3 above, below, east, south;
} tn_skylight;

typedef struct tn_scenery {
    tn_world *world;
    const tn_allocator *allocator;
    tn_graphics *graphics; // That holds its buffers. NULL until it is drawn.

    tn_slots mesh_slots, picture_slots, batch_slots, piece_slots, light_slots;
    tn_array(tn_mesh) meshes;
    tn_array(tn_picture) pictures;
    tn_array(tn_batch) batches;
    tn_array(tn_terrain *) terrains;
    tn_index meshes_by_key, pictures_by_image, batches_by_key;

    // For each slot of every block.
    tn_array(tn_piece) pieces;
    tn_array(tn_object) objects;
    tn_array(tn_affine) locals;
    tn_array(tn_look) looks;
    tn_array(tn_links) links;
    tn_array(tn_box) boxes; // In the world.

    tn_array(tn_block) blocks;
    tn_bitset stirred_blocks, loose_blocks;
    tn_tree tree;
    tn_array(tn_riders) riders;
    uint32_t shown_count;
    tn_buffer instance_buffer, look_buffer;
    SDL_GPUTransferBuffer *staging; // For instances.
    uint32_t staging_blocks;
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
    uint32_t panorama; // A picture, or TN_NONE.
    tn_skylight skylight;

    tn_viewport viewports[TN_MAX_PLAYERS];
    // For making lists.
    tn_sort_items solid, blended, spare;
    tn_array(uint32_t) listed_slots;
} tn_scenery;

// scenery.c. The first creates it, and gives NULL only after an error.
tn_scenery *tn_scenery_of(tn_world *world);
tn_scenery *tn_scenery_find(const tn_world *world);
// NULL when the world has no such service.
tn_content *tn_scenery_content(const tn_scenery *scenery);
bool tn_scenery_out_of_memory(tn_scenery *scenery);

// Each acquire that does not give TN_NONE needs a release. Each upload does nothing if that has
// been done, and fails with no error to upload what comes from an asset that was unloaded first.

// meshes.c
uint32_t tn_mesh_acquire(tn_scenery *scenery, tn_mesh_key key);
void tn_mesh_release(tn_scenery *scenery, uint32_t mesh);
// NULL once its asset is unloaded.
const tn_model *tn_mesh_model(const tn_scenery *scenery, const tn_mesh *mesh);
bool tn_mesh_upload(tn_scenery *scenery, tn_mesh *mesh);
void tn_mesh_reshape(tn_mesh *mesh);
// Frees the unused meshes whose assets were unloaded, or with `all` every one.
void tn_meshes_sweep(tn_scenery *scenery, bool all);
void tn_meshes_evict(tn_scenery *scenery);

// pictures.c. Those that take a picture accept TN_NONE.
uint32_t tn_picture_acquire(tn_scenery *scenery, const tn_image *image, tn_loaded asset,
                            bool is_color);
// Writes the picture of a loaded image, or TN_NONE for the null handle and on failure.
bool tn_picture_of(tn_scenery *scenery, tn_loaded image, bool is_color, uint32_t *picture);
void tn_picture_release(tn_scenery *scenery, uint32_t picture);
bool tn_picture_upload(tn_scenery *scenery, uint32_t picture);
// What a picture's alpha is best taken for. Its image must still be loaded.
tn_alpha_mode tn_picture_alpha_mode(tn_scenery *scenery, uint32_t picture);
// White stands in for a picture that is not on the device. The sampler is NULL on failure.
SDL_GPUTextureSamplerBinding tn_picture_binding(tn_scenery *scenery, uint32_t picture,
                                                tn_sampling sampling);
void tn_pictures_sweep(tn_scenery *scenery);

// batches.c. A batch keeps its mesh or its terrain.
uint32_t tn_batch_acquire(tn_scenery *scenery, tn_batch_key key);
void tn_batch_release(tn_scenery *scenery, uint32_t batch);
bool tn_batch_upload(tn_scenery *scenery, const tn_batch *batch);

// pieces.c
typedef struct tn_piece_def {
    tn_batch_key key;
    tn_affine local;
    tn_look look;
    bool casts_shadow, hidden;
} tn_piece_def;

// Leaves the drawable with no pieces to draw, adding one if `*id` is null or stale.
bool tn_drawable_begin(tn_scenery *scenery, tn_drawable_id *id, tn_object object);
// Adds a piece after the drawable's `last`, which starts as its index, and sets that to its slot.
bool tn_piece_add(tn_scenery *scenery, uint32_t *last, const tn_piece_def *def);
void tn_piece_show(tn_scenery *scenery, uint32_t slot, bool shown);
// Notes that the piece looks different from now on, or is gone.
void tn_piece_damage(tn_scenery *scenery, uint32_t slot);
// Stirs the pieces of the objects that the last commit moved.
void tn_pieces_follow(tn_scenery *scenery);

// drawables.c. NULL if there is no such drawable, or it has nothing to draw.
const tn_batch *tn_first_batch(const tn_scenery *scenery, tn_drawable_id id);

// placing.c. Brings the pieces to where their objects are, here and on the device.
bool tn_pieces_update(tn_scenery *scenery, float alpha);

// tree.c. Files the pieces that are at rest, once leaving them loose has cost as much as that will.
bool tn_tree_update(tn_scenery *scenery);
// Takes those of a block's `slots` that are filed out of the tree.
void tn_tree_drop(tn_scenery *scenery, uint32_t block, uint64_t slots);
enum { TN_TREE_FAN = 8 };

// lists.c
typedef struct tn_list_query {
    tn_frustum frustum;
    tn_vec3 eye, forward; // Depth is measured from here.
    bool casters_only;
} tn_list_query;

// Lists the pieces in a frustum, and uploads what is needed to draw them.
bool tn_list_pieces(tn_scenery *scenery, tn_draw_list *list, const tn_list_query *query);

// runs.c
typedef enum tn_output { TN_OUTPUT_COLOR, TN_OUTPUT_DEPTH, TN_OUTPUT_SHADOW } tn_output;

// Draws `count` runs from `first`. Only colour needs a shadow map.
bool tn_draw_runs(tn_scenery *scenery, tn_pass *pass, const tn_draw_list *list, uint32_t first,
                  uint32_t count, tn_output output, SDL_GPUTexture *shadow_map);

// sky.c. Fills in the sky's part of `lighting`.
void tn_light_from_sky(const tn_scenery *scenery, tn_lighting *lighting);

// lights.c. Fills in all but the shadows, and returns how far those should reach.
float tn_light_view(const tn_scenery *scenery, const tn_view *view, tn_size size, float alpha,
                    tn_lighting *lighting);

// shadows.c. Brings the viewport's shadow map up to date, and fills in the rest of `lighting`.
bool tn_shadow_view(tn_scenery *scenery, tn_viewport *viewport, const tn_view *view, tn_size size,
                    float distance, tn_lighting *lighting);

// occlusion.c
bool tn_has_occlusion(const tn_scenery *scenery);
void tn_describe_occlusion(const tn_scenery *scenery, const tn_view *view, SDL_Rect area,
                           tn_lighting *lighting);
// Fills the device's `occlusion` from the viewports' lists, if the scenery has any.
bool tn_draw_occlusion(tn_scenery *scenery, const tn_shot *shots, int count);

// glow.c. Lets what is brightest in the device's target shine past its edges.
bool tn_draw_glow(tn_graphics *graphics, float strength);

// views.c. Draws the scenery onto the device's target.
bool tn_draw_scenery(tn_scenery *scenery, float alpha);
