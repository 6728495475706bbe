// Threads for parallel updates. Several worlds may share them, from any threads.
#pragma once

#include <tenon/memory.h>

TN_API_BEGIN

typedef struct tn_jobs tn_jobs;

// `threads` counts the caller's; 0 means one for each core. NULL, with no report, when they cannot
// be started.
tn_jobs *tn_jobs_create(int threads, const tn_allocator *allocator);
// Joins the threads. After the worlds and games that use them.
void tn_jobs_destroy(tn_jobs *jobs);
// With the caller's, so 1 for NULL.
int tn_jobs_threads(const tn_jobs *jobs);

TN_API_END
