// What lies under a pixel.
#include "editor/viewport.h"

enum { MARKER_REACH = 9, MOST_MARKERS = 256 };

tn_object tn_next_below(const tn_world *world, tn_object top, tn_object at)
{
    tn_object next = tn_first_child(world, at);
    for (; TN_IS_NULL(next) && !TN_IS_NULL(at) && (TN_IS_NULL(top) || at.index != top.index);
         at = tn_parent(world, at))
        next = tn_next_sibling(world, at);
    return next;
}

void tn_enclose_point(tn_vec3 point, tn_vec3 *low, tn_vec3 *high)
{
    *low = (tn_vec3){fminf(low->x, point.x), fminf(low->y, point.y), fminf(low->z, point.z)};
    *high = (tn_vec3){fmaxf(high->x, point.x), fmaxf(high->y, point.y), fmaxf(high->z, point.z)};
}

static bool enclose(tn_world *world, tn_object object, tn_vec3 *low, tn_vec3 *high)
{
    tn_extent extent;
    bool is_picture = tn_picture_extent(world, object, &extent);
    for (int i = 0; is_picture && i < 4; i++)
        tn_enclose_point(extent.corners[i], low, high);
    return tn_enclose_surfaces(world, object, low, high) || is_picture;
}

bool tn_enclose_family(tn_world *world, tn_object top, tn_vec3 *low, tn_vec3 *high)
{
    bool has_any = !TN_IS_NULL(top) && enclose(world, top, low, high);
    for (tn_object at = top; at = tn_next_below(world, top, at), !TN_IS_NULL(at);)
        has_any |= enclose(world, at, low, high);
    return has_any;
}

bool tn_is_widget_alone(tn_world *world, tn_object object)
{
    return tn_is_widget(world, object) &&
           !tn_enclose_family(world, object, &(tn_vec3){0}, &(tn_vec3){0});
}

// The distance along the line, or infinity. After Möller and Trumbore.
static float distance_to(tn_sight line, tn_vec3 a, tn_vec3 b, tn_vec3 c)
{
    tn_vec3 ab = tn_vec3_sub(b, a), ac = tn_vec3_sub(c, a), from = tn_vec3_sub(line.origin, a);
    tn_vec3 p = tn_vec3_cross(line.direction, ac), q = tn_vec3_cross(from, ab);
    float area = tn_vec3_dot(ab, p);
    if (area == 0)
        return INFINITY;
    float u = tn_vec3_dot(from, p) / area, v = tn_vec3_dot(line.direction, q) / area;
    float distance = tn_vec3_dot(ac, q) / area;
    return u >= 0 && v >= 0 && u + v <= 1 && distance > 0 ? distance : INFINITY;
}

static float distance_to_extent(tn_sight line, const tn_extent *extent)
{
    const tn_vec3 *at = extent->corners;
    return fminf(distance_to(line, at[0], at[1], at[2]), distance_to(line, at[0], at[2], at[3]));
}

typedef struct search {
    tn_sight line;
    tn_object object;
    float distance;
} search;

static void try_triangle(void *context, tn_object object, const tn_vec3 corners[3])
{
    search *best = context;
    float distance = distance_to(best->line, corners[0], corners[1], corners[2]);
    if (distance < best->distance)
        *best = (search){best->line, object, distance};
}

tn_picked tn_pick_surface(const tn_viewport *viewport, tn_vec2 pixel)
{
    search best = {tn_viewport_sight(viewport, pixel), .distance = INFINITY};
    tn_visit_surfaces_along(tn_editor_world(viewport->editor), best.line,
                            (tn_surface_visitor){try_triangle, &best});
    return (tn_picked){best.object, tn_along(best.line.origin, best.line.direction,
                                             isfinite(best.distance) ? best.distance : 0)};
}

static float area_of(const tn_extent *extent)
{
    const tn_vec3 *at = extent->corners;
    return tn_vec3_length(tn_vec3_cross(tn_vec3_sub(at[1], at[0]), tn_vec3_sub(at[3], at[0])));
}

