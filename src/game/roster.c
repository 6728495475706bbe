// The memory of a game's systems, and their content as devices come and go.
#include "game/snapshot.h"

void tn_roster_init(tn_roster *roster, tn_game *game)
{
    *roster = (tn_roster){
        .lock = PTHREAD_MUTEX_INITIALIZER, .game = game, .records.allocator = game->allocator};
}

// With the lock. False when out of memory.
static bool enrol(tn_roster *roster, tn_system *system)
{
    tn_system_record *record = roster->spare_records;
    if (record)
        roster->spare_records = record->next_spare;
    else if (!(record = tn_arena_alloc(&roster->records, sizeof *record)))
        return false;
    *record = (tn_system_record){
        .roster = roster,
        .previous = roster->last,
        .turns[TN_UPDATE_PASS] = {.on = true, .order = system->type->update_order},
        .turns[TN_DRAW_PASS] = {.on = true, .order = system->type->draw_order},
    };
    system->record = record;
    *(roster->last ? &roster->last->record->next : &roster->first) = system;
    roster->last = system;
    return true;
}

tn_system *tn_system_create(tn_game *game, const tn_system_type *type)
{
    if (!game)
        return NULL;
    if (!type || !type->name) {
        tn_game_fail(game, "bad-argument", "a system needs a type with a name");
        return NULL;
    }
    if (!tn_check_system_state(game, type))
        return NULL;
    size_t size = sizeof(tn_system) + type->size;
    tn_system *system = size > type->size ? tn_alloc_zero(game->allocator, size) : NULL;
    if (system) {
        system->type = type;
        tn_roster_lock(&game->roster);
        bool enrolled = enrol(&game->roster, system);
        tn_roster_unlock(&game->roster);
        if (enrolled)
            return system;
        tn_free(game->allocator, system, size);
    }
    tn_game_out_of_memory(game);
    return NULL;
}

// Unlinks a doomed system that nothing holds. NULL when there is none.
static tn_system *take_doomed(tn_roster *roster)
{
    tn_roster_lock(roster);
    tn_system **link = &roster->doomed;
    while (*link && (*link)->record->holds)
        link = &(*link)->record->next_doomed;
    tn_system *system = *link;
    if (system) {
        tn_system *previous = system->record->previous, *next = system->record->next;
        *link = system->record->next_doomed;
        *(previous ? &previous->record->next : &roster->first) = next;
        *(next ? &next->record->previous : &roster->last) = previous;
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
        tn_array_free(allocator, &system->record->listeners.entries);
        tn_roster_lock(roster);
        system->record->next_spare = roster->spare_records;
        roster->spare_records = system->record;
        tn_roster_unlock(roster);
        tn_free(allocator, system, sizeof *system + system->type->size);
    }
}

static void reload(tn_system *system)
{
    tn_system_record *record = system->record;
    bool loaded = !system->type->load_content || system->type->load_content(system);
    tn_roster_lock(record->roster);
    record->loaded = loaded;
    record->reload_failed = !loaded;
    if (record->collection)
        tn_pass_refresh(system, TN_DRAW_PASS);
    bool disposed = !record->initialized;
    tn_roster_unlock(record->roster);
    if (disposed)
        tn_system_unload(system);
}

// A system that is still initialising is passed over, and sets `content_stale` when it has ended.
static void follow_device(tn_roster *roster)
{
    tn_roster_lock(roster);
    tn_system *system = roster->content_stale ? roster->first : NULL;
    roster->content_stale = false;
    for (; system; system = system->record->next) {
        if (!system->record->ready || system->record->device_changes == roster->device_changes)
            continue;
        system->record->device_changes = roster->device_changes;
        tn_roster_unlock(roster);
        tn_system_unload(system);
        if (roster->has_device && system->record->ready)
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
        for (tn_system *system = roster->first; system; system = system->record->next)
            tn_system_discard(system);
    tn_array_free(roster->game->allocator, &roster->types);
    tn_arena_free(&roster->records);
    pthread_mutex_destroy(&roster->lock);
}
