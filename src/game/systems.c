// A collection of systems: who is in it, and who owns them.
#include "game/game.h"

#include "base/former.h"

static bool out_of_range(const tn_systems *systems, int index)
{
    return tn_game_fail(systems->roster->game, "out-of-range",
                        "index %d is outside the collection of systems", index);
}

// With the lock. A negative `index` means the end.
static bool join(tn_systems *systems, int index, tn_system *system, tn_ownership ownership)
{
    tn_system_record *record = system->record;
    tn_game *game = systems->roster->game;
    const char *name = system->type->name;
    if (record->doomed)
        return tn_game_fail(game, "stale-system", "system '%s' has been destroyed", name);
    if (record->collection)
        return tn_game_fail(game, "duplicate-system", "system '%s' is already in a collection",
                            name);
    if (systems->closed)
        return tn_game_fail(game, "stale-screen",
                            "system '%s' cannot join a screen that is leaving", name);
    uint32_t at = index < 0 ? systems->members.count : (uint32_t)index;
    if (at > systems->members.count)
        return out_of_range(systems, index);
    if (!tn_array_insert(game->allocator, &systems->members, at, system))
        return tn_game_out_of_memory(game);

    record->collection = systems;
    record->owned = ownership == TN_OWNED;
    record->announced = false;
    record->joined = systems->joins++;
    record->turns[TN_UPDATE_PASS].slot = record->turns[TN_DRAW_PASS].slot = UINT32_MAX;
    tn_systems_invalidate(systems);
    return true;
}

static bool initialize_member(tn_systems *systems, tn_system *system)
{
    if (tn_system_initialize_in(system, systems))
        return true;
    tn_systems_remove(systems, system);
    return false;
}

static bool admit(tn_systems *systems, int index, tn_system *system, tn_ownership ownership)
{
    tn_roster *roster = systems->roster;
    if (!system)
        return tn_game_fail(roster->game, "bad-argument", "NULL cannot be added as a system");
    tn_system_record *record = system->record;
    if (record->roster != roster)
        return tn_game_fail(roster->game, "bad-argument", "system '%s' belongs to another game",
                            system->type->name);
    tn_roster_lock(roster);
    bool joined = join(systems, index, system, ownership);
    record->holds += joined;
    tn_roster_unlock(roster);
    if (!joined)
        return false;

    tn_listeners_raise(&systems->listeners, system, TN_SYSTEM_ADDED);
    bool ok = initialize_member(systems, system);

    tn_roster_lock(roster);
    record->holds--;
    tn_roster_unlock(roster);
    return ok;
}

bool tn_systems_add(tn_systems *systems, tn_system *system, tn_ownership ownership)
{
    return systems && admit(systems, -1, system, ownership);
}

bool tn_systems_insert(tn_systems *systems, int index, tn_system *system, tn_ownership ownership)
{
    if (!systems)
        return false;
    return index < 0 ? out_of_range(systems, index) : admit(systems, index, system, ownership);
}

tn_system *tn_systems_add_new(tn_systems *systems, const tn_system_type *type)
{
    tn_system *system = systems ? tn_system_create(systems->roster->game, type) : NULL;
    if (!system)
        return NULL;
    if (tn_systems_add(systems, system, TN_OWNED))
        return system;
    tn_system_destroy(system);
    return NULL;
}
TN_FORMER_NAME(tn_systems_create, tn_systems_add_new);

bool tn_systems_start(tn_systems *systems)
{
    bool ok = true;
    tn_roster_lock(systems->roster);
    systems->roster->started = true;
    // An erasure may move a member that is still waiting to below `i`.
    for (uint32_t i = 0; i < systems->members.count;) {
        tn_system *system = systems->members.items[i++];
        if (system->record->initialized)
            continue;
        uint64_t erasures = systems->erasures;
        tn_roster_unlock(systems->roster);
        ok &= initialize_member(systems, system);
        tn_roster_lock(systems->roster);
        if (erasures != systems->erasures)
            i = 0;
    }
    tn_roster_unlock(systems->roster);
    return ok;
}

// With the lock.
static tn_system *erase(tn_systems *systems, uint32_t index)
{
    tn_system *system = systems->members.items[index];
    tn_array_remove(&systems->members, index);
    tn_pass_drop(system, TN_UPDATE_PASS);
    tn_pass_drop(system, TN_DRAW_PASS);
    system->record->collection = NULL;
    systems->erasures++;
    tn_systems_invalidate(systems);
    return system;
}

// Whoever has put the system in a collection again has decided anew who owns it.
static void release(tn_system *system)
{
    tn_system_record *record = system->record;
    tn_roster_lock(record->roster);
    bool destroys = record->owned && !record->collection;
    record->owned &= !destroys;
    tn_roster_unlock(record->roster);
    if (destroys)
        tn_system_destroy(system);
}

