#include <tenon/change.h>
#include <tenon/components/logic.h>
#include <tenon/event.h>

static void notice_death(tn_world *world, tn_ref ref, Health *self)
{
    if (self->dead == (self->current <= 0))
        return;
    self->dead = !self->dead;
    tn_mark(world, ref, Health, dead);
    if (self->dead)
        tn_raise(world, ref, "died", TN_NO_OBJECT, TN_NO_VALUE);
}

static void change_to(tn_world *world, tn_ref ref, Health *self, float points)
{
    float change = points - self->current;
    if (change == 0)
        return;
    self->current = points;
    tn_mark(world, ref, Health, current);
    tn_raise(world, ref, change < 0 ? "damaged" : "healed", TN_NO_OBJECT, TN_FLOAT(fabsf(change)));
    notice_death(world, ref, self);
}

static Health *checked(tn_world *world, tn_ref ref, const char *method, float amount)
{
    Health *self = tn_deref(world, ref, Health);
    if (!self)
        tn_error(tn_world_diagnostics(world), TN_NOWHERE, "bad-argument",
                 "cannot %s what is not a Health, or is gone", method);
    else if (!(amount >= 0))
        tn_fail(world, ref, "cannot %s by %g; the amount must be 0 or more", method,
                (double)amount);
    else
        return self;
    return NULL;
}

bool tn_health_damage(tn_world *world, tn_ref health, float amount)
{
    Health *self = checked(world, health, "damage", amount);
    if (self && self->current > 0)
        change_to(world, health, self, fmaxf(0, self->current - amount));
    return self != NULL;
}

bool tn_health_heal(tn_world *world, tn_ref health, float amount)
{
    Health *self = checked(world, health, "heal", amount);
    if (self && self->current < self->max)
        change_to(world, health, self, fminf(self->max, self->current + amount));
    return self != NULL;
}

static void call_damage(Health *self, tn_call *call)
{
    (void)self;
    tn_health_damage(call->world, call->self, call->arguments[0].as.number);
}

static void call_heal(Health *self, tn_call *call)
{
    (void)self;
    tn_health_heal(call->world, call->self, call->arguments[0].as.number);
}

static void attach(Health *self, const tn_tick *tick)
{
    (void)tick;
    self->dead = self->current <= 0;
}

// Writing `current` can kill too.
static void changed(Health *self, const tn_tick *tick)
{
    notice_death(tick->world, tick->self, self);
}

TN_COMPONENT(Health, "Points that its object can lose and regain.",
    TN_FIELD(max, "The most that healing can give it.", .initial = 100, .min = 0),
    TN_FIELD(current, "The points that it has.", .initial_from = "max", .min = 0),
    TN_FIELD(dead, "It has no points left.", .storage = TN_RUNTIME),
    TN_METHOD(damage, call_damage, "Takes points away, down to 0.", .parameters = {{"amount", TN_KIND_FLOAT}}),
    TN_METHOD(heal, call_heal, "Gives points back, up to max. It revives the dead.", .parameters = {{"amount", TN_KIND_FLOAT}}),
    TN_EVENT(damaged, "It lost points. Carries how many.", .carries = TN_KIND_FLOAT),
    TN_EVENT(healed, "It regained points. Carries how many.", .carries = TN_KIND_FLOAT),
    TN_EVENT(died, "It lost its last point."),
    TN_ATTACH(attach),
    TN_CHANGED(changed));
