// Voices: starting, mixing and stopping them, and choosing which to keep.

#include "audio/audio.h"

#include "base/former.h"

// A sound takes another's voice only if it is this much louder, so that two do not take turns.
#define LOUDER 1.1f
#define MAX_PITCH 10

static bool has_ended(const tn_audio *audio, const tn_voice_slot *slot)
{
    ALint state = AL_STOPPED;
    if (slot->buffer)
        audio->al.get_source_int(audio->al.context, slot->source, AL_SOURCE_STATE, &state);
    return state == AL_STOPPED;
}

static void free_slot(tn_audio *audio, tn_voice_slot *slot)
{
    audio->al.rewind(audio->al.context, slot->source);
    audio->al.source_int(audio->al.context, slot->source, AL_BUFFER, 0);
    tn_stream_close(audio, slot->stream);
    slot->stream = NULL;
    slot->buffer = 0;
}

static float gain_of(const tn_audio *audio, const tn_voice_mix *mix)
{
    float group = (unsigned)mix->group < TN_GROUP_COUNT ? audio->group_volumes[mix->group] : 1;
    return isfinite(mix->volume * group) ? fmaxf(mix->volume * group, 0) : 0;
}

static float loudness_of(const tn_audio *audio, const tn_voice_mix *mix, float level)
{
    return mix->paused ? 0 : gain_of(audio, mix) * level;
}

// Frees the voices that have ended, and counts the rest.
static uint32_t take_census(tn_audio *audio, tn_voice_slot **quietest, float *least)
{
    uint32_t count = 0;
    for (tn_voice_slot *slot = audio->voices; slot < audio->voices + audio->voice_count; slot++) {
        // A stream can end though it loops: if it is damaged, or was told to loop too late.
        if (slot->buffer && (!slot->mix.loop || slot->stream) && has_ended(audio, slot))
            free_slot(audio, slot);
        if (!slot->buffer)
            continue;
        float loudness = loudness_of(audio, &slot->mix, slot->level);
        if (!count++ || loudness < *least)
            *quietest = slot, *least = loudness;
    }
    return count;
}

static void drop(tn_audio *audio, tn_voice_slot *slot)
{
    free_slot(audio, slot);
    slot->dropped |= 1;
}

static tn_voice_slot *take_slot(tn_audio *audio, float loudness)
{
    tn_voice_slot *quietest = NULL;
    float least = 0;
    if (take_census(audio, &quietest, &least) >= audio->max_voices && quietest) {
        if (!(loudness > LOUDER * least))
            return NULL;
        drop(audio, quietest);
    }
    for (uint32_t i = 0; i < audio->voice_count; i++)
        if (!audio->voices[i].buffer)
            return &audio->voices[i];
    tn_voice_slot *slot = &audio->voices[audio->voice_count];
    audio->al.make_sources(audio->al.context, 1, &slot->source);
    if (!slot->source)
        return NULL;
    audio->al.source_int(audio->al.context, slot->source, AL_SOURCE_RELATIVE, AL_TRUE);
    audio->al.source_int(audio->al.context, slot->source, AL_SOURCE_RESAMPLER_SOFT,
                         audio->al.resampler);
    audio->voice_count++;
    return slot;
}

bool tn_buffer_is_heard(tn_audio *audio, ALuint buffer)
{
    for (tn_voice_slot *slot = audio->voices; slot < audio->voices + audio->voice_count; slot++) {
        if (slot->buffer != buffer)
            continue;
        if (!has_ended(audio, slot))
            return true;
        free_slot(audio, slot);
    }
    return false;
}

static void apply_mix(tn_audio *audio, tn_voice_slot *slot, const tn_voice_mix *mix)
{
    const tn_al *al = &audio->al;
    tn_vec3 direction = mix->direction;
    if (!slot->positional || !isfinite(tn_vec3_length(direction)))
        direction = (tn_vec3){0, 0, 0};
    float volume = gain_of(audio, mix);
    al->source_float(al->context, slot->source, AL_GAIN, volume);
    al->source_float(al->context, slot->source, AL_MAX_GAIN, fmaxf(volume, 1));
    al->source_float(al->context, slot->source, AL_PITCH,
                     mix->pitch > 0 ? fminf(mix->pitch, MAX_PITCH) : 1);
    al->source_vector(al->context, slot->source, AL_POSITION, direction.x, direction.y,
                      direction.z);
    al->source_int(al->context, slot->source, AL_LOOPING, mix->loop && !slot->stream);
    if (slot->stream)
        tn_stream_set_loop(slot->stream, mix->loop);
    if (mix->paused != slot->mix.paused)
        (mix->paused ? al->pause : al->play)(al->context, slot->source);
    slot->mix = *mix;
}

