// Whole files. On failure these return false and leave the reason in errno.
#pragma once

#include "base/path.h"
#include "base/text.h"

#include <sys/types.h>

// Appends a regular file to `bytes`. One larger than `limit` fails with EFBIG before it is read.
bool tn_read_file(const char *path, size_t limit, tn_text *bytes);
// Writes beside `path` and renames, so that a reader sees the old file or the new one, whole.
// A device or a pipe, such as /dev/stdout, is written in place.
bool tn_write_file(const char *path, const void *bytes, size_t size);
// Writes to an open descriptor, going on after an interruption or a partial write.
bool tn_write_all(int file, const void *bytes, size_t size);

// Makes the folders above `path`.
bool tn_make_way(const char *path, mode_t mode);
// Writes the path of this program's file.
bool tn_find_own_program(char path[static PATH_MAX]);

// The two halves of tn_write_file, so that several files can be written before any is replaced.
// All zeros is one with nothing to do.
typedef struct tn_staged_file {
    char path[PATH_MAX], beside[PATH_MAX];
} tn_staged_file;

bool tn_stage_file(const char *path, const void *bytes, size_t size, tn_staged_file *staged);
bool tn_commit_file(tn_staged_file *staged);
void tn_discard_file(tn_staged_file *staged);
