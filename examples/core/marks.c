// Does work only for the fields that changed.
#include <tenon/core.h>

typedef struct {
    tn_string text;
    tn_color color;
} Sign;

TN_DECLARE(Sign);

static void sign_changed(Sign *self, const tn_tick *tick)
{
    if (tn_is_marked(tick->world, tick->self, Sign, text))
        printf("laying out '%s'\n", tn_string_text(tick->world, self->text));
    if (tn_is_marked(tick->world, tick->self, Sign, color))
        printf("painting with %g red\n", self->color.r);
}

TN_COMPONENT(Sign, "Shows text.",
    TN_FIELD(text, "What it says.", .initial_text = "Open"),
    TN_FIELD(color, "Its paint.", .initial_text = "black"),
    TN_CHANGED(sign_changed));

int main(void)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(Sign), NULL);
    tn_world *world = tn_world_create(&(tn_world_def){.registry = registry});
    const tn_step step = {.dt = 1};

    tn_object door = tn_create(world, NULL);
    tn_ref sign = tn_add_component(world, door, &(tn_component_def){.type = TN_TYPE(Sign)});
    tn_world_tick(world, step);

    tn_edit(world, door, Sign, color)->color.r = 1;
    tn_world_tick(world, step);

    tn_set_field_text(world, sign, "color", "red"); // It is red already, so this is no change.
    tn_set_field_text(world, sign, "text", "Closed");
    tn_world_tick(world, step);
    tn_world_tick(world, step);

    tn_diagnostics_print(tn_world_diagnostics(world), stdout);
    tn_world_destroy(world);
    tn_registry_destroy(registry);
}

// It prints:
//     laying out 'Open'
//     painting with 0 red
//     painting with 1 red
//     laying out 'Closed'
