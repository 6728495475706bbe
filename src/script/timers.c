// Timers. Each is two runtime fields of its component: the time left, which is 0 while it is
// stopped, and the period. They count in whole parts of a second, so they do not drift.
#include "script/program.h"

// A millisecond, and a tick at any usual rate, is a whole number of parts.
#define PARTS_A_SECOND 36000.0
#define LONGEST_SECONDS 57600.0

typedef struct timer {
    int32_t left, period;
} timer;

static timer load(const tn_lua_handle *self, const tn_lua_function *declared)
{
    timer value;
    memcpy(&value, self->data + declared->offset, sizeof value);
    return value;
}

static void store(lua_State *L, const tn_lua_handle *self, const tn_lua_function *declared,
                  timer value)
{
    tn_field field = {.offset = declared->offset, .kind = TN_KIND_INT};
    tn_lua_store_bytes(L, self, &field, &value.left);
    field.offset += offsetof(timer, period);
    tn_lua_store_bytes(L, self, &field, &value.period);
}

bool tn_lua_has_running_timer(const tn_lua_type *type, const char *data)
{
    tn_each (declared, &type->timers)
        if (((const timer *)(data + declared->offset))->left > 0)
            return true;
    return false;
}

void tn_lua_run_timers(lua_State *L, const tn_lua_type *type, float dt)
{
    tn_lua_handle self = *tn_lua_to_handle(L, -1);
    int64_t passed = llround(fmin((double)dt, LONGEST_SECONDS) * PARTS_A_SECOND);
    // All count before any is called, so that one which another starts loses no tick. Until its
    // turn, one that is due has the least time left, and can still be cancelled.
    int32_t next[TN_MAX_FIELDS / 2]; // What a due one restarts at, or -1.
    for (uint32_t i = 0; i < type->timers.count; i++) {
        timer value = load(&self, &type->timers.items[i]);
        int64_t left = value.left - passed;
        next[i] = -1;
        if (value.left <= 0)
            continue;
        if (left <= 0)
            next[i] = value.period > 0 ? (int32_t)(value.period + left % value.period) : 0;
        value.left = (int32_t)TN_MAX(left, 1);
        store(L, &self, &type->timers.items[i], value);
    }
    for (uint32_t i = 0; i < type->timers.count; i++) {
        timer value = load(&self, &type->timers.items[i]);
        if (next[i] >= 0 && value.left == 1) {
            store(L, &self, &type->timers.items[i], (timer){next[i], value.period});
            tn_lua_push_ref(L, type->timers.items[i].function);
            lua_pushvalue(L, -2);
            lua_call(L, 1, 0);
        }
    }
}

static const tn_lua_function *check_timer(lua_State *L, const tn_lua_handle *self, int index)
{
    const tn_lua_type *type = tn_lua_type_of(tn_lua_program(L), self->info->type);
    tn_suggestion suggestion = {.wrong = tn_lua_check_text(L, index)};
    for (uint32_t i = 0; type && i < type->timers.count; i++) {
        if (strcmp(type->timers.items[i].name, suggestion.wrong) == 0)
            return &type->timers.items[i];
        tn_suggest(&suggestion, type->timers.items[i].name);
    }
    tn_lua_error(L, "%s has no timer '%s'%s", self->info->type->name, suggestion.wrong,
                 suggestion.text);
}

static int start(lua_State *L, bool repeats)
{
    tn_lua_handle self = tn_lua_check_handle(L, 1, TN_LUA_COMPONENT);
    double seconds = luaL_checknumber(L, 2);
    if (!(seconds >= 0 && seconds <= LONGEST_SECONDS))
        tn_lua_error(L, "a timer runs for 0 to %g seconds, not %g", LONGEST_SECONDS, seconds);
    int32_t parts = (int32_t)fmax(1, round(seconds * PARTS_A_SECOND));
    store(L, &self, check_timer(L, &self, 3), (timer){parts, repeats ? parts : 0});
    return 0;
}

int tn_lua_after(lua_State *L)
{
    return start(L, false);
}

int tn_lua_every(lua_State *L)
{
    return start(L, true);
}

int tn_lua_cancel(lua_State *L)
{
    tn_lua_handle self = tn_lua_check_handle(L, 1, TN_LUA_COMPONENT);
    store(L, &self, check_timer(L, &self, 2), (timer){0, 0});
    return 0;
}

int tn_lua_time_left(lua_State *L)
{
    tn_lua_handle self = tn_lua_check_handle(L, 1, TN_LUA_COMPONENT);
    timer value = load(&self, check_timer(L, &self, 2));
    if (value.left > 0)
        lua_pushnumber(L, value.left / PARTS_A_SECOND);
    else
        lua_pushnil(L);
    return 1;
}
