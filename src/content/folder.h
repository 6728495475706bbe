// The game's folder on disk. Nothing outside it is ever found.
#pragma once

#include "base/name.h"
#include "base/path.h"

#include <locale.h>

typedef struct tn_folder {
    char root[PATH_MAX]; // Absolute, with no links.
    locale_t letters;    // Knows the case of letters beyond ASCII. May be null.
} tn_folder;

typedef enum tn_presence {
    TN_PRESENT,
    TN_ABSENT,
    TN_ABOVE,      // ".." or a drive letter leads out of the folder.
    TN_LINKED_OUT, // A link does.
} tn_presence;

typedef struct tn_folder_entry {
    char path[PATH_MAX]; // From the root, with no links. The root itself is "".
    bool case_differs;
} tn_folder_entry;

// False, with the reason in errno.
bool tn_folder_open(tn_folder *folder, const char *path);
void tn_folder_close(tn_folder *folder);

// Looks for `name` from `base`, which is a path from the root, as a folder or as a regular file.
tn_presence tn_folder_look(const tn_folder *folder, const char *base, const char *name,
                           bool is_folder, tn_folder_entry *entry);
// Offers the names that lie where the absent `name` would be.
void tn_folder_suggest(const tn_folder *folder, const char *base, const char *name,
                       tn_suggestion *suggestion);
