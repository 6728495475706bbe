// The components of an object: adding, finding, removing, and access by name.
//
// A pointer to a component holds until the next safe point. Keep a tn_ref for longer.
// Writing through a stale handle is an error, as is a type that is not registered.
// Wherever a type is looked for, it also matches what derives from it or provides it.
#pragma once

#include <tenon/object.h>

TN_API_BEGIN

#define TN_MAX_COMPONENTS 1024

typedef struct tn_component_def {
    const tn_type *type;
    const void *data;  // The initial bytes, or NULL for the defaults.
    const char *name;  // Tells several of a type apart.
    const char *picks; // Settles ambiguous needs, as "need=name" with ';' between them.
    int parent;        // For a child component: its parent's place on the object, from 1.
    bool disabled;
    tn_location at; // For messages.
} tn_component_def;

// Adds a component with its defaults. It can be found and written at once, and is attached at the
// next safe point. NULL on failure.
#define tn_add(world, object, T) ((T *)tn_add_type(world, object, TN_TYPE(T)))
void *tn_add_type(tn_world *world, tn_object object, const tn_type *type);
// The same with all the options.
tn_ref tn_add_component(tn_world *world, tn_object object, const tn_component_def *def);

// Detaches and removes a component and its child components at the next safe point.
// It is refused while another component requires it. tn_remove takes the first of that type.
#define tn_remove(world, object, T) tn_remove_type(world, object, TN_TYPE(T))
bool tn_remove_type(tn_world *world, tn_object object, const tn_type *type);
bool tn_remove_component(tn_world *world, tn_ref ref);

// The data of the object's first T. NULL when there is none or the object is stale.
#define tn_get(world, object, T) ((T *)tn_get_type(world, object, TN_TYPE(T)))
void *tn_get_type(const tn_world *world, tn_object object, const tn_type *type);
// The data behind a reference. NULL when it is null or stale; an error too when it is not a T.
#define tn_deref(world, ref, T) ((T *)tn_deref_type(world, ref, TN_TYPE(T)))
// With a NULL `type`, any type will do.
void *tn_deref_type(const tn_world *world, tn_ref ref, const tn_type *type);
// The functions with which the component provides interface T, or NULL.
#define tn_interface(world, ref, T) ((const T *)tn_interface_of(world, ref, TN_TYPE(T)))
const void *tn_interface_of(const tn_world *world, tn_ref ref, const tn_type *interface);

// The first component that matches. NULL for `type` or `name` matches any.
tn_ref tn_find_component(const tn_world *world, tn_object object, const tn_type *type,
                         const char *name);
// Writes the first `capacity` components that match, in order, and returns how many there are.
int tn_list_components(const tn_world *world, tn_object object, const tn_type *type, tn_ref *refs,
                       int capacity);

// For a stale reference these give NULL, "", the null handle, nowhere and false. The registry owns
// the type, and the name holds until the next safe point.
const tn_type_info *tn_component_type(const tn_world *world, tn_ref ref);
const char *tn_component_name(const tn_world *world, tn_ref ref);
tn_ref tn_component_parent(const tn_world *world, tn_ref ref);
tn_location tn_component_location(const tn_world *world, tn_ref ref);
bool tn_is_attached(const tn_world *world, tn_ref ref);

// The flag changes at once. The component starts or stops running, with its enable or disable
// callback, at the next safe point.
bool tn_set_enabled(tn_world *world, tn_ref ref, bool enabled);
// Lets a component's child components run, or holds them back, while it keeps running itself.
bool tn_set_children_enabled(tn_world *world, tn_ref ref, bool enabled);
// False also when its object or a component above it is disabled or holds it back.
bool tn_enabled(const tn_world *world, tn_ref ref);

// Reads a field by name. An unknown field is an error, and gives TN_KIND_NONE.
tn_value tn_get_field(const tn_world *world, tn_ref ref, const char *field);
// Writes a field after checking its kind and range, and marks it changed if the value differs.
// An int is taken for a float or an enum.
bool tn_set_field(tn_world *world, tn_ref ref, const char *field, tn_value value);
// The same from text, as a game file would write it. `field` may name an axis: "scale.x".
bool tn_set_field_text(tn_world *world, tn_ref ref, const char *field, const char *text);
// Sets a field of objects from their names at the next safe point, before anything is attached,
// so that they can be made in any order. A name that finds nothing is an error there.
bool tn_link(tn_world *world, tn_ref ref, const char *field, const char *names);

// What a method is given, until it returns. Its arguments have been checked against its parameters.
struct tn_call {
    tn_world *world;
    tn_ref self;
    const tn_value *arguments;
    tn_value result;         // Zeros of the kind that it returns, for the method to fill in.
    const tn_method *method; // For a function that serves several.
    const tn_tick *tick;     // The world's, which names no component.
};

// Calls a method by name, at once. False if it is unknown, the arguments do not fit, or it reported
// an error.
bool tn_call_method(tn_world *world, tn_ref ref, const char *method, const tn_value *arguments,
                    int count, tn_value *result);

TN_API_END
