// Visits the objects that have one type, may have another, and lack a third.
#include <tenon/core.h>

typedef struct {
    float value;
} Price, Discount, Sold;

TN_COMPONENT(Price, "What it costs.", TN_FIELD(value, "In coins."));
TN_COMPONENT(Discount, "What comes off.", TN_FIELD(value, "A share.", .initial = 0.5));
TN_COMPONENT(Sold, "It has an owner.");

int main(void)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(Price), NULL);
    tn_register(registry, TN_TYPE(Discount), NULL);
    tn_register(registry, TN_TYPE(Sold), NULL);
    tn_world *world = tn_world_create(&(tn_world_def){.registry = registry});

    for (int i = 1; i <= 4; i++) {
        tn_object item = tn_create(world, NULL);
        tn_add(world, item, Price)->value = 10.0f * (float)i;
        if (i == 2)
            tn_add(world, item, Discount);
        if (i == 3)
            tn_add(world, item, Sold);
    }
    tn_world_apply(world);

    float total = 0;
    tn_query for_sale = {
        .all = {TN_TYPE(Price)},
        .optional = {TN_TYPE(Discount)},
        .none = {TN_TYPE(Sold)},
    };
    for (tn_run run = tn_select(world, &for_sale); tn_next(&run);) {
        const Price *price = run.all[0];
        const Discount *discount = run.optional[0];
        for (int i = 0; i < run.count; i++)
            total += price[i].value * (discount ? 1 - discount[i].value : 1);
    }
    printf("the stock is worth %g coins\n", total);

    tn_diagnostics_print(tn_world_diagnostics(world), stdout);
    tn_world_destroy(world);
    tn_registry_destroy(registry);
}

// It prints:
//     the stock is worth 60 coins
