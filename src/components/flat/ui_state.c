// What the widgets share and later ticks depend on, for snapshots and saves.
#include "components/flat/ui.h"

void tn_ui_save(void *state, tn_writer *out)
{
    const tn_ui *ui = state;
    tn_write_varint(out, ui->has_had_buttons);
    tn_write_varint(out, ui->buttons_changed);
    tn_write_varint(out, ui->has_read_input);
    tn_write_varint(out, ui->pointer.present);
    tn_write_value(out, ui->pointer.position);
    tn_write_value(out, ui->focus);
    tn_each (node, &ui->nodes)
        if (node->kind)
            tn_write_value(out, node->ref);
}

bool tn_ui_restore(void *state, tn_reader *in)
{
    tn_ui *ui = state;
    ui->saved = *in;
    return true;
}

// A restore attaches in the tree's order, and this brings back the one in which they first came.
static void put_in_order(tn_ui *ui, tn_reader *in)
{
    tn_ui_close_gaps(ui);
    uint32_t placed = 0;
    for (tn_ref ref; tn_read_value(in, ref);) {
        Widget *widget = tn_deref(ui->world, ref, Widget);
        if (!widget || widget->node_ <= placed)
            continue;
        tn_ui_node *from = &ui->nodes.items[widget->node_ - 1], *to = &ui->nodes.items[placed];
        tn_ui_node moved = *from;
        tn_deref(ui->world, to->ref, Widget)->node_ = widget->node_;
        *from = *to;
        *to = moved;
        widget->node_ = ++placed;
    }
}

void tn_ui_restored(void *state)
{
    tn_ui *ui = state;
    tn_reader *in = &ui->saved;
    ui->has_had_buttons |= tn_read_varint(in, 1) != 0;
    ui->buttons_changed = tn_read_varint(in, 1);
    ui->has_read_input = tn_read_varint(in, 1);
    ui->pointer.present = tn_read_varint(in, 1);
    tn_read_value(in, ui->pointer.position);
    tn_read_value(in, ui->focus);
    // The screen may have had no widgets when it was saved.
    ui->buttons_changed |= in->failed;
    put_in_order(ui, in);
    *in = (tn_reader){0};
}
