// The stock components that make sound. `tenon components` describes their fields.
// After writing a field from C, mark it: see change.h.
#pragma once

#include <tenon/component.h>

// How far a sound has got. It is counted in ticks, so it is the same with or without a sound card.
typedef struct tn_playback {
    bool playing;
    float time;
    uint32_t emitter_; // Plus one.
} tn_playback;

typedef struct Sound {
    tn_asset file;
    float volume, pitch;
    bool loop, autoplay;
    tn_playback playback;
} Sound;
TN_DECLARE(Sound);

typedef struct PositionalAudio {
    tn_asset file;
    float play_range, stop_range, max_volume, pitch;
    bool loop, autoplay;
    bool in_range, armed;
    tn_playback playback;
} PositionalAudio;
TN_DECLARE(PositionalAudio);

// Both have the methods `play` and `stop`: tn_call_method(world, sound, "play", NULL, 0, NULL).
