// One line on a terminal that says what is taking long. Off a terminal it shows nothing.
//
// A thread of its own draws the line, so it also moves while one long call has the game's thread.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

// All zeros is stopped.
typedef struct tn_progress {
    _Atomic uint64_t done; // Store into this as the work goes on.

    const char *label;
    uint64_t total;
    bool running, stopping;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
} tn_progress;

// The line appears on standard error once the work has taken half a second. `total` may be 0.
void tn_progress_start(tn_progress *progress, const char *label, uint64_t total);
// Erases the line. Stop it before printing anything else. Twice is harmless.
void tn_progress_stop(tn_progress *progress);
