// A query makes one pass for each way of choosing a lane for every term. An optional term has one
// more choice, which is to have none of its lanes.
#include "world/errors.h"
#include "world/pass.h"

typedef struct __attribute__((may_alias)) cursor {
    tn_pass pass;
    const tn_kin *kin[TN_MAX_LANES]; // Those of `all`, then those of `optional`.
    uint32_t sizes[TN_MAX_LANES];    // What the caller steps by.
    uint16_t choices[TN_MAX_LANES], lane_counts[TN_MAX_LANES];
    uint8_t all_count, term_count, none_count;
    bool finished;
    bool only_changes; // Of one type, with no other condition.
    uint64_t safe_points;
    uint32_t first;
    const uint32_t *owners;
} cursor;

_Static_assert(sizeof(cursor) <= sizeof(((tn_run *)0)->cursor_), "a run holds its cursor");

static bool has_chosen_lane(const cursor *at, int term)
{
    return at->choices[term] < at->lane_counts[term];
}

static void start_pass(cursor *at)
{
    tn_pass *pass = &at->pass;
    pass->lane_count = 0;
    pass->without_count = at->none_count;
    pass->singly = false;
    for (int term = 0; term < at->term_count; term++) {
        if (has_chosen_lane(at, term)) {
            tn_lane *lane = at->kin[term]->lanes.items[at->choices[term]];
            pass->lanes[pass->lane_count++] = lane;
            pass->singly |= lane->rows.stride != at->sizes[term];
        } else if (at->kin[term]) {
            pass->without[pass->without_count++] = at->kin[term];
        }
    }
    tn_pass_start(pass, 0, TN_NONE);
}

static bool choose_next(cursor *at)
{
    for (int term = at->term_count - 1; term >= 0; term--) {
        if (++at->choices[term] < at->lane_counts[term] + (term >= at->all_count))
            return true;
        at->choices[term] = 0;
    }
    return false;
}

static bool is_known(const tn_world *world, const tn_type *type)
{
    return tn_kin_cell_of(world, type)->kin || tn_registry_info(world->def.registry, type) ||
           tn_misuse(world, "unregistered", "a query asks for %s, which is not registered",
                     type->name ? type->name : "a type with no name");
}

static bool add_terms(cursor *at, const tn_type *const *types)
{
    for (int i = 0; i < TN_MAX_TERMS && types[i]; i++) {
        if (!is_known(at->pass.world, types[i]))
            return false;
        const tn_kin *kin = tn_kin_cell_of(at->pass.world, types[i])->kin;
        at->kin[at->term_count] = kin;
        at->lane_counts[at->term_count] =
            kin ? (uint16_t)TN_MIN(kin->lanes.count, UINT16_MAX - 1) : 0;
        at->sizes[at->term_count++] = types[i]->size;
    }
    return true;
}

static bool start(cursor *at, tn_world *world, const tn_query *query)
{
    if (!world || !query || !query->all[0])
        return tn_misuse(world, "bad-query", "a query needs at least one type in `all`");
    at->pass = (tn_pass){.world = world,
                         .changed = query->changed,
                         .moved = query->moved,
                         .even_disabled = query->include_disabled ? UINT16_MAX : 0};
    at->safe_points = world->safe_points;
    if (!add_terms(at, query->all))
        return false;
    at->all_count = at->term_count;
    if (!add_terms(at, query->optional))
        return false;
    for (int i = 0; i < TN_MAX_TERMS && query->none[i]; i++) {
        if (!is_known(world, query->none[i]))
            return false;
        const tn_kin *kin = tn_kin_cell_of(world, query->none[i])->kin;
        if (kin)
            at->pass.without[at->none_count++] = kin;
    }
    for (int term = 0; term < at->all_count; term++)
        if (!at->lane_counts[term])
            return false;
    at->only_changes = query->changed && !query->moved && at->term_count == 1 && !at->none_count;
    start_pass(at);
    return true;
}

tn_run tn_select(tn_world *world, const tn_query *query)
{
    tn_run run = {0};
    cursor *at = (cursor *)run.cursor_;
    at->finished = !start(at, world, query);
    return run;
}

static bool is_going(const cursor *at)
{
    return !at->finished && at->pass.world && at->safe_points == at->pass.world->safe_points;
}

__attribute__((noinline)) static bool next_run(tn_run *run)
{
    cursor *at = (cursor *)run->cursor_;
    run->count = 0;
    if (!is_going(at))
        return false;
    tn_span span;
    while (!tn_pass_next(&at->pass, &span)) {
        if ((at->finished = !choose_next(at)))
            return false;
        start_pass(at);
    }
    run->count = (int)span.count;
    at->first = span.first;
    at->owners = span.owners;
    int lane = 0;
    for (; lane < at->all_count; lane++)
        run->all[lane] = span.data[lane];
    for (int term = at->all_count; term < at->term_count; term++)
        run->optional[term - at->all_count] = has_chosen_lane(at, term) ? span.data[lane++] : NULL;
    if (!at->pass.changed && !at->pass.world->parallel)
        while (lane--)
            at->pass.lanes[lane]->rows.debt++;
    return true;
}

bool tn_next(tn_run *run)
{
    if (!run)
        return false;
    cursor *at = (cursor *)run->cursor_;
    // Changed components are mostly far apart, so it is quicker not to look for runs among them.
    if (!at->only_changes || !is_going(at) || !tn_pass_next_changed(&at->pass, &at->first))
        return next_run(run);
    run->count = 1;
    run->all[0] = tn_lane_row(at->pass.lanes[0], at->first);
    at->owners = NULL;
    return true;
}

tn_object tn_run_object(const tn_run *run, int i)
{
    if (!run || i < 0 || i >= run->count)
        return TN_NO_OBJECT;
    const cursor *at = (const cursor *)run->cursor_;
    return is_going(at) ? tn_object_at(at->pass.world, tn_owner(at->owners, at->first, (uint32_t)i))
                        : TN_NO_OBJECT;
}

tn_ref tn_run_ref(const tn_run *run, int term, int i)
{
    tn_object object = tn_run_object(run, i);
    if (TN_IS_NULL(object))
        return TN_NO_REF;
    const cursor *at = (const cursor *)run->cursor_;
    if (term < 0 || term >= at->all_count)
        return TN_NO_REF;
    return tn_ref_at(at->pass.world, at->pass.lanes[term], object.index);
}
