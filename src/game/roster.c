// The types and the memory of a game's systems, and their content as devices come and go.
#include "game/game.h"

#include "base/name.h"

void tn_roster_init(tn_roster *roster, tn_game *game)
{
    *roster = (tn_roster){.lock = PTHREAD_MUTEX_INITIALIZER, .game = game};
}

bool tn_register_system(tn_game *game, const tn_system_type *type)
{
    if (!type || !type->name || !*type->name)
        return tn_game_fail(game, "bad-argument", "a system type needs a name");
    const tn_system_type *known = tn_find_system_type(game, type->name);
    if (known)
        return known == type || tn_game_fail(game, "duplicate-name",
                                             "there is already a system type '%s'", known->name);
    return tn_array_push(game->allocator, &game->roster.types, type) || tn_game_out_of_memory(game);
}

const tn_system_type *tn_find_system_type(const tn_game *game, const char *name)
{
    tn_each (type, &game->roster.types)
        if (name && tn_name_equal((*type)->name, name))
            return *type;
    return NULL;
}

const tn_system_type *tn_require_system_type(const tn_game *game, const char *name, tn_location at)
{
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
    return (uint32_t)index < game->roster.types.count ? game->roster.types.items[index] : NULL;
}

tn_system *tn_system_create(tn_game *game, const tn_system_type *type)
{
    if (!type || !type->name) {
        tn_game_fail(game, "bad-argument", "a system needs a type with a name");
        return NULL;
    }
    bool fits = type->size <= SIZE_MAX - sizeof(tn_system);
    tn_system *system = fits ? tn_alloc_zero(game->allocator, sizeof *system + type->size) : NULL;
    if (!system) {
        tn_game_out_of_memory(game);
        return NULL;
    }
    tn_roster *roster = &game->roster;
    system->roster = roster;
    system->type = type;
    system->turns[TN_UPDATE_PASS] = (tn_turn){.on = true, .order = type->update_order};
    system->turns[TN_DRAW_PASS] = (tn_turn){.on = true, .order = type->draw_order};

    tn_roster_lock(roster);
    system->previous = roster->last;
    *(roster->last ? &roster->last->next : &roster->first) = system;
    roster->last = system;
    tn_roster_unlock(roster);
    return system;
}

// Unlinks a doomed system that nothing holds. NULL when there is none.
static tn_system *take_doomed(tn_roster *roster)
{
    tn_roster_lock(roster);
    tn_system **link = &roster->doomed;
    while (*link && (*link)->holds)
        link = &(*link)->next_doomed;
    tn_system *system = *link;
    if (system) {
        *link = system->next_doomed;
        *(system->previous ? &system->previous->next : &roster->first) = system->next;
        *(system->next ? &system->next->previous : &roster->last) = system->previous;
    }
    tn_roster_unlock(roster);
    return system;
}

static void free_doomed(tn_roster *roster)
{
    const tn_allocator *allocator = roster->game->allocator;
    for (tn_system *system; (system = take_doomed(roster));) {
        if (system->type->destroy)
            system->type->destroy(system);
        tn_array_free(allocator, &system->listeners.entries);
        tn_free(allocator, system, sizeof *system + system->type->size);
    }
}

static void reload(tn_system *system)
{
    bool loaded = !system->type->load_content || system->type->load_content(system);
    tn_roster_lock(system->roster);
    system->loaded = loaded;
    system->reload_failed = !loaded;
    if (system->collection)
        tn_pass_refresh(system, TN_DRAW_PASS);
    bool disposed = !system->initialized;
    tn_roster_unlock(system->roster);
    if (disposed)
        tn_system_unload(system);
}

// A system that is still initialising is passed over, and sets `content_stale` when it has ended.
static void follow_device(tn_roster *roster)
{
    tn_roster_lock(roster);
    tn_system *system = roster->content_stale ? roster->first : NULL;
    roster->content_stale = false;
    for (; system; system = system->next) {
        if (!system->ready || system->device_changes == roster->device_changes)
            continue;
        system->device_changes = roster->device_changes;
        tn_roster_unlock(roster);
        tn_system_unload(system);
        if (roster->has_device && system->ready)
            reload(system);
        tn_roster_lock(roster);
    }
    tn_roster_unlock(roster);
}

void tn_roster_set_device(tn_roster *roster, bool has_device)
{
    tn_roster_lock(roster);
    if (has_device || roster->has_device) {
        roster->has_device = has_device;
        roster->device_changes++;
        roster->content_stale = true;
    }
    tn_roster_unlock(roster);
    follow_device(roster);
}

void tn_roster_sweep(tn_roster *roster)
{
    free_doomed(roster);
    follow_device(roster);
}

void tn_roster_free(tn_roster *roster)
{
    // The doomed go first: one may destroy a system that it made.
    for (free_doomed(roster); roster->first; free_doomed(roster))
        for (tn_system *system = roster->first; system; system = system->next)
            tn_system_discard(system);
    tn_array_free(roster->game->allocator, &roster->types);
    pthread_mutex_destroy(&roster->lock);
}
