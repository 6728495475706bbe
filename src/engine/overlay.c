// The overlay: the profile's recent costs, drawn over the game.
#include "engine/engine.h"

#include <tenon/object.h>
#include <tenon/sprites.h>

#include <inttypes.h>

enum { TOGGLE_KEY = 2, ROWS = 7 };
// In units of which a view 720 pixels high has 720.
enum { MARGIN = 10, PADDING = 10, WIDTH = 330, LINE = 19, TEXT_SIZE = 14, KIND_X = 150 };

static const tn_color dim = {0.65f, 0.7f, 0.75f, 1};
static const tn_color bar_colors[TN_ACTIVITIES] = {{0.2f, 0.5f, 0.9f, 0.6f},
                                                   {0.9f, 0.5f, 0.15f, 0.6f}};

typedef struct overlay {
    bool shown;
    int64_t last_frame;
    double frame_time; // Seconds from one frame to the next, smoothed.
} overlay;

typedef struct pen {
    tn_sprite_batch *batch;
    float y;
} pen;

// Text at WIDTH ends there, and any other starts at `x`.
static void write_at(const pen *at, float x, tn_color color, bool bold, const char *format, ...)
    TN_PRINTF(5, 6);
static void write_at(const pen *at, float x, tn_color color, bool bold, const char *format, ...)
{
    char text[80];
    va_list arguments;
    va_start(arguments, format);
    tn_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    tn_batch_draw_caption(at->batch, &(tn_caption){.text = text,
                                                   .style = {.size = TEXT_SIZE, .bold = bold},
                                                   .color = color,
                                                   .position = {x, at->y},
                                                   .pivot.x = x == WIDTH});
}

static void draw_costs(pen *at, const tn_costs *costs, tn_activity activity)
{
    write_at(at, 0, TN_WHITE, true, activity == TN_TICKING ? "tick" : "frame");
    write_at(at, WIDTH, TN_WHITE, true, "%.3f ms", costs->milliseconds);
    at->y += LINE;
    for (const tn_cost *part = costs->parts; part < costs->parts + TN_MIN(costs->count, ROWS);
         part++, at->y += LINE) {
        tn_batch_draw_box(at->batch, (tn_box){0, at->y, (float)part->share * WIDTH, LINE - 2}, 0,
                          (tn_brush){.color = bar_colors[activity]});
        write_at(at, 4, TN_WHITE, false, "%.18s", part->name);
        write_at(at, KIND_X, dim, false, "%s", part->kind);
        write_at(at, WIDTH, TN_WHITE, false, "%.3f ms", part->milliseconds);
    }
}

static void count_frame(overlay *self)
{
    int64_t now = tn_now();
    double seconds = (double)(now - self->last_frame) / TN_SECOND;
    if (self->last_frame)
        self->frame_time += (seconds - self->frame_time) * (self->frame_time > 0 ? 0.1 : 1);
    self->last_frame = now;
}

static void draw(tn_engine *engine, void *context)
{
    overlay *self = context;
    if (!self->shown)
        return;
    count_frame(self);
    tn_graphics *graphics = tn_engine_service(engine, tn_graphics);
    tn_costs ticks = tn_profile_costs(engine->profile, TN_TICKING, true);
    tn_costs frames = tn_profile_costs(engine->profile, TN_DRAWING, true);
    int lines = 2 + TN_MIN(ticks.count, ROWS) + (frames.count ? 2 + TN_MIN(frames.count, ROWS) : 0);
    float scale = fmaxf((float)tn_graphics_size(graphics).height / 720, 0.75f);
    float corner = (MARGIN + PADDING) * scale;
    tn_batch_def def = {
        .transform = tn_affine_2d_compose((tn_vec2){corner, corner}, 0, (tn_vec2){scale, scale})};
    pen at = {.batch = tn_batch_begin(graphics, &def)};
    tn_box panel = {-PADDING, -PADDING, WIDTH + 2 * PADDING, (float)lines * LINE + 2 * PADDING};
    tn_batch_draw_box(at.batch, panel, 6, (tn_brush){.color = {0.04f, 0.05f, 0.07f, 0.85f}});

    write_at(&at, 0, dim, false, "%" PRIu64 " ticks, %" PRIu64 " objects",
             tn_game_clock(engine->game)->ticks, tn_engine_object_count(engine));
    if (self->frame_time > 0)
        write_at(&at, WIDTH, TN_WHITE, true, "%.0f fps", 1 / self->frame_time);
    at.y += LINE;
    draw_costs(&at, &ticks, TN_TICKING);
    if (frames.count) {
        tn_draw_stats drawn = tn_graphics_stats(graphics);
        draw_costs(&at, &frames, TN_DRAWING);
        write_at(&at, 0, dim, false, "%" PRIu32 " draw calls, %" PRIu64 " triangles",
                 drawn.draw_calls, drawn.triangles);
    }
    tn_batch_end(at.batch);
}

// A game that draws on demand would otherwise show stale numbers.
static void keep_drawing(tn_engine *engine, void *context)
{
    const overlay *self = context;
    if (self->shown)
        tn_game_request_redraw(engine->game);
}

static void toggle(tn_engine *engine, void *context, tn_debug_key key)
{
    overlay *self = context;
    if (key.number != TOGGLE_KEY || key.repeat)
        return;
    *self = (overlay){.shown = !self->shown && tn_engine_profile(engine, false)};
    tn_game_request_redraw(engine->game);
}

bool tn_engine_add_overlay(tn_engine *engine, bool shown)
{
    overlay *self = tn_feature_context(engine, sizeof *self);
    if (!self)
        return false;
    self->shown = shown && tn_engine_profile(engine, false);
    return tn_engine_add_feature(engine, &(tn_feature){.context = self,
                                                       .after_tick = keep_drawing,
                                                       .overlay = draw,
                                                       .debug_key = toggle});
}
