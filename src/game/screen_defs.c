// The screens that a game has declared.
#include "game/game.h"

#include <string.h>

tn_screen_def tn_default_screen_def(void)
{
    return (tn_screen_def){.flags = {.visible = true, .render_types = TN_RENDER_ALL}};
}

static tn_screen_def *find_def(const tn_screens *screens, const char *name)
{
    tn_each_candidate (i, &screens->names, tn_hash_text(name))
        if (strcmp(screens->declared.items[i]->name, name) == 0)
            return screens->declared.items[i];
    return NULL;
}

bool tn_declare_screen(tn_game *game, const tn_screen_def *def)
{
    if (!game)
        return false;
    if (!def || !def->name || !*def->name)
        return tn_error(game->diagnostics, def ? def->at : TN_NOWHERE, "bad-name",
                        "a screen needs a name");
    if (strpbrk(def->name, " \t\r\n"))
        return tn_error(game->diagnostics, def->at, "bad-name",
                        "the name of screen '%s' must have no spaces", def->name);
    const tn_screen_def *first = tn_find_screen_def(game, def->name);
    if (first) {
        tn_error(game->diagnostics, def->at, "duplicate-name", "there is already a screen '%s'",
                 def->name);
        if (first->at.file)
            tn_note(game->diagnostics, first->at, "the first is declared here");
        return false;
    }

    tn_screens *screens = &game->screens;
    size_t name_size = strlen(def->name) + 1;
    bool reserved =
        tn_array_reserve(game->allocator, &screens->declared, screens->declared.count + 1) &&
        tn_index_reserve(game->allocator, &screens->names, screens->declared.count + 1);
    tn_screen_def *copy = reserved ? tn_alloc(game->allocator, sizeof *copy + name_size) : NULL;
    if (!copy)
        return tn_game_out_of_memory(game);
    *copy = *def;
    copy->name = memcpy(copy + 1, def->name, name_size);
    (void)tn_index_add(game->allocator, &screens->names, tn_hash_text(def->name),
                       screens->declared.count);
    screens->declared.items[screens->declared.count++] = copy;
    return true;
}

bool tn_redeclare_screen(tn_game *game, const tn_screen_def *def)
{
    tn_screen_def *known = find_def(&game->screens, def->name);
    if (!known)
        return tn_declare_screen(game, def);
    const char *name = known->name;
    *known = *def;
    known->name = name;
    return true;
}

const tn_screen_def *tn_find_screen_def(const tn_game *game, const char *name)
{
    return game && name ? find_def(&game->screens, name) : NULL;
}

const tn_screen_def *tn_screen_def_at(const tn_game *game, int index)
{
    return game && (uint32_t)index < game->screens.declared.count
               ? game->screens.declared.items[index]
               : NULL;
}

void tn_screen_defs_free(tn_game *game)
{
    tn_screens *screens = &game->screens;
    tn_each (def, &screens->declared)
        tn_free(game->allocator, *def, sizeof **def + strlen((*def)->name) + 1);
    tn_array_free(game->allocator, &screens->declared);
    tn_index_free(game->allocator, &screens->names);
}
