// Visits what is in a folder, in the order of the names.
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

typedef struct tn_walk tn_walk;

// Links are not followed. `name` is the end of `path`, from the root. False ends the walk.
typedef bool tn_walk_visitor(tn_walk *walk, const char *path, const char *name, mode_t mode);

struct tn_walk {
    tn_walk_visitor *visit;
    void *context;
    bool prune; // `visit` sets it to stay out of the folder that it was given.
    int fault;  // The errno that ended the walk, if any.
};

bool tn_walk_folder(tn_walk *walk, const char *root);
