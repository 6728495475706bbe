#include "components/flat/ui.h"

static tn_vec2 panel_measure(tn_ui *ui, tn_ui_node *node, float room)
{
    (void)room;
    const Panel *self = node->widget;
    const tn_image *image =
        TN_IS_NULL(self->image_)
            ? NULL
            : tn_content_image(tn_services_get(tn_world_setup(ui->world)->services, tn_content),
                               self->image_);
    return image ? (tn_vec2){(float)image->width, (float)image->height}
                 : (tn_vec2){2 * self->padding, 2 * self->padding};
}

static void panel_draw(const tn_ui_canvas *canvas, const void *widget)
{
    const Panel *self = widget;
    if (!TN_IS_NULL(self->image_)) {
        tn_batch_draw_in(canvas->batch, tn_texture_of(canvas->graphics, self->image_), canvas->box,
                         TN_WHITE);
        return;
    }
    if (self->color.a == 0)
        return;
    bool framed = self->widget.stretch != TN_STRETCH_BOTH;
    float radius = framed ? roundf(self->radius * canvas->scale) : 0;
    tn_batch_draw_box(canvas->batch, canvas->box, radius, (tn_brush){.color = self->color});
    if (framed && self->border > 0)
        tn_batch_draw_box(canvas->batch, canvas->box, radius,
                          (tn_brush){.color = self->border_color,
                                     .thickness = fmaxf(roundf(self->border * canvas->scale), 1)});
}

static void panel_changed(Panel *self, const tn_tick *tick)
{
    self->image_ = tn_load_asset(tick->world, tick->self, "texture", self->texture);
}

static void panel_attach(Panel *self, const tn_tick *tick)
{
    static const tn_ui_kind kind = {panel_measure, panel_draw, .is_panel = true};
    tn_ui_join(tick, &self->widget, &kind);
    panel_changed(self, tick);
}

TN_COMPONENT(Panel, "A box that lays out widgets: its child components, the other widgets of its object, and those of child objects.",
    TN_EXTENDS(Widget),
    TN_ENUM(layout, "column row free", "Lines its widgets up, or leaves each to its own anchor."),
    TN_FIELD(padding, "The space inside its edges.", .initial = 28, .min = 0, .max = 100000, .unit = "points"),
    TN_FIELD(gap, "The space between its widgets.", .initial = 12, .min = 0, .max = 100000, .unit = "points"),
    TN_FIELD(color, "Its background. A transparent panel has no border either.", .initial_text = "#151b2cee"),
    TN_FIELD(radius, "Rounds its corners. One that stretches both ways has neither these nor a border.", .initial = 18, .min = 0, .unit = "points"),
    TN_FIELD(border, "The thickness of its border.", .initial = 1, .min = 0, .unit = "points"),
    TN_FIELD(border_color, "The colour of its border.", .initial_text = "#ffffff26"),
    TN_FIELD(texture, "An image that covers it, in place of its background and border.", .asset = "texture"),
    TN_ATTACH(panel_attach),
    TN_CHANGED(panel_changed));
