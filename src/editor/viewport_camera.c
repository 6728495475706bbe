// The editor's camera, and the way between pixels and the world.
#include "editor/viewport.h"

#include "editor/session.h"

#include <string.h>

#define FOV 50.0f
#define FLAT_DEPTH 500.0f // How far in front of the plane the 2D camera is.
#define DEGREES_PER_PIXEL 0.3f

tn_orbit *tn_viewport_orbit(tn_viewport *viewport)
{
    return &viewport->orbits[viewport->editor->options.is_flat];
}

static tn_quat rotation_of(const tn_orbit *orbit)
{
    return tn_quat_from_euler((tn_euler){orbit->pitch, orbit->yaw, 0});
}

static tn_vec3 forward_of(tn_quat rotation)
{
    return tn_quat_rotate(rotation, (tn_vec3){0, 0, -1});
}

static tn_vec3 eye_of(const tn_orbit *orbit)
{
    return tn_along(orbit->focus, forward_of(rotation_of(orbit)), -orbit->distance);
}

static tn_view view_of(const tn_orbit *orbit, bool is_flat)
{
    if (is_flat)
        return (tn_view){{orbit->focus.x, orbit->focus.y, FLAT_DEPTH},
                         TN_QUAT_IDENTITY,
                         {FOV, 0.1f, 2 * FLAT_DEPTH, true, .height = orbit->distance}};
    return (tn_view){
        eye_of(orbit),
        rotation_of(orbit),
        {.fov = FOV, .near = orbit->distance / 200, .far = fmaxf(orbit->distance * 100, 4000)}};
}

float tn_metres_per_pixel(const tn_viewport *viewport, tn_vec3 point)
{
    // The renderer is asked, since a game's lens may round its zoom.
    const tn_view *view = &viewport->view;
    tn_view level = {.position.z = 1, .rotation.w = 1, .lens = view->lens};
    float depth = tn_vec3_dot(tn_vec3_sub(point, view->position), forward_of(view->rotation));
    level.lens.near = 0;
    return (view->lens.orthographic ? 1 : depth) / tn_view_to_pixels(&level, viewport->size).x.x;
}

tn_sight tn_viewport_sight(const tn_viewport *viewport, tn_vec2 pixel)
{
    const tn_view *view = &viewport->view;
    tn_vec3 forward = forward_of(view->rotation);
    float scale = tn_metres_per_pixel(viewport, tn_vec3_add(view->position, forward));
    tn_vec3 aside = tn_quat_rotate(
        view->rotation, (tn_vec3){(pixel.x - (float)viewport->size.width / 2) * scale,
                                  ((float)viewport->size.height / 2 - pixel.y) * scale, 0});
    return view->lens.orthographic
               ? (tn_sight){tn_vec3_add(view->position, aside), forward}
               : (tn_sight){view->position, tn_vec3_normalize(tn_vec3_add(forward, aside))};
}

bool tn_viewport_project(const tn_viewport *viewport, tn_vec3 point, tn_vec2 *pixel)
{
    return tn_view_project(&viewport->view, viewport->size, point, pixel);
}

bool tn_meet_plane(tn_sight line, tn_vec3 on_plane, tn_vec3 normal, tn_vec3 *point)
{
    float approach = tn_vec3_dot(line.direction, normal);
    if (fabsf(approach) < 0.02f)
        return false;
    float distance = tn_vec3_dot(tn_vec3_sub(on_plane, line.origin), normal) / approach;
    *point = tn_along(line.origin, line.direction, distance);
    return distance > 0;
}

static void frame(tn_viewport *viewport, tn_vec3 low, tn_vec3 high)
{
    tn_vec3 size = tn_vec3_sub(high, low), middle = tn_vec3_lerp(low, high, 0.5f);
    float aspect = (float)viewport->size.width / (float)viewport->size.height;
    if (!(size.x >= 0) || !isfinite(tn_vec3_length(size)))
        return;
    float radius = tn_vec3_length(size) > 1e-3f ? tn_vec3_length(size) / 2 : 1.5f;
    viewport->orbits[0].focus = viewport->orbits[1].focus = middle;
    viewport->orbits[0].distance = 1.2f * radius / sinf(tn_radians(FOV / 2)) / fminf(aspect, 1);
    viewport->orbits[1].distance = fmaxf(1.15f * fmaxf(size.y, size.x / aspect), 4);
}

void tn_viewport_frame_selection(tn_editor *editor)
{
    tn_world *world = tn_editor_world(editor);
    tn_vec3 low = {INFINITY, INFINITY, INFINITY}, high = tn_vec3_scale(low, -1);
    if (!world)
        return;
    if (!editor->selection.count)
        tn_enclose_family(world, TN_NO_OBJECT, &low, &high);
    tn_each (subject, &editor->selection) {
        tn_object object = tn_document_live(editor->document, world, subject);
        if (!TN_IS_NULL(object) && !tn_enclose_family(world, object, &low, &high))
            tn_enclose_point(tn_world_position(world, object), &low, &high);
    }
    frame(editor->viewport, low, high);
    tn_editor_redraw(editor);
}

