// What the parts of the model loader share.
#pragma once

#include "content/loaders.h"
#include "content/raw_json.h"
#include "content/rig.h"

#include <assimp/scene.h>

// Another file that the model names, or an image inside it.
typedef struct tn_model_file {
    const void *key; // Its path, or its aiTexture.
    tn_text bytes;
    const tn_image *image;
} tn_model_file;

// The curve of the track that sets the morph weights of a glTF node in one clip.
typedef struct tn_morph_curve {
    uint32_t clip, node;
    tn_curve curve;
} tn_morph_curve;

#define TN_FLOATS_NAME "tenon-widened-floats"

typedef struct tn_model_load {
    tn_load *load;
    const struct aiScene *scene;
    bool is_gltf;
    tn_array(tn_morph_curve) morph_curves;
    tn_array(tn_model_file) files;
    tn_text floats; // The buffer that Assimp opens as TN_FLOATS_NAME.
    tn_text lacked; // The first name that Assimp could not open.
    bool failed;    // An error was reported.
    const tn_model *model;
} tn_model_load;

// A material, and how it changes the texture coordinates of its meshes.
typedef struct tn_model_surface {
    tn_model_material material;
    unsigned uv_set;
    tn_vec2 u_axis, v_axis, uv_origin;
    unsigned second_uv_set; // It goes to `uv2` unchanged.
} tn_model_surface;

// The JSON of a text file is all of it, and that of a binary one is its first chunk.
tn_data tn_gltf_json(tn_data file);

// On failure these report an error and give NULL or false.
bool tn_model_check_outline(tn_load *load);
// Checks a glTF file, and has the load read it from `copy`, which is changed to suit Assimp.
bool tn_model_prepare_gltf(tn_model_load *self, tn_text *copy);
// Writes the file again with floats in place of integers, or nothing if it has no need.
bool tn_gltf_widen(tn_model_load *source, tn_raw_json root, tn_text *out);
// A file that the model names, and text that is kept under `key`. Both last as long as the load.
tn_data tn_model_read_named(tn_model_load *self, const char *written);
tn_text *tn_model_scratch(tn_model_load *self, const void *key);
const tn_model *tn_model_flatten(tn_model_load *self);
bool tn_model_read_surface(tn_model_load *self, const struct aiMaterial *material,
                           tn_model_surface *surface);
// NULL is a failure only if it sets `failed`.
const tn_image *tn_model_read_texture(tn_model_load *self, const char *name);
