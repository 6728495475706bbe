#include "cli/signals.h"

#include <stddef.h>

// Signals belong to the process, so this is the one variable that no game owns.
static volatile sig_atomic_t caught;

static void note(int number)
{
    caught = number;
}

void tn_catch_signals(tn_signal_guard *guard)
{
    struct sigaction catching = {.sa_handler = note, .sa_flags = (int)SA_RESETHAND};
    caught = 0;
    sigaction(SIGINT, &catching, &guard->interrupt);
    sigaction(SIGTERM, &catching, &guard->terminate);
}

int tn_caught_signal(void)
{
    return caught;
}

int tn_release_signals(const tn_signal_guard *guard)
{
    sigaction(SIGINT, &guard->interrupt, NULL);
    sigaction(SIGTERM, &guard->terminate, NULL);
    return caught;
}
