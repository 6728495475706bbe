// Writes small glTF files. Accessors are numbered in the order added, and JSON has ' for ".
#pragma once

#include "base/text.h"

typedef struct test_gltf {
    tn_text data, views, accessors;
    int count;
} test_gltf;

#define gltf_floats(gltf, type, ...) \
    gltf_add(gltf, type, 5126, (const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}))
#define gltf_shorts(gltf, type, ...) \
    gltf_add(gltf, type, 5123, (const uint16_t[]){__VA_ARGS__}, sizeof((uint16_t[]){__VA_ARGS__}))
void gltf_add(test_gltf *gltf, const char *type, int component, const void *bytes, size_t size);

// Writes `name` and its buffer, and empties `gltf`. The scene holds node 0, and `members` gives the
// nodes and all else.
void gltf_write(test_gltf *gltf, const char *folder, const char *name, const char *members);

// "tile.gltf": a white, unlit square 1 m across that faces +Z, with two sides. In one second its
// clip "slide" takes it from the origin to x = 2, and "rise" to y = 2. "left" holds it at x = -2,
// and so do "idle", "walk", "run", "jump" and "fall".
void gltf_write_tile(const char *folder);
