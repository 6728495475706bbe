// A key names a declaration in a way that outlives edits elsewhere in the files: it is a hash of
// the names that lead to it from its screen or type. An object with no name counts as the first,
// the second and so on of its unnamed siblings. Saves hold keys, so the hash must never change.
#pragma once

#include <stdint.h>

// What the objects of a screen hang from, and what types do.
#define TN_SCREEN_KEY UINT64_C(1)
#define TN_TYPES_KEY UINT64_C(2)

// Call it for each sibling in turn, with `*unnamed` starting at 0. Never 0.
static inline uint64_t tn_next_key(uint64_t parent, const char *name, uint32_t *unnamed)
{
    uint64_t key = parent * 0x9e3779b97f4a7c15u + (name ? 0 : ++*unnamed);
    for (; name && *name; name++)
        key = (key ^ (uint8_t)*name) * 0x100000001b3u;
    key = (key ^ key >> 32) * 0xd6e8feb86659fd93u;
    key ^= key >> 32;
    return key + !key;
}

static inline uint64_t tn_type_key(const char *name)
{
    return tn_next_key(TN_TYPES_KEY, name, &(uint32_t){0});
}
