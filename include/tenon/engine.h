// A whole game made from its folder: content, screens, stock components, devices and the loop.
//
// Most games need only tn_main. The functions below it are its steps, for tests and for programs
// that embed a game. All belong to the thread that created the engine, which for a window must be
// the main thread. Given a NULL engine they fail, so one check can follow several steps.
#pragma once

#include <tenon/component.h>

TN_API_BEGIN

typedef struct tn_engine tn_engine;
typedef struct tn_game tn_game;
typedef struct tn_replay tn_replay;

// What a game written in C adds to the engine. Everything is optional, and borrowed.
typedef struct tn_app {
    const char *name; // Of the program, for its help.
    // Its folder or XML file. With this, commands take no GAME and `run` is implied.
    const char *game;
    const tn_type *const *components; // Up to a NULL.
    // Adds systems, services and loaders. It runs for every command, before any file is read.
    bool (*setup)(tn_engine *engine, void *context);
    // Runs after the game is destroyed, to free what `setup` made, even if that failed.
    void (*teardown)(void *context);
    void *context;
} tn_app;

// The whole of the `tenon` program, for the app's components too. `app` may be NULL. Call it from
// the main thread. It prints its errors to standard error, and returns the exit status: 0 success,
// 1 errors in the game, 2 wrong usage, 3 a failure of the machine.
int tn_main(int argc, char **argv, const tn_app *app);

// All zeros but for `path` plays the game in a window.
typedef struct tn_engine_def {
    const char *path; // A folder with a game.xml, or an XML file. NULL: no game, only the registry.
    const tn_app *app;
    const char *screen; // Starts on this screen, not on the game's `init`.
    bool headless;      // No window and no sound card.
    bool pictures;      // When headless, open a graphics device all the same, for screenshots.
    bool record_audio;  // Keep the sound for tn_engine_write_audio; no sound card plays it.
    int width, height;  // 0: as the game's file says.
    int threads;        // 0: one for each core.
    uint64_t seed;
    const tn_allocator *allocator;
    // Writes a replay to this file, from the start until the engine is destroyed.
    const char *record;
    // Plays this, with its seed and screen, and reports where the game first goes another way.
    // It must outlive the engine.
    const tn_replay *replay;
    int quality;       // A tn_quality. 0: as the game's file says.
    const char *load;  // Starts from this save, not on any screen.
    const char *saves; // The folder of the save slots. NULL: one in the user's data folder.
    bool forget_saves; // Slots start empty and are kept in memory, as a test wants them.
    bool watch;        // tn_engine_advance reloads the files that change.
} tn_engine_def;

// Registers the stock components and the app's, and runs its `setup`. It reads no file.
// `diagnostics` is needed, and receives all errors from here on.
tn_engine *tn_engine_create(const tn_engine_def *def, tn_diagnostics *diagnostics);
// Destroys the game and the devices that it made, and runs `teardown`. Not from inside a callback.
void tn_engine_destroy(tn_engine *engine);

// The engine owns these. Content, the scene and the devices are among the services. A device that
// is there before the start is used in place of the engine's own.
tn_registry *tn_engine_registry(const tn_engine *engine);
tn_services *tn_engine_services(const tn_engine *engine);
tn_game *tn_engine_game(const tn_engine *engine);

// Reads the game's files and reports every error that can be known without running.
bool tn_engine_load(tn_engine *engine);
// Reads a play script for tn_engine_advance to follow and to end with. It gives its input as the
// devices do. Call it before the start; it loads the game if that is still to do.
bool tn_engine_follow(tn_engine *engine, const char *path);
// Loads if that is still to do, opens the devices, and attaches the first screens.
bool tn_engine_start(tn_engine *engine);
// Runs one tick at once, whatever the time, and draws nothing. False if it reported an error. Once
// the game has ended it does nothing. This and most below need an engine that has started.
bool tn_engine_tick(tn_engine *engine);
// One turn of the game's loop. With a window it handles events, runs the ticks that are due and
// draws; without one it runs a tick. False when the game, its script or its replay has ended.
// An error does not end it, except a script's when there is no window and no `watch`.
bool tn_engine_advance(tn_engine *engine);
// Brings the running game up to date with the files that have changed, now. Not during a tick.
// False if they have a fault: the game is then as it was. That is no error of the game's, so the
// reasons are in a list of their own, which holds until the next reload.
bool tn_engine_reload(tn_engine *engine);
const tn_diagnostics *tn_engine_reload_report(const tn_engine *engine);

// The value at an address such as "player.Health.current", on the topmost screen that has it. It is
// an error if none has. A string, a list or an object is a handle of that screen's world.
bool tn_engine_get(tn_engine *engine, const char *address, tn_value *value);
// Writes it from text, as a game file would spell it. Between load and start it stands in for what
// the files say, each time that the object's screen is made.
bool tn_engine_set(tn_engine *engine, const char *address, const char *text);

// A hash of all simulation state: equal for the same build, files, seed and input.
uint64_t tn_engine_hash(const tn_engine *engine);
// These write a file whole or not at all: the state as JSON, a save, a PNG of the present state,
// and a 16-bit stereo WAV of all ticks so far. For the dump, "-" means standard output.
bool tn_engine_write_dump(tn_engine *engine, const char *path);
bool tn_engine_write_save(tn_engine *engine, const char *path);
bool tn_engine_write_screenshot(tn_engine *engine, const char *path);
bool tn_engine_write_audio(tn_engine *engine, const char *path);

TN_API_END
