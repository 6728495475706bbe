// The stock service tn_saves: a file for each slot, in one folder.
#include "state/save.h"

#include "base/file.h"
#include "game/game.h"

#include <tenon/strings.h>

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char ending[] = ".save";

static bool fail(const tn_game *game, const char *verb, const char *path)
{
    return tn_game_fail(game, strcmp(verb, "read") == 0 ? "cannot-read" : "cannot-write",
                        "cannot %s '%s': %s", verb, path, strerror(errno));
}

static bool has_folder(const tn_game *game)
{
    return game->slots.folder ||
           tn_game_fail(game, "no-slots",
                        "there is no folder for saves: neither XDG_DATA_HOME nor HOME is set");
}

static bool find_path(const tn_game *game, const char *slot, char path[PATH_MAX])
{
    return has_folder(game) &&
           (snprintf(path, PATH_MAX, "%s/%s%s", game->slots.folder, slot, ending) < PATH_MAX ||
            tn_game_fail(game, "limit", "the path of slot '%s' is too long", slot));
}

static bool write_slot(void *game, const char *slot, const void *bytes, size_t size)
{
    char path[PATH_MAX];
    return find_path(game, slot, path) &&
           ((tn_make_way(path, 0700) && tn_write_file(path, bytes, size)) ||
            fail(game, "write", path));
}

static bool read_slot(void *game, const char *slot, tn_writer *bytes)
{
    char path[PATH_MAX];
    tn_text file = {.allocator = bytes->allocator};
    bool read = find_path(game, slot, path) &&
                (tn_read_file(path, TN_LARGEST_SAVE, &file) || fail(game, "read", path));
    tn_write_bytes(bytes, file.bytes, file.length);
    tn_text_free(&file);
    return read;
}

static bool remove_slot(void *game, const char *slot)
{
    char path[PATH_MAX];
    return find_path(game, slot, path) &&
           (unlink(path) == 0 || errno == ENOENT || fail(game, "delete", path));
}

// Cuts the ending off. False for a file that is no slot.
static bool name_slot(char *file)
{
    char *dot = strrchr(file, '.');
    if (!dot || strcmp(dot, ending) != 0)
        return false;
    *dot = '\0';
    return tn_is_slot_name(file);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool list_slots(void *context, tn_slot_visitor *visit, void *visitor_context)
{
    const tn_game *game = context;
    DIR *folder = game->slots.folder ? opendir(game->slots.folder) : NULL;
    if (!folder)
        return !game->slots.folder || errno == ENOENT || fail(game, "read", game->slots.folder);
    tn_arena texts = {.allocator = game->allocator};
    tn_array(char *) names = {0};
    bool whole = true;
    for (const struct dirent *entry; whole && (entry = readdir(folder));) {
        char *name = tn_arena_text(&texts, entry->d_name);
        whole = name && (!name_slot(name) || tn_array_push(game->allocator, &names, name));
    }
    closedir(folder);
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, by_name);
    for (uint32_t i = 0; whole && i < names.count; i++)
        visit(visitor_context, names.items[i]);
    tn_array_free(game->allocator, &names);
    tn_arena_free(&texts);
    return whole || tn_game_out_of_memory(game);
}

// Any name gives one folder of its own: what a path would take otherwise is spelled as "%2F".
static void add_folder_name(tn_text *path, const char *name)
{
    tn_text_add(path, name && *name ? "" : "%");
    for (const char *at = name; at && *at; at++) {
        if ((unsigned char)*at < ' ' || strchr("/\\:%", *at) || (*at == '.' && at == name))
            tn_text_printf(path, "%%%02X", *at);
        else
            tn_text_add_char(path, *at);
    }
}

// It stays empty when the environment names no such folder.
static void add_usual_folder(tn_text *path, const char *name)
{
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && *data == '/')
        tn_text_printf(path, "%s/tenon/", data);
    else if (home && *home)
        tn_text_printf(path, "%s/.local/share/tenon/", home);
    else
        return;
    add_folder_name(path, name);
    tn_text_add(path, "/saves");
}

bool tn_open_slots_named(tn_game *game, const char *folder, const char *name)
{
    tn_text path = {.allocator = game->allocator};
    if (folder)
        tn_text_add(&path, *folder ? folder : ".");
    else
        add_usual_folder(&path, name);
    const char *kept =
        tn_constant_text(game->registry, tn_constant_string(game->registry, tn_text_get(&path)));
    bool failed = path.failed || (path.length && !*kept);
    tn_text_free(&path);
    if (failed)
        return tn_game_out_of_memory(game);

    game->slots.folder = *kept ? kept : NULL;
    return tn_offer_slots(game, (tn_saves){write_slot, read_slot, remove_slot, list_slots, game});
}

bool tn_open_slots(tn_game *game, const char *folder)
{
    return game && tn_open_slots_named(game, folder, game->options.name);
}
