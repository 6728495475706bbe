// Which bodies touch. Jolt reports each triangle's contacts, and forgets those of bodies that fall
// asleep; a game wants one event when two bodies meet and one when they part.
#include "physics/simulation.h"

#include <tenon/event.h>

static int side_of(const tn_pair *pair, uint32_t slot)
{
    return pair->body[1] == slot;
}

static uint32_t find_pair(const tn_simulation *simulation, uint32_t a, uint32_t b)
{
    // The ground may touch thousands of bodies, but each of those touches few.
    uint32_t slot = simulation->bodies.items[a].def.dynamic ? a : b;
    for (uint32_t at = simulation->bodies.items[slot].first_pair; at;) {
        const tn_pair *pair = &simulation->pairs.items[at];
        if (pair->body[0] == a && pair->body[1] == b)
            return at;
        at = pair->next[side_of(pair, slot)];
    }
    return 0;
}

// A solid body is not told of a sensor, nor a sensor of what it is fixed to.
static void tell(tn_simulation *simulation, uint32_t slot, uint32_t other_slot, bool began,
                 float speed)
{
    const tn_body_record *body = &simulation->bodies.items[slot];
    const tn_body_record *other = &simulation->bodies.items[other_slot];
    if (!(began ? body->reports_collided : body->reports_separated) || other->def.sensor)
        return;
    tn_world *world = simulation->world;
    tn_object object = other->def.owner.object;
    if (!body->def.sensor) {
        tn_raise(world, body->def.owner, began ? "collided" : "separated", object,
                 began ? TN_FLOAT(speed) : TN_NO_VALUE);
        return;
    }
    for (tn_object above = body->def.owner.object; !TN_IS_NULL(above);
         above = tn_parent(world, above))
        if (tn_same_object(above, object))
            return;
    tn_raise(world, body->def.owner, began ? "entered" : "left", object, TN_NO_VALUE);
}

bool tn_link_pair(tn_simulation *simulation, uint32_t a, uint32_t b, uint64_t began)
{
    uint32_t at = simulation->free_pair ? simulation->free_pair : simulation->pairs.count;
    if (!tn_array_extend(simulation->allocator, &simulation->pairs, (size_t)at + 1))
        return tn_fail(simulation->world, simulation->bodies.items[a].def.owner, "out of memory");
    tn_pair *pairs = simulation->pairs.items;
    simulation->free_pair = pairs[at].next[0];
    pairs[at] = (tn_pair){.body = {a, b}, .began = began};
    for (int side = 0; side < 2; side++) {
        uint32_t slot = pairs[at].body[side];
        tn_body_record *body = &simulation->bodies.items[slot];
        tn_pair *next = &pairs[body->first_pair];
        next->previous[side_of(next, slot)] = at;
        pairs[at].next[side] = body->first_pair;
        body->first_pair = at;
    }
    return true;
}

static void begin_pair(tn_simulation *simulation, tn_jolt_touch touch)
{
    if (!tn_link_pair(simulation, touch.a, touch.b, simulation->steps))
        return;
    tell(simulation, touch.a, touch.b, true, touch.speed);
    tell(simulation, touch.b, touch.a, true, touch.speed);
}

// `leaving` is a body that is told nothing, or 0.
static void end_pair(tn_simulation *simulation, uint32_t at, uint32_t leaving)
{
    tn_pair *pairs = simulation->pairs.items;
    tn_pair pair = pairs[at];
    for (int side = 0; side < 2; side++) {
        uint32_t slot = pair.body[side];
        tn_body_record *body = &simulation->bodies.items[slot];
        tn_pair *next = &pairs[pair.next[side]], *previous = &pairs[pair.previous[side]];
        next->previous[side_of(next, slot)] = pair.previous[side];
        *(pair.previous[side] ? &previous->next[side_of(previous, slot)] : &body->first_pair) =
            pair.next[side];
        if (slot != leaving)
            tell(simulation, slot, pair.body[!side], false, 0);
    }
    pairs[at] = (tn_pair){.next = {simulation->free_pair}};
    simulation->free_pair = at;
}

static void end_if_apart(tn_simulation *simulation, uint32_t at)
{
    const tn_pair *pair = &simulation->pairs.items[at];
    const tn_body_record *a = &simulation->bodies.items[pair->body[0]];
    const tn_body_record *b = &simulation->bodies.items[pair->body[1]];
    bool was_tested = a->last_awake == simulation->steps || b->last_awake == simulation->steps;
    if (was_tested && !tn_jolt_touching(simulation->jolt, a->jolt, b->jolt))
        end_pair(simulation, at, 0);
}

void tn_update_pairs(tn_simulation *simulation, const tn_jolt_result *result)
{
    // Jolt has forgotten what a body touched when it fell asleep, and will not say that it left.
    for (uint32_t i = 0; i < result->awake_count; i++) {
        uint32_t slot = result->awake[i];
        tn_body_record *body = &simulation->bodies.items[slot];
        bool woke = body->last_awake + 1 != simulation->steps;
        body->last_awake = simulation->steps;
        for (uint32_t at = woke ? body->first_pair : 0, next; at; at = next) {
            const tn_pair *pair = &simulation->pairs.items[at];
            next = pair->next[side_of(pair, slot)];
            end_if_apart(simulation, at);
        }
    }
    for (uint32_t i = 0; i < result->touch_count; i++) {
        tn_jolt_touch touch = result->touches[i];
        if (i && touch.a == result->touches[i - 1].a && touch.b == result->touches[i - 1].b &&
            touch.began == result->touches[i - 1].began)
            continue;
        uint32_t at = find_pair(simulation, touch.a, touch.b);
        if (touch.began && !at)
            begin_pair(simulation, touch);
        else if (!touch.began && at)
            end_if_apart(simulation, at);
    }
}

void tn_end_pairs(tn_simulation *simulation, uint32_t slot)
{
    for (uint32_t at; (at = simulation->bodies.items[slot].first_pair);) {
        const tn_pair *pair = &simulation->pairs.items[at];
        tn_jolt_wake(simulation->jolt,
                     simulation->bodies.items[pair->body[!side_of(pair, slot)]].jolt);
        end_pair(simulation, at, slot);
    }
}
