#include "content/watcher.h"

#include "base/index.h"
#include "base/path.h"
#include "content/renewal.h"

#include <limits.h>
#include <sys/stat.h>
#include <time.h>

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

void tn_watcher_expect_reads(tn_watcher *watcher)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    watcher->since = nanoseconds(now);
}

tn_watcher tn_watcher_start(tn_content *content, const tn_allocator *allocator)
{
    tn_watcher watcher = {allocator, content, {0}, 0};
    tn_watcher_expect_reads(&watcher);
    return watcher;
}

void tn_watcher_free(tn_watcher *watcher)
{
    tn_array_free(watcher->allocator, &watcher->files);
}

// 0 for whatever is not a file. `*changed_at` is a time that no tool can set back.
static uint64_t stamp_of(const tn_watcher *watcher, const char *path, int64_t *changed_at)
{
    char full[PATH_MAX];
    struct stat status;
    *changed_at = 0;
    if (!tn_join_path(full, tn_content_folder(watcher->content), path) ||
        stat(full, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    *changed_at = nanoseconds(status.st_ctim);
    uint32_t rest = tn_hash_with(tn_hash_with(0, status.st_ino), (uint64_t)status.st_size);
    rest = tn_hash_with(rest, (uint64_t)nanoseconds(status.st_mtim));
    return (uint64_t)*changed_at ^ (uint64_t)rest << 32;
}

bool tn_watcher_look(tn_watcher *watcher)
{
    bool any = false;
    int64_t changed_at;
    tn_each (file, &watcher->files) {
        uint64_t stamp = stamp_of(watcher, file->path, &changed_at);
        if (stamp != file->stamp)
            any = file->changed = true;
        file->stamp = stamp;
    }
    for (const char *path; (path = tn_content_found(watcher->content, watcher->files.count));) {
        tn_watched file = {path, stamp_of(watcher, path, &changed_at), false};
        file.changed = changed_at > watcher->since;
        if (!tn_array_push(watcher->allocator, &watcher->files, file))
            break;
        any |= file.changed;
    }
    return any;
}
