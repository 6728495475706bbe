// A service. The game saves its score through the interface Saves, and does not know the provider:
// a file when it is played, and memory when it is tested.
//
//     save_service FILE    plays, and saves to FILE
//     save_service         runs the test
#include <tenon/core.h>

#include <stdlib.h>

typedef struct Saves {
    bool (*write)(struct Saves *self, int score);
} Saves;

// The game's side: a component that needs the service.

typedef struct Checkpoint {
    int32_t score;
    tn_service saves;
} Checkpoint;

static void checkpoint_update(Checkpoint *self, const tn_tick *tick)
{
    self->score++;
    Saves *saves = tn_use(tick->world, self->saves, Saves);
    if (tn_pressed(tick->input, 1, "use") && !saves->write(saves, self->score))
        tn_fail(tick->world, tick->self, "could not save");
}

TN_COMPONENT(Checkpoint, "Counts a point each tick, and saves them when it is used.",
    TN_FIELD(score, "The points so far."),
    TN_NEEDS_SERVICE(saves, Saves),
    TN_UPDATE(checkpoint_update));

static bool play(Saves *provider)
{
    tn_game *game = tn_game_create(NULL);
    if (!game)
        return false;
    tn_services_add(tn_game_services(game), Saves, provider);
    tn_register(tn_game_registry(game), TN_TYPE(Checkpoint), tn_game_diagnostics(game));
    tn_world *world = tn_screen_world(tn_background_screen(game));
    tn_add(world, tn_create(world, NULL), Checkpoint);

    for (int tick = 1; tick <= 60; tick++) {
        if (tick == 42)
            tn_actions_press(tn_game_actions(game), 1, "use");
        tn_game_tick(game);
    }
    bool ok = tn_diagnostics_errors(tn_game_diagnostics(game)) == 0;
    tn_diagnostics_print(tn_game_diagnostics(game), stderr);
    tn_game_destroy(game);
    return ok;
}

// The real provider. It writes beside the file and renames, so a crash leaves the old save whole.

typedef struct FileSaves {
    Saves saves;
    const char *path;
} FileSaves;

static bool write_file(Saves *saves, int score)
{
    const char *path = ((FileSaves *)saves)->path;
    char draft[4096];
    if (snprintf(draft, sizeof draft, "%s.new", path) >= (int)sizeof draft)
        return false;
    FILE *file = fopen(draft, "w");
    if (!file)
        return false;
    bool written = fprintf(file, "score %d\n", score) > 0;
    return fclose(file) == 0 && written && rename(draft, path) == 0;
}

// The test's provider.

typedef struct MemorySaves {
    Saves saves;
    int writes, score;
} MemorySaves;

static bool write_memory(Saves *saves, int score)
{
    MemorySaves *self = (MemorySaves *)saves;
    self->writes++;
    self->score = score;
    return true;
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        FileSaves file = {{write_file}, argv[1]};
        return play(&file.saves) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    MemorySaves memory = {.saves = {write_memory}};
    bool passed = play(&memory.saves) && memory.writes == 1 && memory.score == 42;
    printf("saved %d time(s), with a score of %d\n", memory.writes, memory.score);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
