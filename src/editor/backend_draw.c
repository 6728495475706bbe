#include "editor/backend.h"

#include "base/array.h"
#include "render/triangles.h"

static tn_texture texture_of(uint64_t id)
{
    return (tn_texture){(uint32_t)id, (uint32_t)(id >> 32)};
}

uint64_t tn_backend_upload(tn_graphics *graphics, uint64_t texture, int width, int height,
                           const uint8_t *pixels)
{
    if (texture) {
        tn_texture_update(graphics, texture_of(texture), (tn_rect){0, 0, width, height}, pixels);
        return texture;
    }
    tn_texture made = tn_texture_create(graphics, &(tn_texture_def){width, height, pixels, false});
    return TN_BACKEND_TEXTURE(made);
}

void tn_backend_release(tn_graphics *graphics, uint64_t texture)
{
    tn_texture_destroy(graphics, texture_of(texture));
}

void tn_backend_draw(tn_graphics *graphics, const tn_backend_list *list)
{
    tn_array(tn_triangle_run) runs = {0};
    if (!tn_array_reserve(NULL, &runs, list->run_count))
        return;
    for (const tn_backend_run *run = list->runs; run != list->runs + list->run_count; run++)
        runs.items[runs.count++] =
            (tn_triangle_run){texture_of(run->texture),
                              {(int)run->left, (int)run->top, (int)run->right - (int)run->left,
                               (int)run->bottom - (int)run->top},
                              run->first_corner,
                              run->first_index,
                              run->index_count};
    tn_draw_triangles(graphics, &(tn_triangles){list->corners, list->indices, runs.items,
                                                list->corner_count, list->index_count, runs.count});
    tn_array_free(NULL, &runs);
}
