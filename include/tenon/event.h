// Events: raised at any time, and delivered at the end of a commit in the order raised.
//
// An event goes to the TN_ON handlers of its object's running components, in their order, then to
// listeners, in the order in which they were added. Events that those raise are delivered in the
// same commit, for up to 64 rounds; any that are left wait for the next.
#pragma once

#include <tenon/world.h>

TN_API_BEGIN

struct tn_event {
    const char *name; // As its type declares it.
    tn_ref source;    // For "moved", only `source.object` is set.
    tn_object other;  // The other party, such as the object that entered a trigger.
    tn_value value;
};

// Queues an event that the type of `source` declares, with a value of the kind that it carries; any
// other is an error. If `source` is gone by the commit, the event is dropped.
bool tn_raise(tn_world *world, tn_ref source, const char *event, tn_object other, tn_value value);

typedef struct tn_listener_def {
    const char *event;  // An event's name, or "moved".
    tn_object object;   // Only events of this object. Null: of any.
    tn_object receiver; // The listener ends with this object, and with `object`.
    void (*function)(void *context, const tn_tick *tick, const tn_event *event);
    void *context;
} tn_listener_def;

typedef struct tn_listener {
    uint32_t index, generation;
} tn_listener;

// Calls the function for each such event, which lasts until it returns. A stale object is an error.
tn_listener tn_listen(tn_world *world, const tn_listener_def *def);
// False, with no error, if it has already ended.
bool tn_unlisten(tn_world *world, tn_listener listener);

TN_API_END
