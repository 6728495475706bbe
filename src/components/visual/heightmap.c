// The heights of Terrains, read once from each image and kept by the world.
#include "components/visual/group.h"

#include "base/array.h"

#include <tenon/query.h>

typedef struct heightmap {
    tn_loaded image;
    int columns, rows;
    uint16_t *samples;
} heightmap;

typedef struct heightmaps {
    const tn_allocator *allocator;
    tn_array(heightmap) all;
} heightmaps;

static size_t size_of(const heightmap *map)
{
    return (size_t)map->columns * (size_t)map->rows * sizeof *map->samples;
}

static void *create(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    heightmaps *maps = tn_new(allocator, heightmaps);
    if (maps)
        maps->allocator = allocator;
    else
        tn_error(tn_world_diagnostics(world), TN_NOWHERE, "out-of-memory",
                 "out of memory for a heightmap");
    return maps;
}

static void destroy(void *state)
{
    heightmaps *maps = state;
    tn_each (map, &maps->all)
        tn_free(maps->allocator, map->samples, size_of(map));
    tn_array_free(maps->allocator, &maps->all);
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

bool tn_terrain_height(tn_world *world, tn_vec3 point, float *height)
{
    bool found = false;
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(Terrain)}}); tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            tn_ref terrain = tn_run_ref(&run, 0, i);
            tn_affine place = tn_world_transform(world, terrain.object);
            tn_vec3 local = tn_affine_point(tn_affine_inverse(place), point);
            tn_vec3 size = ((const Terrain *)run.all[0])[i].size;
            float across = local.x / size.x + 0.5f, down = local.z / size.z + 0.5f;
            tn_heights heights;
            if (!(across >= 0 && across <= 1 && down >= 0 && down <= 1) ||
                !tn_terrain_heights(world, terrain, &heights))
                continue;
            local.y = height_within(&heights, across, down);
            float y = tn_affine_point(place, local).y;
            *height = found ? fmaxf(*height, y) : y;
            found = true;
        }
    }
    return found;
}
