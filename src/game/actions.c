#include "game/actions.h"

#include "base/alloc.h"
#include "base/name.h"

#include <string.h>

static const char *const stock_actions[] = {
    "forward", "back",  "left",      "right",      "jump",     "use",
    "pause",   "ui_up", "ui_down",   "ui_left",    "ui_right", "ui_accept",
    "ui_back", "click", "look_left", "look_right", "look_up",  "look_down",
};

void tn_actions_init(tn_actions *actions, tn_diagnostics *diagnostics)
{
    *actions = (tn_actions){.diagnostics = diagnostics, .view_size = {1280, 720}};
    for (size_t i = 0; i < TN_COUNT_OF(stock_actions); i++)
        tn_actions_declare(actions, stock_actions[i], TN_NOWHERE);
}

static bool is_one_word(const char *name)
{
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at <= ' ')
            return false;
    return name[strspn(name, "_-")] != '\0';
}

int tn_actions_declare(tn_actions *actions, const char *name, tn_location at)
{
    if (!actions)
        return -1;
    int index = tn_actions_find(actions, name);
    if (index >= 0)
        return index;
    if (!name || !is_one_word(name) || strlen(name) > TN_MAX_ACTION_NAME) {
        tn_error(actions->diagnostics, at, "bad-name",
                 "an action's name is one word of at most %d bytes, and '%s' is not",
                 TN_MAX_ACTION_NAME, name ? name : "");
        return -1;
    }
    if (actions->count == TN_MAX_ACTIONS) {
        tn_error(actions->diagnostics, at, "limit",
                 "action '%s' is past the limit of %d actions, the stock ones included", name,
                 TN_MAX_ACTIONS);
        return -1;
    }
    memcpy(actions->names[actions->count], name, strlen(name) + 1);
    actions->hashes[actions->count] = tn_name_hash(name);
    return actions->count++;
}

int tn_actions_find(const tn_actions *actions, const char *name)
{
    if (!actions || !name)
        return -1;
    uint32_t hash = tn_name_hash(name);
    for (int i = 0; i < actions->count; i++)
        if (actions->hashes[i] == hash && tn_name_equal(actions->names[i], name))
            return i;
    return -1;
}

int tn_actions_require(const tn_actions *actions, const char *name, tn_location at)
{
    if (!actions)
        return -1;
    int index = tn_actions_find(actions, name);
    if (index < 0) {
        tn_suggestion suggestion = {.wrong = name ? name : ""};
        for (int i = 0; i < actions->count; i++)
            tn_suggest(&suggestion, actions->names[i]);
        tn_error(actions->diagnostics, at, "unknown-action", "there is no action '%s'%s",
                 suggestion.wrong, suggestion.text);
    }
    return index;
}

int tn_actions_count(const tn_actions *actions)
{
    return actions ? actions->count : 0;
}

const char *tn_actions_name(const tn_actions *actions, int index)
{
    return index >= 0 && index < tn_actions_count(actions) ? actions->names[index] : NULL;
}

int tn_actions_locate(const tn_actions *actions, int player, const char *action)
{
    if (player >= 1 && player <= TN_MAX_PLAYERS)
        return tn_actions_require(actions, action, TN_NOWHERE);
    tn_error(actions->diagnostics, TN_NOWHERE, "unknown-player",
             "there is no player %d; players count from 1 to %d", player, TN_MAX_PLAYERS);
    return -1;
}

static void latch(tn_action_latches *latches, int index)
{
    uint64_t bit = UINT64_C(1) << index;
    float value = tn_stronger(latches->by_device[index], latches->by_script[index]);
    if (value == 0) {
        latches->down &= ~bit;
        return;
    }
    latches->went_down |= bit & ~latches->down;
    latches->down |= bit;
    latches->latest[index] = value;
}

void tn_actions_set_by_device(tn_actions *actions, int player, int index, float value)
{
    actions->players[player - 1].by_device[index] = value;
    latch(&actions->players[player - 1], index);
}

bool tn_actions_hold(tn_actions *actions, int player, const char *action, float value)
{
    if (!actions)
        return false;
    int index = tn_actions_locate(actions, player, action);
    if (index < 0)
        return false;
    if (!(fabsf(value) <= 1))
        return tn_error(actions->diagnostics, TN_NOWHERE, "out-of-range",
                        "the value of action '%s' must be from -1 to 1", action);
    actions->players[player - 1].by_script[index] = value;
    latch(&actions->players[player - 1], index);
    return true;
}

bool tn_actions_press(tn_actions *actions, int player, const char *action)
{
    if (!actions)
        return false;
    int index = tn_actions_locate(actions, player, action);
    if (index < 0)
        return false;
    tn_action_latches *latches = &actions->players[player - 1];
    uint64_t bit = UINT64_C(1) << index;
    latches->went_down |= bit;
    if (!(latches->down & bit))
        latches->latest[index] = 1;
    return true;
}

void tn_actions_point(tn_actions *actions, tn_vec2 position)
{
    if (!actions)
        return;
    tn_pointer *pointer = &actions->pointer;
    if (pointer->present) {
        pointer->motion.x += position.x - pointer->position.x;
        pointer->motion.y += position.y - pointer->position.y;
    }
    pointer->position = position;
    pointer->present = true;
}

void tn_actions_leave(tn_actions *actions)
{
    if (actions)
        actions->pointer.present = false;
}

void tn_actions_move(tn_actions *actions, tn_vec2 motion, float wheel)
{
    if (!actions)
        return;
    actions->pointer.motion.x += motion.x;
    actions->pointer.motion.y += motion.y;
    actions->pointer.wheel += wheel;
}

void tn_actions_set_view_size(tn_actions *actions, tn_vec2 size)
{
    if (actions)
        actions->view_size = size;
}

tn_vec2 tn_actions_view_size(const tn_actions *actions)
{
    return actions ? actions->view_size : (tn_vec2){0};
}

void tn_actions_sample(tn_actions *actions, tn_input *input)
{
    if (!actions || !input)
        return;
    *input = (tn_input){.actions = actions,
                        .pointer = actions->pointer,
                        .view_size = actions->view_size,
                        .load = actions->load};
    actions->pointer.motion = (tn_vec2){0, 0};
    actions->pointer.wheel = 0;
    for (int i = 0; i < TN_MAX_PLAYERS; i++) {
        tn_action_latches *latches = &actions->players[i];
        tn_player_input *player = &input->players[i];
        player->pressed = latches->went_down;
        player->held = latches->down | latches->went_down;
        player->released = latches->sampled & (~player->held | player->pressed);
        for (uint64_t bits = player->held; bits; bits &= bits - 1)
            player->values[__builtin_ctzll(bits)] = latches->latest[__builtin_ctzll(bits)];
        latches->sampled = player->held;
        latches->went_down = 0;
    }
}
