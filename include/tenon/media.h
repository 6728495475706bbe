// Images, models and sounds as plain data in memory. content.h loads them, and owns them.
// What it has loaded never changes, so any thread may read it.
#pragma once

#include <tenon/diagnostics.h>
#include <tenon/math.h>

#include <stddef.h>

TN_API_BEGIN

// The kind "data": a file as it is. A zero byte follows the last one.
typedef struct tn_data {
    const uint8_t *bytes;
    size_t size;
} tn_data;

#define TN_MAX_IMAGE_SIDE 16384

// The kind "texture": PNG or JPEG. Always RGBA with straight alpha, top row first, with no padding.
typedef struct tn_image {
    int width, height;
    int bits;       // Of each channel: 8 (uint8_t) or 16 (uint16_t).
    bool has_alpha; // Some pixel is not opaque.
    const void *pixels;
} tn_image;

// One pixel at either depth, each channel from 0 to 1. Coordinates are clamped to the image.
tn_color tn_image_pixel(const tn_image *image, int x, int y);
// Writes a PNG file, whole or not at all. Without `has_alpha` it leaves alpha out.
bool tn_image_save(const tn_image *image, const char *file, tn_diagnostics *diagnostics);

typedef struct tn_model_vertex {
    tn_vec3 position;
    tn_vec3 normal;   // Of unit length.
    tn_vec2 uv;       // 0 0 is the texture's top left corner.
    uint8_t color[4]; // Linear RGBA, which multiplies the material's. White if the file has none.
    tn_vec2 uv2;      // For maps that ask for it.
} tn_model_vertex;

typedef enum tn_alpha_mode { TN_ALPHA_OPAQUE, TN_ALPHA_MASK, TN_ALPHA_BLEND } tn_alpha_mode;
typedef enum tn_model_wrap { TN_MODEL_REPEAT, TN_MODEL_CLAMP, TN_MODEL_MIRROR } tn_model_wrap;

typedef enum tn_map_kind {
    TN_MAP_NORMAL,      // In tangent space, with green pointing up the image.
    TN_MAP_METAL_ROUGH, // Blue multiplies `metallic`, and green `roughness`.
    TN_MAP_OCCLUSION,   // Red dims the light of the sky.
    TN_MAP_EMISSIVE,    // In sRGB. It multiplies `emissive`.
    TN_MAP_COUNT,
} tn_map_kind;

// An image that varies something other than a material's colour.
typedef struct tn_model_map {
    const tn_image *image; // NULL: none.
    tn_model_wrap wrap_u, wrap_v;
    bool nearest, second_uv;
    tn_vec2 u_axis, v_axis, origin; // Transforms the vertices' coordinates, unless all are zero.
} tn_model_map;

typedef struct tn_model_material {
    tn_color color, emissive;
    const tn_image *texture; // Multiplies `color`. NULL: none. Materials may share one.
    tn_model_wrap wrap_u, wrap_v;
    bool nearest; // The texture is magnified with no filter.
    float metallic, roughness;
    tn_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    tn_model_map maps[TN_MAP_COUNT];
    float normal_scale, occlusion_strength; // Of those maps: 1 is as painted.
    float emissive_strength;                // Multiplies `emissive`, unless it is 0.
} tn_model_material;

// The triangles of one material.
typedef struct tn_model_part {
    uint32_t first_index, index_count;
    tn_model_material material;
} tn_model_part;

// The kind "model": at least one triangle, in the model's own space with Y up. The transforms of
// the file's nodes are already applied. Front faces are counter-clockwise.
typedef struct tn_model {
    const tn_model_vertex *vertices;
    const uint32_t *indices; // Three for each triangle, counting from the first of all `vertices`.
    const tn_model_part *parts;
    uint32_t vertex_count, index_count, part_count;
    tn_vec3 low, high;        // The corners of the bounding box.
    const struct tn_rig *rig; // What animation.h reads. NULL: it has no clips.
} tn_model;

// The kind "audio": WAV, Ogg, FLAC, MP3 and the other formats of libsndfile, decoded whole.
typedef struct tn_sound {
    int channels;           // 1 or 2.
    int rate;               // Frames a second.
    uint32_t frames;        // At least 1.
    const int16_t *samples; // One for each channel of each frame, left first.
} tn_sound;

// The kind "music": the same formats, kept as in the file and decoded while they play. It is found
// on the search paths of "audio" too.
typedef struct tn_music {
    int channels, rate;
    uint32_t frames;
    tn_data file;
} tn_music;

TN_API_END
