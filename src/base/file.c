#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with(int reason)
{
    errno = reason;
    return false;
}

// Closes the file, and keeps the reason for the first failure.
static bool finish(int file, bool ok)
{
    int reason = errno;
    bool closed = close(file) == 0;
    return ok ? closed : fail_with(reason);
}

static bool read_all(int file, size_t limit, tn_text *bytes)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode))
        return fail_with(S_ISDIR(status.st_mode) ? EISDIR : EINVAL);
    size_t left = (size_t)status.st_size;
    if (left > limit)
        return fail_with(EFBIG);
    if (!tn_text_reserve(bytes, left))
        return fail_with(ENOMEM);
    size_t length = bytes->length;
    while (left) {
        ssize_t got = read(file, bytes->bytes + length, left);
        if (got < 0 && errno == EINTR)
            continue;
        if (got < 0) {
            bytes->bytes[bytes->length] = '\0';
            return false;
        }
        if (got == 0)
            break;
        length += (size_t)got;
        left -= (size_t)got;
    }
    bytes->length = length;
    bytes->bytes[length] = '\0';
    return true;
}

bool tn_read_file(const char *path, size_t limit, tn_text *bytes)
{
    // Opening a pipe would otherwise wait for a writer.
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    return file >= 0 && finish(file, read_all(file, limit, bytes));
}

bool tn_write_all(int file, const void *start, size_t size)
{
    const char *bytes = start;
    while (size) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

// `old` is the file that is replaced, or NULL.
static bool write_beside(tn_staged_file *staged, const struct stat *old, const void *bytes,
                         size_t size)
{
    const char *path = staged->path;
    char beside[PATH_MAX];
    int file = -1;
    for (int attempt = 0; file < 0; attempt++) {
        if (snprintf(beside, sizeof beside, "%s.%d-%d.tmp", path, (int)getpid(), attempt) >=
            PATH_MAX)
            return fail_with(ENAMETOOLONG);
        file = open(beside, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && (errno != EEXIST || attempt == 1000))
            return false;
    }
    // Some file systems have no permissions to keep, so a refusal is no fault.
    if (old)
        fchmod(file, old->st_mode & 0777);
    if (finish(file, tn_write_all(file, bytes, size) && fdatasync(file) == 0))
        return memcpy(staged->beside, beside, sizeof beside);
    int reason = errno;
    unlink(beside);
    return fail_with(reason);
}

bool tn_stage_file(const char *path, const void *bytes, size_t size, tn_staged_file *staged)
{
    struct stat old;
    *staged->beside = '\0';
    // A link stays a link, and a file that is read-only stays as it is.
    if (stat(path, &old) == 0)
        return access(path, W_OK) == 0 && realpath(path, staged->path) &&
               write_beside(staged, &old, bytes, size);
    if (errno != ENOENT)
        return false;
    snprintf(staged->path, sizeof staged->path, "%s", path);
    return write_beside(staged, NULL, bytes, size);
}

bool tn_commit_file(tn_staged_file *staged)
{
    bool done = !*staged->beside || rename(staged->beside, staged->path) == 0;
    if (done)
        *staged->beside = '\0';
    tn_discard_file(staged);
    return done;
}

void tn_discard_file(tn_staged_file *staged)
{
    int reason = errno;
    if (*staged->beside)
        unlink(staged->beside);
    *staged->beside = '\0';
    errno = reason;
}

static bool replace(const char *path, const void *bytes, size_t size)
{
    tn_staged_file staged;
    return tn_stage_file(path, bytes, size, &staged) && tn_commit_file(&staged);
}

static bool is_open_as(FILE *stream, const struct stat *file)
{
    struct stat status;
    return fstat(fileno(stream), &status) == 0 && status.st_dev == file->st_dev &&
           status.st_ino == file->st_ino;
}

bool tn_write_file(const char *path, const void *bytes, size_t size)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT && replace(path, bytes, size);
    // When output is redirected, /dev/stdout is a regular file that must not be replaced.
    FILE *stream = is_open_as(stdout, &old) ? stdout : is_open_as(stderr, &old) ? stderr : NULL;
    if (stream)
        return fflush(stream) == 0 && tn_write_all(fileno(stream), bytes, size);
    if (!S_ISREG(old.st_mode)) {
        int file = open(path, O_WRONLY | O_CLOEXEC);
        return file >= 0 && finish(file, tn_write_all(file, bytes, size));
    }
    return replace(path, bytes, size);
}

bool tn_make_way(const char *path, mode_t mode)
{
    char folder[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%s", path) >= PATH_MAX)
        return fail_with(ENAMETOOLONG);
    for (char *slash = folder; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(folder, mode) != 0 && errno != EEXIST)
            return false;
    }
    return true;
}

bool tn_find_own_program(char path[static PATH_MAX])
{
    return realpath("/proc/self/exe", path);
}
