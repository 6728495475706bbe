// What an engine is made of, for the files of this layer and for the command line.
#pragma once

#include "base/arena.h"
#include "engine/feature.h"
#include "engine/play.h"
#include "engine/profile.h"
#include "scene/widgets.h"
#include "script/script.h"

#include <tenon/audio.h>
#include <tenon/bindings.h>
#include <tenon/engine.h>
#include <tenon/graphics.h>
#include <tenon/physics.h>
#include <tenon/scene.h>

#define TN_NO_TICK_LIMIT UINT64_MAX

// Real nanoseconds spent on something that happens many times.
typedef struct tn_timing {
    uint64_t count;
    int64_t total, slowest;
} tn_timing;

typedef enum tn_engine_stage {
    TN_ENGINE_CREATED,
    TN_ENGINE_LOADED,
    TN_ENGINE_STARTED,
    TN_ENGINE_FAILED,
} tn_engine_stage;

typedef struct tn_override {
    const char *address, *value;
} tn_override;

struct tn_engine {
    tn_engine_def def;
    tn_app app;
    tn_diagnostics *diagnostics;
    tn_arena arena;
    const char *folder;
    tn_scene_def source; // The game's first file, in `folder`.
    tn_engine_stage stage;
    bool set_up;         // The app's `setup` has run, so its `teardown` is owed.
    bool machine_failed; // A device or an output file failed, which is not the game's fault.

    tn_array(tn_override) overrides; // What tn_engine_set was given before the start.

    // The save that the game starts from. It is read before the features are `starting`.
    bool starts_from_save;
    tn_text first_save;

    tn_registry *registry;
    int stock_types; // The first so many of the registry.
    tn_jobs *jobs;
    tn_game *game;
    tn_bindings *bindings;
    tn_scripting scripting;
    tn_widgets widgets;
    uint64_t excused_errors; // They do not stop the start: a replay that diverges plays on.
    tn_scene *scene;
    struct tn_live *live; // From the load on.
    tn_physics_settings physics;

    // The engine's own providers. The ones in use are those among the services.
    struct {
        tn_content *content;
        tn_window *window;
        tn_graphics *graphics;
        tn_audio *audio;
    } own;
    tn_window *shown; // The window, if somebody can see it.

    tn_array(tn_feature) features;
    tn_array(tn_debug_key) debug_keys; // Pressed since the last frame.

    // The loop ends once it has run `tick_limit` ticks, or without a limit, with its script or
    // replay.
    uint64_t tick_limit;
    tn_play *script;
    tn_picture_rules pictures;
    tn_input_source replayed_input; // While a replay has ticks left, this is the game's source.
    int64_t last_frame;
    tn_timing ticks, draws;
    tn_profile *profile; // NULL until something asks for it.
};

#define tn_engine_service(engine, T) tn_services_get(tn_engine_services(engine), T)

// Finds the faults that stock components report as they attach, on every screen. After the load.
bool tn_engine_rehearse(tn_engine *engine);
// The size that the window or the picture starts with. After the load.
tn_size tn_engine_view_size(const tn_engine *engine);
// True if the run stops by itself: after some ticks, a script or a replay.
bool tn_engine_has_end(const tn_engine *engine);
bool tn_open_devices(tn_engine *engine);
// After the game is destroyed.
void tn_close_devices(tn_engine *engine);
// Draws the present state, with no interpolation. The graphics device owns the image until its
// next read. NULL on failure.
const tn_image *tn_engine_picture(tn_engine *engine);

// True once started. Otherwise it reports that `what` cannot be done yet.
bool tn_require_started(tn_engine *engine, const char *what);
// Notes that the error just reported was the machine's. Returns false.
bool tn_blame_machine(tn_engine *engine);
// Reports it. Returns false.
bool tn_engine_out_of_memory(tn_engine *engine);
// Replaces a text, unless it is NULL, by a copy that lasts as long as the engine.
bool tn_engine_keep_text(tn_engine *engine, const char **text);
// Writes a file whole or not at all. "-" is standard output. A failure is the machine's.
bool tn_engine_write_text(tn_engine *engine, const tn_text *text, const char *path);
// On all active screens.
uint64_t tn_engine_object_count(const tn_engine *engine);

// saves.c and rewind.c

bool tn_engine_open_slots(tn_engine *engine);
bool tn_engine_read_first_save(tn_engine *engine);
bool tn_engine_load_first_save(tn_engine *engine);
// The keys that pause, step and scrub. Without a history they cannot go back.
bool tn_engine_add_rewind(tn_engine *engine, bool keeps_history);
// Debug drawing of those tn_debug_layer bits, and its key. With none it starts off.
bool tn_engine_add_debug_draw(tn_engine *engine, uint32_t layers);
