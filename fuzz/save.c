// Takes the input as a save's payload, which lies past the checksum and the compression. An input
// that starts as a whole save does is given a right checksum, and taken as one.
#include "harness.h"

#include "state/save.h"
#include "state/state.h"

// What was let in is written and read once more.
static void require_round_trip(fuzz_run *run)
{
    tn_game *game = run->engine->game;
    tn_writer save = {.allocator = &run->allocator};
    uint64_t ticks = tn_game_clock(game)->ticks;
    if (tn_game_save_bytes(game, &save) && tn_game_load_bytes(game, save.bytes, save.size, NULL))
        fuzz_require(tn_game_clock(game)->ticks == ticks);
    tn_writer_free(&save);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_run run;
    fuzz_begin(&run);
    fuzz_create_engine(&run);
    fuzz_require(tn_engine_start(run.engine));
    tn_game *game = run.engine->game;

    tn_writer save = {0};
    if (tn_is_save(bytes, size)) {
        tn_write_bytes(&save, bytes, size);
        tn_put_checksum(save.bytes, save.size);
    } else {
        fuzz_require(tn_seal_save(bytes, size, &save));
    }

    uint64_t hash = tn_state_hash(game);
    if (tn_game_load_bytes(game, save.bytes, save.size, NULL)) {
        fuzz_exercise(&run);
        require_round_trip(&run);
    } else {
        fuzz_require(tn_diagnostics_errors(run.diagnostics) && tn_state_hash(game) == hash);
    }
    fuzz_exercise(&run);

    tn_text json = {.allocator = &run.allocator};
    tn_dump_save(save.bytes, save.size, "it", &json, run.diagnostics);
    tn_text_free(&json);
    tn_writer_free(&save);
    fuzz_end(&run);
    return 0;
}
