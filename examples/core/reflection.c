// Reads a component's description, and reaches its fields and methods by name.
#include <tenon/core.h>

typedef struct {
    tn_color color;
    float range;
    int32_t mode;
    tn_list pattern;
} Lamp;

static void lamp_dim(Lamp *self, tn_call *call)
{
    self->range *= call->arguments[0].as.number;
    call->result = TN_FLOAT(self->range);
}

TN_COMPONENT(Lamp, "Gives light.",
    TN_FIELD(color, "Its colour.", .initial_text = "gold"),
    TN_FIELD(range, "How far it shines.", .initial = 8, .min = 0, .max = 100, .was = "radius"),
    TN_ENUM(mode, "steady blinking", "How it shines."),
    TN_LIST(pattern, TN_KIND_FLOAT, "Seconds on and off, in turn."),
    TN_METHOD(dim, lamp_dim, "Scales the range.",
        .parameters = {{"factor", TN_KIND_FLOAT}}, .returns = TN_KIND_FLOAT));

int main(void)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(Lamp), NULL);
    tn_world *world = tn_world_create(&(tn_world_def){.registry = registry});

    const tn_type_info *info = tn_registry_find(registry, "lamp");
    for (int i = 0; i < info->field_count; i++)
        printf("%s: %s\n", info->fields[i].name, tn_kind_name(info->fields[i].kind));

    tn_object post = tn_create(world, NULL);
    tn_ref lamp = tn_add_component(world, post, &(tn_component_def){.type = info->type});
    tn_set_field(world, lamp, "range", TN_FLOAT(20));
    tn_set_field_text(world, lamp, "pattern", "0.5 1.5");
    tn_value range;
    tn_call_method(world, lamp, "dim", &TN_FLOAT(0.25f), 1, &range);

    int count;
    const float *pattern = tn_list_items(world, tn_get(world, post, Lamp)->pattern, &count);
    printf("range %g, off for %g s\n", range.as.number, pattern[count - 1]);
    tn_set_field_text(world, lamp, "colour", "red");

    tn_diagnostics_print(tn_world_diagnostics(world), stdout);
    tn_world_destroy(world);
    tn_registry_destroy(registry);
}

// It prints:
//     color: color
//     range: float
//     mode: enum
//     pattern: list
//     range 5, off for 1.5 s
//     error: Lamp has no field 'colour'; did you mean 'color'?
