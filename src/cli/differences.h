// What differs between two dumps.
#pragma once

#include "cli/json.h"

// Reads a dump's text, which must be terminated. NULL after an error, also for other JSON.
const tn_json *tn_read_dump(const tn_text *text, const char *file, tn_arena *arena,
                            tn_diagnostics *diagnostics);
// The same for a file, which may also be a save.
const tn_json *tn_read_state(const char *path, tn_arena *arena, tn_diagnostics *diagnostics);

// Appends a line for each difference, such as "yard/cart.Health.current: 80 -> 75". `names` are
// what to call the two. Returns how many there are; past `most` they are only counted.
uint64_t tn_write_differences(const tn_json *const dumps[2], const char *const names[2],
                              uint64_t most, tn_text *text);
