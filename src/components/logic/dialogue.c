#include "components/logic/dialogue.h"

#include "base/name.h"
#include "base/text.h"

#include <tenon/change.h>
#include <tenon/event.h>
#include <tenon/input.h>
#include <tenon/query.h>
#include <tenon/strings.h>

#include <string.h>

static bool starts_letter(char byte)
{
    return (byte & 0xc0) != 0x80;
}

static float time_to_say(const Dialogue *self, const char *line)
{
    int letters = 0;
    for (; *line; line++)
        letters += starts_letter(*line);
    return self->speed > 0 ? (float)letters / self->speed : 0;
}

size_t tn_spoken_length(const Dialogue *self, const char *line)
{
    size_t length = 0;
    for (int letters = 0; line[length]; length++) {
        letters += starts_letter(line[length]);
        if (self->speed > 0 && (float)letters > self->time * self->speed &&
            tn_is_space(line[length]))
            break;
    }
    return length;
}

static void fall_silent(Dialogue *self, tn_world *world, tn_ref ref)
{
    if (!self->speaking)
        return;
    self->speaking = false;
    self->line = self->rest = (tn_string){0, 0};
    tn_mark(world, ref, Dialogue, speaking);
}

// Says the first line of `lines`, and keeps the rest. False if there is none.
static bool begin_line(Dialogue *self, tn_world *world, tn_ref ref, tn_string lines)
{
    const char *start = tn_string_text(world, lines);
    start += strspn(start, " \t\r\n|");
    size_t span = strcspn(start, "|"), length = span;
    while (length && tn_is_space(start[length - 1]))
        length--;
    if (!length)
        return false;
    tn_text line = {.allocator = tn_world_setup(world)->allocator};
    // A speech that a file wraps has runs of spaces.
    for (size_t i = 0; i < length; i++)
        if (start[i] != ' ' || start[i - 1] != ' ')
            tn_text_add_char(&line, start[i]);
    if (line.failed)
        tn_fail(world, ref, "out of memory");
    self->rest = tn_string_make(world, start + span);
    self->line = tn_string_make(world, tn_text_get(&line));
    tn_text_free(&line);
    self->time = 0;
    self->speaking = true;
    tn_mark(world, ref, Dialogue, line);
    return true;
}

static void speak(Dialogue *self, tn_world *world, tn_ref ref, tn_string lines)
{
    self->begun = true;
    if (!begin_line(self, world, ref, lines))
        return;
    tn_query all = {.all = {TN_TYPE(Dialogue)}, .include_disabled = true};
    for (tn_run run = tn_select(world, &all); tn_next(&run);)
        for (int i = 0; i < run.count; i++)
            if ((Dialogue *)run.all[0] + i != self)
                fall_silent((Dialogue *)run.all[0] + i, world, tn_run_ref(&run, 0, i));
    tn_raise(world, ref, "started", TN_NO_OBJECT, TN_NO_VALUE);
}

static void update(Dialogue *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    if (!self->begun) {
        speak(self, world, tick->self, self->text);
        return;
    }
    if (!self->speaking)
        return;
    const char *action = tn_string_text(world, self->action);
    bool pressed = *action && tn_pressed(tick->input, TN_ANY_PLAYER, action);
    float said = time_to_say(self, tn_string_text(world, self->line));
    bool done = (pressed && self->time >= said) ||
                (self->pause > 0 && self->time + tick->dt >= said + self->pause);
    self->time = pressed ? said : self->time + tick->dt;
    tn_mark(world, tick->self, Dialogue, time);
    if (done && !begin_line(self, world, tick->self, self->rest)) {
        fall_silent(self, world, tick->self);
        tn_raise(world, tick->self, "finished", TN_NO_OBJECT, TN_NO_VALUE);
    }
}

static void load_font(Dialogue *self, const tn_tick *tick)
{
    self->font_ = tn_load_asset(tick->world, tick->self, "font", self->font);
}

static void attach(Dialogue *self, const tn_tick *tick)
{
    tn_show_dialogues(tick->world);
    load_font(self, tick);
}

static void changed(Dialogue *self, const tn_tick *tick)
{
    if (tn_is_marked(tick->world, tick->self, Dialogue, font))
        load_font(self, tick);
}

static void disable(Dialogue *self, const tn_tick *tick)
{
    fall_silent(self, tick->world, tick->self);
    self->begun = false;
}

static void say(Dialogue *self, tn_call *call)
{
    speak(self, call->world, call->self, call->arguments[0].as.string);
}

static void start(Dialogue *self, tn_call *call)
{
    speak(self, call->world, call->self, self->text);
}

static void stop(Dialogue *self, tn_call *call)
{
    fall_silent(self, call->world, call->self);
}

TN_COMPONENT(Dialogue, "Speaks in a box at the bottom of the view, a line at a time. One speaks on a screen at once: the last to start.",
    TN_FIELD(speaker, "A name to show above the line."),
    TN_FIELD(text, "What it says each time that it is enabled, with '|' between the lines."),
    TN_FIELD(speed, "How fast the words come. With 0, all at once.", .initial = 45, .min = 0, .max = 1e6, .unit = "letters/s"),
    TN_FIELD(pause, "How long a whole line stays. With 0, until the action is pressed.", .initial = 2.5, .min = 0, .max = 1e5, .unit = "s"),
    TN_FIELD(action, "An action that shows the whole line, and then the next.", .asset = "action"),
    TN_FIELD(font, "A TrueType or OpenType file. With none, DejaVu Sans.", .asset = "font"),
    TN_FIELD(font_size, "The height of an em.", .initial = 24, .min = 1, .max = 200, .unit = "points"),
    TN_FIELD(color, "The box's background.", .initial_text = "#151b2cee"),
    TN_FIELD(text_color, "The colour of the line.", .initial_text = "white"),
    TN_FIELD(speaker_color, "The colour of the name.", .initial_text = "#ffc94d"),
    TN_FIELD(speaking, "It is showing a line.", .storage = TN_RUNTIME),
    TN_FIELD(line, "That line.", .storage = TN_RUNTIME),
    TN_FIELD(rest, "The lines to come.", .storage = TN_RUNTIME),
    TN_FIELD(time, "How long the line has shown.", .storage = TN_RUNTIME, .min = 0, .unit = "s"),
    TN_FIELD(begun, "It has had its turn since it was enabled.", .storage = TN_RUNTIME),
    TN_METHOD(say, say, "Says these lines in place of its text.", .parameters = {{"lines", TN_KIND_STRING}}),
    TN_METHOD(start, start, "Says its text from the beginning."),
    TN_METHOD(stop, stop, "Falls silent."),
    TN_EVENT(started, "It began to speak."),
    TN_EVENT(finished, "Its last line has gone, and nothing cut it short."),
    TN_ATTACH(attach),
    TN_DISABLE(disable),
    TN_UPDATE(update),
    TN_CHANGED(changed));
