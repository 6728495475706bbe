// One release of a game writes a save, and the next, whose component has changed, loads it.
#include <tenon/core.h>
#include <tenon/save.h>

typedef struct {
    float dollars;
    int32_t buttons;
} Wallet;

TN_COMPONENT(Wallet, "Holds money, in the first release.",
    TN_FIELD(dollars, "How much.", .initial = 2.5),
    TN_FIELD(buttons, "What else has ended up in it."));

typedef struct {
    int32_t cents;
} Purse;

static void purse_migrate(Purse *self, tn_migration *old)
{
    tn_value dollars;
    if (tn_old_version(old) < 1 && tn_old_value(old, "dollars", &dollars))
        self->cents = (int32_t)lroundf(dollars.as.number * 100);
}

TN_COMPONENT(Purse, "Holds money.",
    TN_FIELD(cents, "How much."),
    TN_VERSION(1, TN_MIGRATE(purse_migrate), .was = "Wallet"));

static tn_game *release_with(const tn_type *type)
{
    tn_game *game = tn_game_create(NULL);
    tn_register(tn_game_registry(game), type, tn_game_diagnostics(game));
    return game;
}

int main(void)
{
    tn_game *game = release_with(TN_TYPE(Wallet));
    tn_world *world = tn_screen_world(tn_background_screen(game));
    tn_object player = tn_create(world, NULL);
    tn_add(world, player, Wallet);
    tn_writer save = {0};
    tn_game_save_bytes(game, &save);
    tn_game_destroy(game);

    game = release_with(TN_TYPE(Purse));
    world = tn_screen_world(tn_background_screen(game));
    if (tn_game_load_bytes(game, save.bytes, save.size, "the old save"))
        printf("%d cents\n", tn_get(world, player, Purse)->cents);
    tn_diagnostics_print(tn_game_diagnostics(game), stdout);
    tn_writer_free(&save);
    tn_game_destroy(game);
}

// It prints:
//     250 cents
//     warning: the old save: Wallet.buttons is dropped: there is no such field any more
