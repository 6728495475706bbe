#include "pack/parcel.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#define FORMAT_LINE "Tenon pack 2\n"

bool tn_parcel_fail(tn_parcel *parcel, const char *verb, const char *path)
{
    parcel->machine_failed = true;
    return tn_error(parcel->diagnostics, TN_NOWHERE, "cannot-pack", "cannot %s '%s': %s", verb,
                    path, strerror(errno));
}

bool tn_parcel_walk(tn_parcel *parcel, tn_walk walk, const char *root)
{
    bool done = tn_walk_folder(&walk, root);
    errno = walk.fault;
    return done || (walk.fault && tn_parcel_fail(parcel, "read", root));
}

static void add_line(tn_text *manifest, const char *name, const void *bytes, size_t size)
{
    tn_text_printf(manifest, "%s\t%016" PRIx64 "\n", name, (uint64_t)XXH64(bytes, size, 0));
}

// Of the folder that is to be replaced.
typedef struct inspection {
    tn_parcel *parcel;
    tn_text manifest, line;
    struct timespec sealed;
} inspection;

static bool has_line(const tn_text *manifest, const tn_text *line)
{
    return !line->failed && strstr(tn_text_get(manifest), tn_text_get(line));
}

static bool is_listed(inspection *old, const char *name, char end)
{
    tn_text_clear(&old->line);
    tn_text_printf(&old->line, "\n%s%c", name, end);
    return has_line(&old->manifest, &old->line);
}

static bool was_packed(tn_walk *walk, const char *path, const char *name, mode_t mode)
{
    inspection *old = walk->context;
    return S_ISDIR(mode) || is_listed(old, name, '\t') || is_listed(old, name, '\n') ||
           tn_error(old->parcel->diagnostics, TN_NOWHERE, "would-overwrite",
                    "'%s' was not written by pack, and would be lost; choose another folder", path);
}

// Makes `line` what a manifest would have for the file or the link as it is now.
static bool describe(tn_text *line, const char *path, const char *name, mode_t mode)
{
    char target[PATH_MAX];
    tn_text bytes = {0};
    ssize_t length = S_ISLNK(mode) ? readlink(path, target, sizeof target) : 0;
    if (length > 0)
        tn_text_add_bytes(&bytes, target, (size_t)length);
    bool read = length > 0 || tn_read_file(path, SIZE_MAX / 2, &bytes);
    tn_text_clear(line);
    tn_text_add_char(line, '\n');
    add_line(line, name, tn_text_get(&bytes), bytes.length);
    tn_text_free(&bytes);
    return read;
}

static bool is_older(const char *path, struct timespec than)
{
    struct stat status;
    return lstat(path, &status) == 0 &&
           (status.st_mtim.tv_sec != than.tv_sec ? status.st_mtim.tv_sec < than.tv_sec
                                                 : status.st_mtim.tv_nsec <= than.tv_nsec);
}

// These are nobody's own work, and a script may well sign or compress them after each pack.
static bool is_binary(const char *name)
{
    return strcmp(name, "play") == 0 || tn_starts_with(name, "lib/");
}

static bool holds_no_edit(tn_walk *walk, const char *path, const char *name, mode_t mode)
{
    inspection *old = walk->context;
    if (!was_packed(walk, path, name, mode))
        return false;
    // Where there is no hash, as in format 1, the time has to tell.
    if (S_ISDIR(mode) || is_binary(name) ||
        (is_listed(old, name, '\n') && is_older(path, old->sealed)))
        return true;
    if (!describe(&old->line, path, name, mode))
        return tn_parcel_fail(old->parcel, "read", path);
    return has_line(&old->manifest, &old->line) || has_line(&old->parcel->manifest, &old->line) ||
           tn_error(old->parcel->diagnostics, TN_NOWHERE, "would-overwrite",
                    "'%s' was changed after it was packed, and that would be lost; copy it into "
                    "the game, delete it, or choose another folder",
                    path);
}

static bool may_replace(tn_parcel *parcel, tn_walk_visitor *judge)
{
    if (access(parcel->destination, F_OK) != 0)
        return true;
    inspection old = {.parcel = parcel};
    char manifest[PATH_MAX];
    struct stat status;
    if (tn_join_path(manifest, parcel->destination, TN_MANIFEST) && stat(manifest, &status) == 0 &&
        tn_read_file(manifest, SIZE_MAX / 2, &old.manifest))
        old.sealed = status.st_mtim;
    bool may =
        tn_parcel_walk(parcel, (tn_walk){.visit = judge, .context = &old}, parcel->destination);
    tn_text_free(&old.manifest);
    tn_text_free(&old.line);
    return may;
}