// Of those on the highest layer, the smallest: a large one can be taken elsewhere.
static tn_picked hit_flat(const tn_viewport *viewport, tn_vec2 pixel, bool widgets)
{
    tn_world *world = tn_editor_world(viewport->editor);
    tn_sight line = widgets ? (tn_sight){{pixel.x, pixel.y, 1}, {0, 0, -1}}
                            : tn_viewport_sight(viewport, pixel);
    tn_picked hit = {0};
    tn_extent extent, best = {0};
    for (tn_object at = {0}; at = tn_next_below(world, TN_NO_OBJECT, at), !TN_IS_NULL(at);) {
        if (!tn_object_enabled(world, at) ||
            !(widgets ? tn_widget_extent(world, at, viewport->size, &extent)
                      : tn_picture_extent(world, at, &extent)))
            continue;
        float distance = distance_to_extent(line, &extent);
        // One that fills the view would leave nothing else to pick.
        if (!isfinite(distance) ||
            (widgets && area_of(&extent) > 0.9f * viewport->rect.width * viewport->rect.height))
            continue;
        if (TN_IS_NULL(hit.object) || extent.layer > best.layer ||
            (extent.layer == best.layer && area_of(&extent) <= area_of(&best))) {
            best = extent;
            hit = (tn_picked){at, widgets ? tn_world_position(world, at)
                                          : tn_along(line.origin, line.direction, distance)};
        }
    }
    return hit;
}

// From front to back, as they are drawn.
tn_picked tn_pick_anything(const tn_viewport *viewport, tn_vec2 pixel)
{
    const tn_world *world = tn_editor_world(viewport->editor);
    tn_each (marker, &viewport->markers)
        if (tn_pixels_between(marker->pixel, pixel) <= MARKER_REACH)
            return (tn_picked){marker->object, tn_world_position(world, marker->object)};
    tn_picked hit = hit_flat(viewport, pixel, true);
    if (TN_IS_NULL(hit.object))
        hit = hit_flat(viewport, pixel, false);
    return TN_IS_NULL(hit.object) ? tn_pick_surface(viewport, pixel) : hit;
}

bool tn_lies_in_selection(const tn_viewport *viewport, tn_object object)
{
    const tn_editor *editor = viewport->editor;
    const tn_world *world = tn_editor_world(editor);
    tn_subject subject;
    for (; editor->selection.count && !TN_IS_NULL(object); object = tn_parent(world, object))
        if (tn_document_subject_of(editor->document, world, object, &subject) &&
            tn_editor_is_selected(editor, &subject))
            return true;
    return false;
}

// A first click on what a type brings takes the instance. A second takes the part itself.
void tn_viewport_click(tn_viewport *viewport)
{
    tn_editor *editor = viewport->editor;
    tn_object object = tn_pick_anything(viewport, viewport->pressed_at).object;
    bool adds = tn_gui_ctrl() || tn_gui_shift();
    tn_subject subject;
    if (!tn_document_subject_of(editor->document, tn_editor_world(editor), object, &subject)) {
        if (!adds)
            tn_editor_select(editor, NULL);
        return;
    }
    const tn_resolved *whole = tn_document_view(editor->document, &subject);
    while (whole && whole->is_inherited && whole->parent)
        whole = whole->parent;
    if (whole && (adds || !tn_lies_in_selection(viewport, object)))
        subject = whole->subject;
    if (adds)
        tn_editor_toggle(editor, &subject);
    else
        tn_editor_select(editor, &subject);
}

static bool shows_itself(tn_world *world, tn_object top)
{
    for (tn_object at = top; !TN_IS_NULL(at); at = tn_next_below(world, top, at))
        if (enclose(world, at, &(tn_vec3){0}, &(tn_vec3){0}) || tn_is_widget(world, at))
            return true;
    return false;
}

void tn_find_markers(tn_viewport *viewport)
{
    tn_world *world = tn_editor_world(viewport->editor);
    viewport->markers.count = 0;
    for (tn_object at = tn_first_child(world, TN_NO_OBJECT);
         !TN_IS_NULL(at) && viewport->markers.count < MOST_MARKERS;
         at = tn_next_sibling(world, at)) {
        tn_marker marker = {.object = at};
        if (tn_viewport_project(viewport, tn_world_position(world, at), &marker.pixel) &&
            marker.pixel.x >= 0 && marker.pixel.x < viewport->rect.width && marker.pixel.y >= 0 &&
            marker.pixel.y < viewport->rect.height && !shows_itself(world, at) &&
            !tn_array_push(NULL, &viewport->markers, marker))
            return;
    }
}
