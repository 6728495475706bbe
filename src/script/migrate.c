// `migrate = function(old, version)`: carries a component over from an older save. It runs with no
// world, reads with `old "field"`, and returns a table of the fields to set.
#include "script/program.h"

#include <tenon/migration.h>

typedef struct errand {
    const tn_lua_type *type;
    char *data;
    tn_migration *old;
} errand;

// What would take a field's description, or the world, to make sense of comes as text.
static int read_old(lua_State *L)
{
    tn_migration *old = lua_touserdata(L, lua_upvalueindex(1));
    const char *name = tn_lua_check_text(L, 1);
    tn_value value;
    if (!tn_old_value(old, name, &value))
        lua_pushnil(L);
    else if (value.kind > TN_KIND_STRING)
        lua_pushstring(L, tn_old_text(old, name));
    else
        tn_lua_push_value(L, tn_migration_world(old), &(tn_field){0}, value.kind, &value.as);
    return 1;
}

static int run_migration(lua_State *L)
{
    enum { RESULT = 2, KEYS };
    const errand *e = lua_touserdata(L, 1);
    const char *class = e->type->type.name;
    tn_lua_push_ref(L, e->type->migrate);
    lua_pushlightuserdata(L, e->old);
    lua_pushcclosure(L, read_old, 1);
    lua_pushinteger(L, tn_old_version(e->old));
    lua_call(L, 2, 1);
    if (lua_isnil(L, RESULT))
        return 0;
    if (!lua_istable(L, RESULT))
        tn_lua_error(L, "%s.migrate must return a table of fields, or nothing", class);
    for (int count = tn_lua_push_keys(L, RESULT), i = 1; i <= count; i++) {
        lua_rawgeti(L, KEYS, i);
        const char *name = tn_lua_push_text(L, -1);
        const tn_field *field = tn_type_field(e->type->info, name);
        if (!field)
            tn_lua_error(L, "%s has no field '%s'", class, name);
        lua_getfield(L, RESULT, name);
        tn_value value = tn_lua_check_value(L, lua_gettop(L), tn_migration_world(e->old), class,
                                            field, field->kind);
        memcpy(e->data + field->offset, &value.as, tn_kind_size(field->kind));
        lua_settop(L, KEYS);
    }
    return 0;
}

void tn_lua_migrate(void *self, tn_migration *old)
{
    const tn_lua_type *type = (const tn_lua_type *)tn_migration_type(old);
    tn_lua_protect(type->program, NULL, (tn_location){type->type.file, .line = type->type.line},
                   run_migration, &(errand){type, self, old});
}
