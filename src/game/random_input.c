// Time is cut into stretches, and one throw of the dice decides each stretch of each action. Every
// throw is a hash of what it is about, so there is no state to keep or to rewind.
#include <tenon/input_sources.h>

#include "base/name.h"

// How an action is used.
typedef struct habit {
    uint64_t stretch; // Ticks.
    float chance;     // Of being held in a stretch.
} habit;

enum { POINTER_STRETCH = 40 };

static uint64_t mix(uint64_t dice, uint64_t number)
{
    uint64_t bits = (dice ^ number) + 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

// From 0 up to 1.
static float throw_dice(uint64_t dice, uint64_t number)
{
    return (float)(mix(dice, number) >> 40) / (float)(1 << 24);
}

// Directions are held long enough to get somewhere, and the game is seldom left for a menu.
static habit habit_of(const char *action)
{
    if (tn_name_equal(action, "pause") || tn_name_equal(action, "ui_back"))
        return (habit){3, 0.002f};
    for (const char *const *way = (const char *const[]){"forward", "back", "left", "right", NULL};
         *way; way++)
        if (tn_name_equal(action, *way))
            return (habit){90, 0.4f};
    return (habit){7, 0.15f};
}

static float value_at(uint64_t dice, habit use, uint64_t tick)
{
    uint64_t stretch = mix(dice, (tick + dice % use.stretch) / use.stretch);
    if (throw_dice(stretch, 0) >= use.chance)
        return 0;
    // One hold in four is a stick's.
    return throw_dice(stretch, 1) < 0.25f ? 1 - throw_dice(stretch, 2) : 1;
}

static void sample_player(uint64_t dice, const tn_input *input, tn_player_input *player)
{
    uint64_t before = 0;
    for (int i = 0; i < tn_actions_count(input->actions); i++) {
        const char *name = tn_actions_name(input->actions, i);
        uint64_t own = mix(dice, tn_name_hash(name));
        habit use = habit_of(name);
        player->values[i] = value_at(own, use, input->tick);
        player->held |= (uint64_t)(player->values[i] != 0) << i;
        before |= (uint64_t)(input->tick && value_at(own, use, input->tick - 1) != 0) << i;
    }
    player->pressed = player->held & ~before;
    player->released = before & ~player->held;
}

// It glides from one place to the next in the first half of a stretch, and then rests.
static float pointer_at(uint64_t dice, uint64_t tick, float side)
{
    uint64_t stretch = tick / POINTER_STRETCH;
    float from = throw_dice(dice, stretch), to = throw_dice(dice, stretch + 1);
    float share = fminf(2 * (float)(tick % POINTER_STRETCH) / POINTER_STRETCH, 1);
    return floorf((from + (to - from) * share) * side);
}

static tn_pointer sample_pointer(uint64_t dice, uint64_t tick, tn_vec2 view)
{
    uint64_t across = mix(dice, 0), down = mix(dice, 1), before = tick - (tick > 0);
    tn_vec2 at = {pointer_at(across, tick, view.x), pointer_at(down, tick, view.y)};
    float wheel = throw_dice(mix(dice, 2), tick);
    return (tn_pointer){
        .position = at,
        .motion = {at.x - pointer_at(across, before, view.x),
                   at.y - pointer_at(down, before, view.y)},
        .wheel = (float)((wheel > 0.99f) - (wheel < 0.01f)),
        .present = throw_dice(mix(dice, 3), tick / POINTER_STRETCH) < 0.9f,
    };
}

static void sample(void *context, tn_input *input)
{
    const tn_random_input_def *def = context;
    uint64_t dice = mix(def->seed, 0);
    for (int i = 0; i < TN_MAX_PLAYERS && (i == 0 || i < def->players); i++)
        sample_player(mix(dice, (uint64_t)i + 1), input, &input->players[i]);
    input->pointer = sample_pointer(mix(dice, 0), input->tick, input->view_size);
}

tn_input_source tn_random_input(tn_random_input_def *def)
{
    return (tn_input_source){def ? sample : NULL, def};
}
