#include "render/vertices.h"

#include "render/device.h"

#include <string.h>

// SDL puts anything over 2 MiB among the render targets, and then moves those about to close gaps.
enum { PAGE_VERTICES = (2 << 20) / sizeof(tn_model_vertex) - 64 };

// Takes the first gap that is wide enough. The page has room for one more span.
static bool take_gap(tn_vertex_page *page, uint32_t count, tn_vertex_span *span)
{
    tn_vertex_span *spans = page->spans.items;
    uint32_t at = 0, first = 0;
    for (; at < page->spans.count && spans[at].first - first < count; at++)
        first = spans[at].first + spans[at].count;
    if (page->capacity - first < count)
        return false;
    tn_array_open(spans, &page->spans.count, sizeof *spans, at);
    *span = spans[at] = (tn_vertex_span){page->buffer, first, count};
    page->used += count;
    return true;
}

static void drop_page(tn_graphics *graphics, tn_vertex_page *page)
{
    SDL_ReleaseGPUBuffer(graphics->device, page->buffer);
    tn_array_free(graphics->def.allocator, &page->spans);
    tn_array_remove(&graphics->vertex_pages, (uint32_t)(page - graphics->vertex_pages.items));
}

static bool take(tn_graphics *graphics, uint32_t count, tn_vertex_span *span)
{
    const tn_allocator *allocator = graphics->def.allocator;
    tn_each (page, &graphics->vertex_pages) {
        if (page->capacity - page->used < count)
            continue;
        if (!tn_array_reserve(allocator, &page->spans, page->spans.count + 1))
            return tn_gpu_out_of_memory(graphics);
        if (take_gap(page, count, span))
            return true;
    }
    tn_buffer memory = {0};
    tn_vertex_page page = {.capacity = TN_MAX(count, PAGE_VERTICES)};
    if (!tn_buffer_fit(graphics, &memory, SDL_GPU_BUFFERUSAGE_VERTEX,
                       page.capacity * sizeof(tn_model_vertex)))
        return false;
    page.buffer = memory.buffer;
    if (tn_array_reserve(allocator, &graphics->vertex_pages, graphics->vertex_pages.count + 1) &&
        tn_array_reserve(allocator, &page.spans, 1)) {
        take_gap(&page, count, span);
        graphics->vertex_pages.items[graphics->vertex_pages.count++] = page;
        return true;
    }
    tn_buffer_release(graphics, &memory);
    return tn_gpu_out_of_memory(graphics);
}

bool tn_vertices_fill(tn_graphics *graphics, tn_vertex_span *span, const tn_model_vertex *vertices,
                      uint32_t count)
{
    if (span->count != count)
        tn_vertices_release(graphics, span);
    if (count == 0 ||
        ((span->buffer || take(graphics, count, span)) &&
         tn_upload_bytes(graphics, &(tn_buffer){.buffer = span->buffer},
                         span->first * sizeof *vertices, vertices, count * sizeof *vertices)))
        return true;
    tn_vertices_release(graphics, span);
    return false;
}

void tn_vertices_release(tn_graphics *graphics, tn_vertex_span *span)
{
    if (!span->buffer)
        return;
    tn_vertex_page *page = graphics->vertex_pages.items;
    while (page->buffer != span->buffer)
        page++;
    uint32_t at = 0;
    while (page->spans.items[at].first != span->first)
        at++;
    tn_array_remove(&page->spans, at);
    page->used -= span->count;
    if (page->spans.count == 0)
        drop_page(graphics, page);
    *span = (tn_vertex_span){0};
}
