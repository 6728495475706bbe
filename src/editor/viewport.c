// What the pointer and the keys do in the viewport, and what is drawn over its picture.
#include "editor/viewport.h"

#include "base/alloc.h"
#include "editor/session.h"

enum { CLICK_SLACK = 4 };
#define SHADE 0x101216c0u

tn_viewport *tn_viewport_create(tn_editor *editor)
{
    tn_viewport *viewport = tn_new(NULL, tn_viewport);
    if (viewport)
        *viewport =
            (tn_viewport){.editor = editor,
                          .size = {1, 1},
                          .orbits = {{.yaw = 30, .pitch = -25, .distance = 12}, {.distance = 10}}};
    return viewport;
}

void tn_viewport_destroy(tn_viewport *viewport)
{
    if (!viewport)
        return;
    tn_array_free(NULL, &viewport->drag.objects);
    tn_text_free(&viewport->drag.shown);
    tn_array_free(NULL, &viewport->markers);
    tn_array_free(NULL, &viewport->silhouette);
    tn_delete(NULL, viewport);
}

static void take_keys(tn_viewport *viewport)
{
    static const char *const tool_keys[] = {"W", "E", "R"};
    tn_tool_options *options = &viewport->editor->options;
    for (tn_tool tool = TN_TOOL_MOVE; tool <= TN_TOOL_SCALE; tool++)
        if (tn_gui_shortcut(tool_keys[tool]))
            options->tool = tool;
    options->shows_grid ^= tn_gui_shortcut("G");
    if (tn_gui_shortcut("F"))
        tn_viewport_frame_selection(viewport->editor);
}

static void begin_gesture(tn_viewport *viewport, const tn_mouse *mouse, int button)
{
    const tn_tool_options *options = &viewport->editor->options;
    viewport->button = button;
    viewport->pressed_at = viewport->pointer;
    if (button == TN_LEFT_BUTTON && !mouse->alt)
        viewport->gesture = TN_GESTURE_CLICK;
    else if (button == TN_MIDDLE_BUTTON || options->is_flat)
        viewport->gesture = TN_GESTURE_PAN;
    else
        viewport->gesture = button == TN_LEFT_BUTTON ? TN_GESTURE_ORBIT : TN_GESTURE_FLY;

    tn_gizmo gizmo;
    if (viewport->gesture != TN_GESTURE_CLICK || !tn_find_gizmo(viewport, &gizmo))
        return;
    tn_grip grip = tn_grip_at_pointer(viewport, &gizmo);
    if (grip.kind != TN_GRIP_NONE)
        tn_begin_drag(viewport, options->tool, grip, &gizmo, gizmo.origin);
}

// What is selected slides along the ground, or in 2D over the plane. Anything else turns the view.
static void leave_click(tn_viewport *viewport)
{
    bool is_flat = viewport->editor->options.is_flat;
    tn_picked hit = tn_pick_anything(viewport, viewport->pressed_at);
    tn_gizmo gizmo;
    viewport->gesture = is_flat ? TN_GESTURE_PAN : TN_GESTURE_ORBIT;
    if (viewport->editor->options.tool == TN_TOOL_MOVE &&
        tn_lies_in_selection(viewport, hit.object) && !tn_begin_widget_drag(viewport, hit.object) &&
        tn_find_gizmo(viewport, &gizmo))
        tn_begin_drag(viewport, TN_TOOL_MOVE, (tn_grip){TN_GRIP_MIDDLE, 0}, &gizmo, hit.point);
}

static void follow_gesture(tn_viewport *viewport, const tn_mouse *mouse)
{
    bool has_moved = tn_pixels_between(viewport->pointer, viewport->pressed_at) > CLICK_SLACK;
    if (viewport->gesture == TN_GESTURE_CLICK && has_moved)
        leave_click(viewport);
    if (viewport->gesture == TN_GESTURE_DRAG && tn_gui_escape())
        tn_cancel_drag(viewport);
    else if (viewport->gesture == TN_GESTURE_DRAG && (has_moved || viewport->drag.shown.length))
        tn_continue_drag(viewport);
    if (mouse->down[viewport->button])
        return;
    // A handle that was never moved does not hide what is behind it.
    if (viewport->gesture == TN_GESTURE_CLICK ||
        (viewport->gesture == TN_GESTURE_DRAG && !has_moved && !viewport->drag.shown.length))
        tn_viewport_click(viewport);
    viewport->gesture = TN_GESTURE_NONE;
}

static void take_input(tn_viewport *viewport)
{
    static const char *const kinds[] = {"type", "model"};
    for (size_t i = 0; i < TN_COUNT_OF(kinds); i++) {
        const char *name = tn_gui_drop(kinds[i]);
        if (name)
            tn_viewport_drop(viewport, kinds[i], name, viewport->pointer);
    }
    tn_mouse mouse = tn_backend_mouse();
    if (viewport->gesture != TN_GESTURE_NONE) {
        follow_gesture(viewport, &mouse);
    } else if (viewport->is_hovered) {
        take_keys(viewport);
        for (int button = 0; button < TN_BUTTONS; button++)
            if (mouse.pressed[button])
                begin_gesture(viewport, &mouse, button);
        mouse.dx = mouse.dy = 0;
    }
    if (viewport->is_own_view)
        tn_viewport_steer(viewport, &mouse);
    tn_session_commit(viewport->editor);
    tn_viewport_aim(viewport);
}

