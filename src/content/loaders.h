// The built-in loaders, and what they need of the content beyond its public functions.
#pragma once

#include "base/text.h"
#include "content/paths.h"

#define TN_MODEL_EXTENSIONS "glb gltf obj fbx dae stl ply"

// A packed game lacks the libraries that its own files do not need, and their functions are NULL.
static inline bool tn_is_linked(tn_load *load, void (*function)(void))
{
    void (*volatile address)(void) = function;
    return address || tn_load_fail(load, "the game was packed without a reader for such files");
}

const void *tn_load_model(tn_load *load);
const void *tn_load_image(tn_load *load);
const void *tn_load_sound(tn_load *load);
const void *tn_load_music(tn_load *load);

// These decode `file`, which may be a part of another asset, and report through `load`.
const tn_image *tn_decode_image(tn_load *load, tn_data file);
tn_image *tn_decode_png(tn_load *load, tn_data file);
tn_image *tn_decode_jpeg(tn_load *load, tn_data file);
// False, with an error, if an image of that size is past the limit.
bool tn_image_size_allowed(tn_load *load, uint32_t width, uint32_t height);

// As tn_content_request with `preserve` on.
tn_loaded tn_content_share(tn_content *content, const tn_request *request);
// As tn_content_find, but it reports nothing.
tn_found tn_content_probe(tn_content *content, const tn_request *request);
// True if a search has led to this file or folder.
bool tn_content_has_found(tn_content *content, const char *path);
// Reads the file at a path that was found. Errors go to `load`.
bool tn_load_read(tn_load *load, const char *path, tn_text *bytes);
