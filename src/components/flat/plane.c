#include "components/flat/plane.h"

#include "base/array.h"
#include "base/report.h"

#include <tenon/query.h>
#include <tenon/render.h>
#include <tenon/strings.h>

#include <stdlib.h>

// The order of things on one layer.
typedef enum { MAP, SPRITE, PAINTER, MAP_FOREGROUND } item_kind;

typedef struct painter {
    tn_ref ref;
    int32_t layer;
    void (*paint)(const tn_tick *tick, tn_ref ref);
} painter;

typedef struct item {
    int32_t layer;
    item_kind kind;
    float z, y;
    uint32_t object, serial;
    const void *component;
    tn_affine_2d to_pixels; // From its object's space.
} item;

typedef struct plane {
    tn_world *world;
    const tn_allocator *allocator;

    // Of the draw at hand.
    tn_array(painter) painters;
    tn_array(item) items;
    tn_graphics *graphics;
    tn_size target;
    tn_view view;
    bool in_perspective;
    tn_affine_2d to_pixels;
    tn_loaded image; // The last one looked up, and its texture.
    tn_texture texture;
    tn_size texture_size;
} plane;

static const tn_query sprites = {.all = {TN_TYPE(Sprite)}}, maps = {.all = {TN_TYPE(TileMap)}};

static tn_affine_2d flatten(tn_affine m)
{
    return (tn_affine_2d){{m.x.x, m.x.y}, {m.y.x, m.y.y}, {m.origin.x, m.origin.y}};
}

static tn_affine_2d default_view(tn_world *world, tn_size target)
{
    tn_vec2 pixels = {(float)target.width, (float)target.height}, center = {0, 0};
    float zoom = pixels.y / tn_default_lens().height;
    tn_run run = tn_select(world, &maps);
    const tn_tilemap *map = tn_next(&run) ? tn_tile_map_of(world, run.all[0]) : NULL;
    if (map) {
        tn_affine_2d m =
            tn_affine_2d_mul(flatten(tn_world_transform(world, tn_run_object(&run, 0))),
                             tn_tile_map_placement(run.all[0], map));
        tn_vec2 size = tn_map_size(map);
        center = tn_affine_2d_point(m, (tn_vec2){size.x / 2, size.y / 2});
        zoom = fminf(pixels.x / (fabsf(m.x.x) * size.x + fabsf(m.y.x) * size.y),
                     pixels.y / (fabsf(m.x.y) * size.x + fabsf(m.y.y) * size.y));
    }
    return (tn_affine_2d){
        {zoom, 0}, {0, -zoom}, {pixels.x / 2 - center.x * zoom, pixels.y / 2 + center.y * zoom}};
}

tn_affine_2d tn_plane_to_pixels(tn_world *world, tn_size target, float alpha)
{
    tn_view view;
    return tn_interpolated_view(world, 0, alpha, &view) ? tn_view_to_pixels(&view, target)
                                                        : default_view(world, target);
}

// In perspective a picture is as large as its distance makes it, but is not foreshortened.
static bool project(const plane *p, tn_affine pose, tn_affine_2d *m)
{
    if (!p->in_perspective) {
        *m = tn_affine_2d_mul(p->to_pixels, flatten(pose));
        return true;
    }
    tn_vec2 at, x, y;
    if (!tn_view_project(&p->view, p->target, pose.origin, &at) ||
        !tn_view_project(&p->view, p->target, tn_vec3_add(pose.origin, pose.x), &x) ||
        !tn_view_project(&p->view, p->target, tn_vec3_add(pose.origin, pose.y), &y))
        return false;
    *m = (tn_affine_2d){{x.x - at.x, x.y - at.y}, {y.x - at.x, y.y - at.y}, at};
    return true;
}

static void look_up_texture(plane *p, tn_loaded image)
{
    if (image.index == p->image.index && image.generation == p->image.generation)
        return;
    p->image = image;
    p->texture = TN_IS_NULL(image) ? TN_NO_TEXTURE : tn_texture_of(p->graphics, image);
    p->texture_size = tn_texture_size(p->graphics, p->texture);
}

