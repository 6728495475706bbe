// EnTT's side: its own snapshot and loader, over an archive that is one buffer of bytes.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef struct entt_side entt_side;

// `count` entities, each with a position and a velocity of three floats from these arrays.
entt_side *entt_side_create(int count, const float *positions, const float *velocities);
void entt_side_destroy(entt_side *side);
void entt_side_take(entt_side *side);
// The loader needs an empty registry. This gives it one with room for all, and is not timed.
void entt_side_empty(entt_side *side);
void entt_side_restore(entt_side *side);
// Of every position's x.
double entt_side_sum(const entt_side *side);

#ifdef __cplusplus
}
#endif
