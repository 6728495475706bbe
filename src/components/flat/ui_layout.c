#include "components/flat/ui.h"

#include "render/camera.h"

// Layout works the same along both axes, so it names them by number.
enum { X, Y };

static float along(tn_vec2 v, int axis)
{
    return axis == X ? v.x : v.y;
}

static float *start_of(tn_box *box, int axis)
{
    return axis == X ? &box->x : &box->y;
}

static float *length_of(tn_box *box, int axis)
{
    return axis == X ? &box->width : &box->height;
}

static bool stretches(const tn_ui_node *node, int axis)
{
    return ((const Widget *)node->widget)->stretch >> axis & 1;
}

// The axis along which a panel lines its children up, or -1.
static int flow_of(const Panel *panel)
{
    return panel->layout == TN_LAYOUT_ROW ? X : panel->layout == TN_LAYOUT_COLUMN ? Y : -1;
}

// The panel that a widget is in: the nearest component above it, else the first panel of its own
// object, else that of the nearest object above. Null for the view itself.
static tn_ref container_of(const tn_world *world, const tn_ui_node *node)
{
    for (tn_ref up = tn_component_parent(world, node->ref); !TN_IS_NULL(up.object);
         up = tn_component_parent(world, up))
        if (tn_type_is(tn_component_type(world, up), TN_TYPE(Panel)))
            return up;
    tn_object object = node->kind->is_panel ? tn_parent(world, node->ref.object) : node->ref.object;
    for (; !TN_IS_NULL(object); object = tn_parent(world, object)) {
        tn_ref panel = tn_find_component(world, object, TN_TYPE(Panel), NULL);
        if (!TN_IS_NULL(panel.object))
            return panel;
    }
    return TN_NO_REF;
}

// Returns the first of the widgets that lie in the view itself.
static tn_ui_node *build_tree(tn_ui *ui)
{
    tn_ui_node *roots = NULL;
    tn_each (node, &ui->nodes) {
        node->widget = node->kind && tn_enabled(ui->world, node->ref)
                           ? tn_deref(ui->world, node->ref, Widget)
                           : NULL;
        node->first_child = NULL;
        node->shown = false;
    }
    for (uint32_t i = ui->nodes.count; i-- > 0;) {
        tn_ui_node *node = &ui->nodes.items[i];
        const Widget *widget = node->widget;
        if (!widget)
            continue;
        const Widget *panel = widget->anchor == TN_ANCHOR_OBJECT
                                  ? NULL
                                  : tn_deref(ui->world, container_of(ui->world, node), Widget);
        if (panel && !panel->node_)
            continue;
        tn_ui_node **siblings = panel ? &ui->nodes.items[panel->node_ - 1].first_child : &roots;
        node->next = *siblings;
        *siblings = node;
    }
    return roots;
}

// Sets the size that the widget asks for.
static void measure(tn_ui *ui, tn_ui_node *node, float room)
{
    const Widget *widget = node->widget;
    room = fmaxf(widget->size.x > 0 ? widget->size.x : room, 1);
    tn_vec2 own = node->kind->measure ? node->kind->measure(ui, node, room) : (tn_vec2){0, 0};
    tn_box content = {0};
    const Panel *panel = node->widget;
    for (tn_ui_node *child = node->first_child; child; child = child->next) {
        measure(ui, child, room - 2 * panel->padding);
        for (int axis = X; axis <= Y; axis++) {
            float *sum = length_of(&content, axis), length = *length_of(&child->box, axis);
            *sum = axis == flow_of(panel) ? *sum + length + (child->next ? panel->gap : 0)
                                          : fmaxf(*sum, length);
        }
    }
    for (int axis = X; axis <= Y; axis++) {
        float asked =
            node->first_child ? *length_of(&content, axis) + 2 * panel->padding : along(own, axis);
        *length_of(&node->box, axis) =
            along(widget->size, axis) > 0 ? along(widget->size, axis) : asked;
    }
}

static void anchor(tn_ui_node *node, int axis, tn_box space, bool fills, float margin)
{
    const Widget *widget = node->widget;
    int side = axis == X ? (int)widget->anchor % 3 : (int)widget->anchor / 3;
    float *length = length_of(&node->box, axis);
    if (fills || stretches(node, axis)) {
        *length = *length_of(&space, axis);
        margin = 0;
    }
    float spare = *length_of(&space, axis) - 2 * margin - *length;
    *start_of(&node->box, axis) = *start_of(&space, axis) + margin + spare * (float)side / 2;
}

