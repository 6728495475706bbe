#include "reflect/shelf.h"

void tn_registry_settle(tn_registry *registry)
{
    if (registry->is_settled)
        return;
    registry->is_settled = true;
    registry->settled_count = registry->types.count;
    registry->settled_arena = registry->arena;
    registry->arena = (tn_arena){.allocator = registry->allocator};
}

bool tn_shelve(tn_registry *registry, tn_shelf *shelf)
{
    uint32_t first = registry->settled_count;
    *shelf = (tn_shelf){0};
    for (uint32_t id = first; id < registry->types.count; id++) {
        if (!tn_array_push(registry->allocator, &shelf->types, registry->types.items[id])) {
            tn_shelf_free(registry, shelf);
            return false;
        }
    }
    shelf->arena = registry->arena;
    registry->arena = (tn_arena){.allocator = registry->allocator};
    registry->types.count = first;
    tn_registry_index_again(registry);
    return true;
}

void tn_unshelve(tn_registry *registry, tn_shelf *shelf)
{
    registry->types.count = registry->settled_count;
    tn_each (info, &shelf->types)
        registry->types.items[registry->types.count++] = *info;
    tn_registry_index_again(registry);
    tn_arena dropped = registry->arena;
    registry->arena = shelf->arena;
    registry->arena.allocator = registry->allocator;
    shelf->arena = dropped;
    tn_shelf_free(registry, shelf);
}

void tn_shelf_free(const tn_registry *registry, tn_shelf *shelf)
{
    tn_array_free(registry->allocator, &shelf->types);
    tn_arena_free(&shelf->arena);
}

const tn_type_info *tn_successor(const tn_registry *registry, const tn_type_info *info)
{
    if (tn_registry_at(registry, info->id) == info)
        return info;
    const tn_type_info *heir = tn_registry_find(registry, info->type->name);
    return heir && heir->type->is_interface == info->type->is_interface ? heir : NULL;
}
