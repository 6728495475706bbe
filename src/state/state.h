// A game's simulation state, as a hash and as JSON.
//
// Both cover the same things: every object's place and motion, and the saved and runtime fields of
// its components and of the systems. Derived fields are left out, since they may depend on a
// device.
#pragma once

#include "base/text.h"

#include <tenon/game.h>

#define TN_DUMP_FORMAT 1

uint64_t tn_state_hash(tn_game *game);
// Appends the dump. The same state gives the same bytes.
void tn_state_dump(tn_game *game, tn_text *json);
// The same, for a game that stands in for one with that hash.
void tn_state_dump_as(tn_game *game, uint64_t hash, tn_text *json);
