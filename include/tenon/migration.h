// Migrations: code that carries a component, or a system's state, over from an older save.
//
//     static void purse_migrate(Purse *self, tn_migration *old)
//     {
//         tn_value dollars;
//         if (tn_old_value(old, "dollars", &dollars))
//             self->cents = (int32_t)(dollars.as.number * 100);
//     }
//
//     TN_COMPONENT(Purse, "Holds money.",
//         TN_FIELD(cents, "How much."),
//         TN_VERSION(1, TN_MIGRATE(purse_migrate)));
//
// It runs while the save is read, after the fields that still fit have been copied to `self`.
// An error that it reports refuses the save. `old` lasts until it returns.
#pragma once

#include <tenon/world.h>

TN_API_BEGIN

// The type's version number when the save was written.
uint32_t tn_old_version(const tn_migration *old);
// A field as it was saved. False if the save has none of that name. A field that is read here
// counts as carried over, and so is not reported.
bool tn_old_value(tn_migration *old, const char *field, tn_value *value);
// The same as a game file would spell it, which names an enum's choice. The text lasts until the
// next call. NULL if there is no such field.
const char *tn_old_text(tn_migration *old, const char *field);
// The type that it is for, for a function that serves several.
const tn_type *tn_migration_type(const tn_migration *old);
// For reading and making strings and lists, and nothing else.
tn_world *tn_migration_world(const tn_migration *old);

TN_API_END
