#include "components/audio/emitters.h"

#include <tenon/change.h>

static tn_emission sound_visit(tn_world *world, tn_ref ref, tn_vec3 offset, float dt)
{
    (void)offset, (void)dt;
    Sound *self = tn_deref(world, ref, Sound);
    return (tn_emission){
        .playback = &self->playback,
        .mix = {self->volume, self->pitch, .loop = self->loop, .group = self->group}};
}

static void sound_changed(Sound *self, const tn_tick *tick)
{
    if (tn_enabled(tick->world, tick->self))
        tn_emitter_set(tick->world, tick->self, &self->playback,
                       &(tn_emitter_def){.file = self->file, .visit = sound_visit});
}

static void sound_enable(Sound *self, const tn_tick *tick)
{
    self->playback.playing |= self->autoplay;
    sound_changed(self, tick);
}

static void sound_disable(Sound *self, const tn_tick *tick)
{
    tn_emitter_remove(tick->world, &self->playback);
}

static void sound_play(Sound *self, tn_call *call)
{
    tn_emitter_rewind(call->world, &self->playback, true);
    tn_mark(call->world, call->self, Sound, playback.playing);
}

static void sound_stop(Sound *self, tn_call *call)
{
    tn_emitter_rewind(call->world, &self->playback, false);
    tn_mark(call->world, call->self, Sound, playback.playing);
}

TN_COMPONENT(Sound, "Plays a sound that is heard the same everywhere. For a long one, use Music.",
    TN_FIELD(file, "The sound to play.", .asset = "audio"),
    TN_FIELD(volume, "How loud it is. 1 is as recorded.", .initial = 1, .min = 0, .max = 16),
    TN_FIELD(pitch, "How fast it plays. 2 is an octave higher.", .initial = 1, .min = 0.125, .max = 8),
    TN_FIELD(loop, "Starts again at its end."),
    TN_FIELD(autoplay, "Plays whenever it is enabled. Otherwise it waits for 'play'.", .initial = 1),
    TN_ENUM(group, TN_GROUP_NAMES, "The volume of the Mixer that it follows."),
    TN_PLAYBACK_MEMBERS,
    TN_METHOD(play, sound_play, "Plays from the start."),
    TN_METHOD(stop, sound_stop, "Stops, and goes back to the start."),
    TN_ENABLE(sound_enable),
    TN_DISABLE(sound_disable),
    TN_CHANGED(sound_changed));
