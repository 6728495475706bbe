// What a game's snapshot is made of: a tn_game_record, its requests, and for each screen a
// tn_screen_record, its systems and its world. The reader of saves puts one together too.
#pragma once

#include "game/game.h"
#include "world/snapshot.h"

typedef struct tn_game_record {
    uint64_t ticks, seed;
    int64_t game_time, game_rest;
    int rate;
    double scale;
    tn_color clear_color;
    bool ended;
    bool loading; // Then the first two requests are that load, as asked and as resolved.
    uint32_t request_count, screen_count, default_screen;
} tn_game_record;

typedef struct tn_screen_record {
    const tn_screen_def *def;
    uint64_t serial; // A screen that no longer has this one is made afresh. 0: any is.
    tn_screen_flags flags;
    bool updates, reads_input;
} tn_screen_record;

// The records of a screen's systems are one part. Each is followed by the bytes of its state.
typedef struct tn_system_entry {
    const tn_system_type *type;
    uint64_t joined;
    uint64_t absent[TN_MAX_FIELDS / 64]; // Fields that keep what `initialize` gave them.
    int orders[TN_PASS_KINDS];
    bool on[TN_PASS_KINDS];
    bool owned;
    // Not a system, and with no state. It says that the screen has no more of this type, whatever
    // its `fill` adds. These come last.
    bool ends_its_type;
} tn_system_entry;

tn_game_record tn_game_record_of(const tn_game *game);
tn_screen_record tn_screen_record_of(const tn_screen *screen);
tn_system_entry tn_system_entry_of(const tn_system *system);

// These are for a game that is not busy. Outside a seek, a restore clears the history.
void tn_put_game(tn_game *game, tn_writer *out);
bool tn_take_game(tn_game *game, tn_reader in);
// True inside any callback, also one of a world that the program is running by itself.
bool tn_game_is_busy(const tn_game *game);
// True if the game has started, or can, and is outside its callbacks. `what` completes "cannot
// ...".
bool tn_game_is_at_rest(tn_game *game, const char *what);

// system_state.c

// Copies out the fields that a system's type declares as its state, and gives their number.
int tn_state_fields(const tn_system_type *type, tn_field fields[TN_MAX_FIELDS]);
bool tn_check_system_state(const tn_game *game, const tn_system_type *type);
// Keeps the strings and lists that a screen's systems hold from being swept.
void tn_keep_system_values(tn_world *world);
void tn_put_systems(tn_screen *screen, tn_writer *out);
// First makes the collection hold the right systems, and later gives them their state.
bool tn_gather_systems(tn_screen *screen, tn_reader in);
void tn_take_system_states(tn_screen *screen, tn_reader in);
