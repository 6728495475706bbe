// A world's widgets: their tree, their places, and the pointer and focus among them.
#pragma once

#include "base/array.h"

#include <tenon/components/flat.h>
#include <tenon/input.h>

typedef struct tn_ui tn_ui;
typedef struct tn_ui_node tn_ui_node;

// What a widget draws with.
typedef struct tn_ui_canvas {
    tn_ui *ui;
    tn_graphics *graphics;
    tn_sprite_batch *batch;
    tn_box box;     // In whole pixels.
    float width;    // Of the box, before it was rounded.
    float scale;    // Pixels in a point.
    bool has_focus; // Known also before the first tick has set the button's field.
} tn_ui_canvas;

// Both functions are optional.
typedef struct tn_ui_kind {
    // The size that its own content asks for, in points, when it may be `room` wide.
    tn_vec2 (*measure)(tn_ui *ui, tn_ui_node *node, float room);
    void (*draw)(const tn_ui_canvas *canvas, const void *widget);
    bool is_panel, is_button;
} tn_ui_kind;

// The last text that was measured for a widget, and its size.
typedef struct tn_ui_text {
    tn_string text;
    tn_loaded font;
    tn_text_style style;
    tn_vec2 size;
} tn_ui_text;

struct tn_ui_node {
    tn_ref ref;
    const tn_ui_kind *kind; // NULL once it has been detached.
    tn_ui_text measured;
    // The rest is set by tn_ui_arrange, and the pointers hold until the next safe point.
    void *widget;
    tn_ui_node *first_child, *next;
    tn_ui_node *next_shown;
    bool shown;
    tn_box box; // In points.
};

struct tn_ui {
    tn_world *world;
    const tn_allocator *allocator;
    tn_font *default_font;
    tn_array(tn_ui_node) nodes; // In the order attached.
    tn_ui_node *first_shown;    // In the order of drawing.
    float scale;
    bool has_gaps; // Some nodes have been detached.
    bool has_had_buttons, buttons_changed;
    bool has_read_input;
    tn_pointer pointer; // As of the last input that was read.
    tn_ref focus;       // The same.
    tn_reader saved;    // During a restore.
};

// Drops the nodes that have been detached.
void tn_ui_close_gaps(tn_ui *ui);
// The subsystem's hooks, in ui_state.c.
void tn_ui_save(void *state, tn_writer *out);
bool tn_ui_restore(void *state, tn_reader *in);
void tn_ui_restored(void *state);

// A widget joins on attach. Widget's own detach makes it leave.
void tn_ui_join(const tn_tick *tick, Widget *widget, const tn_ui_kind *kind);
void tn_ui_leave(const tn_tick *tick, Widget *widget);
void tn_ui_buttons_changed(tn_world *world);
// Label's attach, for a type that extends it and so replaces the callback.
void tn_attach_label(Label *self, const tn_tick *tick);
// Builds the tree and places every widget. `alpha` is for those that follow an object.
void tn_ui_arrange(tn_ui *ui, tn_vec2 view_size, float alpha);
// Of the buttons as last arranged: one that was just given the focus, or that had it, or else the
// first. NULL when none can have it.
tn_ui_node *tn_ui_find_focus(const tn_ui *ui);
// Whether a button, or a panel that can be seen, was last arranged over that pixel.
bool tn_ui_covers(const tn_ui *ui, tn_vec2 pixel);
// Moves the focus and raises `clicked`, from one tick's input.
void tn_ui_read_input(tn_ui *ui, const tn_input *input);

// The loaded font, or else the default one. NULL when out of memory.
const tn_font *tn_ui_font(tn_ui *ui, tn_loaded font);
tn_vec2 tn_ui_measure_text(tn_ui *ui, tn_ui_node *node, tn_ui_text text);
