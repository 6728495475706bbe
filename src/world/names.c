#include "world/names.h"

#include "base/name.h"
#include "base/text.h"
#include "world/errors.h"
#include "world/family.h"
#include "world/loading.h"

#include <string.h>

static tn_identity identity_of(const tn_world *world, tn_object object)
{
    const tn_identity *identity =
        tn_is_alive(world, object) ? tn_rows_find(&world->identities, object.index) : NULL;
    return identity ? *identity : (tn_identity){0};
}

static const char *name_at(const tn_world *world, uint32_t index)
{
    return tn_name(world, tn_object_at(world, index));
}

static uint32_t hash_name(uint32_t parent, const char *name, size_t length)
{
    return tn_hash_with(tn_hash_bytes(name, length), parent);
}

static bool is_doomed(const tn_world *world, uint32_t index)
{
    return tn_block_of(world, index)->doomed & tn_bit(index);
}

// An object that is about to be destroyed shares its name with its successor, who comes first.
static uint32_t find_child(const tn_world *world, uint32_t parent, const char *name, size_t length)
{
    uint32_t found = TN_NONE, hash = hash_name(parent, name, length);
    tn_each_candidate (index, &world->names, hash) {
        const char *own = name_at(world, index);
        if (tn_is_span(own, name, length) && tn_family_of(world, index).parent == parent &&
            (found == TN_NONE || is_doomed(world, found)))
            found = index;
    }
    return found;
}

bool tn_check_name(tn_diagnostics *diagnostics, const char *name, tn_location at)
{
    return !name || !strpbrk(name, "./:") ||
           tn_error(diagnostics, at, "bad-name",
                    "an object's name cannot hold '.', '/' or ':', but '%s' does", name);
}

bool tn_check_name_is_free(const tn_world *world, uint32_t parent, const char *name, tn_location at)
{
    uint32_t other = name && *name ? find_child(world, parent, name, strlen(name)) : TN_NONE;
    // What an attach creates during a restore is there already, and its double is dropped.
    return other == TN_NONE || is_doomed(world, other) || world->restoring ||
           tn_error(world->def.diagnostics, at, "duplicate-name",
                    "there is already an object named '%s' among its siblings", name);
}

void tn_expect_name(const tn_world *world, const char *name)
{
    if (name && world->names.capacity)
        __builtin_prefetch(&world->names.cells[hash_name(TN_NONE, name, strlen(name)) &
                                               (world->names.capacity - 1)]);
}

static bool file_name(tn_world *world, uint32_t index)
{
    const char *name = name_at(world, index);
    if (!*name)
        return true;
    world->names_changed = true;
    return tn_index_add(world->allocator, &world->names,
                        hash_name(tn_family_of(world, index).parent, name, strlen(name)), index);
}

static void unfile_name(tn_world *world, uint32_t index, uint32_t parent)
{
    const char *name = name_at(world, index);
    if (*name)
        world->names_changed |=
            tn_index_remove(&world->names, hash_name(parent, name, strlen(name)), index);
}

static void set_tagged(tn_world *world, uint32_t index, bool tagged)
{
    tn_object_block *block = tn_block_of(world, index);
    if (tagged != !!(block->tagged & tn_bit(index))) {
        block->tagged ^= tn_bit(index);
        world->tag_changes++;
    }
}

bool tn_give_identity(tn_world *world, uint32_t index, tn_identity identity)
{
    tn_identity *row = tn_rows_add(world->allocator, &world->identities, index);
    if (row)
        *row = identity;
    set_tagged(world, index, row && !TN_IS_NULL(identity.tags));
    return (row && file_name(world, index)) || tn_out_of_memory(world);
}

void tn_refile_name(tn_world *world, uint32_t index, uint32_t old_parent)
{
    // The removal makes room, so filing cannot fail.
    unfile_name(world, index, old_parent);
    file_name(world, index);
    world->names_changed = true;
}

void tn_forget_identity(tn_world *world, uint32_t index)
{
    unfile_name(world, index, tn_family_of(world, index).parent);
    set_tagged(world, index, false);
    tn_rows_remove(&world->identities, index >> 6, tn_bit(index));
}

const char *tn_name(const tn_world *world, tn_object object)
{
    return world ? tn_blobs_text(&world->blobs, identity_of(world, object).name) : "";
}

const char *tn_tags(const tn_world *world, tn_object object)
{
    return world ? tn_blobs_text(&world->blobs, identity_of(world, object).tags) : "";
}

bool tn_has_tag(const tn_world *world, tn_object object, const char *tag)
{
    const char *at = tn_tags(world, object), *word;
    for (size_t length; tag && (word = tn_next_listed(&at, &length));)
        if (tn_is_span(tag, word, length))
            return true;
    return false;
}

static tn_tag_list *list_for(tn_world *world, const char *tag)
{
    tn_each (list, &world->tag_lists)
        if (strcmp(list->tag, tag) == 0)
            return list;
    tn_tag_list added = {.tag = tn_arena_text(&world->arena, tag)};
    if (!added.tag || !tn_array_push(world->allocator, &world->tag_lists, added))
        return NULL;
    return &world->tag_lists.items[world->tag_lists.count - 1];
}

static bool fill_list(tn_world *world, tn_tag_list *list)
{
    list->objects.count = 0;
    for (uint32_t block = 0; block < world->blocks.count; block++) {
        tn_each_bit (index, block, world->blocks.items[block].tagged) {
            tn_object object = tn_object_at(world, index);
            if (tn_has_tag(world, object, list->tag) &&
                !tn_array_push(world->allocator, &list->objects, object))
                return false;
        }
    }
    list->tag_changes = world->tag_changes;
    return true;
}

const tn_object *tn_tagged(tn_world *world, const char *tag, int *count)
{
    if (count)
        *count = 0;
    if (!tag || !count || !tn_allow_serial(world, "list tagged objects"))
        return NULL;
    tn_tag_list *list = list_for(world, tag);
    if (!list || (list->tag_changes != world->tag_changes && !fill_list(world, list)))
        return tn_out_of_memory(world), NULL;
    *count = (int)list->objects.count;
    return list->objects.items;
}

tn_location tn_object_location(const tn_world *world, tn_object object)
{
    return identity_of(world, object).at;
}

uint64_t tn_object_key(const tn_world *world, tn_object object)
{
    return identity_of(world, object).key;
}

static uint32_t follow_path(const tn_world *world, uint32_t scope, const char *path)
{
    for (;; path++) {
        size_t length = strcspn(path, "/");
        scope = find_child(world, scope, path, length);
        path += length;
        if (scope == TN_NONE || !*path)
            return scope;
    }
}

tn_object tn_find(const tn_world *world, tn_object from, const char *path)
{
    if (!world || !path || (!TN_IS_NULL(from) && !tn_is_alive(world, from)))
        return TN_NO_OBJECT;
    for (uint32_t scope = TN_IS_NULL(from) ? TN_NONE : from.index;;
         scope = tn_family_of(world, scope).parent) {
        uint32_t found = follow_path(world, scope, path);
        if (found != TN_NONE || scope == TN_NONE)
            return tn_object_or_null(world, found);
    }
}

tn_object tn_find_child(const tn_world *world, tn_object parent, const char *name)
{
    if (!world || !name || (!TN_IS_NULL(parent) && !tn_is_alive(world, parent)))
        return TN_NO_OBJECT;
    return tn_object_or_null(
        world, find_child(world, TN_IS_NULL(parent) ? TN_NONE : parent.index, name, strlen(name)));
}
