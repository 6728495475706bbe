// How long a callback may run, and how much memory scripts may take.
#include "script/program.h"

#include <time.h>

#define MOST_STEPS UINT64_C(100000000)
#define MOST_MEMORY ((size_t)128 << 20)
// An allocation cannot tell which line asked for it. So it is let through up to here, and the next
// instruction is blamed.
#define REFUSED_MEMORY (4 * MOST_MEMORY)
// Steps that are slow, as on very long strings, are stopped by the processor time that they take.
#define MOST_SECONDS 10

enum { STEPS_PER_HOOK = 1000, STEPS_PER_CLOCK_CHECK = 10000, HASH_SEED = 0x54656e6f };

// Comes before each block.
typedef struct header {
    _Alignas(16) uint64_t birth;
} header;

void tn_lua_exhaust(lua_State *L, const char *message)
{
    tn_lua_program(L)->fault.exhausted = true;
    tn_lua_abort(L, "%s", message);
}

void tn_lua_out_of_memory(lua_State *L)
{
    tn_lua_exhaust(L, "out of memory: scripts may use 128 MiB");
}

static void check_time(lua_State *L, tn_program *program)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    if (!program->next_clock_check)
        program->deadline = now.tv_sec + MOST_SECONDS;
    else if (now.tv_sec > program->deadline)
        tn_lua_exhaust(L, "it ran for more than 10 seconds; is there an endless loop?");
    program->next_clock_check = program->steps + STEPS_PER_CLOCK_CHECK;
}

void tn_lua_spend(lua_State *L, double steps)
{
    tn_program *program = tn_lua_program(L);
    program->steps += steps > 0 ? (uint64_t)TN_MIN(steps, (double)MOST_STEPS + 1) : 0;
    if (program->steps > MOST_STEPS)
        tn_lua_exhaust(L, "it ran for more than 100 million steps; is there an endless loop?");
    if (program->steps >= program->next_clock_check + STEPS_PER_CLOCK_CHECK)
        check_time(L, program);
}

void tn_lua_push_item(lua_State *L, int list, lua_Integer place)
{
    if (place % STEPS_PER_CLOCK_CHECK == 0)
        check_time(L, tn_lua_program(L));
    lua_geti(L, list, place);
}

void tn_lua_require_room(lua_State *L, double bytes)
{
    const tn_program *program = tn_lua_program(L);
    if ((double)(program->memory + program->borrowed) + bytes <= (double)MOST_MEMORY)
        return;
    lua_gc(L, LUA_GCCOLLECT);
    if ((double)(program->memory + program->borrowed) + bytes > (double)MOST_MEMORY)
        tn_lua_out_of_memory(L);
}

void tn_lua_borrow(lua_State *L, size_t bytes)
{
    tn_lua_require_room(L, (double)bytes);
    tn_lua_program(L)->borrowed += bytes;
}

static void hook(lua_State *L, lua_Debug *frame)
{
    (void)frame;
    int steps = lua_gethookcount(L);
    if (tn_lua_program(L)->fault.fatal)
        tn_lua_abort(L, "aborted");
    tn_lua_require_room(L, 0);
    if (steps != STEPS_PER_HOOK)
        tn_lua_count_steps(L, true);
    tn_lua_spend(L, steps);
}

void tn_lua_count_steps(lua_State *L, bool on)
{
    lua_sethook(L, hook, on ? LUA_MASKCOUNT : 0, STEPS_PER_HOOK);
}

static void *resize(void *context, void *block, size_t old_size, size_t new_size)
{
    tn_program *program = context;
    header *old = block ? (header *)block - 1 : NULL;
    old_size = block ? old_size + sizeof(header) : 0;
    if (!new_size) {
        tn_free(program->allocator, old, old_size);
        program->memory -= old_size;
        return NULL;
    }
    if (new_size > REFUSED_MEMORY)
        return NULL;
    new_size += sizeof(header);
    size_t memory = program->memory - old_size + new_size;
    header *fresh =
        memory <= REFUSED_MEMORY ? tn_realloc(program->allocator, old, old_size, new_size) : NULL;
    if (!fresh)
        return NULL;
    if (!block)
        fresh->birth = ++program->births;
    program->memory = memory;
    if (memory > MOST_MEMORY && new_size > old_size)
        lua_sethook(program->lua, hook, LUA_MASKCOUNT, 1);
    return fresh + 1;
}

uint64_t tn_lua_birth(lua_State *L, int index)
{
    return ((const header *)lua_topointer(L, index))[-1].birth;
}

lua_State *tn_lua_new_state(tn_program *program)
{
    lua_State *L = lua_newstate(resize, program, HASH_SEED);
    if (L) {
        *(tn_program **)lua_getextraspace(L) = program;
        tn_lua_count_steps(L, true);
    }
    return L;
}
