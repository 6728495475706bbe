#include <tenon/tenon.h>

typedef struct {
    float speed, recharge;
    float wait;
} Spring;

static void spring_update(Spring *self, const tn_tick *tick)
{
    self->wait = fmaxf(self->wait - tick->dt, 0);
}

static void spring_throw(Spring *self, tn_call *call)
{
    if (self->wait > 0)
        return;
    tn_object rider = call->arguments[0].as.object;
    tn_vec3 velocity = tn_velocity(call->world, rider);
    tn_set_velocity(call->world, rider, (tn_vec3){velocity.x, self->speed, velocity.z});
    tn_raise(call->world, call->self, "threw", rider, TN_NO_VALUE);
    self->wait = self->recharge;
}

TN_COMPONENT(Spring, "Throws objects into the air.",
    TN_FIELD(speed, "How fast they leave.", .initial = 8, .min = 0, .unit = "m/s"),
    TN_FIELD(recharge, "Its rest after a throw.", .initial = 0.5, .min = 0, .unit = "s"),
    TN_FIELD(wait, "What is left of that rest.", .storage = TN_RUNTIME),
    TN_METHOD(throw, spring_throw, "Throws an object, unless it is resting.",
        .parameters = {{"rider", TN_KIND_OBJECT}}),
    TN_EVENT(threw, "It threw the other object."),
    TN_UPDATE(spring_update));
