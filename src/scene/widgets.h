// How wires and scripts ask about widgets without linking them. The service `tn_widgets`.
#pragma once

#include <tenon/input.h>

// As a condition spells it. No address can be spelt so.
#define TN_OVER_WIDGET "input.over_widget"

typedef struct tn_widgets {
    bool (*are_under_pointer)(tn_world *world, const tn_input *input);
} tn_widgets;

// tn_pointer_over_widget. False in a program that has no widgets.
static inline bool tn_ask_over_widget(tn_world *world, const tn_input *input)
{
    const tn_widgets *widgets = tn_services_get(tn_world_setup(world)->services, tn_widgets);
    return widgets && widgets->are_under_pointer(world, input);
}
