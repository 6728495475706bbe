// Where <point> and <click> put the pointer. A script that names a widget or a place does not break
// when the layout, the camera or the size of the view changes.
#include "engine/engine.h"

#include "render/camera.h"
#include "scene/address.h"
#include "scene/target.h"

#include <tenon/components/flat.h>
#include <tenon/query.h>
#include <tenon/render.h>

#include <inttypes.h>
#include <string.h>

// The address of a field that every widget has.
static const char *widget_address(const tn_play_step *step, tn_text *text)
{
    tn_text_printf(text, "%s%s.margin", step->widget, strchr(step->widget, '.') ? "" : ".Button");
    return tn_text_get(text);
}

static void check_widget(const tn_play *script, const tn_play_step *step, tn_engine *engine)
{
    tn_location at = tn_play_value_at(script, step, "widget");
    const char *class_name = strchr(step->widget, '.');
    tn_text text = {0};
    if (class_name)
        tn_text_add_bytes(&text, class_name + 1, strcspn(class_name + 1, ":"));
    const tn_type_info *info = tn_find_class(engine->registry, tn_text_get(&text));
    tn_text_clear(&text);
    if (!*step->widget || class_name != strrchr(step->widget, '.') ||
        (info && !tn_type_is(info, TN_TYPE(Widget))))
        tn_error(script->diagnostics, at, "bad-value",
                 "'%s' is not a widget; write object, object.Class or object.Class:name",
                 step->widget);
    else
        tn_address_check(engine->scene, widget_address(step, &text), false, NULL, at,
                         script->diagnostics);
    tn_text_free(&text);
}

void tn_play_check_aim(const tn_play *script, const tn_play_step *step, tn_engine *engine)
{
    if (step->widget)
        check_widget(script, step, engine);
    else if (step->goal)
        tn_play_check_goal(script, step, engine, "at");
}

// On the topmost screen where it shows.
static bool find_widget(tn_engine *engine, const tn_play_step *step, tn_vec2 view_size,
                        tn_vec2 *pixel)
{
    tn_text text = {0};
    tn_address address;
    bool parsed = tn_parse_address(engine->registry, widget_address(step, &text), TN_READ, &address,
                                   TN_NOWHERE, NULL);
    tn_text_free(&text);
    for (int i = tn_screen_count(engine->game); parsed && i-- > 0;) {
        tn_target target = {.world = tn_screen_world(tn_screen_at(engine->game, i))};
        target.object = tn_find(target.world, TN_NO_OBJECT, address.path);
        if ((TN_IS_NULL(target.object) &&
             !tn_find_on_named_screen(engine->game, address.path, &target)) ||
            !tn_screen_draws(tn_screen_of(target.world)) ||
            !tn_find_target_component(&address, &target))
            continue;
        tn_box box = tn_widget_box(target.world, target.component, view_size);
        *pixel = (tn_vec2){box.x + box.width / 2, box.y + box.height / 2};
        if (box.width > 0 && box.height > 0)
            return true;
    }
    return false;
}

// The topmost that has a camera, or a tile map to frame. All the others have the same view.
static tn_world *viewed_world(tn_game *game)
{
    for (int i = tn_screen_count(game); i-- > 0;) {
        tn_world *world = tn_screen_world(tn_screen_at(game, i));
        tn_query query = {.all = {TN_TYPE(TileMap)}};
        tn_run maps = tn_select(world, &query);
        if (tn_screen_draws(tn_screen_at(game, i)) &&
            (tn_active_view(world, 0, &(tn_view){0}) || tn_next(&maps)))
            return world;
    }
    return tn_screen_world(tn_top_screen(game));
}

static bool find_place(tn_game *game, const tn_play_step *step, tn_vec2 view_size, tn_vec2 *pixel)
{
    tn_target target;
    tn_vec3 point;
    if (tn_play_read_point(step->goal, &point))
        target.world = viewed_world(game);
    else if (tn_play_find(game, step->goal, &target))
        point = tn_world_position(target.world, target.object);
    else
        return false;
    // The main camera's part of a split picture starts at the top left corner.
    tn_rect area = tn_player_area(target.world, 0, (tn_size){(int)view_size.x, (int)view_size.y});
    tn_size size = {area.width, area.height};
    tn_view view;
    if (!tn_active_view(target.world, 0, &view))
        *pixel = tn_affine_2d_point(tn_plane_to_pixels(target.world, size, 1),
                                    (tn_vec2){point.x, point.y});
    else if (!tn_view_project(&view, size, point, pixel))
        return false;
    return pixel->x < (float)size.width && pixel->y < (float)size.height;
}

bool tn_play_aim(const tn_play *script, const tn_play_step *step, tn_engine *engine)
{
    tn_actions *actions = tn_game_actions(engine->game);
    tn_vec2 pixel = step->pointer, size = tn_actions_view_size(actions);
    if (step->widget || step->goal) {
        bool found = step->widget ? find_widget(engine, step, size, &pixel)
                                  : find_place(engine->game, step, size, &pixel);
        if (!(found && pixel.x >= 0 && pixel.x < size.x && pixel.y >= 0 && pixel.y < size.y))
            return tn_error(
                script->diagnostics, tn_xml_at(script->xml, step->element), "expect-failed",
                "expected '%s' to be in view, but after tick %" PRIu64 " it is not",
                step->widget ? step->widget : step->goal, tn_game_clock(engine->game)->ticks);
    }
    tn_actions_point(actions, pixel);
    return true;
}
