#include "fixture.h"

test_allocator heap;
tn_registry *registry;
tn_diagnostics *diagnostics;

int open_registry(void **state)
{
    (void)state;
    registry = tn_registry_create(test_allocator_init(&heap));
    diagnostics = tn_diagnostics_create(NULL);
    return !registry || !diagnostics;
}

int close_registry(void **state)
{
    (void)state;
    tn_registry_destroy(registry);
    tn_diagnostics_destroy(diagnostics);
    assert_all_freed(&heap);
    return 0;
}
