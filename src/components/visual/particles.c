#include "components/visual/particles.h"

#include "base/index.h"
#include "components/flat/plane.h"

#include <tenon/change.h>
#include <tenon/event.h>
#include <tenon/strings.h>

#include <string.h>

enum { MARK_FLOATS = sizeof(tn_trail_mark) / sizeof(float), MARKS_A_LIFE = 16 };

static tn_trail_mark present(const Particles *self)
{
    return (tn_trail_mark){self->clock, self->emitted, self->source, self->aim};
}

int tn_read_trail(const Particles *self, const tn_world *world,
                  tn_trail_mark marks[TN_MAX_TRAIL + 1])
{
    int count;
    const float *floats = tn_list_items(world, self->trail, &count);
    count = TN_MIN(count / MARK_FLOATS, TN_MAX_TRAIL);
    if (count)
        memcpy(marks, floats, (size_t)count * sizeof *marks);
    marks[count] = present(self);
    return count + 1;
}

// Takes out the mark whose neighbours are nearest in time, which disturbs the particles least.
static void thin_out(tn_trail_mark *marks, int count)
{
    int best = 1;
    for (int i = 2; i < count - 1; i++) {
        if (marks[i + 1].clock - marks[i - 1].clock < marks[best + 1].clock - marks[best - 1].clock)
            best = i;
    }
    memmove(marks + best, marks + best + 1, (size_t)(count - best - 1) * sizeof *marks);
}

// Adds the present to the trail, and forgets the marks before which all have died. Clocks and
// counts then start from the oldest mark again, and so never grow too large for a float.
static void leave_mark(Particles *self, tn_world *world)
{
    tn_trail_mark marks[TN_MAX_TRAIL + 1];
    int count = tn_read_trail(self, world, marks), first = 0;
    if (count > 1 && marks[count - 2].clock == self->clock &&
        marks[count - 2].emitted == self->emitted &&
        tn_vec3_equal(marks[count - 2].source, self->source))
        return;
    while (first + 1 < count && (marks[first + 1].clock < self->clock - self->lifetime ||
                                 marks[first + 1].emitted == marks[first].emitted))
        first++;
    if (count - first > TN_MAX_TRAIL)
        thin_out(marks, count--);
    float clock = marks[first].clock, emitted = floorf(tn_clamp(marks[first].emitted, 0, 1e9f));
    for (int i = first; i < count; i++) {
        marks[i].clock -= clock;
        marks[i].emitted -= emitted;
    }
    self->clock -= clock;
    self->emitted -= emitted;
    self->serial = (int32_t)((uint32_t)self->serial + (uint32_t)emitted);
    self->trail = tn_list_make(world, TN_KIND_FLOAT, marks + first, (count - first) * MARK_FLOATS);
}

static tn_trail_mark locate(const Particles *self, tn_world *world, tn_object object)
{
    tn_affine place = self->local ? TN_AFFINE_IDENTITY : tn_world_transform(world, object);
    return (tn_trail_mark){.source = tn_affine_point(place, self->offset),
                           .aim = tn_vec3_normalize(tn_affine_direction(place, self->direction))};
}

static void jump_to(Particles *self, tn_world *world, tn_trail_mark place)
{
    leave_mark(self, world);
    self->source = place.source;
    self->aim = place.aim;
    leave_mark(self, world);
}

static void emit_at_once(Particles *self, tn_world *world, tn_object object, int32_t count)
{
    if (count <= 0)
        return;
    jump_to(self, world, locate(self, world, object));
    self->emitted += (float)TN_MIN(count, TN_MAX_PARTICLES);
    leave_mark(self, world);
    self->alive = true;
}

static float flow_of(const Particles *self)
{
    return self->emitting ? self->rate : 0;
}

static int32_t tick_after(const tn_world *world, int ticks)
{
    return (int32_t)((tn_world_ticks(world) + (uint64_t)ticks) & INT32_MAX);
}

// It draws no number from the world's generator, so adding an effect cannot change how a game goes.
static void begin(Particles *self, tn_world *world, tn_ref ref)
{
    tn_ref all[TN_MAX_COMPONENTS];
    int place = tn_list_components(world, ref.object, TN_TYPE(Particles), all, TN_MAX_COMPONENTS);
    while (place > 0 && !tn_same_ref(all[place - 1], ref))
        place--;
    uint32_t seed = tn_hash_with((uint32_t)place, tn_world_setup(world)->seed);
    tn_trail_mark here = locate(self, world, ref.object);
    self->serial = (int32_t)tn_hash_with(seed, tn_world_ticks(world) << 32 | ref.object.index);
    self->source = here.source;
    self->aim = here.aim;
    self->clock = self->emitted = 0;
    self->trail = (tn_list){0};
    self->flow = flow_of(self);
    self->next_tick = tick_after(world, 0);
    leave_mark(self, world);
    if (self->prewarm) {
        self->clock = self->lifetime;
        self->emitted = self->flow * self->lifetime;
    }
    self->alive = self->emitted > 0;
    emit_at_once(self, world, ref.object, self->emitting ? self->burst : 0);
}

