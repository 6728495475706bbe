// The handles' shapes: each is worked out in pixels, both to be drawn and to be taken hold of.
#include "editor/viewport.h"

enum { LENGTH = 95, REACH = 9, RING_SIDES = 64 }; // The first two in pixels.
#define LIT 0xffe45cffu
#define EDGE 0x00000060u

static const uint32_t axis_colors[] = {TN_GUI_AXIS_X, TN_GUI_AXIS_Y, TN_GUI_AXIS_Z};

bool tn_find_gizmo(const tn_viewport *viewport, tn_gizmo *gizmo)
{
    const tn_editor *editor = viewport->editor;
    tn_world *world = tn_editor_world(editor);
    const tn_subject *subject = tn_editor_selected(editor);
    tn_object object =
        world && subject ? tn_document_live(editor->document, world, subject) : TN_NO_OBJECT;
    // One that follows its object, as a name tag does, still needs them.
    if (TN_IS_NULL(object) || (tn_is_widget_alone(world, object) &&
                               tn_vec3_equal(tn_world_position(world, object), (tn_vec3){0})))
        return false;
    tn_affine place = tn_world_transform(world, object);
    bool is_local = editor->options.is_local || editor->options.tool == TN_TOOL_SCALE;
    tn_affine axes = tn_affine_compose(
        place.origin, is_local ? tn_affine_rotation(place) : TN_QUAT_IDENTITY, (tn_vec3){1, 1, 1});
    *gizmo = (tn_gizmo){place.origin,
                        {axes.x, axes.y, axes.z},
                        .length = LENGTH * tn_metres_per_pixel(viewport, place.origin)};
    return tn_viewport_project(viewport, place.origin, &gizmo->pixel);
}

// `u` and `v` run along the two axes after `axis`, and all are in lengths of the handles.
static tn_vec2 pixel_at(const tn_viewport *viewport, const tn_gizmo *gizmo, int axis, float along,
                        float u, float v)
{
    tn_vec3 point = tn_along(gizmo->origin, gizmo->axes[axis], along * gizmo->length);
    point = tn_along(point, gizmo->axes[(axis + 1) % 3], u * gizmo->length);
    point = tn_along(point, gizmo->axes[(axis + 2) % 3], v * gizmo->length);
    tn_vec2 pixel = gizmo->pixel;
    tn_viewport_project(viewport, point, &pixel);
    return pixel;
}

// 1 when the axis points at the camera, and -1 when away.
static float facing(const tn_viewport *viewport, const tn_gizmo *gizmo, int axis)
{
    return -tn_vec3_dot(gizmo->axes[axis], tn_viewport_sight(viewport, gizmo->pixel).direction);
}

static bool find_arm(const tn_viewport *viewport, const tn_gizmo *gizmo, int axis, tn_vec2 ends[2])
{
    ends[0] = pixel_at(viewport, gizmo, axis, 0.14f, 0, 0);
    ends[1] = pixel_at(viewport, gizmo, axis, 1, 0, 0);
    return fabsf(facing(viewport, gizmo, axis)) < 0.98f;
}

static bool find_square(const tn_viewport *viewport, const tn_gizmo *gizmo, int axis,
                        tn_vec2 corners[4])
{
    for (int i = 0; i < 4; i++)
        corners[i] = pixel_at(viewport, gizmo, axis, 0, i == 1 || i == 2 ? 0.5f : 0.28f,
                              i >= 2 ? 0.5f : 0.28f);
    return fabsf(facing(viewport, gizmo, axis)) > 0.2f && !viewport->editor->options.is_flat;
}

// The half that is towards the camera, or all of a ring that is seen from the front. Gives the
// number of points.
static int find_ring(const tn_viewport *viewport, const tn_gizmo *gizmo, int axis,
                     tn_vec2 points[RING_SIDES + 1])
{
    bool is_whole = fabsf(facing(viewport, gizmo, axis)) > 0.9f;
    if (viewport->editor->options.is_flat && !is_whole)
        return 0;
    float middle =
        atan2f(facing(viewport, gizmo, (axis + 2) % 3), facing(viewport, gizmo, (axis + 1) % 3));
    for (int i = 0; i <= RING_SIDES; i++) {
        float angle = middle + ((float)i / RING_SIDES - 0.5f) * TN_PI * (is_whole ? 2 : 1.1f);
        points[i] = pixel_at(viewport, gizmo, axis, 0, 0.85f * cosf(angle), 0.85f * sinf(angle));
    }
    return RING_SIDES + 1;
}

static float distance_to_path(tn_vec2 at, const tn_vec2 *points, int count)
{
    float least = INFINITY;
    for (int i = 1; i < count; i++) {
        tn_vec2 a = points[i - 1], way = {points[i].x - a.x, points[i].y - a.y};
        float share = tn_clamp(((at.x - a.x) * way.x + (at.y - a.y) * way.y) /
                                   fmaxf(way.x * way.x + way.y * way.y, 1e-6f),
                               0, 1);
        least = fminf(least,
                      tn_pixels_between(at, (tn_vec2){a.x + way.x * share, a.y + way.y * share}));
    }
    return least;
}

