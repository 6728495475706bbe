#include "reflect/blobs.h"

#include "reflect/constants.h"

#include <string.h>

static tn_blob *add(tn_blobs *blobs, tn_kind kind, const void *bytes, size_t count)
{
    if (count > INT32_MAX)
        return NULL;
    if (!blobs->first_free) {
        if (blobs->slots.count == TN_CONSTANT ||
            !tn_array_push(blobs->allocator, &blobs->slots, (tn_blob){.generation = 1}))
            return NULL;
        blobs->first_free = blobs->slots.count;
    }
    size_t size = tn_blob_size(&(tn_blob){.count = (uint32_t)count, .kind = (uint8_t)kind});
    void *copy = tn_alloc(blobs->allocator, size);
    if (!copy)
        return NULL;
    tn_blob *blob = &blobs->slots.items[blobs->first_free - 1];
    blobs->first_free = blob->next_free;
    blobs->bytes += size + sizeof *blob;
    *blob = (tn_blob){.bytes = memcpy(copy, bytes, size),
                      .count = (uint32_t)count,
                      .generation = blob->generation,
                      .kind = (uint8_t)kind};
    return blob;
}

bool tn_blobs_add_string(tn_blobs *blobs, const char *text, tn_string *string)
{
    *string = (tn_string){0, 0};
    if (!text || !*text)
        return true;
    const tn_blob *blob = add(blobs, TN_KIND_NONE, text, strlen(text));
    if (blob)
        *string = (tn_string){(uint32_t)(blob - blobs->slots.items), blob->generation};
    return blob != NULL;
}

bool tn_blobs_add_list(tn_blobs *blobs, tn_kind kind, const void *items, int count, tn_list *list)
{
    *list = (tn_list){0, 0};
    if (count == 0)
        return true;
    const tn_blob *blob =
        count > 0 && items && tn_kind_is_item(kind) ? add(blobs, kind, items, (size_t)count) : NULL;
    if (blob)
        *list = (tn_list){(uint32_t)(blob - blobs->slots.items), blob->generation};
    return blob != NULL;
}

static tn_blob *find(const tn_blobs *blobs, uint32_t index, uint32_t generation)
{
    if (index >= blobs->slots.count)
        return NULL;
    tn_blob *blob = &blobs->slots.items[index];
    return blob->bytes && blob->generation == generation ? blob : NULL;
}

// All zeros for a null or stale handle.
static tn_constant contents(const tn_blobs *blobs, uint32_t index, uint32_t generation)
{
    const tn_blob *blob = find(blobs, index, generation);
    if (blob)
        return (tn_constant){blob->bytes, blob->count, (tn_kind)blob->kind};
    const tn_constant *constant = tn_constant_at(blobs->registry, index, generation);
    return constant ? *constant : (tn_constant){0};
}

const char *tn_blobs_text(const tn_blobs *blobs, tn_string string)
{
    tn_constant found = contents(blobs, string.index, string.generation);
    return found.bytes && !found.kind ? found.bytes : "";
}

const void *tn_blobs_items(const tn_blobs *blobs, tn_list list, int *count)
{
    tn_constant found = contents(blobs, list.index, list.generation);
    if (count)
        *count = found.kind ? (int)found.count : 0;
    return found.kind ? found.bytes : NULL;
}

tn_kind tn_blobs_item_kind(const tn_blobs *blobs, tn_list list)
{
    return contents(blobs, list.index, list.generation).kind;
}

// An asset and a type name are nothing but strings, side by side.
static void mark_strings(tn_blobs *blobs, tn_kind kind, const void *values, size_t count)
{
    if (kind != TN_KIND_STRING && kind != TN_KIND_ASSET && kind != TN_KIND_TYPE_NAME)
        return;
    const tn_string *strings = values;
    for (size_t i = 0; i < count * tn_kind_size(kind) / sizeof *strings; i++) {
        tn_blob *blob = find(blobs, strings[i].index, strings[i].generation);
        if (blob)
            blob->marked = true;
    }
}

void tn_blobs_mark(tn_blobs *blobs, tn_kind kind, const void *value)
{
    if (kind != TN_KIND_LIST) {
        mark_strings(blobs, kind, value, 1);
        return;
    }
    const tn_list *list = value;
    tn_blob *blob = find(blobs, list->index, list->generation);
    if (blob && !blob->marked) {
        blob->marked = true;
        mark_strings(blobs, (tn_kind)blob->kind, blob->bytes, blob->count);
    }
}

void tn_blobs_sweep(tn_blobs *blobs)
{
    for (uint32_t i = blobs->slots.count; i-- > 0;) {
        tn_blob *blob = &blobs->slots.items[i];
        if (blob->bytes && !blob->marked) {
            size_t size = tn_blob_size(blob);
            tn_free(blobs->allocator, blob->bytes, size);
            blobs->bytes -= size + sizeof *blob;
            blob->bytes = NULL;
            // A slot whose generations have run out is retired, so that no old handle revives.
            if (++blob->generation) {
                blob->next_free = blobs->first_free;
                blobs->first_free = i + 1;
            }
        }
        blob->marked = false;
    }
}

void tn_blobs_free(tn_blobs *blobs)
{
    tn_each (blob, &blobs->slots)
        tn_free(blobs->allocator, blob->bytes, tn_blob_size(blob));
    tn_array_free(blobs->allocator, &blobs->slots);
    blobs->first_free = 0;
    blobs->bytes = 0;
}
