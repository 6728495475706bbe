// Work shared between threads.
#pragma once

#include <tenon/jobs.h>

#include <stdint.h>

// Calls `work` once for each `part` below `count`, on any of the threads, the caller's included,
// and returns when all have finished. It makes no heap call. With NULL `jobs`, or while another
// caller has the threads, everything runs on the calling thread.
void tn_jobs_run(tn_jobs *jobs, uint32_t count, void (*work)(void *context, uint32_t part),
                 void *context);
