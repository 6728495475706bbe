// A folder that is written beside its destination, and takes its place only when it is whole.
#pragma once

#include "base/text.h"
#include "base/walk.h"

#include <limits.h>

// Its first line is the format, its second the game's first file, and the rest list what was
// packed. From format 2 on, a tab and a hash follow the name of each file and link.
#define TN_MANIFEST "tenon-pack.txt"

typedef struct tn_parcel {
    tn_diagnostics *diagnostics;
    char destination[PATH_MAX], draft[PATH_MAX];
    tn_text manifest;
    size_t bytes;        // Of all files so far.
    bool machine_failed; // The error was not the game's fault.
} tn_parcel;

// All of these report their errors. A `name` is a path inside the folder.

// The destination must be absent, empty, or a pack to which nobody has added.
bool tn_parcel_open(tn_parcel *parcel, const char *destination, const char *entry,
                    tn_diagnostics *diagnostics);
bool tn_parcel_add_folder(tn_parcel *parcel, const char *name);
bool tn_parcel_add(tn_parcel *parcel, const char *name, const tn_text *bytes, bool executable);
// Leaves the file in `bytes`.
bool tn_parcel_add_copy(tn_parcel *parcel, const char *name, const char *source, tn_text *bytes);
bool tn_parcel_add_link(tn_parcel *parcel, const char *name, const char *target);
// Writes the manifest, after which the draft can be run.
bool tn_parcel_seal(tn_parcel *parcel);
// Refuses to replace a file that was edited since it was packed, unless by one that is the same.
bool tn_parcel_deliver(tn_parcel *parcel);
// Removes the draft, or the pack that it replaced.
void tn_parcel_close(tn_parcel *parcel);
// As tn_walk_folder, and it reports a folder that cannot be read.
bool tn_parcel_walk(tn_parcel *parcel, tn_walk walk, const char *root);
// Reports that `path` could not be read or written, with the reason in errno. Returns false.
bool tn_parcel_fail(tn_parcel *parcel, const char *verb, const char *path);