static void draw_note(tn_vec2 middle, uint32_t color, const char *text)
{
    tn_vec2 size = tn_gui_text_size(text);
    tn_vec2 corner = {roundf(middle.x - size.x / 2), roundf(middle.y - size.y / 2)};
    tn_gui_draw_rect((tn_gui_rect){corner.x - 8, corner.y - 4, size.x + 16, size.y + 8}, 4, SHADE,
                     0);
    tn_gui_draw_text(corner, color, text);
}

static void draw_markers(const tn_viewport *viewport)
{
    tn_each (marker, &viewport->markers) {
        tn_vec2 at = tn_in_window(viewport, marker->pixel);
        uint32_t color =
            tn_lies_in_selection(viewport, marker->object) ? TN_GUI_SELECTED : TN_GUI_TEXT;
        tn_gui_draw_circle(at, 7, SHADE, 0);
        tn_gui_draw_circle(at, 3.5f, color, 1.5f);
    }
}

static void draw_compass(const tn_viewport *viewport)
{
    static const uint32_t colors[] = {TN_GUI_AXIS_X, TN_GUI_AXIS_Y, TN_GUI_AXIS_Z};
    static const char *const names[] = {"X", "Y", "Z"};
    tn_vec2 middle = tn_in_window(viewport, (tn_vec2){52, viewport->rect.height - 52});
    tn_gui_draw_circle(middle, 40, 0x10121670u, 0);
    for (int axis = 0; axis < 3; axis++) {
        tn_vec3 way = {0};
        *tn_axis_of(&way, axis) = 28;
        way = tn_quat_rotate(tn_quat_inverse(viewport->view.rotation), way);
        tn_vec2 tip = {middle.x + way.x, middle.y - way.y}, size = tn_gui_text_size(names[axis]);
        tn_gui_draw_line(middle, tip, colors[axis], 2);
        tn_gui_draw_circle(tip, 9, colors[axis], 0);
        tn_gui_draw_text((tn_vec2){roundf(tip.x - size.x / 2), roundf(tip.y - size.y / 2)},
                         0x101216ffu, names[axis]);
    }
}

static void draw_tools(tn_viewport *viewport)
{
    bool drags = viewport->gesture == TN_GESTURE_DRAG;
    tn_find_markers(viewport);
    draw_markers(viewport);
    if (!viewport->editor->options.is_flat)
        draw_compass(viewport);
    tn_gizmo gizmo;
    if (tn_find_gizmo(viewport, &gizmo))
        tn_draw_handles(viewport, &gizmo,
                        drags ? viewport->drag.grip
                        : viewport->is_hovered && viewport->gesture == TN_GESTURE_NONE
                            ? tn_grip_at_pointer(viewport, &gizmo)
                            : (tn_grip){0});
    if (drags && viewport->drag.shown.length)
        draw_note(tn_in_window(viewport, (tn_vec2){viewport->pointer.x, viewport->pointer.y + 36}),
                  TN_GUI_TEXT, tn_text_get(&viewport->drag.shown));
}

static void draw_state(const tn_viewport *viewport)
{
    const tn_editor *editor = viewport->editor;
    tn_vec2 top = tn_in_window(viewport, (tn_vec2){viewport->rect.width / 2, 24});
    if (!tn_document_is_sound(editor->document))
        draw_note(top, TN_GUI_ERROR,
                  editor->session->is_stand_in
                      ? "The game will show once its errors are mended."
                      : "The files have errors. This is the game as it last was.");
    if (editor->mode != TN_EDITING)
        tn_gui_draw_rect((tn_gui_rect){viewport->rect.x + 1, viewport->rect.y + 1,
                                       viewport->rect.width - 2, viewport->rect.height - 2},
                         0, editor->mode == TN_PLAYING ? TN_GUI_GOOD : TN_GUI_WARNING, 2);
}

void tn_viewport_show(tn_editor *editor, tn_gui_rect rect)
{
    tn_viewport *viewport = editor->viewport;
    rect = (tn_gui_rect){floorf(rect.x), floorf(rect.y), fmaxf(ceilf(rect.width), 1),
                         fmaxf(ceilf(rect.height), 1)};
    viewport->rect = rect;
    viewport->size = (tn_size){(int)rect.width, (int)rect.height};
    tn_actions_set_view_size(tn_game_actions(editor->engine->game),
                             (tn_vec2){rect.width, rect.height});
    tn_viewport_fit(viewport);
    tn_session_commit(editor);
    tn_viewport_aim(viewport);

    viewport->is_hovered = tn_gui_area("scene");
    // A pointer that has left the window is infinitely far away.
    tn_vec2 pointer = tn_gui_pointer();
    if (pointer.x > -1e6f)
        viewport->pointer = (tn_vec2){pointer.x - rect.x, pointer.y - rect.y};
    if (viewport->has_tools)
        take_input(viewport);
    else
        viewport->gesture = TN_GESTURE_NONE;

    if (!TN_IS_NULL(viewport->picture))
        tn_gui_draw_image(rect, TN_BACKEND_TEXTURE(viewport->picture));
    if (viewport->has_tools)
        draw_tools(viewport);
    draw_state(viewport);
}
