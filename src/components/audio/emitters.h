// What the components that play share: a world's sources of sound, and the voices that follow
// them. A source that is silent and out of the listener's reach is not visited.
#pragma once

#include <tenon/audio.h>
#include <tenon/components/audio.h>

// What a component wants heard in this tick.
typedef struct tn_emission {
    tn_playback *playback; // The component's own.
    tn_voice_mix mix;
    bool watchful; // Visit it in the next tick even if it is not playing.
} tn_emission;

typedef struct tn_emitter_def {
    tn_asset file;
    bool positional, streamed;
    float reach; // A listener who moves within this distance has it visited.
    // `offset` is where the component's object is from the listener, on the listener's axes.
    tn_emission (*visit)(tn_world *world, tn_ref self, tn_vec3 offset, float dt);
} tn_emitter_def;

// Adds the component's emitter or changes it, and has it visited in this commit.
void tn_emitter_set(tn_world *world, tn_ref self, tn_playback *playback, const tn_emitter_def *def);
// Also stops the playback.
void tn_emitter_remove(tn_world *world, tn_playback *playback);

// These do nothing more than set the playback while the component has no emitter.
void tn_emitter_moved(tn_world *world, const tn_playback *playback);
// Goes back to the start, and plays from there or stays silent.
void tn_emitter_rewind(tn_world *world, tn_playback *playback, bool playing);

// The members that describe a struct's `playback`.
// clang-format off
#define TN_PLAYBACK_MEMBERS                                                                       \
    TN_FIELD(playback.playing, "Whether it is playing.", .name = "playing", .storage = TN_RUNTIME), \
    TN_FIELD(playback.time, "How far into the file it is.", .name = "time", .storage = TN_RUNTIME, \
             .min = 0, .unit = "s"),                                                              \
    TN_FIELD(playback.track, "The file that time counts in.", .name = "track", .storage = TN_RUNTIME), \
    TN_EVENT(finished, "It reached the end of its file, and does not loop.")
// clang-format on
