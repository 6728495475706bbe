#include "orchard.h"

#include <tenon/components/logic.h>
#include <tenon/input.h>

#define ROLL_SECONDS 0.4f
#define ROLL_REST_SECONDS 1.0f
#define SAFE_SECONDS 1.5f

bool hedgehog_is_rolling(const Hedgehog *self)
{
    return self->since_roll < ROLL_SECONDS;
}

bool hedgehog_sting(tn_world *world, Hedgehog *self)
{
    if (self->since_sting < SAFE_SECONDS)
        return false;
    self->since_sting = 0;
    return tn_health_damage(world, self->health, 1);
}

static void animate(const Hedgehog *self, tn_world *world, bool walking)
{
    // The sheet has two frames of standing, two of walking and four of rolling.
    int first = hedgehog_is_rolling(self) ? 4 : walking ? 2 : 0;
    tn_value frames[] = {TN_INT(first), TN_INT(first == 4 ? 7 : first + 1)};
    tn_call_method(world, self->sprite, "play", frames, 2, NULL);
    tn_set_field(world, self->sprite, "fps", TN_FLOAT(first == 4 ? 24 : walking ? 10 : 2));
    if (self->heading.x != 0)
        tn_set_field(world, self->sprite, "flip_x", TN_BOOL(self->heading.x < 0));
    bool blinks = self->since_sting < SAFE_SECONDS && fmodf(self->since_sting, 0.2f) < 0.1f;
    tn_set_field_text(world, self->sprite, "color", blinks ? "#ff6060b0" : "white");
}

static void hedgehog_update(Hedgehog *self, const tn_tick *tick)
{
    tn_vec3 way = {tn_axis(tick->input, 1, "left", "right"),
                   tn_axis(tick->input, 1, "back", "forward"), 0};
    float effort = fminf(tn_vec3_length(way), 1);
    self->since_roll += tick->dt;
    self->since_sting += tick->dt;
    if (effort > 0 && !hedgehog_is_rolling(self))
        self->heading = tn_vec3_normalize(way);
    if (tn_pressed(tick->input, 1, "jump") && self->since_roll > ROLL_REST_SECONDS) {
        self->since_roll = 0;
        tn_call_method(tick->world, self->roll_sound, "play", NULL, 0, NULL);
    }
    float speed = self->speed * (hedgehog_is_rolling(self) ? 2 : effort);
    tn_set_velocity(tick->world, tick->object, tn_vec3_scale(self->heading, speed));
    animate(self, tick->world, effort > 0);
}

TN_COMPONENT(Hedgehog, "The player: walks, and rolls into a ball that wasps cannot sting.",
    TN_FIELD(speed, "How fast it walks.", .initial = 4.5, .min = 0, .unit = "m/s"),
    TN_FIELD(heading, "The way that it last walked.", .initial_text = "1 0 0", .storage = TN_RUNTIME),
    TN_FIELD(since_roll, "Seconds since it began to roll.", .initial = 10, .storage = TN_RUNTIME),
    TN_FIELD(since_sting, "Seconds since it was stung.", .initial = 10, .storage = TN_RUNTIME),
    TN_NEEDS(sprite, Sprite),
    TN_NEEDS(health, Health),
    TN_NEEDS(roll_sound, Sound, .named = "roll"),
    TN_UPDATE(hedgehog_update));

typedef struct HealthMeter {
    tn_ref bar;
} HealthMeter;

static void meter_commit(HealthMeter *self, const tn_tick *tick)
{
    const Health *health = tn_get(tick->world, find_player(tick->world), Health);
    if (health)
        tn_set_field(tick->world, self->bar, "value", TN_FLOAT(health->current / health->max));
}

TN_COMPONENT(HealthMeter, "Shows the hedgehog's health on a ProgressBar.",
    TN_NEEDS(bar, ProgressBar),
    TN_COMMIT(meter_commit));
