#include "world/makeup.h"

#include "world/errors.h"

static bool same_text(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

static bool same_entry(const tn_entry *a, const tn_entry *b)
{
    return a->lane == b->lane && a->parent == b->parent && a->at.file == b->at.file &&
           a->at.line == b->at.line && a->at.column == b->at.column &&
           a->at.length == b->at.length && same_text(a->name, b->name) &&
           same_text(a->picks, b->picks);
}

static uint32_t hash_draft(const tn_world *world)
{
    uint32_t hash = 0;
    tn_each (entry, &world->draft) {
        hash = tn_hash_with(hash, (uint64_t)entry->lane->id << 32 | (uint32_t)entry->parent);
        hash = tn_hash_with(hash, (uintptr_t)entry->at.file ^
                                      ((uint64_t)entry->at.column << 32 | entry->at.line));
        if (entry->name)
            hash = tn_hash_with(hash, tn_hash_text(entry->name));
        if (entry->picks)
            hash = tn_hash_with(hash, tn_hash_text(entry->picks));
    }
    return hash;
}

bool tn_is_draft(const tn_world *world, const tn_makeup *makeup)
{
    if (makeup->count != (int)world->draft.count)
        return false;
    for (int i = 0; i < makeup->count; i++)
        if (!same_entry(&makeup->entries[i], &world->draft.items[i]))
            return false;
    return true;
}

static void plan_entry(const tn_world *world, tn_makeup *makeup, int place)
{
    const tn_entry *entry = &makeup->entries[place];
    const tn_type_info *info = entry->lane->info;
    const tn_callback *callbacks = info->callbacks;
    bool quiet = !callbacks[TN_PHASE_ATTACH].function && !callbacks[TN_PHASE_ENABLE].function &&
                 entry->parent < 0;
    for (int i = 0; i < info->field_count; i++)
        quiet &= !info->fields[i].initial_from;
    for (int i = 0; i < info->need_count; i++) {
        const tn_need *need = &info->needs[i];
        int found = TN_UNMET;
        if (need->kind == TN_NEED_SIBLING || need->kind == TN_NEED_WITH)
            found = tn_match_need(world->def.registry, &makeup->parts[place], need, makeup->parts,
                                  makeup->count);
        makeup->bindings[entry->first_binding + i] = (int16_t)found;
        quiet &= found >= 0;
    }
    makeup->has_needs |= info->need_count > 0;
    makeup->has_child_components |= entry->parent >= 0;
    makeup->attaches_quietly &= quiet;
    makeup->detaches_quietly &=
        !callbacks[TN_PHASE_DETACH].function && !callbacks[TN_PHASE_DISABLE].function;
}

static bool keep_text(tn_world *world, const char **text)
{
    return !*text || (*text = tn_arena_text(&world->makeup_memory, *text));
}

static tn_makeup *copy_draft(tn_world *world)
{
    size_t count = world->draft.count;
    int need_count = 0;
    tn_each (entry, &world->draft) {
        entry->first_binding = need_count;
        need_count += entry->lane->info->need_count;
        if (!keep_text(world, &entry->name) || !keep_text(world, &entry->picks))
            return NULL;
    }
    tn_makeup *makeup = tn_arena_alloc(
        &world->makeup_memory, sizeof *makeup + count * (sizeof(tn_entry) + sizeof(tn_part)) +
                                   (size_t)need_count * sizeof(int16_t));
    if (!makeup)
        return NULL;
    // NULL would match a caller's NULL.
    static const tn_type no_type;
    makeup->added_type = makeup->unwanted_type = &no_type;
    makeup->id = world->makeups.count;
    makeup->count = (int)count;
    makeup->entries = (tn_entry *)(makeup + 1);
    makeup->parts = (tn_part *)(makeup->entries + count);
    makeup->bindings = (int16_t *)(makeup->parts + count);
    makeup->attaches_quietly = makeup->detaches_quietly = true;
    for (size_t i = 0; i < count; i++) {
        const tn_entry *entry = &world->draft.items[i];
        makeup->entries[i] = *entry;
        makeup->parts[i] = (tn_part){entry->lane->info, entry->name, entry->picks};
    }
    for (int i = 0; i < makeup->count; i++)
        plan_entry(world, makeup, i);
    return makeup;
}

const tn_makeup *tn_draft_finish(tn_world *world)
{
    uint32_t hash = hash_draft(world);
    tn_each_candidate (id, &world->makeup_index, hash)
        if (tn_is_draft(world, world->makeups.items[id]))
            return world->makeups.items[id];
    return tn_draft_append(world);
}

const tn_makeup *tn_draft_append(tn_world *world)
{
    uint32_t hash = hash_draft(world);
    tn_makeup *makeup = copy_draft(world);
    if (!makeup || !tn_array_reserve(world->allocator, &world->makeups, makeup->id + 1) ||
        !tn_index_add(world->allocator, &world->makeup_index, hash, makeup->id))
        return tn_out_of_memory(world), NULL;
    return world->makeups.items[world->makeups.count++] = makeup;
}

bool tn_makeups_start(tn_world *world)
{
    return tn_draft_finish(world);
}

void tn_forget_makeups(tn_world *world)
{
    tn_arena_clear(&world->makeup_memory);
    tn_index_clear(&world->makeup_index);
    memset(world->templates, 0, sizeof world->templates);
    world->makeups.count = world->draft.count = 0;
    tn_makeups_start(world); // All that it needs has been kept.
}

bool tn_draft_from(tn_world *world, const tn_makeup *makeup)
{
    if (!tn_array_reserve(world->allocator, &world->draft, (size_t)makeup->count + 1))
        return tn_out_of_memory(world);
    world->draft.count = (uint32_t)makeup->count;
    memcpy(world->draft.items, makeup->entries, world->draft.count * sizeof(tn_entry));
    return true;
}

// The first lane of the type that the draft does not use.
static tn_lane *free_lane(tn_world *world, const tn_type *type)
{
    tn_lane *lane = tn_first_lane(world, type);
    uint64_t used[TN_MAX_COMPONENTS / 64] = {0};
    tn_each (entry, &world->draft)
        if (entry->lane->type == type)
            used[entry->lane->ordinal >> 6] |= tn_bit(entry->lane->ordinal);
    while (lane && (used[lane->ordinal >> 6] & tn_bit(lane->ordinal)))
        lane = tn_next_lane(world, lane);
    return lane;
}

bool tn_draft_add(tn_world *world, const tn_component_def *def)
{
    tn_diagnostics *diagnostics = world->def.diagnostics;
    if (world->draft.count == TN_MAX_COMPONENTS)
        return tn_error(diagnostics, def->at, "limit",
                        "an object has more than %d components, which is the limit",
                        TN_MAX_COMPONENTS);
    if (def->parent < 0 || def->parent > (int)world->draft.count)
        return tn_error(diagnostics, def->at, "bad-parent",
                        "the object has no component number %d to hold a child", def->parent);
    tn_entry entry = {.lane = free_lane(world, def->type),
                      .name = def->name && *def->name ? def->name : NULL,
                      .picks = def->picks && *def->picks ? def->picks : NULL,
                      .at = def->at,
                      .parent = def->parent - 1};
    return entry.lane &&
           (tn_array_push(world->allocator, &world->draft, entry) || tn_out_of_memory(world));
}

const tn_makeup *tn_makeup_without(tn_world *world, tn_makeup *makeup, int place)
{
    const tn_lane *lane = makeup->entries[place].lane;
    if (makeup->removed_lane == lane)
        return makeup->after_removing;
    if (!tn_draft_from(world, makeup))
        return NULL;

    int16_t new_places[TN_MAX_COMPONENTS];
    world->draft.count = 0;
    for (int i = 0; i < makeup->count; i++) {
        new_places[i] = (int16_t)world->draft.count;
        if (tn_is_within(makeup, i, place))
            continue;
        tn_entry entry = makeup->entries[i];
        if (entry.parent >= 0)
            entry.parent = new_places[entry.parent];
        world->draft.items[world->draft.count++] = entry;
    }
    const tn_makeup *result = tn_draft_finish(world);
    if (result) {
        makeup->removed_lane = lane;
        makeup->after_removing = result;
    }
    return result;
}
