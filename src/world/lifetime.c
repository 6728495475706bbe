#include "world/lifetime.h"

#include "world/callbacks.h"
#include "world/enable.h"
#include "world/family.h"
#include "world/inject.h"
#include "world/links.h"
#include "world/makeup.h"
#include "world/marks.h"
#include "world/names.h"
#include "world/slots.h"

static bool is_waiting(const tn_lane *lane, uint32_t index)
{
    const tn_lane_block *state = tn_lane_state(lane, index);
    return !((state->attached | state->spent) & tn_bit(index));
}

static void detach(tn_world *world, tn_lane *lane, uint32_t index)
{
    uint64_t bit = tn_bit(index);
    tn_set_running(world, lane, index, false);
    tn_lane_state(lane, index)->spent |= bit;
    if (!(tn_lane_state(lane, index)->attached & bit))
        return;
    tn_call_one(world, lane, index, TN_PHASE_DETACH);
    tn_lane_state(lane, index)->attached &= ~bit;
    tn_lane_summarise(lane, index >> 6);
}

// Stops, then detaches, the components inside the one at `root`, or with -1 all. The last goes
// first.
static void detach_within(tn_world *world, uint32_t index, int root)
{
    const tn_makeup *makeup = tn_makeup_of(world, index);
    for (int i = makeup->count; i-- > 0;)
        if (tn_is_within(makeup, i, root))
            tn_set_running(world, makeup->entries[i].lane, index, false);
    for (int i = makeup->count; i-- > 0;)
        if (tn_is_within(makeup, i, root))
            detach(world, makeup->entries[i].lane, index);
}

// The make-up without that component, once nothing can stop its removal. NULL has been reported.
static const tn_makeup *prepare_removal(tn_world *world, uint32_t index, int place)
{
    tn_makeup *makeup = tn_makeup_of(world, index);
    for (int i = place; i < makeup->count; i++)
        if (tn_is_within(makeup, i, place) &&
            !tn_lane_prepare_removal(world, makeup->entries[i].lane, index))
            return NULL;
    return tn_makeup_without(world, makeup, place);
}

static void erase_within(tn_world *world, uint32_t index, int place, const tn_makeup *after)
{
    const tn_makeup *makeup = tn_makeup_of(world, index);
    for (int i = place; i < makeup->count; i++) {
        if (!tn_is_within(makeup, i, place))
            continue;
        tn_lane *lane = makeup->entries[i].lane;
        lane->worn |= ++tn_lane_state(lane, index)->generations[index & 63] == UINT32_MAX;
        tn_lane_erase(lane, index >> 6, tn_bit(index));
    }
    world->makeup_ids.items[index] = after->id;
}

bool tn_drop_component(tn_world *world, uint32_t index, int place)
{
    const tn_makeup *after = prepare_removal(world, index, place);
    if (after)
        erase_within(world, index, place, after);
    return after;
}

static void remove_one(tn_world *world, uint32_t index, int place)
{
    const tn_makeup *after = prepare_removal(world, index, place);
    if (after) {
        detach_within(world, index, place);
        // A callback may have added to the object.
        after = prepare_removal(world, index, place);
    }
    if (after) {
        erase_within(world, index, place, after);
    } else {
        const tn_makeup *makeup = tn_makeup_of(world, index);
        for (int i = place; i < makeup->count; i++)
            if (tn_is_within(makeup, i, place))
                tn_lane_state(makeup->entries[i].lane, index)->leaving &= ~tn_bit(index);
    }
    tn_follow_components(world, index);
}

static void remove_quietly(tn_world *world, tn_lane *lane, uint32_t block, uint64_t mask,
                           uint32_t after)
{
    uint32_t *restrict makeups = world->makeup_ids.items + (size_t)block * 64;
    uint32_t *restrict generations = lane->blocks.items[block].generations;
    uint32_t worn = 0;
    if (mask == UINT64_MAX) {
        for (int i = 0; i < 64; i++)
            makeups[i] = after, worn |= ++generations[i] == UINT32_MAX;
    } else {
        tn_each_bit (i, 0, mask)
            makeups[i] = after, worn |= ++generations[i] == UINT32_MAX;
    }
    lane->worn |= worn;
    tn_lane_erase(lane, block, mask);
}

