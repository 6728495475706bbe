// Voices, and the buffers that they play.

#include "audio/audio.h"

// With every voice in use, how many are asked whether they have ended before a sound is given up.
#define CROWDED_TRIES 16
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
    slot->buffer = 0;
}

static tn_voice_slot *take_slot(tn_audio *audio)
{
    bool crowded = audio->voice_count == TN_MAX_VOICES;
    for (uint32_t i = 0; i < audio->voice_count; i++) {
        tn_voice_slot *slot = &audio->voices[(audio->next_voice + i) % audio->voice_count];
        if (!slot->buffer || ((!crowded || i < CROWDED_TRIES) && has_ended(audio, slot))) {
            free_slot(audio, slot);
            return slot;
        }
    }
    if (crowded) {
        audio->next_voice += CROWDED_TRIES;
        return NULL;
    }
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

// Deletes the buffers of sounds that have been unloaded and are no longer playing.
static void sweep_buffers(tn_audio *audio)
{
    for (uint32_t i = audio->buffers.count; i-- > 0;) {
        tn_audio_buffer *buffer = &audio->buffers.items[i];
        bool needed = tn_content_sound(audio->def.content, buffer->sound) != NULL;
        for (uint32_t v = 0; !needed && v < audio->voice_count; v++) {
            tn_voice_slot *slot = &audio->voices[v];
            if (slot->buffer == buffer->id && has_ended(audio, slot))
                free_slot(audio, slot);
            needed = slot->buffer == buffer->id;
        }
        if (!needed) {
            audio->al.delete_buffers(audio->al.context, 1, &buffer->id);
            tn_array_remove(&audio->buffers, i);
        }
    }
}

static bool upload(tn_audio *audio, const tn_audio_buffer *buffer, const tn_sound *sound)
{
    bool stereo = sound->channels == 2 && !buffer->mixed_down;
    size_t size = sound->frames * sizeof(int16_t) * (stereo ? 2 : 1);
    int16_t *mono = NULL;
    if (buffer->mixed_down) {
        if (!(mono = tn_alloc(audio->def.allocator, size)))
            return false;
        for (size_t i = 0; i < sound->frames; i++)
            mono[i] = (int16_t)((sound->samples[2 * i] + sound->samples[2 * i + 1]) / 2);
    }
    audio->al.get_error(audio->al.context);
    audio->al.buffer_data(audio->al.context, buffer->id,
                          stereo ? AL_FORMAT_STEREO16 : AL_FORMAT_MONO16,
                          mono ? mono : sound->samples, (ALsizei)size, sound->rate);
    tn_free(audio->def.allocator, mono, size);
    return audio->al.get_error(audio->al.context) == AL_NO_ERROR;
}

static ALuint buffer_for(tn_audio *audio, tn_audio_buffer wanted, const tn_sound *sound)
{
    tn_each (buffer, &audio->buffers) {
        if (buffer->sound.index == wanted.sound.index &&
            buffer->sound.generation == wanted.sound.generation &&
            buffer->mixed_down == wanted.mixed_down)
            return buffer->id;
    }
    sweep_buffers(audio);
    audio->al.make_buffers(audio->al.context, 1, &wanted.id);
    if (wanted.id && upload(audio, &wanted, sound) &&
        tn_array_push(audio->def.allocator, &audio->buffers, wanted))
        return wanted.id;
    audio->al.delete_buffers(audio->al.context, 1, &wanted.id);
    return 0;
}

static void apply_mix(tn_audio *audio, tn_voice_slot *slot, const tn_voice_mix *mix)
{
    const tn_al *al = &audio->al;
    tn_vec3 direction = mix->direction;
    if (!slot->positional || !isfinite(tn_vec3_length(direction)))
        direction = (tn_vec3){0, 0, 0};
    float volume = isfinite(mix->volume) ? fmaxf(mix->volume, 0) : 0;
    al->source_float(al->context, slot->source, AL_GAIN, volume);
    al->source_float(al->context, slot->source, AL_MAX_GAIN, fmaxf(volume, 1));
    al->source_float(al->context, slot->source, AL_PITCH,
                     mix->pitch > 0 ? fminf(mix->pitch, MAX_PITCH) : 1);
    al->source_vector(al->context, slot->source, AL_POSITION, direction.x, direction.y,
                      direction.z);
    al->source_int(al->context, slot->source, AL_LOOPING, mix->loop);
    if (mix->paused != slot->paused)
        (mix->paused ? al->pause : al->play)(al->context, slot->source);
    slot->paused = mix->paused;
}

static tn_voice start(tn_audio *audio, const tn_voice_def *def, const tn_sound *sound)
{
    tn_audio_buffer wanted = {def->sound, def->positional && sound->channels == 2, 0};
    ALuint buffer = buffer_for(audio, wanted, sound);
    tn_voice_slot *slot = buffer ? take_slot(audio) : NULL;
    if (!slot)
        return (tn_voice){0};
    const tn_al *al = &audio->al;
    uint32_t generation = slot->generation == UINT32_MAX ? 1 : slot->generation + 1;
    *slot = (tn_voice_slot){slot->source, buffer, generation, def->positional, .paused = true};
    al->source_int(al->context, slot->source, AL_BUFFER, (ALint)buffer);
    // Stereo goes straight to the speakers, as it was recorded.
    al->source_int(al->context, slot->source, AL_DIRECT_CHANNELS_SOFT, AL_REMIX_UNMATCHED_SOFT);
    double frame = def->start > 0 ? (double)def->start * sound->rate : 0;
    al->source_int(al->context, slot->source, AL_SAMPLE_OFFSET,
                   (ALint)fmin(frame, sound->frames - 1));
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
    if (!sound)
        tn_error(audio->def.diagnostics, TN_NOWHERE, "stale-handle",
                 "cannot play an asset that is not a loaded sound");
    if (!sound || !audio->al.context)
        return (tn_voice){0};
    pthread_mutex_lock(&audio->lock);
    tn_voice voice = start(audio, def, sound);
    pthread_mutex_unlock(&audio->lock);
    return voice;
}

static tn_voice_slot *resolve(tn_audio *audio, tn_voice voice)
{
    tn_voice_slot *slot = voice.index < audio->voice_count ? &audio->voices[voice.index] : NULL;
    return slot && slot->generation == voice.generation && !has_ended(audio, slot) ? slot : NULL;
}

void tn_audio_mix(tn_audio *audio, tn_voice voice, const tn_voice_mix *mix)
{
    if (!audio || !mix)
        return;
    pthread_mutex_lock(&audio->lock);
    tn_voice_slot *slot = resolve(audio, voice);
    if (slot)
        apply_mix(audio, slot, mix);
    pthread_mutex_unlock(&audio->lock);
}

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

void tn_audio_release_voices(tn_audio *audio)
{
    for (uint32_t i = 0; i < audio->voice_count; i++)
        audio->al.delete_sources(audio->al.context, 1, &audio->voices[i].source);
    tn_each (buffer, &audio->buffers)
        audio->al.delete_buffers(audio->al.context, 1, &buffer->id);
    tn_array_free(audio->def.allocator, &audio->buffers);
    audio->voice_count = 0;
}
