#include "orchard.h"

#define REACH 0.6f // Metres.

typedef struct Wasp {
    float speed, age;
    tn_vec3 velocity;
    tn_ref sprite, prize;
} Wasp;

static void wasp_update(Wasp *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_object player = find_player(world);
    Hedgehog *hedgehog = tn_get(world, player, Hedgehog);
    tn_vec3 way = tn_vec3_sub(tn_world_position(world, player), tn_position(world, tick->object));
    float distance = tn_vec3_length(way);
    if (hedgehog && hedgehog_is_rolling(hedgehog) && distance < 1.5f * REACH)
        tn_call_method(world, self->prize, "award", NULL, 0, NULL);
    else if (hedgehog && distance < REACH && hedgehog_sting(world, hedgehog))
        self->velocity = tn_vec3_scale(tn_vec3_normalize(way), -4 * self->speed);

    // It weaves, and turns slowly enough to be dodged.
    self->age += tick->dt;
    tn_quat weave = tn_quat_from_axis((tn_vec3){0, 0, 1}, 50 * sinf(2.5f * self->age));
    tn_vec3 wanted = tn_vec3_scale(tn_quat_rotate(weave, tn_vec3_normalize(way)), self->speed);
    self->velocity = tn_vec3_lerp(self->velocity, wanted, 2 * tick->dt);
    tn_translate(world, tick->object, tn_vec3_scale(self->velocity, tick->dt));
    tn_set_field(world, self->sprite, "flip_x", TN_BOOL(self->velocity.x < 0));
}

TN_COMPONENT(Wasp, "Chases the hedgehog and stings it, unless it is rolling.",
    TN_FIELD(speed, "How fast it flies.", .initial = 2.6, .min = 0, .unit = "m/s"),
    TN_FIELD(age, "Seconds since it came.", .storage = TN_RUNTIME),
    TN_FIELD(velocity, "How it is flying.", .storage = TN_RUNTIME),
    TN_NEEDS(sprite, Sprite),
    TN_NEEDS(prize, Prize),
    TN_UPDATE(wasp_update));
