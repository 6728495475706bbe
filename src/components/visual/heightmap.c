// The heights of Terrains, read once from each image and kept by the world.
#include "components/visual/group.h"

#include "base/array.h"
#include "base/report.h"

#include <tenon/query.h>

typedef struct heightmap {
    tn_loaded image;
    int columns, rows;
    uint16_t *samples;
} heightmap;

typedef struct heightmaps {
    const tn_allocator *allocator;
    tn_array(heightmap) all;
    tn_array(tn_ref) early; // Every Terrain, attached or not, as of `objects_seen`.
    uint32_t objects_seen;
} heightmaps;

static size_t size_of(const heightmap *map)
{
    return (size_t)map->columns * (size_t)map->rows * sizeof *map->samples;
}

static void out_of_memory(tn_world *world)
{
    tn_report_no_memory(tn_world_diagnostics(world));
}

static void *create(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    heightmaps *maps = tn_new(allocator, heightmaps);
    if (maps)
        maps->allocator = allocator;
    else
        out_of_memory(world);
    return maps;
}

static void destroy(void *state)
{
    heightmaps *maps = state;
    tn_each (map, &maps->all)
        tn_free(maps->allocator, map->samples, size_of(map));
    tn_array_free(maps->allocator, &maps->all);
    tn_array_free(maps->allocator, &maps->early);
    tn_delete(maps->allocator, maps);
}

static const tn_subsystem subsystem = {.name = "heightmaps", .create = create, .destroy = destroy};

static const heightmap *add_heightmap(heightmaps *maps, tn_loaded asset, const tn_image *image)
{
    heightmap map = {asset, TN_MAX(image->width, 2), TN_MAX(image->height, 2), NULL};
    if (!(map.samples = tn_alloc(maps->allocator, size_of(&map))) ||
        !tn_array_push(maps->allocator, &maps->all, map)) {
        tn_free(maps->allocator, map.samples, size_of(&map));
        return NULL;
    }
    uint16_t *sample = map.samples;
    for (int row = 0; row < map.rows; row++) {
        for (int column = 0; column < map.columns; column++) {
            tn_color pixel = tn_image_pixel(image, column, row);
            *sample++ = (uint16_t)lrintf((pixel.r + pixel.g + pixel.b) * (65535.f / 3));
        }
    }
    return &maps->all.items[maps->all.count - 1];
}

bool tn_terrain_heights(tn_world *world, tn_ref terrain, tn_heights *heights)
{
    static const uint16_t level[4] = {0};
    Terrain *self = tn_deref(world, terrain, Terrain);
    if (!self)
        return false;
    *heights = (tn_heights){level, 2, 2, self->size};
    if (TN_IS_NULL(self->heightmap.name) && TN_IS_NULL(self->heightmap.path))
        return true;
    tn_loaded asset = tn_load_asset(world, terrain, "texture", self->heightmap);
    heightmaps *maps = TN_IS_NULL(asset) ? NULL : tn_world_subsystem(world, &subsystem);
    if (!maps)
        return false;

    const heightmap *found = NULL;
    tn_each (map, &maps->all) {
        if (map->image.index == asset.index && map->image.generation == asset.generation)
            found = map;
    }
    tn_content *content = tn_services_get(tn_world_setup(world)->services, tn_content);
    if (!found && !(found = add_heightmap(maps, asset, tn_content_image(content, asset))))
        return tn_fail(world, terrain, "out of memory for its heightmap");
    *heights = (tn_heights){found->samples, found->columns, found->rows, self->size};
    return true;
}

// `across` and `down` run from 0 to 1 over the grid. Cells are split as physics.h says.
static float height_within(const tn_heights *heights, float across, float down)
{
    float x = across * (float)(heights->columns - 1), z = down * (float)(heights->rows - 1);
    int column = TN_MIN((int)x, heights->columns - 2), row = TN_MIN((int)z, heights->rows - 2);
    x -= (float)column, z -= (float)row;
    const uint16_t *cell = heights->samples + (size_t)row * (size_t)heights->columns + column;
    float first = cell[0], last = cell[heights->columns + 1],
          middle = x > z ? cell[1] : cell[heights->columns];
    return (first + (middle - first) * fmaxf(x, z) + (last - middle) * fminf(x, z)) / 65535 *
           heights->size.y;
}

// Raises `*top` to the Terrain's surface, if that is over or under the point.
static void raise_to(tn_world *world, tn_ref terrain, tn_vec3 point, float *top)
{
    const Terrain *self = tn_deref(world, terrain, Terrain);
    if (!self)
        return;
    tn_affine place = tn_world_transform(world, terrain.object);
    tn_vec3 local = tn_affine_point(tn_affine_inverse(place), point);
    float across = local.x / self->size.x + 0.5f, down = local.z / self->size.z + 0.5f;
    tn_heights heights;
    if (!(across >= 0 && across <= 1 && down >= 0 && down <= 1) ||
        !tn_terrain_heights(world, terrain, &heights))
        return;
    local.y = height_within(&heights, across, down);
    *top = fmaxf(*top, tn_affine_point(place, local).y);
}

bool tn_terrain_height(tn_world *world, tn_vec3 point, float *height)
{
    float top = -INFINITY;
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(Terrain)}}); tn_next(&run);) {
        for (int i = 0; i < run.count; i++)
            raise_to(world, tn_run_ref(&run, 0, i), point, &top);
    }
    if (height && top > -INFINITY)
        *height = top;
    return top > -INFINITY;
}

static bool list_terrains(tn_world *world, heightmaps *maps, tn_object parent)
{
    for (tn_object object = tn_first_child(world, parent); !TN_IS_NULL(object);
         object = tn_next_sibling(world, object)) {
        tn_ref terrain = tn_find_component(world, object, TN_TYPE(Terrain), NULL);
        if ((!TN_IS_NULL(terrain.object) &&
             !tn_array_push(maps->allocator, &maps->early, terrain)) ||
            !list_terrains(world, maps, object))
            return false;
    }
    return true;
}

bool tn_ground_height(tn_world *world, tn_vec3 point, float *height)
{
    float top = -INFINITY;
    tn_terrain_height(world, point, &top);
    heightmaps *maps = tn_world_ticks(world) == 0 ? tn_world_subsystem(world, &subsystem) : NULL;
    if (maps && maps->objects_seen != tn_object_count(world)) {
        maps->objects_seen = tn_object_count(world);
        maps->early.count = 0;
        if (!list_terrains(world, maps, (tn_object){0}))
            out_of_memory(world);
    }
    for (uint32_t i = 0; maps && i < maps->early.count; i++) {
        tn_ref terrain = maps->early.items[i];
        if (!tn_is_attached(world, terrain) && tn_enabled(world, terrain))
            raise_to(world, terrain, point, &top);
    }
    if (top > -INFINITY)
        *height = top;
    return top > -INFINITY;
}
