// What the tick and the draw tell a profiler: when each of their parts begins and ends.
#pragma once

// Zones nest, and are all on the game's thread.
typedef struct tn_profiler {
    // `kind` is a constant such as "update". `name` holds only until the call returns.
    void (*enter)(struct tn_profiler *self, const char *kind, const char *name);
    void (*leave)(struct tn_profiler *self);
} tn_profiler;

// These do nothing for a NULL profiler.
static inline void tn_enter_zone(tn_profiler *profiler, const char *kind, const char *name)
{
    if (profiler)
        profiler->enter(profiler, kind, name);
}

static inline void tn_leave_zone(tn_profiler *profiler)
{
    if (profiler)
        profiler->leave(profiler);
}
