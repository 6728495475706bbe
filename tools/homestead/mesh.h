// Builds a model from coloured solids. Start one as `mesh m = {0};`.
//
// It has no normals, so it is shaded flat. Colours are written as 0xrrggbb.
#pragma once

#include "art.h"

#include <tenon/math.h>

#define V(x, y, z) ((tn_vec3){(float)(x), (float)(y), (float)(z)})

enum { VERTEX_BYTES = 16, MAX_SOLIDS = 256 };

typedef struct mesh {
    tn_text vertices; // Three floats, then four bytes of colour.
    int count;
    tn_vec3 low, high;
    bool planted; // Nobody looks up at it from below y = 0.
    int solid_count;
    struct {
        int first, end; // Of its vertices.
    } solids[MAX_SOLIDS];
} mesh;

// Adds a point that was written to `vertices` to the count and the bounds.
void count_vertex(mesh *m, tn_vec3 p);
// Counter-clockwise, as seen from the front.
void triangle(mesh *m, tn_vec3 a, tn_vec3 b, tn_vec3 c, uint32_t color);
void box(mesh *m, tn_vec3 middle, tn_vec3 size, uint32_t color);
// A box that is turned about its middle, by degrees.
void tilted_box(mesh *m, tn_vec3 middle, tn_vec3 size, tn_vec3 turn, uint32_t color);
// A closed cylinder or cone between two points.
void rod(mesh *m, tn_vec3 from, tn_vec3 to, double from_radius, double to_radius, int sides,
         uint32_t color);
// A lumpy ball of 80 faces, each in a slightly different shade.
void lump(mesh *m, tn_vec3 middle, tn_vec3 radii, double roughness, uint32_t color);
// Lighter or darker by up to `spread`, differently for each solid.
uint32_t vary(const mesh *m, uint32_t color, double spread);

// hidden.c. Drops the triangles that lie inside another solid, or under what is planted.
void drop_hidden(mesh *m);

// Writes what can be seen of it as binary glTF, and frees the mesh.
void save_mesh(const char *name, mesh *m);
// Writes the two chunks of such a file, and frees them.
void save_glb(const char *name, tn_text *json, tn_text *data);
