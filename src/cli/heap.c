#include "cli/heap.h"

#include "engine/engine.h"

#include <malloc.h>

typedef struct stack_seen {
    uintptr_t top;
    int count;
} stack_seen;

void tn_keep_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_TOP_PAD, 64 << 20);
#endif
}

static void trim(tn_engine *engine, void *context)
{
    stack_seen *seen = context,
               now = {(uintptr_t)tn_top_screen(engine->game), tn_screen_count(engine->game)};
#ifdef __GLIBC__
    if (now.count < seen->count || (now.count == seen->count && now.top != seen->top))
        malloc_trim(0);
#endif
    *seen = now;
}

bool tn_trim_heap_after_screens(tn_engine *engine)
{
    stack_seen *seen = tn_feature_context(engine, sizeof *seen);
    return seen &&
           tn_engine_add_feature(engine, &(tn_feature){.context = seen, .after_tick = trim});
}