static bool resolve_destination(tn_parcel *parcel, const char *destination)
{
    if (realpath(destination, parcel->destination))
        return true;
    size_t length = strlen(destination);
    while (length > 1 && destination[length - 1] == '/')
        length--;
    return errno == ENOENT &&
           snprintf(parcel->destination, PATH_MAX, "%.*s", (int)length, destination) < PATH_MAX &&
           tn_make_way(parcel->destination, 0777);
}

bool tn_parcel_open(tn_parcel *parcel, const char *destination, const char *entry,
                    tn_diagnostics *diagnostics)
{
    *parcel = (tn_parcel){.diagnostics = diagnostics};
    if (!resolve_destination(parcel, destination))
        return tn_parcel_fail(parcel, "write", destination);
    if (!may_replace(parcel, was_packed))
        return false;
    char draft[PATH_MAX];
    errno = ENAMETOOLONG;
    if (snprintf(draft, sizeof draft, "%s.%d.tmp", parcel->destination, (int)getpid()) >=
            PATH_MAX ||
        mkdir(draft, 0777) != 0 || !realpath(draft, parcel->draft))
        return tn_parcel_fail(parcel, "write", destination);
    tn_text_printf(&parcel->manifest, FORMAT_LINE "%s\n", entry);
    return true;
}

static bool place(const tn_parcel *parcel, const char *name, char path[static PATH_MAX])
{
    return tn_join_path(path, parcel->draft, name) && tn_make_way(path, 0777);
}

bool tn_parcel_add_folder(tn_parcel *parcel, const char *name)
{
    char path[PATH_MAX];
    tn_text_printf(&parcel->manifest, "%s\n", name);
    return (place(parcel, name, path) && (mkdir(path, 0777) == 0 || errno == EEXIST)) ||
           tn_parcel_fail(parcel, "write", name);
}

static bool let_run(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) == 0;
}

static bool store(tn_parcel *parcel, const char *name, const tn_text *bytes, bool executable)
{
    char path[PATH_MAX];
    parcel->bytes += bytes->length;
    errno = ENOMEM;
    return (!bytes->failed && place(parcel, name, path) &&
            tn_write_file(path, tn_text_get(bytes), bytes->length) &&
            (!executable || let_run(path))) ||
           tn_parcel_fail(parcel, "write", name);
}

bool tn_parcel_add(tn_parcel *parcel, const char *name, const tn_text *bytes, bool executable)
{
    add_line(&parcel->manifest, name, tn_text_get(bytes), bytes->length);
    return store(parcel, name, bytes, executable);
}

bool tn_parcel_add_copy(tn_parcel *parcel, const char *name, const char *source, tn_text *bytes)
{
    tn_text_clear(bytes);
    return tn_read_file(source, SIZE_MAX / 2, bytes) ? tn_parcel_add(parcel, name, bytes, false)
                                                     : tn_parcel_fail(parcel, "read", source);
}

bool tn_parcel_add_link(tn_parcel *parcel, const char *name, const char *target)
{
    char path[PATH_MAX];
    add_line(&parcel->manifest, name, target, strlen(target));
    return (place(parcel, name, path) && symlink(target, path) == 0) ||
           tn_parcel_fail(parcel, "write", name);
}

bool tn_parcel_seal(tn_parcel *parcel)
{
    tn_text_add(&parcel->manifest, TN_MANIFEST "\n");
    return store(parcel, TN_MANIFEST, &parcel->manifest, false);
}

bool tn_parcel_deliver(tn_parcel *parcel)
{
    const char *from = parcel->draft, *to = parcel->destination;
    return rename(from, to) == 0 ||
           (may_replace(parcel, holds_no_edit) &&
            (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_EXCHANGE) == 0 ||
             tn_parcel_fail(parcel, "replace", to)));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void tn_parcel_close(tn_parcel *parcel)
{
    if (*parcel->draft)
        nftw(parcel->draft, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    tn_text_free(&parcel->manifest);
}
