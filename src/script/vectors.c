// vec2, vec3 and color. They are values: they never change, and hold floats as fields do.
#include "script/program.h"

#include "base/number.h"
#include "reflect/values.h"

static int size_of(tn_kind kind)
{
    return kind == TN_KIND_VEC2 ? 2 : kind == TN_KIND_VEC3 ? 3 : 4;
}

static int push(lua_State *L, tn_lua_vector value)
{
    *(tn_lua_vector *)lua_newuserdatauv(L, sizeof value, 0) = value;
    tn_lua_push_ref(L, TN_LUA_VECTORS);
    lua_setmetatable(L, -2);
    return 1;
}

void tn_lua_push_vector(lua_State *L, tn_kind kind, const void *numbers)
{
    tn_lua_vector value = {.kind = kind};
    memcpy(value.at, numbers, (size_t)size_of(kind) * sizeof(float));
    push(L, value);
}

void tn_lua_push_vec3(lua_State *L, tn_vec3 vector)
{
    push(L, (tn_lua_vector){TN_KIND_VEC3, {vector.x, vector.y, vector.z}});
}

// Scripts can get no other full userdata.
const tn_lua_vector *tn_lua_to_vector(lua_State *L, int index)
{
    return lua_type(L, index) == LUA_TUSERDATA ? lua_touserdata(L, index) : NULL;
}

static tn_lua_vector check(lua_State *L, int index)
{
    const tn_lua_vector *vector = tn_lua_to_vector(L, index);
    if (!vector)
        tn_lua_error(L, "expected a vector, not %s%s", tn_lua_what_is(L, index),
                     index == 1 ? "; call a method with ':'" : "");
    return *vector;
}

tn_vec3 tn_lua_check_vec3(lua_State *L, int index)
{
    const tn_lua_vector *v = tn_lua_to_vector(L, index);
    if (!v || v->kind == TN_KIND_COLOR)
        tn_lua_error(L, "expected a vec3, not %s", tn_lua_what_is(L, index));
    if (!isfinite(v->at[0]) || !isfinite(v->at[1]) || !isfinite(v->at[2]))
        tn_lua_error(L, "the vector %s is not finite", tn_lua_push_text(L, index));
    return (tn_vec3){v->at[0], v->at[1], v->at[2]};
}

// The first two arguments, of one kind. With `scalar`, one may be a number, for every axis.
static void check_pair(lua_State *L, const char *verb, bool scalar, tn_lua_vector pair[2])
{
    const tn_lua_vector *given[] = {tn_lua_to_vector(L, 1), tn_lua_to_vector(L, 2)};
    for (int i = 0; i < 2; i++) {
        const tn_lua_vector *other = given[!i];
        if (given[i] && (!other || other->kind == given[i]->kind)) {
            pair[i] = *given[i];
        } else if (scalar && other && lua_type(L, i + 1) == LUA_TNUMBER) {
            float x = (float)lua_tonumber(L, i + 1);
            pair[i] = (tn_lua_vector){other->kind, {x, x, x, other->kind == TN_KIND_COLOR ? 1 : x}};
        } else {
            tn_lua_error(L, "cannot %s %s and %s", verb, tn_lua_what_is(L, 1),
                         tn_lua_what_is(L, 2));
        }
    }
}

