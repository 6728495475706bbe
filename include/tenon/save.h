// Saves: a whole game in a file that later versions of the game can still read.
//
// A save names types and fields, and holds no layout. What cannot be carried over is a warning with
// the code "not-carried-over". A save that is damaged, cut off, newer or another game's is an
// error, and the game is then untouched. Loading is a restore: see snapshot.h, and also
// migration.h.
//
// These are for the time between ticks. In a callback, use a slot: see slots.h.
#pragma once

#include <tenon/migration.h>
#include <tenon/slots.h>

TN_API_BEGIN

// Writes the file whole or not at all.
bool tn_game_save(tn_game *game, const char *path);
// It starts the game if nothing has, makes every screen afresh, and clears the history.
bool tn_game_load(tn_game *game, const char *path);

// The same in memory. The save is appended to `out`. `source` names the bytes in messages.
bool tn_game_save_bytes(tn_game *game, tn_writer *out);
bool tn_game_load_bytes(tn_game *game, const void *bytes, size_t size, const char *source);

// Makes the game's slots work. Unless the game has the service tn_saves, each is a file in
// `folder`, which is made when the first is saved. For NULL that is "tenon/NAME/saves" in the
// user's data folder, with the name in the game's options.
bool tn_open_slots(tn_game *game, const char *folder);

TN_API_END
