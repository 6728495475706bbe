// The built-in loaders, and what they need of the content beyond its public functions.
#pragma once

#include "base/text.h"
#include "content/paths.h"

const void *tn_load_model(tn_load *load);
const void *tn_load_image(tn_load *load);
const void *tn_load_sound(tn_load *load);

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
// Reads the file at a path that was found. Errors go to `load`.
bool tn_load_read(tn_load *load, const char *path, tn_text *bytes);
