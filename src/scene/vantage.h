// Addresses as a running object sees them, for wiring and for <tenon/address.h>.
#pragma once

#include "scene/target.h"

typedef struct tn_vantage {
    tn_world *world;
    tn_object self, other; // Either may be null, or gone.
    tn_value value;        // What the event carries.
} tn_vantage;

// What follows "self" or "self/" at the start of a path, for that word. NULL if it starts
// otherwise.
const char *tn_path_after(const char *path, const char *word);
bool tn_see_object(const tn_vantage *from, const char *path, tn_target *target);
bool tn_see_address(const tn_vantage *from, const tn_address *address, tn_target *target);

// The address's field, or for one axis, a float with that field's name and range.
tn_field tn_addressed_field(const tn_address *address);
// The addressed part of a whole value.
tn_value tn_addressed_part(const tn_address *address, tn_value whole);
// Writes what was computed, kept within the field's range. A position that `glides` is not a
// teleport.
bool tn_write_computed(const tn_address *address, tn_target target, tn_value value, bool glides);
// The same value as another world would hold it. An object becomes null.
tn_value tn_carry_value(tn_value value, const tn_world *from, tn_world *to);

static inline bool tn_is_number(tn_kind kind)
{
    return kind == TN_KIND_INT || kind == TN_KIND_FLOAT;
}

// It has values in between.
static inline bool tn_is_quantity(tn_kind kind)
{
    return tn_is_number(kind) || tn_kind_axes(kind);
}

static inline double tn_number_of(tn_value value)
{
    return value.kind == TN_KIND_INT ? (double)value.as.integer : (double)value.as.number;
}

// `a` times `a_share` plus `b` times `b_share`, in the kind of `a`. Both are quantities.
tn_value tn_weigh_values(tn_value a, double a_share, tn_value b, double b_share);
