#pragma once

#include "audio/device.h"
#include "base/array.h"

#include <tenon/audio.h>

#include <pthread.h>

#define TN_MAX_VOICES 256

// A sound's samples on the device.
typedef struct tn_audio_buffer {
    tn_loaded sound;
    bool mixed_down;
    ALuint id;
} tn_audio_buffer;

typedef struct tn_voice_slot {
    ALuint source;
    ALuint buffer; // 0 while the slot is free.
    uint32_t generation;
    bool positional, paused;
} tn_voice_slot;

struct tn_audio {
    tn_audio_def def;
    pthread_mutex_t lock;
    tn_al al;
    tn_array(tn_audio_buffer) buffers;
    tn_voice_slot voices[TN_MAX_VOICES];
    uint32_t voice_count, next_voice;
    tn_array(int16_t) recording;
    double owed_frames; // The fraction of a frame that the recording is behind.
};

void tn_audio_release_voices(tn_audio *audio);
