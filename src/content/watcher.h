// Notices when the files that a tn_content has found change on the disk. It compares what `stat`
// says of each path, so it sees a file that was written, renamed into place, or deleted.
#pragma once

#include "base/array.h"

#include <tenon/content.h>

typedef struct tn_watched {
    const char *path;
    uint64_t stamp;
    bool changed;
} tn_watched;

typedef struct tn_watcher {
    const tn_allocator *allocator;
    tn_content *content;
    tn_array(tn_watched) files;
    int64_t since; // A file that is new to it counts as changed if that happened after this.
} tn_watcher;

// Start it before the files are read.
tn_watcher tn_watcher_start(tn_content *content, const tn_allocator *allocator);
void tn_watcher_free(tn_watcher *watcher);
// Looks at every file, and sets `changed` on those that are not as they were at the last look.
// True if there was one. Clearing it is left to the caller.
bool tn_watcher_look(tn_watcher *watcher);
// The files are about to be read, so what has happened to them so far will be seen.
void tn_watcher_expect_reads(tn_watcher *watcher);
