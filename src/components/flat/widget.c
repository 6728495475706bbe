#include "components/flat/ui.h"

static void widget_attach(Widget *self, const tn_tick *tick)
{
    static const tn_ui_kind kind = {0};
    tn_ui_join(tick, self, &kind);
}

static void widget_detach(Widget *self, const tn_tick *tick)
{
    tn_ui_leave(tick, self);
}

static void widget_shown_or_hidden(Widget *self, const tn_tick *tick)
{
    (void)self;
    tn_ui_buttons_changed(tick->world);
}

TN_COMPONENT(Widget, "A place in the view or in a Panel, and the base of every widget. Alone it is a gap. A point is a pixel at 1280 by 720, and scales with the view.",
    TN_ENUM(anchor, "top_left top top_right left center right bottom_left bottom bottom_right object",
        "The part of the view or the panel that it keeps to. 'object' centres it on its object, as the camera sees that.", .initial = TN_ANCHOR_CENTER),
    TN_ENUM(stretch, "none horizontal vertical both", "Fills the view or the panel along these axes."),
    TN_FIELD(size, "Its width and height. An axis that is 0 fits the content.", .min = 0, .max = 100000, .unit = "points"),
    TN_FIELD(offset, "Moves it right and down from its place.", .min = -100000, .max = 100000, .unit = "points"),
    TN_FIELD(margin, "The distance that it keeps from the view's edges, unless it stretches.", .initial = 20, .min = 0, .max = 100000, .unit = "points"),
    TN_FIELD(player_view, "In a split picture, the player whose part it keeps to, if it is in no panel. 0: the whole picture.", .min = 0, .max = TN_MAX_PLAYERS, .spare_name_ = "widget_player_view"),
    TN_ATTACH(widget_attach),
    TN_DETACH(widget_detach),
    TN_ENABLE(widget_shown_or_hidden),
    TN_DISABLE(widget_shown_or_hidden));
