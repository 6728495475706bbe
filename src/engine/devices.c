// The window, the graphics device and the sound output. One that is already a service is kept.
#include "engine/engine.h"

#include "game/game.h"
#include "scene/project.h"

tn_size tn_engine_view_size(const tn_engine *engine)
{
    const tn_game_settings *settings = tn_scene_settings(engine->scene);
    return (tn_size){engine->def.width ? engine->def.width : settings->width,
                     engine->def.height ? engine->def.height : settings->height};
}

static bool open_own_window(tn_engine *engine)
{
    const tn_game_settings *settings = tn_scene_settings(engine->scene);
    tn_window_def def = tn_default_window_def();
    if (!TN_IS_NULL(settings->title))
        def.title = tn_constant_text(engine->registry, settings->title);
    def.width = tn_engine_view_size(engine).width;
    def.height = tn_engine_view_size(engine).height;
    def.allocator = engine->def.allocator;
    def.resizable = settings->resizable;
    def.fullscreen = settings->fullscreen && !engine->def.width;
    engine->own.window = tn_window_create(&def, engine->diagnostics);
    return engine->own.window
               ? tn_services_add(tn_engine_services(engine), tn_window, engine->own.window)
               : tn_blame_machine(engine);
}

static bool open_window(tn_engine *engine)
{
    if (engine->def.headless)
        return true;
    if (!tn_engine_service(engine, tn_window) && !open_own_window(engine))
        return false;
    tn_window *window = tn_engine_service(engine, tn_window);
    if (!tn_window_is_offscreen(window)) {
        engine->shown = window;
        tn_bindings_connect(engine->bindings, window);
        tn_watch_debug_keys(engine);
    } else if (tn_engine_has_end(engine)) {
        tn_warning(engine->diagnostics, TN_NOWHERE, "no-display",
                   "there is no display, so the game runs headless");
    } else {
        tn_error(
            engine->diagnostics, TN_NOWHERE, "no-display",
            "there is no display to open a window on; run with --headless and --ticks or --play");
        return tn_blame_machine(engine);
    }
    return true;
}

static bool begin_frame(void *engine, const tn_frame *frame, tn_color clear_color)
{
    (void)frame;
    return tn_graphics_begin_frame(tn_engine_service(engine, tn_graphics), clear_color);
}

static void end_frame(void *context, const tn_frame *frame)
{
    (void)frame;
    tn_engine *engine = context;
    tn_profiler *profiler = engine->game->profiler;
    tn_enter_zone(profiler, "engine", "overlays");
    tn_features_call(engine, overlay);
    tn_leave_zone(profiler);
    tn_enter_zone(profiler, "engine", "present");
    tn_graphics_end_frame(tn_engine_service(engine, tn_graphics));
    tn_leave_zone(profiler);
}

static bool open_graphics(tn_engine *engine)
{
    tn_graphics *graphics = tn_engine_service(engine, tn_graphics);
    if (!graphics && (engine->shown || engine->def.pictures)) {
        graphics = engine->own.graphics = tn_graphics_create(&(tn_graphics_def){
            .window = engine->shown,
            .width = tn_engine_view_size(engine).width,
            .height = tn_engine_view_size(engine).height,
            .quality = engine->def.quality ? engine->def.quality
                                           : tn_scene_settings(engine->scene)->quality,
            .content = tn_engine_service(engine, tn_content),
            .diagnostics = engine->diagnostics,
            .allocator = engine->def.allocator,
        });
        if (!graphics || !tn_services_add(tn_engine_services(engine), tn_graphics, graphics))
            return tn_blame_machine(engine);
    }
    tn_draw_hooks hooks = {.begin_frame = begin_frame, .end_frame = end_frame, .context = engine};
    if (graphics)
        tn_game_device_came(engine->game, &hooks);
    return true;
}

static bool open_audio(tn_engine *engine)
{
    if (tn_engine_service(engine, tn_audio) || !(engine->shown || engine->def.record_audio))
        return true;
    engine->own.audio = tn_audio_create(&(tn_audio_def){
        .output = engine->def.record_audio ? TN_AUDIO_RECORD : TN_AUDIO_DEVICE,
        .content = tn_engine_service(engine, tn_content),
        .diagnostics = engine->diagnostics,
        .allocator = engine->def.allocator,
    });
    return engine->own.audio
               ? tn_services_add(tn_engine_services(engine), tn_audio, engine->own.audio)
               : tn_blame_machine(engine);
}

bool tn_open_devices(tn_engine *engine)
{
    tn_size size = tn_engine_view_size(engine);
    tn_actions_set_view_size(tn_game_actions(engine->game),
                             (tn_vec2){(float)size.width, (float)size.height});
    return open_window(engine) && open_graphics(engine) && open_audio(engine);
}

void tn_close_devices(tn_engine *engine)
{
    tn_forget_debug_keys(engine);
    tn_audio_destroy(engine->own.audio);
    tn_graphics_destroy(engine->own.graphics);
    tn_window_destroy(engine->own.window);
}