static tn_affine_2d y_down(tn_affine_2d m)
{
    return (tn_affine_2d){m.x, {-m.y.x, -m.y.y}, m.origin};
}

static bool is_in_view(plane *p, const Sprite *sprite, tn_affine_2d m)
{
    look_up_texture(p, sprite->image_);
    tn_sprite picture = tn_sprite_picture(sprite, p->texture_size);
    tn_vec2 half = {(float)picture.source.width * picture.scale.x / 2,
                    (float)picture.source.height * picture.scale.y / 2};
    tn_vec2 center = tn_affine_2d_point(
        y_down(m), (tn_vec2){picture.position.x + half.x - picture.origin.x * picture.scale.x,
                             picture.position.y + half.y - picture.origin.y * picture.scale.y});
    tn_vec2 middle = {(float)p->target.width / 2, (float)p->target.height / 2};
    return fabsf(center.x - middle.x) <= middle.x + fabsf(m.x.x * half.x) + fabsf(m.y.x * half.y) &&
           fabsf(center.y - middle.y) <= middle.y + fabsf(m.x.y * half.x) + fabsf(m.y.y * half.y);
}

static void add_item(plane *p, tn_ref ref, item_kind kind, int32_t layer, const void *component,
                     float alpha)
{
    const Sprite *sprite = kind == SPRITE ? component : NULL;
    tn_affine pose = tn_interpolated(p->world, ref.object, alpha);
    item made = {layer,
                 kind,
                 pose.origin.z,
                 sprite && sprite->sort_by_y ? -pose.origin.y : -INFINITY,
                 ref.object.index,
                 p->items.count,
                 .component = component};
    if (kind != PAINTER &&
        (!project(p, pose, &made.to_pixels) || (sprite && !is_in_view(p, sprite, made.to_pixels))))
        return;
    if (!tn_array_push(p->allocator, &p->items, made))
        tn_fail(p->world, ref, "out of memory");
}

static int compare_items(const void *left, const void *right)
{
    const item *a = left, *b = right;
    if (a->layer != b->layer)
        return a->layer < b->layer ? -1 : 1;
    if (a->z != b->z && !isunordered(a->z, b->z))
        return a->z < b->z ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->y != b->y && !isunordered(a->y, b->y))
        return a->y < b->y ? -1 : 1;
    if (a->object != b->object)
        return a->object < b->object ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static void gather(plane *p, float alpha)
{
    p->items.count = 0;
    for (tn_run run = tn_select(p->world, &maps); tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            const TileMap *map = (const TileMap *)run.all[0] + i;
            add_item(p, tn_run_ref(&run, 0, i), MAP, map->layer, map, alpha);
            add_item(p, tn_run_ref(&run, 0, i), MAP_FOREGROUND, map->layer, map, alpha);
        }
    }
    for (tn_run run = tn_select(p->world, &sprites); tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            const Sprite *sprite = (const Sprite *)run.all[0] + i;
            add_item(p, tn_run_ref(&run, 0, i), SPRITE, sprite->layer, sprite, alpha);
        }
    }
    tn_each (guest, &p->painters)
        add_item(p, guest->ref, PAINTER, guest->layer, guest, alpha);

    for (uint32_t i = 1; i < p->items.count; i++) {
        if (compare_items(&p->items.items[i - 1], &p->items.items[i]) > 0) {
            qsort(p->items.items, p->items.count, sizeof(item), compare_items);
            break;
        }
    }
}

typedef struct map_in_world {
    const tn_world *world;
    const TileMap *component;
} map_in_world;

static bool was_spawned(const void *context, const tn_map_object *object)
{
    const map_in_world *map = context;
    return tn_tile_map_spawns(map->world, map->component, object);
}

