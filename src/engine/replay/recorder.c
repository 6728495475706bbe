// Writes a replay as the game goes. Each tick is in the file before it runs, so a replay of a
// crash includes the tick that crashed.
#include "engine/replay/format.h"

#include "base/file.h"
#include "content/renewal.h"
#include "engine/engine.h"
#include "engine/replay/slots.h"
#include "game/game.h"
#include "scene/project.h"

#include <tenon/save.h>

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A hash takes time in proportion to the objects, so it is taken once for this many of them and
// ticks. A game with fewer is checked at every tick.
enum { OBJECTS_FOR_EACH_TICK = 2048 };

typedef struct recorder {
    tn_engine *engine;
    int file; // -1 before the start, and after a failure.
    bool failed, noted_start;
    uint32_t crc;
    tn_writer unwritten, record, frame, last_frame;
    int actions;
    uint32_t files;
    uint64_t next_tick, unchecked_ticks;
    uint64_t jumps; // The game's, when the replay last agreed with it.
    tn_slot_tap slots;
    tn_check check;
    bool has_check;
} recorder;

// Moves `record` to what is waiting to be written.
static void add_record(recorder *self, tn_record_kind kind)
{
    self->unwritten.failed |= self->record.failed;
    if (!self->failed)
        tn_write_record(&self->unwritten, &self->crc, kind, self->record.bytes, self->record.size);
    self->record.size = 0;
}

static void fail(recorder *self, int reason)
{
    tn_engine *engine = self->engine;
    tn_error(engine->diagnostics, TN_NOWHERE, "cannot-write", "cannot write '%s': %s%s",
             engine->def.record, strerror(reason),
             self->file < 0 ? "" : "; the recording stops here");
    tn_blame_machine(engine);
    if (self->file >= 0)
        close(self->file);
    self->file = -1;
    self->failed = true;
}

static void flush(recorder *self)
{
    if (self->file >= 0 && self->unwritten.failed)
        fail(self, ENOMEM);
    if (self->file >= 0 && !tn_write_all(self->file, self->unwritten.bytes, self->unwritten.size))
        fail(self, errno);
    self->unwritten.size = 0;
}

// A game can declare actions and find files at any time.
static void add_news(recorder *self)
{
    const tn_actions *actions = tn_game_actions(self->engine->game);
    while (self->actions < tn_actions_count(actions)) {
        tn_write_text(&self->record, tn_actions_name(actions, self->actions++));
        add_record(self, TN_RECORD_ACTION);
    }
    tn_content *content = tn_engine_service(self->engine, tn_content);
    for (const char *path; (path = tn_content_found(content, self->files)); self->files++) {
        uint32_t crc;
        if (!tn_game_file_crc(self->engine, path, &crc))
            continue;
        tn_write_text(&self->record, path);
        tn_write_value(&self->record, crc);
        add_record(self, TN_RECORD_FILE);
    }
}

static void add_header(tn_engine *engine, recorder *self)
{
    tn_size size = tn_engine_view_size(engine);
    tn_replay_header header = {
        .game = tn_constant_text(engine->registry, tn_scene_settings(engine->scene)->name),
        .screen = engine->def.screen,
        .seed = engine->def.seed,
        .width = (uint32_t)size.width,
        .height = (uint32_t)size.height,
        .ignores_exit = engine->game->ignores_exit,
    };
    tn_build_marks(engine, &header);
    tn_write_preamble(&self->unwritten, &self->crc);
    tn_write_replay_header(&self->record, &header);
    add_record(self, TN_RECORD_HEADER);
}

static void add_set(recorder *self, const char *address, const char *value)
{
    tn_write_text(&self->record, address);
    tn_write_text(&self->record, value);
    add_record(self, TN_RECORD_SET);
}

static void add_answer(void *context, const tn_writer *answer)
{
    recorder *self = context;
    self->record.failed |= answer->failed;
    tn_write_bytes(&self->record, answer->bytes, answer->size);
    add_record(self, TN_RECORD_ANSWER);
    // The tick may yet crash.
    if (self->file >= 0)
        flush(self);
}

static void begin(tn_engine *engine, void *context)
{
    recorder *self = context;
    add_header(engine, self);
    tn_each (set, &engine->overrides)
        add_set(self, set->address, set->value);
    if (engine->starts_from_save) {
        tn_write_bytes(&self->record, engine->first_save.bytes, engine->first_save.length);
        add_record(self, TN_RECORD_STATE);
    }
    self->slots = (tn_slot_tap){.keep = add_answer, .context = self};
    tn_tap_slots(&self->slots, engine->game);
    self->jumps = engine->game->jumps + engine->starts_from_save;
}

