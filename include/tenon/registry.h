// The type database: every component type and interface of a game, by name and by id.
//
// Register all types on one thread. After that any thread may use the registry.
#pragma once

#include <tenon/diagnostics.h>
#include <tenon/type.h>

TN_API_BEGIN

typedef struct tn_registry tn_registry;

// A registered type, with everything that it inherits. The base's members come first.
typedef struct tn_type_info {
    const tn_type *type;
    int id; // Counts from 0, in the order of registration.
    const struct tn_type_info *base;
    const void *defaults; // `type->size` bytes.
    const tn_field *fields;
    const tn_need *needs;
    const tn_method *methods;
    const tn_event_def *events;
    const tn_handler *handlers;
    const tn_provision *provisions;
    int field_count, need_count, method_count, event_count, handler_count, provision_count;
    tn_callback callbacks[TN_PHASE_COUNT]; // `function` is NULL where there is none.
} tn_type_info;

// NULL when out of memory. The registry must outlive its worlds, pools and templates.
tn_registry *tn_registry_create(const tn_allocator *allocator);
void tn_registry_destroy(tn_registry *registry);

// Registers a type, after its base and its interfaces. Registering it again does nothing.
// A clash of names or a faulty description is an error.
bool tn_register(tn_registry *registry, const tn_type *type, tn_diagnostics *diagnostics);

// Each gives NULL when there is no such type. The info of a class in Lua lasts until a reload.
// Here and below, names match ignoring case, '_' and '-'.
const tn_type_info *tn_registry_find(const tn_registry *registry, const char *name);
const tn_type_info *tn_registry_info(const tn_registry *registry, const tn_type *type);
const tn_type_info *tn_registry_at(const tn_registry *registry, int id);
// Ids run from 0 up to this.
int tn_registry_count(const tn_registry *registry);

// True if the type is `other`, derives from it, or provides it.
bool tn_type_is(const tn_type_info *info, const tn_type *other);
// A member by name, inherited or not, or NULL. A field is also found by its former names.
const tn_field *tn_type_field(const tn_type_info *info, const char *name);
const tn_need *tn_type_need(const tn_type_info *info, const char *name);
const tn_method *tn_type_method(const tn_type_info *info, const char *name);
const tn_event_def *tn_type_event(const tn_type_info *info, const char *name);

TN_API_END
