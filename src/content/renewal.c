#include "content/renewal.h"

#include "base/report.h"
#include "content/cache.h"
#include "content/loaders.h"

#include <string.h>

static bool is_outdated(const tn_content *content, const char *path)
{
    tn_each (outdated, &content->renewal.paths)
        if (*outdated == path)
            return true;
    return false;
}

// The changed files, and whatever was made from them, however indirectly.
static bool list_outdated(tn_content *content, const char *const *paths, int count)
{
    tn_renewal *renewal = &content->renewal;
    bool listed = true;
    for (int i = 0; i < count; i++) {
        const char *path = tn_paths_intern(&content->paths, paths[i]);
        listed &= path && tn_array_push(content->allocator, &renewal->paths, path);
    }
    for (uint32_t i = 0; i < renewal->paths.count; i++)
        tn_each (use, &content->ingredients)
            if (use->part == renewal->paths.items[i] && !is_outdated(content, use->whole))
                listed &= tn_array_push(content->allocator, &renewal->paths, use->whole);
    return listed;
}

static bool retire_outdated(tn_content *content)
{
    for (uint32_t i = 0; i < content->slots.count; i++) {
        tn_cache_slot *slot = &content->slots.items[i];
        if (!slot->product.asset || !slot->path || !is_outdated(content, slot->path))
            continue;
        if (!tn_array_push(content->allocator, &content->renewal.retired,
                           (tn_retired){{i, slot->generation}, slot->path}))
            return false;
        tn_index_remove(&content->shared, tn_hash_path(slot->path), i);
        slot->path = NULL;
    }
    return true;
}

bool tn_content_begin_renewal(tn_content *content, uint32_t keep, const char *const *paths,
                              int count, tn_diagnostics *diagnostics)
{
    tn_renewal *renewal = &content->renewal;
    renewal->kept_paths = content->paths.search.count;
    if (!tn_array_reserve(content->allocator, &renewal->search, renewal->kept_paths))
        return tn_report_no_memory(diagnostics);
    renewal->kept_paths = keep;
    for (uint32_t i = keep; i < content->paths.search.count; i++)
        renewal->search.items[renewal->search.count++] = content->paths.search.items[i];
    tn_paths_forget(&content->paths);
    bool renewed = (list_outdated(content, paths, count) && retire_outdated(content)) ||
                   tn_report_no_memory(diagnostics);
    // A file that has gone is an error only for whoever still asks for it.
    tn_each (old, &renewal->retired) {
        tn_request request = {.kind = content->slots.items[old->asset.index].product.loader.kind,
                              .name = old->path,
                              .at.file = old->path,
                              .diagnostics = diagnostics};
        if (tn_content_probe(content, &request).path)
            renewed &= !TN_IS_NULL(tn_content_share(content, &request));
    }
    content->paths.search.count = keep;
    tn_paths_forget(&content->paths);
    return renewed;
}

bool tn_content_renews_any(const tn_content *content)
{
    return content->renewal.retired.count;
}

bool tn_content_renews(const tn_content *content, const char *path)
{
    tn_each (old, &content->renewal.retired)
        if (strcmp(old->path, path) == 0)
            return true;
    return false;
}

static void go_back(tn_content *content)
{
    const tn_renewal *renewal = &content->renewal;
    for (uint32_t i = 0; i < content->slots.count; i++) {
        const tn_cache_slot *slot = &content->slots.items[i];
        if (slot->path && is_outdated(content, slot->path))
            tn_content_unload(content, (tn_loaded){i, slot->generation});
    }
    // The index had room for these before.
    tn_each (old, &renewal->retired) {
        content->slots.items[old->asset.index].path = old->path;
        tn_index_add(content->allocator, &content->shared, tn_hash_path(old->path),
                     old->asset.index);
    }
    content->paths.search.count = renewal->kept_paths;
    tn_each (folder, &renewal->search)
        content->paths.search.items[content->paths.search.count++] = *folder;
    tn_paths_forget(&content->paths);
}

void tn_content_end_renewal(tn_content *content, bool accept)
{
    tn_renewal *renewal = &content->renewal;
    if (accept) {
        tn_each (old, &renewal->retired)
            tn_content_unload(content, old->asset);
    } else {
        go_back(content);
    }
    tn_array_free(content->allocator, &renewal->paths);
    tn_array_free(content->allocator, &renewal->retired);
    tn_array_free(content->allocator, &renewal->search);
}

// Without memory, a change to the part only goes unnoticed.
void tn_content_note_ingredient(tn_content *content, const char *whole, const char *part)
{
    pthread_mutex_lock(&content->lock);
    tn_ingredient use = {whole, tn_paths_intern(&content->paths, part)};
    uint32_t hash = tn_hash_with(tn_hash_path(use.whole), (uintptr_t)use.part);
    bool known = !use.part || use.part == whole;
    tn_each_candidate (i, &content->ingredient_index, hash)
        known |= memcmp(&content->ingredients.items[i], &use, sizeof use) == 0;
    if (!known && tn_array_push(content->allocator, &content->ingredients, use))
        tn_index_add(content->allocator, &content->ingredient_index, hash,
                     content->ingredients.count - 1);
    pthread_mutex_unlock(&content->lock);
}

uint32_t tn_content_search_count(tn_content *content)
{
    pthread_mutex_lock(&content->lock);
    uint32_t count = content->paths.search.count;
    pthread_mutex_unlock(&content->lock);
    return count;
}

const char *tn_content_found(tn_content *content, uint32_t index)
{
    pthread_mutex_lock(&content->lock);
    const tn_paths *paths = &content->paths;
    const char *path = index < paths->found.count ? paths->found.items[index] : NULL;
    pthread_mutex_unlock(&content->lock);
    return path;
}
