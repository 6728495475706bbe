#include "base/jobs.h"

#include "base/alloc.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct batch {
    void (*work)(void *context, uint32_t part);
    void *context;
    uint32_t count;
    atomic_uint_least64_t next_part;
} batch;

struct tn_jobs {
    const tn_allocator *allocator;
    pthread_mutex_t taken; // Held by the caller that has the threads.
    int threads, started;

    pthread_mutex_t lock; // Guards what follows.
    pthread_cond_t posted, left;
    batch *batch; // NULL once it is too late to join in.
    uint64_t batches;
    int helping;
    bool stopping;

    pthread_t workers[];
};

static void work_on(batch *work)
{
    for (uint64_t part; (part = work->next_part++) < work->count;)
        work->work(work->context, (uint32_t)part);
}

static void *worker_main(void *argument)
{
    tn_jobs *jobs = argument;
    pthread_mutex_lock(&jobs->lock);
    for (uint64_t seen = 0; !jobs->stopping;) {
        if (!jobs->batch || seen == jobs->batches) {
            pthread_cond_wait(&jobs->posted, &jobs->lock);
            continue;
        }
        batch *work = jobs->batch;
        seen = jobs->batches;
        jobs->helping++;
        pthread_mutex_unlock(&jobs->lock);
        work_on(work);
        pthread_mutex_lock(&jobs->lock);
        if (--jobs->helping == 0)
            pthread_cond_signal(&jobs->left);
    }
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

void tn_jobs_run(tn_jobs *jobs, uint32_t count, void (*work)(void *context, uint32_t part),
                 void *context)
{
    if (count < 2 || tn_jobs_threads(jobs) == 1 || pthread_mutex_trylock(&jobs->taken) != 0) {
        for (uint32_t part = 0; part < count; part++)
            work(context, part);
        return;
    }
    batch shared = {.work = work, .context = context, .count = count};
    pthread_mutex_lock(&jobs->lock);
    jobs->batch = &shared;
    jobs->batches++;
    pthread_mutex_unlock(&jobs->lock);
    pthread_cond_broadcast(&jobs->posted);

    work_on(&shared);

    pthread_mutex_lock(&jobs->lock);
    jobs->batch = NULL;
    while (jobs->helping)
        pthread_cond_wait(&jobs->left, &jobs->lock);
    pthread_mutex_unlock(&jobs->lock);
    pthread_mutex_unlock(&jobs->taken);
}

static int core_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static size_t size_for(int threads)
{
    return sizeof(tn_jobs) + (size_t)threads * sizeof(pthread_t);
}

static bool start_workers(tn_jobs *jobs)
{
    // Workers inherit this mask, which leaves Ctrl-C and the like to the program's own threads.
    sigset_t blocked, before;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    sigaddset(&blocked, SIGTERM);
    sigaddset(&blocked, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    while (jobs->started < jobs->threads - 1 &&
           pthread_create(&jobs->workers[jobs->started], NULL, worker_main, jobs) == 0)
        jobs->started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return jobs->started == jobs->threads - 1;
}

tn_jobs *tn_jobs_create(int threads, const tn_allocator *allocator)
{
    if (threads == 0)
        threads = core_count();
    tn_jobs *jobs = threads > 0 ? tn_alloc_zero(allocator, size_for(threads)) : NULL;
    if (!jobs)
        return NULL;
    jobs->allocator = allocator;
    jobs->threads = threads;
    pthread_mutex_init(&jobs->taken, NULL);
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->posted, NULL);
    pthread_cond_init(&jobs->left, NULL);
    if (start_workers(jobs))
        return jobs;
    tn_jobs_destroy(jobs);
    return NULL;
}

void tn_jobs_destroy(tn_jobs *jobs)
{
    if (!jobs)
        return;
    pthread_mutex_lock(&jobs->lock);
    jobs->stopping = true;
    pthread_cond_broadcast(&jobs->posted);
    pthread_mutex_unlock(&jobs->lock);
    for (int i = 0; i < jobs->started; i++)
        pthread_join(jobs->workers[i], NULL);
    pthread_cond_destroy(&jobs->left);
    pthread_cond_destroy(&jobs->posted);
    pthread_mutex_destroy(&jobs->lock);
    pthread_mutex_destroy(&jobs->taken);
    tn_free(jobs->allocator, jobs, size_for(jobs->threads));
}

int tn_jobs_threads(const tn_jobs *jobs)
{
    return jobs ? jobs->threads : 1;
}
