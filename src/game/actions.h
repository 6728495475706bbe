// Action names, and the latches that turn changes at any moment into one frame for each tick.
#pragma once

#include <tenon/input.h>

#define TN_MAX_ACTION_NAME 47

typedef struct tn_action_latches {
    float by_device[TN_MAX_ACTIONS], by_script[TN_MAX_ACTIONS];
    float latest[TN_MAX_ACTIONS]; // The last value that was not 0, for a tap that is already over.
    uint64_t down;                // Now.
    uint64_t went_down;           // Since the last sample.
    uint64_t sampled;             // Held in the last sample.
} tn_action_latches;

struct tn_actions {
    tn_diagnostics *diagnostics;
    int count;
    uint32_t hashes[TN_MAX_ACTIONS];
    char names[TN_MAX_ACTIONS][TN_MAX_ACTION_NAME + 1];
    tn_action_latches players[TN_MAX_PLAYERS];
    tn_pointer pointer;
    tn_vec2 view_size;
    tn_load_status load;
};

static inline float tn_stronger(float a, float b)
{
    return fabsf(b) > fabsf(a) ? b : a;
}

void tn_actions_init(tn_actions *actions, tn_diagnostics *diagnostics);
// The action's index, or -1 after an error if it or the player does not exist.
int tn_actions_locate(const tn_actions *actions, int player, const char *action);
// What a player's devices together say about the action at `index`. Both must be in range.
void tn_actions_set_by_device(tn_actions *actions, int player, int index, float value);
