// The types of system that a game file can name.
#include "game/snapshot.h"

#include "base/name.h"

bool tn_register_system(tn_game *game, const tn_system_type *type)
{
    if (!game)
        return false;
    if (!type || !type->name || !*type->name)
        return tn_game_fail(game, "bad-argument", "a system type needs a name");
    const tn_system_type *known = tn_find_system_type(game, type->name);
    if (known)
        return known == type || tn_game_fail(game, "duplicate-name",
                                             "there is already a system type '%s'", known->name);
    return tn_check_system_state(game, type) &&
           (tn_array_push(game->allocator, &game->roster.types, type) ||
            tn_game_out_of_memory(game));
}

const tn_system_type *tn_find_system_type(const tn_game *game, const char *name)
{
    if (!game)
        return NULL;
    tn_each (type, &game->roster.types)
        if (name && tn_name_equal((*type)->name, name))
            return *type;
    return NULL;
}

const tn_system_type *tn_require_system_type(const tn_game *game, const char *name, tn_location at)
{
    if (!game)
        return NULL;
    const tn_system_type *found = tn_find_system_type(game, name);
    if (!found) {
        tn_suggestion suggestion = {.wrong = name ? name : ""};
        tn_each (type, &game->roster.types)
            tn_suggest(&suggestion, (*type)->name);
        tn_error(game->diagnostics, at, "unknown-system", "there is no system type '%s'%s",
                 suggestion.wrong, suggestion.text);
    }
    return found;
}

const tn_system_type *tn_system_type_at(const tn_game *game, int index)
{
    return game && (uint32_t)index < game->roster.types.count ? game->roster.types.items[index]
                                                              : NULL;
}