// After a rewind or a load between ticks, a save says where the game is, whatever took it there.
static void note_jump(recorder *self)
{
    tn_game *game = self->engine->game;
    if (self->jumps == game->jumps || self->failed)
        return;
    self->jumps = game->jumps;
    self->record.failed |= !tn_game_save_bytes(game, &self->record);
    add_record(self, TN_RECORD_STATE);
}

// A feature that hears of the start before this one may already have done something to the game.
static void note_start(recorder *self)
{
    if (self->noted_start)
        return;
    self->noted_start = true;
    self->slots.open = false;
    add_news(self);
    add_record(self, TN_RECORD_START);
}

static void note_set(tn_engine *engine, void *context, const char *address, const char *value)
{
    (void)engine;
    note_start(context);
    note_jump(context);
    add_set(context, address, value);
}

// An older file of that name stays whole until the new one can be played.
static void open_file(tn_engine *engine, void *context)
{
    recorder *self = context;
    note_start(self);
    const char *path = engine->def.record;
    struct stat status;
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode)) {
        if (self->unwritten.failed ||
            !tn_write_file(path, self->unwritten.bytes, self->unwritten.size)) {
            fail(self, self->unwritten.failed ? ENOMEM : errno);
            return;
        }
        self->unwritten.size = 0;
    }
    self->file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (self->file < 0)
        fail(self, errno);
    flush(self);
}

static void prepare_tick(tn_engine *engine, void *context)
{
    recorder *self = context;
    // The length of a variable step would be one more thing from outside.
    tn_clock_set_variable_step(tn_game_clock(engine->game), false);
    if (self->failed)
        return;
    note_jump(self);
    self->has_check =
        self->unchecked_ticks++ >= tn_engine_object_count(engine) / OBJECTS_FOR_EACH_TICK;
    if (self->has_check) {
        self->check = tn_take_check(engine);
        self->unchecked_ticks = 0;
    }
}

static void add_tick(tn_engine *engine, void *context, tn_input *input)
{
    recorder *self = context;
    if (self->failed)
        return;
    add_news(self);
    tn_tame_frame(input, self->actions);
    self->frame.size = 0;
    tn_write_frame(&self->frame, input);
    self->record.failed |= self->frame.failed;

    uint64_t tick = tn_game_clock(engine->game)->ticks;
    bool is_new = self->frame.failed || self->frame.size != self->last_frame.size ||
                  memcmp(self->frame.bytes, self->last_frame.bytes, self->frame.size) != 0;
    tn_write_varint(&self->record, (tick != self->next_tick ? TN_TICK_NUMBER : 0u) |
                                       (self->has_check ? TN_TICK_CHECK : 0u) |
                                       (is_new ? TN_TICK_FRAME : 0u));
    if (tick != self->next_tick)
        tn_write_varint(&self->record, tick);
    if (self->has_check)
        tn_write_value(&self->record, self->check);
    if (is_new)
        tn_write_bytes(&self->record, self->frame.bytes, self->frame.size);
    add_record(self, TN_RECORD_TICK);
    flush(self);

    tn_writer spare = self->last_frame;
    self->last_frame = self->frame;
    self->frame = spare;
    self->next_tick = tick + 1;
    tn_open_tap(&self->slots);
}

// A slot that the tick loaded is in the replay already.
static void end_tick(tn_engine *engine, void *context)
{
    recorder *self = context;
    if (self->slots.open)
        self->jumps = engine->game->jumps;
    self->slots.open = false;
}

static void finish(tn_engine *engine, void *context)
{
    recorder *self = context;
    if (self->file >= 0) {
        add_news(self);
        note_jump(self);
        tn_check check = tn_take_check(engine);
        tn_write_value(&self->record, check);
        add_record(self, TN_RECORD_END);
        flush(self);
    }
    // A pipe cannot be synced.
    if (self->file >= 0 && fdatasync(self->file) != 0 && errno != EINVAL)
        fail(self, errno);
    if (self->file >= 0)
        close(self->file);
    tn_untap_slots(&self->slots);
    tn_writer_free(&self->unwritten);
    tn_writer_free(&self->record);
    tn_writer_free(&self->frame);
    tn_writer_free(&self->last_frame);
    tn_delete(engine->def.allocator, self);
}

bool tn_engine_add_recorder(tn_engine *engine)
{
    recorder *self = tn_new(engine->def.allocator, recorder);
    if (!self)
        return tn_engine_out_of_memory(engine);
    tn_writer empty = {.allocator = engine->def.allocator};
    *self = (recorder){
        engine, -1, .unwritten = empty, .record = empty, .frame = empty, .last_frame = empty};
    return tn_engine_add_feature(engine, &(tn_feature){.context = self,
                                                       .starting = begin,
                                                       .started = open_file,
                                                       .before_tick = prepare_tick,
                                                       .sampled = add_tick,
                                                       .after_tick = end_tick,
                                                       .value_set = note_set,
                                                       .destroy = finish});
}
