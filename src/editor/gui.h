// The editor's widgets: a thin C face of Dear ImGui, with the editor's look.
//
// Widgets are called anew each frame. A `name` tells a widget from its neighbours and is not shown;
// a `label` is shown too. Any text is taken as it stands. Places are pixels of the window.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic" // C++ has no compound literals.
#include <tenon/math.h>
#pragma GCC diagnostic pop

// Makes ImGui's context, with its fonts and theme. The back end starts and ends the frames.
void tn_gui_create(void);
void tn_gui_destroy(void);
void tn_gui_drop_frame(void); // Ends one that is not to be drawn.

typedef struct tn_gui_rect {
    float x, y, width, height;
} tn_gui_rect;

// Where a widget lay in the last whole frame, if it could be seen. The path is the names of its
// panel or popup, its scopes and itself, as in "Inspector/Visual/scale/x". A tail of it will do.
bool tn_gui_find(const char *path, tn_gui_rect *rect);
// Steps through all such widgets, from index 0. NULL after the last.
const char *tn_gui_widget_at(int index, tn_gui_rect *rect);

// Colours are 0xRRGGBBAA.
#define TN_GUI_TEXT 0xdfe2e8ffu
#define TN_GUI_DIM 0x8d94a1ffu
#define TN_GUI_ACCENT 0x5aa2ffffu
#define TN_GUI_SELECTED 0xffa63dffu
#define TN_GUI_ERROR 0xff7268ffu
#define TN_GUI_WARNING 0xf2c14effu
#define TN_GUI_GOOD 0x6fcf8bffu
#define TN_GUI_AXIS_X 0xee5d5dffu
#define TN_GUI_AXIS_Y 0x86cf52ffu
#define TN_GUI_AXIS_Z 0x4f9bf5ffu

typedef enum tn_icon {
    TN_ICON_NONE,
    TN_ICON_PLAY,
    TN_ICON_PAUSE,
    TN_ICON_STEP,
    TN_ICON_STOP,
    TN_ICON_MOVE,
    TN_ICON_ROTATE,
    TN_ICON_SCALE,
    TN_ICON_SNAP,
    TN_ICON_GRID,
    TN_ICON_UNDO,
    TN_ICON_REDO,
    TN_ICON_SAVE,
    TN_ICON_ADD,
    TN_ICON_CLOSE,
    TN_ICON_MORE,
    TN_ICON_OPEN,
    TN_ICON_CLOSED,
    TN_ICON_SEARCH,
    TN_ICON_SCREEN,
    TN_ICON_OBJECT,
    TN_ICON_TYPE,
    TN_ICON_MODEL,
    TN_ICON_WIRE,
    TN_ICON_PROBLEM,
    TN_ICON_CHECK,
    TN_ICON_FILE,
    TN_ICON_COUNT,
} tn_icon;

// Layout.

tn_vec2 tn_gui_window_size(void);
typedef enum tn_gui_panel_kind {
    TN_GUI_PANEL,
    TN_GUI_BAR,   // One row of buttons.
    TN_GUI_CLEAR, // No background, no padding and no scrolling: for the viewport.
} tn_gui_panel_kind;
void tn_gui_begin_panel(const char *name, tn_gui_rect rect, tn_gui_panel_kind kind);
void tn_gui_end_panel(void);
// A part of a panel that scrolls by itself. A height of 0 takes the rest.
void tn_gui_begin_scroll(const char *name, float height);
void tn_gui_end_scroll(void);
// An edge between panels. Gives how far it was dragged across in this frame.
float tn_gui_splitter(const char *name, tn_gui_rect rect);
void tn_gui_backdrop(tn_gui_rect rect); // Fills a gap between panels.
void tn_gui_push(const char *scope);
void tn_gui_push_index(int scope);
void tn_gui_pop(void);
void tn_gui_same_line(void);
// On the same line, that far from the left, or if negative, from the right.
void tn_gui_same_line_at(float x);
// Of the next widget. A negative width leaves that much at the right.
void tn_gui_width(float width);
float tn_gui_room(void); // The width that is left.
float tn_gui_room_below(void);
void tn_gui_gap(float height);
void tn_gui_indent(float width);
void tn_gui_separator(void);
void tn_gui_begin_disabled(bool disabled);
void tn_gui_end_disabled(void);

// Text and buttons.

void tn_gui_text(uint32_t color, const char *text);
void tn_gui_paragraph(uint32_t color, const char *text);
void tn_gui_title(const char *text);
void tn_gui_icon(tn_icon icon, uint32_t color);
// Shows while the pointer rests on the last widget.
void tn_gui_tip(const char *text);
bool tn_gui_is_hovered(void);
bool tn_gui_rests_on_next_row(void); // The pointer does, with no button down.
bool tn_gui_button(const char *label);
bool tn_gui_main_button(const char *label);
bool tn_gui_wide_button(const char *label);
// The name is also its tip. `on` shows it pressed in.
bool tn_gui_tool(const char *name, tn_icon icon, bool on);
bool tn_gui_small_tool(const char *name, tn_icon icon);
bool tn_gui_tab(const char *name, const char *label, bool on);
// Gives whether it is open. Small tools may follow on the same line.
bool tn_gui_header(const char *label, const char *note, uint32_t note_color, bool starts_open);
// The label at the left of a row.
void tn_gui_property(const char *label, bool is_marked);

