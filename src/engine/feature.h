// A feature is something that the engine does around its loop, such as recording or watching
// files. Each lives in a file of its own, and the loop knows none of them.
#pragma once

#include <tenon/engine.h>

// A function key that was pressed in the game's window, and that the game has not bound to an
// action. docs/commands.md lists those in use.
typedef struct tn_debug_key {
    int number; // 3 for F3.
    bool shift;
    bool repeat; // It is being held down.
} tn_debug_key;

// Every function is optional. Features are called in the order that they were added.
typedef struct tn_feature {
    void *context;
    // After the files are read, and before and after the first screens are attached. An error in
    // one of these fails the load or the start.
    void (*loaded)(tn_engine *engine, void *context);
    void (*starting)(tn_engine *engine, void *context);
    void (*started)(tn_engine *engine, void *context);
    // Once for each tn_engine_advance, between ticks, also while the clock is paused.
    void (*each_turn)(tn_engine *engine, void *context);
    void (*before_tick)(tn_engine *engine, void *context);
    void (*sampled)(tn_engine *engine, void *context, tn_input *input); // As the tick begins.
    void (*after_tick)(tn_engine *engine, void *context);
    // After tn_engine_set has changed the running game.
    void (*value_set)(tn_engine *engine, void *context, const char *address, const char *value);
    void (*overlay)(tn_engine *engine, void *context); // In a frame, after all screens.
    void (*debug_key)(tn_engine *engine, void *context, tn_debug_key key); // Between ticks.
    void (*destroy)(tn_engine *engine, void *context); // Last added first, before the game goes.
} tn_feature;

// False after an error, and then `destroy` has been called. Not from inside a feature's function.
bool tn_engine_add_feature(tn_engine *engine, const tn_feature *feature);

// Zeroed memory that lasts as long as the engine, for a context that owns nothing. NULL after an
// error.
void *tn_feature_context(tn_engine *engine, size_t size);

// The rest serves the loop.

// clang-format off
#define tn_features_call(engine, function)                   \
    do {                                                     \
        tn_each (feature, &(engine)->features)               \
            if (feature->function)                           \
                feature->function(engine, feature->context); \
    } while (0)
// clang-format on

void tn_features_destroy(tn_engine *engine);

void tn_watch_debug_keys(tn_engine *engine);
void tn_deliver_debug_keys(tn_engine *engine);
void tn_forget_debug_keys(tn_engine *engine);
