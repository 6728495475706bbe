// Finds values in JSON text, in place. It does not check the text: in bad JSON it finds nonsense
// or nothing, but never reads past the end.
#pragma once

#include "base/array.h"
#include "base/text.h"

// The text of one value. All zeros is a value that is absent, and holds nothing.
typedef struct tn_raw_json {
    char *start, *end;
} tn_raw_json;

// Steps through the items of an array, or the keys and values of an object in turn. `item` starts
// as all zeros. False at the end.
bool tn_raw_next(tn_raw_json container, tn_raw_json *item);
#define tn_each_json(item, container) for (tn_raw_json item = {0}; tn_raw_next(container, &item);)

// The key `name` of an object, and its value.
tn_raw_json tn_raw_key(tn_raw_json object, const char *name);
tn_raw_json tn_raw_member(tn_raw_json object, const char *name);

// True for a string that is spelled exactly so.
bool tn_raw_is(tn_raw_json value, const char *text);
// -1 unless it is a whole number that fits 32 bits.
int64_t tn_raw_count(tn_raw_json value);
// Adds what a string says, without its quotes and escapes.
void tn_raw_string(tn_raw_json value, tn_text *text);

typedef tn_array(tn_raw_json) tn_raw_list;

// Replaces `items` with those of an array. False when out of memory.
bool tn_raw_collect(const tn_allocator *allocator, tn_raw_json array, tn_raw_list *items);
// Absent unless `index` is the number of an item.
tn_raw_json tn_raw_item(const tn_raw_list *items, tn_raw_json index);
