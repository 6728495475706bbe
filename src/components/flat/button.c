#include "components/flat/ui.h"

#include <tenon/change.h>
#include <tenon/event.h>
#include <tenon/strings.h>

static tn_vec2 button_measure(tn_ui *ui, tn_ui_node *node, float room)
{
    (void)room;
    const Button *self = node->widget;
    tn_vec2 text = tn_ui_measure_text(
        ui, node, (tn_ui_text){self->text, self->font_, .style = {self->font_size, .bold = true}});
    return (tn_vec2){text.x + 2.5f * self->font_size, text.y + self->font_size};
}

static tn_color toward(tn_color color, float grey, float share)
{
    return (tn_color){tn_lerp(color.r, grey, share), tn_lerp(color.g, grey, share),
                      tn_lerp(color.b, grey, share), color.a};
}

static void button_draw(const tn_ui_canvas *canvas, const void *widget)
{
    const Button *self = widget;
    tn_color face = canvas->has_focus ? self->focus_color : self->color;
    tn_color ink = canvas->has_focus ? self->focus_text_color : self->text_color;
    if (self->hovered)
        face = self->pressed ? toward(face, 0, 0.12f) : toward(face, 1, 0.12f);
    if (self->locked) {
        face.a *= 0.4f;
        ink.a *= 0.4f;
    }

    // The face stands on a darker lip, and sinks into it when pressed.
    float radius = roundf(self->radius * canvas->scale),
          lip = face.a < 1 ? 0 : fmaxf(roundf(3 * canvas->scale), 1);
    tn_box top = canvas->box;
    top.height -= lip;
    tn_box base = {top.x, top.y + lip, top.width, top.height};
    if (self->pressed && self->hovered)
        top = base;
    else if (lip > 0)
        tn_batch_draw_box(canvas->batch, base, radius, (tn_brush){.color = toward(face, 0, 0.35f)});
    tn_batch_draw_box(canvas->batch, top, radius, (tn_brush){.color = face});
    tn_caption caption = {
        .text = tn_string_text(canvas->ui->world, self->text),
        .font = tn_ui_font(canvas->ui, self->font_),
        .style = {self->font_size * canvas->scale, .align = TN_ALIGN_CENTER, .bold = true},
        .color = ink,
        .position = {top.x + top.width / 2, top.y + top.height / 2},
        .pivot = {0.5f, 0.5f},
    };
    tn_batch_draw_caption(canvas->batch, &caption);
}

static void button_attach(Button *self, const tn_tick *tick)
{
    static const tn_ui_kind kind = {button_measure, button_draw, .is_button = true};
    tn_ui_join(tick, &self->widget, &kind);
    self->font_ = tn_load_asset(tick->world, tick->self, "font", self->font);
}

static void button_changed(Button *self, const tn_tick *tick)
{
    if (tn_is_marked(tick->world, tick->self, Button, font))
        self->font_ = tn_load_asset(tick->world, tick->self, "font", self->font);
    tn_ui_buttons_changed(tick->world);
}

static void button_click(Button *self, tn_call *call)
{
    if (!self->locked)
        tn_raise(call->world, call->self, "clicked", TN_NO_OBJECT, TN_NO_VALUE);
}

TN_COMPONENT(Button, "A button for the pointer, or for keys and gamepads through the actions ui_up, ui_down, ui_left, ui_right and ui_accept.",
    TN_EXTENDS(Widget),
    TN_FIELD(text, "What it says, exactly as written."),
    TN_FIELD(font, "A TrueType or OpenType file. With none, DejaVu Sans.", .asset = "font"),
    TN_FIELD(font_size, "The height of an em.", .initial = 24, .min = 1, .max = 1000, .unit = "points"),
    TN_FIELD(radius, "Rounds its corners.", .initial = 10, .min = 0, .unit = "points"),
    TN_FIELD(color, "Its face.", .initial_text = "#35425f"),
    TN_FIELD(text_color, "Its text.", .initial_text = "#eef2fa"),
    TN_FIELD(focus_color, "Its face while it has the focus.", .initial_text = "#ffc94d"),
    TN_FIELD(focus_text_color, "Its text while it has the focus.", .initial_text = "#2a2110"),
    TN_FIELD(shortcut, "An action that clicks it, with or without the focus.", .asset = "action"),
    TN_FIELD(focusable, "Whether keys and gamepads can reach it. Turn it off for a button that shows during play.", .initial = true),
    TN_FIELD(focused, "Whether it has its screen's focus. Set it to give it the focus; otherwise the first button has it."),
    TN_FIELD(locked, "Dims it, and keeps it from being clicked."),
    TN_FIELD(hovered, "Whether the pointer is over it.", .storage = TN_RUNTIME),
    TN_FIELD(pressed, "Whether the pointer went down on it, and is still down.", .storage = TN_RUNTIME),
    TN_METHOD(click, button_click, "Raises clicked, unless it is locked."),
    TN_EVENT(clicked, "The pointer was pressed and released on it, or it was chosen with a key or a gamepad."),
    TN_ATTACH(button_attach),
    TN_CHANGED(button_changed));
