#include "scene/type_field.h"

#include "base/alloc.h"
#include "scene/vantage.h"

#include <string.h>

bool tn_parse_type_field(const tn_registry *registry, const char *text, tn_address *address,
                         tn_location at, tn_diagnostics *diagnostics)
{
    char whole[sizeof address->text + 1];
    snprintf(whole, sizeof whole, "type.%s", text);
    bool has_class = strchr(text, '.');
    if (has_class && !tn_parse_address(registry, whole, TN_READ, address, at, diagnostics))
        return false;
    return (has_class && address->info &&
            address->field == tn_type_field(address->info, address->field->name)) ||
           tn_error(diagnostics, at, "bad-address",
                    "'%.80s' is not a component's own field; write Class.field", text);
}

bool tn_read_type_field(const tn_scene *scene, const char *type, const tn_address *address,
                        tn_value *value)
{
    const tn_form *form = tn_unit_named(&scene->types, type)->form;
    int place = tn_address_part(address, form);
    *value = TN_NO_VALUE;
    if (place < 0)
        return true;
    const tn_form_part *part = &form->parts[place];
    size_t size = part->info->type->size;
    char *data = tn_alloc(scene->allocator, size);
    if (!data)
        return false;
    tn_bake_part(part, data);
    tn_value whole = {.kind = address->field->kind};
    memcpy(&whole.as, data + address->field->offset, tn_kind_size(whole.kind));
    tn_free(scene->allocator, data, size);
    *value = tn_addressed_part(address, whole);
    return true;
}
