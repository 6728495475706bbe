// Loads what the asset field of a component names.

#include "content/loaders.h"

#include <tenon/component.h>
#include <tenon/strings.h>

tn_loaded tn_load_asset(tn_world *world, tn_ref component, const char *kind, tn_asset asset)
{
    if (!world)
        return (tn_loaded){0};
    const char *name = tn_string_text(world, TN_IS_NULL(asset.path) ? asset.name : asset.path);
    if (!*name)
        return (tn_loaded){0};
    const tn_services *services = tn_world_setup(world)->services;
    tn_request request = {.kind = kind,
                          .name = name,
                          .at = tn_component_location(world, component),
                          .diagnostics = tn_world_diagnostics(world)};
    return tn_content_share(services ? tn_services_get(services, tn_content) : NULL, &request);
}
