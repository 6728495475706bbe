// From a name, as an author wrote it, to the path of a file. The caller holds the content's lock.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/index.h"
#include "content/folder.h"

#include <tenon/content.h>

typedef struct tn_search_path {
    const char *kind; // NULL: every kind.
    const char *folder;
} tn_search_path;

typedef struct tn_found {
    tn_presence presence;
    const char *path; // When present. NULL even then if memory ran out.
    bool case_differs;
} tn_found;

typedef struct tn_answer {
    const char *kind, *from, *name;
    tn_found found;
} tn_answer;

typedef struct tn_paths {
    tn_folder folder;
    tn_arena arena;
    tn_array(const char *) texts;
    tn_index text_index;
    tn_array(tn_search_path) search;
    // What was found before, so that a name which many objects share costs no system call.
    tn_array(tn_answer) answers;
    tn_index answer_index;
    tn_array(const char *) found; // Each path once, for whoever watches the files.
    tn_index found_index;
} tn_paths;

// False, with the reason in errno.
bool tn_paths_open(tn_paths *paths, const char *folder, const tn_allocator *allocator);
void tn_paths_close(tn_paths *paths);

// A copy that lasts as long as `paths`, and is the same for equal texts. NULL when out of memory.
const char *tn_paths_intern(tn_paths *paths, const char *text);

// Paths and kinds are interned, so their addresses identify them.
static inline uint32_t tn_hash_path(const char *path)
{
    return tn_hash_with(0, (uintptr_t)path);
}

// True if a search has led to this file or folder.
bool tn_paths_have_found(const tn_paths *paths, const char *path);

// These follow content.h, and report to the request's diagnostics.
bool tn_paths_add(tn_paths *paths, const tn_request *request);
const char *tn_paths_find(tn_paths *paths, const tn_request *request);
// As tn_paths_find, but it reports nothing.
tn_found tn_paths_probe(tn_paths *paths, const tn_request *request);
// Makes the next search look at the disk again.
void tn_paths_forget(tn_paths *paths);
