#include "world/events.h"

#include "base/name.h"
#include "base/sort.h"
#include "world/callbacks.h"
#include "world/errors.h"
#include "world/flood.h"
#include "world/makeup.h"

#include <tenon/strings.h>

// Handlers that raise two events for each would otherwise fill memory long before the last round.
enum { MAX_ROUNDS = 64, MAX_ECHOES = 1 << 20 };

bool tn_raise(tn_world *world, tn_ref source, const char *event, tn_object other, tn_value value)
{
    const tn_lane *lane = tn_lane_of(world, source);
    if (!lane)
        return tn_stale(world, "raise an event");
    const tn_event_def *def = event ? tn_type_event(lane->info, event) : NULL;
    if (!def) {
        tn_suggestion suggestion = {.wrong = event ? event : ""};
        for (int i = 0; i < lane->info->event_count; i++)
            tn_suggest(&suggestion, lane->info->events[i].name);
        return tn_misuse(world, "unknown-event", "%s declares no event '%s'%s", lane->type->name,
                         suggestion.wrong, suggestion.text);
    }
    if (value.kind == TN_KIND_INT && def->carries == TN_KIND_FLOAT)
        value = TN_FLOAT((float)value.as.integer);
    if (value.kind != def->carries)
        return tn_misuse(world, "wrong-kind", "event '%s' of %s carries %s, not %s", def->name,
                         lane->type->name, tn_kind_name(def->carries), tn_kind_name(value.kind));
    tn_lock(world);
    bool queued = tn_array_push(world->allocator, &world->events,
                                (tn_event){def->name, source, other, value});
    tn_unlock(world);
    return queued || tn_out_of_memory(world);
}

static uint32_t hash_object(tn_object object)
{
    return tn_hash_with(object.index, object.generation);
}

static uint32_t first_ear(const tn_world *world, tn_object object)
{
    tn_each_candidate (ear, &world->ear_chains, hash_object(object))
        if (tn_same_object(world->ears.items[ear].def.object, object))
            return ear;
    return TN_NONE;
}

static bool chain(tn_world *world, uint32_t number)
{
    tn_ear *ears = world->ears.items;
    uint32_t first = first_ear(world, ears[number].def.object);
    ears[number].next = TN_NONE;
    ears[number].last = number;
    if (first == TN_NONE)
        return tn_index_add(world->allocator, &world->ear_chains,
                            hash_object(ears[number].def.object), number);
    ears[ears[first].last].next = number;
    ears[first].last = number;
    return true;
}

static bool is_null_or_exists(const tn_world *world, tn_object object)
{
    return TN_IS_NULL(object) || tn_is_alive(world, object);
}

static bool is_listening(const tn_world *world, const tn_listener_def *def)
{
    return def->function && is_null_or_exists(world, def->object) &&
           is_null_or_exists(world, def->receiver);
}

// During a restore an owner's listeners get back their places, and with them their handles.
static uint64_t next_serial(tn_world *world, tn_ref owner)
{
    tn_former_ear *former = world->former_ears.items;
    uint32_t from = 0, count = TN_IS_NULL(owner.object) ? 0 : world->former_ears.count;
    for (uint32_t to = count; from < to;) {
        uint32_t middle = from + (to - from) / 2;
        if (former[middle].owner.object.index < owner.object.index)
            from = middle + 1;
        else
            to = middle;
    }
    for (; from < count && former[from].owner.object.index == owner.object.index; from++) {
        uint64_t serial = former[from].serial;
        if (serial && tn_same_ref(former[from].owner, owner)) {
            former[from].serial = 0;
            return serial;
        }
    }
    return ++world->ear_serial;
}

tn_listener tn_listen(tn_world *world, const tn_listener_def *def)
{
    const tn_listener none = {0, 0};
    if (!tn_allow_serial(world, "listen"))
        return none;
    if (!def || !def->event || !*def->event || !def->function)
        return tn_misuse(world, "null", "a listener needs an event and a function"), none;
    if (!is_listening(world, def))
        return tn_stale(world, "listen"), none;

    tn_ear ear = {.def = *def, .founding = !world->safe_points && !world->depth};
    if (!TN_IS_NULL(def->object) || !TN_IS_NULL(def->receiver))
        ear.owner = world->builder;
    ear.serial = next_serial(world, ear.owner);
    ear.def.object = TN_IS_NULL(def->object) ? TN_NO_OBJECT : def->object;
    ear.def.event =
        tn_constant_text(world->def.registry, tn_constant_string(world->def.registry, def->event));
    if (!*ear.def.event || !tn_array_push(world->allocator, &world->ears, ear))
        return tn_out_of_memory(world), none;
    if (!chain(world, world->ears.count - 1)) {
        world->ears.count--;
        return tn_out_of_memory(world), none;
    }
    world->hears_moved |= tn_name_equal(def->event, "moved");
    return (tn_listener){(uint32_t)ear.serial, (uint32_t)(ear.serial >> 32) + 1};
}

static tn_ear *find_ear(const tn_world *world, uint64_t serial)
{
    for (uint32_t from = 0, to = world->ears.count; from < to;) {
        uint32_t middle = from + (to - from) / 2;
        tn_ear *ear = &world->ears.items[middle];
        if (ear->serial == serial)
            return ear;
        if (ear->serial < serial)
            from = middle + 1;
        else
            to = middle;
    }
    return NULL;
}

