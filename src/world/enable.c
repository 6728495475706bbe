#include "world/enable.h"

#include "world/callbacks.h"
#include "world/errors.h"
#include "world/family.h"
#include "world/log.h"
#include "world/makeup.h"

static bool object_is_enabled(const tn_world *world, uint32_t index)
{
    for (; world->disabled_count && index != TN_NONE; index = tn_family_of(world, index).parent)
        if (tn_block_of(world, index)->disabled & tn_bit(index))
            return false;
    return true;
}

// By its own flags and those of the components above it.
static bool component_is_enabled(const tn_makeup *makeup, int place, uint32_t index)
{
    for (int at = place; at >= 0; at = makeup->entries[at].parent) {
        const tn_lane_block *state = tn_lane_state(makeup->entries[at].lane, index);
        if ((state->disabled | state->suspended | (at == place ? 0 : state->holding)) &
            tn_bit(index))
            return false;
    }
    return true;
}

void tn_set_running(tn_world *world, tn_lane *lane, uint32_t index, bool running)
{
    tn_lane_block *state = tn_lane_state(lane, index);
    if (!(state->attached & tn_bit(index)) || running == !!(state->running & tn_bit(index)))
        return;
    state->running ^= tn_bit(index);
    tn_lane_summarise(lane, index >> 6);
    tn_call_one(world, lane, index, running ? TN_PHASE_ENABLE : TN_PHASE_DISABLE);
}

void tn_refresh(tn_world *world, uint32_t index)
{
    const tn_makeup *makeup = tn_makeup_of(world, index);
    bool enabled = object_is_enabled(world, index);
    for (int i = makeup->count; i-- > 0;)
        if (!enabled || !component_is_enabled(makeup, i, index))
            tn_set_running(world, makeup->entries[i].lane, index, false);
    for (int i = 0; enabled && i < makeup->count; i++)
        if (component_is_enabled(makeup, i, index))
            tn_set_running(world, makeup->entries[i].lane, index, true);
}

void tn_refresh_tree(tn_world *world, uint32_t index)
{
    for (uint32_t at = index; at != TN_NONE; at = tn_next_in_tree(world, at, index))
        tn_refresh(world, at);
}

bool tn_set_object_enabled(tn_world *world, tn_object object, bool enabled)
{
    if (!tn_is_alive(world, object))
        return tn_stale(world, "enable or disable an object");
    uint64_t bit = tn_bit(object.index);
    if (enabled == !(tn_block_of(world, object.index)->disabled & bit))
        return true;
    if (!tn_log(world, TN_REQUEST_REFRESH_TREE, 0, object.index))
        return false;
    tn_block_of(world, object.index)->disabled ^= bit;
    tn_lock(world);
    world->disabled_count += enabled ? UINT32_MAX : 1;
    tn_unlock(world);
    return true;
}

bool tn_object_enabled(const tn_world *world, tn_object object)
{
    if (!tn_is_alive(world, object))
        return false;
    // Not object_is_enabled: a parallel update may be changing the count.
    uint32_t index = object.index;
    while (index != TN_NONE && !(tn_block_of(world, index)->disabled & tn_bit(index)))
        index = tn_family_of(world, index).parent;
    return index == TN_NONE;
}

static bool set_flag(tn_world *world, uint64_t *flags, uint32_t index, bool set)
{
    if (set == !!(*flags & tn_bit(index)))
        return true;
    if (!tn_log(world, TN_REQUEST_REFRESH, 0, index))
        return false;
    *flags ^= tn_bit(index);
    return true;
}

bool tn_set_enabled(tn_world *world, tn_ref ref, bool enabled)
{
    const tn_lane *lane = tn_lane_of(world, ref);
    if (!lane)
        return tn_stale(world, "enable or disable a component");
    return set_flag(world, &tn_lane_state(lane, ref.object.index)->disabled, ref.object.index,
                    !enabled);
}

bool tn_set_children_enabled(tn_world *world, tn_ref ref, bool enabled)
{
    const tn_lane *lane = tn_lane_of(world, ref);
    if (!lane)
        return tn_stale(world, "enable or disable child components");
    return set_flag(world, &tn_lane_state(lane, ref.object.index)->holding, ref.object.index,
                    !enabled);
}

bool tn_enabled(const tn_world *world, tn_ref ref)
{
    const tn_lane *lane = tn_lane_of(world, ref);
    if (!lane)
        return false;
    const tn_makeup *makeup = tn_makeup_of(world, ref.object.index);
    return component_is_enabled(makeup, tn_place_of(makeup, lane), ref.object.index) &&
           tn_object_enabled(world, ref.object);
}
