// Everything in Tenon::core, which needs nothing but libc.
//
// These conventions hold in all of Tenon's headers, unless a comment there says otherwise.
//
// Ownership
// - What tn_X_create gives is yours, until you pass it to tn_X_destroy. Any other pointer that is
//   returned is not yours to free, and lasts as long as the function's first argument does.
// - Definitions, text and arrays are copied or used within the call. These are borrowed, and must
//   outlive whatever they are given to: allocators, whatever was created, types and subsystems,
//   each `context`, and the `file` of a tn_location.
// - A handle, such as a tn_object, is plain bytes. All zeros is null, and a stale one is safe.
// - Start a tn_X from tn_default_X where there is one, and otherwise from zeros.
//
// Errors
// - A function that fails gives false, NULL or a null handle. It adds the reason to the diagnostics
//   that it is given, or else to those of its first argument. Nothing aborts.
// - To read or look for what is not there is no error. It gives the same, or 0, or "".
// - The first argument may be NULL, as after a failed create or for a service that is absent, and
//   the call then does nothing. NULL for another pointer fails, unless the call can do without it,
//   as it can without most outputs.
//
// Threads
// - A function belongs to the thread that uses its first argument: one at a time, with no lock.
//   A callback runs on the thread that caused it.
// - A function of plain values, and every tn_default_X, is for any thread.
#pragma once

#include <tenon/bytes.h>
#include <tenon/change.h>
#include <tenon/clock.h>
#include <tenon/component.h>
#include <tenon/diagnostics.h>
#include <tenon/event.h>
#include <tenon/game.h>
#include <tenon/history.h>
#include <tenon/input.h>
#include <tenon/input_sources.h>
#include <tenon/jobs.h>
#include <tenon/lookup.h>
#include <tenon/math.h>
#include <tenon/memory.h>
#include <tenon/migration.h>
#include <tenon/object.h>
#include <tenon/pool.h>
#include <tenon/query.h>
#include <tenon/registry.h>
#include <tenon/screen.h>
#include <tenon/service.h>
#include <tenon/slots.h>
#include <tenon/snapshot.h>
#include <tenon/strings.h>
#include <tenon/system.h>
#include <tenon/template.h>
#include <tenon/type.h>
#include <tenon/value.h>
#include <tenon/world.h>
