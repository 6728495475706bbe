// Takes the input as ADDRESS=VALUE, and uses it in every way that the commands do.
#include "harness.h"

#include "scene/address.h"
#include "scene/project.h"

#include <stdlib.h>
#include <string.h>

// A refusal must come with an error.
#define or_reports(run, call)                                                          \
    do {                                                                               \
        uint64_t before = tn_diagnostics_errors((run)->diagnostics);                   \
        bool succeeded = (call);                                                       \
        fuzz_require(succeeded || tn_diagnostics_errors((run)->diagnostics) > before); \
    } while (0)

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *address = fuzz_text(bytes, size), *equals = strchr(address, '=');
    const char *value = equals ? equals + 1 : "1";
    if (equals)
        *equals = '\0';

    fuzz_run run;
    fuzz_begin(&run);
    fuzz_create_engine(&run);
    tn_engine *engine = run.engine;
    fuzz_require(tn_engine_load(engine));

    int axis;
    tn_value found;
    tn_text text = {0};
    or_reports(&run,
               tn_address_check(engine->scene, address, false, &axis, TN_NOWHERE, run.diagnostics));
    or_reports(&run, tn_scene_explain(engine->scene, address, &text));
    or_reports(&run, tn_engine_set(engine, address, value));
    if (tn_engine_start(engine)) {
        or_reports(&run, tn_engine_get(engine, address, &found));
        or_reports(&run, tn_engine_set(engine, address, value));
        or_reports(&run, tn_address_format(engine->game, address, &text, TN_NOWHERE));
        fuzz_exercise(&run);
    }
    tn_text_free(&text);
    fuzz_end(&run);
    free(address);
    return 0;
}