#define OPERATOR(name, op, scalar)                   \
    static int name(lua_State *L)                    \
    {                                                \
        tn_lua_vector v[2];                          \
        check_pair(L, #name, scalar, v);             \
        tn_lua_vector result = {.kind = v[0].kind};  \
        for (int i = 0; i < size_of(v[0].kind); i++) \
            result.at[i] = v[0].at[i] op v[1].at[i]; \
        return push(L, result);                      \
    }
OPERATOR(add, +, false)
OPERATOR(subtract, -, false)
OPERATOR(multiply, *, true)
OPERATOR(divide, /, true)

static tn_lua_vector scaled(tn_lua_vector v, float factor)
{
    for (int i = 0; i < size_of(v.kind); i++)
        v.at[i] *= factor;
    return v;
}

static float dot_of(const tn_lua_vector *a, const tn_lua_vector *b)
{
    return a->at[0] * b->at[0] + a->at[1] * b->at[1] + a->at[2] * b->at[2];
}

static int push_float(lua_State *L, float number)
{
    lua_pushnumber(L, (double)number);
    return 1;
}

static int negate(lua_State *L)
{
    return push(L, scaled(check(L, 1), -1));
}

static int equal(lua_State *L)
{
    tn_lua_vector a = check(L, 1), b = check(L, 2);
    bool same = a.kind == b.kind;
    for (int i = 0; i < size_of(a.kind); i++)
        same &= a.at[i] == b.at[i];
    lua_pushboolean(L, same);
    return 1;
}

static int length(lua_State *L)
{
    tn_lua_vector v = check(L, 1);
    return push_float(L, sqrtf(dot_of(&v, &v)));
}

static int normalized(lua_State *L)
{
    tn_lua_vector v = check(L, 1);
    float size = sqrtf(dot_of(&v, &v));
    return push(L, size > 0 ? scaled(v, 1 / size) : v);
}

static int dot(lua_State *L)
{
    tn_lua_vector v[2];
    check_pair(L, "combine", false, v);
    return push_float(L, dot_of(&v[0], &v[1]));
}

static int distance(lua_State *L)
{
    subtract(L);
    lua_replace(L, 1);
    return length(L);
}

static int cross(lua_State *L)
{
    tn_vec3 a = tn_lua_check_vec3(L, 1), b = tn_lua_check_vec3(L, 2);
    tn_lua_push_vec3(L, tn_vec3_cross(a, b));
    return 1;
}

static int lerp(lua_State *L)
{
    tn_lua_vector v[2];
    check_pair(L, "blend", false, v);
    float t = (float)luaL_checknumber(L, 3);
    for (int i = 0; i < size_of(v[0].kind); i++)
        v[0].at[i] = tn_lerp(v[0].at[i], v[1].at[i], t);
    return push(L, v[0]);
}

static int rotated(lua_State *L)
{
    tn_vec3 v = tn_lua_check_vec3(L, 1);
    tn_kind kind = check(L, 1).kind;
    float degrees = (float)luaL_checknumber(L, 2);
    tn_vec3 axis = kind == TN_KIND_VEC2    ? (tn_vec3){0, 0, 1}
                   : lua_isnoneornil(L, 3) ? (tn_vec3){0, 1, 0}
                                           : tn_lua_check_vec3(L, 3);
    v = tn_quat_rotate(tn_quat_from_axis(axis, degrees), v);
    tn_lua_push_vector(L, kind, &v);
    return 1;
}

static int axis_of(tn_kind kind, const char *name)
{
    const char *names = kind == TN_KIND_COLOR ? "rgba" : "xyz";
    for (int i = 0; name && i < size_of(kind); i++)
        if (name[0] == names[i] && !name[1])
            return i;
    return -1;
}

static int with(lua_State *L)
{
    tn_lua_vector v = check(L, 1);
    int axis = axis_of(v.kind, luaL_checkstring(L, 2));
    if (axis < 0)
        tn_lua_error(L, "%s has no axis '%s'", tn_lua_what_is(L, 1), lua_tostring(L, 2));
    v.at[axis] = (float)luaL_checknumber(L, 3);
    return push(L, v);
}

static const luaL_Reg methods[] = {{"length", length},
                                   {"normalized", normalized},
                                   {"dot", dot},
                                   {"cross", cross},
                                   {"distance", distance},
                                   {"lerp", lerp},
                                   {"rotated", rotated},
                                   {"with", with},
                                   {0}};

// Its upvalue is the table of methods.
static int get(lua_State *L)
{
    const tn_lua_vector *v = lua_touserdata(L, 1);
    int axis = axis_of(v->kind, lua_tostring(L, 2));
    if (axis >= 0)
        return push_float(L, v->at[axis]);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL)
        return 1;
    tn_suggestion suggestion = {.wrong = tn_lua_push_text(L, 2)};
    for (const luaL_Reg *method = methods; method->name; method++)
        tn_suggest(&suggestion, method->name);
    tn_lua_error(L, "%s has no member '%s'%s", tn_lua_what_is(L, 1), suggestion.wrong,
                 suggestion.text);
}

