// Runs an update that is only arithmetic on its own fields over many components at once.
//
// Each use of a field is otherwise a call from Lua into C. A function that provably does nothing
// else gets a plain table as `self`, from a generated function that takes a batch of fields as
// its arguments and returns those that were written. It needs no step counter either, having no
// loop. It gives the same results as the usual way, to which every fault is left.
#include "script/bytecode.h"

#include <tenon/change.h>

#include <float.h>

// A Lua function has at most 200 locals and 255 registers.
enum { MOST_SLOTS = 32, LARGEST_BATCH = 32, MOST_VALUES = 190 };

typedef struct slot {
    const char *name;
    uint32_t offset;
    tn_kind kind;
    double min, max;
    bool written;
} slot;

struct tn_lua_kernel {
    slot slots[MOST_SLOTS];
    int slot_count, written_count, batch;
    int function;
};

// The slot of a field that can be a plain value, or -1.
static int slot_of(const tn_lua_type *type, tn_lua_kernel *kernel, const char *name)
{
    for (int i = 0; i < kernel->slot_count; i++)
        if (strcmp(kernel->slots[i].name, name) == 0)
            return i;
    const tn_field *field = tn_type_field(type->info, name);
    if (!field || strcmp(field->name, name) != 0 || kernel->slot_count == MOST_SLOTS ||
        (field->kind != TN_KIND_FLOAT && field->kind != TN_KIND_INT && field->kind != TN_KIND_BOOL))
        return -1;
    bool ranged = field->min != 0 || field->max != 0, whole = field->kind == TN_KIND_INT;
    double min = whole ? INT32_MIN : (double)-FLT_MAX, max = whole ? INT32_MAX : (double)FLT_MAX;
    kernel->slots[kernel->slot_count] =
        (slot){field->name, field->offset, field->kind, ranged ? fmax(min, field->min) : min,
               .max = ranged ? fmin(max, field->max) : max};
    return kernel->slot_count++;
}

// True if an upvalue of the function at `function`, or its entry `key`, is a number or a boolean.
static bool is_plain_constant(lua_State *L, int function, int upvalue, const char *key)
{
    int top = lua_gettop(L);
    lua_getupvalue(L, function, upvalue + 1);
    if (key && lua_istable(L, -1)) {
        tn_lua_push_contents(L, -1);
        lua_pushstring(L, key);
        lua_rawget(L, -2);
    } else if (key) {
        lua_pushnil(L);
    }
    bool plain = lua_type(L, -1) == LUA_TNUMBER || lua_isboolean(L, -1);
    lua_settop(L, top);
    return plain;
}

// True for the two instructions of `math.name`, unless that draws a random number.
static bool is_math(lua_State *L, int function, const tn_lua_code *code, int at)
{
    tn_lua_instruction global = code->instructions[at], entry = code->instructions[at + 1];
    lua_getupvalue(L, function, global.b + 1);
    lua_pushglobaltable(L);
    bool in_globals = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return in_globals && strcmp(code->constants[global.c], "math") == 0 &&
           entry.op == OP_GETFIELD && entry.b == global.a && entry.a == global.a &&
           strcmp(code->constants[entry.c], "random") != 0;
}

