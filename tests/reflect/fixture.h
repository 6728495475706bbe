// A new registry for each test. Afterwards all of its memory must have been freed.
#pragma once

#include "support/allocator.h"
#include "support/test.h"

#include <tenon/registry.h>
#include <tenon/strings.h>

extern test_allocator heap;
extern tn_registry *registry;
extern tn_diagnostics *diagnostics;

#define REGISTRY_TEST(name) cmocka_unit_test_setup_teardown(name, open_registry, close_registry)
int open_registry(void **state);
int close_registry(void **state);
