#include "components/visual/group.h"

#include <tenon/query.h>

static tn_sky sky_of(const Sky *self)
{
    return (tn_sky){self->zenith, self->horizon, self->ground, self->ambient, self->haze};
}

// Shows the last of the skies that are enabled, counting `self` by its own flag.
static void choose(const Sky *self, tn_world *world)
{
    if (!tn_world_is_drawn(world))
        return;
    const Sky *chosen = self->shown_ ? self : NULL;
    for (tn_run run =
             tn_select(world, &(tn_query){.all = {TN_TYPE(Sky)}, .include_disabled = true});
         tn_next(&run);) {
        const Sky *skies = run.all[0];
        for (int i = 0; i < run.count; i++)
            chosen = skies[i].shown_ ? &skies[i] : chosen;
    }
    tn_sky sky = sky_of(chosen ? chosen : self);
    tn_sky_set(world, chosen ? &sky : NULL);
}

static void enable(Sky *self, const tn_tick *tick)
{
    self->shown_ = true;
    choose(self, tick->world);
}

static void disable(Sky *self, const tn_tick *tick)
{
    self->shown_ = false;
    choose(self, tick->world);
}

static void changed(Sky *self, const tn_tick *tick)
{
    choose(self, tick->world);
}

TN_COMPONENT(Sky, "A gradient with the sun in it, which also lights the shade and hazes the distance. With no Sky, the clear colour shows.",
    TN_FIELD(zenith, "The colour straight above.", .initial_text = "#3f7fd6"),
    TN_FIELD(horizon, "The colour at the horizon, and of the haze.", .initial_text = "#cfe0ee"),
    TN_FIELD(ground, "The colour straight below.", .initial_text = "#857a6b"),
    TN_FIELD(ambient, "How strongly it lights the shade.", .initial = 1, .min = 0),
    TN_FIELD(haze, "The distance at which things have half faded. 0: no haze.", .initial = 300, .min = 0, .unit = "m"),
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_CHANGED(changed));
