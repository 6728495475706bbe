// The past is a row of chapters. Each is a snapshot and the frames of the ticks that followed it.
#include "game/snapshot.h"

#include "base/former.h"

#include <inttypes.h>
#include <string.h>

// All that reaches a tick from outside.
typedef struct frame {
    tn_input input;
    int64_t game_time, game_rest;
    float dt;
} frame;

enum { FRAME_WORDS = sizeof(frame) / sizeof(uint64_t) };

typedef union frame_words {
    frame frame;
    uint64_t words[FRAME_WORDS];
} frame_words;

typedef struct chapter {
    uint64_t first; // The tick of the snapshot.
    uint32_t ticks;
    tn_writer snapshot;
    tn_writer frames; // For each tick, the words that differ from the frame before.
} chapter;

struct tn_history {
    tn_history_def def;
    tn_array(chapter) chapters;
    size_t bytes;         // Of all chapters but the last.
    frame_words previous; // The last chapter's last frame.
    bool sought;          // The game is where a seek put it.
    bool edited;          // Or was, until something outside a tick changed it.
};

tn_history_def tn_default_history_def(void)
{
    return (tn_history_def){.bytes = (size_t)64 << 20, .interval = 60};
}

static size_t size_of(const chapter *one)
{
    return sizeof *one + one->snapshot.capacity + one->frames.capacity;
}

static chapter *last_chapter(const tn_history *history)
{
    return history && history->chapters.count
               ? &history->chapters.items[history->chapters.count - 1]
               : NULL;
}

static void free_chapter(chapter *one)
{
    tn_writer_free(&one->snapshot);
    tn_writer_free(&one->frames);
}

// Drops the chapters that start at `tick` or later, and the ticks from there on.
static void cut_at(tn_history *history, uint64_t tick)
{
    chapter *last;
    while ((last = last_chapter(history)) && last->first >= tick) {
        free_chapter(last);
        if (--history->chapters.count)
            history->bytes -= size_of(last - 1);
    }
    if (last)
        last->ticks = (uint32_t)TN_MIN(last->ticks, tick - last->first);
}

void tn_history_clear(tn_game *game)
{
    if (game && game->history && !game->seeking)
        cut_at(game->history, 0);
}

void tn_history_note_edit(tn_game *game)
{
    if (game && game->history)
        game->history->edited = true;
}
TN_FORMER_NAME(tn_history_keep, tn_history_note_edit);

bool tn_game_keep_history(tn_game *game, const tn_history_def *def)
{
    if (!game)
        return false;
    if (game->busy || game->seeking)
        return tn_game_fail(game, "reentered",
                            "the history cannot start or stop from inside a callback");
    if (def && def->interval < 1)
        return tn_game_fail(game, "bad-argument", "a history's interval must be at least 1 tick");
    if (!def && game->history) {
        tn_history_clear(game);
        tn_array_free(game->allocator, &game->history->chapters);
        tn_delete(game->allocator, game->history);
        game->history = NULL;
    }
    if (def && !game->history && !(game->history = tn_new(game->allocator, tn_history)))
        return tn_game_out_of_memory(game);
    if (def)
        game->history->def = *def;
    return true;
}

uint64_t tn_history_first(const tn_game *game)
{
    if (!game)
        return 0;
    return last_chapter(game->history) ? game->history->chapters.items[0].first : game->clock.ticks;
}

uint64_t tn_history_last(const tn_game *game)
{
    if (!game)
        return 0;
    const chapter *last = last_chapter(game->history);
    return last ? last->first + last->ticks : game->clock.ticks;
}

size_t tn_history_size(const tn_game *game)
{
    if (!game)
        return 0;
    const chapter *last = last_chapter(game->history);
    return last ? game->history->bytes + size_of(last) : 0;
}

static chapter take_oldest(tn_history *history)
{
    chapter oldest = history->chapters.items[0];
    tn_array_remove(&history->chapters, 0);
    if (history->chapters.count)
        history->bytes -= size_of(&oldest);
    return oldest;
}

static void keep_within_bound(tn_game *game)
{
    tn_history *history = game->history;
    while (history->chapters.count > 1 && tn_history_size(game) > history->def.bytes) {
        chapter oldest = take_oldest(history);
        free_chapter(&oldest);
    }
}

static void give_up(tn_game *game)
{
    tn_history_clear(game);
    tn_warning(game->diagnostics, TN_NOWHERE, "out-of-memory",
               "out of memory for the history, which starts again");
}