// No register ever holds a table but `self` and `math`, or a function but one of `math`, so
// arithmetic, comparisons and calls can reach no other code. A field must not be used again once
// it is written, as the table would neither round nor check it.
static bool prove(lua_State *L, const tn_lua_type *type, int function, tn_lua_kernel *kernel)
{
    const tn_lua_code *code = tn_lua_push_code(L);
    size_t size = ((size_t)code->instruction_count + 2) * sizeof(uint32_t);
    uint32_t *written = memset(lua_newuserdatauv(L, size, 0), 0, size);
    for (int at = 0; at < code->instruction_count; at++) {
        tn_lua_instruction i = code->instructions[at];
        uint32_t after = written[at];
        if (i.a == 0 && tn_lua_writes_register(i.op))
            return false;
        if ((i.op == OP_GETFIELD && i.b == 0) || (i.op == OP_SETFIELD && i.a == 0)) {
            int place = slot_of(type, kernel, code->constants[i.op == OP_GETFIELD ? i.c : i.b]);
            if (place < 0 || after >> place & 1)
                return false;
            if (i.op == OP_SETFIELD) {
                kernel->slots[place].written = true;
                after |= 1u << place;
            }
        } else if (i.op == OP_GETTABUP && is_math(L, function, code, at)) {
            written[++at] |= after;
        } else if (i.op == OP_GETTABUP || i.op == OP_GETUPVAL) {
            if (!is_plain_constant(L, function, i.b,
                                   i.op == OP_GETTABUP ? code->constants[i.c] : NULL))
                return false;
        } else if (i.op == OP_MOVE || i.op == OP_TESTSET) {
            if (i.b == 0)
                return false;
        } else if (i.op == OP_JMP) {
            if (i.jump <= at)
                return false;
            written[i.jump] |= after;
            continue;
        } else if (i.op == OP_RETURN0) {
            continue;
        } else if (i.op > OP_LOADNIL && (i.op < OP_ADDI || i.op > OP_NOT) &&
                   (i.op < OP_EQ || i.op > OP_CALL)) {
            return false;
        }
        written[at + 1] |= after;
        if (i.op >= OP_EQ && i.op <= OP_TESTSET)
            written[at + 2] |= after;
    }
    return code->parameter_count > 0;
}

static void write_source(const tn_lua_kernel *kernel, tn_text *source)
{
    int width = kernel->slot_count;
    tn_text_add(source, "local update, self = ... return function(count, dt");
    for (int v = 0; v < kernel->batch * width; v++)
        tn_text_printf(source, ", v%d", v);
    tn_text_add(source, ") local update, self = update, self\n");
    for (int c = 0; c < kernel->batch; c++) {
        for (int s = 0; s < width; s++)
            tn_text_printf(source, "self['%s'] = v%d ", kernel->slots[s].name, c * width + s);
        tn_text_add(source, "update(self, dt) ");
        for (int s = 0; s < width; s++)
            if (kernel->slots[s].written)
                tn_text_printf(source, "v%d = self['%s'] ", c * width + s, kernel->slots[s].name);
        tn_text_printf(source, "if count == %d then goto done end\n", c + 1);
    }
    tn_text_add(source, "::done:: return count");
    for (int s = 0; s < width; s++)
        for (int c = 0; c < kernel->batch && kernel->slots[s].written; c++)
            tn_text_printf(source, ", v%d", c * width + s);
    tn_text_add(source, " end");
}

void tn_lua_build_kernel(lua_State *L, tn_lua_type *type)
{
    tn_program *program = type->program;
    if (!type->callbacks[TN_PHASE_UPDATE] || type->timers.count ||
        (type->native && type->native->callbacks[TN_PHASE_UPDATE].function))
        return;
    tn_lua_push_ref(L, type->callbacks[TN_PHASE_UPDATE]);
    int function = lua_gettop(L);
    tn_lua_kernel kernel = {0};
    if (!lua_iscfunction(L, function) && prove(L, type, function, &kernel) && kernel.slot_count) {
        for (int s = 0; s < kernel.slot_count; s++)
            kernel.written_count += kernel.slots[s].written;
        kernel.batch =
            TN_MIN(LARGEST_BATCH, MOST_VALUES / (kernel.slot_count + kernel.written_count));
        tn_text_clear(&program->text);
        write_source(&kernel, &program->text);
        if (program->text.failed ||
            luaL_loadbufferx(L, program->text.bytes, program->text.length, "=kernel", "t"))
            tn_lua_out_of_memory(L);
        lua_pushvalue(L, function);
        lua_createtable(L, 0, 16 * kernel.slot_count); // With room to spare, no keys collide.
        lua_call(L, 2, 1);
        kernel.function = luaL_ref(L, LUA_REGISTRYINDEX);
        if (!(type->kernel = tn_arena_copy(&program->arena, &kernel, sizeof kernel)))
            tn_lua_out_of_memory(L);
        tn_each (member, &type->members) {
            if (member->kind == TN_MEMBER_CALLBACK &&
                member->as.callback.phase == TN_PHASE_UPDATE) {
                member->as.callback.function = (tn_function)tn_lua_update_run;
                member->as.callback.takes_run = true;
            }
        }
    }
    lua_settop(L, function - 1);
}

