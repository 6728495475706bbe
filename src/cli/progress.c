#include "cli/progress.h"

#include <tenon/clock.h>

#include <errno.h>
#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#define FIRST_DELAY (TN_SECOND / 2)
#define REDRAW_DELAY (TN_SECOND / 5)

// With the lock held. False if told to stop meanwhile.
static bool rest(tn_progress *progress, int64_t delay)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + delay) / TN_SECOND;
    until.tv_nsec = (until.tv_nsec + delay) % TN_SECOND;
    while (!progress->stopping &&
           pthread_cond_timedwait(&progress->wake, &progress->lock, &until) != ETIMEDOUT)
        continue;
    return !progress->stopping;
}

static void *show(void *context)
{
    tn_progress *progress = context;
    int64_t start = tn_now();
    bool shown = false;
    pthread_mutex_lock(&progress->lock);
    for (; rest(progress, shown ? REDRAW_DELAY : FIRST_DELAY); shown = true) {
        uint64_t done = progress->done;
        char count[80] = "";
        if (progress->total)
            snprintf(count, sizeof count, " %" PRIu64 " of %" PRIu64 " (%d%%)", done,
                     progress->total, (int)(100 * (double)done / (double)progress->total));
        else if (done)
            snprintf(count, sizeof count, " %" PRIu64, done);
        fprintf(stderr, "\r%s%s, %" PRId64 " s\033[K", progress->label, count,
                (tn_now() - start) / TN_SECOND);
    }
    pthread_mutex_unlock(&progress->lock);
    if (shown)
        fputs("\r\033[K", stderr);
    return NULL;
}

void tn_progress_start(tn_progress *progress, const char *label, uint64_t total)
{
    tn_progress_stop(progress);
    if (!isatty(STDERR_FILENO))
        return;
    *progress = (tn_progress){.label = label,
                              .total = total,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .wake = PTHREAD_COND_INITIALIZER};
    progress->running = pthread_create(&progress->thread, NULL, show, progress) == 0;
}

void tn_progress_stop(tn_progress *progress)
{
    if (!progress->running)
        return;
    pthread_mutex_lock(&progress->lock);
    progress->stopping = true;
    pthread_cond_signal(&progress->wake);
    pthread_mutex_unlock(&progress->lock);
    pthread_join(progress->thread, NULL);
    progress->running = false;
}
