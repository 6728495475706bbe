#include "state/save.h"

#include "base/file.h"
#include "game/snapshot.h"

#include <errno.h>
#include <string.h>

bool tn_game_save_bytes(tn_game *game, tn_writer *out)
{
    if (!tn_game_is_at_rest(game, "save"))
        return false;
    if (!out)
        return tn_game_fail(game, "null", "cannot save: the writer is NULL");
    tn_writer payload = {.allocator = game->allocator};
    tn_write_payload(game, &payload);
    bool fits = payload.size <= TN_LARGEST_SAVE;
    bool sealed = fits && !payload.failed && tn_seal_save(payload.bytes, payload.size, out);
    tn_writer_free(&payload);
    if (!fits)
        return tn_game_fail(game, "limit", "cannot save: the game is over the limit of 2 GiB");
    return sealed || tn_game_out_of_memory(game);
}

bool tn_game_load_bytes(tn_game *game, const void *bytes, size_t size, const char *source)
{
    if (!tn_game_is_at_rest(game, "load a save"))
        return false;
    source = source ? source : "the save";
    tn_writer payload = {.allocator = game->allocator};
    bool loaded = tn_unseal_save(bytes, bytes ? size : 0, source, game->diagnostics, &payload) &&
                  tn_load_payload(game, payload.bytes, payload.size, source, NULL);
    tn_writer_free(&payload);
    return loaded;
}

static bool has_path(const tn_game *game, const char *path)
{
    return game && (path || tn_game_fail(game, "null", "the path of a save is NULL"));
}

bool tn_game_save(tn_game *game, const char *path)
{
    if (!has_path(game, path))
        return false;
    tn_writer save = {.allocator = game->allocator};
    bool saved =
        tn_game_save_bytes(game, &save) &&
        (tn_write_file(path, save.bytes, save.size) ||
         tn_game_fail(game, "cannot-write", "cannot write '%s': %s", path, strerror(errno)));
    tn_writer_free(&save);
    return saved;
}

bool tn_game_load(tn_game *game, const char *path)
{
    if (!has_path(game, path))
        return false;
    tn_text save = {.allocator = game->allocator};
    char source[512];
    snprintf(source, sizeof source, "'%s'", path);
    bool loaded = tn_read_file(path, TN_LARGEST_SAVE, &save)
                      ? tn_game_load_bytes(game, save.bytes, save.length, source)
                      : tn_game_fail(game, errno == ENOENT ? "missing-file" : "cannot-read",
                                     "cannot load %s: %s", source, strerror(errno));
    tn_text_free(&save);
    return loaded;
}

bool tn_offer_slots(tn_game *game, tn_saves saves)
{
    game->slots.encode = tn_game_save_bytes;
    game->slots.decode = tn_game_load_bytes;
    game->slots.own = saves;
    return tn_services_get(game->services, tn_saves) ||
           tn_services_add(game->services, tn_saves, &game->slots.own);
}
