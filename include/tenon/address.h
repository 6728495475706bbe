// Values by address, such as "player.Health.current" or "self.position.y", for components that a
// designer points at other objects. The object is looked for from `self`, as a reference is.
// "../Health.current" is of the parent of `self`.
//
// `tenon check` verifies a string field that says what it holds:
//
//     .asset = "number address"     the address of a number to read
//     .asset = "writable address"   the address of a number, vector, rotation or colour to write
//     .asset = "value"              values for the component's writable address
//     .asset = "pattern"            text for tn_format_at
//
// These functions give false with no error when the object or its component is not there, since
// objects come and go. A malformed address is an error. They belong to the game's thread.
#pragma once

#include <tenon/world.h>

TN_API_BEGIN

// One axis is a float. Only numbers, booleans, vectors, rotations, colours and strings are read. A
// string is `world`'s: see strings.h.
bool tn_read_at(tn_world *world, tn_object self, const char *address, tn_value *value);
// Keeps numbers within the field's range. A position is moved to, not teleported to. A value of
// another kind is an error.
bool tn_write_at(tn_world *world, tn_object self, const char *address, tn_value value);
// Reads `text` as a value for that address. Text that does not fit is an error.
bool tn_parse_at(tn_world *world, const char *address, const char *text, tn_value *value);
// Replaces each "{address}" with its value, or with nothing while that is not there. A number has
// up to two decimals; "{address|0}" gives it that many, and "{address|clock}" minutes and seconds.
// "{{" and "}}" are braces. The result is `world`'s, as that of tn_string_make is.
tn_string tn_format_at(tn_world *world, tn_object self, const char *pattern);

// From `a` at 0 to `b` at 1, axis by axis. Kinds that have no values in between give `a` below 1.
tn_value tn_value_mix(tn_value a, tn_value b, float t);

TN_API_END
