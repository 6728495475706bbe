#include "scene/fixture.h"

#include "base/alloc.h"
#include "world/strings.h"

#include <tenon/event.h>

struct fixture the;

TN_COMPONENT(Look, "How it looks.",
    TN_ENUM(shape, "box sphere rounded_cone", "Its shape."),
    TN_FIELD(color, "Its colour.", .initial_text = "white"),
    TN_FIELD(scale, "Its size.", .initial = 1, .uniform = true),
    TN_FIELD(position, "The object's position.", .places_object = true),
    TN_FIELD(rotation, "Its turn."),
    TN_FIELD(model, "Its file.", .asset = "data"),
    TN_FIELD(label, "Its text."),
    TN_FIELD(play_range, "How far it carries.", .initial = 10, .min = 0, .max = 100, .was = "reach"));

static void damage(Health *self, tn_call *call)
{
    self->current -= call->arguments[0].as.number;
    self->hits++;
    tn_raise(call->world, call->self, self->current > 0 ? "damaged" : "died", TN_NO_OBJECT,
             TN_NO_VALUE);
}

static void chase(AI *self, tn_call *call)
{
    self->target = call->arguments[0].as.object;
    self->speed = call->arguments[1].as.number;
}

TN_COMPONENT(Health, "Points that run out.",
    TN_FIELD(max, "The most.", .initial = 100, .min = 0),
    TN_FIELD(current, "What is left.", .initial_from = "max"),
    TN_FIELD(hits, "How often it was hurt.", .storage = TN_RUNTIME),
    TN_METHOD(damage, damage, "Takes points.", .parameters = {{"amount", TN_KIND_FLOAT}}),
    TN_EVENT(damaged, "It lost points."),
    TN_EVENT(died, "It has none left."));

TN_COMPONENT(AI, "Follows something.",
    TN_FIELD(speed, "How fast."),
    TN_FIELD(target, "What it follows."),
    TN_LIST(friends, TN_KIND_OBJECT, "What it spares."),
    TN_METHOD(chase, chase, "Follows another.", .parameters = {{"target", TN_KIND_OBJECT}, {"speed", TN_KIND_FLOAT}}),
    TN_NEEDS(health, Health));

TN_COMPONENT(Timer, "Rings.",
    TN_FIELD(on, "Seconds on."),
    TN_FIELD(off, "Seconds off."),
    TN_FIELD(makes, "What it makes."),
    TN_FIELD(action, "What starts it.", .asset = "action"),
    TN_LIST(files, TN_KIND_ASSET, "What it plays.", .asset = "data"),
    TN_EVENT(rang, "Its time is up."));

TN_COMPONENT(Rider, "Sits on something alive.",
    TN_NEEDS_ANCESTOR(mount, Health));

static void close_game(void)
{
    tn_game_destroy(the.game);
    tn_scene_destroy(the.scene);
    tn_content_destroy(the.content);
    tn_registry_destroy(the.registry);
    tn_diagnostics_destroy(the.errors);
    tn_text_free(&the.dump);
    long left = the.heap.blocks;
    the = (struct fixture){.folder = the.folder};
    assert_int_equal(left, 0);
}

int close_test(void **state)
{
    (void)state;
    the.folder = NULL;
    close_game();
    return 0;
}

void file(const char *name, const char *text)
{
    the.folder = the.folder ? the.folder : test_folder();
    test_write(the.folder, name, text);
}

void open_game(void)
{
    const tn_type *types[] = {TN_TYPE(Look), TN_TYPE(Health), TN_TYPE(AI), TN_TYPE(Timer),
                              TN_TYPE(Rider)};
    close_game();
    const tn_allocator *allocator = test_allocator_init(&the.heap);
    the.folder = the.folder ? the.folder : test_folder();
    the.errors = tn_diagnostics_create(NULL);
    the.registry = tn_registry_create(allocator);
    for (size_t i = 0; i < TN_COUNT_OF(types); i++)
        tn_register(the.registry, types[i], the.errors);
    the.content = tn_content_create(&(tn_content_def){the.folder, the.errors, NULL});
    the.game = tn_game_create(&(tn_game_def){the.registry, the.errors, .allocator = allocator});
    tn_game_configure(the.game)->wait_for_loads = true;
    tn_services_add(tn_game_services(the.game), tn_content, the.content);
    assert_no_errors(the.errors);
}

bool load_bytes(const void *bytes, size_t size)
{
    open_game();
    the.scene = tn_scene_load(the.game, &(tn_scene_def){.bytes = bytes, .size = size});
    return the.scene;
}

bool load(const char *xml)
{
    return load_bytes(xml, strlen(xml));
}

void start(void)
{
    assert_no_errors(the.errors);
    for (int i = 0; tn_scene_init_screen(the.scene, i); i++)
        tn_push_screen(the.game, tn_scene_init_screen(the.scene, i));
    tn_game_start(the.game);
    assert_no_errors(the.errors);
    the.world = tn_screen_world(tn_top_screen(the.game));
}

