// Plays a replay: does to the game what was done to it then, and checks that it goes the same way.
#include "engine/replay/format.h"

#include "engine/engine.h"
#include "engine/replay/slots.h"
#include "game/game.h"
#include "scene/project.h"

#include <tenon/save.h>

#include <inttypes.h>
#include <string.h>

enum { MOST_FILES_NAMED = 8 };

typedef struct playback {
    tn_engine *engine;
    const tn_replay *replay;
    uint32_t next;      // The entry to come.
    uint32_t checked;   // One past the last entry whose check was made.
    uint64_t tick;      // The clock's, when this last saw it.
    uint32_t overrides; // Of the engine's, those that the replay made.
    bool follows_size;  // The picture's size is the recording's.
    bool same_engine, same_types, has_matched, diverged;
    bool strayed; // The outline has differed, so there is nothing left to compare.
    uint64_t last_match;
    tn_slot_tap slots;
} playback;

static tn_location place(const playback *self)
{
    return (tn_location){.file = self->replay->path};
}

// NULL after the last.
static const tn_replay_entry *upcoming(const playback *self)
{
    return self->next < self->replay->entries.count ? &self->replay->entries.items[self->next]
                                                    : NULL;
}

static int list_changed_files(const playback *self, tn_text *list)
{
    int count = 0;
    tn_each (file, &self->replay->files) {
        uint32_t crc;
        bool present = tn_game_file_crc(self->engine, file->path, &crc);
        if ((!present || crc != file->crc) && count++ < MOST_FILES_NAMED)
            tn_text_printf(list, "%s%s%s", count > 1 ? ", " : "", file->path,
                           present ? "" : " (gone)");
    }
    if (count > MOST_FILES_NAMED)
        tn_text_printf(list, " and %d more", count - MOST_FILES_NAMED);
    return count;
}

static void report_divergence(const playback *self, uint64_t tick)
{
    tn_engine *engine = self->engine;
    tn_text when = {.allocator = engine->def.allocator}, files = when;
    tn_text_printf(&when, "the replay diverges at tick %" PRIu64, tick);
    if (!tick)
        tn_text_add(&when, ", the start");
    else if (self->has_matched && self->last_match + 1 < tick)
        tn_text_printf(&when, " or before: it was last checked at tick %" PRIu64, self->last_match);
    bool files_differ = list_changed_files(self, &files);
    bool overridden = engine->overrides.count > self->overrides;

    // Only one version of the engine promises to repeat itself.
    if (self->same_engine || files_differ || overridden)
        tn_error(engine->diagnostics, place(self), "replay-diverged", "%s", tn_text_get(&when));
    else
        tn_warning(engine->diagnostics, place(self), "replay-diverged", "%s", tn_text_get(&when));
    if (files_differ)
        tn_note(engine->diagnostics, TN_NOWHERE, "the game's files differ from those recorded: %s",
                tn_text_get(&files));
    else
        tn_note(engine->diagnostics, TN_NOWHERE, "the game's files are the same as those recorded");
    if (overridden)
        tn_note(engine->diagnostics, TN_NOWHERE, "values were set that the recording did not set");
    if (!self->same_engine)
        tn_note(engine->diagnostics, TN_NOWHERE,
                "it was recorded by another build of the engine, version %s",
                self->replay->header.version);
    else if (!files_differ && !overridden)
        tn_note(engine->diagnostics, TN_NOWHERE,
                "so the game's code has changed, or it depends on something besides its input");
    tn_text_free(&when);
    tn_text_free(&files);
}

static void check_upcoming(playback *self)
{
    const tn_replay_entry *entry = upcoming(self);
    if (!entry || !entry->has_check || self->strayed || self->checked > self->next)
        return;
    self->checked = self->next + 1;
    uint64_t tick = tn_game_clock(self->engine->game)->ticks;
    tn_check check = tn_take_check(self->engine);
    self->strayed = check.outline != entry->check.outline;
    // A changed value diverges at once. What is of interest then is when play first shows it.
    if (self->diverged) {
        if (self->strayed)
            tn_warning(self->engine->diagnostics, place(self), "replay-diverged",
                       "the objects' places are first seen to differ at tick %" PRIu64, tick);
        return;
    }
    self->diverged = self->strayed ||
                     (self->same_engine && self->same_types && check.whole != entry->check.whole);
    if (self->diverged)
        report_divergence(self, tick);
    self->has_matched = true;
    self->last_match = tick;
}

static void repeat_set(const playback *self, tn_reader in)
{
    const char *address = tn_read_text(&in), *value = tn_read_text(&in);
    if (!tn_engine_set(self->engine, address, value))
        tn_note(self->engine->diagnostics, place(self), "the recording set %s=%s", address, value);
}

static void repeat_load(const playback *self, tn_reader save)
{
    tn_engine *engine = self->engine;
    if (engine->stage == TN_ENGINE_STARTED) {
        tn_game_load_bytes(engine->game, save.bytes, save.size, "the save in the replay");
        return;
    }
    engine->starts_from_save = true;
    tn_text_clear(&engine->first_save);
    tn_text_add_bytes(&engine->first_save, save.bytes, save.size);
}

// Does what happened before the start, or between two ticks. Answers are for the start itself, and
// any that a tick has left are of no more use.
static void catch_up(playback *self)
{
    bool started = self->engine->stage == TN_ENGINE_STARTED;
    for (const tn_replay_entry *entry; (entry = upcoming(self)); self->next++) {
        if (entry->kind == TN_RECORD_SET)
            repeat_set(self, entry->contents);
        else if (entry->kind == TN_RECORD_STATE)
            repeat_load(self, entry->contents);
        else if (entry->kind != TN_RECORD_ANSWER || !started)
            break;
    }
}

