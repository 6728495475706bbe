// Content: finding a game's files, and loading them as assets. The service `tn_content`.
//
// A path from the game's folder, such as "art/fence.glb", names a file everywhere here. The kinds
// "model", "texture", "audio", "music" and "data" are built in; media.h has their types.
// Any thread may call any function but create and destroy.
#pragma once

#include <tenon/media.h>
#include <tenon/world.h>

TN_API_BEGIN

#define TN_MAX_FILE_SIZE ((size_t)512 << 20)

typedef struct tn_content tn_content;

typedef struct tn_content_def {
    const char *folder; // The game's folder. NULL: the working folder.
    tn_diagnostics *diagnostics;
    const tn_allocator *allocator;
} tn_content_def;

// NULL, with an error, when the folder cannot be opened.
tn_content *tn_content_create(const tn_content_def *def);
// Unloads everything.
void tn_content_destroy(tn_content *content);
// The game's folder as an absolute path with no links.
const char *tn_content_folder(const tn_content *content);

// A file that something asks for. Only `name` is needed to find it, and `kind` to load it.
typedef struct tn_request {
    const char *kind;            // Picks the search paths and the loader.
    const char *name;            // As its author wrote it, or a path that tn_content_find gave.
    const char *from;            // The path of the file that wrote the name. NULL: none.
    tn_location at;              // Where errors are reported.
    tn_diagnostics *diagnostics; // NULL: the content's own.
} tn_request;

// Adds the folder `name` to the search paths of `kind`, or of all kinds for NULL.
// A folder that is missing is an error.
bool tn_content_add_path(tn_content *content, const tn_request *folder);

// The path of a file. A name with a leading '/' starts at the game's folder. Any other is tried
// beside `from`, then at the game's folder, then on the search paths. '\' counts as '/', and a
// match that differs only in letter case is a warning. A file that is missing or outside the game's
// folder is an error, and gives NULL.
// One file always gives the same pointer, and the content owns it until it is destroyed.
const char *tn_content_find(tn_content *content, const tn_request *request);

// A handle to a loaded asset. All zeros is null. It goes stale when the asset is unloaded, and no
// other asset ever has the same handle, so it can be the key of what was made from the asset.
typedef struct tn_loaded {
    uint32_t index, generation;
} tn_loaded;

// Finds and loads an asset. On failure these report an error and give the null handle.
tn_loaded tn_content_load(tn_content *content, const char *kind, const char *name);
tn_loaded tn_content_request(tn_content *content, const tn_request *request);
// Loads an asset field of `component` through the world's tn_content, and reports errors at that
// component. The asset is shared even with `preserve` off. An empty field gives the null handle and
// no error. From the world's thread.
tn_loaded tn_load_asset(tn_world *world, tn_ref component, const char *kind, tn_asset asset);

// With `preserve` on, as it starts, a second load gives the same asset and reads no file. With it
// off, each load gives a private copy.
void tn_content_set_preserve(tn_content *content, bool preserve);

// The asset, which the content owns until it is unloaded. NULL when the handle is null or stale, or
// the asset is of another kind.
const void *tn_content_get(tn_content *content, tn_loaded asset, const char *kind);
const tn_model *tn_content_model(tn_content *content, tn_loaded asset);
const tn_image *tn_content_image(tn_content *content, tn_loaded asset);
const tn_sound *tn_content_sound(tn_content *content, tn_loaded asset);
const tn_data *tn_content_data(tn_content *content, tn_loaded asset);

// These free the data, which no other thread may be using. False if the handle was null or stale.
bool tn_content_unload(tn_content *content, tn_loaded asset);
void tn_content_unload_all(tn_content *content);

// What a loader is given. All of it lasts until the loader returns, and is its thread's.
typedef struct tn_load {
    tn_content *content;
    const char *path;
    tn_data file;
    tn_location at; // Of what asked for the asset.
    tn_diagnostics *diagnostics;
    const tn_allocator *allocator;
    void *context; // The loader's.
} tn_load;

typedef struct tn_loader {
    const char *kind;
    const char *extensions; // Such as "tmx tsx". NULL: any file.
    // Returns the asset, or NULL after reporting why not. It runs on the thread that asked, perhaps
    // on several at once, and may load other assets.
    const void *(*load)(tn_load *load);
    // Optional: releases whatever did not come from tn_load_alloc.
    void (*unload)(void *context, const void *asset);
    void *context;
} tn_loader;

// Copies the loader. The latest one that fits a file's kind and extension is used.
bool tn_content_add_loader(tn_content *content, const tn_loader *loader);
// True if some loader makes that kind.
bool tn_content_has_loader(tn_content *content, const char *kind);

// These two take the loader's own `load`, never NULL.
// Zeroed memory that is freed with the asset. NULL, with an error, when there is none.
void *tn_load_alloc(tn_load *load, size_t size);
// Reports "cannot load 'PATH': ..." at the line that asked for the asset. Returns NULL.
void *tn_load_fail(tn_load *load, const char *format, ...) TN_PRINTF(2, 3);

TN_API_END
