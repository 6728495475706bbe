// Takes the input as a play script: reads it, checks it against a game, and runs its first ticks.
#include "harness.h"

enum { MOST_TICKS = 20 };

static void run_script(fuzz_run *run, tn_play *script)
{
    // Without a graphics device a <screenshot> is an error, so no input can write a file.
    fuzz_require(tn_engine_start(run->engine));
    for (int i = 0; i < MOST_TICKS && tn_play_resume(script, run->engine); i++) {
        tn_engine_tick(run->engine);
        tn_play_count_tick(script, run->engine);
    }
    tn_play_report_unfinished(script, MOST_TICKS, true);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_run run;
    fuzz_begin(&run);
    tn_play *script = tn_play_read(&(tn_xml_def){.name = "play.xml",
                                                 .bytes = size ? (const void *)bytes : "",
                                                 .size = size,
                                                 .diagnostics = run.diagnostics,
                                                 .allocator = &run.allocator});
    if (script) {
        fuzz_create_engine(&run);
        fuzz_require(tn_engine_load(run.engine));
    }
    if (script && tn_play_check(script, run.engine))
        run_script(&run, script);
    else
        fuzz_require(tn_diagnostics_errors(run.diagnostics));
    tn_play_destroy(script);
    fuzz_end(&run);
    return 0;
}
