// The debug keys that pause, step and scrub, and the bar that shows where the game is.
#include "engine/engine.h"

#include "game/game.h"

#include <tenon/sprites.h>

#include <inttypes.h>

enum { PAUSE_KEY = 6, BACK_KEY = 7, FORWARD_KEY = 8 };
// In units of which a view 720 pixels high has 720.
enum { WIDTH = 560, HEIGHT = 72, PADDING = 14, MARGIN = 18, TEXT_SIZE = 14, TRACK_Y = 34 };

typedef struct rewinder {
    bool shown;  // These keys paused the game, and not the game itself.
    int repeats; // Of the key that is held.
} rewinder;

// A key that is held gathers speed, up to four ticks for each repeat.
static uint64_t stride_of(rewinder *self, const tn_clock *clock, tn_debug_key key)
{
    self->repeats = key.repeat ? self->repeats + 1 : 0;
    return (uint64_t)(key.shift ? clock->rate : TN_MIN(1 + self->repeats / 10, 4));
}

static void press(tn_engine *engine, void *context, tn_debug_key key)
{
    if (key.number < PAUSE_KEY || key.number > FORWARD_KEY ||
        (key.number == PAUSE_KEY && key.repeat))
        return;
    rewinder *self = context;
    tn_game *game = engine->game;
    tn_clock *clock = tn_game_clock(game);
    self->shown = key.number != PAUSE_KEY || !clock->paused;
    tn_clock_set_paused(clock, self->shown);

    uint64_t stride = stride_of(self, clock, key), now = clock->ticks;
    uint64_t ahead = TN_MIN(stride, tn_history_last(game) - now);
    if (key.number == BACK_KEY)
        tn_game_seek(game, now - TN_MIN(stride, now - tn_history_first(game)));
    else if (key.number == FORWARD_KEY && ahead)
        tn_game_seek(game, now + ahead);
    else if (key.number == FORWARD_KEY)
        while (stride-- > 0)
            tn_clock_single_step(clock);
    tn_game_request_redraw(game);
}

static void follow_pause(tn_engine *engine, void *context)
{
    (void)context;
    tn_game_follow_pause(engine->game);
}

static void write_at(tn_sprite_batch *batch, tn_vec2 position, float pivot, bool bold,
                     const char *text)
{
    tn_batch_draw_caption(
        batch, &(tn_caption){.text = text,
                             .style = {.size = TEXT_SIZE, .bold = bold},
                             .color = bold ? TN_WHITE : (tn_color){0.65f, 0.7f, 0.75f, 1},
                             .position = position,
                             .pivot.x = pivot});
}

static void draw_track(tn_sprite_batch *batch, float share)
{
    float length = WIDTH - 2 * PADDING, x = PADDING + share * length;
    tn_batch_draw_box(batch, (tn_box){PADDING, TRACK_Y, length, 4}, 2,
                      (tn_brush){.color = {1, 1, 1, 0.2f}});
    tn_batch_draw_box(batch, (tn_box){PADDING, TRACK_Y, x - PADDING, 4}, 2,
                      (tn_brush){.color = {0.2f, 0.5f, 0.9f, 1}});
    tn_batch_draw_box(batch, (tn_box){x - 6, TRACK_Y - 4, 12, 12}, 6,
                      (tn_brush){.color = TN_WHITE});
}

static void draw(tn_engine *engine, void *context)
{
    const rewinder *self = context;
    const tn_game *game = engine->game;
    if (!self->shown || !game->clock.paused)
        return;
    tn_graphics *graphics = tn_engine_service(engine, tn_graphics);
    tn_size size = tn_graphics_size(graphics);
    float scale = fminf(fmaxf((float)size.height / 720, 0.75f), (float)size.width / WIDTH);
    tn_vec2 corner = {((float)size.width - WIDTH * scale) / 2,
                      (float)size.height - (HEIGHT + MARGIN) * scale};
    tn_batch_def def = {.transform = tn_affine_2d_compose(corner, 0, (tn_vec2){scale, scale})};
    tn_sprite_batch *batch = tn_batch_begin(graphics, &def);
    tn_batch_draw_box(batch, (tn_box){0, 0, WIDTH, HEIGHT}, 6,
                      (tn_brush){.color = {0.04f, 0.05f, 0.07f, 0.85f}});

    uint64_t first = tn_history_first(game), last = tn_history_last(game), now = game->clock.ticks;
    char text[80];
    snprintf(text, sizeof text, "Paused at tick %" PRIu64, now);
    write_at(batch, (tn_vec2){PADDING, 8}, 0, true, text);
    snprintf(text, sizeof text, "history: %" PRIu64 " to %" PRIu64, first, last);
    write_at(batch, (tn_vec2){WIDTH - PADDING, 8}, 1, false,
             game->history ? text : "run with --rewind to go back");
    draw_track(batch, last > first ? (float)(now - first) / (float)(last - first) : 1);
    write_at(batch, (tn_vec2){WIDTH / 2.0f, TRACK_Y + 12}, 0.5f, false,
             "F6 play     F7 back     F8 forward     Shift: by a second");
    tn_batch_end(batch);
}

bool tn_engine_add_rewind(tn_engine *engine, bool keeps_history)
{
    tn_history_def history = tn_default_history_def();
    if (keeps_history && !tn_game_keep_history(engine->game, &history))
        return false;
    rewinder *self = tn_feature_context(engine, sizeof *self);
    if (!self)
        return false;
    return tn_engine_add_feature(engine, &(tn_feature){.context = self,
                                                       .each_turn = follow_pause,
                                                       .overlay = draw,
                                                       .debug_key = press});
}
