#include "components/flat/ui.h"

#include <tenon/change.h>
#include <tenon/event.h>
#include <tenon/input.h>
#include <tenon/strings.h>

// The button of a node that shows and can be used, or NULL.
static Button *button_of(const tn_ui_node *node)
{
    Button *button = node && node->shown && node->kind->is_button ? node->widget : NULL;
    return button && !button->locked ? button : NULL;
}

static bool takes_focus(const tn_ui_node *node)
{
    const Button *button = button_of(node);
    return button && button->focusable;
}

static bool contains(const tn_ui *ui, const tn_ui_node *node, tn_vec2 pixel)
{
    tn_vec2 at = {pixel.x / ui->scale, pixel.y / ui->scale};
    tn_box box = node->box;
    return at.x >= box.x && at.x < box.x + box.width && at.y >= box.y && at.y < box.y + box.height;
}

bool tn_ui_covers(const tn_ui *ui, tn_vec2 pixel)
{
    for (const tn_ui_node *node = ui->first_shown; node; node = node->next_shown) {
        const Panel *panel = node->kind->is_panel ? node->widget : NULL;
        bool solid =
            panel ? panel->color.a > 0 || !TN_IS_NULL(panel->image_) : node->kind->is_button;
        if (solid && contains(ui, node, pixel))
            return true;
    }
    return false;
}

// A panel that can be seen hides the buttons behind it.
static tn_ui_node *under_pointer(const tn_ui *ui, tn_pointer pointer)
{
    tn_ui_node *top = NULL;
    for (tn_ui_node *node = ui->first_shown; node && pointer.present; node = node->next_shown) {
        bool covers = node->kind->is_button ||
                      (node->kind->is_panel && ((const Panel *)node->widget)->color.a > 0);
        if (covers && contains(ui, node, pointer.position))
            top = node;
    }
    return button_of(top) ? top : NULL;
}

// The nearest button that way. Past the last, the focus comes round from the far side.
static tn_ui_node *neighbour(const tn_ui *ui, tn_ui_node *from, tn_vec2 way)
{
    tn_ui_node *best = from;
    float best_cost = INFINITY;
    for (tn_ui_node *node = ui->first_shown; node; node = node->next_shown) {
        tn_box a = from->box, b = node->box;
        tn_vec2 apart = {b.x + b.width / 2 - a.x - a.width / 2,
                         b.y + b.height / 2 - a.y - a.height / 2};
        float ahead = apart.x * way.x + apart.y * way.y,
              aside = fabsf(apart.x * way.y - apart.y * way.x);
        // Buttons of one column are not each other's left and right, whatever their widths.
        float clearance = fabsf(way.x) * fmaxf(a.width, b.width) / 2 +
                          fabsf(way.y) * fmaxf(a.height, b.height) / 2;
        const float long_way_round = 1e5f;
        float cost = ahead + 2 * aside + (ahead < 0 ? long_way_round : 0);
        if (takes_focus(node) && fabsf(ahead) > clearance && cost < best_cost) {
            best = node;
            best_cost = cost;
        }
    }
    return best;
}

tn_ui_node *tn_ui_find_focus(const tn_ui *ui)
{
    tn_ui_node *best = NULL;
    int best_claim = 0;
    for (tn_ui_node *node = ui->first_shown; node; node = node->next_shown) {
        const Button *button = takes_focus(node) ? node->widget : NULL;
        int claim = !button ? 0 : !button->focused ? 1 : tn_same_ref(node->ref, ui->focus) ? 2 : 3;
        if (claim > best_claim) {
            best = node;
            best_claim = claim;
        }
    }
    return best;
}

static tn_ui_node *move_focus(const tn_ui *ui, const tn_input *input, tn_ui_node *focus)
{
    static const struct {
        const char *action;
        tn_vec2 way;
    } moves[] = {
        {"ui_up", {0, -1}}, {"ui_down", {0, 1}}, {"ui_left", {-1, 0}}, {"ui_right", {1, 0}}};
    for (size_t i = 0; focus && i < TN_COUNT_OF(moves); i++)
        if (tn_pressed(input, TN_ANY_PLAYER, moves[i].action))
            focus = neighbour(ui, focus, moves[i].way);
    return focus;
}

static void set_flag(const tn_ui *ui, const tn_ui_node *node, Button *button, size_t offset,
                     bool value)
{
    bool *flag = (bool *)((char *)button + offset);
    if (*flag != value)
        tn_mark_at(ui->world, node->ref, TN_TYPE(Button), offset);
    *flag = value;
}

static bool is_idle(const tn_ui *ui, const tn_input *input)
{
    uint64_t edges = 0;
    for (int i = 0; i < TN_MAX_PLAYERS; i++)
        edges |= input->players[i].pressed | input->players[i].released;
    return !edges && !ui->buttons_changed && input->pointer.present == ui->pointer.present &&
           input->pointer.position.x == ui->pointer.position.x &&
           input->pointer.position.y == ui->pointer.position.y;
}

void tn_ui_read_input(tn_ui *ui, const tn_input *input)
{
    if (!ui->has_had_buttons || is_idle(ui, input))
        return;
    // A pointer that merely rests where a menu opens does not take the focus.
    bool moved = ui->has_read_input && input->pointer.present &&
                 (!ui->pointer.present || input->pointer.position.x != ui->pointer.position.x ||
                  input->pointer.position.y != ui->pointer.position.y);
    bool went_down = tn_pressed(input, 1, "click"), is_down = tn_held(input, 1, "click");
    ui->pointer = input->pointer;
    ui->has_read_input = true;
    ui->buttons_changed = false;
    tn_ui_arrange(ui, input->view_size, 1);

    tn_ui_node *under = under_pointer(ui, input->pointer);
    tn_ui_node *focus = move_focus(
        ui, input, (moved || went_down) && takes_focus(under) ? under : tn_ui_find_focus(ui));
    ui->focus = focus ? focus->ref : TN_NO_REF;
    // One tick clicks one button at most, so that two wires cannot both change the screen.
    tn_ui_node *clicked = tn_pressed(input, TN_ANY_PLAYER, "ui_accept") ? focus : NULL;
    tn_each (node, &ui->nodes) {
        Button *button =
            node->kind && node->kind->is_button ? tn_deref(ui->world, node->ref, Button) : NULL;
        if (!button)
            continue;
        const char *shortcut = button_of(node) ? tn_string_text(ui->world, button->shortcut) : "";
        if ((button->pressed && node == under && (!is_down || went_down)) ||
            (*shortcut && tn_pressed(input, TN_ANY_PLAYER, shortcut)))
            clicked = node;
        set_flag(ui, node, button, offsetof(Button, pressed),
                 went_down ? node == under : button->pressed && is_down);
        set_flag(ui, node, button, offsetof(Button, hovered), node == under);
        set_flag(ui, node, button, offsetof(Button, focused), node == focus);
    }
    if (clicked)
        tn_raise(ui->world, clicked->ref, "clicked", TN_NO_OBJECT, TN_NO_VALUE);
}
