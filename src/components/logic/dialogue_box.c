// Draws the Dialogue that speaks, over its screen's widgets.
#include "base/alloc.h"
#include "base/report.h"
#include "base/text.h"
#include "components/logic/dialogue.h"

#include <tenon/components/flat.h>
#include <tenon/query.h>
#include <tenon/strings.h>

// In points.
enum { WIDTH = 680, PADDING = 20, RISE = 84, RADIUS = 16 };

typedef struct painter {
    const tn_allocator *allocator;
    tn_font *default_font;
    tn_text spoken;
} painter;

static const tn_font *font_of(painter *p, tn_services *services, const Dialogue *self)
{
    const tn_font *font = TN_IS_NULL(self->font_)
                              ? NULL
                              : tn_content_font(tn_services_get(services, tn_content), self->font_);
    if (!font && !p->default_font)
        p->default_font = tn_font_create_default(p->allocator);
    return font ? font : p->default_font;
}

static void draw_box(painter *p, const tn_world *world, tn_graphics *graphics, const Dialogue *self)
{
    tn_size view = tn_graphics_size(graphics);
    float scale = fminf((float)view.width / TN_UI_WIDTH, (float)view.height / TN_UI_HEIGHT);
    float padding = roundf(PADDING * scale), width = roundf(WIDTH * scale);
    tn_caption line = {.text = tn_string_text(world, self->line),
                       .font = font_of(p, tn_world_setup(world)->services, self),
                       .style = {.size = self->font_size * scale, .width = width - 2 * padding},
                       .color = self->text_color};
    tn_caption name = {.text = tn_string_text(world, self->speaker),
                       .font = line.font,
                       .style = {line.style.size * 0.75f, line.style.width, .bold = true},
                       .color = self->speaker_color};
    if (!line.font)
        return;
    float heading =
        *name.text ? tn_font_measure(name.font, name.text, &name.style).y + 4 * scale : 0;
    float height =
        roundf(heading + tn_font_measure(line.font, line.text, &line.style).y + 2 * padding);
    tn_box box = {roundf(((float)view.width - width) / 2),
                  roundf((float)view.height - RISE * scale) - height, width, height};
    name.position = (tn_vec2){box.x + padding, box.y + padding};
    line.position = (tn_vec2){name.position.x, name.position.y + roundf(heading)};
    tn_text_clear(&p->spoken);
    tn_text_add_bytes(&p->spoken, line.text, tn_spoken_length(self, line.text));
    line.text = tn_text_get(&p->spoken);

    tn_sprite_batch *batch = tn_batch_begin(graphics, NULL);
    tn_batch_draw_box(batch, box, roundf(RADIUS * scale), (tn_brush){.color = self->color});
    tn_batch_draw_caption(batch, &name);
    tn_batch_draw_caption(batch, &line);
    tn_batch_end(batch);
}

static void draw(void *state, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_graphics *graphics = tn_services_get(tn_world_setup(world)->services, tn_graphics);
    if (!graphics || !(tick->frame->render_types & TN_RENDER_UI))
        return;
    for (tn_run run = tn_select(world, &(tn_query){.all = {TN_TYPE(Dialogue)}}); tn_next(&run);) {
        const Dialogue *dialogues = run.all[0];
        for (int i = 0; i < run.count; i++)
            if (dialogues[i].speaking)
                draw_box(state, world, graphics, &dialogues[i]);
    }
}

static void *create(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    painter *p = tn_new(allocator, painter);
    if (p)
        *p = (painter){allocator, .spoken.allocator = allocator};
    else
        tn_report_no_memory(tn_world_diagnostics(world));
    return p;
}

static void destroy(void *state)
{
    painter *p = state;
    tn_font_destroy(p->default_font);
    tn_text_free(&p->spoken);
    tn_delete(p->allocator, p);
}

void tn_show_dialogues(tn_world *world)
{
    static const tn_subsystem subsystem = {"dialogue", create, destroy, .end_draw = draw,
                                           .order = 210};
    tn_world_subsystem(world, &subsystem);
}
