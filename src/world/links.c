#include "world/links.h"

#include "world/errors.h"
#include "world/lane.h"
#include "world/strings.h"

#include <tenon/change.h>

const tn_field *tn_link_field(tn_diagnostics *diagnostics, tn_location at, const tn_type_info *info,
                              const char *name)
{
    const tn_field *field = name ? tn_type_field(info, name) : NULL;
    if (field && (field->kind == TN_KIND_OBJECT ||
                  (field->kind == TN_KIND_LIST && field->item == TN_KIND_OBJECT)))
        return field;
    tn_error(diagnostics, at, "unknown-field", "%s has no field of objects called '%s'",
             info->type->name, name ? name : "");
    return NULL;
}

bool tn_link(tn_world *world, tn_ref ref, const char *field, const char *names)
{
    const tn_lane *lane = tn_lane_of(world, ref);
    if (!lane)
        return tn_stale(world, "link a field");
    tn_pending_link link = {
        ref,
        tn_link_field(world->def.diagnostics, tn_component_location(world, ref), lane->info, field),
        {0, 0}};
    if (!link.field || !tn_allow_serial(world, "link a field"))
        return false;
    return (tn_blobs_add_string(&world->blobs, names ? names : "", &link.names) &&
            tn_array_push(world->allocator, &world->links, link)) ||
           tn_out_of_memory(world);
}

void tn_resolve_links(tn_world *world)
{
    tn_each (link, &world->links) {
        const tn_lane *lane = tn_lane_of(world, link->ref);
        if (!lane)
            continue;
        tn_value_home home = tn_world_value_home(world, link->ref.object);
        char *value = (char *)tn_rows_at(&lane->rows, link->ref.object.index) + link->field->offset;
        tn_problem problem;
        if (!tn_value_parse(&home, link->field, TN_WHOLE, tn_blobs_text(&world->blobs, link->names),
                            value, &problem))
            tn_error(world->def.diagnostics, tn_component_location(world, link->ref), problem.code,
                     "%s.%s on %s: %s", lane->type->name, link->field->name,
                     tn_object_phrase(tn_name(world, link->ref.object)).text, problem.text);
        else if (tn_is_attached(world, link->ref))
            tn_mark_at(world, link->ref, lane->type, link->field->offset);
    }
    world->links.count = 0;
}
