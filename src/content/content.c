// The table of loaders and the cache of assets. No loader runs while the lock is held.

#include "base/report.h"
#include "content/cache.h"
#include "content/loaders.h"

#include <errno.h>
#include <string.h>

static const void *load_data(tn_load *load)
{
    tn_data *data = tn_load_alloc(load, sizeof *data + load->file.size + 1);
    if (data)
        *data = (tn_data){memcpy(data + 1, load->file.bytes, load->file.size), load->file.size};
    return data;
}

static const tn_loader built_in_loaders[] = {
    {.kind = "model", .load = tn_load_model}, {.kind = "texture", .load = tn_load_image},
    {.kind = "audio", .load = tn_load_sound}, {.kind = "music", .load = tn_load_music},
    {.kind = "data", .load = load_data},
};

tn_content *tn_content_create(const tn_content_def *def)
{
    if (!def)
        return NULL;
    const char *folder = def->folder && *def->folder ? def->folder : ".";
    tn_content *content = tn_new(def->allocator, tn_content);
    if (!content || !tn_paths_open(&content->paths, folder, def->allocator)) {
        tn_error(def->diagnostics, TN_NOWHERE, "missing-file",
                 "cannot open the game's folder '%s': %s", folder,
                 strerror(content ? errno : ENOMEM));
        tn_delete(def->allocator, content);
        return NULL;
    }
    content->allocator = def->allocator;
    content->diagnostics = def->diagnostics;
    content->preserve = true;
    pthread_mutex_init(&content->lock, NULL);
    for (size_t i = 0; i < TN_COUNT_OF(built_in_loaders); i++) {
        if (!tn_content_add_loader(content, &built_in_loaders[i])) {
            tn_content_destroy(content);
            return NULL;
        }
    }
    return content;
}

void tn_content_destroy(tn_content *content)
{
    if (!content)
        return;
    tn_content_unload_all(content);
    tn_array_free(content->allocator, &content->slots);
    tn_array_free(content->allocator, &content->loaders);
    tn_index_free(content->allocator, &content->shared);
    tn_array_free(content->allocator, &content->ingredients);
    tn_index_free(content->allocator, &content->ingredient_index);
    tn_paths_close(&content->paths);
    pthread_mutex_destroy(&content->lock);
    tn_delete(content->allocator, content);
}

const char *tn_content_folder(const tn_content *content)
{
    return content ? content->paths.folder.root : "";
}

// Copies a request and fills in its diagnostics. False if it cannot be served.
static bool accept_request(const tn_content *content, const tn_request *given, tn_request *request)
{
    *request = given ? *given : (tn_request){0};
    if (!content)
        return tn_error(request->diagnostics, request->at, "missing-service",
                        "there is no tn_content to find files with");
    if (!request->diagnostics)
        request->diagnostics = content->diagnostics;
    return request->name ||
           tn_error(request->diagnostics, request->at, "bad-argument", "a file's name is NULL");
}

bool tn_content_add_path(tn_content *content, const tn_request *folder)
{
    tn_request request;
    if (!accept_request(content, folder, &request))
        return false;
    pthread_mutex_lock(&content->lock);
    bool added = tn_paths_add(&content->paths, &request);
    pthread_mutex_unlock(&content->lock);
    return added;
}

bool tn_content_has_found(tn_content *content, const char *path)
{
    pthread_mutex_lock(&content->lock);
    bool found = tn_paths_have_found(&content->paths, path);
    pthread_mutex_unlock(&content->lock);
    return found;
}

const char *tn_content_find(tn_content *content, const tn_request *request)
{
    tn_request accepted;
    if (!accept_request(content, request, &accepted))
        return NULL;
    pthread_mutex_lock(&content->lock);
    const char *path = tn_paths_find(&content->paths, &accepted);
    pthread_mutex_unlock(&content->lock);
    return path;
}

tn_found tn_content_probe(tn_content *content, const tn_request *request)
{
    pthread_mutex_lock(&content->lock);
    tn_found found = tn_paths_probe(&content->paths, request);
    pthread_mutex_unlock(&content->lock);
    return found;
}

