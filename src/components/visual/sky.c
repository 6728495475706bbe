#include "components/visual/group.h"

#include <tenon/query.h>

// Shows the last of the skies that are enabled, counting `self` by its own flag.
static void choose(const Sky *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    if (!tn_world_is_drawn(world))
        return;
    const Sky *chosen = self->shown_ ? self : NULL;
    tn_ref ref = tick->self;
    for (tn_run run =
             tn_select(world, &(tn_query){.all = {TN_TYPE(Sky)}, .include_disabled = true});
         tn_next(&run);) {
        const Sky *skies = run.all[0];
        for (int i = 0; i < run.count; i++) {
            if (skies[i].shown_)
                chosen = &skies[i], ref = tn_run_ref(&run, 0, i);
        }
    }
    if (!chosen) {
        tn_sky_set(world, NULL);
        return;
    }
    tn_sky_set(world, &(tn_sky){chosen->zenith, chosen->horizon, chosen->ground, chosen->ambient,
                                chosen->haze, chosen->haze_start, chosen->haze_color,
                                tn_load_asset(world, ref, "texture", chosen->texture),
                                chosen->ambient_color, chosen->tone, chosen->glow,
                                chosen->ambient_occlusion});
}

static void enable(Sky *self, const tn_tick *tick)
{
    self->shown_ = true;
    choose(self, tick);
}

static void disable(Sky *self, const tn_tick *tick)
{
    self->shown_ = false;
    choose(self, tick);
}

static void changed(Sky *self, const tn_tick *tick)
{
    choose(self, tick);
}

TN_COMPONENT(Sky, "A gradient with the sun in it, or a panorama. It also lights the shade, shows in metals and hazes the distance. With no Sky, the clear colour shows.",
    TN_FIELD(zenith, "The colour straight above.", .initial_text = "#3f7fd6"),
    TN_FIELD(horizon, "The colour at the horizon, and of the haze.", .initial_text = "#cfe0ee"),
    TN_FIELD(ground, "The colour straight below.", .initial_text = "#857a6b"),
    TN_FIELD(ambient, "How strongly it lights the shade.", .initial = 1, .min = 0),
    TN_FIELD(ambient_color, "Lights the shade evenly in place of the sky's own colours, as far as its alpha says.", .initial_text = "#00000000"),
    TN_FIELD(haze, "The distance at which things have half faded. 0: no haze.", .initial = 300, .min = 0, .unit = "m"),
    TN_FIELD(haze_start, "The air is clear this far, and the haze's distance counts from there.", .min = 0, .unit = "m"),
    TN_FIELD(haze_color, "Takes the place of the horizon's colour in the haze, as far as its alpha says.", .initial_text = "#00000000"),
    TN_FIELD(texture, "A panorama of 360 by 180 degrees with -Z in its middle, in place of the three colours and the sun's disc.", .asset = "texture"),
    TN_ENUM(tone, "neutral filmic", "Neutral leaves lit colours as they are, but for the brightest. Filmic lifts the middle tones, for a light and pastel look."),
    TN_FIELD(glow, "How strongly the brightest parts of the picture shine past their edges. Low quality has none.", .min = 0, .max = 4),
    TN_FIELD(ambient_occlusion, "How strongly creases, corners and the ground beside things are kept from the sky's light. Low quality has none.", .min = 0, .max = 4, .spare_name_ = "sky_ambient_occlusion"),
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_CHANGED(changed));