static bool lies_within(tn_vec2 at, const tn_vec2 corners[4])
{
    int left = 0;
    for (int i = 0; i < 4; i++) {
        tn_vec2 a = corners[i], b = corners[(i + 1) % 4];
        left += (b.x - a.x) * (at.y - a.y) > (b.y - a.y) * (at.x - a.x);
    }
    return left % 4 == 0;
}

tn_grip tn_grip_at_pointer(const tn_viewport *viewport, const tn_gizmo *gizmo)
{
    tn_tool tool = viewport->editor->options.tool;
    tn_vec2 pointer = viewport->pointer, points[RING_SIDES + 1];
    if (tool != TN_TOOL_ROTATE && tn_pixels_between(pointer, gizmo->pixel) <= REACH + 1)
        return (tn_grip){TN_GRIP_MIDDLE, 0};
    tn_grip best = {0};
    float least = REACH;
    for (int axis = 0; axis < 3; axis++) {
        if (tool == TN_TOOL_MOVE && find_square(viewport, gizmo, axis, points) &&
            lies_within(pointer, points))
            return (tn_grip){TN_GRIP_PLANE, axis};
        int count = tool == TN_TOOL_ROTATE ? find_ring(viewport, gizmo, axis, points)
                                           : 2 * find_arm(viewport, gizmo, axis, points);
        float distance = distance_to_path(pointer, points, count);
        if (distance < least) {
            least = distance;
            best = (tn_grip){TN_GRIP_AXIS, axis};
        }
    }
    return best;
}

static void move_to_window(const tn_viewport *viewport, tn_vec2 *points, int count)
{
    for (int i = 0; i < count; i++)
        points[i] = tn_in_window(viewport, points[i]);
}

// A dark edge sets it off from any picture.
static void draw_stroke(const tn_vec2 *points, int count, uint32_t color)
{
    tn_gui_draw_path(points, count, false, EDGE, 5);
    tn_gui_draw_path(points, count, false, color, 3);
}

static void draw_block(tn_vec2 at, uint32_t color)
{
    tn_gui_draw_rect((tn_gui_rect){at.x - 7, at.y - 7, 14, 14}, 3, EDGE, 0);
    tn_gui_draw_rect((tn_gui_rect){at.x - 6, at.y - 6, 12, 12}, 2, color, 0);
}

static void draw_arrow(const tn_vec2 ends[2], uint32_t color)
{
    float length = fmaxf(tn_pixels_between(ends[0], ends[1]), 1);
    tn_vec2 tip = ends[1], way = {(tip.x - ends[0].x) / length, (tip.y - ends[0].y) / length};
    tn_vec2 base = {tip.x - way.x * 12, tip.y - way.y * 12};
    tn_vec2 head[] = {{tip.x + way.x * 6, tip.y + way.y * 6},
                      {base.x - way.y * 7, base.y + way.x * 7},
                      {base.x + way.y * 7, base.y - way.x * 7}};
    tn_gui_draw_path(head, 3, true, EDGE, 2);
    draw_stroke((tn_vec2[]){ends[0], base}, 2, color);
    tn_gui_draw_path(head, 3, true, color, 0);
}

void tn_draw_handles(const tn_viewport *viewport, const tn_gizmo *gizmo, tn_grip lit)
{
    tn_tool tool = viewport->editor->options.tool;
    tn_vec2 points[RING_SIDES + 1], middle = tn_in_window(viewport, gizmo->pixel);
    for (int axis = 0; tool == TN_TOOL_MOVE && axis < 3; axis++) {
        uint32_t color = lit.kind == TN_GRIP_PLANE && lit.axis == axis ? LIT : axis_colors[axis];
        if (!find_square(viewport, gizmo, axis, points))
            continue;
        move_to_window(viewport, points, 4);
        tn_gui_draw_path(points, 4, true, color & 0xffffff70u, 0);
        tn_gui_draw_path(points, 4, true, color, 1.5f);
    }
    for (int axis = 0; axis < 3; axis++) {
        uint32_t color = lit.kind == TN_GRIP_AXIS && lit.axis == axis ? LIT : axis_colors[axis];
        int count = tool == TN_TOOL_ROTATE ? find_ring(viewport, gizmo, axis, points)
                                           : 2 * find_arm(viewport, gizmo, axis, points);
        move_to_window(viewport, points, count);
        if (count && tool == TN_TOOL_MOVE)
            draw_arrow(points, color);
        else if (count)
            draw_stroke(points, count, color);
        if (count && tool == TN_TOOL_SCALE)
            draw_block(points[1], color);
    }
    uint32_t color = lit.kind == TN_GRIP_MIDDLE ? LIT : TN_GUI_TEXT;
    if (tool == TN_TOOL_SCALE) {
        draw_block(middle, color);
    } else {
        float radius = tool == TN_TOOL_MOVE ? 6 : 2.5f;
        tn_gui_draw_circle(middle, radius + 1, EDGE, 0);
        tn_gui_draw_circle(middle, radius, color, 0);
    }
}
