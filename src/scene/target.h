// An address taken apart, and what it points at in the files or in a world.
#pragma once

#include "scene/model.h"

// Its pointers lead into `text`, so it is not to be copied.
typedef struct tn_address {
    const char *path;         // Of the object, perhaps after a screen.
    const tn_type_info *info; // NULL for a field of the object itself.
    const char *name;         // Of the component. NULL for any.
    const tn_field *field;
    const tn_method *method;
    int axis;
    char text[512];
} tn_address;

typedef enum tn_access { TN_READ, TN_WRITE, TN_CALL } tn_access;

bool tn_parse_address(const tn_registry *registry, const char *text, tn_access access,
                      tn_address *address, tn_location at, tn_diagnostics *diagnostics);
// Moves past each leading ".." and its '/', and returns how many there were.
int tn_skip_parents(const char **path);
// For messages: the class, or "object".
const char *tn_address_owner(const tn_address *address);

// Looks outward from `scope`, and failing that, on the screen that the path starts with.
// `scope` may be NULL. NULL when there is no such object.
const tn_node *tn_address_node(const tn_scene *scene, const tn_scope *scope, const char *path);
// The place of the address's component in a form, or -1.
int tn_address_part(const tn_address *address, const tn_form *form);
// Reports that it is not there. `form` may be NULL. Returns false.
bool tn_report_no_component(const tn_address *address, const tn_form *form, tn_location at,
                            tn_diagnostics *diagnostics);

typedef struct tn_target {
    tn_world *world;
    tn_object object;
    tn_ref component;
} tn_target;

// Finds the object on the active screen that the path starts with.
bool tn_find_on_named_screen(tn_game *game, const char *path, tn_target *target);
// Given the object, finds the component, if the address has one.
bool tn_find_target_component(const tn_address *address, tn_target *target);
// The whole field, whatever the axis.
tn_value tn_read_target(const tn_address *address, tn_target target);
// The same, as the next commit would have it.
tn_value tn_read_pending_target(const tn_address *address, tn_target target);
bool tn_addresses_position(const tn_address *address);
// `text` is what the setting was read from.
bool tn_write_target(const tn_address *address, tn_target target, const tn_setting *setting,
                     const char *text);

// Writes the values that tn_address_override was given into a screen's new world.
bool tn_apply_overrides(tn_scene *scene, const tn_unit *screen, tn_world *world);
