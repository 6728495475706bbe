// The output, and its life.
#include "audio/audio.h"

#include "base/report.h"

tn_audio *tn_audio_create(const tn_audio_def *def)
{
    if (!def)
        return NULL;
    tn_audio *audio = tn_new(def->allocator, tn_audio);
    if (!audio) {
        tn_report_no_memory(def->diagnostics);
        return NULL;
    }
    audio->def = *def;
    audio->max_voices = TN_MAX_VOICES;
    for (int i = 0; i < TN_GROUP_COUNT; i++)
        audio->group_volumes[i] = 1;
    pthread_mutex_init(&audio->lock, NULL);
    if (def->output == TN_AUDIO_DEVICE && !tn_al_open_card(&audio->al, TN_MAX_VOICES))
        tn_warning(def->diagnostics, TN_NOWHERE, "no-sound-card",
                   "there is no sound card, so the game plays silently");
    if (def->output == TN_AUDIO_RECORD && !tn_al_open_loopback(&audio->al, TN_MAX_VOICES)) {
        tn_error(def->diagnostics, TN_NOWHERE, "no-loopback",
                 "cannot record sound: it needs OpenAL Soft 1.24 or later");
        tn_audio_destroy(audio);
        return NULL;
    }
    return audio;
}

void tn_audio_destroy(tn_audio *audio)
{
    if (!audio)
        return;
    tn_audio_release_voices(audio);
    tn_al_close(&audio->al);
    tn_array_free(audio->def.allocator, &audio->recording);
    pthread_mutex_destroy(&audio->lock);
    tn_delete(audio->def.allocator, audio);
}

void tn_audio_set_volume(tn_audio *audio, float volume)
{
    if (audio && audio->al.context && isfinite(volume))
        audio->al.listener_float(audio->al.context, AL_GAIN, fmaxf(volume, 0));
}

void tn_audio_drop_recording(tn_audio *audio)
{
    pthread_mutex_lock(&audio->lock);
    audio->recording.count = 0;
    pthread_mutex_unlock(&audio->lock);
}
