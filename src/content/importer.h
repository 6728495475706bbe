// Assimp's importer, for C. Its own C interface keeps errors in a global and has no way to ask
// whether a file exists without opening it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct aiScene;

typedef struct tn_import {
    const char *name;
    unsigned steps; // aiPostProcessSteps
    void *context;
    // The only way in which Assimp reaches files. What `open` gives must last until the end.
    bool (*exists)(void *context, const char *name);
    const void *(*open)(void *context, const char *name, size_t *size);
    // One of these two is called. What it is given lasts until it returns.
    void (*loaded)(void *context, const struct aiScene *scene);
    void (*failed)(void *context, const char *reason);
} tn_import;

void tn_import_run(const tn_import *import);

#ifdef __cplusplus
}
#endif
