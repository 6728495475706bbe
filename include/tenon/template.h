// Templates: an object, its components and its children, worked out once and copied on each spawn.
#pragma once

#include <tenon/component.h>

TN_API_BEGIN

typedef struct tn_template tn_template;

// A field of objects that each spawn fills in, as tn_link does.
typedef struct tn_template_link {
    int component; // An index into `components`.
    const char *field, *names;
} tn_template_link;

typedef struct tn_template_def {
    const tn_object_def *object; // NULL: the defaults. Its `parent` is not used.
    const tn_component_def *components;
    int component_count;
    const tn_template_link *links;
    int link_count;
    const tn_template *const *children; // Borrowed: they must outlive this template.
    int child_count;
} tn_template_def;

// Copies the definition. Strings and lists in component data must be constants. Any thread may
// make a template, and any world of that registry may spawn it. NULL on failure.
tn_template *tn_template_create(tn_registry *registry, const tn_template_def *def,
                                tn_diagnostics *diagnostics);
// Objects that were spawned from it stay. Before its registry, and while no thread is spawning it.
void tn_template_destroy(tn_template *source);
// The template's own definition, to change and pass to tn_spawn. The registry owns its text.
tn_object_def tn_template_object(const tn_template *source);

// As tn_create, with the template's components and children. `def` replaces the template's own
// unless it is NULL. On failure nothing is made.
tn_object tn_spawn(tn_world *world, const tn_template *source, const tn_object_def *def);

TN_API_END
