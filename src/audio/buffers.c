// Sounds that have been decoded whole, on the device.
#include "audio/audio.h"

// Deletes the buffers of sounds that have been unloaded and are no longer playing.
static void sweep(tn_audio *audio)
{
    for (uint32_t i = audio->buffers.count; i-- > 0;) {
        tn_audio_buffer *buffer = &audio->buffers.items[i];
        if (!tn_content_sound(audio->def.content, buffer->sound) &&
            !tn_buffer_is_heard(audio, buffer->id)) {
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

static float level_of(const tn_sound *sound)
{
    size_t count = (size_t)sound->frames * (size_t)sound->channels;
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (int64_t)sound->samples[i] * sound->samples[i];
    return sqrtf((float)sum / (float)count) / 32768;
}

tn_audio_buffer tn_buffer_for(tn_audio *audio, tn_loaded asset, const tn_sound *sound,
                              bool positional)
{
    tn_audio_buffer wanted = {.sound = asset, .mixed_down = positional && sound->channels == 2};
    tn_each (buffer, &audio->buffers) {
        if (buffer->sound.index == asset.index && buffer->sound.generation == asset.generation &&
            buffer->mixed_down == wanted.mixed_down)
            return *buffer;
    }
    sweep(audio);
    wanted.level = level_of(sound);
    audio->al.make_buffers(audio->al.context, 1, &wanted.id);
    if (wanted.id && upload(audio, &wanted, sound) &&
        tn_array_push(audio->def.allocator, &audio->buffers, wanted))
        return wanted;
    audio->al.delete_buffers(audio->al.context, 1, &wanted.id);
    return (tn_audio_buffer){0};
}
