// A Lua function's instructions, read back from lua_dump, in the format of Lua 5.5.
#pragma once

#include "script/program.h"

// clang-format off
typedef enum tn_lua_opcode {
    OP_MOVE, OP_LOADI, OP_LOADF, OP_LOADK, OP_LOADKX, OP_LOADFALSE, OP_LFALSESKIP, OP_LOADTRUE,
    OP_LOADNIL, OP_GETUPVAL, OP_SETUPVAL, OP_GETTABUP, OP_GETTABLE, OP_GETI, OP_GETFIELD,
    OP_SETTABUP, OP_SETTABLE, OP_SETI, OP_SETFIELD, OP_NEWTABLE, OP_SELF,
    OP_ADDI, OP_ADDK, OP_SUBK, OP_MULK, OP_MODK, OP_POWK, OP_DIVK, OP_IDIVK, OP_BANDK, OP_BORK,
    OP_BXORK, OP_SHLI, OP_SHRI, OP_ADD, OP_SUB, OP_MUL, OP_MOD, OP_POW, OP_DIV, OP_IDIV, OP_BAND,
    OP_BOR, OP_BXOR, OP_SHL, OP_SHR, OP_MMBIN, OP_MMBINI, OP_MMBINK, OP_UNM, OP_BNOT, OP_NOT,
    OP_LEN, OP_CONCAT, OP_CLOSE, OP_TBC, OP_JMP,
    OP_EQ, OP_LT, OP_LE, OP_EQK, OP_EQI, OP_LTI, OP_LEI, OP_GTI, OP_GEI, OP_TEST, OP_TESTSET,
    OP_CALL, OP_TAILCALL, OP_RETURN, OP_RETURN0, OP_RETURN1, OP_FORLOOP, OP_FORPREP, OP_TFORPREP,
    OP_TFORCALL, OP_TFORLOOP, OP_SETLIST, OP_CLOSURE, OP_VARARG, OP_GETVARG,
} tn_lua_opcode;
// clang-format on

typedef struct tn_lua_instruction {
    tn_lua_opcode op;
    int a, b, c;
    int jump; // Where a jump or a loop can go, or -1.
    int line;
} tn_lua_instruction;

// Where a closure gets an upvalue: a local of the function around it, or one of its upvalues.
typedef struct tn_lua_upvalue {
    bool is_local;
    int index;
    const char *name;
} tn_lua_upvalue;

typedef struct tn_lua_code {
    tn_lua_instruction *instructions;
    const char **constants; // NULL for one that is not a string.
    tn_lua_upvalue *upvalues;
    struct tn_lua_code *nested;
    int instruction_count, constant_count, upvalue_count, nested_count, parameter_count;
} tn_lua_code;

// Reads the Lua function at the top, and pushes a table that keeps the result alive.
const tn_lua_code *tn_lua_push_code(lua_State *L);
// True if the instruction may write its register `a`, and perhaps those above it.
bool tn_lua_writes_register(tn_lua_opcode op);
