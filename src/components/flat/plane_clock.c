// What moves in the plane as time passes: animated sprites, and the tiles of maps.
#include "components/flat/plane.h"

#include "base/array.h"
#include "base/report.h"

#include <tenon/change.h>

typedef struct plane_clock {
    tn_world *world;
    const tn_allocator *allocator;
    tn_array(tn_ref) animated;
    int moving_maps;
    double seconds;
    tn_reader saved; // During a restore.
} plane_clock;

static void step(void *state, const tn_tick *tick)
{
    plane_clock *self = state;
    uint32_t kept = 0;
    tn_each (sprite, &self->animated)
        if (tn_sprite_advance(tick, *sprite))
            self->animated.items[kept++] = *sprite;
    self->animated.count = kept;
    self->seconds += (double)tick->dt;
    if (self->moving_maps > 0)
        tn_world_request_redraw(self->world);
}

static void *create(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    plane_clock *self = tn_new(allocator, plane_clock);
    if (self)
        *self = (plane_clock){.world = world, .allocator = allocator};
    else
        tn_report_no_memory(tn_world_diagnostics(world));
    return self;
}

static void destroy(void *state)
{
    plane_clock *self = state;
    tn_array_free(self->allocator, &self->animated);
    tn_delete(self->allocator, self);
}

// The order of the animated sprites is that of their events.
static void save(void *state, tn_writer *out)
{
    const plane_clock *self = state;
    tn_write_value(out, self->seconds);
    tn_write_bytes(out, self->animated.items, self->animated.count * sizeof *self->animated.items);
}

static bool restore(void *state, tn_reader *in)
{
    plane_clock *self = state;
    tn_read_value(in, self->seconds);
    self->seconds = self->seconds >= 0 && self->seconds < 1e12 ? self->seconds : 0;
    self->animated.count = 0;
    self->saved = *in;
    return true;
}

static void relist(plane_clock *self, tn_ref ref)
{
    Sprite *sprite = tn_deref(self->world, ref, Sprite);
    if (sprite && !sprite->listed_) {
        sprite->listed_ = true;
        tn_plane_animate(self->world, ref);
    }
}

// Of those that attach has listed and the save has not, some wait for their marks to be seen. The
// rest are animated by files that have changed since.
static void restored(void *state)
{
    plane_clock *self = state;
    __typeof__(self->animated) attached = self->animated;
    self->animated = (__typeof__(self->animated)){0};
    tn_each (ref, &attached) {
        Sprite *sprite = tn_deref(self->world, *ref, Sprite);
        if (sprite)
            sprite->listed_ = false;
    }
    for (tn_ref ref; tn_read_value(&self->saved, ref);)
        relist(self, ref);
    tn_each (ref, &attached)
        if (tn_deref(self->world, *ref, Sprite) &&
            !tn_is_marked(self->world, *ref, Sprite, playing) &&
            !tn_is_marked(self->world, *ref, Sprite, fps))
            relist(self, *ref);
    tn_array_free(self->allocator, &attached);
    self->saved = (tn_reader){0};
}

// Saves know it by this name.
static const tn_subsystem subsystem = {"plane",
                                       create,
                                       destroy,
                                       .step = step,
                                       .order = 100,
                                       .save = save,
                                       .restore = restore,
                                       .restored = restored};

void tn_plane_start_clock(tn_world *world)
{
    tn_world_subsystem(world, &subsystem);
}

double tn_plane_seconds(const tn_world *world)
{
    const plane_clock *self = tn_world_find_subsystem(world, &subsystem);
    return self ? self->seconds : 0;
}

void tn_plane_animate(tn_world *world, tn_ref sprite)
{
    plane_clock *self = tn_world_subsystem(world, &subsystem);
    if (self && !tn_array_push(self->allocator, &self->animated, sprite))
        tn_fail(world, sprite, "out of memory");
}

void tn_plane_count_moving_maps(tn_world *world, int change)
{
    plane_clock *self = tn_world_subsystem(world, &subsystem);
    if (self)
        self->moving_maps += change;
}
