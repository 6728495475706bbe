#include "components/flat/ui.h"

#include "base/report.h"

#include <tenon/game.h>
#include <tenon/strings.h>

static tn_content *content_of(const tn_ui *ui)
{
    return tn_services_get(tn_world_setup(ui->world)->services, tn_content);
}

const tn_font *tn_ui_font(tn_ui *ui, tn_loaded font)
{
    const tn_font *loaded = TN_IS_NULL(font) ? NULL : tn_content_font(content_of(ui), font);
    if (!loaded && !ui->default_font)
        ui->default_font = tn_font_create_default(ui->allocator);
    return loaded ? loaded : ui->default_font;
}

tn_vec2 tn_ui_measure_text(tn_ui *ui, tn_ui_node *node, tn_ui_text text)
{
    const tn_ui_text *last = &node->measured;
    if (text.text.index == last->text.index && text.text.generation == last->text.generation &&
        text.font.index == last->font.index && text.font.generation == last->font.generation &&
        text.style.size == last->style.size && text.style.width == last->style.width &&
        text.style.bold == last->style.bold)
        return last->size;
    text.size = tn_font_measure(tn_ui_font(ui, text.font), tn_string_text(ui->world, text.text),
                                &text.style);
    node->measured = text;
    return text.size;
}

static tn_box in_pixels(tn_box box, float scale)
{
    float left = roundf(box.x * scale), top = roundf(box.y * scale);
    return (tn_box){left, top, roundf((box.x + box.width) * scale) - left,
                    roundf((box.y + box.height) * scale) - top};
}

static void draw(void *state, const tn_tick *tick)
{
    tn_ui *ui = state;
    tn_graphics *graphics = tn_services_get(tn_world_setup(ui->world)->services, tn_graphics);
    if (!graphics || !(tick->frame->render_types & TN_RENDER_UI))
        return;
    tn_size size = tn_graphics_size(graphics);
    tn_ui_arrange(ui, (tn_vec2){(float)size.width, (float)size.height}, tick->frame->alpha);
    tn_sprite_batch *batch = tn_batch_begin(graphics, NULL);
    const tn_ui_node *focus = tn_ui_find_focus(ui);
    for (const tn_ui_node *node = ui->first_shown; node; node = node->next_shown) {
        tn_ui_canvas canvas = {ui,
                               graphics,
                               batch,
                               in_pixels(node->box, ui->scale),
                               node->box.width * ui->scale,
                               ui->scale,
                               node == focus};
        if (node->kind->draw)
            node->kind->draw(&canvas, node->widget);
    }
    tn_batch_end(batch);
}

// A game that never draws would otherwise keep every widget that it ever had.
void tn_ui_close_gaps(tn_ui *ui)
{
    uint32_t kept = 0;
    tn_each (node, &ui->nodes) {
        Widget *widget = node->kind ? tn_deref(ui->world, node->ref, Widget) : NULL;
        if (!widget)
            continue;
        ui->nodes.items[kept] = *node;
        widget->node_ = ++kept;
    }
    ui->nodes.count = kept;
    ui->has_gaps = false;
}

static void step(void *state, const tn_tick *tick)
{
    tn_ui *ui = state;
    if (ui->has_gaps)
        tn_ui_close_gaps(ui);
    if (tick->input)
        tn_ui_read_input(ui, tick->input);
}

static void *create(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    tn_ui *ui = tn_new(allocator, tn_ui);
    if (ui)
        *ui = (tn_ui){.world = world, .allocator = allocator};
    else
        tn_report_no_memory(tn_world_diagnostics(world));
    return ui;
}

static void destroy(void *state)
{
    tn_ui *ui = state;
    tn_font_destroy(ui->default_font);
    tn_array_free(ui->allocator, &ui->nodes);
    tn_delete(ui->allocator, ui);
}

static const tn_subsystem subsystem = {"ui",
                                       create,
                                       destroy,
                                       .step = step,
                                       .end_draw = draw,
                                       .order = 200,
                                       .save = tn_ui_save,
                                       .restore = tn_ui_restore,
                                       .restored = tn_ui_restored};

void tn_ui_join(const tn_tick *tick, Widget *widget, const tn_ui_kind *kind)
{
    tn_ui *ui = tn_world_subsystem(tick->world, &subsystem);
    widget->node_ = 0;
    if (ui &&
        tn_array_push(ui->allocator, &ui->nodes, (tn_ui_node){.ref = tick->self, .kind = kind}))
        widget->node_ = ui->nodes.count;
    else
        tn_fail(tick->world, tick->self, "out of memory");
    if (ui)
        ui->has_had_buttons |= kind->is_button;
}

void tn_ui_leave(const tn_tick *tick, Widget *widget)
{
    tn_ui *ui = tn_world_find_subsystem(tick->world, &subsystem);
    if (!ui || !widget->node_)
        return;
    ui->nodes.items[widget->node_ - 1].kind = NULL;
    ui->has_gaps = true;
    widget->node_ = 0;
}

void tn_ui_buttons_changed(tn_world *world)
{
    tn_ui *ui = tn_world_find_subsystem(world, &subsystem);
    if (ui)
        ui->buttons_changed = true;
}

tn_box tn_widget_box(tn_world *world, tn_ref widget, tn_vec2 view_size)
{
    tn_ui *ui = tn_world_find_subsystem(world, &subsystem);
    const Widget *self = tn_deref(world, widget, Widget);
    if (!ui || !self || !self->node_)
        return (tn_box){0};
    tn_ui_arrange(ui, view_size, 1);
    const tn_ui_node *node = &ui->nodes.items[self->node_ - 1];
    return node->shown ? in_pixels(node->box, ui->scale) : (tn_box){0};
}

static bool is_under_pointer(tn_world *world, const tn_input *input)
{
    tn_ui *ui = tn_world_find_subsystem(world, &subsystem);
    if (ui)
        tn_ui_arrange(ui, input->view_size, 1);
    return ui && tn_ui_covers(ui, input->pointer.position);
}

bool tn_pointer_over_widget(tn_world *world, const tn_input *input)
{
    if (!world || !input || !input->pointer.present)
        return false;
    const tn_screen *own = tn_screen_of(world);
    if (!own)
        return is_under_pointer(world, input);
    const tn_game *game = tn_screen_game(own);
    for (int i = tn_screen_count(game); i-- > 0;) {
        const tn_screen *screen = tn_screen_at(game, i);
        if (tn_screen_draws(screen) && is_under_pointer(tn_screen_world(screen), input))
            return true;
        if (screen == own)
            break;
    }
    return false;
}
