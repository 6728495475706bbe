// Reads the declaration of one field, and the options that all declarations are made of.
#include "script/program.h"

#include "reflect/list_syntax.h"

const char *tn_lua_keep_text(lua_State *L, const char *text)
{
    const char *kept = tn_arena_text(&tn_lua_program(L)->arena, text);
    if (!kept)
        tn_lua_out_of_memory(L);
    return kept;
}

void tn_lua_check_keys(lua_State *L, const char *words, const char *what)
{
    for (int count = tn_lua_push_keys(L, -1), i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        tn_suggestion suggestion = {.wrong = tn_lua_push_text(L, -1)};
        size_t length;
        const char *word;
        for (const char *at = words; (word = tn_next_word(&at, &length));) {
            if (strlen(suggestion.wrong) == length && memcmp(word, suggestion.wrong, length) == 0)
                break;
            tn_suggest_span(&suggestion, word, length);
        }
        if (!word)
            tn_lua_error(
                L, "%s has no option '%s'%s%s", what, suggestion.wrong,
                *suggestion.text ? suggestion.text : "; it has: ", *suggestion.text ? "" : words);
        lua_pop(L, 2);
    }
    lua_pop(L, 1);
}

// Pushes an option of the table at the top, unless it is absent.
static bool push_option(lua_State *L, const char *key, int type, const char *what)
{
    int found = lua_getfield(L, -1, key);
    if (found == LUA_TNIL)
        lua_pop(L, 1);
    else if (found != type)
        tn_lua_error(L, "%s: '%s' must be a %s, not %s", what, key, lua_typename(L, type),
                     tn_lua_what_is(L, -1));
    return found != LUA_TNIL;
}

const char *tn_lua_text_option(lua_State *L, const char *key, const char *what)
{
    if (!push_option(L, key, LUA_TSTRING, what))
        return NULL;
    const char *text = tn_lua_keep_text(L, tn_lua_check_text(L, -1));
    lua_pop(L, 1);
    return text;
}

bool tn_lua_flag_option(lua_State *L, const char *key, const char *what)
{
    if (!push_option(L, key, LUA_TBOOLEAN, what))
        return false;
    bool flag = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return flag;
}

