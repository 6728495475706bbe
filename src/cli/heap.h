// How the C library's heap is tuned. That holds for the whole process, so it is done only in this
// layer, where the process is ours.
#pragma once

#include <tenon/engine.h>

// A software driver takes and frees megabytes in each frame. glibc would give them back to the
// system every time, and faulting them in again costs a tenth of the frame.
void tn_keep_freed_memory(void);
// Gives the heap's free pages back whenever a screen has left. Physics reserves megabytes for each
// screen and touches few of them, but other ones each time, until all of the heap is resident.
bool tn_trim_heap_after_screens(tn_engine *engine);
