// What scripts can do with an object.
#include "script/program.h"

// What a deferred change is reckoned to take of a callback's memory.
enum { REQUEST_BYTES = 64 };

typedef struct subject {
    tn_world *world;
    tn_object object;
} subject;

static subject self_of(lua_State *L)
{
    tn_lua_handle handle = tn_lua_check_handle(L, 1, TN_LUA_OBJECT);
    return (subject){handle.world, handle.ref.object};
}

static subject self_to_change(lua_State *L)
{
    tn_lua_changing(L);
    return self_of(L);
}

static int done(lua_State *L, bool ok)
{
    tn_lua_insist(L, ok, "changing the object");
    return 0;
}

#define GETTER(name, push, value)  \
    static int name(lua_State *L)  \
    {                              \
        subject self = self_of(L); \
        push(L, value);            \
        return 1;                  \
    }
#define SETTER(name, set, index)                                                   \
    static int name(lua_State *L)                                                  \
    {                                                                              \
        subject self = self_to_change(L);                                          \
        return done(L, set(self.world, self.object, tn_lua_check_vec3(L, index))); \
    }

static tn_vec3 direction(subject self, tn_vec3 axis)
{
    return tn_vec3_normalize(
        tn_affine_direction(tn_world_transform(self.world, self.object), axis));
}

static tn_vec3 degrees_of(subject self)
{
    tn_euler euler = tn_quat_to_euler(tn_rotation(self.world, self.object));
    return (tn_vec3){euler.x, euler.y, euler.z};
}

static bool set_degrees(tn_world *world, tn_object object, tn_vec3 v)
{
    return tn_set_rotation(world, object, tn_quat_from_euler((tn_euler){v.x, v.y, v.z}));
}

GETTER(get_name, lua_pushstring, tn_name(self.world, self.object))
GETTER(get_tags, lua_pushstring, tn_tags(self.world, self.object))
GETTER(get_exists, lua_pushboolean, tn_exists(self.world, self.object))
GETTER(get_enabled, lua_pushboolean, tn_object_enabled(self.world, self.object))
GETTER(has_tag, lua_pushboolean, tn_has_tag(self.world, self.object, tn_lua_check_text(L, 2)))
GETTER(get_position, tn_lua_push_vec3, tn_position(self.world, self.object))
GETTER(get_rotation, tn_lua_push_vec3, degrees_of(self))
GETTER(get_scale, tn_lua_push_vec3, tn_scale(self.world, self.object))
GETTER(get_velocity, tn_lua_push_vec3, tn_velocity(self.world, self.object))
GETTER(get_spin, tn_lua_push_vec3, tn_angular_velocity(self.world, self.object))
GETTER(get_world_position, tn_lua_push_vec3, tn_world_position(self.world, self.object))
GETTER(get_forward, tn_lua_push_vec3, direction(self, (tn_vec3){0, 0, -1}))
GETTER(get_right, tn_lua_push_vec3, direction(self, (tn_vec3){1, 0, 0}))
GETTER(get_up, tn_lua_push_vec3, direction(self, (tn_vec3){0, 1, 0}))
GETTER(to_world, tn_lua_push_vec3,
       tn_affine_point(tn_world_transform(self.world, self.object), tn_lua_check_vec3(L, 2)))
SETTER(set_position, tn_set_position, 3)
SETTER(set_rotation, set_degrees, 3)
SETTER(set_velocity, tn_set_velocity, 3)
SETTER(set_spin, tn_set_angular_velocity, 3)
SETTER(translate, tn_translate, 2)
SETTER(teleport, tn_teleport, 2)

static int set_scale(lua_State *L)
{
    tn_value scale = tn_lua_check_value(
        L, 3, NULL, "object", &(tn_field){.name = "scale", .uniform = true}, TN_KIND_VEC3);
    subject self = self_of(L);
    return done(L, tn_set_scale(self.world, self.object, scale.as.vec3));
}

static int set_enabled(lua_State *L)
{
    tn_value enabled =
        tn_lua_check_value(L, 3, NULL, "object", &(tn_field){.name = "enabled"}, TN_KIND_BOOL);
    subject self = self_of(L);
    tn_lua_borrow(L, REQUEST_BYTES);
    return done(L, tn_set_object_enabled(self.world, self.object, enabled.as.boolean));
}

static int get_parent(lua_State *L)
{
    subject self = self_of(L);
    tn_lua_push_object(L, self.world, tn_parent(self.world, self.object));
    return 1;
}

static int set_parent(lua_State *L)
{
    subject self = self_of(L);
    tn_lua_borrow(L, REQUEST_BYTES);
    return done(L, tn_set_parent(self.world, self.object, tn_lua_check_object(L, 3, self.world),
                                 TN_KEEP_WORLD));
}

static int get_children(lua_State *L)
{
    subject self = self_of(L);
    lua_newtable(L);
    int count = 0;
    for (tn_object child = tn_first_child(self.world, self.object); !TN_IS_NULL(child);
         child = tn_next_sibling(self.world, child)) {
        tn_lua_push_object(L, self.world, child);
        lua_rawseti(L, -2, ++count);
    }
    tn_lua_spend(L, count);
    return 1;
}

