// The stock components that make sound. `tenon components` describes their fields.
// After writing a field from C, mark it: see change.h. Those that play have the methods `play` and
// `stop`, for tn_call_method.
#pragma once

#include <tenon/audio.h>
#include <tenon/component.h>

TN_API_BEGIN

// How far a sound has got. It is counted in ticks, so it is the same with or without a sound card.
typedef struct tn_playback {
    bool playing;
    float time;
    tn_string track;
    uint32_t emitter_; // Plus one.
} tn_playback;

typedef struct Sound {
    tn_asset file;
    float volume, pitch;
    bool loop, autoplay;
    tn_sound_group group;
    tn_playback playback;
} Sound;
TN_DECLARE(Sound);

typedef struct PositionalAudio {
    tn_asset file;
    float play_range, stop_range, max_volume, pitch;
    bool loop, autoplay;
    tn_sound_group group;
    bool in_range, armed;
    tn_playback playback;
} PositionalAudio;
TN_DECLARE(PositionalAudio);

typedef struct Music {
    tn_asset file;
    float volume, fade;
    bool loop, autoplay;
    tn_sound_group group;
    float level;
    bool ending;
    tn_playback playback;
} Music;
TN_DECLARE(Music);

typedef struct Mixer {
    float master, effects, music, speech, ambience, interface;
    int32_t max_voices;
} Mixer;
TN_DECLARE(Mixer);

TN_API_END