void play(const char *xml)
{
    load(xml);
    start();
}

void tick(void)
{
    tn_game_tick(the.game);
    assert_no_errors(the.errors);
}

const char *value_at(const char *address)
{
    tn_text_clear(&the.dump);
    tn_address_format(the.game, address, &the.dump, TN_NOWHERE);
    assert_no_errors(the.errors);
    return tn_text_get(&the.dump);
}

tn_object object_at(const char *path)
{
    tn_object object = tn_find(the.world, TN_NO_OBJECT, path);
    assert_false(TN_IS_NULL(object));
    return object;
}

static void add_parts(tn_text *text, tn_world *world, tn_object object, tn_ref parent,
                      bool with_values)
{
    tn_ref refs[TN_MAX_COMPONENTS];
    const char *separator = "";
    for (int i = 0, count = tn_list_components(world, object, NULL, refs, TN_MAX_COMPONENTS);
         i < count; i++) {
        if (!tn_same_ref(tn_component_parent(world, refs[i]), parent))
            continue;
        const tn_type_info *info = tn_component_type(world, refs[i]);
        const char *name = tn_component_name(world, refs[i]);
        tn_text_printf(text, "%s%s%s%s%s", separator, info->type->name, *name ? ":" : "", name,
                       tn_enabled(world, refs[i]) ? "" : "!");
        separator = " ";
        for (int k = 0; with_values && k < info->field_count; k++) {
            tn_value_home home = tn_world_value_home(world, object);
            tn_value value = tn_get_field(world, refs[i], info->fields[k].name);
            tn_text_add(text, "[");
            tn_value_format(&home, &info->fields[k], TN_WHOLE, &value.as, text);
            tn_text_add(text, "]");
        }
        if (i + 1 < count && tn_same_ref(tn_component_parent(world, refs[i + 1]), refs[i])) {
            tn_text_add(text, "(");
            add_parts(text, world, object, refs[i], with_values);
            tn_text_add(text, ")");
        }
    }
}

static void add_objects(tn_text *text, tn_world *world, tn_object parent)
{
    for (tn_object at = tn_first_child(world, parent); !TN_IS_NULL(at);
         at = tn_next_sibling(world, at))
        dump_object(text, world, at);
}

void dump_object(tn_text *text, tn_world *world, tn_object object)
{
    tn_vec3 p = tn_position(world, object), s = tn_scale(world, object);
    tn_quat q = tn_rotation(world, object);
    float numbers[] = {p.x, p.y, p.z, s.x, s.y, s.z, q.x, q.y, q.z, q.w};
    tn_text_printf(text, "{%s '%s' %d", tn_name(world, object), tn_tags(world, object),
                   tn_object_enabled(world, object));
    for (size_t i = 0; i < TN_COUNT_OF(numbers); i++)
        tn_text_printf(text, " %.9g", (double)numbers[i]);
    add_parts(text, world, object, TN_NO_REF, true);
    add_objects(text, world, object);
    tn_text_add(text, "}\n");
}

char *dump_world(tn_world *world)
{
    tn_text_clear(&the.dump);
    add_objects(&the.dump, world, TN_NO_OBJECT);
    return memcpy(test_malloc(the.dump.length + 1), tn_text_get(&the.dump), the.dump.length + 1);
}

const char *parts_of(const char *path)
{
    tn_text_clear(&the.dump);
    add_parts(&the.dump, the.world, object_at(path), TN_NO_REF, false);
    return tn_text_get(&the.dump);
}

const char *children_of(const char *path)
{
    tn_text_clear(&the.dump);
    tn_object at = tn_first_child(the.world, *path ? object_at(path) : TN_NO_OBJECT);
    for (; !TN_IS_NULL(at); at = tn_next_sibling(the.world, at))
        tn_text_printf(&the.dump, "%s%s", the.dump.length ? " " : "",
                       *tn_name(the.world, at) ? tn_name(the.world, at) : "?");
    return tn_text_get(&the.dump);
}

const char *stack_of_screens(void)
{
    tn_text_clear(&the.dump);
    for (int i = 1; i < tn_screen_count(the.game); i++)
        tn_text_printf(&the.dump, "%s%s", i > 1 ? " " : "",
                       tn_screen_name(tn_screen_at(the.game, i)));
    return tn_text_get(&the.dump);
}

int count_reports(tn_severity severity)
{
    int count = 0;
    for (int i = 0; i < tn_diagnostics_count(the.errors); i++)
        count += tn_diagnostics_at(the.errors, i)->severity == severity;
    return count;
}

void check_one_error(bool loaded, const char *source, int line)
{
    if (!loaded && count_reports(TN_ERROR) == 1)
        return;
    tn_diagnostics_print(the.errors, stderr);
    fail_msg("%s:%d: expected one error, and got %d", source, line, count_reports(TN_ERROR));
}
