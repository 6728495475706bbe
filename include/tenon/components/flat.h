// The stock components for 2D games and for menus.
//
// Sprites and tile maps lie in the plane of x and y, in metres with y up. They draw after the 3D
// pass and before any draw callback. Widgets draw after the last callback.
// Code that writes a field marks it, as with tn_edit.
#pragma once

#include <tenon/component.h>
#include <tenon/physics.h>
#include <tenon/sprites.h>
#include <tenon/tilemap.h>

TN_API_BEGIN

// From the world's plane to the target's pixels, as sprites are drawn: give it to tn_batch_begin in
// a draw callback. With no camera it frames the first tile map, or else 10 m about the origin.
tn_affine_2d tn_plane_to_pixels(tn_world *world, tn_size target, float alpha);

typedef struct Sprite {
    tn_asset texture;
    tn_color color;
    tn_vec2 size, pivot, offset;
    float pixels_per_unit;
    int32_t layer;
    bool sort_by_y, flip_x, flip_y, smooth;
    tn_blend blend;

    int32_t columns, rows, frame;
    int32_t first_frame, last_frame;
    float fps, phase;
    bool loop, playing;

    bool listed_;
    tn_loaded image_;
} Sprite;
TN_DECLARE(Sprite);

typedef struct TileMap {
    tn_asset file;
    tn_color color;
    tn_vec2 pivot;
    float pixels_per_unit, friction;
    int32_t layer;
    tn_string foreground, solid;
    bool smooth, collides, spawns, spawned;

    bool running_, moves_;
    tn_loaded map_;
    tn_body body_;
} TileMap;
TN_DECLARE(TileMap);

// The topmost tile at a point of the world, on the layer of that name or on any for NULL. The
// content owns it, with the map. NULL where there is none.
const tn_tile *tn_tile_at(tn_world *world, tn_ref tile_map, const char *layer_name, tn_vec3 point);

// Widgets are measured in points. A point is a pixel in a view of 1280 by 720, and grows or shrinks
// with the view so that this many always fit.
#define TN_UI_WIDTH 960
#define TN_UI_HEIGHT 720

typedef enum tn_anchor {
    TN_ANCHOR_TOP_LEFT,
    TN_ANCHOR_TOP,
    TN_ANCHOR_TOP_RIGHT,
    TN_ANCHOR_LEFT,
    TN_ANCHOR_CENTER,
    TN_ANCHOR_RIGHT,
    TN_ANCHOR_BOTTOM_LEFT,
    TN_ANCHOR_BOTTOM,
    TN_ANCHOR_BOTTOM_RIGHT,
    TN_ANCHOR_OBJECT,
} tn_anchor;

typedef enum tn_stretch {
    TN_STRETCH_NONE,
    TN_STRETCH_HORIZONTAL,
    TN_STRETCH_VERTICAL,
    TN_STRETCH_BOTH
} tn_stretch;

typedef struct Widget {
    tn_anchor anchor;
    tn_stretch stretch;
    tn_vec2 size, offset;
    float margin;
    int32_t player_view;

    uint32_t node_;
} Widget;
TN_DECLARE(Widget);

// Where a widget is in a view of that size, in pixels. All zeros while it does not show.
tn_box tn_widget_box(tn_world *world, tn_ref widget, tn_vec2 view_size);
// True if the pointer of a tick's `input` is over a Button, locked or not, or over a Panel that can
// be seen, on the world's screen or one above it. It lays the widgets out, so ask once a tick, and
// not in a parallel update.
bool tn_pointer_over_widget(tn_world *world, const tn_input *input);

typedef enum tn_panel_layout { TN_LAYOUT_COLUMN, TN_LAYOUT_ROW, TN_LAYOUT_FREE } tn_panel_layout;

typedef struct Panel {
    Widget widget;
    tn_panel_layout layout;
    float padding, gap, radius, border;
    tn_color color, border_color;
    tn_asset texture;

    tn_loaded image_;
} Panel;
TN_DECLARE(Panel);

typedef struct Label {
    Widget widget;
    tn_string text;
    tn_asset font;
    float font_size;
    tn_color color, shadow;
    tn_align align;
    bool bold;

    tn_loaded font_;
} Label;
TN_DECLARE(Label);

typedef struct Button {
    Widget widget;
    tn_string text;
    tn_asset font;
    float font_size, radius;
    tn_color color, text_color, focus_color, focus_text_color;
    tn_string shortcut;
    bool focusable, focused, locked, hovered, pressed;

    tn_loaded font_;
} Button;
TN_DECLARE(Button);

typedef struct ProgressBar {
    Widget widget;
    float value;
    bool shows_loading;
    tn_color color, track_color;
} ProgressBar;
TN_DECLARE(ProgressBar);

typedef struct Readout {
    Label label;
    tn_string format;
} Readout;
TN_DECLARE(Readout);

typedef struct Gauge {
    ProgressBar bar;
    tn_string shows;
    float empty, full;
    tn_string full_from;
} Gauge;
TN_DECLARE(Gauge);

TN_API_END
