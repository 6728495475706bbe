// Ctrl-C and SIGTERM. The first is noted, so that work can end in good order; a second kills.
#pragma once

#include <signal.h>

typedef struct tn_signal_guard {
    struct sigaction interrupt, terminate;
} tn_signal_guard;

void tn_catch_signals(tn_signal_guard *guard);
// The signal that has come, or 0.
int tn_caught_signal(void);
// Puts back what was there before, and gives the same.
int tn_release_signals(const tn_signal_guard *guard);
