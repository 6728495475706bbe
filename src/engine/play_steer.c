// <steer>: plays as a person would, by looking where things are. A script that steers does not
// break when a change to the level or to physics moves its player by a hand's breadth.
#include "engine/engine.h"

#include "reflect/values.h"
#include "scene/address.h"
#include "scene/target.h"

#include <tenon/components/physics.h>

#include <inttypes.h>
#include <string.h>

// Degrees off course at which a driver turns the wheel all the way.
#define FULL_LOCK 25.0f

bool tn_play_read_point(const char *text, tn_vec3 *point)
{
    return tn_value_parse(&(tn_value_home){0}, &(tn_field){.kind = TN_KIND_VEC3}, TN_WHOLE, text,
                          point, &(tn_problem){0});
}

static void check_object(const tn_play *script, const tn_play_step *step, tn_engine *engine,
                         const char *attribute)
{
    const char *path = tn_xml_value(step->element, attribute);
    tn_location at = tn_play_value_at(script, step, attribute);
    if (strchr(path, '.')) {
        tn_error(script->diagnostics, at, "bad-value", "'%s' is not %s", path,
                 path == step->goal ? "an object, or a point as x y z" : "an object");
        return;
    }
    tn_text address = {0};
    tn_text_printf(&address, "%s.world_position", path);
    tn_address_check(engine->scene, tn_text_get(&address), false, NULL, at, script->diagnostics);
    tn_text_free(&address);
}

void tn_play_check_goal(const tn_play *script, const tn_play_step *step, tn_engine *engine,
                        const char *attribute)
{
    if (!tn_play_read_point(step->goal, &(tn_vec3){0}))
        check_object(script, step, engine, attribute);
}

void tn_play_check_steering(const tn_play *script, const tn_play_step *step, tn_engine *engine)
{
    if (step->object)
        check_object(script, step, engine, "object");
    if (step->goal)
        tn_play_check_goal(script, step, engine, "to");
}

bool tn_play_find(tn_game *game, const char *path, tn_target *target)
{
    for (int i = tn_screen_count(game); i-- > 0;) {
        target->world = tn_screen_world(tn_screen_at(game, i));
        target->object = tn_find(target->world, TN_NO_OBJECT, path);
        if (!TN_IS_NULL(target->object))
            return true;
    }
    return tn_find_on_named_screen(game, path, target);
}

static void lean(tn_game *game, const tn_play_step *step, float ahead, float aside)
{
    tn_actions *actions = tn_game_actions(game);
    tn_actions_hold(actions, step->player, "forward", tn_clamp(ahead, 0, 1));
    tn_actions_hold(actions, step->player, "back", tn_clamp(-ahead, 0, 1));
    tn_actions_hold(actions, step->player, "right", tn_clamp(aside, 0, 1));
    tn_actions_hold(actions, step->player, "left", tn_clamp(-aside, 0, 1));
}

static void head_for(tn_game *game, const tn_play_step *step, tn_target steered, tn_vec3 way)
{
    tn_vec3 back = tn_world_transform(steered.world, steered.object).z;
    tn_vec3 forward = step->drives ? tn_vec3_normalize((tn_vec3){-back.x, 0, -back.z})
                                   : tn_player_forward(steered.world, step->player);
    tn_vec3 right = {-forward.z, 0, forward.x};
    float ahead = tn_vec3_dot(way, forward), aside = tn_vec3_dot(way, right);
    if (step->drives)
        lean(game, step, step->strength, tn_degrees(atan2f(aside, ahead)) / FULL_LOCK);
    else
        lean(game, step, step->strength * ahead, step->strength * aside);
}

// The steps that follow count on being there, so they are dropped.
static bool give_up(tn_play *script)
{
    script->next = script->steps.count - 1;
    return true;
}

bool tn_play_steer(tn_play *script, const tn_play_step *step, tn_engine *engine, bool out_of_time)
{
    tn_game *game = engine->game;
    tn_location at = tn_xml_at(script->xml, step->element);
    tn_target steered, goal;
    tn_vec3 place;
    lean(game, step, 0, 0);
    if (!tn_play_find(game, step->object, &steered)) {
        tn_error(script->diagnostics, at, "unknown-object", "no active screen has an object '%s'",
                 step->object);
        return give_up(script);
    }
    if (!tn_play_read_point(step->goal, &place)) {
        if (!tn_play_find(game, step->goal, &goal))
            return true;
        place = tn_world_position(goal.world, goal.object);
    }
    tn_vec3 here = tn_world_position(steered.world, steered.object),
            way = {place.x - here.x, 0, place.z - here.z};
    float distance = tn_vec3_length(way);
    if (distance <= step->within)
        return true;
    if (out_of_time)
        tn_error(script->diagnostics, at, "expect-failed",
                 "expected %s to reach %s, but after tick %" PRIu64
                 " it is %.1f m away, at %.1f %.1f %.1f",
                 step->object, step->goal, tn_game_clock(game)->ticks, (double)distance,
                 (double)here.x, (double)here.y, (double)here.z);
    else
        head_for(game, step, steered, tn_vec3_normalize(way));
    return out_of_time && give_up(script);
}
