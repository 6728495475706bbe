#include "base/path.h"

#include "base/name.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool tn_join_path(char path[static PATH_MAX], const char *folder, const char *name)
{
    if (snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

const char *tn_path_leaf(const char *path)
{
    const char *leaf = path + strlen(path);
    while (leaf > path && leaf[-1] != '/' && leaf[-1] != '\\')
        leaf--;
    return leaf;
}

bool tn_path_has_extension(const char *path, const char *words)
{
    const char *dot = strrchr(tn_path_leaf(path), '.');
    return dot && tn_word_place(words, dot + 1, strlen(dot + 1)) >= 0;
}
