#include "components/flat/extents.h"

#include "components/flat/plane.h"

static tn_extent extent_of(tn_affine place, tn_affine_2d within, tn_vec2 size, int layer)
{
    tn_extent extent = {.layer = layer};
    for (int i = 0; i < 4; i++) {
        tn_vec2 at = tn_affine_2d_point(
            within, (tn_vec2){i == 1 || i == 2 ? size.x : 0, i >= 2 ? size.y : 0});
        extent.corners[i] = tn_affine_point(place, (tn_vec3){at.x, at.y, 0});
    }
    return extent;
}

static tn_extent sprite_extent(tn_world *world, tn_affine place, const Sprite *sprite)
{
    tn_content *content = tn_services_get(tn_world_setup(world)->services, tn_content);
    const tn_image *image =
        TN_IS_NULL(sprite->image_) ? NULL : tn_content_image(content, sprite->image_);
    tn_sprite shown =
        tn_sprite_picture(sprite, image ? (tn_size){image->width, image->height} : (tn_size){0});
    tn_affine_2d within = {{shown.scale.x, 0},
                           {0, -shown.scale.y},
                           {shown.position.x - shown.origin.x * shown.scale.x,
                            shown.origin.y * shown.scale.y - shown.position.y}};
    return extent_of(place, within,
                     (tn_vec2){(float)shown.source.width, (float)shown.source.height},
                     sprite->layer);
}

bool tn_picture_extent(tn_world *world, tn_object object, tn_extent *extent)
{
    const Sprite *sprite = tn_get(world, object, Sprite);
    const TileMap *tiles = tn_get(world, object, TileMap);
    const tn_tilemap *map = tiles ? tn_tile_map_of(world, tiles) : NULL;
    if (sprite)
        *extent = sprite_extent(world, tn_world_transform(world, object), sprite);
    else if (map)
        *extent = extent_of(tn_world_transform(world, object), tn_tile_map_placement(tiles, map),
                            tn_map_size(map), tiles->layer);
    return sprite || map;
}

bool tn_is_widget(tn_world *world, tn_object object)
{
    return tn_get(world, object, Widget);
}

bool tn_widget_extent(tn_world *world, tn_object object, tn_size view, tn_extent *extent)
{
    if (!tn_is_widget(world, object))
        return false;
    tn_box box = tn_widget_box(world, tn_find_component(world, object, TN_TYPE(Widget), NULL),
                               (tn_vec2){(float)view.width, (float)view.height});
    *extent = extent_of(TN_AFFINE_IDENTITY, (tn_affine_2d){{1, 0}, {0, 1}, {box.x, box.y}},
                        (tn_vec2){box.width, box.height}, 0);
    return box.width > 0 && box.height > 0;
}

bool tn_find_widget_place(tn_world *world, tn_object object, tn_size view, tn_widget_place *place)
{
    const Widget *widget = tn_get(world, object, Widget);
    if (widget)
        *place = (tn_widget_place){
            tn_component_type(world, tn_find_component(world, object, TN_TYPE(Widget), NULL)),
            "offset", widget->offset,
            fmaxf(TN_UI_WIDTH / (float)view.width, TN_UI_HEIGHT / (float)view.height)};
    return widget;
}
