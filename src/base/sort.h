// A stable sort that needs no memory, and so cannot fail.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Puts the lowest keys first. Items that are already in order cost one comparison each.
void tn_sort(void *items, size_t count, size_t size, uint64_t (*key)(const void *item));
