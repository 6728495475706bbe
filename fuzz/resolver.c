// Takes the input as game.xml, all the way from bytes to a world that ticks.
#include "harness.h"

#include "scene/project.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_run run;
    fuzz_begin(&run);
    fuzz_create_engine(&run);
    run.engine->source.bytes = size ? (const void *)bytes : "";
    run.engine->source.size = size;
    if (tn_engine_start(run.engine)) {
        tn_text text = {.allocator = &run.allocator};
        tn_scene_explain(run.engine->scene, "a", &text);
        tn_text_free(&text);
        tn_actions_press(tn_game_actions(run.engine->game), 1, "use");
        fuzz_exercise(&run);
    } else {
        fuzz_require(tn_diagnostics_errors(run.diagnostics));
    }
    fuzz_end(&run);
    return 0;
}
