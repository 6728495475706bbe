// The inside of the viewport. Pixels count from its top left corner, and points are in the world.
#pragma once

#include "components/flat/extents.h"
#include "editor/backend.h"
#include "editor/editor.h"
#include "render/surfaces.h"

// The camera looks at `focus`. In 2D, `distance` is the height that it shows.
typedef struct tn_orbit {
    tn_vec3 focus;
    float yaw, pitch, distance;
} tn_orbit;

typedef enum tn_gesture {
    TN_GESTURE_NONE,
    TN_GESTURE_CLICK, // Until the pointer has moved.
    TN_GESTURE_ORBIT,
    TN_GESTURE_PAN,
    TN_GESTURE_FLY,
    TN_GESTURE_DRAG,
} tn_gesture;

typedef struct tn_grip {
    enum { TN_GRIP_NONE, TN_GRIP_AXIS, TN_GRIP_PLANE, TN_GRIP_MIDDLE } kind;
    int axis; // A plane's is its normal.
} tn_grip;

// Where the handles are.
typedef struct tn_gizmo {
    tn_vec3 origin, axes[3];
    tn_vec2 pixel;
    float length; // In metres.
} tn_gizmo;

// An object as it was when a drag began.
typedef struct tn_dragged {
    tn_subject subject;
    tn_affine parent;
    tn_vec3 position, rotation, scale;
    unsigned moved_axes; // A bit for each.
} tn_dragged;

typedef struct tn_drag {
    tn_tool tool;
    tn_grip grip;
    tn_gizmo gizmo;
    tn_vec3 anchor; // Where it was taken hold of.
    tn_array(tn_dragged) objects;
    tn_vec2 last_pointer;
    float angle;
    int steps;     // Of the document's history, before.
    tn_text shown; // The value, beside the pointer.
    // Unless its `field` is NULL, the one object is a widget, and that is what changes.
    tn_widget_place widget;
} tn_drag;

// Stands for an object that draws nothing.
typedef struct tn_marker {
    tn_object object;
    tn_vec2 pixel;
} tn_marker;

typedef struct tn_viewport {
    tn_editor *editor;
    tn_gui_rect rect;
    tn_size size;
    tn_vec2 pointer;
    bool is_hovered;

    char aimed_screen[256]; // For which the cameras were set up.
    tn_orbit orbits[2];     // For 3D and for 2D.
    tn_view view;
    bool is_own_view; // Otherwise it is the game's.
    bool has_tools;   // Objects can be picked and dragged.

    tn_gesture gesture;
    int button;
    tn_vec2 pressed_at;
    tn_drag drag;
    tn_array(tn_marker) markers;

    tn_texture picture, mask, outline;
    tn_array(tn_quad) silhouette;
    uint32_t painted; // A hash of all that the picture was drawn from.
} tn_viewport;

static inline float *tn_axis_of(tn_vec3 *v, int axis)
{
    return axis == 0 ? &v->x : axis == 1 ? &v->y : &v->z;
}

static inline tn_vec3 tn_along(tn_vec3 from, tn_vec3 direction, float distance)
{
    return tn_vec3_add(from, tn_vec3_scale(direction, distance));
}

static inline float tn_pixels_between(tn_vec2 a, tn_vec2 b)
{
    return hypotf(a.x - b.x, a.y - b.y);
}

static inline tn_vec2 tn_in_window(const tn_viewport *viewport, tn_vec2 pixel)
{
    return (tn_vec2){viewport->rect.x + pixel.x, viewport->rect.y + pixel.y};
}

// viewport.c. NULL when out of memory.
tn_viewport *tn_viewport_create(tn_editor *editor);
void tn_viewport_destroy(tn_viewport *viewport);

// viewport_camera.c

// Brings `view` up to date. A screen that is new to it is first looked at as the game would.
void tn_viewport_aim(tn_viewport *viewport);
// Follows the wheel and the gesture.
void tn_viewport_steer(tn_viewport *viewport, const tn_mouse *mouse);
tn_orbit *tn_viewport_orbit(tn_viewport *viewport);
tn_sight tn_viewport_sight(const tn_viewport *viewport, tn_vec2 pixel);
// False for a point behind the camera.
bool tn_viewport_project(const tn_viewport *viewport, tn_vec3 point, tn_vec2 *pixel);
float tn_metres_per_pixel(const tn_viewport *viewport, tn_vec3 point);
// False if the plane is behind the line's origin, or seen edge on.
bool tn_meet_plane(tn_sight line, tn_vec3 on_plane, tn_vec3 normal, tn_vec3 *point);

// viewport_picking.c

typedef struct tn_picked {
    tn_object object; // Null if there is none.
    tn_vec3 point;
} tn_picked;

// Steps through the descendants of `top`, each before its children. A null `top` has them all.
tn_object tn_next_below(const tn_world *world, tn_object top, tn_object at);
void tn_enclose_point(tn_vec3 point, tn_vec3 *low, tn_vec3 *high);
// Grows the box by what the object and its descendants draw. False if that is nothing.
bool tn_enclose_family(tn_world *world, tn_object top, tn_vec3 *low, tn_vec3 *high);
tn_picked tn_pick_surface(const tn_viewport *viewport, tn_vec2 pixel);
tn_picked tn_pick_anything(const tn_viewport *viewport, tn_vec2 pixel);
// It shows widgets and nothing else, so its transform means nothing.
bool tn_is_widget_alone(tn_world *world, tn_object object);
bool tn_lies_in_selection(const tn_viewport *viewport, tn_object object);
void tn_viewport_click(tn_viewport *viewport);
void tn_find_markers(tn_viewport *viewport);

// viewport_handles.c

// False if nothing that is selected can be seen.
bool tn_find_gizmo(const tn_viewport *viewport, tn_gizmo *gizmo);
tn_grip tn_grip_at_pointer(const tn_viewport *viewport, const tn_gizmo *gizmo);
void tn_draw_handles(const tn_viewport *viewport, const tn_gizmo *gizmo, tn_grip lit);

// viewport_drag.c

void tn_begin_drag(tn_viewport *viewport, tn_tool tool, tn_grip grip, const tn_gizmo *gizmo,
                   tn_vec3 anchor);
// False, doing nothing, unless the object is a widget alone.
bool tn_begin_widget_drag(tn_viewport *viewport, tn_object object);
void tn_continue_drag(tn_viewport *viewport);
void tn_cancel_drag(tn_viewport *viewport);
// To the step if snapping is on, and else to a hundredth or finer, as the zoom calls for.
float tn_snap_length(const tn_viewport *viewport, tn_vec3 near, float metres);

// viewport_drop.c

void tn_viewport_drop(tn_viewport *viewport, const char *kind, const char *name, tn_vec2 pixel);

// viewport_picture.c

// Gives the textures the viewport's size.
void tn_viewport_fit(tn_viewport *viewport);
// Draws the game into `picture`, unless that is up to date.
void tn_viewport_paint(tn_viewport *viewport);

// viewport_outline.c. Onto `picture`, which is the target before and after.
void tn_outline_selection(tn_viewport *viewport);
