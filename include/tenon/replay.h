// Replays: a run's seed, input and hashes, as a file. docs/replays.md has the rules.
//
// To write one, name a file as `record` in tn_engine_def. To play one, give it as `replay` there.
#pragma once

#include <tenon/input.h>

TN_API_BEGIN

// Nothing changes a replay once it is read, so any number of engines and threads may share it.
typedef struct tn_replay tn_replay;

// Reads and checks a whole file, and gives a replay that is yours. One that is damaged, newer or no
// replay is an error. One that was cut short gives its whole ticks and a warning.
tn_replay *tn_replay_read(const char *path, const tn_allocator *allocator,
                          tn_diagnostics *diagnostics);
// After the engines that play it.
void tn_replay_destroy(tn_replay *replay);

// How many ticks it holds.
uint64_t tn_replay_ticks(const tn_replay *replay);
// Its input alone, with no seed and no hashes, as for a ghost or an attract mode. Tick `n` of the
// game gets the replay's frame `n`, with actions matched by name. Past the last, nothing is held.
// The source borrows the replay.
tn_input_source tn_replay_input(tn_replay *replay);

TN_API_END
