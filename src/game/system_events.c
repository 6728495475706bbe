// The listeners of systems and of collections.
#include "game/game.h"

void tn_listeners_raise(tn_listeners *listeners, tn_system *system, tn_system_event event)
{
    tn_system_record *record = system->record;
    tn_roster_lock(record->roster);
    listeners->raising++;
    for (uint32_t i = 0, count = listeners->entries.count; i < count; i++) {
        tn_listening entry = listeners->entries.items[i];
        tn_roster_unlock(record->roster);
        if (entry.function)
            entry.function(entry.context, system, event);
        tn_roster_lock(record->roster);
    }
    listeners->raising--;
    tn_roster_unlock(record->roster);
}

static bool add_listener(tn_roster *roster, tn_listeners *listeners, tn_listening added)
{
    if (!added.function)
        return tn_game_fail(roster->game, "bad-argument", "a listener cannot be NULL");
    tn_roster_lock(roster);
    if (!listeners->raising) {
        uint32_t kept = 0;
        tn_each (entry, &listeners->entries)
            if (entry->function)
                listeners->entries.items[kept++] = *entry;
        listeners->entries.count = kept;
    }
    bool ok = tn_array_push(roster->game->allocator, &listeners->entries, added);
    tn_roster_unlock(roster);
    return ok || tn_game_out_of_memory(roster->game);
}

static bool remove_listener(tn_roster *roster, tn_listeners *listeners, tn_listening removed)
{
    bool found = false;
    tn_roster_lock(roster);
    tn_each (entry, &listeners->entries) {
        found = entry->function && entry->function == removed.function &&
                entry->context == removed.context;
        if (found) {
            entry->function = NULL;
            break;
        }
    }
    tn_roster_unlock(roster);
    return found;
}

bool tn_system_listen(tn_system *system, tn_system_listener *listener, void *context)
{
    return system && add_listener(system->record->roster, &system->record->listeners,
                                  (tn_listening){listener, context});
}

bool tn_system_unlisten(tn_system *system, tn_system_listener *listener, void *context)
{
    return system && remove_listener(system->record->roster, &system->record->listeners,
                                     (tn_listening){listener, context});
}

bool tn_systems_listen(tn_systems *systems, tn_system_listener *listener, void *context)
{
    return systems &&
           add_listener(systems->roster, &systems->listeners, (tn_listening){listener, context});
}

bool tn_systems_unlisten(tn_systems *systems, tn_system_listener *listener, void *context)
{
    return systems &&
           remove_listener(systems->roster, &systems->listeners, (tn_listening){listener, context});
}
