#include <tenon/input_sources.h>

#include "game/game.h"

#include <string.h>

tn_input_source tn_game_input(tn_game *game)
{
    if (!game)
        return (tn_input_source){0};
    const tn_input_source *source = tn_services_get(game->services, tn_input_source);
    return source ? *source : tn_device_input(game);
}

bool tn_game_set_input(tn_game *game, tn_input_source source)
{
    if (!game)
        return false;
    if (!source.sample)
        return tn_game_fail(game, "bad-argument", "an input source needs a sample function");
    game->own_input = source;
    if (tn_services_get(game->services, tn_input_source) == &game->own_input)
        return true;
    tn_services_remove(game->services, tn_input_source);
    return tn_services_add(game->services, tn_input_source, &game->own_input);
}

static void sample_actions(void *actions, tn_input *input)
{
    tn_input devices;
    tn_actions_sample(actions, &devices);
    memcpy(input->players, devices.players, sizeof input->players);
    input->pointer = devices.pointer;
    input->view_size = devices.view_size;
}

tn_input_source tn_device_input(tn_game *game)
{
    return game ? (tn_input_source){sample_actions, &game->actions} : (tn_input_source){0};
}

void tn_player_input_hold(tn_player_input *player, uint64_t held, uint64_t held_before)
{
    if (!player)
        return;
    player->held = held;
    player->pressed = held & ~held_before;
    player->released = held_before & ~held;
    for (int i = 0; i < TN_MAX_ACTIONS; i++)
        player->values[i] = (float)(held >> i & 1);
}
