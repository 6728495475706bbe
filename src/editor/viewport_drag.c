// Dragging a handle. Each move writes to the document, and all of them make one step of its
// history.
#include "editor/viewport.h"

#include "base/number.h"

#include <string.h>

enum { WIDGET_STEP = 10 }; // Points.

static bool snaps(const tn_viewport *viewport)
{
    return viewport->editor->options.snaps != tn_gui_ctrl();
}

// Steps such as 0.1 are not exact, and the file should not show that.
static float round_to(float value, float step)
{
    double rounded = step > 0 ? round((double)value / (double)step) * (double)step : (double)value;
    double unit = pow(10, step > 0 ? 5 - floor(log10(fmax(fabs(rounded), 1))) : 5);
    return (float)(round(rounded * unit) / unit);
}

float tn_snap_length(const tn_viewport *viewport, tn_vec3 near, float metres)
{
    float fine = tn_metres_per_pixel(viewport, near) < 0.004f ? 0.001f : 0.01f;
    return round_to(metres, snaps(viewport) ? viewport->editor->options.move_step : fine);
}

// While editing it starts from what the files say, since a component may have moved the object.
static tn_dragged take_hold(tn_editor *editor, const tn_world *world, const tn_subject *subject,
                            tn_object object)
{
    tn_euler angles = tn_quat_to_euler(tn_rotation(world, object));
    tn_object parent = tn_parent(world, object);
    tn_dragged held = {*subject,
                       TN_IS_NULL(parent) ? TN_AFFINE_IDENTITY : tn_world_transform(world, parent),
                       tn_position(world, object),
                       {angles.x, angles.y, angles.z},
                       tn_scale(world, object),
                       0};
    if (editor->mode == TN_EDITING) {
        held.position = tn_read_vector(editor, subject, "position", held.position);
        held.rotation = tn_read_vector(editor, subject, "rotation", held.rotation);
        held.scale = tn_read_vector(editor, subject, "scale", held.scale);
    }
    return held;
}

void tn_begin_drag(tn_viewport *viewport, tn_tool tool, tn_grip grip, const tn_gizmo *gizmo,
                   tn_vec3 anchor)
{
    tn_editor *editor = viewport->editor;
    const tn_world *world = tn_editor_world(editor);
    tn_drag *drag = &viewport->drag;
    *drag = (tn_drag){tool,
                      grip,
                      *gizmo,
                      anchor,
                      drag->objects,
                      viewport->pressed_at,
                      .steps = tn_document_steps(editor->document),
                      .shown = drag->shown};
    drag->objects.count = 0;
    tn_text_clear(&drag->shown);
    // The middle moves in the world's plane, whichever way the handles point.
    if (tool == TN_TOOL_MOVE && grip.kind == TN_GRIP_MIDDLE)
        for (int axis = 0; axis < 3; axis++)
            drag->gizmo.axes[axis] = (tn_vec3){axis == 0, axis == 1, axis == 2};
    tn_each (subject, &editor->selection) {
        tn_object object = tn_document_live(editor->document, world, subject);
        if (!TN_IS_NULL(object) && !tn_lies_in_selection(viewport, tn_parent(world, object)) &&
            !tn_array_push(NULL, &drag->objects, take_hold(editor, world, subject, object)))
            return;
    }
    viewport->gesture = TN_GESTURE_DRAG;
}

bool tn_begin_widget_drag(tn_viewport *viewport, tn_object object)
{
    tn_editor *editor = viewport->editor;
    tn_world *world = tn_editor_world(editor);
    tn_drag *drag = &viewport->drag;
    tn_dragged held = {0};
    if (!tn_is_widget_alone(world, object) ||
        !tn_document_subject_of(editor->document, world, object, &held.subject))
        return false;
    tn_begin_drag(viewport, TN_TOOL_MOVE, (tn_grip){0}, &(tn_gizmo){0}, (tn_vec3){0});
    drag->objects.count = 0;
    return tn_array_push(NULL, &drag->objects, held) &&
           tn_find_widget_place(world, object, viewport->size, &drag->widget);
}

