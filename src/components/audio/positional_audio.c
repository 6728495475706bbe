#include "components/audio/emitters.h"

#include <tenon/change.h>
#include <tenon/debug_draw.h>

static float reach(const PositionalAudio *self)
{
    return fminf(self->play_range, self->stop_range);
}

static tn_emission positional_visit(tn_world *world, tn_ref ref, tn_vec3 offset, float dt)
{
    (void)dt;
    PositionalAudio *self = tn_deref(world, ref, PositionalAudio);
    float distance = tn_vec3_length(offset);
    bool in_range = distance < (self->in_range ? self->stop_range : reach(self));
    if (in_range != self->in_range) {
        self->in_range = in_range;
        tn_mark(world, ref, PositionalAudio, in_range);
        if (in_range && self->armed)
            self->playback.playing = true;
    }
    if (self->playback.playing && !(distance < self->stop_range)) {
        tn_emitter_rewind(world, &self->playback, false);
        tn_mark(world, ref, PositionalAudio, playback.playing);
    }
    float volume =
        self->playback.playing ? self->max_volume * (1 - distance / self->stop_range) : 0;
    return (tn_emission){
        &self->playback,
        {volume, self->pitch, self->loop, .direction = offset, .group = self->group},
        in_range};
}

static void positional_changed(PositionalAudio *self, const tn_tick *tick)
{
    if (tn_enabled(tick->world, tick->self))
        tn_emitter_set(tick->world, tick->self, &self->playback,
                       &(tn_emitter_def){.file = self->file,
                                         .positional = true,
                                         .reach = reach(self),
                                         .visit = positional_visit});
}

static void positional_enable(PositionalAudio *self, const tn_tick *tick)
{
    self->armed |= self->autoplay;
    positional_changed(self, tick);
}

static void positional_disable(PositionalAudio *self, const tn_tick *tick)
{
    self->in_range = self->armed = false;
    tn_emitter_remove(tick->world, &self->playback);
}

static void positional_moved(PositionalAudio *self, const tn_tick *tick)
{
    tn_emitter_moved(tick->world, &self->playback);
}

static void positional_play(PositionalAudio *self, tn_call *call)
{
    self->armed = self->loop || self->autoplay;
    tn_emitter_rewind(call->world, &self->playback, true);
    tn_mark(call->world, call->self, PositionalAudio, playback.playing);
}

static void positional_stop(PositionalAudio *self, tn_call *call)
{
    self->armed = false;
    tn_emitter_rewind(call->world, &self->playback, false);
    tn_mark(call->world, call->self, PositionalAudio, playback.playing);
}

// A stop range that is wider is drawn fainter.
static void draw_ranges(tn_world *world, tn_ref ref, tn_affine place, const tn_pen *pen)
{
    const PositionalAudio *self = tn_deref(world, ref, PositionalAudio);
    tn_pen faint = *pen;
    faint.color.a *= 0.4f;
    tn_draw_sphere(world, pen, place.origin, fminf(0.15f, reach(self)));
    tn_draw_sphere(world, pen, place.origin, reach(self));
    if (self->stop_range > reach(self))
        tn_draw_sphere(world, &faint, place.origin, self->stop_range);
}

static const Outline as_outline = {TN_DEBUG_SOUNDS, draw_ranges};

TN_COMPONENT(PositionalAudio, "Plays a sound from where its object is, as heard by the active camera.",
    TN_FIELD(file, "The sound to play. Stereo is mixed down.", .asset = "audio"),
    TN_FIELD(play_range, "It starts when the listener comes nearer than this.", .initial = 25, .min = 0, .unit = "m"),
    TN_FIELD(stop_range, "It fades evenly to nothing at this distance, and stops beyond it.", .initial_from = "play_range", .min = 0, .unit = "m"),
    TN_FIELD(max_volume, "How loud it is at no distance. 1 is as recorded.", .initial = 1, .min = 0, .max = 16),
    TN_FIELD(pitch, "How fast it plays. 2 is an octave higher.", .initial = 1, .min = 0.125, .max = 8),
    TN_FIELD(loop, "Starts again at its end.", .initial = 1),
    TN_FIELD(autoplay, "Starts when the listener comes near. Otherwise it waits for 'play'.", .initial = 1),
    TN_ENUM(group, TN_GROUP_NAMES, "The volume of the Mixer that it follows."),
    TN_FIELD(in_range, "The listener came within the play range and has not left the stop range.", .storage = TN_RUNTIME),
    TN_FIELD(armed, "It will start when the listener next comes into range.", .storage = TN_RUNTIME),
    TN_PLAYBACK_MEMBERS,
    TN_METHOD(play, positional_play, "Plays from the start. Out of range, a loop waits for the listener."),
    TN_METHOD(stop, positional_stop, "Stops until 'play'."),
    TN_PROVIDES(Outline, &as_outline),
    TN_ENABLE(positional_enable),
    TN_DISABLE(positional_disable),
    TN_MOVED(positional_moved),
    TN_CHANGED(positional_changed));