bool tn_content_add_loader(tn_content *content, const tn_loader *loader)
{
    if (!content)
        return false;
    if (!loader || !loader->kind || !loader->load)
        return tn_error(content->diagnostics, TN_NOWHERE, "bad-argument",
                        "a loader needs a kind and a load function");
    pthread_mutex_lock(&content->lock);
    tn_loader copy = *loader;
    copy.kind = tn_paths_intern(&content->paths, loader->kind);
    if (loader->extensions)
        copy.extensions = tn_paths_intern(&content->paths, loader->extensions);
    bool added = copy.kind && (copy.extensions || !loader->extensions) &&
                 tn_array_push(content->allocator, &content->loaders, copy);
    pthread_mutex_unlock(&content->lock);
    return added || tn_report_no_memory(content->diagnostics);
}

// With a NULL path, any loader of that kind will do.
static tn_loader find_loader(const tn_content *content, const char *kind, const char *path)
{
    for (uint32_t i = content->loaders.count; kind && i-- > 0;) {
        const tn_loader *loader = &content->loaders.items[i];
        if (!strcmp(loader->kind, kind) &&
            (!path || !loader->extensions || tn_path_has_extension(path, loader->extensions)))
            return *loader;
    }
    return (tn_loader){0};
}

bool tn_content_has_loader(tn_content *content, const char *kind)
{
    if (!content)
        return false;
    pthread_mutex_lock(&content->lock);
    bool has = find_loader(content, kind, NULL).load != NULL;
    pthread_mutex_unlock(&content->lock);
    return has;
}

static void report_no_loader(const tn_content *content, const tn_request *request, const char *path)
{
    const char *kind = request->kind ? request->kind : "";
    tn_text formats = {.allocator = content->allocator};
    tn_each (loader, &content->loaders) {
        if (!strcmp(loader->kind, kind))
            tn_text_printf(&formats, " %s", loader->extensions);
    }
    if (formats.length)
        tn_error(request->diagnostics, request->at, "broken-asset",
                 "cannot load '%s': the %s formats that can be read are:%s", path, kind,
                 tn_text_get(&formats));
    else
        tn_error(request->diagnostics, request->at, "unknown-kind",
                 "cannot load '%s': there is no loader for the kind '%s'", path, kind);
    tn_text_free(&formats);
}

static tn_loaded find_shared(const tn_content *content, const char *kind, const char *path)
{
    tn_each_candidate (index, &content->shared, tn_hash_path(path)) {
        const tn_cache_slot *held = &content->slots.items[index];
        if (held->path == path && held->product.loader.kind == kind)
            return (tn_loaded){index, held->generation};
    }
    return (tn_loaded){0};
}

static tn_loaded store(tn_content *content, const tn_product *product, const char *path)
{
    if (!content->first_free) {
        if (!tn_array_push(content->allocator, &content->slots, (tn_cache_slot){.generation = 1}))
            return (tn_loaded){0};
        content->first_free = content->slots.count;
    }
    uint32_t index = content->first_free - 1;
    if (path && !tn_index_add(content->allocator, &content->shared, tn_hash_path(path), index))
        return (tn_loaded){0};
    tn_cache_slot *held = &content->slots.items[index];
    content->first_free = held->next_free;
    held->product = *product;
    held->path = path;
    return (tn_loaded){index, held->generation};
}

// Of two threads that loaded one shared asset at once, the first to finish gives it to both.
static tn_loaded keep(tn_content *content, tn_product product, const char *shared_path)
{
    pthread_mutex_lock(&content->lock);
    tn_loaded earlier = find_shared(content, product.loader.kind, shared_path);
    tn_loaded stored = TN_IS_NULL(earlier) ? store(content, &product, shared_path) : (tn_loaded){0};
    pthread_mutex_unlock(&content->lock);
    if (!TN_IS_NULL(stored))
        return stored;
    tn_product_free(&product);
    return earlier;
}