static void shift_widget(tn_viewport *viewport)
{
    tn_document *document = viewport->editor->document;
    tn_drag *drag = &viewport->drag;
    const tn_widget_place *place = &drag->widget;
    const tn_resolved *view = tn_document_view(document, &drag->objects.items[0].subject);
    int part = 0;
    while (view && part < view->part_count && view->parts[part].info != place->info)
        part++;
    if (!view || part == view->part_count)
        return;
    tn_vec2 from = viewport->pressed_at, to = viewport->pointer;
    float step = snaps(viewport) ? WIDGET_STEP : 1;
    tn_text_clear(&drag->shown);
    tn_text_add_float(&drag->shown,
                      round_to(place->value.x + (to.x - from.x) * place->per_pixel, step));
    tn_text_add_char(&drag->shown, ' ');
    tn_text_add_float(&drag->shown,
                      round_to(place->value.y + (to.y - from.y) * place->per_pixel, step));
    tn_document_set(document, &drag->objects.items[0].subject, part, place->field,
                    tn_text_get(&drag->shown));
}

// How far the pointer has gone in the grip's plane. An axis has the one that faces the camera best.
static bool find_shift(const tn_viewport *viewport, tn_vec3 *shift)
{
    const tn_drag *drag = &viewport->drag;
    const tn_vec3 *axes = drag->gizmo.axes;
    tn_sight before = tn_viewport_sight(viewport, viewport->pressed_at);
    int locked = drag->grip.kind != TN_GRIP_MIDDLE   ? drag->grip.axis
                 : viewport->editor->options.is_flat ? 2
                                                     : 1;
    bool is_axis = drag->grip.kind == TN_GRIP_AXIS;
    tn_vec3 normal = axes[locked], from, to;
    if (is_axis)
        normal = tn_vec3_normalize(
            tn_along(before.direction, normal, -tn_vec3_dot(before.direction, normal)));
    if (!tn_meet_plane(before, drag->anchor, normal, &from) ||
        !tn_meet_plane(tn_viewport_sight(viewport, viewport->pointer), drag->anchor, normal, &to))
        return false;
    *shift = (tn_vec3){0};
    for (int axis = 0; axis < 3; axis++) {
        if ((axis == locked) != is_axis)
            continue;
        // Along the world's axes it is the place that snaps, and along others the distance.
        tn_vec3 way = axes[axis];
        bool is_aligned = fmaxf(fabsf(way.x), fmaxf(fabsf(way.y), fabsf(way.z))) > 0.99999f;
        float start = is_aligned ? tn_vec3_dot(drag->gizmo.origin, way) : 0;
        float end = start + tn_vec3_dot(tn_vec3_sub(to, from), way);
        *shift = tn_along(*shift, way, tn_snap_length(viewport, drag->anchor, end) - start);
    }
    return true;
}

// Axes that have not changed keep all their digits.
static tn_vec3 tidy(tn_vec3 value, tn_vec3 before, float step)
{
    for (int axis = 0; axis < 3; axis++) {
        float *now = tn_axis_of(&value, axis), old = *tn_axis_of(&before, axis);
        *now = fabsf(*now - old) < step / 2 ? old : round_to(*now, step);
    }
    return value;
}

static tn_vec3 moved(const tn_dragged *held, tn_vec3 shift)
{
    shift = tn_affine_direction(tn_affine_inverse(held->parent), shift);
    return tidy(tn_vec3_add(held->position, shift), held->position, 0.001f);
}

// The angle that the pointer has swept round the middle, anticlockwise about the axis.
static float find_angle(tn_viewport *viewport)
{
    tn_drag *drag = &viewport->drag;
    tn_vec2 middle = drag->gizmo.pixel, from = drag->last_pointer, to = viewport->pointer;
    float swept =
        atan2f(from.y - middle.y, from.x - middle.x) - atan2f(to.y - middle.y, to.x - middle.x);
    bool faces_away = tn_vec3_dot(drag->gizmo.axes[drag->grip.axis],
                                  tn_viewport_sight(viewport, middle).direction) > 0;
    drag->angle += remainderf(tn_degrees(faces_away ? -swept : swept), 360);
    drag->last_pointer = to;
    return round_to(drag->angle, snaps(viewport) ? viewport->editor->options.turn_step : 1);
}

static tn_vec3 turned(const tn_dragged *held, tn_vec3 axis, float degrees)
{
    axis = tn_quat_rotate(tn_quat_inverse(tn_affine_rotation(held->parent)), axis);
    tn_vec3 before = held->rotation;
    tn_euler after =
        tn_quat_to_euler(tn_quat_mul(tn_quat_from_axis(axis, degrees),
                                     tn_quat_from_euler((tn_euler){before.x, before.y, before.z})));
    return tidy((tn_vec3){after.x, after.y, after.z}, before, 0.01f);
}

