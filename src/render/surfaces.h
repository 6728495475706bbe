// The triangles that a world draws in 3D, for picking and outlining. All points are in the world.
#pragma once

#include <tenon/render.h>

typedef struct tn_sight {
    tn_vec3 origin, direction;
} tn_sight;

typedef struct tn_surface_visitor {
    void (*visit)(void *context, tn_object object, const tn_vec3 corners[3]);
    void *context;
} tn_surface_visitor;

// Of the object itself, without its children. A terrain is as coarse as it was last drawn.
void tn_visit_surfaces(const tn_world *world, tn_object object, tn_surface_visitor visitor);
// All that the line may meet, of what was last drawn.
void tn_visit_surfaces_along(const tn_world *world, tn_sight line, tn_surface_visitor visitor);
// Grows the box to hold what the object itself draws. False if that is nothing.
bool tn_enclose_surfaces(const tn_world *world, tn_object object, tn_vec3 *low, tn_vec3 *high);
