// From a type's description to its tn_type_info. Every fault is reported at the declaration.
#pragma once

#include <tenon/registry.h>

tn_location tn_type_location(const tn_type *type);
// Never NULL.
const tn_member *tn_type_members(const tn_type *type);
// The bytes of the member that receives the need.
uint32_t tn_need_size(const tn_need *need);
// These report, and return false.
bool tn_type_fault(const tn_type *type, tn_diagnostics *diagnostics, const char *member,
                   const char *format, ...) TN_PRINTF(4, 5);
bool tn_type_out_of_memory(const tn_type *type, tn_diagnostics *diagnostics);

// Checks the type's name, size, base and interfaces: all that registering those relies on.
bool tn_check_outline(const tn_type *type, tn_diagnostics *diagnostics);
// Checks one member without regard to the others.
bool tn_check_member(const tn_type *type, const tn_member *member, tn_diagnostics *diagnostics);
// Joins the type's members to those of its registered base. NULL if they do not fit together.
tn_type_info *tn_flatten_type(tn_registry *registry, const tn_type *type,
                              tn_diagnostics *diagnostics);
