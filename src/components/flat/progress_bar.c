#include "components/flat/ui.h"

#include <tenon/game.h>

static tn_vec2 bar_measure(tn_ui *ui, tn_ui_node *node, float room)
{
    (void)ui, (void)node;
    return (tn_vec2){fminf(240, room), 16};
}

static void bar_draw(const tn_ui_canvas *canvas, const void *widget)
{
    const ProgressBar *self = widget;
    tn_game *game = self->shows_loading ? tn_game_of(canvas->ui->world) : NULL;
    float value = game ? tn_game_loading_progress(game) : self->value;
    tn_box box = canvas->box;
    float radius = floorf(box.height / 2);
    tn_batch_draw_box(canvas->batch, box, radius, (tn_brush){.color = self->track_color});
    box.width = roundf(box.width * tn_clamp(value, 0, 1));
    tn_batch_draw_box(canvas->batch, box, radius, (tn_brush){.color = self->color});
    if (game && tn_game_is_loading(game))
        tn_game_request_redraw(game);
}

static void bar_attach(ProgressBar *self, const tn_tick *tick)
{
    static const tn_ui_kind kind = {bar_measure, .draw = bar_draw};
    tn_ui_join(tick, &self->widget, &kind);
}

TN_COMPONENT(ProgressBar, "A bar that fills from the left, for health or for a loading screen.",
    TN_EXTENDS(Widget),
    TN_FIELD(value, "How full it is.", .initial = 1, .min = 0, .max = 1),
    TN_FIELD(shows_loading, "Shows how far a screen has loaded in the background, in place of its value."),
    TN_FIELD(color, "The part that is full.", .initial_text = "#ffc94d"),
    TN_FIELD(track_color, "The part that is empty.", .initial_text = "#00000066"),
    TN_ATTACH(bar_attach));
