// Takes a snapshot of a game and goes back to it, and then goes back with the history instead.
#include <tenon/core.h>

typedef struct {
    int32_t total;
} Dice;

TN_COMPONENT(Dice, "What the croupier has thrown.",
    TN_FIELD(total, "The sum of all throws."));

static void croupier_update(tn_system *system, const tn_tick *tick)
{
    Dice *dice = tn_system_state(system);
    dice->total += 1 + (int32_t)(tn_random_bits(tick->world) % 6);
}

static const tn_system_type croupier = {
    .name = "Croupier",
    .size = sizeof(Dice),
    .state = TN_TYPE(Dice),
    .update = croupier_update,
};

static void play(tn_game *game, int ticks)
{
    while (ticks-- > 0)
        tn_game_tick(game);
    const Dice *dice = tn_system_state(tn_systems_find(tn_game_systems(game), &croupier));
    printf("tick %d: %d\n", (int)tn_game_clock(game)->ticks, dice->total);
}

int main(void)
{
    tn_game *game = tn_game_create(NULL);
    tn_systems_add_new(tn_game_systems(game), &croupier);
    play(game, 10);

    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    tn_game_snapshot(game, snapshot);
    play(game, 50);
    tn_game_restore(game, snapshot);
    play(game, 50);
    tn_snapshot_destroy(snapshot);

    tn_history_def history = tn_default_history_def();
    tn_game_keep_history(game, &history);
    play(game, 100);
    tn_game_seek(game, tn_history_last(game) - 45);
    play(game, 45);

    tn_diagnostics_print(tn_game_diagnostics(game), stdout);
    tn_game_destroy(game);
}

// It prints:
//     tick 10: 33
//     tick 60: 190
//     tick 60: 190
//     tick 160: 568
//     tick 160: 568
