#include "components/visual/group.h"

static void enable(Light *self, const tn_tick *tick)
{
    tn_light_def def = {tick->object,    self->direction,   self->kind,  self->color,
                        self->intensity, self->range,       self->angle, self->shadow_distance,
                        self->flicker,   self->shadow_light};
    if (tn_vec3_equal(def.direction, (tn_vec3){0, 0, 0})) {
        tn_vec3 forward = {0, 0, -1};
        tn_vec3 facing =
            tn_affine_direction(tn_world_transform(tick->world, tick->object), forward);
        bool is_unturned = facing.x == 0 && facing.y == 0 && facing.z < 0;
        def.direction =
            self->kind == TN_LIGHT_SUN && is_unturned ? tn_default_light_def().direction : forward;
    }
    if (tn_world_is_drawn(tick->world))
        tn_light_set(tick->world, &self->light_, &def);
}

static void disable(Light *self, const tn_tick *tick)
{
    tn_light_remove(tick->world, self->light_);
    self->light_ = (tn_light_id){0};
}

static void changed(Light *self, const tn_tick *tick)
{
    if (tn_enabled(tick->world, tick->self))
        enable(self, tick);
}

TN_COMPONENT(Light, "Lights the screen. A screen with no Light has a default sun; of several suns the brightest shines.",
    TN_ENUM(kind, "sun point spot", "A sun lights everything from one side, and casts shadows. The others shine from their object.", .was = "type"),
    TN_FIELD(color, "The colour of the light.", .initial_text = "#fffaf0"),
    TN_FIELD(intensity, "How bright it is.", .initial = 1, .min = 0),
    TN_FIELD(direction, "Where a sun or a spot shines, relative to its object. 0 0 0: the way that the object faces, "
        "except that a sun whose object is not turned shines as the default sun does."),
    TN_FIELD(range, "Point and spot: where it has faded to nothing.", .initial = 10, .min = 0, .unit = "m"),
    TN_FIELD(angle, "Spot: the width of its cone.", .initial = 45, .min = 1, .max = 179, .unit = "degrees"),
    TN_FIELD(shadow_distance, "Sun: how far from the camera shadows reach. Shorter is sharper, and 0 is none.", .initial = 70, .min = 0, .unit = "m"),
    TN_FIELD(shadow_light, "Sun: the share of its light that gets into its shadows.", .min = 0, .max = 1),
    TN_FIELD(flicker, "Point and spot: the share of its intensity that comes and goes, as a fire's does.", .min = 0, .max = 1),
    TN_ENABLE(enable),
    TN_DISABLE(disable),
    TN_CHANGED(changed),
    TN_MOVED(changed));