static bool has_particles(const Particles *self, const tn_trail_mark *marks, int count)
{
    for (int i = count - 1; i > 0; i--) {
        if (marks[i].emitted > marks[i - 1].emitted)
            return marks[i].clock > self->clock - self->lifetime;
    }
    return false;
}

// Between marks the emitter is taken to have gone straight, at one rate. Where it does not, they
// come closer together.
static bool needs_mark(const Particles *self, tn_trail_mark last, tn_trail_mark next)
{
    float flow = flow_of(self), since = self->clock - last.clock;
    bool steady = tn_vec3_equal(last.source, next.source) && tn_vec3_equal(last.aim, next.aim) &&
                  flow == self->flow;
    return (flow > 0) != (self->flow > 0) ||
           since >= self->lifetime / (steady || flow == 0 ? 1 : MARKS_A_LIFE);
}

static void update(Particles *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    // It has missed a tick if it was disabled.
    if (self->next_tick != tick_after(world, 0))
        begin(self, world, tick->self);
    self->next_tick = tick_after(world, 1);
    if (!self->alive && flow_of(self) == 0)
        return;

    tn_trail_mark marks[TN_MAX_TRAIL + 1], next = locate(self, world, tick->object);
    int count = tn_read_trail(self, world, marks);
    if (!self->alive || tn_teleported(world, tick->object))
        jump_to(self, world, next);
    else if (count < 2 || needs_mark(self, marks[count - 2], next))
        leave_mark(self, world);
    self->flow = flow_of(self);
    self->step_ = tick->dt;
    self->clock += tick->dt;
    self->emitted += self->flow * tick->dt;
    self->source = next.source;
    self->aim = next.aim;
    self->alive = self->flow > 0 || has_particles(self, marks, tn_read_trail(self, world, marks));
    tn_mark(world, tick->self, Particles, clock);
    if (!self->alive)
        tn_raise(world, tick->self, "finished", TN_NO_OBJECT, TN_NO_VALUE);
}

// Drawing must not be what makes the 2D pass, since that is part of the game's state.
static void require_pass(Particles *self, const tn_tick *tick)
{
    if (self->layer)
        tn_plane_require(tick->world);
}

static void enable(Particles *self, const tn_tick *tick)
{
    if (self->next_tick != tick_after(tick->world, 0))
        begin(self, tick->world, tick->self);
}

static void burst(Particles *self, tn_call *call)
{
    int32_t count = call->arguments[0].as.integer;
    if (count < 0 || count > TN_MAX_PARTICLES) {
        tn_fail(call->world, call->self, "cannot burst with %d particles; give from 0 to %d", count,
                TN_MAX_PARTICLES);
        return;
    }
    if (self->next_tick != tick_after(call->world, 0) &&
        self->next_tick != tick_after(call->world, 1))
        begin(self, call->world, call->self);
    emit_at_once(self, call->world, call->self.object, count);
    tn_mark(call->world, call->self, Particles, emitted);
}

static void start(Particles *self, tn_call *call)
{
    emit_at_once(self, call->world, call->self.object, self->burst);
    self->emitting = true;
    tn_mark(call->world, call->self, Particles, emitting);
}

static void stop(Particles *self, tn_call *call)
{
    self->emitting = false;
    tn_mark(call->world, call->self, Particles, emitting);
}

static void clear(Particles *self, tn_call *call)
{
    self->trail = (tn_list){0};
    leave_mark(self, call->world);
    tn_mark(call->world, call->self, Particles, trail);
}