static tn_loaded serve(tn_content *content, const tn_request *given, bool always_share)
{
    tn_request request;
    if (!accept_request(content, given, &request))
        return (tn_loaded){0};

    pthread_mutex_lock(&content->lock);
    const char *path = tn_paths_find(&content->paths, &request);
    const char *shared_path = always_share || content->preserve ? path : NULL;
    tn_loader loader = path ? find_loader(content, request.kind, path) : (tn_loader){0};
    if (path && !loader.load)
        report_no_loader(content, &request, path);
    tn_loaded asset = find_shared(content, loader.kind, shared_path);
    pthread_mutex_unlock(&content->lock);
    if (path)
        tn_load_depends_on(content, path);
    if (!loader.load || !TN_IS_NULL(asset))
        return asset;

    tn_load load = {.content = content,
                    .path = path,
                    .at = request.at,
                    .diagnostics = request.diagnostics,
                    .allocator = content->allocator};
    tn_product product = tn_load_run(load, &loader);
    if (product.asset) {
        asset = keep(content, product, shared_path);
        if (TN_IS_NULL(asset))
            tn_load_fail(&load, "out of memory");
    }
    return asset;
}

tn_loaded tn_content_request(tn_content *content, const tn_request *request)
{
    return serve(content, request, false);
}

tn_loaded tn_content_load(tn_content *content, const char *kind, const char *name)
{
    return serve(content, &(tn_request){.kind = kind, .name = name}, false);
}

tn_loaded tn_content_share(tn_content *content, const tn_request *request)
{
    return serve(content, request, true);
}

void tn_content_set_preserve(tn_content *content, bool preserve)
{
    if (!content)
        return;
    pthread_mutex_lock(&content->lock);
    content->preserve = preserve;
    pthread_mutex_unlock(&content->lock);
}

static tn_cache_slot *resolve(const tn_content *content, tn_loaded asset)
{
    tn_cache_slot *held =
        asset.index < content->slots.count ? &content->slots.items[asset.index] : NULL;
    return held && held->generation == asset.generation && held->product.asset ? held : NULL;
}

const void *tn_content_get(tn_content *content, tn_loaded asset, const char *kind)
{
    if (!content || !kind)
        return NULL;
    pthread_mutex_lock(&content->lock);
    const tn_cache_slot *held = resolve(content, asset);
    const void *data =
        held && !strcmp(held->product.loader.kind, kind) ? held->product.asset : NULL;
    pthread_mutex_unlock(&content->lock);
    return data;
}

const tn_model *tn_content_model(tn_content *content, tn_loaded asset)
{
    return tn_content_get(content, asset, "model");
}

const tn_image *tn_content_image(tn_content *content, tn_loaded asset)
{
    return tn_content_get(content, asset, "texture");
}

const tn_sound *tn_content_sound(tn_content *content, tn_loaded asset)
{
    return tn_content_get(content, asset, "audio");
}

const tn_data *tn_content_data(tn_content *content, tn_loaded asset)
{
    return tn_content_get(content, asset, "data");
}

// Called with the lock held, which it lets go while the loader's `unload` runs.
static void release(tn_content *content, uint32_t index)
{
    tn_cache_slot *held = &content->slots.items[index];
    tn_product product = held->product;
    if (held->path)
        tn_index_remove(&content->shared, tn_hash_path(held->path), index);
    *held = (tn_cache_slot){.generation = held->generation + 1, .next_free = content->first_free};
    // A slot whose generations have run out is retired.
    if (held->generation)
        content->first_free = index + 1;
    pthread_mutex_unlock(&content->lock);
    tn_product_free(&product);
    pthread_mutex_lock(&content->lock);
}

bool tn_content_unload(tn_content *content, tn_loaded asset)
{
    if (!content)
        return false;
    pthread_mutex_lock(&content->lock);
    bool loaded = resolve(content, asset) != NULL;
    if (loaded) {
        release(content, asset.index);
        tn_paths_forget(&content->paths);
    }
    pthread_mutex_unlock(&content->lock);
    return loaded;
}

void tn_content_unload_all(tn_content *content)
{
    if (!content)
        return;
    pthread_mutex_lock(&content->lock);
    for (uint32_t i = content->slots.count; i-- > 0;) {
        if (content->slots.items[i].product.asset)
            release(content, i);
    }
    tn_paths_forget(&content->paths);
    pthread_mutex_unlock(&content->lock);
}
