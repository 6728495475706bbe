// The books of a long run: what memory it held, and on which screen, in each tenth of its ticks.
#pragma once

#include "base/array.h"
#include "base/text.h"

#include <tenon/game.h>

#include <stdatomic.h>

enum { TN_LEDGER_PARTS = 10 };

typedef enum tn_measure {
    TN_BLOCKS,    // That the engine has allocated and not freed.
    TN_ALLOCATED, // Their bytes.
    TN_RESIDENT,  // Of the whole process, so with libraries, drivers and the game's own malloc.
    TN_MEASURE_COUNT,
} tn_measure;

typedef struct tn_readings {
    uint64_t count;
    int64_t least[TN_MEASURE_COUNT];
    double sum[TN_MEASURE_COUNT];
} tn_readings;

// Of the ticks that one screen was on top. Screens differ in what they need, so each is compared
// only with itself.
typedef struct tn_account {
    char *name;
    uint64_t ticks, visits;
    tn_readings parts[TN_LEDGER_PARTS];
} tn_account;

typedef struct tn_ledger {
    tn_allocator allocator; // For the engine. It counts.
    _Atomic int64_t blocks, bytes;
    uint64_t planned_ticks, ticks;
    tn_array(tn_account) accounts;
    uintptr_t last_top;
    const char *last_name; // Its account's.
    tn_readings parts[TN_LEDGER_PARTS];
} tn_ledger;

// The ledger must stay where it is.
void tn_ledger_open(tn_ledger *ledger, uint64_t planned_ticks);
void tn_ledger_close(tn_ledger *ledger);
// After each tick. False when out of memory.
bool tn_ledger_enter(tn_ledger *ledger, const tn_game *game);

void tn_ledger_write(const tn_ledger *ledger, tn_text *text);
// Reports what grew by more than `slack` bytes. The heap and the drivers take pages in large steps,
// so resident memory may also grow by that `share` of itself. For a run that went its whole length.
void tn_ledger_audit(const tn_ledger *ledger, int64_t slack, double share,
                     tn_diagnostics *diagnostics);
