#include "content/folder.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wctype.h>

bool tn_folder_open(tn_folder *folder, const char *path)
{
    struct stat status;
    if (!realpath(path, folder->root) || stat(folder->root, &status) != 0)
        return false;
    if (!S_ISDIR(status.st_mode)) {
        errno = ENOTDIR;
        return false;
    }
    folder->letters = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return true;
}

void tn_folder_close(tn_folder *folder)
{
    if (folder->letters)
        freelocale(folder->letters);
}

// Appends "/" and a segment to a buffer of PATH_MAX bytes. False if it does not fit.
static bool append(char *path, const char *segment, size_t length)
{
    size_t used = strlen(path);
    if (used + length + 2 > PATH_MAX)
        return false;
    path[used] = '/';
    memcpy(path + used + 1, segment, length);
    path[used + 1 + length] = '\0';
    return true;
}

// Follows `name` from `path` as text alone, so that ".." cannot back out through a link.
static tn_presence follow(char *path, const char *name)
{
    while (*name) {
        size_t length = strcspn(name, "/\\");
        if (length == 2 && !strncmp(name, "..", 2)) {
            char *slash = strrchr(path, '/');
            if (!slash)
                return TN_ABOVE;
            *slash = '\0';
        } else if (length > 1 || (length == 1 && *name != '.')) {
            if (!append(path, name, length))
                return TN_ABSENT;
        }
        name += length + (name[length] != '\0');
    }
    return TN_PRESENT;
}

static uint32_t lower_case(const tn_folder *folder, uint32_t letter)
{
    if (letter < 0x80 || !folder->letters)
        return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
    return towlower_l(letter, folder->letters);
}

static bool same_but_case(const tn_folder *folder, const char *a, const char *b)
{
    const char *a_end = a + strlen(a), *b_end = b + strlen(b);
    while (a < a_end && b < b_end) {
        if (lower_case(folder, tn_utf8_next(&a, a_end)) !=
            lower_case(folder, tn_utf8_next(&b, b_end)))
            return false;
    }
    return a == a_end && b == b_end;
}

// Appends the entry of `path` that matches `segment` but for case. Of several it takes the first in
// byte order, because the order of a listing differs between file systems.
static bool append_other_case(const tn_folder *folder, char *path, const char *segment)
{
    DIR *listing = opendir(path);
    if (!listing)
        return false;
    char best[NAME_MAX + 1] = "";
    for (const struct dirent *item; (item = readdir(listing));) {
        if (same_but_case(folder, item->d_name, segment) &&
            (!*best || strcmp(item->d_name, best) < 0))
            memcpy(best, item->d_name, strlen(item->d_name) + 1);
    }
    closedir(listing);
    return *best && append(path, best, strlen(best));
}

// Where `path` is from the root, or NULL if it is elsewhere.
static const char *inside(const tn_folder *folder, const char *path)
{
    size_t length = strcmp(folder->root, "/") != 0 ? strlen(folder->root) : 0;
    if (strncmp(path, folder->root, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

// Moves `path` to one of its entries, through a link if it is one.
static tn_presence descend(const tn_folder *folder, char *path, const char *segment,
                           bool *case_differs)
{
    size_t parent = strlen(path);
    struct stat status;
    if (!append(path, segment, strlen(segment)))
        return TN_ABSENT;
    if (lstat(path, &status) != 0) {
        path[parent] = '\0';
        if (!append_other_case(folder, path, segment))
            return TN_ABSENT;
        *case_differs = true;
    }
    char real[PATH_MAX];
    if (!realpath(path, real))
        return TN_ABSENT;
    memcpy(path, real, strlen(real) + 1);
    return inside(folder, path) ? TN_PRESENT : TN_LINKED_OUT;
}

static bool starts_with_drive(const char *name)
{
    int letter = name[0] | 0x20;
    return letter >= 'a' && letter <= 'z' && name[1] == ':' && (name[2] == '/' || name[2] == '\\');
}

tn_presence tn_folder_look(const tn_folder *folder, const char *base, const char *name,
                           bool is_folder, tn_folder_entry *entry)
{
    char wanted[PATH_MAX] = "";
    tn_presence presence = starts_with_drive(name) ? TN_ABOVE : follow(wanted, base);
    if (presence == TN_PRESENT)
        presence = follow(wanted, name);

    char path[PATH_MAX];
    memcpy(path, folder->root, strlen(folder->root) + 1);
    entry->case_differs = false;
    char *rest = NULL;
    for (const char *segment = strtok_r(wanted, "/", &rest); segment && presence == TN_PRESENT;
         segment = strtok_r(NULL, "/", &rest))
        presence = descend(folder, path, segment, &entry->case_differs);
    if (presence != TN_PRESENT)
        return presence;

    struct stat status;
    const char *found = inside(folder, path);
    if (!found || stat(path, &status) != 0 ||
        !(is_folder ? S_ISDIR(status.st_mode) : S_ISREG(status.st_mode)))
        return TN_ABSENT;
    memcpy(entry->path, found, strlen(found) + 1);
    return TN_PRESENT;
}

static int is_visible(const struct dirent *item)
{
    return item->d_name[0] != '.';
}

static int in_byte_order(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

void tn_folder_suggest(const tn_folder *folder, const char *base, const char *name,
                       tn_suggestion *suggestion)
{
    char path[PATH_MAX];
    tn_folder_entry parent;
    snprintf(path, sizeof path, "%.*s", (int)(tn_path_leaf(name) - name), name);
    if (tn_folder_look(folder, base, path, true, &parent) != TN_PRESENT)
        return;
    memcpy(path, folder->root, strlen(folder->root) + 1);
    struct dirent **items;
    int count = append(path, parent.path, strlen(parent.path))
                    ? scandir(path, &items, is_visible, in_byte_order)
                    : -1;
    if (count < 0)
        return;
    for (int i = 0; i < count; i++) {
        if (strcmp(items[i]->d_name, suggestion->wrong) != 0)
            tn_suggest(suggestion, items[i]->d_name);
        free(items[i]);
    }
    free(items);
}
