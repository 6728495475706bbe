#include "world/inject.h"

#include "world/enable.h"
#include "world/errors.h"
#include "world/family.h"
#include "world/makeup.h"
#include "world/service.h"

// One need of one component.
typedef struct want {
    tn_world *world;
    uint32_t index;
    const tn_makeup *makeup;
    int place;
    const tn_need *need;
} want;

// The component that meets a need: its object, and its place there or why there is none.
typedef struct match {
    uint32_t index;
    int place;
} match;

// Steps `*at`, which starts with `need` NULL, through the needs of all of an object's components.
static bool next_want(want *at)
{
    for (; at->place < at->makeup->count; at->place++, at->need = NULL) {
        const tn_type_info *info = at->makeup->parts[at->place].info;
        if (!info->need_count)
            continue;
        at->need = at->need ? at->need + 1 : info->needs;
        if (at->need < info->needs + info->need_count)
            return true;
    }
    return false;
}

static want wants_of(tn_world *world, uint32_t index)
{
    return (want){world, index, tn_makeup_of(world, index), 0, NULL};
}

static tn_lane *lane_of(const want *at)
{
    return at->makeup->entries[at->place].lane;
}

static void *member_of(const want *at)
{
    return (char *)tn_rows_at(&lane_of(at)->rows, at->index) + at->need->offset;
}

static bool is_attached(const want *at)
{
    return tn_lane_state(lane_of(at), at->index)->attached & tn_bit(at->index);
}

static bool is_going(const tn_lane *lane, uint32_t index)
{
    const tn_lane_block *state = tn_lane_state(lane, index);
    return (state->leaving | state->spent) & tn_bit(index);
}

// Matches among one object's components. Those that are on their way out do not count.
static int match_on(const want *at, uint32_t index)
{
    const tn_makeup *makeup = tn_makeup_of(at->world, index);
    const tn_registry *registry = at->world->def.registry;
    const tn_part *who = &at->makeup->parts[at->place];
    bool own = index == at->index;
    tn_part parts[TN_MAX_COMPONENTS], outsider = *who;
    if (own && makeup == at->makeup) {
        int planned = makeup->bindings[makeup->entries[at->place].first_binding +
                                       (at->need - who->info->needs)];
        if (planned == TN_UNMET ||
            (planned >= 0 && !is_going(makeup->entries[planned].lane, index)))
            return planned;
    }
    for (int i = 0; i < makeup->count; i++) {
        bool counts = !is_going(makeup->entries[i].lane, index) && !(own && i == at->place);
        parts[i] = counts ? makeup->parts[i] : (tn_part){0};
    }
    return makeup->count ? tn_match_need(registry, &outsider, at->need, parts, makeup->count)
                         : TN_UNMET;
}

static match find_match(const want *at)
{
    if (at->need->kind != TN_NEED_ANCESTOR)
        return (match){at->index, match_on(at, at->index)};
    match found = {at->index, TN_UNMET};
    while (found.place == TN_UNMET &&
           (found.index = tn_family_of(at->world, found.index).parent) != TN_NONE)
        found.place = match_on(at, found.index);
    return found;
}

static tn_ref ref_to(const tn_world *world, match found)
{
    if (found.place < 0)
        return TN_NO_REF;
    return tn_ref_at(world, tn_makeup_of(world, found.index)->entries[found.place].lane,
                     found.index);
}

// Reports a match that will not do.
static bool accept(const want *at, match found)
{
    if (found.place >= 0 || (found.place == TN_UNMET && at->need->optional))
        return true;
    const tn_world *world = at->world;
    tn_ref self = tn_ref_at(world, lane_of(at), at->index);
    tn_location where = tn_component_location(world, self);
    const char *object = tn_name(world, self.object);
    const tn_part *who = &at->makeup->parts[at->place];
    if (found.place == TN_UNMET)
        return tn_report_unmet(world->def.diagnostics, where, world->def.registry, object, who,
                               at->need);
    const tn_makeup *among = tn_makeup_of(world, found.index);
    tn_part outsider = *who;
    return tn_report_ambiguous(world->def.diagnostics, where, world->def.registry, object,
                               found.index == at->index ? who : &outsider, at->need, among->parts,
                               among->count);
}

static tn_service find_service(const tn_world *world, const tn_need *need)
{
    tn_services *services = world->def.services;
    uint32_t slot = services ? tn_services_slot(services, need->target) : 0;
    return (tn_service){slot && tn_services_at(services, slot) ? slot : 0};
}

// Fills in a need for an object or a service. False if there is none.
static bool bind_outside(const want *at)
{
    if (at->need->kind == TN_NEED_SERVICE)
        return (*(tn_service *)member_of(at) = find_service(at->world, at->need)).index;
    tn_object found = tn_find(at->world, tn_object_at(at->world, at->index), at->need->target);
    *(tn_object *)member_of(at) = found;
    return !TN_IS_NULL(found);
}