void tn_apply_remove(tn_world *world, tn_lane *lane, uint32_t block, uint64_t mask)
{
    while ((mask &= lane->blocks.items[block].leaving)) {
        uint32_t first = block * 64 + tn_lowest(mask);
        tn_makeup *makeup = tn_makeup_of(world, first);
        int place = tn_place_of(makeup, lane);
        bool quiet = makeup->detaches_quietly && !makeup->has_needs &&
                     !makeup->has_child_components && !world->has_ancestor_needs;
        const tn_makeup *after = quiet ? tn_makeup_without(world, makeup, place) : NULL;
        if (!after) {
            remove_one(world, first, place);
            mask &= mask - 1;
            continue;
        }
        remove_quietly(world, lane, block, tn_alike(world, block, mask), after->id);
    }
}

static void erase_objects(tn_world *world, uint32_t block, uint64_t mask)
{
    const tn_makeup *makeup = tn_makeup_of(world, block * 64 + tn_lowest(mask));
    for (int i = 0; i < makeup->count; i++)
        tn_lane_erase(makeup->entries[i].lane, block, mask);
    tn_rows_remove(&world->places, block, mask);
    tn_rows_remove(&world->bearings, block, mask);
    tn_rows_remove(&world->axes, block, mask);
    tn_rows_remove(&world->former_axes, block, mask);
    tn_rows_remove(&world->motions, block, mask);
    tn_vacate_slots(world, block, mask);
}

static void destroy_one(tn_world *world, uint32_t index);

static void destroy_children(tn_world *world, uint32_t index)
{
    for (uint32_t child; (child = tn_family_of(world, index).last_child) != TN_NONE;)
        destroy_one(world, child);
}

static void destroy_one(tn_world *world, uint32_t index)
{
    tn_block_of(world, index)->doomed |= tn_bit(index);
    destroy_children(world, index);
    detach_within(world, index, -1);
    // Those that the callbacks made.
    destroy_children(world, index);
    tn_forget_identity(world, index);
    tn_leave_family(world, index);
    tn_rows_remove(&world->families, index >> 6, tn_bit(index));
    erase_objects(world, index >> 6, tn_bit(index));
}

void tn_apply_destroy(tn_world *world, uint32_t block, uint64_t mask)
{
    while ((mask &= world->blocks.items[block].alive)) {
        uint32_t first = block * 64 + tn_lowest(mask);
        uint64_t involved = mask & (tn_rows_live(&world->families, block) |
                                    tn_rows_live(&world->identities, block));
        if ((involved & tn_bit(first)) || !tn_makeup_of(world, first)->detaches_quietly)
            destroy_one(world, first);
        else
            erase_objects(world, block,
                          tn_alike(world, block, mask & ((involved & -involved) - 1)));
    }
}

void tn_fill_initial_values(const tn_lane *lane, uint32_t index)
{
    char *data = tn_rows_at(&lane->rows, index);
    for (int i = 0; i < lane->info->field_count; i++) {
        const tn_field *field = &lane->info->fields[i];
        if (!field->initial_from)
            continue;
        float value;
        memcpy(&value, data + field->offset, sizeof value);
        if (isnan(value))
            memcpy(data + field->offset,
                   data + tn_type_field(lane->info, field->initial_from)->offset, sizeof value);
    }
}

// Drops the components that were added to a living object.
static void refuse_additions(tn_world *world, uint32_t index)
{
    for (int i = tn_makeup_of(world, index)->count; i-- > 0;) {
        tn_lane *lane = tn_makeup_of(world, index)->entries[i].lane;
        if (!is_waiting(lane, index))
            continue;
        tn_lane_state(lane, index)->spent |= tn_bit(index);
        tn_drop_component(world, index, i);
    }
    tn_follow_components(world, index);
}

