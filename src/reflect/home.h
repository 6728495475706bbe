// Strings and lists wherever they are kept: in a world, or among a registry's constants.
#pragma once

#include "base/text.h"
#include "reflect/blobs.h"

// Where a value's strings and lists are kept, and how it names objects.
typedef struct tn_value_home {
    tn_registry *registry;
    tn_blobs *blobs; // NULL: strings and lists are the registry's constants.
    // Without these, a reference to an object reads as null and is written as "".
    bool (*find_object)(void *context, const char *name, tn_object *object);
    void (*name_object)(void *context, tn_object object, tn_text *name);
    void *context;
} tn_value_home;

typedef struct tn_items {
    const char *bytes;
    int count;
    tn_kind kind; // TN_KIND_NONE for a null or stale list.
} tn_items;

const tn_allocator *tn_home_allocator(const tn_value_home *home);
const char *tn_home_text(const tn_value_home *home, tn_string string);
tn_items tn_home_items(const tn_value_home *home, tn_list list);
// False, with the result left alone, when out of memory.
bool tn_home_add_string(const tn_value_home *home, const char *text, tn_string *string);
bool tn_home_add_list(const tn_value_home *home, tn_items items, tn_list *list);
