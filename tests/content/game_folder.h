// A game's folder with a tn_content on it. Closing it checks that all memory came back.
#pragma once

#include "support/allocator.h"
#include "support/files.h"
#include "support/test.h"

#include <tenon/content.h>

typedef struct game_folder {
    const char *outside; // The folder above the game's.
    const char *path;
    test_allocator heap;
    tn_diagnostics *diagnostics;
    tn_content *content;
} game_folder;

// With a NULL path it makes an empty folder.
void game_folder_open(game_folder *game, const char *path);
void game_folder_close(game_folder *game);
// Runs a test with an empty folder in the file's `game`.
#define FRESH(test) \
    cmocka_unit_test_prestate_setup_teardown(test, game_folder_set_up, game_folder_tear_down, &game)
int game_folder_set_up(void **state);
int game_folder_tear_down(void **state);

// Calls `visit` with the path from `root` of each file below it that has one of the extensions,
// and returns how many there were.
int each_file(const char *root, const char *extensions, void (*visit)(game_folder *, const char *),
              game_folder *game);