TN_COMPONENT(Particles, "Gives off small pictures that face the camera: fire, smoke, sparks, dust or rain. They touch nothing.",
    TN_FIELD(rate, "How many it gives off each second.", .initial = 20, .min = 0, .max = 100000),
    TN_FIELD(burst, "How many it gives off at once when it starts.", .min = 0, .max = TN_MAX_PARTICLES),
    TN_FIELD(emitting, "When false it gives off no more, and those that there are live out their lives.", .initial = 1),
    TN_FIELD(prewarm, "It starts as if it had long been running."),
    TN_FIELD(local, "Particles move, turn and scale with the object. Otherwise it leaves them behind."),
    TN_FIELD(lifetime, "The longest that one lives.", .initial = 1, .min = 0.001, .max = 600, .unit = "s"),
    TN_FIELD(offset, "Where in its object they start.", .unit = "m"),
    TN_FIELD(area, "The size of a box about that point, in which they start.", .min = 0, .uniform = true, .unit = "m"),
    TN_FIELD(direction, "The way that they leave, relative to the object.", .initial_text = "0 1 0"),
    TN_FIELD(spread, "How far from that they may head. 180 is every way.", .initial = 15, .min = 0, .max = 180, .unit = "degrees"),
    TN_FIELD(speed, "The fastest that one leaves.", .initial = 1, .unit = "m/s"),
    TN_FIELD(acceleration, "Gravity, wind or lift.", .unit = "m/s²"),
    TN_FIELD(drag, "How quickly they lose speed: by about two thirds in 1 / drag seconds.", .min = 0, .max = 1000),
    TN_FIELD(turbulence, "How far they wander from their paths.", .min = 0, .unit = "m"),
    TN_FIELD(size, "How wide one starts.", .initial = 0.2, .min = 0, .unit = "m"),
    TN_FIELD(end_size, "How wide it ends.", .initial_from = "size", .min = 0, .unit = "m"),
    TN_FIELD(spin, "The fastest that one turns, either way. Unless it is 0, each starts at an angle of its own.", .min = 0, .unit = "degrees/s"),
    TN_FIELD(stretch, "Draws each as a streak, over the way that it goes in this time.", .min = 0, .unit = "s"),
    TN_FIELD(variation, "The share by which a particle's life, speed and size may each fall short.", .initial = 0.3, .min = 0, .max = 1),
    TN_FIELD(color, "Their colour.", .initial_text = "white"),
    TN_LIST(colors, TN_KIND_COLOR, "Colours that each passes through, evenly over its life. They multiply `color`."),
    TN_FIELD(fade_in, "The share of its life over which one appears.", .initial = 0.1, .min = 0, .max = 1),
    TN_FIELD(fade_out, "The share over which it disappears.", .initial = 0.5, .min = 0, .max = 1),
    TN_FIELD(glow, "From 0, which covers what is behind as smoke does, to 1, which adds light as fire does.", .min = 0, .max = 1),
    TN_FIELD(lit, "The sun and the sky light them, so that they darken at night."),
    TN_ENUM(shape, "soft disc square hexagon", "What each looks like without a texture."),
    TN_FIELD(texture, "An image for each to show.", .asset = "texture"),
    TN_FIELD(layer, "Unless it is 0, they are drawn flat among sprites, on that layer, and are not lit. At 0 they are in the 3D picture, behind all sprites.", .spare_name_ = "particles_layer"),
    TN_FIELD(alive, "It has particles, or is giving them off.", .storage = TN_RUNTIME),
    TN_FIELD(serial, "The number of the first particle that `emitted` counts. It seeds their chances.", .storage = TN_RUNTIME),
    TN_FIELD(next_tick, "The tick in which it expects to run next.", .storage = TN_RUNTIME, .initial = -1),
    TN_FIELD(clock, "The time since its trail began.", .storage = TN_RUNTIME, .unit = "s"),
    TN_FIELD(emitted, "How many it has given off since then.", .storage = TN_RUNTIME),
    TN_FIELD(flow, "Its rate in the last tick.", .storage = TN_RUNTIME),
    TN_FIELD(source, "Where it was then.", .storage = TN_RUNTIME, .unit = "m"),
    TN_FIELD(aim, "The way that it pointed.", .storage = TN_RUNTIME),
    TN_LIST(trail, TN_KIND_FLOAT, "Past values of clock, emitted, source and aim, from which every particle follows.", .storage = TN_RUNTIME),
    TN_METHOD(burst, burst, "Gives off that many at once, whether or not it is emitting.", .parameters = {{"count", TN_KIND_INT}}),
    TN_METHOD(start, start, "Gives off its `burst`, and sets `emitting`."),
    TN_METHOD(stop, stop, "Clears `emitting`."),
    TN_METHOD(clear, clear, "Removes the particles that there are."),
    TN_EVENT(finished, "Its last particle is gone."),
    TN_ATTACH(require_pass),
    TN_CHANGED(require_pass),
    TN_ENABLE(enable),
    TN_UPDATE(update, .order = 100),
    TN_PRE_RENDER(tn_draw_particles));
