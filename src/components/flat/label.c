#include "components/flat/ui.h"

#include <tenon/change.h>
#include <tenon/strings.h>

static tn_vec2 label_measure(tn_ui *ui, tn_ui_node *node, float room)
{
    const Label *self = node->widget;
    return tn_ui_measure_text(ui, node,
                              (tn_ui_text){self->text, self->font_,
                                           .style = {self->font_size, room, .bold = self->bold}});
}

static void label_draw(const tn_ui_canvas *canvas, const void *widget)
{
    const Label *self = widget;
    tn_caption caption = {
        .text = tn_string_text(canvas->ui->world, self->text),
        .font = tn_ui_font(canvas->ui, self->font_),
        .style = {self->font_size * canvas->scale, canvas->width, .align = self->align,
                  .bold = self->bold},
        .color = self->color,
        .position = {canvas->box.x, canvas->box.y + canvas->box.height / 2},
        .pivot = {0, 0.5f},
    };
    tn_caption shadow = caption;
    shadow.color = self->shadow;
    shadow.color.a *= self->color.a;
    shadow.position.y += fmaxf(roundf(caption.style.size / 18), 1);
    if (shadow.color.a > 0)
        tn_batch_draw_caption(canvas->batch, &shadow);
    tn_batch_draw_caption(canvas->batch, &caption);
}

void tn_attach_label(Label *self, const tn_tick *tick)
{
    static const tn_ui_kind kind = {label_measure, .draw = label_draw};
    tn_ui_join(tick, &self->widget, &kind);
    self->font_ = tn_load_asset(tick->world, tick->self, "font", self->font);
}

static void label_changed(Label *self, const tn_tick *tick)
{
    if (tn_is_marked(tick->world, tick->self, Label, font))
        self->font_ = tn_load_asset(tick->world, tick->self, "font", self->font);
}

TN_COMPONENT(Label, "Text, which wraps when it is wider than its size, its panel or the view.",
    TN_EXTENDS(Widget),
    TN_FIELD(text, "What it says, exactly as written."),
    TN_FIELD(font, "A TrueType or OpenType file. With none, DejaVu Sans.", .asset = "font"),
    TN_FIELD(font_size, "The height of an em.", .initial = 24, .min = 1, .max = 1000, .unit = "points"),
    TN_FIELD(bold, "Thickens the letters."),
    TN_FIELD(color, "The colour of the text.", .initial_text = "white"),
    TN_FIELD(shadow, "The colour of a shadow that keeps it legible on any background.", .initial_text = "#00000080"),
    TN_ENUM(align, "left center right", "Where each line lies in the label's width.", .initial = TN_ALIGN_CENTER),
    TN_ATTACH(tn_attach_label),
    TN_CHANGED(label_changed));
