// The inside of a tn_audio. Its lock guards all but `def` and `al`.
#pragma once

#include "audio/device.h"
#include "base/array.h"

#include <tenon/audio.h>

#include <pthread.h>

// A sound's samples on the device.
typedef struct tn_audio_buffer {
    tn_loaded sound;
    bool mixed_down;
    ALuint id;
    float level; // Root mean square, where 1 is full scale.
} tn_audio_buffer;

typedef struct tn_stream tn_stream;

typedef struct tn_voice_slot {
    ALuint source;
    ALuint buffer; // 0 while the slot is free.
    uint32_t generation;
    uint32_t dropped; // Bit `i`: the voice of `i` generations ago gave way to a louder one.
    bool positional;
    float level;
    tn_voice_mix mix;
    tn_stream *stream; // It owns `buffer`.
} tn_voice_slot;

struct tn_audio {
    tn_audio_def def;
    pthread_mutex_t lock;
    tn_al al;
    tn_array(tn_audio_buffer) buffers;
    tn_voice_slot voices[TN_MAX_VOICES];
    uint32_t voice_count, max_voices;
    float group_volumes[TN_GROUP_COUNT];
    tn_array(int16_t) recording;
    double owed_frames; // The fraction of a frame that the recording is behind.
};

void tn_audio_release_voices(tn_audio *audio);
// For a run that mixes sound and has no use for it.
void tn_audio_drop_recording(tn_audio *audio);

// Finds or makes a sound's buffer. Its id is 0 on failure.
tn_audio_buffer tn_buffer_for(tn_audio *audio, tn_loaded asset, const tn_sound *sound,
                              bool positional);
// True if a voice is still playing it.
bool tn_buffer_is_heard(tn_audio *audio, ALuint buffer);

// Makes a buffer that decodes as it is mixed. NULL on failure.
tn_stream *tn_stream_open(tn_audio *audio, const tn_music *music, float start, ALuint *buffer);
void tn_stream_set_loop(tn_stream *stream, bool loop);
// Once no source has its buffer.
void tn_stream_close(tn_audio *audio, tn_stream *stream);
