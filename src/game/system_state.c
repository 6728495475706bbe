// The state that systems declare, and their part of a snapshot.
#include "game/snapshot.h"

#include "base/bitset.h"
#include "reflect/description.h"

#include <string.h>

int tn_state_fields(const tn_system_type *type, tn_field fields[TN_MAX_FIELDS])
{
    if (!type->state)
        return 0;
    int count = 0;
    for (const tn_member *member = tn_type_members(type->state); member->kind; member++)
        if (member->kind == TN_MEMBER_FIELD)
            fields[count++] = member->as.field;
    return count;
}

bool tn_check_system_state(const tn_game *game, const tn_system_type *type)
{
    const tn_type *state = type->state;
    if (!state)
        return true;
    if (!tn_check_outline(state, game->diagnostics))
        return false;
    if (state->size > type->size)
        return tn_type_fault(state, game->diagnostics, NULL,
                             "it is larger than the `size` of system '%s'", type->name);
    int count = 0;
    for (const tn_member *member = tn_type_members(state); member->kind; member++) {
        if (!tn_check_member(state, member, game->diagnostics))
            return false;
        count += member->kind == TN_MEMBER_FIELD;
        if (count > TN_MAX_FIELDS ||
            (member->kind != TN_MEMBER_FIELD && member->kind != TN_MEMBER_VERSION))
            return tn_type_fault(state, game->diagnostics, NULL,
                                 "the state of a system has a version and up to %d fields, and no "
                                 "other members",
                                 TN_MAX_FIELDS);
    }
    return true;
}

void tn_keep_system_values(tn_world *world)
{
    tn_systems *systems = &tn_screen_of(world)->systems;
    tn_roster_lock(systems->roster);
    tn_each (system, &systems->members) {
        tn_field fields[TN_MAX_FIELDS];
        for (int i = tn_state_fields((*system)->type, fields); i-- > 0;)
            tn_keep_value(world, fields[i].kind, (*system)->state + fields[i].offset);
    }
    tn_roster_unlock(systems->roster);
}

static size_t state_size(const tn_system_type *type)
{
    return type->state ? type->state->size : 0;
}

tn_system_entry tn_system_entry_of(const tn_system *system)
{
    const tn_system_record *record = system->record;
    tn_system_entry entry = {
        .type = system->type, .joined = record->joined, .owned = record->owned};
    for (int kind = 0; kind < TN_PASS_KINDS; kind++) {
        entry.on[kind] = record->turns[kind].on;
        entry.orders[kind] = record->turns[kind].order;
    }
    return entry;
}

void tn_put_systems(tn_screen *screen, tn_writer *out)
{
    size_t start = tn_begin_part(out);
    tn_roster_lock(screen->systems.roster);
    tn_each (system, &screen->systems.members) {
        tn_system_entry entry = tn_system_entry_of(*system);
        tn_write_value(out, entry);
        tn_write_bytes(out, (*system)->state, state_size(entry.type));
    }
    tn_roster_unlock(screen->systems.roster);
    tn_end_part(out, start);
}

// NULL at the end.
static const char *next_entry(tn_reader *in, tn_system_entry *entry)
{
    tn_reader rest = *in;
    if (!tn_read_value(&rest, *entry) || entry->ends_its_type)
        return NULL;
    *in = rest;
    return tn_read_space(in, state_size(entry->type));
}

// Whether a system that has no entry has to go. `in` is past the last entry of a system.
static bool is_surplus(const tn_system *system, tn_reader in)
{
    // One that is lent and has no state is a tool of the program's.
    if (!tn_system_is_owned(system) && !system->type->state)
        return false;
    // A save keeps the kinds of system that the game has gained since it was written.
    for (tn_system_entry entry; in.lasting && tn_read_value(&in, entry);)
        if (entry.type == system->type)
            return true;
    return !in.lasting;
}

// Moves the first member of that type, from `place` on, to there.
static tn_system *bring_forward(tn_systems *systems, uint32_t place, const tn_system_type *type)
{
    tn_system *found = NULL;
    tn_roster_lock(systems->roster);
    tn_system **members = systems->members.items;
    for (uint32_t i = place; !found && i < systems->members.count; i++) {
        if (members[i]->type == type) {
            found = members[i];
            memmove(members + place + 1, members + place, (i - place) * sizeof(tn_system *));
            members[place] = found;
        }
    }
    tn_roster_unlock(systems->roster);
    return found;
}

static tn_system *find_stray(tn_roster *roster, const tn_system_type *type)
{
    tn_roster_lock(roster);
    tn_system *system = roster->first;
    while (system && (system->type != type || system->record->collection || system->record->doomed))
        system = system->record->next;
    tn_roster_unlock(roster);
    return system;
}

// A borrowed system that is gone was its owner's to make, and is not made again.
static bool add_again(tn_systems *systems, const tn_system_entry *entry)
{
    if (entry->owned)
        return tn_systems_add_new(systems, entry->type);
    tn_system *stray = find_stray(systems->roster, entry->type);
    return !stray || tn_systems_add(systems, stray, TN_BORROWED);
}

// Afterwards the members that have an entry come first, in the order of the entries.
bool tn_gather_systems(tn_screen *screen, tn_reader in)
{
    tn_systems *systems = &screen->systems;
    uint32_t place = 0;
    uint64_t joins = 0;
    bool whole = true;
    for (tn_system_entry entry; next_entry(&in, &entry);) {
        tn_system *system = bring_forward(systems, place, entry.type);
        if (!system) {
            whole &= add_again(systems, &entry);
            if (!(system = bring_forward(systems, place, entry.type)))
                continue;
        }
        place++;
        tn_system_set_enabled(system, entry.on[TN_UPDATE_PASS]);
        tn_system_set_visible(system, entry.on[TN_DRAW_PASS]);
        tn_system_set_update_order(system, entry.orders[TN_UPDATE_PASS]);
        tn_system_set_draw_order(system, entry.orders[TN_DRAW_PASS]);
        system->record->joined = entry.joined;
        joins = TN_MAX(joins, entry.joined + 1);
    }
    for (int i = tn_systems_count(systems); i-- > (int)place;) {
        tn_system *system = i < tn_systems_count(systems) ? tn_systems_get(systems, i) : NULL;
        if (system && is_surplus(system, in))
            tn_systems_remove(systems, system);
    }
    tn_roster_lock(systems->roster);
    for (uint32_t i = place; i < systems->members.count; i++)
        systems->members.items[i]->record->joined = joins++;
    systems->joins = joins;
    tn_systems_invalidate(systems);
    tn_roster_unlock(systems->roster);
    return whole;
}

void tn_take_system_states(tn_screen *screen, tn_reader in)
{
    uint32_t place = 0;
    tn_system_entry entry;
    for (const char *state; (state = next_entry(&in, &entry));) {
        tn_system *system = bring_forward(&screen->systems, place, entry.type);
        if (!system)
            continue;
        place++;
        tn_field fields[TN_MAX_FIELDS];
        for (uint32_t i = (uint32_t)tn_state_fields(entry.type, fields); i-- > 0;)
            if (fields[i].storage != TN_DERIVED && !(entry.absent[i >> 6] & tn_bit(i)))
                memcpy(system->state + fields[i].offset, state + fields[i].offset,
                       tn_kind_size(fields[i].kind));
    }
}