// There is either a sound or music. Music's level is not known, and counts as full.
static tn_voice start(tn_audio *audio, const tn_voice_def *def, const tn_sound *sound,
                      const tn_music *music)
{
    tn_audio_buffer buffer = sound ? tn_buffer_for(audio, def->sound, sound, def->positional)
                                   : (tn_audio_buffer){.level = 1};
    tn_voice_slot *slot =
        buffer.id || music ? take_slot(audio, loudness_of(audio, &def->mix, buffer.level)) : NULL;
    tn_stream *stream =
        slot && !sound ? tn_stream_open(audio, music, def->start, &buffer.id) : NULL;
    if (!slot || !buffer.id)
        return (tn_voice){0};
    const tn_al *al = &audio->al;
    uint32_t generation = slot->generation == UINT32_MAX ? 1 : slot->generation + 1;
    *slot = (tn_voice_slot){.source = slot->source,
                            .buffer = buffer.id,
                            .generation = generation,
                            .dropped = slot->dropped << 1,
                            .positional = def->positional && sound,
                            .level = buffer.level,
                            .mix.paused = true,
                            .stream = stream};
    al->source_int(al->context, slot->source, AL_BUFFER, (ALint)buffer.id);
    // Stereo goes straight to the speakers, as it was recorded.
    al->source_int(al->context, slot->source, AL_DIRECT_CHANNELS_SOFT, AL_REMIX_UNMATCHED_SOFT);
    if (sound && def->start > 0)
        al->source_int(al->context, slot->source, AL_SAMPLE_OFFSET,
                       (ALint)fmin((double)def->start * sound->rate, sound->frames - 1));
    apply_mix(audio, slot, &def->mix);
    return (tn_voice){(uint32_t)(slot - audio->voices), generation};
}

tn_voice_def tn_default_voice_def(tn_loaded sound)
{
    return (tn_voice_def){.sound = sound, .mix = {.volume = 1, .pitch = 1}};
}

tn_voice tn_audio_play(tn_audio *audio, const tn_voice_def *def)
{
    if (!audio || !def)
        return (tn_voice){0};
    const tn_sound *sound = tn_content_sound(audio->def.content, def->sound);
    const tn_music *music = sound ? NULL : tn_content_get(audio->def.content, def->sound, "music");
    if (!sound && !music)
        tn_error(audio->def.diagnostics, TN_NOWHERE, "stale-handle",
                 "cannot play an asset that is not a loaded sound");
    if ((!sound && !music) || !audio->al.context)
        return (tn_voice){0};
    pthread_mutex_lock(&audio->lock);
    tn_voice voice = start(audio, def, sound, music);
    pthread_mutex_unlock(&audio->lock);
    return voice;
}

static tn_voice_slot *resolve(tn_audio *audio, tn_voice voice)
{
    tn_voice_slot *slot = voice.index < audio->voice_count ? &audio->voices[voice.index] : NULL;
    return slot && slot->generation == voice.generation && !has_ended(audio, slot) ? slot : NULL;
}

void tn_audio_set_mix(tn_audio *audio, tn_voice voice, const tn_voice_mix *mix)
{
    if (!audio || !mix)
        return;
    pthread_mutex_lock(&audio->lock);
    tn_voice_slot *slot = resolve(audio, voice);
    if (slot)
        apply_mix(audio, slot, mix);
    pthread_mutex_unlock(&audio->lock);
}
TN_FORMER_NAME(tn_audio_mix, tn_audio_set_mix);

void tn_audio_stop(tn_audio *audio, tn_voice voice)
{
    if (!audio)
        return;
    pthread_mutex_lock(&audio->lock);
    tn_voice_slot *slot = resolve(audio, voice);
    if (slot)
        free_slot(audio, slot);
    pthread_mutex_unlock(&audio->lock);
}

bool tn_audio_was_dropped(tn_audio *audio, tn_voice voice)
{
    if (!audio || TN_IS_NULL(voice) || voice.index >= TN_MAX_VOICES)
        return false;
    pthread_mutex_lock(&audio->lock);
    const tn_voice_slot *slot = &audio->voices[voice.index];
    uint32_t age = slot->generation - voice.generation;
    bool dropped = age < 32 && (slot->dropped >> age & 1);
    pthread_mutex_unlock(&audio->lock);
    return dropped;
}

void tn_audio_set_group_volume(tn_audio *audio, tn_sound_group group, float volume)
{
    if (!audio || (unsigned)group >= TN_GROUP_COUNT || !isfinite(volume))
        return;
    pthread_mutex_lock(&audio->lock);
    audio->group_volumes[group] = fmaxf(volume, 0);
    for (tn_voice_slot *slot = audio->voices; slot < audio->voices + audio->voice_count; slot++)
        if (slot->buffer && slot->mix.group == group)
            apply_mix(audio, slot, &slot->mix);
    pthread_mutex_unlock(&audio->lock);
}

void tn_audio_set_max_voices(tn_audio *audio, int count)
{
    if (!audio)
        return;
    pthread_mutex_lock(&audio->lock);
    audio->max_voices = (uint32_t)TN_MIN(TN_MAX(count, 1), TN_MAX_VOICES);
    tn_voice_slot *quietest = NULL;
    float least = 0;
    while (take_census(audio, &quietest, &least) > audio->max_voices && quietest)
        drop(audio, quietest);
    pthread_mutex_unlock(&audio->lock);
}

void tn_audio_release_voices(tn_audio *audio)
{
    for (uint32_t i = 0; i < audio->voice_count; i++) {
        free_slot(audio, &audio->voices[i]);
        audio->al.delete_sources(audio->al.context, 1, &audio->voices[i].source);
    }
    tn_each (buffer, &audio->buffers)
        audio->al.delete_buffers(audio->al.context, 1, &buffer->id);
    tn_array_free(audio->def.allocator, &audio->buffers);
    audio->voice_count = 0;
}