double tn_lua_number_option(lua_State *L, const char *key, double otherwise, const char *what)
{
    if (!push_option(L, key, LUA_TNUMBER, what))
        return otherwise;
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

// Replaces the list of names at the top by one string.
static void join_words(lua_State *L, const char *what)
{
    int list = lua_gettop(L), count = tn_lua_push_keys(L, list);
    lua_pushliteral(L, "");
    for (int i = 1; i <= count; i++) {
        lua_pushstring(L, i > 1 ? " " : "");
        if (lua_geti(L, list, i) != LUA_TSTRING || strchr(lua_tostring(L, -1), ' '))
            tn_lua_error(L, "%s: expected a list of names, each with no space", what);
        lua_concat(L, 3);
    }
    lua_replace(L, list);
    lua_settop(L, list);
}

const char *tn_lua_words_option(lua_State *L, const char *key, const char *what)
{
    const char *words = NULL;
    if (lua_getfield(L, -1, key) == LUA_TTABLE) {
        join_words(L, what);
        words = tn_lua_keep_text(L, tn_lua_check_text(L, -1));
    }
    lua_pop(L, 1);
    return words ? words : tn_lua_text_option(L, key, what);
}

tn_kind tn_lua_read_kind(lua_State *L, int index, const char *what)
{
    // In the order of tn_kind.
    static const char names[] =
        "bool int float vec2 vec3 rotation color string enum flags asset type object list";
    const char *name = tn_lua_push_text(L, index);
    int place = tn_word_place(names, name, strlen(name));
    if (place < 0)
        tn_lua_error(L, "%s: there is no kind '%s'; there are: %s", what, name, names);
    lua_pop(L, 1);
    return (tn_kind)(place + TN_KIND_BOOL);
}

static tn_kind kind_option(lua_State *L, const char *key, const char *what)
{
    tn_kind kind =
        lua_getfield(L, -1, key) == LUA_TNIL ? TN_KIND_NONE : tn_lua_read_kind(L, -1, what);
    lua_pop(L, 1);
    return kind;
}

// The kind that the options imply, or else that of the value at the top.
static tn_kind infer_kind(lua_State *L, const tn_field *field)
{
    const tn_lua_vector *vector = tn_lua_to_vector(L, -1);
    if (field->choices)
        return TN_KIND_ENUM;
    if (field->asset && strcmp(field->asset, "action") != 0 && strcmp(field->asset, "screen") != 0)
        return TN_KIND_ASSET;
    if (field->asset || lua_type(L, -1) == LUA_TSTRING)
        return TN_KIND_STRING;
    if (lua_type(L, -1) == LUA_TNUMBER)
        return lua_isinteger(L, -1) ? TN_KIND_INT : TN_KIND_FLOAT;
    return vector ? vector->kind : lua_isboolean(L, -1) ? TN_KIND_BOOL : TN_KIND_NONE;
}

static void infer_item(lua_State *L, tn_field *field)
{
    lua_Integer count = lua_istable(L, -1) ? luaL_len(L, -1) : 0;
    tn_lua_spend(L, (double)count);
    for (lua_Integer i = 1; i <= count; i++) {
        tn_lua_push_item(L, -1, i);
        tn_kind kind = infer_kind(L, field);
        if (!field->item || (field->item == TN_KIND_INT && kind == TN_KIND_FLOAT))
            field->item = kind;
        lua_pop(L, 1);
    }
    if (!field->item && (field->choices || field->asset))
        field->item = infer_kind(L, field);
}

// Replaces the value at the top by the text that a game file would have for it.
static void spell(lua_State *L, const tn_field *field, tn_kind kind, const char *what)
{
    if (lua_istable(L, -1) && kind == TN_KIND_FLAGS)
        join_words(L, what);
    if (lua_istable(L, -1) || lua_isfunction(L, -1) || lua_isnil(L, -1))
        tn_lua_error(L, "%s: a default of kind %s cannot be %s", what, tn_kind_name(kind),
                     tn_lua_what_is(L, -1));
    const char *text = tn_lua_push_text(L, -1);
    // A default belongs to no file, so it must say where the asset beside this script is.
    if (kind == TN_KIND_ASSET && *text) {
        const char *path = tn_lua_find_file(L, field->asset, text);
        lua_pushfstring(L, "%s%s", strcmp(path, text) == 0 ? "" : "/", path);
        lua_remove(L, -2);
    }
    lua_remove(L, -2);
}

static void spell_list(lua_State *L, const tn_field *field, const char *what)
{
    int list = lua_gettop(L), count = tn_lua_push_keys(L, list);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (int i = 1; i <= count; i++) {
        lua_geti(L, list, i);
        spell(L, field, field->item, what);
        lua_replace(L, list + 1);
        for (const char *at = lua_tostring(L, list + 1); *at; at++) {
            if (field->item >= TN_KIND_STRING && field->item != TN_KIND_FLAGS &&
                tn_is_escapable(*at))
                luaL_addchar(&text, '\\');
            luaL_addchar(&text, *at);
        }
        luaL_addchar(&text, ';');
    }
    luaL_pushresult(&text);
}

// The default is at the top.
static void read_default(lua_State *L, tn_field *field, const char *what)
{
    if (!field->kind)
        field->kind = field->item || lua_istable(L, -1) ? TN_KIND_LIST : infer_kind(L, field);
    if (field->kind == TN_KIND_LIST && !field->item)
        infer_item(L, field);
    if (!field->kind || (field->kind == TN_KIND_LIST && !field->item))
        tn_lua_error(L, "%s: cannot tell what it holds; give a default, or its %s", what,
                     field->kind ? "items' kind, as in { item = 'int' }"
                                 : "kind, as in { kind = 'object' }");
    if (lua_isnil(L, -1))
        return;
    if (field->kind == TN_KIND_LIST && lua_istable(L, -1))
        spell_list(L, field, what);
    else
        spell(L, field, field->kind, what);
    field->initial_text = tn_lua_keep_text(L, tn_lua_check_text(L, -1));
}

static void read_options(lua_State *L, tn_field *field, const char *what)
{
    tn_lua_check_keys(
        L, "kind default item min max range unit help was choices asset uniform runtime", what);
    field->kind = kind_option(L, "kind", what);
    field->item = kind_option(L, "item", what);
    field->min = tn_lua_number_option(L, "min", -HUGE_VAL, what);
    field->max = tn_lua_number_option(L, "max", HUGE_VAL, what);
    if (push_option(L, "range", LUA_TTABLE, what)) {
        if (lua_geti(L, -1, 1) != LUA_TNUMBER || lua_geti(L, -2, 2) != LUA_TNUMBER)
            tn_lua_error(L, "%s: 'range' must be two numbers, as in { 0, 10 }", what);
        field->min = lua_tonumber(L, -2);
        field->max = lua_tonumber(L, -1);
        lua_pop(L, 3);
    }
    field->unit = tn_lua_text_option(L, "unit", what);
    field->help = tn_lua_text_option(L, "help", what);
    field->was = tn_lua_words_option(L, "was", what);
    field->choices = tn_lua_words_option(L, "choices", what);
    field->asset = tn_lua_text_option(L, "asset", what);
    field->uniform = tn_lua_flag_option(L, "uniform", what);
    field->storage = tn_lua_flag_option(L, "runtime", what) ? TN_RUNTIME : TN_SAVED;
}

tn_field tn_lua_read_field(lua_State *L, const char *name, const char *what)
{
    int top = lua_gettop(L);
    tn_field field = {.name = name, .min = -HUGE_VAL, .max = HUGE_VAL};
    // A table with items is itself the default of a list.
    if (lua_istable(L, top) && luaL_len(L, top) == 0) {
        read_options(L, &field, what);
        lua_getfield(L, top, "default");
    } else {
        lua_pushvalue(L, top);
    }
    read_default(L, &field, what);
    if (field.item && field.kind != TN_KIND_LIST)
        tn_lua_error(L, "%s: only a list has an 'item'", what);
    lua_settop(L, top);
    return field;
}
