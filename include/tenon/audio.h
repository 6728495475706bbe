// Sound output. The service `tn_audio`.
//
// Nothing here may feed the simulation: a game runs the same with any output, or with no tn_audio.
// Any thread may call any function but create and destroy.
#pragma once

#include <tenon/content.h>

TN_API_BEGIN

#define TN_AUDIO_RATE 48000
#define TN_MAX_VOICES 256

typedef struct tn_audio tn_audio;

typedef enum tn_audio_output {
    TN_AUDIO_DEVICE, // The sound card. With none it is silent, and says so in a warning.
    TN_AUDIO_SILENT,
    TN_AUDIO_RECORD, // Memory, as far as tn_audio_advance has gone.
} tn_audio_output;

typedef struct tn_audio_def {
    tn_audio_output output;
    tn_content *content;
    tn_diagnostics *diagnostics;
    const tn_allocator *allocator;
} tn_audio_def;

// Destroy it after the worlds that use it, and before its content.
tn_audio *tn_audio_create(const tn_audio_def *def);
void tn_audio_destroy(tn_audio *audio);
// Scales everything that plays. It starts at 1.
void tn_audio_set_volume(tn_audio *audio, float volume);

// Each voice is in one, and each has a volume of its own, as a game's options offer them.
typedef enum tn_sound_group {
    TN_GROUP_EFFECTS,
    TN_GROUP_MUSIC,
    TN_GROUP_SPEECH,
    TN_GROUP_AMBIENCE,
    TN_GROUP_INTERFACE,
    TN_GROUP_COUNT,
} tn_sound_group;
// For TN_ENUM.
#define TN_GROUP_NAMES "effects music speech ambience interface"

// They start at 1. Here and above, a volume that is not finite is ignored.
void tn_audio_set_group_volume(tn_audio *audio, tn_sound_group group, float volume);
// At most this many voices sound at once: from 1 to TN_MAX_VOICES, as at first. The loudest are
// kept, going by each one's volume, its group's, and the level of its recording.
void tn_audio_set_max_voices(tn_audio *audio, int count);

// Records that much more of what is playing: call it after each tick. With any other output it does
// nothing. False, with an error, when the recording can grow no further.
bool tn_audio_advance(tn_audio *audio, double seconds);
// What was recorded, in stereo. The audio owns the samples until it next advances.
tn_sound tn_audio_recording(tn_audio *audio);
// Writes the recording as a 16-bit stereo WAV file, whole or not at all.
bool tn_audio_save(tn_audio *audio, const char *file);

// One playing of a sound. All zeros is null, and it goes stale when the sound ends or is stopped.
typedef struct tn_voice {
    uint32_t index, generation;
} tn_voice;

// What can change while a voice plays.
typedef struct tn_voice_mix {
    float volume; // 1 is as recorded.
    float pitch;  // 1 is as recorded, and 2 is twice as fast.
    bool loop, paused;
    // Where a positional voice is from the listener: +X is right, +Y up and -Z ahead. It pans the
    // voice, and distance changes nothing.
    tn_vec3 direction;
    tn_sound_group group;
} tn_voice_mix;

typedef struct tn_voice_def {
    tn_loaded sound; // Of the kind "audio", or "music", which is streamed and never positional.
    bool positional; // A stereo sound is then mixed down to one point.
    float start;     // Seconds into the sound.
    tn_voice_mix mix;
} tn_voice_def;

// Plays `sound` once, as recorded.
tn_voice_def tn_default_voice_def(tn_loaded sound);
// Gives the null handle, with no error, when nothing can be heard: with no output, or with every
// voice in use by a sound that is at least as loud. The asset may be unloaded while it plays.
tn_voice tn_audio_play(tn_audio *audio, const tn_voice_def *def);
// True if the voice was cut off to make room for a louder one, of late.
bool tn_audio_was_dropped(tn_audio *audio, tn_voice voice);
// These change or end a voice, and ignore a null or stale one.
void tn_audio_set_mix(tn_audio *audio, tn_voice voice, const tn_voice_mix *mix);
void tn_audio_stop(tn_audio *audio, tn_voice voice);

TN_API_END
