// Reads JSON into a tree, for comparing dumps.
#pragma once

#include "base/arena.h"
#include "base/text.h"

typedef enum tn_json_kind {
    TN_JSON_WORD, // true, false or null.
    TN_JSON_NUMBER,
    TN_JSON_STRING,
    TN_JSON_LIST,
    TN_JSON_OBJECT,
} tn_json_kind;

typedef struct tn_json {
    tn_json_kind kind;
    const char *key;  // In an object. Otherwise NULL.
    const char *text; // A word or a number as written, or a string's contents. Otherwise "".
    uint64_t hash;    // Equal for equal values, however they are spelt.
    const struct tn_json *first, *next;
} tn_json;

// `text` must be terminated after `size` bytes. The tree is in `arena`. NULL after an error, which
// names its line in `file`.
const tn_json *tn_json_read(const char *text, size_t size, const char *file, tn_arena *arena,
                            tn_diagnostics *diagnostics);
// NULL when there is none, or `object` is NULL.
const tn_json *tn_json_member(const tn_json *object, const char *key);
// Appends it on one line.
void tn_json_write(const tn_json *value, tn_text *text);
