// Screens: each has a unique name, a world and systems. The active ones form a stack.
//
// A screen is declared once, and made afresh each time that it enters the stack. A tn_screen is
// valid until the safe point at which it leaves. Use these from the game's thread, unless stated.
#pragma once

#include <tenon/system.h>

TN_API_BEGIN

typedef struct tn_screen tn_screen;

// For each of update, draw and input, the topmost screen that blocks shuts off all screens below
// it, except those that override. A hidden screen blocks no drawing.
typedef struct tn_screen_flags {
    bool visible, input_disabled;
    bool blocks_update, blocks_draw, blocks_input;
    bool overrides_update, overrides_draw, overrides_input;
    uint32_t render_types; // Only things of these types draw on this screen.
} tn_screen_flags;

// The callbacks are optional. One that gives false reports why; the new screen is then dropped, and
// the stack stays as it was.
typedef struct tn_screen_def {
    const char *name; // Without spaces.
    tn_screen_flags flags;
    // The slow part, which may run on a loading thread. It may load content, add systems to
    // `screen`, and report progress. It must leave worlds alone.
    bool (*load)(void *context, tn_screen *screen);
    // Then, on the game's thread: makes the objects. They are attached when it returns.
    bool (*fill)(void *context, tn_screen *screen);
    // When the screen's systems and world have gone, also after a failure. Not the name's last use:
    // on a restart, the new screen is filled before the old one is unloaded.
    void (*unload)(void *context, tn_screen *screen);
    void *context;
    tn_location at; // For messages.
} tn_screen_def;

// Visible, with every render type, and no other flag.
tn_screen_def tn_default_screen_def(void);
// Copies the definition. Names match exactly, and a second screen of one name is an error.
bool tn_declare_screen(tn_game *game, const tn_screen_def *def);
// A declaration by name, or in the order made. NULL when there is none.
const tn_screen_def *tn_find_screen_def(const tn_game *game, const char *name);
const tn_screen_def *tn_screen_def_at(const tn_game *game, int index);

typedef enum tn_screen_verb {
    TN_SCREEN_PUSH,       // Puts `name` on top.
    TN_SCREEN_POP,        // Removes `name`, or the top screen for NULL.
    TN_SCREEN_SWITCH,     // Puts `name` in the place of `from`, or of the top screen for NULL.
    TN_SCREEN_SWITCH_ALL, // Puts `name` in the place of all screens but the background screen.
    TN_SCREEN_RESTART,    // Makes `name` afresh in its place, or the top screen for NULL.
} tn_screen_verb;

typedef struct tn_screen_change {
    tn_screen_verb verb;
    const char *name, *from;
    // Runs `load` on a thread while the game goes on, and changes the stack when that has ended.
    bool in_background;
    // A screen to have on top meanwhile. It implies `in_background`.
    const char *loading_screen;
    tn_location at; // For messages.
} tn_screen_change;

// Asks for a change at the next safe point: the start of the game or of a tick. Changes apply in
// the order asked. Safe in any callback. An unknown name is an error now; a screen that is already
// active, is not active, or fails to load is an error then, and changes nothing.
bool tn_change_screen(tn_game *game, const tn_screen_change *change);
// The plain forms of four verbs, for the top of the stack.
bool tn_push_screen(tn_game *game, const char *name);
bool tn_pop_screen(tn_game *game);
bool tn_switch_screen(tn_game *game, const char *name);
bool tn_restart_screen(tn_game *game);

// From `load`, on any thread: how much is done, from 0 to 1. False when the game is being
// destroyed, and `load` should give up.
bool tn_screen_report_progress(tn_screen *screen, float progress);
// True while a screen loads in the background. Its progress is 1 when none does.
bool tn_game_is_loading(const tn_game *game);
float tn_game_loading_progress(const tn_game *game);

// The stack, bottom first. Index 0 is the background screen, whose name is "": it is always there,
// and overrides update, draw and input. These give NULL when there is no such active screen.
int tn_screen_count(const tn_game *game);
tn_screen *tn_screen_at(const tn_game *game, int index);
tn_screen *tn_find_screen(const tn_game *game, const char *name);
tn_screen *tn_top_screen(const tn_game *game);
tn_screen *tn_background_screen(const tn_game *game);
// The screen that tn_game_systems stands for. It is the background screen at first, after NULL,
// and when the default screen leaves the stack.
tn_screen *tn_default_screen(const tn_game *game);
// Another game's screen, or one that is leaving, is an error.
bool tn_set_default_screen(tn_game *game, tn_screen *screen);

// The screen and the game of a world. NULL for a world that is not a screen's.
tn_screen *tn_screen_of(const tn_world *world);
tn_game *tn_game_of(const tn_world *world);

// Its parts. `load` may call these too. In `unload` its world is NULL.
const char *tn_screen_name(const tn_screen *screen);
tn_game *tn_screen_game(const tn_screen *screen);
tn_world *tn_screen_world(const tn_screen *screen);
tn_systems *tn_screen_systems(tn_screen *screen);
// A pointer of the declarer's, to carry what `load` made to `fill` and `unload`. It is never freed.
void *tn_screen_data(const tn_screen *screen);
void tn_screen_set_data(tn_screen *screen, void *data);

// New flags count from the next tick or draw. The background screen keeps its overrides.
tn_screen_flags tn_screen_get_flags(const tn_screen *screen);
void tn_screen_set_flags(tn_screen *screen, tn_screen_flags flags);
// What the flags of the stack allow. The first two are settled at each tick's safe point.
bool tn_screen_updates(const tn_screen *screen);
bool tn_screen_reads_input(const tn_screen *screen);
bool tn_screen_draws(const tn_screen *screen);

TN_API_END
