// Changing all of an object's components at once, which no order of additions and removals can do
// when one takes over a need from another.
#include "world/amend.h"

#include "world/callbacks.h"
#include "world/enable.h"
#include "world/errors.h"
#include "world/inject.h"
#include "world/log.h"
#include "world/makeup.h"

// Leaves the component waiting to be attached.
static void detach(tn_world *world, tn_lane *lane, uint32_t index)
{
    if (!(tn_lane_state(lane, index)->attached & tn_bit(index)))
        return;
    world->depth++;
    tn_set_running(world, lane, index, false);
    tn_call_one(world, lane, index, TN_PHASE_DETACH);
    world->depth--;
    tn_lane_state(lane, index)->attached &= ~tn_bit(index);
    tn_lane_summarise(lane, index >> 6);
}

bool tn_restart_component(tn_world *world, tn_ref ref)
{
    tn_lane *lane = tn_lane_of(world, ref);
    if (!lane || !tn_log(world, TN_REQUEST_ATTACH, 0, ref.object.index))
        return false;
    detach(world, lane, ref.object.index);
    return true;
}

int tn_read_composition(const tn_world *world, tn_object object, tn_slot *slots)
{
    const tn_makeup *makeup = tn_makeup_of(world, object.index);
    for (int i = 0; i < makeup->count; i++) {
        const tn_entry *entry = &makeup->entries[i];
        slots[i] = (tn_slot){tn_ref_at(world, entry->lane, object.index),
                             {.type = entry->lane->type,
                              .name = entry->name,
                              .picks = entry->picks,
                              .parent = entry->parent + 1,
                              .at = entry->at}};
    }
    return makeup->count;
}

static int kept_place(const tn_slot *slots, int count, const tn_lane *lane)
{
    int place = count - 1;
    while (place >= 0 && slots[place].kept.pool != lane->id)
        place--;
    return place;
}

static tn_lane *lane_for(tn_world *world, const tn_slot *slots, int count, int place)
{
    if (slots[place].kept.pool)
        return tn_lane_of(world, slots[place].kept);
    for (tn_lane *lane = tn_first_lane(world, slots[place].def.type); lane;
         lane = tn_next_lane(world, lane)) {
        bool taken = kept_place(slots, count, lane) >= 0;
        tn_each (entry, &world->draft)
            taken |= entry->lane == lane;
        if (!taken)
            return lane;
    }
    return NULL;
}

static const char *unless_empty(const char *text)
{
    return text && *text ? text : NULL;
}

static const tn_makeup *plan(tn_world *world, const tn_slot *slots, int count)
{
    if (count > TN_MAX_COMPONENTS)
        return tn_misuse(world, "limit",
                         "an object has more than %d components, which is the limit",
                         TN_MAX_COMPONENTS),
               NULL;
    if (!tn_array_reserve(world->allocator, &world->draft, (size_t)count))
        return tn_out_of_memory(world), NULL;
    world->draft.count = 0;
    for (int i = 0; i < count; i++) {
        const tn_component_def *def = &slots[i].def;
        tn_entry entry = {.lane = lane_for(world, slots, count, i),
                          .name = unless_empty(def->name),
                          .picks = unless_empty(def->picks),
                          .at = def->at,
                          .parent = def->parent - 1};
        if (!entry.lane)
            return NULL;
        world->draft.items[world->draft.count++] = entry;
    }
    return tn_draft_finish(world);
}

static bool gains_or_loses(const tn_world *world, uint32_t index, const tn_makeup *after,
                           const tn_slot *slots, const char *class)
{
    const tn_type_info *wanted = tn_registry_find(world->def.registry, class);
    const tn_makeup *before = tn_makeup_of(world, index);
    for (int i = 0; wanted && i < before->count; i++)
        if (tn_type_is(before->entries[i].lane->info, wanted->type) &&
            kept_place(slots, after->count, before->entries[i].lane) < 0)
            return true;
    for (int i = 0; wanted && i < after->count; i++)
        if (!slots[i].kept.pool && tn_type_is(after->entries[i].lane->info, wanted->type))
            return true;
    return false;
}

