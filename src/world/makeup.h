// A make-up is an ordered list of components. Objects that are alike share one, so their names,
// their order and who meets whose needs are stored and worked out once.
#pragma once

#include "world/lane.h"
#include "world/needs.h"

typedef struct tn_entry {
    tn_lane *lane;
    const char *name, *picks; // NULL when there is none.
    tn_location at;
    int parent; // The place of its parent component, or -1.
    int first_binding;
} tn_entry;

struct tn_makeup {
    uint32_t id;
    int count;
    tn_entry *entries;
    // The last plain addition and removal, which the next object is likely to repeat.
    const tn_type *added_type;

    uint32_t after_adding;
    const tn_type *unwanted_type; // Nothing depends on `unwanted_lane`, the first of this type.
    tn_lane *unwanted_lane;
    const tn_lane *removed_lane;
    const tn_makeup *after_removing;

    bool has_needs;
    bool has_child_components;
    bool attaches_quietly; // No callback, no error, and no need but for siblings.
    bool detaches_quietly; // No callback.
    tn_part *parts;
    int16_t *bindings; // What tn_match_need gives for each entry's needs, in order.
};

// The make-up with no components, whose id is 0.
bool tn_makeups_start(tn_world *world);
// Leaves only that one.
void tn_forget_makeups(tn_world *world);

// To get a make-up, start a draft from another, add to it and finish it. Failures are reported.
bool tn_draft_from(tn_world *world, const tn_makeup *makeup);
bool tn_draft_add(tn_world *world, const tn_component_def *def);
const tn_makeup *tn_draft_finish(tn_world *world);
// The same, but it is given the next id even if there is one like it.
const tn_makeup *tn_draft_append(tn_world *world);
bool tn_is_draft(const tn_world *world, const tn_makeup *makeup);
// The make-up less the component at `place` and its child components.
const tn_makeup *tn_makeup_without(tn_world *world, tn_makeup *makeup, int place);

// The lane must be one of the make-up's.
static inline int tn_place_of(const tn_makeup *makeup, const tn_lane *lane)
{
    int place = 0;
    while (makeup->entries[place].lane != lane)
        place++;
    return place;
}

// True if the component at `place` is the one at `root`, or is inside it.
static inline bool tn_is_within(const tn_makeup *makeup, int place, int root)
{
    while (place > root)
        place = makeup->entries[place].parent;
    return place == root;
}

// The lowest objects of `mask`, for as long as they share a make-up.
static inline uint64_t tn_alike(const tn_world *world, uint32_t block, uint64_t mask)
{
    const uint32_t *ids = &world->makeup_ids.items[(size_t)block * 64];
    uint32_t id = ids[tn_lowest(mask)];
    if (mask == UINT64_MAX) {
        uint32_t difference = 0;
        for (int i = 0; i < 64; i++)
            difference |= ids[i] ^ id;
        if (!difference)
            return mask;
    }
    uint64_t rest = mask & (mask - 1);
    while (rest && ids[tn_lowest(rest)] == id)
        rest &= rest - 1;
    return mask ^ rest;
}
