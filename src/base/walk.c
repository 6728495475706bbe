#include "base/walk.h"

#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int is_child(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int by_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool stop(tn_walk *walk)
{
    walk->fault = errno;
    return false;
}

static bool descend(tn_walk *walk, const char *folder, size_t root_length)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_child, by_bytes);
    if (count < 0)
        return stop(walk);
    bool going = true;
    for (int i = 0; going && i < count; i++) {
        char path[PATH_MAX];
        struct stat status;
        walk->prune = false;
        if (!tn_join_path(path, folder, entries[i]->d_name) || lstat(path, &status) != 0)
            going = stop(walk);
        else if ((going = walk->visit(walk, path, path + root_length + 1, status.st_mode)) &&
                 S_ISDIR(status.st_mode) && !walk->prune)
            going = descend(walk, path, root_length);
    }
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free((void *)entries);
    return going;
}

bool tn_walk_folder(tn_walk *walk, const char *root)
{
    return descend(walk, root, strlen(root));
}