// Values.

typedef enum tn_gui_change {
    TN_GUI_SAME,
    TN_GUI_CHANGED,
    TN_GUI_DRAGGED_ON, // A later change of the same drag.
} tn_gui_change;

typedef struct tn_gui_range {
    double min, max; // Equal for none.
    float speed;     // For each pixel dragged.
    bool is_whole;
    const char *unit;
} tn_gui_range;

bool tn_gui_checkbox(const char *name, bool *value);
// Dragged, or clicked and typed. Several are side by side, named x, y and z.
tn_gui_change tn_gui_numbers(const char *name, double *values, int count,
                             const tn_gui_range *range);
tn_gui_change tn_gui_slider(const char *name, int *value, int min, int max);
tn_gui_change tn_gui_color(const char *name, tn_color *color);
// Gives the new text once it is entered or left, and else NULL. It lasts until the next call.
const char *tn_gui_input(const char *name, const char *text, const char *hint);
// Changes `text` with each key. True for Enter.
bool tn_gui_search(const char *name, char *text, size_t size, const char *hint);
void tn_gui_focus_next(void);
bool tn_gui_was_left(void); // The last widget stopped being edited in this frame.
// A button that shows a choice, and opens the popup of its name.
void tn_gui_dropdown(const char *name, const char *shown);

// Lists.

typedef struct tn_gui_row {
    const char *name, *label, *note;
    tn_icon icon;
    uint32_t icon_color;
    int depth;
    bool is_selected, is_dim, is_bold, in_tree, has_children, is_open;
} tn_gui_row;

typedef enum tn_gui_click {
    TN_GUI_NO_CLICK,
    TN_GUI_CLICK,
    TN_GUI_DOUBLE_CLICK,
    TN_GUI_RIGHT_CLICK,
    TN_GUI_FOLD,
} tn_gui_click;

tn_gui_click tn_gui_list_row(const tn_gui_row *row);
// Of `count` rows, only those from `first` to before `end` can be seen, and need to be drawn.
void tn_gui_begin_rows(int count, int *first, int *end);
void tn_gui_end_rows(int count);
void tn_gui_reveal_row(int index); // Before tn_gui_begin_rows.
// A row whose text is being typed. As tn_gui_input.
const char *tn_gui_input_row(const char *name, const char *text, int depth);
// A card in a grid that wraps.
tn_gui_click tn_gui_tile(const char *label, tn_icon icon, uint32_t color);
// Lets the last widget be dragged. The payload is copied.
void tn_gui_drag(const char *kind, const void *payload, size_t size, const char *label);
// The payload, in the frame in which it is dropped on the last widget, and else NULL.
const void *tn_gui_drop(const char *kind);

// Menus, popups and dialogs. Call an end only if its begin gave true.

bool tn_gui_begin_menu_bar(void);
void tn_gui_end_menu_bar(void);
#define TN_GUI_MENU_HEIGHT 28.0f
bool tn_gui_begin_menu(const char *label);
void tn_gui_end_menu(void);
bool tn_gui_menu_item(const char *label, const char *shortcut, bool enabled);
bool tn_gui_menu_check(const char *label, bool on);
bool tn_gui_right_clicked(void);
void tn_gui_open_popup(const char *name);
// With a width it hangs below the last widget, and with 0 it fits its items, at the pointer.
bool tn_gui_begin_popup(const char *name, float width);
// Call it in every frame in which the dialog should show.
bool tn_gui_begin_dialog(const char *title);
bool tn_gui_is_appearing(void);
void tn_gui_close_popup(void);
void tn_gui_end_popup(void); // Of a dialog too.

// The pointer and the keys.

// Takes up the rest of the panel, and all three buttons. True while it is hovered or held.
bool tn_gui_area(const char *name);
tn_vec2 tn_gui_pointer(void);
bool tn_gui_is_pressing(void); // Any of its buttons is down.
// Keys have ImGui's names: "W", "F5", "Delete", "Escape". These see none while text is typed.
// A shortcut is such as "Ctrl+Shift+Z", and is not seen while a popup or a dialog is open either.
bool tn_gui_shortcut(const char *keys);
bool tn_gui_key_down(const char *key);
bool tn_gui_escape(void); // Even while typing.
bool tn_gui_ctrl(void);
bool tn_gui_shift(void);
bool tn_gui_is_typing(void);
bool tn_gui_chord(const char *keys); // As a shortcut, but even while typing.
bool tn_gui_finish_typing(void);     // Leaves the text field. False if there was none.
bool tn_gui_has_popup(void);

// Drawing, in the current panel and clipped to it. A thickness of 0 fills.

void tn_gui_draw_line(tn_vec2 from, tn_vec2 to, uint32_t color, float thickness);
// One that is filled must be convex.
void tn_gui_draw_path(const tn_vec2 *points, int count, bool closed, uint32_t color,
                      float thickness);
void tn_gui_draw_circle(tn_vec2 centre, float radius, uint32_t color, float thickness);
void tn_gui_draw_rect(tn_gui_rect rect, float rounding, uint32_t color, float thickness);
void tn_gui_draw_text(tn_vec2 top_left, uint32_t color, const char *text);
void tn_gui_draw_image(tn_gui_rect rect, uint64_t texture); // An ImTextureID of the back end.
tn_vec2 tn_gui_text_size(const char *text);

#ifdef __cplusplus
}
#endif
