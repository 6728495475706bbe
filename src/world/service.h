// Services by number, for components that hold a tn_service.
#pragma once

#include <tenon/service.h>

// A number that stays the same, for a name that has or had a provider. Otherwise 0.
uint32_t tn_services_slot(tn_services *services, const char *name);
// The slot's present provider, or NULL.
void *tn_services_at(const tn_services *services, uint32_t slot);
