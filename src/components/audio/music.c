#include "components/audio/emitters.h"

#include <tenon/change.h>

static tn_emission visit(tn_world *world, tn_ref ref, tn_vec3 offset, float dt)
{
    (void)offset;
    Music *self = tn_deref(world, ref, Music);
    float step = self->fade > 0 ? dt / self->fade : 1;
    self->level =
        self->playback.playing ? tn_clamp(self->level + (self->ending ? -step : step), 0, 1) : 0;
    if (self->playback.playing && self->ending && self->level == 0) {
        tn_emitter_rewind(world, &self->playback, false);
        tn_mark(world, ref, Music, playback.playing);
    }
    return (tn_emission){
        .playback = &self->playback,
        .mix = {self->volume * self->level, 1, .loop = self->loop, .group = self->group}};
}

static void changed(Music *self, const tn_tick *tick)
{
    if (tn_enabled(tick->world, tick->self))
        tn_emitter_set(tick->world, tick->self, &self->playback,
                       &(tn_emitter_def){.file = self->file, .streamed = true, .visit = visit});
}

static void enable(Music *self, const tn_tick *tick)
{
    self->playback.playing |= self->autoplay;
    changed(self, tick);
}

static void disable(Music *self, const tn_tick *tick)
{
    self->level = 0;
    self->ending = false;
    tn_emitter_remove(tick->world, &self->playback);
}

static void play(Music *self, tn_call *call)
{
    self->ending = false;
    if (!self->playback.playing)
        tn_emitter_rewind(call->world, &self->playback, true);
    tn_mark(call->world, call->self, Music, playback.playing);
}

static void stop(Music *self, tn_call *call)
{
    self->ending = self->playback.playing;
    tn_mark(call->world, call->self, Music, ending);
}

TN_COMPONENT(Music, "Plays a long sound, decoding it as it goes, and fades it in and out.",
    TN_FIELD(file, "The music to play.", .asset = "music"),
    TN_FIELD(volume, "How loud it is. 1 is as recorded.", .initial = 1, .min = 0, .max = 16),
    TN_FIELD(fade, "How long it takes to fade in, and to fade out on 'stop'.", .min = 0, .unit = "s"),
    TN_FIELD(loop, "Starts again at its end, with no gap.", .initial = 1),
    TN_FIELD(autoplay, "Plays whenever it is enabled. Otherwise it waits for 'play'.", .initial = 1),
    TN_ENUM(group, TN_GROUP_NAMES, "The volume of the Mixer that it follows.", .initial = TN_GROUP_MUSIC),
    TN_FIELD(level, "How far it has faded in.", .storage = TN_RUNTIME, .min = 0, .max = 1),
    TN_FIELD(ending, "It is fading out.", .storage = TN_RUNTIME),
    TN_PLAYBACK_MEMBERS,
    TN_METHOD(play, play, "Fades in from the start, or goes on if it is still playing."),
    TN_METHOD(stop, stop, "Fades out, and goes back to the start."),
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_CHANGED(changed));
