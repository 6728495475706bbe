// Reading a frame of input by the names of its actions.
#include "game/actions.h"

typedef struct reading {
    bool held, pressed, released;
    float value;
} reading;

static reading read_action(const tn_input *input, int player, const char *action)
{
    reading result = {0};
    if (!input || !input->actions)
        return result;
    int first = player == TN_ANY_PLAYER ? 1 : player;
    int last = player == TN_ANY_PLAYER ? TN_MAX_PLAYERS : player;
    int index = tn_actions_locate(input->actions, first, action);
    if (index < 0)
        return result;
    for (int i = first - 1; i < last; i++) {
        result.held |= input->players[i].held >> index & 1;
        result.pressed |= input->players[i].pressed >> index & 1;
        result.released |= input->players[i].released >> index & 1;
        result.value = tn_stronger(result.value, input->players[i].values[index]);
    }
    return result;
}

bool tn_held(const tn_input *input, int player, const char *action)
{
    return read_action(input, player, action).held;
}

bool tn_pressed(const tn_input *input, int player, const char *action)
{
    return read_action(input, player, action).pressed;
}

bool tn_released(const tn_input *input, int player, const char *action)
{
    return read_action(input, player, action).released;
}

float tn_action_value(const tn_input *input, int player, const char *action)
{
    return read_action(input, player, action).value;
}

float tn_axis(const tn_input *input, int player, const char *negative, const char *positive)
{
    return tn_action_value(input, player, positive) - tn_action_value(input, player, negative);
}