// Children that stretch share what is left over. With none of those, the line is centred.
static void line_up(tn_ui_node *node, int axis, tn_box space, float gap)
{
    float spare = *length_of(&space, axis) + gap, shares = 0;
    for (tn_ui_node *child = node->first_child; child; child = child->next) {
        spare -= *length_of(&child->box, axis) + gap;
        shares += stretches(child, axis) ? 1.0f : 0.0f;
    }
    spare = fmaxf(spare, 0);
    float at = *start_of(&space, axis) + (shares > 0 ? 0 : spare / 2);
    for (tn_ui_node *child = node->first_child; child; child = child->next) {
        *start_of(&child->box, axis) = at;
        *length_of(&child->box, axis) += stretches(child, axis) ? spare / shares : 0;
        at += *length_of(&child->box, axis) + gap;
        bool fills = axis == Y && ((const Widget *)child->widget)->size.x == 0;
        anchor(child, !axis, space, fills, 0);
    }
}

// Shows a widget that has its place, then places its children. Returns the new end of the list.
static tn_ui_node **show(tn_ui_node *node, tn_ui_node **end)
{
    const Widget *widget = node->widget;
    node->box.x += widget->offset.x;
    node->box.y += widget->offset.y;
    node->shown = true;
    node->next_shown = NULL;
    *end = node;
    end = &node->next_shown;
    if (!node->first_child)
        return end;

    const Panel *panel = node->widget;
    tn_box space = {node->box.x + panel->padding, node->box.y + panel->padding,
                    fmaxf(node->box.width - 2 * panel->padding, 0),
                    fmaxf(node->box.height - 2 * panel->padding, 0)};
    if (flow_of(panel) >= 0)
        line_up(node, flow_of(panel), space, panel->gap);
    for (tn_ui_node *child = node->first_child; child; child = child->next) {
        for (int axis = X; flow_of(panel) < 0 && axis <= Y; axis++)
            anchor(child, axis, space, false, 0);
        end = show(child, end);
    }
    return end;
}

// False when the object is behind the camera.
static bool follow_object(tn_ui *ui, tn_ui_node *node, tn_size whole, float alpha)
{
    int player = ((const Widget *)node->widget)->player_view;
    if (!tn_has_own_view(ui->world, player))
        player = 0;
    tn_rect area = tn_player_area(ui->world, player, whole);
    tn_size size = {area.width, area.height};
    tn_vec3 point = tn_interpolated(ui->world, node->ref.object, alpha).origin;
    tn_vec2 pixel;
    tn_view view;
    if (!tn_interpolated_view(ui->world, player, alpha, &view))
        pixel = tn_affine_2d_point(tn_plane_to_pixels(ui->world, size, alpha),
                                   (tn_vec2){point.x, point.y});
    else if (!tn_view_project(&view, size, point, &pixel))
        return false;
    node->box.x = ((float)area.x + pixel.x) / ui->scale - node->box.width / 2;
    node->box.y = ((float)area.y + pixel.y) / ui->scale - node->box.height / 2;
    // Past the edge of its part it is off the picture, where it still has its focus and shortcut.
    bool is_split = size.width != whole.width || size.height != whole.height;
    if (is_split && !(pixel.x >= 0 && pixel.x < (float)size.width && pixel.y >= 0 &&
                      pixel.y < (float)size.height))
        node->box.y = -1e6f;
    return true;
}

// What a widget that is in no panel keeps to, in points.
static tn_box space_for(const tn_ui *ui, const Widget *widget, tn_vec2 view_size)
{
    if (widget->player_view == 0)
        return (tn_box){0, 0, view_size.x / ui->scale, view_size.y / ui->scale};
    tn_rect area = tn_player_area(ui->world, widget->player_view,
                                  (tn_size){(int)view_size.x, (int)view_size.y});
    return (tn_box){(float)area.x / ui->scale, (float)area.y / ui->scale,
                    (float)area.width / ui->scale, (float)area.height / ui->scale};
}

void tn_ui_arrange(tn_ui *ui, tn_vec2 view_size, float alpha)
{
    view_size = (tn_vec2){fmaxf(view_size.x, 1), fmaxf(view_size.y, 1)};
    ui->scale = fminf(view_size.x / TN_UI_WIDTH, view_size.y / TN_UI_HEIGHT);
    tn_ui_node **end = &ui->first_shown;
    *end = NULL;
    for (tn_ui_node *node = build_tree(ui); node; node = node->next) {
        const Widget *widget = node->widget;
        tn_box space = space_for(ui, widget, view_size);
        measure(ui, node, space.width - 2 * widget->margin);
        for (int axis = X; axis <= Y; axis++)
            anchor(node, axis, space, false, widget->margin);
        if (widget->anchor != TN_ANCHOR_OBJECT ||
            follow_object(ui, node, (tn_size){(int)view_size.x, (int)view_size.y}, alpha))
            end = show(node, end);
    }
}
