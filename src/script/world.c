// The global `world`: the screen of the component that is running.
#include "script/program.h"

#include "content/loaders.h"
#include "scene/type_field.h"

#include <tenon/audio.h>
#include <tenon/effects.h>
#include <tenon/physics.h>
#include <tenon/query.h>
#include <tenon/scene.h>

#include <stdlib.h>

// What an object is reckoned to take of a callback's memory.
enum { OBJECT_BYTES = 256 };
// Objects that spawn their own kind double in each tick, while no one callback takes much.
enum { MOST_OBJECTS = 16000000 };

static tn_world *world_of(lua_State *L)
{
    return tn_lua_running(L)->tick->world;
}

// The world of the screen that the argument names, if it is given. NULL if that is not active.
static tn_world *named_world(lua_State *L, int index)
{
    tn_world *world = world_of(L);
    if (lua_isnoneornil(L, index))
        return world;
    const tn_screen *screen =
        tn_find_screen(tn_lua_program(L)->game, tn_lua_check_screen(L, index));
    return screen ? tn_screen_world(screen) : NULL;
}

// Moves a table of options, or an empty one, to the top.
static void push_options(lua_State *L, int index, const char *keys, const char *what)
{
    if (lua_isnoneornil(L, index)) {
        lua_newtable(L);
        return;
    }
    luaL_checktype(L, index, LUA_TTABLE);
    lua_pushvalue(L, index);
    tn_lua_check_keys(L, keys, what);
}

// Leaves it on the stack, which keeps a string alive.
static bool push_option(lua_State *L, int options, const char *key)
{
    return lua_getfield(L, options, key) != LUA_TNIL;
}

static tn_value read_option(lua_State *L, const char *what, const tn_field *field)
{
    return tn_lua_check_value(L, lua_gettop(L), world_of(L), what, field, field->kind);
}

static void read_placement(lua_State *L, int options, tn_object_def *def)
{
    if (push_option(L, options, "position"))
        def->position = tn_lua_check_vec3(L, -1);
    if (push_option(L, options, "rotation"))
        def->rotation = tn_quat_from_euler(
            read_option(L, "spawn", &(tn_field){"rotation", .kind = TN_KIND_ROTATION}).as.rotation);
    if (push_option(L, options, "scale"))
        def->scale =
            read_option(L, "spawn", &(tn_field){"scale", .kind = TN_KIND_VEC3, .uniform = true})
                .as.vec3;
    if (push_option(L, options, "name"))
        def->name = tn_lua_check_text(L, -1);
    if (push_option(L, options, "tags"))
        def->tags = tn_lua_check_text(L, -1);
    if (push_option(L, options, "parent"))
        def->parent = tn_lua_check_object(L, -1, world_of(L));
}

static const tn_scene *scene_of(lua_State *L)
{
    return tn_services_get(tn_game_services(tn_lua_program(L)->game), tn_scene);
}

static const char *check_type(lua_State *L, int index)
{
    const char *type = tn_lua_check_text(L, index);
    if (!tn_scene_has_type(scene_of(L), type))
        tn_lua_error(L, "there is no <type> named '%s'", type);
    return type;
}

static int spawn(lua_State *L)
{
    tn_world *world = tn_lua_changing(L)->tick->world;
    const char *type = lua_isnoneornil(L, 1) ? NULL : check_type(L, 1);
    tn_object_def def = tn_default_object_def();
    tn_lua_insist(L, !type || tn_type_object(world, type, &def), "spawn");
    tn_vec3 velocity = {0};
    if (tn_lua_to_vector(L, 2)) {
        def.position = tn_lua_check_vec3(L, 2);
    } else if (!lua_isnoneornil(L, 2)) {
        push_options(L, 2, "position rotation scale velocity name tags parent", "spawn");
        read_placement(L, 2, &def);
        if (push_option(L, 2, "velocity"))
            velocity = tn_lua_check_vec3(L, -1);
    }
    uint32_t before = tn_object_count(world);
    if (before >= MOST_OBJECTS)
        tn_lua_exhaust(L, "the screen has 16 million objects; does something spawn without end?");
    tn_object object = type ? tn_spawn_type(world, type, &def) : tn_create(world, &def);
    tn_lua_insist(L, !TN_IS_NULL(object), "spawn");
    tn_lua_borrow(L, (size_t)(tn_object_count(world) - before) * OBJECT_BYTES);
    if (!tn_vec3_equal(velocity, (tn_vec3){0}))
        tn_set_velocity(world, object, velocity);
    tn_lua_push_object(L, world, object);
    return 1;
}

static void push_list_copy(lua_State *L, const tn_field *field, tn_list list)
{
    int count;
    const char *items = tn_list_items(world_of(L), list, &count);
    tn_lua_spend(L, count);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        tn_lua_push_value(L, world_of(L), field, field->item,
                          items + (size_t)i * tn_kind_size(field->item));
        lua_rawseti(L, -2, i + 1);
    }
}

