// What the fuzz targets share.
#pragma once

#include "engine/engine.h"

// Each target defines this, and libFuzzer or replay.c calls it.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// Aborts, which counts as a finding, unless a promise of the engine's holds.
#define fuzz_require(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

// The input up to its first zero byte, terminated. The caller frees it.
char *fuzz_text(const uint8_t *bytes, size_t size);

// A few lines can rightly ask for gigabytes, so each input gets an allocator with a budget.
typedef struct fuzz_run {
    tn_allocator allocator;
    _Atomic size_t bytes_in_use;
    tn_diagnostics *diagnostics;
    const tn_replay *replay; // For the engine to play. May be NULL.
    tn_engine *engine;
} fuzz_run;

void fuzz_begin(fuzz_run *run);
// Gives the run an engine for fuzz/game, not yet loaded, with a component that has every kind of
// field.
void fuzz_create_engine(fuzz_run *run);
// Ticks a little and writes a dump, so that whatever was let in gets used.
void fuzz_exercise(fuzz_run *run);
// Frees everything, and requires that no memory is left.
void fuzz_end(fuzz_run *run);

TN_DECLARE(Probe);
