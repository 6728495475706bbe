// A play script's steps, checked against a game and then run on it.
#include "engine/engine.h"

#include "base/name.h"

#include <inttypes.h>
#include <string.h>

typedef struct action_list {
    const char *rest;
    char name[128];
} action_list;

static bool next_action(action_list *list)
{
    size_t length;
    const char *word = list->rest ? tn_next_word(&list->rest, &length) : NULL;
    if (word)
        snprintf(list->name, sizeof list->name, "%.*s", (int)TN_MIN(length, sizeof list->name - 1),
                 word);
    return word != NULL;
}

static void check_screen(const tn_play *script, const tn_game *game, const tn_xml_element *element)
{
    const tn_xml_attribute *name = tn_xml_find(element, "screen");
    if (tn_find_screen_def(game, name->value))
        return;
    tn_suggestion suggestion = {.wrong = name->value};
    for (int i = 0; tn_screen_def_at(game, i); i++)
        tn_suggest(&suggestion, tn_screen_def_at(game, i)->name);
    tn_error(script->diagnostics, tn_xml_value_at(script->xml, element, name), "unknown-screen",
             "there is no screen '%s'%s", name->value, suggestion.text);
}

bool tn_play_check(tn_play *script, tn_engine *engine)
{
    if (!engine->scene)
        return false;
    uint64_t errors = tn_diagnostics_errors(script->diagnostics);
    const tn_actions *actions = tn_game_actions(engine->game);
    if (script->screen)
        check_screen(script, engine->game, tn_xml_root(script->xml));
    tn_each (step, &script->steps) {
        for (action_list list = {.rest = step->actions}; next_action(&list);)
            if (tn_actions_find(actions, list.name) < 0)
                tn_actions_require(actions, list.name, tn_play_value_at(script, step, "action"));
        if (step->screen)
            check_screen(script, engine->game, step->element);
        if (step->verb == TN_PLAY_STEER)
            tn_play_check_steering(script, step, engine);
        if (step->verb == TN_PLAY_POINT || step->verb == TN_PLAY_CLICK)
            tn_play_check_aim(script, step, engine);
        if (step->address)
            tn_play_check_expectation(script, step, engine);
    }
    script->faulty |= errors != tn_diagnostics_errors(script->diagnostics);
    return !script->faulty;
}

static bool expect_screen(const tn_play *script, const tn_play_step *step, tn_game *game,
                          bool out_of_time)
{
    const char *top = tn_screen_name(tn_top_screen(game));
    bool holds = strcmp(top, step->screen) == 0;
    if (!holds && out_of_time)
        tn_error(script->diagnostics, tn_xml_at(script->xml, step->element), "expect-failed",
                 "expected the screen '%s' on top, but after tick %" PRIu64 " it is '%s'",
                 step->screen, tn_game_clock(game)->ticks, top);
    return holds || out_of_time;
}

// The steps that last until something is so are asked before each of their ticks, and after the
// last.
static bool is_settled(tn_play *script, const tn_play_step *step, tn_engine *engine)
{
    bool out_of_time = !script->ticks_left;
    if (step->verb == TN_PLAY_STEER)
        return tn_play_steer(script, step, engine, out_of_time);
    if (step->picture)
        tn_play_expect_picture(script, step, engine);
    if (step->verb != TN_PLAY_EXPECT || step->picture)
        return out_of_time;
    return step->screen ? expect_screen(script, step, engine->game, out_of_time)
                        : tn_play_expect(script, step, engine, out_of_time);
}

static void hold(const tn_play_step *step, tn_actions *actions, float strength)
{
    for (action_list list = {.rest = step->actions}; next_action(&list);)
        tn_actions_hold(actions, step->player, list.name, strength);
}

static void begin_step(const tn_play *script, const tn_play_step *step, tn_engine *engine)
{
    tn_actions *actions = tn_game_actions(engine->game);
    switch (step->verb) {
    case TN_PLAY_HOLD:
        if (step->ticks)
            hold(step, actions, step->strength);
        break;
    case TN_PLAY_PRESS:
        for (action_list list = {.rest = step->actions}; next_action(&list);)
            tn_actions_press(actions, step->player, list.name);
        break;
    case TN_PLAY_CLICK:
        if (tn_play_aim(script, step, engine))
            tn_actions_press(actions, 1, "click");
        break;
    case TN_PLAY_POINT: tn_play_aim(script, step, engine); break;
    case TN_PLAY_SCREENSHOT: tn_engine_write_screenshot(engine, step->file); break;
    case TN_PLAY_STEER:
    case TN_PLAY_EXPECT:
    case TN_PLAY_WAIT:
    case TN_PLAY_VERB_COUNT: break;
    }
}

bool tn_play_resume(tn_play *script, tn_engine *engine)
{
    while (!script->ticks_left && script->next < script->steps.count) {
        const tn_play_step *step = &script->steps.items[script->next];
        begin_step(script, step, engine);
        script->ticks_left = step->ticks;
        if (is_settled(script, step, engine)) {
            script->ticks_left = 0;
            script->next++;
        }
    }
    return script->ticks_left > 0;
}

void tn_play_count_tick(tn_play *script, tn_engine *engine)
{
    if (!script->ticks_left)
        return;
    script->ticks_left--;
    const tn_play_step *step = &script->steps.items[script->next];
    if (!is_settled(script, step, engine))
        return;
    script->ticks_left = 0;
    script->next++;
    if (step->verb == TN_PLAY_HOLD)
        hold(step, tn_game_actions(engine->game), 0);
}

void tn_play_report_unfinished(const tn_play *script, uint64_t ticks, bool on_purpose)
{
    for (uint32_t i = script->next; i < script->steps.count; i++) {
        const tn_play_step *step = &script->steps.items[i];
        if (step->verb != TN_PLAY_EXPECT && step->verb != TN_PLAY_SCREENSHOT)
            continue;
        tn_location at = tn_xml_at(script->xml, step->element);
        if (on_purpose)
            tn_warning(script->diagnostics, at, "script-unfinished",
                       "the run stops after tick %" PRIu64 ", before this step", ticks);
        else
            tn_error(script->diagnostics, at, "script-unfinished",
                     "the game ended after tick %" PRIu64 ", before this step", ticks);
        return;
    }
}