static bool is_outside(const tn_need *need)
{
    return need->kind == TN_NEED_OBJECT || need->kind == TN_NEED_SERVICE;
}

bool tn_inject(tn_world *world, uint32_t index)
{
    bool met = true;
    for (want at = wants_of(world, index); next_want(&at);) {
        // What comes with each run must stay the only one of its kind.
        if ((is_attached(&at) && at.need->kind != TN_NEED_WITH) ||
            (tn_lane_state(lane_of(&at), index)->spent & tn_bit(index)))
            continue;
        if (is_outside(at.need)) {
            met &= bind_outside(&at) || accept(&at, (match){index, TN_UNMET});
            continue;
        }
        match found = find_match(&at);
        if (is_attached(&at) && found.place == TN_UNMET)
            continue;
        met &= accept(&at, found);
        if (at.need->kind != TN_NEED_WITH)
            *(tn_ref *)member_of(&at) = ref_to(world, found);
    }
    return met;
}

static void bind_alike(const tn_world *world, const tn_lane *lane, uint32_t offset,
                       const tn_lane *target, uint32_t block, uint64_t mask)
{
    const tn_row_block *rows = &lane->rows.blocks.items[block];
    if (mask != UINT64_MAX || !rows->paged || target->blocks.items[block].generations) {
        tn_each_bit (index, block, mask)
            *(tn_ref *)((char *)tn_rows_at(&lane->rows, index) + offset) =
                tn_ref_at(world, target, index);
        return;
    }
    const uint32_t *generations = world->generations.items;
    uint32_t stride = lane->rows.stride, pool = target->id;
    char *member = rows->page + offset;
    for (uint32_t index = block * 64; index < block * 64 + 64; index++, member += stride)
        *(tn_ref *)member = (tn_ref){{index, generations[index]}, pool, 0};
}

void tn_inject_planned(tn_world *world, const tn_makeup *makeup, uint32_t block, uint64_t mask)
{
    const int16_t *binding = makeup->bindings;
    for (want at = {.makeup = makeup}; next_want(&at); binding++) {
        if (at.need->kind != TN_NEED_SIBLING)
            continue;
        bind_alike(world, lane_of(&at), at.need->offset, makeup->entries[*binding].lane, block,
                   mask);
    }
}

// An optional need keeps what it has for as long as there is no clearly better match.
static void follow(const want *at)
{
    tn_ref *member = member_of(at);
    bool holds = tn_lane_of(at->world, *member);
    if (holds && (!at->need->optional || at->need->kind == TN_NEED_SIBLING))
        return;
    match found = find_match(at);
    if (holds && found.place < 0)
        return;
    accept(at, found);
    *member = ref_to(at->world, found);
}

void tn_follow_components(tn_world *world, uint32_t index)
{
    for (want at = wants_of(world, index); next_want(&at);)
        if (at.need->kind == TN_NEED_SIBLING && is_attached(&at))
            follow(&at);
    for (uint32_t below = index;
         world->has_ancestor_needs && (below = tn_next_in_tree(world, below, index)) != TN_NONE;)
        for (want at = wants_of(world, below); next_want(&at);)
            if (at.need->kind == TN_NEED_ANCESTOR && is_attached(&at))
                follow(&at);
}

bool tn_check_ancestor_needs(tn_world *world, uint32_t root)
{
    bool met = true;
    for (uint32_t index = root; world->has_ancestor_needs && index != TN_NONE;
         index = tn_next_in_tree(world, index, root))
        for (want at = wants_of(world, index); next_want(&at);)
            if (at.need->kind == TN_NEED_ANCESTOR && is_attached(&at))
                met &= accept(&at, find_match(&at));
    return met;
}

void tn_bind_ancestor_needs(tn_world *world, uint32_t root)
{
    for (uint32_t index = root; world->has_ancestor_needs && index != TN_NONE;
         index = tn_next_in_tree(world, index, root))
        for (want at = wants_of(world, index); next_want(&at);)
            if (at.need->kind == TN_NEED_ANCESTOR && is_attached(&at))
                *(tn_ref *)member_of(&at) = ref_to(world, find_match(&at));
}

// The place on object `index` of the component that a need requires, or a negative number.
static int required_place(const want *at, uint32_t index)
{
    if (at->need->optional || is_outside(at->need) || is_going(lane_of(at), at->index) ||
        (at->need->kind == TN_NEED_ANCESTOR) == (at->index == index))
        return TN_UNMET;
    if (!is_attached(at) || at->need->kind == TN_NEED_WITH) {
        match found = find_match(at);
        return found.index == index ? found.place : TN_UNMET;
    }
    tn_ref bound = *(const tn_ref *)member_of(at);
    const tn_lane *lane = tn_lane_of(at->world, bound);
    return lane && bound.object.index == index ? tn_place_of(tn_makeup_of(at->world, index), lane)
                                               : TN_UNMET;
}

