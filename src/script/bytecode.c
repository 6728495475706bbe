#include "script/bytecode.h"

// The header is followed by one byte, the number of upvalues.
enum { HEADER_SIZE = 40, VERSION = 0x55, ABSOLUTE_LINE = -0x80 };
enum { TAG_INTEGER = 3, TAG_FLOAT = 19, TAG_SHORT_STRING = 4, TAG_LONG_STRING = 20 };

typedef struct reader {
    lua_State *lua;
    int keeper; // Holds the memory, and at negative keys the strings that were read so far.
    lua_Integer strings;
    const unsigned char *start, *at, *end;
} reader;

static void require(const reader *r, bool ok)
{
    if (!ok)
        tn_lua_error(r->lua, "this build of Lua compiles to a format that Tenon does not know");
}

static const unsigned char *take(reader *r, uint64_t size)
{
    require(r, size <= (uint64_t)(r->end - r->at));
    r->at += size;
    return r->at - size;
}

static uint64_t read_number(reader *r)
{
    for (uint64_t number = 0;;) {
        unsigned char byte = *take(r, 1);
        number = number << 7 | (byte & 0x7f);
        if (byte < 0x80)
            return number;
    }
}

static int read_count(reader *r)
{
    uint64_t count = read_number(r);
    require(r, count <= (uint64_t)(r->end - r->at));
    return (int)count;
}

static const unsigned char *take_words(reader *r, int count)
{
    take(r, (uint64_t)(r->start - r->at) & 3);
    return take(r, (uint64_t)count * 4);
}

static void *allocate(reader *r, int count, size_t size)
{
    void *memory = lua_newuserdatauv(r->lua, (size_t)count * size, 0);
    lua_rawseti(r->lua, r->keeper, (lua_Integer)lua_rawlen(r->lua, r->keeper) + 1);
    return memset(memory, 0, (size_t)count * size);
}

// A string is written once, and after that by its number.
static const char *read_string(reader *r)
{
    uint64_t size = read_number(r);
    if (size) {
        const char *text = lua_pushlstring(r->lua, (const char *)take(r, size), size - 1);
        lua_rawseti(r->lua, r->keeper, -++r->strings);
        return text;
    }
    lua_rawgeti(r->lua, r->keeper, -(lua_Integer)read_number(r));
    const char *text = lua_tostring(r->lua, -1);
    lua_pop(r->lua, 1);
    return text;
}

static tn_lua_instruction decode(uint32_t word, int place)
{
    tn_lua_instruction i = {(tn_lua_opcode)(word & 0x7f), (int)(word >> 7 & 0xff),
                            (int)(word >> 16 & 0xff), (int)(word >> 24), .jump = -1};
    int wide = (int)(word >> 15);
    switch (i.op) {
    case OP_JMP: i.jump = place + 1 + (int)(word >> 7) - 0xffffff; break;
    case OP_FORLOOP:
    case OP_TFORLOOP: i.jump = place + 1 - wide; break;
    case OP_FORPREP: i.jump = place + 2 + wide; break;
    case OP_TFORPREP: i.jump = place + 1 + wide; break;
    case OP_LOADK:
    case OP_CLOSURE: i.b = wide; break;
    default: break;
    }
    return i;
}

static void read_instructions(reader *r, tn_lua_code *code)
{
    int count = code->instruction_count = read_count(r);
    code->instructions = allocate(r, count, sizeof *code->instructions);
    const unsigned char *words = take_words(r, count);
    for (int i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, words + (size_t)i * sizeof word, sizeof word);
        code->instructions[i] = decode(word, i);
        require(r, code->instructions[i].jump < count);
    }
}

static void read_constants(reader *r, tn_lua_code *code)
{
    code->constant_count = read_count(r);
    code->constants = allocate(r, code->constant_count, sizeof *code->constants);
    for (int i = 0; i < code->constant_count; i++) {
        int tag = *take(r, 1);
        if (tag == TAG_INTEGER)
            read_number(r);
        else if (tag == TAG_FLOAT)
            take(r, sizeof(lua_Number));
        else if (tag == TAG_SHORT_STRING || tag == TAG_LONG_STRING)
            code->constants[i] = read_string(r);
    }
}

// Each instruction has a step from the line before, or the next of the absolute lines.
static void read_lines(reader *r, tn_lua_code *code, int line)
{
    require(r, read_count(r) == code->instruction_count);
    const signed char *steps = (const signed char *)take(r, (uint64_t)code->instruction_count);
    int left = read_count(r);
    const unsigned char *absolute = left ? take_words(r, 2 * left) : NULL;
    for (int i = 0; i < code->instruction_count; i++) {
        if (steps[i] != ABSOLUTE_LINE) {
            line += steps[i];
        } else if (left-- > 0) {
            memcpy(&line, absolute + sizeof line, sizeof line);
            absolute += 2 * sizeof line;
        }
        code->instructions[i].line = line;
    }
}

static void read_function(reader *r, tn_lua_code *code)
{
    int first_line = (int)read_number(r);
    read_number(r);
    code->parameter_count = *take(r, 3);
    read_instructions(r, code);
    read_constants(r, code);
    code->upvalue_count = read_count(r);
    code->upvalues = allocate(r, code->upvalue_count, sizeof *code->upvalues);
    for (int i = 0; i < code->upvalue_count; i++) {
        const unsigned char *bytes = take(r, 3);
        code->upvalues[i] = (tn_lua_upvalue){.is_local = bytes[0], .index = bytes[1]};
    }
    code->nested_count = read_count(r);
    code->nested = allocate(r, code->nested_count, sizeof *code->nested);
    for (int i = 0; i < code->nested_count; i++)
        read_function(r, &code->nested[i]);
    read_string(r);
    read_lines(r, code, first_line);
    for (int locals = read_count(r); locals > 0; locals--) {
        read_string(r);
        read_number(r);
        read_number(r);
    }
    require(r, read_count(r) == code->upvalue_count);
    for (int i = 0; i < code->upvalue_count; i++)
        code->upvalues[i].name = read_string(r);
}

static int collect(lua_State *L, const void *bytes, size_t size, void *text)
{
    (void)L;
    if (size)
        tn_text_add_bytes(text, bytes, size);
    return 0;
}

const tn_lua_code *tn_lua_push_code(lua_State *L)
{
    tn_text *dump = &tn_lua_program(L)->text;
    tn_text_clear(dump);
    lua_dump(L, collect, dump, false);
    if (dump->failed)
        tn_lua_out_of_memory(L);
    lua_newtable(L);
    const unsigned char *bytes = (const unsigned char *)tn_text_get(dump);
    reader r = {L, lua_gettop(L), 0, bytes, bytes, bytes + dump->length};
    require(&r, take(&r, HEADER_SIZE + 1)[4] == VERSION);
    tn_lua_code *code = allocate(&r, 1, sizeof *code);
    read_function(&r, code);
    require(&r, r.at == r.end);
    return code;
}

bool tn_lua_writes_register(tn_lua_opcode op)
{
    return op != OP_SETUPVAL && (op < OP_SETTABUP || op > OP_SETFIELD) &&
           (op < OP_CLOSE || op > OP_TEST) && (op < OP_RETURN || op > OP_RETURN1) &&
           (op < OP_MMBIN || op > OP_MMBINK) && op <= OP_GETVARG;
}
