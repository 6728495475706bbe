// A game: a clock, services, actions, and a stack of screens. It needs no window, and has no loop
// of its own.
//
//     tn_game_start(game);
//     while (tn_game_advance(game, nanoseconds_since_the_last_frame))
//         tn_game_draw(game, TN_RENDER_ALL);
//
// Its functions belong to the thread that ticks it. Errors go to its diagnostics.
#pragma once

#include <tenon/clock.h>
#include <tenon/input.h>
#include <tenon/screen.h>

TN_API_BEGIN

// All of it is optional.
typedef struct tn_game_def {
    tn_registry *registry;       // NULL: the game keeps one of its own.
    tn_diagnostics *diagnostics; // NULL: the game keeps a list of its own.
    tn_jobs *jobs;               // NULL: updates run on the calling thread.
    const tn_allocator *allocator;
    uint64_t seed; // The first value of that option, and so the background screen's.
} tn_game_def;

// `def` may be NULL. The game is its own service, as tn_game. NULL when out of memory.
tn_game *tn_game_create(const tn_game_def *def);
// Waits for a loading screen's thread, then destroys the screens from the top, and every system.
// Services that components and systems use must outlive this call. Not from inside a callback.
void tn_game_destroy(tn_game *game);

// Its parts. A loading thread may call these.
tn_registry *tn_game_registry(const tn_game *game);
tn_diagnostics *tn_game_diagnostics(const tn_game *game);
tn_services *tn_game_services(const tn_game *game);
const tn_allocator *tn_game_allocator(const tn_game *game);
// The systems of the default screen, which is where new ones go. They last as long as that screen.
tn_systems *tn_game_systems(const tn_game *game);

#define TN_CORNFLOWER_BLUE ((tn_color){100 / 255.0f, 149 / 255.0f, 237 / 255.0f, 1})

typedef struct tn_game_options {
    uint64_t seed;        // Each screen made from now on mixes it with its name.
    tn_color clear_color; // Cornflower blue at first.
    bool draw_on_demand;  // See tn_game_needs_redraw.
    bool edit_mode;       // Ticks commit, but no system or component updates.
    // A background load ends at the tick after it began, however long that must wait, so that
    // runs repeat exactly.
    bool wait_for_loads;
    const char *name; // A save of a game with another name is refused. It must outlive the game.
} tn_game_options;

// What may be changed at any time: the options in place, and the others by their own functions.
tn_game_options *tn_game_configure(tn_game *game);
tn_clock *tn_game_clock(tn_game *game);
tn_actions *tn_game_actions(tn_game *game);

// To start, tick, advance or draw from inside one of the game's callbacks is an error.

// Initialises the systems added so far, then loads and attaches the screens asked for. False if
// any of that failed. The first tick or advance does this if nothing has.
bool tn_game_start(tn_game *game);
// Runs one tick, due or not: samples input, changes screens, then for each screen that is not
// frozen, bottom first, updates its systems and ticks its world.
// False when the game has ended. An error does not end it: watch tn_diagnostics_errors.
bool tn_game_tick(tn_game *game);
// Advances the clock by `elapsed` real nanoseconds, and runs the ticks that fall due. False when
// the game has ended.
bool tn_game_advance(tn_game *game, int64_t elapsed);
// Ends the game after this tick. Safe in any callback.
void tn_game_exit(tn_game *game);
// True after tn_game_exit, or a start that failed.
bool tn_game_has_ended(const tn_game *game);
// True while the history runs ticks again, which should then leave no trace outside the game, such
// as a sound. See history.h.
bool tn_game_is_seeking(const tn_game *game);

// Draws each screen that is not hidden or blocked, bottom first: its world, then its systems.
void tn_game_draw(tn_game *game, uint32_t render_types);
// Always true, unless the game draws on demand. Then it is true if a screen that draws has
// changed, or the stack has, or a redraw was requested, since the last draw.
bool tn_game_needs_redraw(const tn_game *game);
// Makes that true. Any thread.
void tn_game_request_redraw(tn_game *game);

// What a graphics device does around a draw. Each function is optional.
typedef struct tn_draw_hooks {
    // False skips this draw, as for a minimised window.
    bool (*begin_frame)(void *context, const tn_frame *frame, tn_color clear_color);
    void (*begin_screen)(void *context, tn_screen *screen, const tn_frame *frame);
    void (*end_screen)(void *context, tn_screen *screen, const tn_frame *frame);
    void (*end_frame)(void *context, const tn_frame *frame);
    void *context;
} tn_draw_hooks;

// Says that a graphics device has come, after it is among the services, and copies its hooks, which
// may be NULL. Systems that were initialised without it load their content again. Not in a draw.
void tn_game_device_came(tn_game *game, const tn_draw_hooks *hooks);
// Says that it is about to go. Systems unload their content, and the hooks are dropped.
void tn_game_device_going(tn_game *game);

TN_API_END