static void sample(void *context, tn_input *input)
{
    playback *self = context;
    tn_engine *engine = self->engine;
    // What the devices say meanwhile is dropped, or it would all arrive after the last tick.
    tn_input ignored;
    tn_actions_sample(tn_game_actions(engine->game), &ignored);
    tn_replay_frame(self->replay, upcoming(self), input);
    self->next++;
    tn_open_tap(&self->slots);

    tn_graphics *graphics = tn_engine_service(engine, tn_graphics);
    if (graphics && self->follows_size && input->view_size.x >= 1 && input->view_size.y >= 1)
        tn_graphics_resize(graphics, (int)input->view_size.x, (int)input->view_size.y);
}

// The engine follows the replay for as long as that has ticks left.
static void look_ahead(playback *self)
{
    const tn_replay *replay = self->replay;
    tn_engine *engine = self->engine;
    self->slots.open = false;
    bool has_ticks =
        replay->ticks.count && self->next <= replay->ticks.items[replay->ticks.count - 1];
    engine->replayed_input = (tn_input_source){has_ticks ? sample : NULL, self};
    if (!has_ticks)
        catch_up(self);
    check_upcoming(self);
    self->tick = tn_game_clock(engine->game)->ticks;
}

static void go_to(playback *self, uint32_t entry)
{
    self->next = self->checked = entry;
    self->has_matched = false;
    look_ahead(self);
}

// Somebody is rewinding the replay itself: it goes on from the nearest tick of that number.
static void follow_clock(tn_engine *engine, void *context)
{
    playback *self = context;
    uint64_t tick = tn_game_clock(engine->game)->ticks;
    if (tick != self->tick)
        go_to(self, tn_replay_find_tick(self->replay, tick, self->next));
}

void tn_playback_skip(tn_engine *engine, uint64_t ticks)
{
    playback *self = engine->replayed_input.context;
    const tn_replay *replay = self->replay;
    if (ticks && ticks <= replay->ticks.count) {
        uint32_t entry = replay->ticks.items[ticks - 1] + 1;
        while (entry < replay->entries.count &&
               replay->entries.items[entry].kind == TN_RECORD_ANSWER)
            entry++;
        go_to(self, entry);
    }
}

static void before_tick(tn_engine *engine, void *context)
{
    tn_clock_set_variable_step(tn_game_clock(engine->game), false);
    follow_clock(engine, context);
    catch_up(context);
    check_upcoming(context);
}

static void after_tick(tn_engine *engine, void *context)
{
    playback *self = context;
    look_ahead(self);
    if (tn_game_has_ended(engine->game) && engine->replayed_input.sample && !self->diverged) {
        self->diverged = true;
        self->has_matched = false;
        report_divergence(self, self->tick);
        tn_note(engine->diagnostics, TN_NOWHERE, "the game ends there, and the recording goes on");
    }
}

static void loaded(tn_engine *engine, void *context)
{
    playback *self = context;
    const char *recorded = self->replay->header.game;
    const char *name = tn_constant_text(engine->registry, tn_scene_settings(engine->scene)->name);
    if (*recorded && *name && strcmp(recorded, name) != 0) {
        tn_error(engine->diagnostics, place(self), "foreign-file",
                 "this is a replay of the game '%s', not of '%s'", recorded, name);
        return;
    }
    catch_up(self);
    self->overrides = engine->overrides.count;
}

static void starting(tn_engine *engine, void *context)
{
    playback *self = context;
    tn_replay_header own;
    tn_build_marks(engine, &own);
    self->same_engine = own.engine_mark == self->replay->header.engine_mark;
    self->same_types = own.game_mark == self->replay->header.game_mark;
    self->slots = (tn_slot_tap){.replay = self->replay, .next = &self->next};
    tn_tap_slots(&self->slots, engine->game);
}

static void started(tn_engine *engine, void *context)
{
    playback *self = context;
    if (!self->same_engine || !self->same_types)
        tn_warning(engine->diagnostics, place(self), "replay-other-build",
                   "%s changed since the recording, so only the objects' places are checked",
                   self->same_engine ? "the fields of the game's components have"
                                     : "the engine has");
    while (upcoming(self)->kind != TN_RECORD_START)
        self->next++;
    self->next++;
    self->slots.open = false;
    catch_up(self);
    uint64_t errors = tn_diagnostics_errors(engine->diagnostics);
    look_ahead(self);
    engine->excused_errors = tn_diagnostics_errors(engine->diagnostics) - errors;
}

static void destroy(tn_engine *engine, void *context)
{
    playback *self = context;
    tn_untap_slots(&self->slots);
    tn_delete(engine->def.allocator, self);
}

bool tn_engine_add_playback(tn_engine *engine)
{
    playback *self = tn_new(engine->def.allocator, playback);
    if (!self)
        return tn_engine_out_of_memory(engine);
    const tn_replay_header *header = &engine->def.replay->header;
    *self = (playback){engine, engine->def.replay, .follows_size = !engine->def.width};
    engine->def.screen = *header->screen ? header->screen : NULL;
    engine->def.forget_saves = true;
    engine->game->ignores_exit = header->ignores_exit;
    if (self->follows_size) {
        engine->def.width = (int)header->width;
        engine->def.height = (int)header->height;
    }
    return tn_engine_add_feature(engine, &(tn_feature){.context = self,
                                                       .loaded = loaded,
                                                       .starting = starting,
                                                       .started = started,
                                                       .each_turn = follow_clock,
                                                       .before_tick = before_tick,
                                                       .after_tick = after_tick,
                                                       .destroy = destroy});
}