static void open_chapter(tn_game *game)
{
    tn_history *history = game->history;
    const chapter *last = last_chapter(history);
    chapter next = {.snapshot.allocator = game->allocator, .frames.allocator = game->allocator};
    // A full history uses its oldest memory again. Until then, a chapter is about as large as the
    // one before, and so need not grow.
    if (last && tn_history_size(game) + size_of(last) > history->def.bytes)
        next = take_oldest(history);
    else if (last)
        tn_write_space(&next.snapshot, last->snapshot.size + last->snapshot.size / 16);
    next.first = game->clock.ticks;
    next.ticks = 0;
    next.snapshot.size = next.frames.size = 0;
    tn_put_game(game, &next.snapshot);

    size_t bytes = tn_history_size(game);
    if (next.snapshot.failed || !tn_array_push(game->allocator, &history->chapters, next)) {
        free_chapter(&next);
        give_up(game);
        return;
    }
    history->bytes = bytes;
    history->previous = (frame_words){.words = {0}};
}

void tn_history_open_tick(tn_game *game)
{
    tn_history *history = game->history;
    if (history->sought || history->edited)
        cut_at(history, game->clock.ticks);
    if (tn_history_last(game) != game->clock.ticks)
        tn_history_clear(game);
    const chapter *last = last_chapter(history);
    if (!last || last->ticks >= (uint32_t)history->def.interval || history->sought ||
        history->edited)
        open_chapter(game);
    history->sought = history->edited = false;
}

void tn_history_record(tn_game *game, float dt)
{
    tn_history *history = game->history;
    chapter *last = last_chapter(history);
    if (!last)
        return;
    frame_words now = {.words = {0}};
    now.frame.input = game->input;
    now.frame.game_time = game->clock.game_time;
    now.frame.game_rest = game->clock.game_rest_;
    now.frame.dt = dt;
    for (uint32_t i = 0; i < FRAME_WORDS; i++) {
        if (now.words[i] != history->previous.words[i]) {
            tn_write_varint(&last->frames, i + 1);
            tn_write_varint(&last->frames, now.words[i] ^ history->previous.words[i]);
            history->previous.words[i] = now.words[i];
        }
    }
    tn_write_varint(&last->frames, 0);
    last->ticks++;
    if (last->frames.failed)
        give_up(game);
    keep_within_bound(game);
}

// Runs the chapter's ticks from where the clock is up to `tick`.
static void run_again(tn_game *game, const chapter *from, uint64_t tick)
{
    tn_reader in = {.bytes = from->frames.bytes, .size = from->frames.size};
    frame_words now = {.words = {0}};
    for (uint64_t at = from->first; at < tick; at++) {
        for (uint64_t word; (word = tn_read_varint(&in, FRAME_WORDS));)
            now.words[word - 1] ^= tn_read_varint(&in, UINT64_MAX);
        if (at < game->clock.ticks)
            continue;
        game->input = now.frame.input;
        game->clock.ticks++;
        game->clock.game_time = game->clock.drawn_game_time_ = now.frame.game_time;
        game->clock.game_rest_ = now.frame.game_rest;
        tn_game_run_tick(game, now.frame.dt);
    }
}

bool tn_game_seek(tn_game *game, uint64_t tick)
{
    if (!tn_game_is_at_rest(game, "seek"))
        return false;
    tn_history *history = game->history;
    if (tick < tn_history_first(game) || tick > tn_history_last(game))
        return tn_game_fail(game, "out-of-range",
                            "cannot seek tick %" PRIu64 ": the history holds %" PRIu64
                            " to %" PRIu64,
                            tick, tn_history_first(game), tn_history_last(game));
    const chapter *from = last_chapter(history);
    if (!from || (tick == game->clock.ticks && !history->edited))
        return true;
    while (from->first > tick)
        from--;

    bool on_the_way =
        !history->edited && game->clock.ticks >= from->first && game->clock.ticks < tick;
    game->seeking = true;
    game->jumps++;
    tn_reader snapshot = {.bytes = from->snapshot.bytes, .size = from->snapshot.size};
    bool whole = on_the_way || tn_take_game(game, snapshot);
    if (whole)
        run_again(game, from, tick);
    game->seeking = false;
    history->sought = true;
    history->edited = !whole;
    tn_game_follow_pause(game);
    return whole;
}