bool tn_unlisten(tn_world *world, tn_listener listener)
{
    if (!tn_allow_serial(world, "stop listening") || TN_IS_NULL(listener))
        return false;
    tn_ear *ear = find_ear(world, (uint64_t)(listener.generation - 1) << 32 | listener.index);
    bool was_listening = ear && is_listening(world, &ear->def);
    if (ear)
        ear->def.function = NULL;
    return was_listening;
}

static void drop_ended_ears(tn_world *world)
{
    uint32_t kept = 0;
    tn_index_clear(&world->ear_chains);
    tn_each (ear, &world->ears) {
        if (is_listening(world, &ear->def) || (ear->founding && ear->def.function)) {
            world->ears.items[kept] = *ear;
            chain(world, kept++); // The index had room for these and more.
        }
    }
    world->ears.count = world->ears_after_sweep = kept;
}

void tn_sweep_listeners(tn_world *world)
{
    if (world->ears.count >= 2 * world->ears_after_sweep + 16)
        drop_ended_ears(world);
}

void tn_write_listeners(const tn_world *world, tn_writer *out)
{
    tn_each (ear, &world->ears) {
        if (TN_IS_NULL(ear->owner.object) || !is_listening(world, &ear->def))
            continue;
        tn_write_varint(out, ear->serial);
        tn_write_value(out, ear->owner);
    }
    tn_each (former, &world->former_ears) {
        tn_write_varint(out, former->serial);
        tn_write_value(out, former->owner);
    }
    tn_write_varint(out, 0);
}

static uint64_t owner_key(const void *former)
{
    return ((const tn_former_ear *)former)->owner.object.index;
}

static uint64_t serial_key(const void *ear)
{
    return ((const tn_ear *)ear)->serial;
}

bool tn_begin_relistening(tn_world *world, tn_reader *in)
{
    tn_each (ear, &world->ears)
        if (!TN_IS_NULL(ear->owner.object))
            ear->def.function = NULL;
    drop_ended_ears(world);
    uint64_t last = 0;
    for (tn_former_ear former; (former.serial = tn_read_varint(in, (uint64_t)1 << 62));) {
        tn_read_value(in, former.owner);
        in->failed |= former.serial <= last;
        last = former.serial;
        // In another world the place may be taken.
        if (!find_ear(world, last) && !tn_array_push(world->allocator, &world->former_ears, former))
            return tn_out_of_memory(world);
    }
    world->ear_serial = TN_MAX(world->ear_serial, last);
    // A world that is only on its way from a save to a snapshot passes them on as they came.
    if (world->restoring)
        tn_sort(world->former_ears.items, world->former_ears.count, sizeof(tn_former_ear),
                owner_key);
    return !in->failed;
}

void tn_end_relistening(tn_world *world)
{
    world->former_ears.count = 0;
    tn_sort(world->ears.items, world->ears.count, sizeof(tn_ear), serial_key);
    drop_ended_ears(world);
}

static void call_handlers(tn_world *world, const tn_event *event)
{
    uint32_t index = event->source.object.index;
    const tn_makeup *makeup = tn_makeup_of(world, index);
    for (int i = 0; i < makeup->count; i++) {
        tn_lane *lane = makeup->entries[i].lane;
        for (int h = 0; h < lane->info->handler_count; h++)
            if ((tn_lane_state(lane, index)->running & tn_bit(index)) &&
                tn_name_equal(lane->info->handlers[h].event, event->name))
                tn_call_handler(world, lane, index, &lane->info->handlers[h], event);
    }
}

// Walks the object's chain and the chain for any object together, oldest first.
static void call_listeners(tn_world *world, const tn_event *event)
{
    uint32_t own = first_ear(world, event->source.object), any = first_ear(world, TN_NO_OBJECT);
    for (uint32_t count = world->ears.count; TN_MIN(own, any) < count;) {
        uint32_t *older = own < any ? &own : &any;
        tn_listener_def def = world->ears.items[*older].def;
        *older = world->ears.items[*older].next;
        if (!is_listening(world, &def) || !tn_name_equal(def.event, event->name))
            continue;
        tn_tick tick = world->tick;
        tick.object = def.receiver;
        def.function(def.context, &tick, event);
    }
}

void tn_deliver_moved(tn_world *world)
{
    if (!world->hears_moved)
        return;
    tn_each_set (block, &world->moved_blocks) {
        tn_each_bit (index, block, world->blocks.items[block].moved) {
            tn_event event = {.name = "moved", .source.object = tn_object_at(world, index)};
            call_handlers(world, &event);
            call_listeners(world, &event);
        }
    }
}

void tn_deliver_events(tn_world *world)
{
    uint32_t done = 0, raised = world->events.count;
    for (int round = 0; round < MAX_ROUNDS && done < world->events.count; round++) {
        for (uint32_t end = world->events.count; done < end; done++) {
            tn_event event = world->events.items[done];
            if (!tn_lane_of(world, event.source))
                continue;
            call_handlers(world, &event);
            call_listeners(world, &event);
        }
        if (world->events.count - raised > MAX_ECHOES + (uint64_t)raised * MAX_ROUNDS) {
            tn_misuse(world, "limit", TN_EVENT_FLOOD "; the rest, from '%s' on, are dropped",
                      world->events.items[world->events.count - 1].name);
            done = world->events.count;
        }
    }
    if (!done)
        return;
    world->events.count -= done;
    memmove(world->events.items, world->events.items + done,
            world->events.count * sizeof(tn_event));
}
