// The built-in shapes, as models.
#pragma once

#include <tenon/render.h>

// A model with its own memory. It points into itself, so it must not move.
typedef struct tn_primitive_model {
    tn_model model;
    tn_model_part part;
    tn_model_vertex vertices[640];
    uint32_t indices[3456];
} tn_primitive_model;

void tn_primitive_build(tn_primitive primitive, tn_primitive_model *built);
