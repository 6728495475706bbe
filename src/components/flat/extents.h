// Where an object's sprites, tile maps and widgets show, for picking and outlining.
#pragma once

#include <tenon/graphics.h>
#include <tenon/object.h>

// Corners go round the edge.
typedef struct tn_extent {
    tn_vec3 corners[4];
    int layer; // A higher one is in front.
} tn_extent;

// Of its sprite, or else of its tile map, in the world. False if it has neither.
bool tn_picture_extent(tn_world *world, tn_object object, tn_extent *extent);
bool tn_is_widget(tn_world *world, tn_object object);
// Of its first widget, in the pixels of a view of that size. False if none shows.
bool tn_widget_extent(tn_world *world, tn_object object, tn_size view, tn_extent *extent);

// A widget is placed by a field of its own, and not by its object's position.
typedef struct tn_widget_place {
    const tn_type_info *info;
    const char *field;
    tn_vec2 value;
    float per_pixel; // How much that changes for a pixel to the right, or down.
} tn_widget_place;

// Of its first widget. False if it has none.
bool tn_find_widget_place(tn_world *world, tn_object object, tn_size view, tn_widget_place *place);