static int refuse_change(lua_State *L)
{
    tn_lua_error(L, "%s cannot change; assign a new one, such as v:with('%s', 1)",
                 tn_lua_what_is(L, 1), tn_lua_push_text(L, 2));
}

static int to_string(lua_State *L)
{
    tn_lua_vector v = check(L, 1);
    tn_text *text = &tn_lua_program(L)->text;
    tn_text_clear(text);
    for (int i = 0; i < size_of(v.kind); i++) {
        tn_text_add(text, i ? ", " : "(");
        if (isfinite(v.at[i]))
            tn_text_add_float(text, v.at[i]);
        else
            tn_text_add(text, isnan(v.at[i]) ? "nan" : v.at[i] < 0 ? "-inf" : "inf");
    }
    tn_text_add_char(text, ')');
    if (text->failed)
        tn_lua_out_of_memory(L);
    lua_pushstring(L, tn_text_get(text));
    return 1;
}

// No number gives zeros, and one gives it to every axis.
static int make(lua_State *L, tn_kind kind)
{
    tn_lua_vector v = {.kind = kind};
    int given = lua_gettop(L), size = size_of(kind);
    if (given > 1 && given != size)
        tn_lua_error(L, "a %s takes %d numbers, or one, not %d", tn_kind_name(kind), size, given);
    for (int i = 0; given && i < size; i++)
        v.at[i] = (float)luaL_checknumber(L, given == 1 ? 1 : i + 1);
    return push(L, v);
}

static int make_vec2(lua_State *L)
{
    return make(L, TN_KIND_VEC2);
}

static int make_vec3(lua_State *L)
{
    return make(L, TN_KIND_VEC3);
}

static int make_color(lua_State *L)
{
    tn_lua_vector v = {.kind = TN_KIND_COLOR};
    tn_problem problem;
    if (lua_type(L, 1) != LUA_TSTRING)
        for (int i = 0; i < 4; i++)
            v.at[i] = (float)(i < 3 ? luaL_checknumber(L, i + 1) : luaL_optnumber(L, 4, 1));
    else if (!tn_value_parse(&(tn_value_home){.registry = tn_lua_program(L)->registry},
                             &(tn_field){.kind = TN_KIND_COLOR}, TN_WHOLE, tn_lua_check_text(L, 1),
                             v.at, &problem))
        tn_lua_error(L, "%s", problem.text);
    return push(L, v);
}

void tn_lua_open_vectors(lua_State *L)
{
    static const luaL_Reg makers[] = {
        {"vec2", make_vec2}, {"vec3", make_vec3}, {"color", make_color}, {0}};
    static const luaL_Reg operators[] = {{"__add", add},
                                         {"__sub", subtract},
                                         {"__mul", multiply},
                                         {"__div", divide},
                                         {"__unm", negate},
                                         {"__eq", equal},
                                         {"__newindex", refuse_change},
                                         {"__tostring", to_string},
                                         {"__concat", tn_lua_concatenate},
                                         {0}};
    luaL_setfuncs(L, makers, 0);
    tn_lua_push_ref(L, TN_LUA_VECTORS);
    luaL_setfuncs(L, operators, 0);
    luaL_newlib(L, methods);
    lua_pushcclosure(L, get, 1);
    lua_setfield(L, -2, "__index");
    lua_pushliteral(L, "vector");
    lua_setfield(L, -2, "__name");
    lua_pop(L, 1);
}
