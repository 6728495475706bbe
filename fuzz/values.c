// Reads the input as a value of every kind. What is accepted must be valid and survive being
// written and read again. What is refused must have a reason, and leave the value alone.
#include "harness.h"

#include "reflect/values.h"

#include <stdlib.h>
#include <string.h>

static void try_field(const tn_value_home *home, const tn_type_info *info, const tn_field *field,
                      int axis, const char *text)
{
    const char *initial = (const char *)info->defaults + field->offset;
    size_t size = tn_kind_size(field->kind);
    tn_value first, second;
    memcpy(&first.as, initial, size);
    memcpy(&second.as, initial, size);

    tn_problem problem = {0};
    if (!tn_value_parse(home, field, axis, text, &first.as, &problem)) {
        fuzz_require(problem.code && *problem.text);
        fuzz_require(memcmp(&first.as, initial, size) == 0);
        return;
    }
    fuzz_require(tn_value_check(home, field, &first.as, &problem));
    tn_text written = {0};
    tn_value_format(home, field, axis, &first.as, &written);
    fuzz_require(tn_value_parse(home, field, axis, tn_text_get(&written), &second.as, &problem));
    fuzz_require(tn_value_equal(home, field, &first.as, &second.as));
    tn_text_free(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_run run;
    fuzz_begin(&run);
    tn_value_home home = {.registry = tn_registry_create(&run.allocator)};
    fuzz_require(tn_register(home.registry, TN_TYPE(Probe), run.diagnostics));
    const tn_type_info *info = tn_registry_info(home.registry, TN_TYPE(Probe));

    char *text = fuzz_text(bytes, size);
    for (const tn_field *field = info->fields; field < info->fields + info->field_count; field++) {
        if (field->item == TN_KIND_OBJECT)
            continue; // Objects have names only in a world: see addresses.c.
        try_field(&home, info, field, TN_WHOLE, text);
        if (tn_kind_axes(field->kind))
            try_field(&home, info, field, 1, text);
    }
    free(text);
    tn_registry_destroy(home.registry);
    fuzz_end(&run);
    return 0;
}
