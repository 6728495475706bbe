#include <tenon/components/logic.h>

static const tn_vec3 zero;

static void report(tn_world *world, tn_object object, tn_vec3 velocity, tn_vec3 spin)
{
    if (!tn_vec3_equal(tn_velocity(world, object), velocity))
        tn_set_velocity(world, object, velocity);
    if (!tn_vec3_equal(tn_angular_velocity(world, object), spin))
        tn_set_angular_velocity(world, object, spin);
}

static void update(Mover *run, int count, const tn_tick *tick)
{
    tn_world *world = tick->world;
    for (int i = 0; i < count; i++) {
        Mover *self = &run[i];
        tn_object object = tn_tick_ref(tick, i).object;
        bool moves = !tn_vec3_equal(self->velocity, zero), spins = !tn_vec3_equal(self->spin, zero);
        if (moves)
            tn_translate(world, object, tn_vec3_scale(self->velocity, tick->dt));
        if (spins)
            tn_rotate(world, object,
                      tn_quat_from_axis(tn_vec3_normalize(self->spin),
                                        tn_vec3_length(self->spin) * tick->dt));
        report(world, object, self->velocity, self->spin);
    }
}

static void disable(Mover *self, const tn_tick *tick)
{
    (void)self;
    report(tick->world, tick->object, zero, zero);
}

TN_COMPONENT(Mover, "Moves and turns its object at a steady rate, through anything. With Physics the object pushes and carries bodies.",
    TN_FIELD(velocity, "Along its parent's axes.", .min = -1e9, .max = 1e9, .unit = "m/s"),
    TN_FIELD(spin, "About its parent's axes.", .min = -1e9, .max = 1e9, .unit = "degrees/s"),
    TN_UPDATE(update, .parallel = true),
    TN_DISABLE(disable));