static bool looks_flat(tn_world *world, const tn_view *camera)
{
    if (camera && camera->lens.orthographic)
        return forward_of(camera->rotation).z < -0.999f;
    bool has_flat = false;
    tn_extent extent;
    for (tn_object at = {0}; at = tn_next_below(world, TN_NO_OBJECT, at), !TN_IS_NULL(at);) {
        if (tn_enclose_surfaces(world, at, &(tn_vec3){0}, &(tn_vec3){0}))
            return false;
        has_flat = has_flat || tn_picture_extent(world, at, &extent) || tn_is_widget(world, at);
    }
    return has_flat;
}

static void look_as_the_game(tn_viewport *viewport, tn_world *world)
{
    tn_vec3 low = {INFINITY, INFINITY, INFINITY}, high = tn_vec3_scale(low, -1);
    tn_view camera;
    bool has_camera = tn_active_view(world, 0, &camera);
    viewport->editor->options.is_flat = looks_flat(world, has_camera ? &camera : NULL);
    viewport->orbits[0] = (tn_orbit){.yaw = 30, .pitch = -25, .distance = 12};
    viewport->orbits[1] = (tn_orbit){.distance = 10};
    tn_enclose_family(world, TN_NO_OBJECT, &low, &high);
    frame(viewport, low, high);
    if (has_camera && camera.lens.orthographic)
        viewport->orbits[1] = (tn_orbit){{camera.position.x, camera.position.y, 0},
                                         .distance = 1.25f * camera.lens.height};
    if (!has_camera || camera.lens.orthographic)
        return;
    // A little behind and above, so that there is more to see than the player would.
    tn_euler angles = tn_quat_to_euler(camera.rotation);
    float distance = fminf(viewport->orbits[0].distance / 2, 12);
    viewport->orbits[0] =
        (tn_orbit){tn_along(camera.position, forward_of(camera.rotation), distance), angles.y,
                   tn_clamp(angles.x, -89, -20), 2 * distance};
}

void tn_viewport_aim(tn_viewport *viewport)
{
    const tn_editor *editor = viewport->editor;
    tn_world *world = tn_editor_world(editor);
    if (world && strcmp(viewport->aimed_screen, editor->session->screen_name) != 0) {
        memcpy(viewport->aimed_screen, editor->session->screen_name, sizeof viewport->aimed_screen);
        look_as_the_game(viewport, world);
    }
    viewport->view = view_of(tn_viewport_orbit(viewport), editor->options.is_flat);
    viewport->is_own_view = editor->mode == TN_EDITING || editor->options.uses_own_camera;
    viewport->has_tools =
        world && (viewport->is_own_view ||
                  (editor->mode == TN_PAUSED && tn_active_view(world, 0, &viewport->view)));
}

static void turn(tn_orbit *orbit, const tn_mouse *mouse)
{
    orbit->yaw = remainderf(orbit->yaw - mouse->dx * DEGREES_PER_PIXEL, 360);
    orbit->pitch = tn_clamp(orbit->pitch - mouse->dy * DEGREES_PER_PIXEL, -89.9f, 89.9f);
}

static float between_keys(const char *less, const char *more)
{
    return (float)tn_gui_key_down(more) - (float)tn_gui_key_down(less);
}

static void fly(tn_viewport *viewport, tn_orbit *orbit, const tn_mouse *mouse)
{
    tn_vec3 eye = eye_of(orbit);
    turn(orbit, mouse);
    tn_quat rotation = rotation_of(orbit);
    tn_vec3 way =
        tn_quat_rotate(rotation, (tn_vec3){between_keys("A", "D"), 0, between_keys("W", "S")});
    way.y += between_keys("Q", "E");
    float speed = fmaxf(orbit->distance, 2) * (tn_gui_shift() ? 3 : 1);
    eye = tn_along(eye, way, speed * fminf(mouse->seconds, 0.1f));
    orbit->focus = tn_along(eye, forward_of(rotation), orbit->distance);
    tn_editor_redraw(viewport->editor);
}

// What is under the pointer stays there.
static void zoom(const tn_viewport *viewport, tn_orbit *orbit, float notches)
{
    float distance = tn_clamp(orbit->distance * powf(0.85f, notches), 0.05f, 20000);
    tn_vec3 held;
    if (tn_meet_plane(tn_viewport_sight(viewport, viewport->pointer), orbit->focus,
                      forward_of(viewport->view.rotation), &held))
        orbit->focus = tn_vec3_lerp(held, orbit->focus, distance / orbit->distance);
    orbit->distance = distance;
}

void tn_viewport_steer(tn_viewport *viewport, const tn_mouse *mouse)
{
    tn_orbit *orbit = tn_viewport_orbit(viewport);
    if (viewport->is_hovered && mouse->wheel != 0)
        zoom(viewport, orbit, mouse->wheel);
    if (viewport->gesture == TN_GESTURE_ORBIT)
        turn(orbit, mouse);
    else if (viewport->gesture == TN_GESTURE_FLY)
        fly(viewport, orbit, mouse);
    else if (viewport->gesture == TN_GESTURE_PAN)
        orbit->focus =
            tn_along(orbit->focus,
                     tn_quat_rotate(viewport->view.rotation, (tn_vec3){-mouse->dx, mouse->dy, 0}),
                     tn_metres_per_pixel(viewport, orbit->focus));
}
