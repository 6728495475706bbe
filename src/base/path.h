// Paths as text. Those that give false leave the reason in errno.
#pragma once

#include <limits.h>
#include <stdbool.h>

// Writes "folder/name".
bool tn_join_path(char path[static PATH_MAX], const char *folder, const char *name);
// What follows the last '/' or '\'.
const char *tn_path_leaf(const char *path);
// True if the extension of `path` is one of `words`, in any case.
bool tn_path_has_extension(const char *path, const char *words);