// With the lock.
static int index_of(const tn_systems *systems, const tn_system *system)
{
    for (uint32_t i = 0; i < systems->members.count; i++)
        if (systems->members.items[i] == system)
            return (int)i;
    return -1;
}

bool tn_systems_remove(tn_systems *systems, tn_system *system)
{
    if (!systems)
        return false;
    if (!system)
        return tn_game_fail(systems->roster->game, "bad-argument",
                            "NULL cannot be removed as a system");
    tn_roster_lock(systems->roster);
    int index = index_of(systems, system);
    bool raises = index >= 0 && !erase(systems, (uint32_t)index)->record->announced;
    tn_roster_unlock(systems->roster);
    if (raises)
        tn_listeners_raise(&systems->listeners, system, TN_SYSTEM_REMOVED);
    if (index >= 0)
        release(system);
    return index >= 0;
}

bool tn_systems_remove_at(tn_systems *systems, int index)
{
    tn_system *system = tn_systems_get(systems, index);
    return system && tn_systems_remove(systems, system);
}

// Systems that a listener adds meanwhile stay.
void tn_systems_clear(tn_systems *systems)
{
    if (!systems)
        return;
    tn_roster_lock(systems->roster);
    uint64_t joins = systems->joins;
    for (uint32_t i = 0; i < systems->members.count;) {
        tn_system *system = systems->members.items[i++];
        if (system->record->announced || system->record->joined >= joins)
            continue;
        system->record->announced = true;
        uint64_t erasures = systems->erasures;
        tn_roster_unlock(systems->roster);
        tn_listeners_raise(&systems->listeners, system, TN_SYSTEM_REMOVED);
        tn_roster_lock(systems->roster);
        if (erasures != systems->erasures)
            i = 0;
    }
    for (uint32_t i = systems->members.count; i > 0;) {
        if (!systems->members.items[--i]->record->announced)
            continue;
        tn_system *system = erase(systems, i);
        tn_roster_unlock(systems->roster);
        release(system);
        tn_roster_lock(systems->roster);
        i = systems->members.count;
    }
    tn_roster_unlock(systems->roster);
}

void tn_systems_close(tn_systems *systems)
{
    tn_roster_lock(systems->roster);
    systems->closed = true;
    systems->listeners.entries.count = 0;
    while (systems->members.count) {
        // It unloads as a member, so that it can still reach its world.
        tn_system *system = systems->members.items[systems->members.count - 1];
        if (system->record->owned) {
            tn_roster_unlock(systems->roster);
            tn_system_discard(system);
            tn_roster_lock(systems->roster);
        }
        if (systems->members.count && systems->members.items[systems->members.count - 1] == system)
            erase(systems, systems->members.count - 1)->record->owned = false;
    }
    tn_roster_unlock(systems->roster);
}

void tn_systems_free(tn_systems *systems)
{
    const tn_allocator *allocator = systems->roster->game->allocator;
    tn_array_free(allocator, &systems->members);
    tn_array_free(allocator, &systems->passes[TN_UPDATE_PASS].calls);
    tn_array_free(allocator, &systems->passes[TN_DRAW_PASS].calls);
    tn_array_free(allocator, &systems->listeners.entries);
}

int tn_systems_count(const tn_systems *systems)
{
    if (!systems)
        return 0;
    tn_roster_lock(systems->roster);
    int count = (int)systems->members.count;
    tn_roster_unlock(systems->roster);
    return count;
}

tn_system *tn_systems_get(const tn_systems *systems, int index)
{
    if (!systems)
        return NULL;
    tn_roster_lock(systems->roster);
    tn_system *system =
        (uint32_t)index < systems->members.count ? systems->members.items[index] : NULL;
    tn_roster_unlock(systems->roster);
    if (!system)
        out_of_range(systems, index);
    return system;
}

int tn_systems_index_of(const tn_systems *systems, const tn_system *system)
{
    if (!systems)
        return -1;
    tn_roster_lock(systems->roster);
    int index = index_of(systems, system);
    tn_roster_unlock(systems->roster);
    return index;
}

bool tn_systems_contains(const tn_systems *systems, const tn_system *system)
{
    return tn_systems_index_of(systems, system) >= 0;
}

tn_system *tn_systems_find(const tn_systems *systems, const tn_system_type *type)
{
    if (!systems)
        return NULL;
    tn_system *found = NULL;
    tn_roster_lock(systems->roster);
    for (uint32_t i = 0; !found && i < systems->members.count; i++)
        if (systems->members.items[i]->type == type)
            found = systems->members.items[i];
    tn_roster_unlock(systems->roster);
    return found;
}
