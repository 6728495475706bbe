// Keeps lines and billboards until they have been shown.
#include "render/effects.h"

#include "render/scenery.h"

static void *create(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    // The scenery runs the 3D pass.
    tn_scenery *scenery = tn_scenery_of(world);
    tn_effects *effects = scenery ? tn_new(allocator, tn_effects) : NULL;
    if (effects)
        *effects = (tn_effects){.world = world, .allocator = allocator};
    else if (scenery)
        tn_scenery_out_of_memory(scenery);
    return effects;
}

static void destroy(void *state)
{
    tn_effects *effects = state;
    tn_effects_leave_device(effects);
    tn_array_free(effects->allocator, &effects->lines);
    tn_array_free(effects->allocator, &effects->motes);
    tn_array_free(effects->allocator, &effects->order);
    tn_array_free(effects->allocator, &effects->instances);
    tn_array_free(effects->allocator, &effects->runs);
    tn_delete(effects->allocator, effects);
}

// Drops what has been `shown`, or was meant for a frame that never came, or for an undone tick.
static void sweep(tn_effects *effects, bool shown)
{
    uint64_t now = tn_world_ticks(effects->world);
    uint32_t kept = 0;
    tn_each (line, &effects->lines) {
        if (line->given <= now &&
            (line->last ? now <= line->last : !shown && now <= line->given + 1))
            effects->lines.items[kept++] = *line;
    }
    effects->lines.count = kept;
    kept = 0;
    for (uint32_t i = 0; !shown && i < effects->motes.count; i++) {
        if (now - effects->motes.items[i].given <= 1)
            effects->motes.items[kept++] = effects->motes.items[i];
    }
    effects->motes.count = kept;
    effects->swept = now;
}

static void begin_draw(void *state, const tn_tick *tick)
{
    (void)tick;
    sweep(state, false);
}

static void end_draw(void *state, const tn_tick *tick)
{
    tn_effects *effects = state;
    tn_effects_draw_through(effects);
    effects->shot_count = 0;
    if (tick->frame->render_types & TN_RENDER_3D)
        sweep(effects, true);
    else
        effects->motes.count = 0;
}

static const tn_subsystem subsystem = {.name = "effects",
                                       .create = create,
                                       .destroy = destroy,
                                       .begin_draw = begin_draw,
                                       .end_draw = end_draw,
                                       .order = -1};

tn_effects *tn_effects_waiting(const tn_world *world)
{
    tn_effects *effects = tn_world_find_subsystem(world, &subsystem);
    return effects && (effects->lines.count || effects->motes.count) ? effects : NULL;
}

static tn_effects *effects_of(tn_world *world)
{
    tn_services *services = world ? tn_world_setup(world)->services : NULL;
    if (!services || !tn_services_get(services, tn_graphics))
        return NULL;
    tn_effects *effects = tn_world_subsystem(world, &subsystem);
    if (effects && effects->swept != tn_world_ticks(world))
        sweep(effects, false);
    return effects;
}

static uint8_t to_byte(float value)
{
    return (uint8_t)(value > 0 ? fminf(value, 1) * 255 + 0.5f : 0);
}

static bool is_sound(const tn_effect *effect)
{
    tn_vec3 sum = tn_vec3_add(effect->position, effect->streak);
    return effect->size > 0 && effect->color[3] > 0 &&
           isfinite(sum.x + sum.y + sum.z + effect->size + effect->angle);
}

void tn_draw_line(tn_world *world, const tn_pen *pen, tn_vec3 from, tn_vec3 to)
{
    tn_effects *effects = effects_of(world);
    if (!effects || effects->lines.count == TN_MAX_EFFECTS)
        return;
    if (!pen) {
        tn_error(tn_world_diagnostics(world), TN_NOWHERE, "null", "a line's pen is NULL");
        return;
    }
    tn_color color = pen->color;
    tn_line line = {
        .effect = {from, pen->width, to,
                   .color = {to_byte(color.r), to_byte(color.g), to_byte(color.b),
                             to_byte(color.a)},
                   .form = TN_FORM_LINE},
        .through = pen->through > 0 ? fminf(pen->through, 1) : 0,
        .given = effects->swept,
        .last = pen->ticks > 0 ? effects->swept + (uint64_t)pen->ticks : 0,
    };
    if (is_sound(&line.effect) && !tn_array_push(effects->allocator, &effects->lines, line))
        tn_scenery_out_of_memory(tn_scenery_find(world));
}

void tn_draw_billboards(tn_world *world, const tn_billboard_style *style,
                        const tn_billboard *billboards, int count)
{
    tn_effects *effects = count > 0 ? effects_of(world) : NULL;
    if (!effects)
        return;
    if (!style || !billboards) {
        tn_error(tn_world_diagnostics(world), TN_NOWHERE, "null",
                 "the billboards or their style are NULL");
        return;
    }
    count = TN_MIN(count, TN_MAX_EFFECTS - (int)effects->motes.count);
    if (!tn_array_reserve(effects->allocator, &effects->motes,
                          effects->motes.count + (uint32_t)count)) {
        tn_scenery_out_of_memory(tn_scenery_find(world));
        return;
    }
    uint8_t form = !TN_IS_NULL(style->texture)
                       ? TN_FORM_TEXTURED
                       : (uint8_t)TN_MIN((unsigned)style->shape, TN_BILLBOARD_HEXAGON);
    for (const tn_billboard *given = billboards; given != billboards + count; given++) {
        tn_color color = given->color;
        tn_effect effect = {
            given->position,
            given->size,
            given->streak,
            tn_radians(given->angle),
            {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)},
            form,
            to_byte(style->glow),
            .lit = style->lit};
        if (is_sound(&effect))
            effects->motes.items[effects->motes.count++] =
                (tn_mote){effect, style->texture, effects->swept};
    }
}
