// The vertices of all meshes and chunks, which share a few large buffers.
//
// SDL binds every resource anew when the vertex buffer changes, and lavapipe maps memory four times
// over for that. Draws from one page differ only in an offset.
#pragma once

#include "base/array.h"

#include <tenon/render.h>

#include <SDL3/SDL_gpu.h>

typedef struct tn_vertex_span {
    SDL_GPUBuffer *buffer; // Of its page. NULL while it holds nothing.
    uint32_t first, count;
} tn_vertex_span;

typedef struct tn_vertex_page {
    SDL_GPUBuffer *buffer;
    uint32_t capacity;
    tn_array(tn_vertex_span) spans; // Those in use, in order.
    uint32_t used;                  // Their vertices.
} tn_vertex_page;

// Uploads the vertices to the span, which moves if its size changes. On failure it is empty.
bool tn_vertices_fill(tn_graphics *graphics, tn_vertex_span *span, const tn_model_vertex *vertices,
                      uint32_t count);
// `graphics` may be NULL if the span is empty.
void tn_vertices_release(tn_graphics *graphics, tn_vertex_span *span);
