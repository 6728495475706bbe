// Rewind: a game's recent past, within a bound on its memory.
//
// The history holds a snapshot every few ticks, and the input of each tick. To reach a tick between
// two snapshots it runs the ticks from the earlier one again. All of this is for between ticks.
#pragma once

#include <tenon/game.h>

TN_API_BEGIN

typedef struct tn_history_def {
    size_t bytes; // The oldest ticks go to keep within this, but the newest snapshot always stays.
    int interval; // Ticks from one snapshot to the next. With 1, no tick but the last is run again.
} tn_history_def;

// 64 MiB, and a snapshot every 60 ticks.
tn_history_def tn_default_history_def(void);
// Records from the next tick on. NULL stops, and frees all that was recorded. An interval below 1
// is an error.
bool tn_game_keep_history(tn_game *game, const tn_history_def *def);

// The ticks that can be sought, both included. With nothing recorded, both are the clock's.
uint64_t tn_history_first(const tn_game *game);
uint64_t tn_history_last(const tn_game *game);
// The bytes that it holds.
size_t tn_history_size(const tn_game *game);

// Puts the game as it was when its clock had that many ticks. Later ticks can still be sought,
// until the game next ticks by itself. One out of range is an error. It does not pause the clock.
bool tn_game_seek(tn_game *game, uint64_t tick);
// Call this after changing the game between two ticks, as an editor does. The history cannot repeat
// such a change, so it starts the next tick with a snapshot.
void tn_history_note_edit(tn_game *game);
// Forgets all that was recorded, and goes on recording.
void tn_history_clear(tn_game *game);

TN_API_END