bool tn_check_removal(tn_world *world, uint32_t index, int place)
{
    const tn_makeup *makeup = tn_makeup_of(world, index);
    for (uint32_t user = index; user != TN_NONE;
         user = world->has_ancestor_needs ? tn_next_in_tree(world, user, index) : TN_NONE) {
        for (want at = wants_of(world, user); next_want(&at);) {
            int required = required_place(&at, index);
            if (required < 0 || !tn_is_within(makeup, required, place) ||
                (user == index && tn_is_within(makeup, at.place, place)))
                continue;
            return tn_error(world->def.diagnostics,
                            tn_component_location(world, tn_ref_at(world, lane_of(&at), user)),
                            "required", "cannot remove %s from %s: %s on %s requires it",
                            makeup->parts[required].info->type->name,
                            tn_object_phrase(tn_name(world, tn_object_at(world, index))).text,
                            lane_of(&at)->type->name,
                            user == index
                                ? "that object"
                                : tn_object_phrase(tn_name(world, tn_object_at(world, user))).text);
        }
    }
    return true;
}

static void follow_outside(tn_world *world, tn_lane *lane, uint32_t index)
{
    want at = wants_of(world, index);
    at.place = tn_place_of(at.makeup, lane);
    bool met = true;
    for (at.need = lane->info->needs; at.need < lane->info->needs + lane->info->need_count;
         at.need++)
        if (is_outside(at.need))
            met &= bind_outside(&at) || at.need->optional;
    tn_lane_block *state = tn_lane_state(lane, index);
    if (met == !(state->suspended & tn_bit(index)))
        return;
    state->suspended ^= tn_bit(index);
    tn_touch(world);
    tn_refresh(world, index);
}

// True if an object or a service that the lane's components need may have come or gone.
static bool outside_changed(const tn_world *world, tn_lane *lane, bool names_changed)
{
    uint64_t before = lane->services;
    bool needs_object = false;
    lane->services = 0;
    for (int i = 0; i < lane->info->need_count; i++) {
        const tn_need *need = &lane->info->needs[i];
        needs_object |= need->kind == TN_NEED_OBJECT;
        if (need->kind == TN_NEED_SERVICE && find_service(world, need).index)
            lane->services ^= tn_bit((uint32_t)i);
    }
    return lane->services != before || (needs_object && names_changed);
}

void tn_follow_outside_needs(tn_world *world)
{
    bool names_changed = world->names_changed;
    world->names_changed = false;
    for (uint32_t i = 0; world->has_outside_needs && i < world->lanes.count; i++) {
        tn_lane *lane = world->lanes.items[i];
        if (outside_changed(world, lane, names_changed))
            tn_each_set (block, &lane->attached_blocks)
                tn_each_bit (index, block, lane->blocks.items[block].attached)
                    follow_outside(world, lane, index);
    }
}

static bool is_above(const tn_world *world, uint32_t ancestor, uint32_t index)
{
    while (index != TN_NONE && (index = tn_family_of(world, index).parent) != ancestor)
        continue;
    return index != TN_NONE;
}

static bool is_of_target(const want *at, const tn_type_info *info)
{
    const tn_type_info *target = tn_registry_find(at->world->def.registry, at->need->target);
    return target && tn_type_is(info, target->type);
}

// A component that is on its way out still counts, since the save may be from just before it went.
static bool mend_component_need(const want *at)
{
    if (at->need->kind == TN_NEED_WITH)
        return at->makeup->bindings[at->makeup->entries[at->place].first_binding +
                                    (at->need - lane_of(at)->info->needs)] >= 0 ||
               find_match(at).place >= 0;
    tn_ref *member = member_of(at);
    const tn_lane *lane = tn_lane_of(at->world, *member);
    if (lane && is_of_target(at, lane->info) &&
        (at->need->kind == TN_NEED_SIBLING ? member->object.index == at->index
                                           : is_above(at->world, member->object.index, at->index)))
        return true;
    match found = find_match(at);
    const tn_lane *met =
        found.place < 0 ? NULL : tn_makeup_of(at->world, found.index)->entries[found.place].lane;
    bool usable = met && (!at->need->optional ||
                          (tn_lane_state(met, found.index)->attached & tn_bit(found.index)));
    *member = usable ? ref_to(at->world, found) : TN_NO_REF;
    return usable || at->need->optional;
}

int tn_mend_needs(tn_world *world, uint32_t index, const tn_need **unmet)
{
    for (want at = wants_of(world, index); next_want(&at);) {
        if (!is_attached(&at) || at.need->kind == TN_NEED_OBJECT)
            continue;
        if (at.need->kind != TN_NEED_SERVICE && !mend_component_need(&at)) {
            *unmet = at.need;
            return at.place;
        }
        if (at.need->kind == TN_NEED_SERVICE && !bind_outside(&at) && !at.need->optional) {
            tn_lane_state(lane_of(&at), index)->suspended |= tn_bit(index);
            tn_lane_state(lane_of(&at), index)->running &= ~tn_bit(index);
            tn_lane_summarise(lane_of(&at), index >> 6);
        }
    }
    return -1;
}
