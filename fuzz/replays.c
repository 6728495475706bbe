// Takes the input as a replay whose checksums are all right, whatever it says they are: reads it,
// and plays its first ticks.
#include "harness.h"

#include "engine/replay/format.h"

#include <string.h>

enum { MOST_TICKS = 20 };

static void reseal(tn_reader in, tn_writer *out)
{
    uint32_t crc, size;
    tn_write_preamble(out, &crc);
    tn_read_space(&in, TN_REPLAY_PREAMBLE);
    for (const uint8_t *head; (head = tn_read_space(&in, TN_RECORD_HEAD));) {
        memcpy(&size, head + 1, sizeof size);
        size = (uint32_t)TN_MIN(size, in.size);
        tn_write_record(out, &crc, (tn_record_kind)*head, tn_read_space(&in, size), size);
        tn_read_space(&in, TN_RECORD_TAIL);
    }
}

static void play(fuzz_run *run, const tn_replay *replay)
{
    run->replay = replay;
    fuzz_create_engine(run);
    if (!tn_engine_start(run->engine))
        fuzz_require(tn_diagnostics_errors(run->diagnostics));
    for (int i = 0; i < MOST_TICKS && tn_engine_advance(run->engine); i++)
        continue;
    tn_engine_destroy(run->engine);
    run->engine = NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_run run;
    fuzz_begin(&run);
    tn_replay_destroy(tn_replay_parse(bytes, size, "as it is", &run.allocator, NULL));

    tn_writer sealed = {0};
    reseal((tn_reader){.bytes = bytes, .size = size}, &sealed);
    tn_replay *replay =
        tn_replay_parse(sealed.bytes, sealed.size, "resealed", &run.allocator, run.diagnostics);
    fuzz_require(!replay == (tn_diagnostics_errors(run.diagnostics) > 0));
    if (replay)
        play(&run, replay);
    tn_replay_destroy(replay);
    tn_writer_free(&sealed);
    fuzz_end(&run);
    return 0;
}
