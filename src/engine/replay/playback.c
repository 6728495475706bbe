// Plays a replay: does to the game what was done to it then, and checks that it goes the same way.
#include "engine/replay/format.h"

#include "engine/engine.h"
#include "game/game.h"
#include "scene/project.h"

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
    uint64_t last_match;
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
    if (!entry || !entry->has_check || self->diverged || self->checked > self->next)
        return;
    self->checked = self->next + 1;
    uint64_t tick = tn_game_clock(self->engine->game)->ticks;
    tn_check check = tn_take_check(self->engine);
    self->diverged = check.outline != entry->check.outline ||
                     (self->same_engine && self->same_types && check.whole != entry->check.whole);
    if (self->diverged)
        report_divergence(self, tick);
    self->has_matched = true;
    self->last_match = tick;
}

// Does what happened before the start, or between two ticks.
static void catch_up(playback *self)
{
    for (const tn_replay_entry *entry; (entry = upcoming(self)); self->next++) {
        tn_reader in = entry->contents;
        if (entry->kind == TN_RECORD_SET) {
            const char *address = tn_read_text(&in), *value = tn_read_text(&in);
            if (!tn_engine_set(self->engine, address, value))
                tn_note(self->engine->diagnostics, place(self), "the recording set %s=%s", address,
                        value);
        } else {
            break;
        }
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

    tn_graphics *graphics = tn_engine_service(engine, tn_graphics);
    if (graphics && self->follows_size && input->view_size.x >= 1 && input->view_size.y >= 1)
        tn_graphics_resize(graphics, (int)input->view_size.x, (int)input->view_size.y);
}

// The engine follows the replay for as long as that has ticks left.
static void look_ahead(playback *self)
{
    const tn_replay *replay = self->replay;
    tn_engine *engine = self->engine;
    bool has_ticks =
        replay->ticks.count && self->next <= replay->ticks.items[replay->ticks.count - 1];
    engine->replayed_input = (tn_input_source){has_ticks ? sample : NULL, self};
    if (!has_ticks)
        catch_up(self);
    check_upcoming(self);
    self->tick = tn_game_clock(engine->game)->ticks;
}

// Somebody is rewinding the replay itself: it goes on from the nearest tick of that number.
static void follow_clock(tn_engine *engine, void *context)
{
    playback *self = context;
    uint64_t tick = tn_game_clock(engine->game)->ticks;
    if (tick == self->tick)
        return;
    uint32_t from = self->next, nearest = UINT32_MAX;
    self->next = self->replay->entries.count;
    tn_each (at, &self->replay->ticks) {
        uint32_t distance = *at < from ? from - *at : *at - from;
        if (self->replay->entries.items[*at].tick == tick && distance < nearest) {
            nearest = distance;
            self->next = *at;
        }
    }
    self->checked = self->next;
    look_ahead(self);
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
    catch_up(self);
    look_ahead(self);
}

static void destroy(tn_engine *engine, void *context)
{
    tn_delete(engine->def.allocator, (playback *)context);
}

bool tn_engine_add_playback(tn_engine *engine)
{
    playback *self = tn_new(engine->def.allocator, playback);
    if (!self)
        return tn_engine_out_of_memory(engine);
    const tn_replay_header *header = &engine->def.replay->header;
    *self = (playback){engine, engine->def.replay, .follows_size = !engine->def.width};
    engine->def.screen = *header->screen ? header->screen : NULL;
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