typedef union plain {
    float number;
    int32_t whole;
} plain;

static void push_batch(lua_State *L, const tn_lua_kernel *kernel, const char *batch, int count,
                       size_t stride)
{
    const slot *end = kernel->slots + kernel->slot_count;
    for (; count--; batch += stride) {
        for (const slot *s = kernel->slots; s < end; s++) {
            const void *bytes = batch + s->offset;
            if (TN_LIKELY(s->kind == TN_KIND_FLOAT))
                lua_pushnumber(L, (double)*(const float *)bytes);
            else if (s->kind == TN_KIND_INT)
                lua_pushinteger(L, *(const int32_t *)bytes);
            else
                lua_pushboolean(L, *(const bool *)bytes);
        }
    }
}

// False if the field cannot hold one of the values from `index` on.
static bool read_column(lua_State *L, const slot *s, int index, int count, plain *values)
{
    for (int i = 0; i < count; i++, index++) {
        if (lua_type(L, index) != (s->kind == TN_KIND_BOOL ? LUA_TBOOLEAN : LUA_TNUMBER))
            return false;
        double number = s->kind == TN_KIND_BOOL ? lua_toboolean(L, index) : lua_tonumber(L, index);
        if (s->kind == TN_KIND_FLOAT) {
            float rounded = values[i].number = (float)number;
            if (!(rounded >= (float)s->min && rounded <= (float)s->max))
                return false;
        } else if (!(number >= s->min && number <= s->max) ||
                   (values[i].whole = (int32_t)number) != number) {
            return false;
        }
    }
    return true;
}

// Returns a bit for each component that changed.
static uint64_t write_column(const slot *s, const plain *values, char *batch, int count,
                             size_t stride)
{
    uint64_t changed = 0;
    char *bytes = batch + s->offset;
    for (int i = 0; i < count; i++, bytes += stride) {
        if (s->kind == TN_KIND_BOOL) {
            changed |= (uint64_t)(*(bool *)bytes != values[i].whole) << i;
            *(bool *)bytes = values[i].whole;
        } else {
            changed |= (uint64_t)(memcmp(bytes, &values[i].whole, sizeof(plain)) != 0) << i;
            memcpy(bytes, &values[i], sizeof(plain));
        }
    }
    return changed;
}

static bool run_batch(const tn_lua_type *type, char *run, int first, int count, const tn_tick *tick)
{
    lua_State *L = type->program->lua;
    const tn_lua_kernel *kernel = type->kernel;
    size_t stride = type->type.size;
    char *batch = run + (size_t)first * stride;
    int index = lua_gettop(L) + 2;
    tn_lua_push_ref(L, kernel->function);
    lua_pushinteger(L, count);
    lua_pushnumber(L, (double)tick->dt);
    push_batch(L, kernel, batch, count, stride);
    if (lua_pcall(L, 2 + count * kernel->slot_count, LUA_MULTRET, 0) != LUA_OK)
        return false;

    plain values[MOST_SLOTS][LARGEST_BATCH];
    for (int s = 0; s < kernel->slot_count; s++) {
        if (kernel->slots[s].written) {
            if (!read_column(L, &kernel->slots[s], index, count, values[s]))
                return false;
            index += kernel->batch;
        }
    }
    for (int s = 0; s < kernel->slot_count; s++)
        if (kernel->slots[s].written)
            tn_mark_run(tick, kernel->slots[s].offset, first,
                        write_column(&kernel->slots[s], values[s], batch, count, stride));
    return true;
}

int tn_lua_run_kernel(const tn_lua_type *type, char *run, int count, const tn_tick *tick)
{
    lua_State *L = type->program->lua;
    int top = lua_gettop(L), done = 0;
    if (!lua_checkstack(L, MOST_VALUES + 3))
        return 0;
    locale_t locale = uselocale(type->program->locale);
    tn_lua_count_steps(L, false);
    for (bool ok = true; ok && done < count; lua_settop(L, top)) {
        int batch = TN_MIN(count - done, type->kernel->batch);
        if ((ok = run_batch(type, run, done, batch, tick)))
            done += batch;
    }
    tn_lua_count_steps(L, true);
    uselocale(locale);
    return done;
}
