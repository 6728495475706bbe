#include "game_folder.h"

#include "content/folder.h"

#include <fts.h>
#include <stdlib.h>

void game_folder_open(game_folder *game, const char *path)
{
    game->outside = test_folder();
    test_write(game->outside, "game/game.xml", "<game/>");
    game->path = path ? path : test_path(game->outside, "game");
    game->diagnostics = tn_diagnostics_create(NULL);
    game->content = tn_content_create(
        &(tn_content_def){game->path, game->diagnostics, test_allocator_init(&game->heap)});
    assert_non_null(game->content);
}

void game_folder_close(game_folder *game)
{
    tn_content_destroy(game->content);
    tn_diagnostics_destroy(game->diagnostics);
    assert_all_freed(&game->heap);
}

int each_file(const char *root, const char *extensions, void (*visit)(game_folder *, const char *),
              game_folder *game)
{
    char *roots[] = {strdup(root), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL, NULL);
    int count = 0;
    for (const FTSENT *item; (item = fts_read(walk));) {
        if (item->fts_info == FTS_F && tn_path_has_extension(item->fts_path, extensions)) {
            visit(game, item->fts_path + strlen(root) + 1);
            count++;
        }
    }
    fts_close(walk);
    free(roots[0]);
    return count;
}

int game_folder_set_up(void **state)
{
    game_folder_open(*state, NULL);
    return 0;
}

int game_folder_tear_down(void **state)
{
    game_folder_close(*state);
    return 0;
}
