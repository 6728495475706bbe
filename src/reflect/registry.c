#include "reflect/registry.h"

#include "base/name.h"
#include "reflect/description.h"

#include <string.h>

enum { DEEPEST_INHERITANCE = 128 };

tn_registry *tn_registry_create(const tn_allocator *allocator)
{
    tn_registry *registry = tn_new(allocator, tn_registry);
    if (!registry)
        return NULL;
    registry->allocator = registry->arena.allocator = allocator;
    tn_constants_init(&registry->constants, allocator);
    return registry;
}

void tn_registry_destroy(tn_registry *registry)
{
    if (!registry)
        return;
    tn_constants_free(&registry->constants);
    tn_index_free(registry->allocator, &registry->by_name);
    tn_index_free(registry->allocator, &registry->by_address);
    tn_array_free(registry->allocator, &registry->types);
    tn_arena_free(&registry->arena);
    tn_arena_free(&registry->settled_arena);
    tn_delete(registry->allocator, registry);
}

const tn_allocator *tn_registry_allocator(const tn_registry *registry)
{
    return registry->allocator;
}

static uint32_t address_hash(const tn_type *type)
{
    return (uint32_t)((uint64_t)(uintptr_t)type * 0x9e3779b97f4a7c15u >> 32);
}

static void index_type(tn_registry *registry, const tn_type_info *info)
{
    uint32_t id = (uint32_t)info->id;
    tn_index_add(registry->allocator, &registry->by_name, tn_name_hash(info->type->name), id);
    tn_index_add(registry->allocator, &registry->by_address, address_hash(info->type), id);
}

void tn_registry_index_again(tn_registry *registry)
{
    tn_index_clear(&registry->by_name);
    tn_index_clear(&registry->by_address);
    tn_each (info, &registry->types)
        index_type(registry, *info);
}

static bool publish(tn_registry *registry, tn_type_info *info)
{
    const tn_allocator *allocator = registry->allocator;
    uint32_t id = registry->types.count;
    if (!tn_index_reserve(allocator, &registry->by_name, id + 1) ||
        !tn_index_reserve(allocator, &registry->by_address, id + 1) ||
        !tn_array_push(allocator, &registry->types, info))
        return false;
    info->id = (int)id;
    index_type(registry, info);
    return true;
}

bool tn_yields(const tn_registry *registry, const tn_type_info *info)
{
    for (const tn_type *const *type = registry->yielding; type && *type; type++)
        if (*type == info->type)
            return true;
    return false;
}

bool tn_has_yielded(const tn_registry *registry, const tn_type_info *info)
{
    return tn_registry_find(registry, info->type->name) != info;
}

static bool name_is_free(const tn_registry *registry, const tn_type *type,
                         tn_diagnostics *diagnostics)
{
    const tn_type_info *other = tn_registry_find(registry, type->name);
    if (!other || tn_yields(registry, other))
        return true;
    tn_error(diagnostics, tn_type_location(type), "name-clash",
             "the name '%s' is taken by the type '%s'", type->name, other->type->name);
    if (other->type->file)
        tn_note(diagnostics, tn_type_location(other->type), "'%s' is declared here",
                other->type->name);
    return false;
}

static bool register_at_depth(tn_registry *registry, const tn_type *type, int depth,
                              tn_diagnostics *diagnostics)
{
    if (tn_registry_info(registry, type))
        return true;
    if (!tn_check_outline(type, diagnostics))
        return false;
    if (depth == DEEPEST_INHERITANCE)
        return tn_error(diagnostics, tn_type_location(type), "bad-type",
                        "%s extends itself, or its bases go more than %d deep", type->name,
                        DEEPEST_INHERITANCE);
    for (const tn_member *member = tn_type_members(type); member->kind; member++) {
        const tn_type *first = member->kind == TN_MEMBER_BASE ? member->as.base : member->kind == TN_MEMBER_PROVISION ? member->as.provision.interface : NULL;
        if (first && !register_at_depth(registry, first, depth + 1, diagnostics))
            return false;
    }
    if (!name_is_free(registry, type, diagnostics))
        return false;
    tn_type_info *info = tn_flatten_type(registry, type, diagnostics);
    return info && (publish(registry, info) || tn_type_out_of_memory(type, diagnostics));
}

bool tn_register(tn_registry *registry, const tn_type *type, tn_diagnostics *diagnostics)
{
    if (!registry || !type)
        return tn_error(diagnostics, TN_NOWHERE, "null", "tn_register was given a NULL %s",
                        registry ? "type" : "registry");
    return register_at_depth(registry, type, 0, diagnostics);
}

const tn_type_info *tn_registry_find(const tn_registry *registry, const char *name)
{
    if (!registry || !name)
        return NULL;
    uint32_t hash = tn_name_hash(name);
    const tn_type_info *found = NULL;
    tn_each_candidate (id, &registry->by_name, hash) {
        if (!tn_name_equal(registry->types.items[id]->type->name, name))
            continue;
        found = registry->types.items[id];
        if (!tn_yields(registry, found))
            break;
    }
    return found;
}

const tn_type_info *tn_registry_info(const tn_registry *registry, const tn_type *type)
{
    if (!registry)
        return NULL;
    tn_each_candidate (id, &registry->by_address, address_hash(type))
        if (registry->types.items[id]->type == type)
            return registry->types.items[id];
    return NULL;
}

const tn_type_info *tn_registry_at(const tn_registry *registry, int id)
{
    return id >= 0 && id < tn_registry_count(registry) ? registry->types.items[id] : NULL;
}

int tn_registry_count(const tn_registry *registry)
{
    return registry ? (int)registry->types.count : 0;
}

bool tn_type_is(const tn_type_info *info, const tn_type *other)
{
    for (const tn_type_info *at = info; at; at = at->base)
        if (at->type == other)
            return true;
    for (int i = 0; info && i < info->provision_count; i++)
        if (info->provisions[i].interface == other)
            return true;
    return false;
}

// Each sort of member starts with its name.
static const void *find_member(const void *members, int count, size_t size, const char *name)
{
    for (const char *member = members; name && count-- > 0; member += size)
        if (tn_name_equal(*(const char *const *)(const void *)member, name))
            return member;
    return NULL;
}

const tn_field *tn_type_field(const tn_type_info *info, const char *name)
{
    if (!info || !name)
        return NULL;
    const tn_field *field = find_member(info->fields, info->field_count, sizeof(tn_field), name);
    for (int i = 0; !field && i < info->field_count; i++)
        if (info->fields[i].was && tn_word_place(info->fields[i].was, name, strlen(name)) >= 0)
            field = &info->fields[i];
    return field;
}

const tn_need *tn_type_need(const tn_type_info *info, const char *name)
{
    return info ? find_member(info->needs, info->need_count, sizeof(tn_need), name) : NULL;
}

const tn_method *tn_type_method(const tn_type_info *info, const char *name)
{
    return info ? find_member(info->methods, info->method_count, sizeof(tn_method), name) : NULL;
}

const tn_event_def *tn_type_event(const tn_type_info *info, const char *name)
{
    return info ? find_member(info->events, info->event_count, sizeof(tn_event_def), name) : NULL;
}
