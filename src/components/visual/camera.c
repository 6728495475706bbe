#include "components/visual/group.h"

#include <tenon/input.h>

static void enable(Camera *self, const tn_tick *tick)
{
    tn_camera_def def = {.object = tick->object,
                         .lens = TN_LENS_OF(self),
                         .player = self->player,
                         .priority = self->priority};
    tn_camera_set(tick->world, &self->camera_, &def);
}

static void disable(Camera *self, const tn_tick *tick)
{
    tn_camera_remove(tick->world, self->camera_);
    self->camera_ = (tn_camera_id){0};
}

static void changed(Camera *self, const tn_tick *tick)
{
    if (tn_enabled(tick->world, tick->self))
        enable(self, tick);
}

TN_COMPONENT(Camera, "Shows the screen from its object, looking along -Z. The active camera is also the listener.",
    TN_LENS_FIELDS,
    TN_FIELD(player, "Whose camera it is. 0: that of any player.", .min = 0, .max = TN_MAX_PLAYERS),
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_CHANGED(changed));
