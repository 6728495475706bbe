// Services: one provider for each interface, where an interface is any C type.
//
// The container borrows each provider until it is removed. Use it from the game's thread; other
// threads may get and require while nothing is added or removed.
#pragma once

#include <tenon/diagnostics.h>

TN_API_BEGIN

typedef struct tn_services tn_services;

// NULL when out of memory. `diagnostics` receives its later errors.
tn_services *tn_services_create(const tn_allocator *allocator, tn_diagnostics *diagnostics);
void tn_services_destroy(tn_services *services);

// `provider` must be a pointer to T, or it does not compile. NULL or a second provider is an error.
#define tn_services_add(services, T, provider) \
    tn_services_add_named(services, #T, _Generic(provider, T *: provider))
// NULL when there is none.
#define tn_services_get(services, T) ((T *)tn_services_get_named(services, #T))
// As tn_services_get, but none is an error that names T.
#define tn_services_require(services, T) ((T *)tn_services_require_named(services, #T))
// Does nothing when there is none.
#define tn_services_remove(services, T) ((void)sizeof(T *), tn_services_remove_named(services, #T))

// These serve the macros, and C++, which has no _Generic. `name` is the name of T.
bool tn_services_add_named(tn_services *services, const char *name, void *provider);
void *tn_services_get_named(const tn_services *services, const char *name);
void *tn_services_require_named(const tn_services *services, const char *name);
void tn_services_remove_named(tn_services *services, const char *name);

TN_API_END
