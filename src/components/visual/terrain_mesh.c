#include "components/visual/group.h"

#include "base/alloc.h"

// A larger heightmap is drawn from evenly spaced samples, or its mesh would take gigabytes.
enum { MAX_CELLS = 2048 };
#define CLIFF_BLEND 8.f // Degrees to each side of the cliff's slope.

struct tn_terrain_mesh {
    tn_model model;
    tn_model_vertex *vertices;
    uint32_t *indices;
    tn_model_part *parts;
    int columns, rows; // Of vertices.
    tn_heights heights;
    tn_color color, cliff_color;
    float cliff_slope;
};

static tn_vec3 point_at(const tn_terrain_mesh *mesh, int column, int row)
{
    const tn_heights *heights = &mesh->heights;
    int across = TN_MAX(mesh->columns - 1, 1), down = TN_MAX(mesh->rows - 1, 1);
    int x = TN_MAX(TN_MIN(column, across), 0) * (heights->columns - 1) / across;
    int z = TN_MAX(TN_MIN(row, down), 0) * (heights->rows - 1) / down;
    return (tn_vec3){
        (float)x / (float)(heights->columns - 1) - 0.5f,
        (float)heights->samples[(size_t)z * (size_t)heights->columns + (size_t)x] / 65535,
        (float)z / (float)(heights->rows - 1) - 0.5f,
    };
}

static uint8_t to_byte(float value)
{
    return (uint8_t)lrintf(value * 255);
}

static void fill_vertices(tn_terrain_mesh *mesh)
{
    tn_vec3 size = mesh->heights.size;
    tn_vec3 level = tn_linear_color(mesh->color), cliff = tn_linear_color(mesh->cliff_color);
    tn_model_vertex *vertex = mesh->vertices;
    for (int row = 0; row < mesh->rows; row++) {
        for (int column = 0; column < mesh->columns; column++) {
            tn_vec3 point = point_at(mesh, column, row);
            tn_vec3 east =
                tn_vec3_sub(point_at(mesh, column + 1, row), point_at(mesh, column - 1, row));
            tn_vec3 south =
                tn_vec3_sub(point_at(mesh, column, row + 1), point_at(mesh, column, row - 1));
            tn_vec3 normal =
                tn_vec3_normalize(tn_vec3_cross(tn_vec3_mul(south, size), tn_vec3_mul(east, size)));
            float slope = tn_degrees(acosf(tn_clamp(normal.y, -1, 1)));
            float steep = tn_clamp((slope - mesh->cliff_slope) / (2 * CLIFF_BLEND) + 0.5f, 0, 1);
            tn_vec3 color = tn_vec3_lerp(level, cliff, steep * tn_clamp(mesh->cliff_color.a, 0, 1));
            *vertex++ =
                (tn_model_vertex){tn_vec3_mul(point, size),
                                  normal,
                                  {point.x + 0.5f, point.z + 0.5f},
                                  {to_byte(color.x), to_byte(color.y), to_byte(color.z), 255},
                                  {0, 0}};
        }
    }
}

// Each cell is split from its (-X, -Z) corner to its (+X, +Z) corner, as its collider's is.
static uint32_t *fill_part(const tn_terrain_mesh *mesh, uint32_t *index, int left, int top,
                           int side)
{
    for (int row = top; row < TN_MIN(top + side, mesh->rows - 1); row++) {
        for (int column = left; column < TN_MIN(left + side, mesh->columns - 1); column++) {
            uint32_t north = (uint32_t)(row * mesh->columns + column),
                     south = north + (uint32_t)mesh->columns;
            *index++ = north, *index++ = south, *index++ = south + 1;
            *index++ = north, *index++ = south + 1, *index++ = north + 1;
        }
    }
    return index;
}

static void fill_parts(tn_terrain_mesh *mesh, int side)
{
    tn_model_part *part = mesh->parts;
    uint32_t *index = mesh->indices;
    for (int top = 0; top < mesh->rows - 1; top += side) {
        for (int left = 0; left < mesh->columns - 1; left += side) {
            uint32_t *end = fill_part(mesh, index, left, top, side);
            *part++ = (tn_model_part){(uint32_t)(index - mesh->indices),
                                      (uint32_t)(end - index),
                                      {.color = {1, 1, 1, 1}, .roughness = 1}};
            index = end;
        }
    }
}

tn_terrain_mesh *tn_terrain_mesh_create(const tn_allocator *allocator, const Terrain *terrain,
                                        const tn_heights *heights)
{
    tn_terrain_mesh *mesh = tn_new(allocator, tn_terrain_mesh);
    if (!mesh)
        return NULL;
    int across = TN_MIN(heights->columns - 1, MAX_CELLS),
        down = TN_MIN(heights->rows - 1, MAX_CELLS);
    int side = TN_MAX(across, down) <= 256 ? 32 : 64;
    *mesh = (tn_terrain_mesh){
        .model.vertex_count = (uint32_t)((across + 1) * (down + 1)),
        .model.index_count = (uint32_t)(across * down * 6),
        .model.part_count = (uint32_t)(((across + side - 1) / side) * ((down + side - 1) / side)),
        .model.low = tn_vec3_mul(heights->size, (tn_vec3){-0.5f, 0, -0.5f}),
        .model.high = tn_vec3_mul(heights->size, (tn_vec3){0.5f, 1, 0.5f}),
        .columns = across + 1,
        .rows = down + 1,
        .heights = *heights,
        .color = terrain->color,
        .cliff_color = terrain->cliff_color,
        .cliff_slope = terrain->cliff_slope,
    };
    tn_model *model = &mesh->model;
    model->vertices = mesh->vertices =
        tn_alloc(allocator, model->vertex_count * sizeof *mesh->vertices);
    model->indices = mesh->indices =
        tn_alloc(allocator, model->index_count * sizeof *mesh->indices);
    model->parts = mesh->parts = tn_alloc(allocator, model->part_count * sizeof *mesh->parts);
    if (!mesh->vertices || !mesh->indices || !mesh->parts) {
        tn_terrain_mesh_destroy(allocator, mesh);
        return NULL;
    }
    fill_vertices(mesh);
    fill_parts(mesh, side);
    return mesh;
}

void tn_terrain_mesh_destroy(const tn_allocator *allocator, tn_terrain_mesh *mesh)
{
    if (!mesh)
        return;
    tn_free(allocator, mesh->vertices, mesh->model.vertex_count * sizeof *mesh->vertices);
    tn_free(allocator, mesh->indices, mesh->model.index_count * sizeof *mesh->indices);
    tn_free(allocator, mesh->parts, mesh->model.part_count * sizeof *mesh->parts);
    tn_delete(allocator, mesh);
}

static bool same_color(tn_color a, tn_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

bool tn_terrain_mesh_matches(const tn_terrain_mesh *mesh, const Terrain *terrain,
                             const tn_heights *heights)
{
    return mesh->heights.samples == heights->samples &&
           tn_vec3_equal(mesh->heights.size, heights->size) &&
           same_color(mesh->color, terrain->color) &&
           same_color(mesh->cliff_color, terrain->cliff_color) &&
           mesh->cliff_slope == terrain->cliff_slope;
}

const tn_model *tn_terrain_mesh_model(const tn_terrain_mesh *mesh)
{
    return &mesh->model;
}