// True if a sibling that the component at `place` has been given is to be another one.
static bool loses_a_sibling(const tn_world *world, uint32_t index, const tn_makeup *after,
                            const tn_slot *slots, int place)
{
    const tn_entry *entry = &after->entries[place];
    const tn_type_info *info = entry->lane->info;
    for (int i = 0; i < info->need_count; i++) {
        if (info->needs[i].kind != TN_NEED_SIBLING)
            continue;
        if (info->needs[i].several &&
            gains_or_loses(world, index, after, slots, info->needs[i].target))
            return true;
        tn_ref given;
        memcpy(&given, (char *)tn_rows_at(&entry->lane->rows, index) + info->needs[i].offset,
               sizeof given);
        int next = after->bindings[entry->first_binding + i];
        if (given.pool && (next < 0 || !tn_same_ref(given, slots[next].kept)))
            return true;
    }
    return false;
}

// Does all that can fail.
static bool make_room(tn_world *world, uint32_t index, const tn_makeup *after, const tn_slot *slots)
{
    const tn_makeup *before = tn_makeup_of(world, index);
    for (int i = 0; i < before->count; i++)
        if (kept_place(slots, after->count, before->entries[i].lane) < 0 &&
            !tn_lane_prepare_removal(world, before->entries[i].lane, index))
            return false;
    for (int i = 0; i < after->count; i++)
        if (!slots[i].kept.pool &&
            !tn_lane_open(world, after->entries[i].lane, index >> 6, tn_bit(index)))
            return false;
    return tn_log(world, TN_REQUEST_ATTACH, 0, index);
}

bool tn_recompose(tn_world *world, tn_object object, tn_slot *slots, int count)
{
    uint32_t index = object.index;
    const tn_makeup *before = tn_makeup_of(world, index), *after = plan(world, slots, count);
    if (!after || !make_room(world, index, after, slots))
        return false;
    for (int i = before->count; i-- > 0;) {
        int place = kept_place(slots, count, before->entries[i].lane);
        if (place < 0 || loses_a_sibling(world, index, after, slots, place))
            detach(world, before->entries[i].lane, index);
    }
    // Components that those callbacks added go as well.
    before = tn_makeup_of(world, index);
    for (int i = 0; i < before->count; i++) {
        tn_lane *lane = before->entries[i].lane;
        if (kept_place(slots, count, lane) >= 0)
            continue;
        if (tn_lane_prepare_removal(world, lane, index))
            lane->worn |= ++tn_lane_state(lane, index)->generations[index & 63] == UINT32_MAX;
        tn_lane_erase(lane, index >> 6, tn_bit(index));
    }
    for (int i = 0; i < count; i++) {
        tn_lane *lane = after->entries[i].lane;
        const tn_component_def *def = &slots[i].def;
        if (slots[i].kept.pool)
            continue;
        tn_copy_component(tn_rows_take(&lane->rows, index), def->data ? def->data : lane->defaults,
                          lane->type->size);
        if (def->disabled)
            tn_lane_state(lane, index)->disabled |= tn_bit(index);
        slots[i].kept = tn_ref_at(world, lane, index);
    }
    world->makeup_ids.items[index] = after->id;
    return true;
}

// Injection passes over what is attached.
void tn_inject_again(tn_world *world, tn_object object)
{
    if (!tn_is_alive(world, object))
        return;
    uint32_t index = object.index;
    const tn_makeup *makeup = tn_makeup_of(world, index);
    if (makeup->has_needs) {
        bool attached[TN_MAX_COMPONENTS];
        for (int i = 0; i < makeup->count; i++) {
            uint64_t *word = &tn_lane_state(makeup->entries[i].lane, index)->attached;
            attached[i] = *word & tn_bit(index);
            *word &= ~tn_bit(index);
        }
        // An object that was destroyed in play suspends those who need it, and is no error.
        tn_diagnostics *diagnostics = world->def.diagnostics;
        world->def.diagnostics = NULL;
        world->names_changed |= !tn_inject(world, index);
        world->def.diagnostics = diagnostics;
        for (int i = 0; i < makeup->count; i++)
            if (attached[i])
                tn_lane_state(makeup->entries[i].lane, index)->attached |= tn_bit(index);
    }
    tn_bind_ancestor_needs(world, index);
}
