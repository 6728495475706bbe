#include "pack/parcel.h"

#include "base/file.h"
#include "base/walk.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FORMAT_LINE "Tenon pack 1\n"

bool tn_parcel_fail(tn_parcel *parcel, const char *verb, const char *path)
{
    parcel->machine_failed = true;
    return tn_error(parcel->diagnostics, TN_NOWHERE, "cannot-pack", "cannot %s '%s': %s", verb,
                    path, strerror(errno));
}

typedef struct inspection {
    tn_parcel *parcel;
    tn_text manifest, line;
} inspection;

static bool was_packed(tn_walk *walk, const char *path, const char *name, mode_t mode)
{
    inspection *old = walk->context;
    tn_text_clear(&old->line);
    tn_text_printf(&old->line, "\n%s\n", name);
    if (S_ISDIR(mode) ||
        (!old->line.failed && strstr(tn_text_get(&old->manifest), tn_text_get(&old->line))))
        return true;
    return tn_error(old->parcel->diagnostics, TN_NOWHERE, "would-overwrite",
                    "'%s' was not written by pack, and would be lost; choose another folder", path);
}

static bool may_replace(tn_parcel *parcel)
{
    inspection old = {.parcel = parcel};
    tn_walk walk = {.visit = was_packed, .context = &old};
    char manifest[PATH_MAX];
    if (tn_join_path(manifest, parcel->destination, TN_MANIFEST))
        tn_read_file(manifest, SIZE_MAX / 2, &old.manifest);
    bool may = tn_walk_folder(&walk, parcel->destination) || walk.fault == ENOENT;
    tn_text_free(&old.manifest);
    tn_text_free(&old.line);
    errno = walk.fault;
    return may || (walk.fault && tn_parcel_fail(parcel, "write", parcel->destination));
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
    if (!may_replace(parcel))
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

static bool place(tn_parcel *parcel, const char *name, char path[static PATH_MAX])
{
    tn_text_printf(&parcel->manifest, "%s\n", name);
    return tn_join_path(path, parcel->draft, name) && tn_make_way(path, 0777);
}

bool tn_parcel_add_folder(tn_parcel *parcel, const char *name)
{
    char path[PATH_MAX];
    return (place(parcel, name, path) && (mkdir(path, 0777) == 0 || errno == EEXIST)) ||
           tn_parcel_fail(parcel, "write", name);
}

static bool let_run(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) == 0;
}

bool tn_parcel_add(tn_parcel *parcel, const char *name, const tn_text *bytes, bool executable)
{
    char path[PATH_MAX];
    parcel->bytes += bytes->length;
    errno = ENOMEM;
    return (!bytes->failed && place(parcel, name, path) &&
            tn_write_file(path, tn_text_get(bytes), bytes->length) &&
            (!executable || let_run(path))) ||
           tn_parcel_fail(parcel, "write", name);
}

bool tn_parcel_add_copy(tn_parcel *parcel, const char *name, const char *source)
{
    tn_text bytes = {0};
    bool done = tn_read_file(source, SIZE_MAX / 2, &bytes)
                    ? tn_parcel_add(parcel, name, &bytes, false)
                    : tn_parcel_fail(parcel, "read", source);
    tn_text_free(&bytes);
    return done;
}

bool tn_parcel_add_link(tn_parcel *parcel, const char *name, const char *target)
{
    char path[PATH_MAX];
    return (place(parcel, name, path) && symlink(target, path) == 0) ||
           tn_parcel_fail(parcel, "write", name);
}

bool tn_parcel_seal(tn_parcel *parcel)
{
    // Placing it adds its own name, before it is written.
    return tn_parcel_add(parcel, TN_MANIFEST, &parcel->manifest, false);
}

bool tn_parcel_deliver(tn_parcel *parcel)
{
    const char *from = parcel->draft, *to = parcel->destination;
    return rename(from, to) == 0 ||
           (may_replace(parcel) && (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_EXCHANGE) == 0 ||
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
