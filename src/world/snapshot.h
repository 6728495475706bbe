// A world's snapshot as part of a larger one.
#pragma once

#include <tenon/snapshot.h>

struct tn_snapshot {
    tn_writer bytes;
    uint64_t tick;
    const tn_registry *registry;
    const tn_game *game; // NULL for that of a world.
    uint64_t revision;   // The game's.
};

// True inside one of the world's callbacks.
bool tn_world_is_busy(const tn_world *world);
void tn_put_world(tn_world *world, tn_writer *out);
// Restores what tn_put_world wrote. False has been reported.
bool tn_take_world(tn_world *world, tn_reader in);

// What a writer held at `start` is the size of all that follows, once tn_end_part has run.
size_t tn_begin_part(tn_writer *out);
void tn_end_part(tn_writer *out, size_t start);
tn_reader tn_read_part(tn_reader *in);

// `keep` marks, with tn_keep_value, the strings and lists that are held outside the world.
void tn_set_keeper(tn_world *world, void (*keep)(tn_world *world));
void tn_keep_value(tn_world *world, tn_kind kind, const void *value);
