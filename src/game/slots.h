// What a game needs to serve its slots. The format of saves belongs to a later layer.
#pragma once

#include "base/array.h"

#include <tenon/slots.h>

enum { TN_SLOT_NAME_SIZE = 4 * TN_MAX_SLOT_NAME + 1 };

typedef struct tn_held_slot {
    char name[TN_SLOT_NAME_SIZE];
    tn_writer bytes;
} tn_held_slot;

typedef struct tn_slot_request {
    char slot[TN_SLOT_NAME_SIZE];
    bool loads;
} tn_slot_request;

typedef struct tn_slots {
    // NULL until the slots are opened. `source` names the bytes in messages.
    bool (*encode)(tn_game *game, tn_writer *out);
    bool (*decode)(tn_game *game, const void *bytes, size_t size, const char *source);
    tn_saves own; // The service, unless the program has added its own. It uses one of the next two.
    const char *folder;
    tn_array(tn_held_slot) held;
    tn_array(tn_slot_request) requests;
} tn_slots;

bool tn_is_slot_name(const char *name);
// At the end of a tick.
void tn_serve_slots(tn_game *game);
void tn_free_slots(tn_game *game);
