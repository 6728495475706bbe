// Debug drawing on every screen, and the key that turns it on and off.
#include "engine/engine.h"

#include <tenon/debug_draw.h>

enum { TOGGLE_KEY = 3 };

typedef struct debug_draw {
    uint32_t layers;
    bool shown;
} debug_draw;

// Screens come and go in any tick.
static void apply(tn_engine *engine, void *context)
{
    const debug_draw *self = context;
    for (int i = 0; i < tn_screen_count(engine->game); i++)
        tn_set_debug_layers(tn_screen_world(tn_screen_at(engine->game, i)),
                            self->shown ? self->layers : 0);
}

static void keep_up(tn_engine *engine, void *context)
{
    if (((const debug_draw *)context)->shown)
        apply(engine, context);
}

static void toggle(tn_engine *engine, void *context, tn_debug_key key)
{
    debug_draw *self = context;
    if (key.number != TOGGLE_KEY || key.repeat)
        return;
    self->shown = !self->shown;
    apply(engine, self);
}

bool tn_engine_add_debug_draw(tn_engine *engine, uint32_t layers)
{
    debug_draw *self = tn_feature_context(engine, sizeof *self);
    if (!self)
        return false;
    *self = (debug_draw){layers ? layers : TN_DEBUG_ALL, .shown = layers != 0};
    return tn_engine_add_feature(engine, &(tn_feature){.context = self,
                                                       .started = keep_up,
                                                       .each_turn = keep_up,
                                                       .after_tick = keep_up,
                                                       .debug_key = toggle});
}
