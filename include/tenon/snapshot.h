// Snapshots: a copy in memory of all that a world or a game would go on from.
//
//     tn_snapshot *snapshot = tn_snapshot_create(NULL);
//     tn_game_snapshot(game, snapshot);
//     ...
//     tn_game_restore(game, snapshot);
//
// A restore works in place, and handles get back the meaning that they had. It disables and
// detaches the present components, copies the state in, and then runs the attach, enable and
// changed callbacks, so that they rebuild what is derived. What those do to the state is undone.
//
// All of these are for the time between ticks: inside a callback they are errors. A snapshot holds
// addresses: for a file, see save.h.
#pragma once

#include <tenon/world.h>

TN_API_BEGIN

typedef struct tn_game tn_game;
typedef struct tn_snapshot tn_snapshot;

// It starts empty, and keeps its memory each time that it is taken again. NULL when out of memory.
tn_snapshot *tn_snapshot_create(const tn_allocator *allocator);
void tn_snapshot_destroy(tn_snapshot *snapshot);
// In bytes. 0 while it is empty.
size_t tn_snapshot_size(const tn_snapshot *snapshot);
// The ticks that its world or game had finished.
uint64_t tn_snapshot_tick(const tn_snapshot *snapshot);

// Replaces what the snapshot held. On failure it is left empty.
bool tn_world_snapshot(tn_world *world, tn_snapshot *snapshot);
// Into any world of the same registry. If memory runs out on the way, the world is left empty.
bool tn_world_restore(tn_world *world, const tn_snapshot *snapshot);

// Holds the clock's time, the screens with their worlds and systems, and the changes that wait.
// It starts the game if nothing has.
bool tn_game_snapshot(tn_game *game, tn_snapshot *snapshot);
// Into the same game. A screen that has left since is loaded and filled again first, and if that
// fails nothing changes. It clears the history.
bool tn_game_restore(tn_game *game, const tn_snapshot *snapshot);

TN_API_END