static int rotate(lua_State *L)
{
    subject self = self_to_change(L);
    float degrees = (float)luaL_checknumber(L, 2);
    luaL_argcheck(L, isfinite(degrees), 2, "the angle is not finite");
    tn_vec3 axis = lua_isnoneornil(L, 3) ? (tn_vec3){0, 1, 0} : tn_lua_check_vec3(L, 3);
    return done(L, tn_rotate(self.world, self.object, tn_quat_from_axis(axis, degrees)));
}

static int look_at(lua_State *L)
{
    subject self = self_to_change(L);
    tn_vec3 from = tn_pending_world_transform(self.world, self.object).origin;
    tn_vec3 way = tn_vec3_sub(tn_lua_check_vec3(L, 2), from);
    if (tn_vec3_length(way) == 0)
        return 0;
    tn_quat rotation = tn_quat_look(way, (tn_vec3){0, 1, 0});
    tn_object parent = tn_parent(self.world, self.object);
    if (!TN_IS_NULL(parent))
        rotation = tn_quat_mul(
            tn_quat_inverse(tn_affine_rotation(tn_pending_world_transform(self.world, parent))),
            rotation);
    return done(L, tn_set_rotation(self.world, self.object, rotation));
}

static int destroy(lua_State *L)
{
    subject self = self_to_change(L);
    tn_lua_borrow(L, REQUEST_BYTES);
    tn_destroy(self.world, self.object);
    return 0;
}

static int find(lua_State *L)
{
    subject self = self_of(L);
    tn_lua_push_object(L, self.world, tn_find(self.world, self.object, tn_lua_check_text(L, 2)));
    return 1;
}

static int get_component(lua_State *L)
{
    subject self = self_of(L);
    const tn_type *class = tn_lua_check_class(L, 2);
    const char *name = lua_isnoneornil(L, 3) ? NULL : tn_lua_check_text(L, 3);
    tn_lua_push_component(L, self.world, tn_find_component(self.world, self.object, class, name));
    return 1;
}

static int get_all(lua_State *L)
{
    subject self = self_of(L);
    const tn_type *class = lua_isnoneornil(L, 2) ? NULL : tn_lua_check_class(L, 2);
    int count = tn_list_components(self.world, self.object, class, NULL, 0);
    tn_ref *refs = lua_newuserdatauv(L, (size_t)count * sizeof *refs, 0);
    tn_list_components(self.world, self.object, class, refs, count);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        tn_lua_push_component(L, self.world, refs[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int add(lua_State *L)
{
    enum { CLASS = 2, VALUES, ADDED, KEYS };
    subject self = self_to_change(L);
    tn_component_def def = {.type = tn_lua_check_class(L, CLASS)};
    if (lua_isnoneornil(L, VALUES)) {
        lua_settop(L, CLASS);
        lua_newtable(L);
    }
    luaL_checktype(L, VALUES, LUA_TTABLE);
    lua_settop(L, VALUES);
    if (lua_getfield(L, VALUES, "name") != LUA_TNIL)
        def.name = tn_lua_check_text(L, -1);
    def.at = tn_lua_here(L);
    tn_lua_borrow(L, REQUEST_BYTES + def.type->size);
    tn_ref added = tn_add_component(self.world, self.object, &def);
    tn_lua_insist(L, !TN_IS_NULL(added.object), "add");
    lua_pop(L, 1);
    tn_lua_push_component(L, self.world, added);
    for (int count = tn_lua_push_keys(L, VALUES), i = 1; i <= count; i++) {
        if (lua_rawgeti(L, KEYS, i) != LUA_TSTRING || strcmp(lua_tostring(L, -1), "name") != 0) {
            lua_pushvalue(L, -1);
            lua_gettable(L, VALUES);
            lua_settable(L, ADDED);
        }
        lua_settop(L, KEYS);
    }
    lua_settop(L, ADDED);
    return 1;
}

const tn_lua_builtin tn_lua_object_builtins[] = {
    {"name", .get = get_name},
    {"tags", .get = get_tags},
    {"exists", .get = get_exists},
    {"enabled", .get = get_enabled, .set = set_enabled},
    {"parent", .get = get_parent, .set = set_parent},
    {"children", .get = get_children},
    {"position", .get = get_position, .set = set_position},
    {"rotation", .get = get_rotation, .set = set_rotation},
    {"scale", .get = get_scale, .set = set_scale},
    {"velocity", .get = get_velocity, .set = set_velocity},
    {"angular_velocity", .get = get_spin, .set = set_spin},
    {"world_position", .get = get_world_position},
    {"forward", .get = get_forward},
    {"right", .get = get_right},
    {"up", .get = get_up},
    {"to_world", .call = to_world},
    {"translate", .call = translate},
    {"teleport", .call = teleport},
    {"rotate", .call = rotate},
    {"look_at", .call = look_at},
    {"has_tag", .call = has_tag},
    {"find", .call = find},
    {"get", .call = get_component},
    {"get_all", .call = get_all},
    {"add", .call = add},
    {"destroy", .call = destroy},
    {0},
};
