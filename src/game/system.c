// One system: its life and its properties.
#include "game/game.h"

void tn_system_unload(tn_system *system)
{
    tn_system_record *record = system->record;
    tn_roster_lock(record->roster);
    bool loaded = record->loaded;
    record->loaded = false;
    tn_roster_unlock(record->roster);
    if (loaded && system->type->unload_content)
        system->type->unload_content(system);
}

static bool is_initialized(const tn_system *system)
{
    tn_roster_lock(system->record->roster);
    bool initialized = system->record->initialized;
    tn_roster_unlock(system->record->roster);
    return initialized;
}

// Runs the callbacks. The system may be disposed under them, by themselves or by the game's thread.
static bool run_initialization(tn_system *system)
{
    tn_system_record *record = system->record;
    tn_roster *roster = record->roster;
    const tn_system_type *type = system->type;
    bool ok = !type->initialize || type->initialize(system);
    bool loads = ok && is_initialized(system);
    if (loads && type->load_content)
        ok = type->load_content(system);

    tn_roster_lock(roster);
    record->loaded = loads && ok;
    record->initialized &= ok;
    record->ready = record->initialized;
    bool ready = record->ready;
    roster->content_stale |= record->device_changes != roster->device_changes;
    if (record->collection)
        tn_systems_invalidate(record->collection);
    tn_roster_unlock(roster);

    if (!ready)
        tn_system_unload(system);
    return ok;
}

bool tn_system_initialize_in(tn_system *system, const tn_systems *collection)
{
    tn_system_record *record = system->record;
    tn_roster *roster = record->roster;
    tn_roster_lock(roster);
    bool doomed = record->doomed;
    bool due = !collection || (roster->started && record->collection == collection);
    bool begins = due && !doomed && !record->initialized;
    if (begins) {
        record->initialized = true;
        record->disposed = record->reload_failed = false;
        record->device_changes = roster->device_changes;
        record->holds++;
    }
    tn_roster_unlock(roster);
    if (doomed && !collection)
        return tn_game_fail(roster->game, "stale-system", "system '%s' has been destroyed",
                            system->type->name);
    if (!begins)
        return true;

    bool ok = run_initialization(system) ||
              tn_game_fail(roster->game, "system-failed", "system '%s' could not be initialised",
                           system->type->name);
    tn_roster_lock(roster);
    record->holds--;
    tn_roster_unlock(roster);
    return ok;
}

bool tn_system_initialize(tn_system *system)
{
    return system && tn_system_initialize_in(system, NULL);
}

// False if it was disposed already.
static bool begin_disposal(tn_system *system)
{
    tn_system_record *record = system->record;
    tn_roster_lock(record->roster);
    bool first = !record->disposed;
    record->disposed = true;
    record->initialized = record->ready = false;
    tn_roster_unlock(record->roster);
    tn_system_unload(system);
    return first;
}

static void doom(tn_system *system)
{
    tn_system_record *record = system->record;
    tn_roster *roster = record->roster;
    tn_roster_lock(roster);
    if (!record->doomed) {
        record->doomed = true;
        record->next_doomed = roster->doomed;
        roster->doomed = system;
    }
    tn_roster_unlock(roster);
}

void tn_system_dispose(tn_system *system)
{
    if (!system)
        return;
    bool first = begin_disposal(system);
    tn_systems_remove(tn_system_collection(system), system);
    if (first)
        tn_listeners_raise(&system->record->listeners, system, TN_SYSTEM_DISPOSED);
}

void tn_system_destroy(tn_system *system)
{
    if (!system)
        return;
    doom(system);
    tn_system_dispose(system);
}

void tn_system_discard(tn_system *system)
{
    doom(system);
    begin_disposal(system);
}

tn_game *tn_system_game(const tn_system *system)
{
    return system ? system->record->roster->game : NULL;
}

const tn_system_type *tn_system_type_of(const tn_system *system)
{
    return system ? system->type : NULL;
}

tn_systems *tn_system_collection(const tn_system *system)
{
    if (!system)
        return NULL;
    tn_roster_lock(system->record->roster);
    tn_systems *collection = system->record->collection;
    tn_roster_unlock(system->record->roster);
    return collection;
}

tn_world *tn_system_world(const tn_system *system)
{
    tn_systems *collection = tn_system_collection(system);
    return collection ? collection->world : NULL;
}

bool tn_system_is_owned(const tn_system *system)
{
    if (!system)
        return false;
    tn_roster_lock(system->record->roster);
    bool owned = system->record->owned;
    tn_roster_unlock(system->record->roster);
    return owned;
}

static tn_turn turn_of(const tn_system *system, tn_pass_kind kind)
{
    if (!system)
        return (tn_turn){0};
    tn_roster_lock(system->record->roster);
    tn_turn turn = system->record->turns[kind];
    tn_roster_unlock(system->record->roster);
    return turn;
}

bool tn_system_enabled(const tn_system *system)
{
    return turn_of(system, TN_UPDATE_PASS).on;
}

bool tn_system_visible(const tn_system *system)
{
    return turn_of(system, TN_DRAW_PASS).on;
}

int tn_system_update_order(const tn_system *system)
{
    return turn_of(system, TN_UPDATE_PASS).order;
}

int tn_system_draw_order(const tn_system *system)
{
    return turn_of(system, TN_DRAW_PASS).order;
}

static void announce(tn_system *system, tn_pass_kind kind, tn_system_event event)
{
    if (kind == TN_DRAW_PASS)
        tn_game_request_redraw(system->record->roster->game);
    tn_listeners_raise(&system->record->listeners, system, event);
    if (system->type->changed)
        system->type->changed(system, event);
}

static void set_on(tn_system *system, tn_pass_kind kind, bool on, tn_system_event event)
{
    if (!system || turn_of(system, kind).on == on)
        return;
    tn_roster_lock(system->record->roster);
    system->record->turns[kind].on = on;
    if (system->record->collection)
        tn_pass_refresh(system, kind);
    tn_roster_unlock(system->record->roster);
    announce(system, kind, event);
}

static void set_order(tn_system *system, tn_pass_kind kind, int order, tn_system_event event)
{
    if (!system || turn_of(system, kind).order == order)
        return;
    tn_roster_lock(system->record->roster);
    system->record->turns[kind].order = order;
    if (system->record->collection)
        system->record->collection->passes[kind].stale = true;
    tn_roster_unlock(system->record->roster);
    announce(system, kind, event);
}

void tn_system_set_enabled(tn_system *system, bool enabled)
{
    set_on(system, TN_UPDATE_PASS, enabled, TN_SYSTEM_ENABLED_CHANGED);
}

void tn_system_set_visible(tn_system *system, bool visible)
{
    set_on(system, TN_DRAW_PASS, visible, TN_SYSTEM_VISIBLE_CHANGED);
}

void tn_system_set_update_order(tn_system *system, int order)
{
    set_order(system, TN_UPDATE_PASS, order, TN_SYSTEM_UPDATE_ORDER_CHANGED);
}

void tn_system_set_draw_order(tn_system *system, int order)
{
    set_order(system, TN_DRAW_PASS, order, TN_SYSTEM_DRAW_ORDER_CHANGED);
}
