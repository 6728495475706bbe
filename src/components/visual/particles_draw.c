// Works out where each living particle is, for one frame.
#include "components/visual/particles.h"

#include "base/index.h"
#include "components/flat/plane.h"

#include <tenon/strings.h>

enum { BATCH = 128 };

typedef struct painter {
    const Particles *self;
    tn_world *world;
    tn_billboard_style style;
    const tn_color *colors;
    int color_count;
    tn_affine place; // From the particles' space to the world.
    float scale, now, least_cosine;
    int count;
    tn_billboard batch[BATCH];
} painter;

// From 0 to 1.
static float chance(uint32_t *seed)
{
    *seed = tn_hash_with(*seed, 1);
    return (float)(*seed >> 8) / (1 << 24);
}

static float short_of(const Particles *self, float most, uint32_t *seed)
{
    return most * (1 - self->variation * chance(seed));
}

// Evenly over a cap of the sphere.
static tn_vec3 heading(const painter *p, tn_vec3 aim, uint32_t *seed)
{
    aim = tn_vec3_dot(aim, aim) > 1e-12f ? tn_vec3_normalize(aim) : (tn_vec3){0, 1, 0};
    tn_vec3 other = fabsf(aim.z) < 0.9f ? (tn_vec3){0, 0, 1} : (tn_vec3){0, 1, 0};
    tn_vec3 side = tn_vec3_normalize(tn_vec3_cross(aim, other));
    float along = tn_lerp(1, p->least_cosine, chance(seed)), angle = 2 * TN_PI * chance(seed);
    float out = sqrtf(fmaxf(1 - along * along, 0));
    return tn_affine_direction((tn_affine){side, tn_vec3_cross(aim, side), aim, {0, 0, 0}},
                               (tn_vec3){out * cosf(angle), out * sinf(angle), along});
}

// One axis of where it starts in the area, and of how it has wandered since.
static float stray(const Particles *self, float width, float age, uint32_t *seed)
{
    float start = width * (chance(seed) - 0.5f);
    if (self->turbulence == 0)
        return start;
    float phase = 2 * TN_PI * chance(seed), pace = 1 + 2.5f * chance(seed);
    return start + self->turbulence * 0.5f * (sinf(phase + pace * age) - sinf(phase));
}

static tn_color color_at(const painter *p, float life)
{
    const Particles *self = p->self;
    tn_color color = self->color;
    if (p->color_count) {
        float place = life * (float)(p->color_count - 1), t = place - floorf(place);
        tn_color a = p->colors[(int)place],
                 b = p->colors[TN_MIN((int)place + 1, p->color_count - 1)];
        color = (tn_color){color.r * tn_lerp(a.r, b.r, t), color.g * tn_lerp(a.g, b.g, t),
                           color.b * tn_lerp(a.b, b.b, t), color.a * tn_lerp(a.a, b.a, t)};
    }
    color.a *= (life < self->fade_in ? life / self->fade_in : 1) *
               (1 - life < self->fade_out ? (1 - life) / self->fade_out : 1);
    return color;
}

static void flush(painter *p)
{
    (p->self->layer ? tn_plane_draw_billboards : tn_draw_billboards)(p->world, &p->style, p->batch,
                                                                     p->count);
    p->count = 0;
}

static void paint(painter *p, uint32_t number, float age, tn_vec3 source, tn_vec3 aim)
{
    const Particles *self = p->self;
    uint32_t seed = number;
    float life = age / short_of(self, self->lifetime, &seed);
    if (!(life >= 0 && life < 1))
        return;
    float speed = short_of(self, self->speed, &seed);
    float size = short_of(self, tn_lerp(self->size, self->end_size, life), &seed);
    float angle = self->spin > 0 ? 360 * chance(&seed) : 0;
    angle += self->spin * (2 * chance(&seed) - 1) * age;
    tn_vec3 launch = tn_vec3_scale(heading(p, aim, &seed), speed);
    source.x += stray(self, self->area.x, age, &seed);
    source.y += stray(self, self->area.y, age, &seed);
    source.z += stray(self, self->area.z, age, &seed);

    // Under drag, what is left of the first speed, and that summed over time once and twice.
    float slowing = self->drag * age, lost = -expm1f(-slowing);
    float once = slowing > 1e-3f ? lost / self->drag : age;
    float twice = slowing > 1e-3f ? (age - once) / self->drag : age * age / 2;
    tn_vec3 way =
        tn_vec3_add(tn_vec3_scale(launch, once), tn_vec3_scale(self->acceleration, twice));
    tn_vec3 velocity =
        tn_vec3_add(tn_vec3_scale(launch, 1 - lost), tn_vec3_scale(self->acceleration, once));
    p->batch[p->count++] = (tn_billboard){
        tn_affine_point(p->place, tn_vec3_add(source, way)), size * p->scale,
        tn_affine_direction(p->place, tn_vec3_scale(velocity, fminf(self->stretch, age))), angle,
        color_at(p, life)};
    if (p->count == BATCH)
        flush(p);
}

// A particle is born as the count passes its number. Returns how much `room` is left.
static int paint_between(painter *p, tn_trail_mark from, tn_trail_mark to, int room)
{
    if (!(from.emitted >= 0 && to.emitted > from.emitted && to.emitted < 1e9f))
        return room;
    for (int32_t n = (int32_t)ceilf(to.emitted) - 1; n >= (int32_t)ceilf(from.emitted) && room;
         n--, room--) {
        float t = ((float)n - from.emitted) / (to.emitted - from.emitted);
        float age = p->now - tn_lerp(from.clock, to.clock, t);
        if (age >= p->self->lifetime)
            return 0;
        paint(p, (uint32_t)p->self->serial + (uint32_t)n, age,
              tn_vec3_lerp(from.source, to.source, t), tn_vec3_lerp(from.aim, to.aim, t));
    }
    return room;
}

static void paint_all(const tn_tick *tick, tn_ref ref)
{
    tn_world *world = tick->world;
    const Particles *self = tn_deref(world, ref, Particles);
    painter p = {
        .self = self,
        .world = world,
        .style = {self->shape, tn_load_asset(world, ref, "texture", self->texture), self->glow,
                  self->lit},
        .place = self->local ? tn_interpolated(world, ref.object, tick->frame->alpha)
                             : TN_AFFINE_IDENTITY,
        .now = self->clock - (1 - tick->frame->alpha) * self->step_,
        .least_cosine = cosf(tn_radians(self->spread)),
    };
    p.colors = tn_list_items(world, self->colors, &p.color_count);
    p.scale = tn_vec3_length(p.place.y);
    tn_trail_mark marks[TN_MAX_TRAIL + 1];
    int room = TN_MAX_PARTICLES;
    for (int i = tn_read_trail(self, world, marks) - 1; i > 0 && room; i--)
        room = paint_between(&p, marks[i - 1], marks[i], room);
    flush(&p);
}

void tn_draw_particles(Particles *self, const tn_tick *tick)
{
    if (self->alive && self->layer)
        tn_plane_add_painter(tick, self->layer, paint_all);
    else if (self->alive && tick->frame->render_types & TN_RENDER_3D)
        paint_all(tick, tick->self);
}
