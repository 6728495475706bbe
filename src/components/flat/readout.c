#include "components/flat/ui.h"

#include <tenon/address.h>
#include <tenon/strings.h>

static void refresh(Readout *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_string text = tn_format_at(world, tick->object, tn_string_text(world, self->format));
    tn_set_field(world, tick->self, "text", (tn_value){TN_KIND_STRING, {.string = text}});
}

static void attach(Readout *self, const tn_tick *tick)
{
    tn_world *world = tick->world;
    tn_attach_label(&self->label, tick);
    if (!tn_world_is_restoring(world) && !*tn_string_text(world, self->format) &&
        *tn_string_text(world, self->label.text))
        tn_warning(tn_world_diagnostics(world), tn_component_location(world, tick->self), "unused",
                   "a Readout shows its 'format', so this 'text' is never seen");
}

TN_COMPONENT(Readout, "A Label whose text follows values of the game.",
    TN_EXTENDS(Label),
    TN_FIELD(format, "Text with addresses in braces. A number has up to two decimals; a bar and a digit after the address fix how many, and a bar and 'clock' give minutes and seconds, with decimals for 'clock2'.", .asset = "pattern"),
    TN_ATTACH(attach),
    TN_COMMIT(refresh));
