#include "reflect/home.h"

#include "reflect/registry.h"

#include <tenon/strings.h>

const tn_allocator *tn_home_allocator(const tn_value_home *home)
{
    return home->blobs ? home->blobs->allocator : home->registry ? home->registry->allocator : NULL;
}

// An empty set of blobs still reads the registry's constants.
static tn_blobs blobs_of(const tn_value_home *home)
{
    return home->blobs ? *home->blobs : (tn_blobs){.registry = home->registry};
}

const char *tn_home_text(const tn_value_home *home, tn_string string)
{
    tn_blobs blobs = blobs_of(home);
    return tn_blobs_text(&blobs, string);
}

tn_items tn_home_items(const tn_value_home *home, tn_list list)
{
    tn_blobs blobs = blobs_of(home);
    tn_items found = {.kind = tn_blobs_item_kind(&blobs, list)};
    found.bytes = tn_blobs_items(&blobs, list, &found.count);
    return found;
}

bool tn_home_add_string(const tn_value_home *home, const char *text, tn_string *string)
{
    tn_string made;
    if (home->blobs)
        tn_blobs_add_string(home->blobs, text, &made);
    else
        made = tn_constant_string(home->registry, text);
    if (*text && TN_IS_NULL(made))
        return false;
    *string = made;
    return true;
}

bool tn_home_add_list(const tn_value_home *home, tn_items items, tn_list *list)
{
    tn_list made;
    if (home->blobs)
        tn_blobs_add_list(home->blobs, items.kind, items.bytes, items.count, &made);
    else
        made = tn_constant_list(home->registry, items.kind, items.bytes, items.count);
    if (items.count && TN_IS_NULL(made))
        return false;
    *list = made;
    return true;
}
