#include <tenon/components/audio.h>

static void apply(Mixer *self, const tn_tick *tick)
{
    tn_audio *audio = tn_services_get(tn_world_setup(tick->world)->services, tn_audio);
    if (!tn_enabled(tick->world, tick->self))
        return;
    const float volumes[TN_GROUP_COUNT] = {self->effects, self->music, self->speech, self->ambience,
                                           self->interface};
    tn_audio_set_volume(audio, self->master);
    for (int group = 0; group < TN_GROUP_COUNT; group++)
        tn_audio_set_group_volume(audio, (tn_sound_group)group, volumes[group]);
    tn_audio_set_max_voices(audio, self->max_voices);
}

#define VOLUME(group, help) TN_FIELD(group, help, .initial = 1, .min = 0, .max = 16)

TN_COMPONENT(Mixer, "Sets the volumes of the whole game, on every screen. They stay when it has gone.",
    VOLUME(master, "Scales everything."),
    VOLUME(effects, "Scales the group effects, which Sound and PositionalAudio start in."),
    VOLUME(music, "Scales the group music, which Music starts in."),
    VOLUME(speech, "Scales the group speech."),
    VOLUME(ambience, "Scales the group ambience."),
    VOLUME(interface, "Scales the group interface."),
    TN_FIELD(max_voices, "How many sounds are heard at once. The loudest are kept.", .initial = TN_MAX_VOICES, .min = 1, .max = TN_MAX_VOICES),
    TN_ENABLE(apply),
    TN_CHANGED(apply));
