// A game for each test, and systems that write down what happens to them.
#pragma once

#include <tenon/core.h>

#include "support/allocator.h"
#include "support/test.h"

// The game is made before each test. After it, all memory must have been returned.
#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, make_game, end_game)
int make_game(void **state);
int end_game(void **state);

extern tn_game *game;
extern tn_systems *systems; // The background screen's.
extern tn_diagnostics *errors;
extern test_allocator heap;

// The journal is words between spaces. assert_journal compares it and empties it.
void note(const char *format, ...) TN_PRINTF(1, 2);
const char *take_journal(void);
#define assert_journal(expected) assert_string_equal(take_journal(), expected)

// A probe called "a" notes "a" for an update, and "a.draw", "a.init", "a.load" and "a.unload".
typedef struct probe {
    const char *name;
    void (*on_update)(tn_system *system, const tn_tick *tick);
    void (*on_initialize)(tn_system *system);
    tn_system *other;
    bool fails_to_load;
    tn_frame frame; // Of the last draw.
} probe;

extern const tn_system_type probe_system;
tn_system *make_probe(const char *name);
// Adds a new one, as owned.
tn_system *add_probe(tn_systems *collection, const char *name);
probe *probe_of(tn_system *system);
// A listener that notes "a.added", "a.removed", "a.enabled", "a.disposed" and so on.
void note_event(void *context, tn_system *system, tn_system_event event);

// These empty the journal, do one thing, and give what that noted.
const char *tick_journal(void);
const char *draw_journal(void);
#define assert_tick(expected) assert_string_equal(tick_journal(), expected)
#define assert_draw(expected) assert_string_equal(draw_journal(), expected)
