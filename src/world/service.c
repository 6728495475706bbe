#include "world/service.h"

#include "base/array.h"
#include "base/index.h"

#include <string.h>

typedef struct service {
    char *name;
    void *provider; // NULL once it is removed.
} service;

struct tn_services {
    const tn_allocator *allocator;
    tn_diagnostics *diagnostics;
    tn_array(service) slots;
    tn_index index;
};

tn_services *tn_services_create(const tn_allocator *allocator, tn_diagnostics *diagnostics)
{
    tn_services *services = tn_new(allocator, tn_services);
    if (services)
        *services = (tn_services){.allocator = allocator, .diagnostics = diagnostics};
    return services;
}

void tn_services_destroy(tn_services *services)
{
    if (!services)
        return;
    tn_each (slot, &services->slots)
        tn_free_text(services->allocator, slot->name);
    tn_array_free(services->allocator, &services->slots);
    tn_index_free(services->allocator, &services->index);
    tn_delete(services->allocator, services);
}

static uint32_t find(const tn_services *services, const char *name)
{
    if (!services || !name)
        return 0;
    uint32_t hash = tn_hash_text(name);
    tn_each_candidate (i, &services->index, hash)
        if (strcmp(services->slots.items[i].name, name) == 0)
            return i + 1;
    return 0;
}

static uint32_t add_slot(tn_services *services, const char *name)
{
    const tn_allocator *allocator = services->allocator;
    uint32_t count = services->slots.count;
    char *copy = tn_copy_text(allocator, name);
    if (!copy || !tn_array_reserve(allocator, &services->slots, count + 1) ||
        !tn_index_add(allocator, &services->index, tn_hash_text(name), count)) {
        tn_free_text(allocator, copy);
        return 0;
    }
    services->slots.items[count] = (service){.name = copy};
    return ++services->slots.count;
}

bool tn_services_add_named(tn_services *services, const char *name, void *provider)
{
    if (!services)
        return false;
    if (!name || !*name)
        return tn_error(services->diagnostics, TN_NOWHERE, "null", "a service needs a name");
    if (!provider)
        return tn_error(services->diagnostics, TN_NOWHERE, "null",
                        "the provider of the service %s is NULL", name);
    uint32_t slot = find(services, name);
    if (tn_services_at(services, slot))
        return tn_error(services->diagnostics, TN_NOWHERE, "duplicate-service",
                        "the service %s already has a provider; remove that one first", name);
    if (!slot && !(slot = add_slot(services, name)))
        return tn_error(services->diagnostics, TN_NOWHERE, "out-of-memory",
                        "out of memory while adding the service %s", name);
    services->slots.items[slot - 1].provider = provider;
    return true;
}

void *tn_services_get_named(const tn_services *services, const char *name)
{
    return tn_services_at(services, find(services, name));
}

void *tn_services_require_named(const tn_services *services, const char *name)
{
    void *provider = tn_services_get_named(services, name);
    if (!provider && services)
        tn_error(services->diagnostics, TN_NOWHERE, "missing-service",
                 "the service %s has no provider", name ? name : "NULL");
    return provider;
}

void tn_services_remove_named(tn_services *services, const char *name)
{
    uint32_t slot = find(services, name);
    if (slot)
        services->slots.items[slot - 1].provider = NULL;
}

uint32_t tn_services_slot(tn_services *services, const char *name)
{
    return find(services, name);
}

void *tn_services_at(const tn_services *services, uint32_t slot)
{
    return services && slot - 1 < services->slots.count ? services->slots.items[slot - 1].provider
                                                        : NULL;
}
