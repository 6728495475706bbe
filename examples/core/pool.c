// Uses a pool with no world around it.
#include <tenon/pool.h>

typedef struct {
    float life;
} Spark;

TN_COMPONENT(Spark, "Glows for a moment.",
    TN_FIELD(life, "Time left.", .initial = 2, .unit = "s"));

int main(void)
{
    tn_registry *registry = tn_registry_create(NULL);
    tn_register(registry, TN_TYPE(Spark), NULL);

    tn_pool *pool = tn_pool_create(tn_registry_info(registry, TN_TYPE(Spark)), NULL);
    tn_pool_reserve(pool, 1000);
    tn_handle first = tn_pool_alloc(pool), second = tn_pool_alloc(pool);
    tn_pool_free(pool, first);
    tn_pool_alloc(pool);
    for (tn_pool_run run = {0}; tn_pool_next(pool, &run);)
        for (uint32_t i = 0; i < run.count; i++)
            ((Spark *)run.data)[i].life -= 0.5f;

    printf("the first is %s\n", tn_pool_get(pool, first) ? "alive" : "gone");
    printf("the second has %g s left\n", ((Spark *)tn_pool_get(pool, second))->life);
    tn_pool_destroy(pool);
    tn_registry_destroy(registry);
}

// It prints:
//     the first is gone
//     the second has 1.5 s left
