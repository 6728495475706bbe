// Checks the addresses that wires and fields hold against the objects around them.
#pragma once

#include "scene/target.h"

#include <string.h>

// Where an address was written, and what it can see.
typedef struct tn_outlook {
    tn_scene *scene;
    const tn_scope *scope;
    tn_origin origin;
    const char *no_other; // The error for 'other'. NULL where there is one.
} tn_outlook;

bool tn_check_path(const tn_outlook *outlook, const char *path);
// Accepts NULL.
bool tn_check_address(const tn_outlook *outlook, const tn_address *address);
// tn_check_clip, for the component at an address that has passed that check.
bool tn_check_clip_at(const tn_outlook *outlook, const tn_address *address, const char *member,
                      const char *name);

// True for the fields that <tenon/address.h> lists.
static inline bool tn_holds_addresses(const tn_field *field)
{
    return field->asset && (field->kind == TN_KIND_STRING || field->item == TN_KIND_STRING) &&
           (strstr(field->asset, " address") || strcmp(field->asset, "value") == 0 ||
            strcmp(field->asset, "pattern") == 0);
}

void tn_check_address_fields(tn_scene *scene, const tn_scope *scope, const tn_form_part *part);