static void draw_map(const plane *p, const item *it)
{
    const TileMap *component = it->component;
    const tn_tilemap *map = tn_tile_map_of(p->world, component);
    int front = map ? tn_tile_map_layer(map, tn_string_text(p->world, component->foreground)) : -1;
    if (!map || (it->kind == MAP ? front == 0 : front < 0))
        return;
    // The batch would take axes of zero for no transform at all.
    if (it->to_pixels.x.x * it->to_pixels.y.y == it->to_pixels.x.y * it->to_pixels.y.x)
        return;
    tn_map_view view = {
        .transform = tn_affine_2d_mul(it->to_pixels, tn_tile_map_placement(component, map)),
        .tint = component->color,
        .sampler = component->smooth ? TN_SAMPLER_LINEAR_CLAMP : TN_SAMPLER_POINT_CLAMP,
        .milliseconds = (uint64_t)(tn_plane_seconds(p->world) * 1000),
        .hides = was_spawned,
        .context = &(map_in_world){p->world, component},
    };
    *(it->kind == MAP ? &view.end_layer : &view.first_layer) = front;
    tn_map_draw(p->graphics, map, &view);
}

// Draws the sprites from `it` on that can share a batch, and returns the item after them.
static const item *draw_sprites(plane *p, const item *it, const item *end)
{
    const Sprite *first = it->component;
    tn_sprite_batch *batch = tn_batch_begin(
        p->graphics, &(tn_batch_def){.blend = first->blend,
                                     .sampler = first->smooth ? TN_SAMPLER_LINEAR_CLAMP
                                                              : TN_SAMPLER_POINT_CLAMP});
    for (; it < end && it->kind == SPRITE; it++) {
        const Sprite *sprite = it->component;
        if (sprite->blend != first->blend || sprite->smooth != first->smooth)
            break;
        look_up_texture(p, sprite->image_);
        tn_sprite picture = tn_sprite_picture(sprite, p->texture_size);
        picture.texture = p->texture;
        tn_batch_draw_under(batch, &picture, y_down(it->to_pixels));
    }
    tn_batch_end(batch);
    return it;
}

static void draw(void *state, const tn_tick *tick)
{
    plane *p = state;
    p->graphics = tn_services_get(tn_world_setup(p->world)->services, tn_graphics);
    if (!p->graphics || !(tick->frame->render_types & TN_RENDER_2D))
        return;
    p->target = tn_graphics_size(p->graphics);
    p->to_pixels = tn_plane_to_pixels(p->world, p->target, tick->frame->alpha);
    p->in_perspective = tn_interpolated_view(p->world, 0, tick->frame->alpha, &p->view) &&
                        !p->view.lens.orthographic;
    p->image = (tn_loaded){UINT32_MAX, 0};
    gather(p, tick->frame->alpha);
    p->painters.count = 0;
    if (p->items.count == 0)
        return;
    for (const item *it = p->items.items, *end = it + p->items.count; it < end;) {
        if (it->kind == SPRITE) {
            it = draw_sprites(p, it, end);
        } else if (it->kind == PAINTER) {
            const painter *guest = it++->component;
            guest->paint(tick, guest->ref);
        } else {
            draw_map(p, it++);
        }
    }
}

static void *create(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    plane *p = tn_new(allocator, plane);
    if (p)
        *p = (plane){.world = world, .allocator = allocator};
    else
        tn_report_no_memory(tn_world_diagnostics(world));
    return p;
}

static void destroy(void *state)
{
    plane *p = state;
    tn_array_free(p->allocator, &p->painters);
    tn_array_free(p->allocator, &p->items);
    tn_delete(p->allocator, p);
}

static const tn_subsystem subsystem = {"plane drawing", create, destroy, .begin_draw = draw,
                                       .order = 100};

void tn_plane_require(tn_world *world)
{
    tn_plane_start_clock(world);
    tn_world_subsystem(world, &subsystem);
}

void tn_plane_add_painter(const tn_tick *tick, int32_t layer,
                          void (*paint)(const tn_tick *tick, tn_ref ref))
{
    plane *p = tn_world_find_subsystem(tick->world, &subsystem);
    bool is_drawn = tick->frame->render_types & TN_RENDER_2D &&
                    tn_services_get(tn_world_setup(tick->world)->services, tn_graphics);
    if (p && is_drawn &&
        !tn_array_push(p->allocator, &p->painters, (painter){tick->self, layer, paint}))
        tn_fail(tick->world, tick->self, "out of memory");
}

bool tn_plane_project(tn_world *world, tn_affine pose, tn_affine_2d *to_pixels)
{
    return project(tn_world_find_subsystem(world, &subsystem), pose, to_pixels);
}