static float find_factor(const tn_viewport *viewport)
{
    const tn_drag *drag = &viewport->drag;
    tn_vec2 middle = drag->gizmo.pixel, from = viewport->pressed_at, to = viewport->pointer;
    if (drag->grip.kind == TN_GRIP_MIDDLE)
        return exp2f((to.x - from.x + from.y - to.y) / 120);
    tn_vec2 arm = {from.x - middle.x, from.y - middle.y};
    return ((to.x - middle.x) * arm.x + (to.y - middle.y) * arm.y) /
           fmaxf(arm.x * arm.x + arm.y * arm.y, 1);
}

static tn_vec3 scaled(const tn_viewport *viewport, const tn_dragged *held, float factor)
{
    tn_grip grip = viewport->drag.grip;
    float step = snaps(viewport) ? viewport->editor->options.scale_step : 0.01f;
    tn_vec3 scale = held->scale;
    for (int axis = 0; axis < 3; axis++) {
        float *side = tn_axis_of(&scale, axis);
        if (grip.kind == TN_GRIP_MIDDLE || axis == grip.axis)
            *side = copysignf(fmaxf(round_to(fabsf(*side) * factor, step), step), *side);
    }
    return scale;
}

// An axis that the drag has never changed goes on following its type, and is not written as the
// simulation left it.
static void write_moved_axes(tn_editor *editor, tn_dragged *held, const char *member, tn_vec3 start,
                             tn_vec3 value)
{
    tn_vec3 written = tn_read_vector(editor, &held->subject, member, value);
    for (int axis = 0; axis < 3; axis++)
        if (*tn_axis_of(&value, axis) != *tn_axis_of(&start, axis))
            held->moved_axes |= 1u << axis;
    if (held->moved_axes == 7 && !tn_vec3_equal(value, written))
        tn_write_vector(editor, &held->subject, member, value);
    for (int axis = 0; held->moved_axes != 7 && axis < 3; axis++) {
        if (!(held->moved_axes >> axis & 1) ||
            *tn_axis_of(&value, axis) == *tn_axis_of(&written, axis))
            continue;
        char name[16];
        snprintf(name, sizeof name, "%s.%c", member, "xyz"[axis]);
        tn_text text = {0};
        tn_text_add_float(&text, *tn_axis_of(&value, axis));
        tn_document_set(editor->document, &held->subject, TN_OBJECT_ITSELF, name,
                        tn_text_get(&text));
        tn_text_free(&text);
    }
}

static void transform_objects(tn_viewport *viewport)
{
    static const char *const members[] = {"position", "rotation", "scale"};
    tn_editor *editor = viewport->editor;
    tn_drag *drag = &viewport->drag;
    tn_tool tool = drag->tool;
    tn_vec3 shift = {0};
    if (tool == TN_TOOL_MOVE && !find_shift(viewport, &shift))
        return;
    float amount = tool == TN_TOOL_ROTATE ? find_angle(viewport) : find_factor(viewport);
    tn_each (held, &drag->objects) {
        if (!tn_document_view(editor->document, &held->subject))
            continue;
        tn_vec3 value = tool == TN_TOOL_MOVE ? moved(held, shift)
                        : tool == TN_TOOL_ROTATE
                            ? turned(held, drag->gizmo.axes[drag->grip.axis], amount)
                            : scaled(viewport, held, amount);
        const tn_vec3 starts[] = {held->position, held->rotation, held->scale};
        write_moved_axes(editor, held, members[tool], starts[tool], value);
        tn_text_clear(&drag->shown);
        tn_add_vector(&drag->shown, value);
    }
}

void tn_continue_drag(tn_viewport *viewport)
{
    static const char *const labels[] = {"Move", "Rotate", "Scale"};
    tn_document *document = viewport->editor->document;
    const tn_drag *drag = &viewport->drag;
    tn_document_begin(document, labels[drag->tool]);
    if (drag->widget.field)
        shift_widget(viewport);
    else
        transform_objects(viewport);
    if (!tn_document_end(document, tn_document_steps(document) > drag->steps))
        viewport->gesture = TN_GESTURE_NONE;
}

void tn_cancel_drag(tn_viewport *viewport)
{
    if (tn_document_steps(viewport->editor->document) > viewport->drag.steps)
        tn_document_undo(viewport->editor->document);
    viewport->gesture = TN_GESTURE_NONE;
}
