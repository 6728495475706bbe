// What a game needs to serve its slots. The format of saves belongs to a later layer.
#pragma once

#include "base/array.h"

#include <tenon/slots.h>

typedef struct tn_slot_request {
    char slot[4 * TN_MAX_SLOT_NAME + 1];
    bool loads;
} tn_slot_request;

typedef struct tn_slots {
    // NULL until the slots are opened. `source` names the bytes in messages.
    bool (*encode)(tn_game *game, tn_writer *out);
    bool (*decode)(tn_game *game, const void *bytes, size_t size, const char *source);
    const char *folder; // Of `own`.
    tn_saves own;       // The service, unless the program has added its own.
    tn_array(tn_slot_request) requests;
} tn_slots;

bool tn_is_slot_name(const char *name);
// At the end of a tick.
void tn_serve_slots(tn_game *game);