static int type_field(lua_State *L)
{
    tn_world *world = world_of(L);
    const char *type = check_type(L, 1), *text = tn_lua_check_text(L, 2);
    tn_address address;
    tn_value value;
    tn_lua_settle_attempt(L, tn_parse_type_field(tn_world_setup(world)->registry, text, &address,
                                                 tn_lua_here(L), tn_lua_program(L)->attempt));
    tn_lua_insist(L, tn_type_object(world, type, NULL), "type_field");
    tn_lua_spend(L, 100);
    if (!tn_read_type_field(scene_of(L), type, &address, &value))
        tn_lua_out_of_memory(L);
    if (value.kind == TN_KIND_LIST)
        push_list_copy(L, address.field, value.as.list);
    else
        tn_lua_push_value(L, world, address.field, value.kind, &value.as);
    return 1;
}

static int find(lua_State *L)
{
    const char *path = tn_lua_check_text(L, 1);
    tn_world *world = named_world(L, 2);
    tn_object from = lua_isnoneornil(L, 2) ? tn_lua_running(L)->self.object : TN_NO_OBJECT;
    tn_lua_push_object(L, world, world ? tn_find(world, from, path) : TN_NO_OBJECT);
    return 1;
}

static int push_objects(lua_State *L, tn_world *world, const tn_object *objects, int count)
{
    tn_lua_spend(L, count);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        tn_lua_push_object(L, world, objects[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int tagged(lua_State *L)
{
    const char *tag = tn_lua_check_text(L, 1);
    tn_world *world = named_world(L, 2);
    int count = 0;
    const tn_object *objects = world ? tn_tagged(world, tag, &count) : NULL;
    return push_objects(L, world, objects, count);
}

static int compare_objects(const void *first, const void *second)
{
    const tn_object *a = first, *b = second;
    return (a->index > b->index) - (a->index < b->index);
}

// A query's order follows the storage, and that follows the world's past. Objects have their own.
static int objects_with(lua_State *L)
{
    tn_query query = {.all = {tn_lua_check_class(L, 1)}};
    tn_world *world = named_world(L, 2);
    if (!world)
        return push_objects(L, NULL, NULL, 0);
    size_t count = 0, kept = 0;
    for (tn_run run = tn_select(world, &query); tn_next(&run);)
        count += (size_t)run.count;
    tn_object *objects = lua_newuserdatauv(L, count * sizeof *objects, 0), *next = objects;
    for (tn_run run = tn_select(world, &query); tn_next(&run);)
        for (int i = 0; i < run.count; i++)
            *next++ = tn_run_object(&run, i);
    qsort(objects, count, sizeof *objects, compare_objects);
    for (size_t i = 0; i < count; i++)
        if (!kept || objects[kept - 1].index != objects[i].index)
            objects[kept++] = objects[i];
    return push_objects(L, world, objects, (int)kept);
}

static tn_ray read_ray(lua_State *L, int from, int to, int options, const char *what)
{
    tn_ray ray = {.from = tn_lua_check_vec3(L, from),
                  .to = tn_lua_check_vec3(L, to),
                  .ignore = tn_lua_running(L)->self.object};
    push_options(L, options, "ignore ignore_layers sensors fixed_only", what);
    options = lua_gettop(L);
    if (push_option(L, options, "ignore"))
        ray.ignore = lua_toboolean(L, -1) ? tn_lua_check_object(L, -1, world_of(L)) : TN_NO_OBJECT;
    if (push_option(L, options, "ignore_layers"))
        ray.ignore_layers = read_option(L, what,
                                        &(tn_field){"ignore_layers", .kind = TN_KIND_FLAGS,
                                                    .choices = TN_LAYER_NAMES})
                                .as.flags;
    ray.sensors = push_option(L, options, "sensors") && lua_toboolean(L, -1);
    ray.fixed_only = push_option(L, options, "fixed_only") && lua_toboolean(L, -1);
    tn_lua_spend(L, 100);
    return ray;
}

static int push_hit(lua_State *L, bool found, const tn_hit *hit)
{
    if (!found) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, 0, 4);
    tn_lua_push_object(L, world_of(L), hit->object);
    lua_setfield(L, -2, "object");
    tn_lua_push_vec3(L, hit->point);
    lua_setfield(L, -2, "point");
    tn_lua_push_vec3(L, hit->normal);
    lua_setfield(L, -2, "normal");
    lua_pushnumber(L, (double)hit->distance);
    lua_setfield(L, -2, "distance");
    return 1;
}

static int cast_ray(lua_State *L)
{
    tn_hit hit = {0};
    return push_hit(L, tn_cast_ray(world_of(L), read_ray(L, 1, 2, 3, "cast_ray"), &hit), &hit);
}

static float check_radius(lua_State *L, int index, const char *what)
{
    const tn_field radius = {"radius", .min = 0.001, .max = 1e6};
    return tn_lua_check_value(L, index, NULL, what, &radius, TN_KIND_FLOAT).as.number;
}

static tn_shape check_sphere(lua_State *L, int index)
{
    float across = 2 * check_radius(L, index, "sphere");
    return (tn_shape){.kind = TN_SHAPE_SPHERE, .size = {across, across, across}};
}

static int cast_sphere(lua_State *L)
{
    tn_shape sphere = check_sphere(L, 3);
    tn_hit hit = {0};
    return push_hit(
        L, tn_cast_shape(world_of(L), &sphere, read_ray(L, 1, 2, 4, "cast_sphere"), &hit), &hit);
}

static int overlap_sphere(lua_State *L)
{
    tn_world *world = world_of(L);
    tn_shape sphere = check_sphere(L, 2);
    tn_ray at = read_ray(L, 1, 1, 3, "overlap_sphere");
    for (int room = 32;;) {
        tn_object *objects = lua_newuserdatauv(L, (size_t)room * sizeof *objects, 0);
        int count = tn_overlap(world, &sphere, at, objects, room);
        if (count <= room)
            return push_objects(L, world, objects, count);
        room = count;
    }
}

// The file is loaded with or without a listener, so that a broken one is an error in every run.
static int play(lua_State *L)
{
    tn_lua_changing(L);
    tn_program *program = tn_lua_program(L);
    const tn_services *services = tn_game_services(program->game);
    tn_location at = tn_lua_here(L);
    tn_request request = {"audio", tn_lua_check_text(L, 1), at.file, at, program->attempt};
    tn_loaded sound = tn_content_share(tn_services_get(services, tn_content), &request);
    tn_lua_settle_attempt(L, !TN_IS_NULL(sound));
    tn_voice_def voice = tn_default_voice_def(sound);
    push_options(L, 2, "volume pitch", "play");
    int options = lua_gettop(L);
    if (push_option(L, options, "volume"))
        voice.mix.volume =
            read_option(L, "play", &(tn_field){"volume", .kind = TN_KIND_FLOAT, .max = 16})
                .as.number;
    if (push_option(L, options, "pitch"))
        voice.mix.pitch =
            read_option(L, "play",
                        &(tn_field){"pitch", .kind = TN_KIND_FLOAT, .min = 0.125, .max = 8})
                .as.number;
    tn_lua_spend(L, 1000);
    if (!tn_game_is_seeking(program->game))
        tn_audio_play(tn_services_get(services, tn_audio), &voice);
    return 0;
}

// From anything but `draw`, a line stays until the next tick.
static tn_pen read_pen(lua_State *L, int color)
{
    tn_pen pen = tn_pen_of((tn_color){1, 1, 1, 1});
    pen.ticks = !tn_lua_running(L)->drawing;
    if (!lua_isnoneornil(L, color))
        pen.color =
            tn_lua_check_value(L, color, NULL, "line", &(tn_field){.name = "color"}, TN_KIND_COLOR)
                .as.color;
    if (!lua_isnoneornil(L, color + 1))
        pen.width = tn_lua_check_value(L, color + 1, NULL, "line",
                                       &(tn_field){"width", .max = 1000}, TN_KIND_FLOAT)
                        .as.number;
    return pen;
}

static int draw_line(lua_State *L)
{
    tn_pen pen = read_pen(L, 3);
    tn_vec3 from = tn_lua_check_vec3(L, 1), to = tn_lua_check_vec3(L, 2);
    tn_draw_line(world_of(L), &pen, from, to);
    return 0;
}

static int draw_circle(lua_State *L)
{
    tn_pen pen = read_pen(L, 3);
    tn_vec3 centre = tn_lua_check_vec3(L, 1),
            axis = lua_isnoneornil(L, 5) ? (tn_vec3){0, 1, 0} : tn_lua_check_vec3(L, 5);
    if (tn_vec3_equal(axis, (tn_vec3){0}))
        tn_lua_error(L, "a circle's axis cannot be zero");
    tn_draw_circle(world_of(L), &pen, centre, axis, check_radius(L, 2, "circle"));
    return 0;
}

static int draw_sphere(lua_State *L)
{
    tn_pen pen = read_pen(L, 3);
    tn_vec3 centre = tn_lua_check_vec3(L, 1);
    tn_draw_sphere(world_of(L), &pen, centre, check_radius(L, 2, "sphere"));
    return 0;
}

static int ticks(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)tn_world_ticks(world_of(L)));
    return 1;
}

static int gravity(lua_State *L)
{
    tn_lua_push_vec3(L, tn_gravity(world_of(L)));
    return 1;
}

const luaL_Reg tn_lua_world[] = {
    {"spawn", spawn},
    {"type_field", type_field},
    {"find", find},
    {"tagged", tagged},
    {"with", objects_with},
    {"cast_ray", cast_ray},
    {"cast_sphere", cast_sphere},
    {"overlap_sphere", overlap_sphere},
    {"pixel_ray", tn_lua_pixel_ray},
    {"to_pixel", tn_lua_to_pixel},
    {"play", play},
    {"draw_line", draw_line},
    {"draw_circle", draw_circle},
    {"draw_sphere", draw_sphere},
    {"ticks", ticks},
    {"gravity", gravity},
    {0},
};