static void attach_one(tn_world *world, uint32_t index)
{
    uint64_t bit = tn_bit(index);
    const tn_makeup *makeup = tn_makeup_of(world, index);
    bool fresh = !(tn_block_of(world, index)->born & bit);
    if (makeup->has_needs && !tn_inject(world, index)) {
        if (fresh)
            destroy_one(world, index);
        else
            refuse_additions(world, index);
        return;
    }
    if (!fresh)
        tn_follow_components(world, index);
    for (int i = 0; i < makeup->count; i++)
        if (is_waiting(makeup->entries[i].lane, index))
            tn_fill_initial_values(makeup->entries[i].lane, index);
    for (int i = 0; i < makeup->count; i++) {
        tn_lane *lane = makeup->entries[i].lane;
        if (!is_waiting(lane, index))
            continue;
        tn_lane_state(lane, index)->attached |= bit;
        tn_lane_summarise(lane, index >> 6);
        tn_mark_new(lane, index >> 6, bit);
        tn_call_one(world, lane, index, TN_PHASE_ATTACH);
    }
    tn_block_of(world, index)->born |= bit;
    tn_refresh(world, index);
}

// The objects of `mask`, all of one make-up, that need nothing but their bits set.
static uint64_t quiet_objects(const tn_world *world, const tn_makeup *makeup, uint32_t block,
                              uint64_t mask)
{
    const tn_object_block *state = &world->blocks.items[block];
    if (!makeup->attaches_quietly)
        return 0;
    if (world->disabled_count)
        mask &= ~(state->disabled | state->child);
    if (makeup->has_needs || world->has_ancestor_needs)
        mask &= ~state->born;
    for (int i = 0; makeup->has_needs && i < makeup->count; i++)
        mask &= ~makeup->entries[i].lane->blocks.items[block].leaving;
    return mask;
}

static void attach_quietly(tn_world *world, const tn_makeup *makeup, uint32_t block, uint64_t mask)
{
    if (makeup->has_needs)
        tn_inject_planned(world, makeup, block, mask);
    for (int i = 0; i < makeup->count; i++) {
        tn_lane *lane = makeup->entries[i].lane;
        tn_lane_block *state = &lane->blocks.items[block];
        uint64_t added = mask & ~(state->attached | state->spent);
        if (!added)
            continue;
        state->attached |= added;
        state->running |= added & ~state->disabled;
        tn_lane_summarise(lane, block);
        tn_mark_new(lane, block, added);
    }
    world->blocks.items[block].born |= mask;
}

void tn_apply_attach(tn_world *world, uint32_t block, uint64_t mask)
{
    while ((mask &= world->blocks.items[block].alive)) {
        uint32_t first = block * 64 + tn_lowest(mask);
        const tn_makeup *makeup = tn_makeup_of(world, first);
        uint64_t alike = makeup->attaches_quietly ? tn_alike(world, block, mask) : tn_bit(first);
        uint64_t loud = alike & ~quiet_objects(world, makeup, block, alike);
        uint64_t quiet = alike & ((loud & -loud) - 1);
        mask &= ~(quiet | tn_bit(first));
        if (quiet) {
            attach_quietly(world, makeup, block, quiet);
        } else {
            tn_apply_links(world);
            attach_one(world, first);
        }
    }
}

static bool has_farewells(const tn_world *world)
{
    tn_each (lane, &world->lanes)
        if ((*lane)->info->callbacks[TN_PHASE_DETACH].function ||
            (*lane)->info->callbacks[TN_PHASE_DISABLE].function)
            return true;
    return false;
}

void tn_detach_all(tn_world *world)
{
    for (uint32_t index = has_farewells(world) ? world->generations.count : 0; index-- > 0;)
        if (!(tn_block_of(world, index)->child & tn_bit(index)))
            tn_apply_destroy(world, index >> 6, tn_bit(index));
}
