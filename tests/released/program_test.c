// A program written for release 0.1, with its macros and its names. It must pass as it stands.
#include "support/test.h"

#include <tenon/tenon.h>

typedef struct Fuel {
    float (*left)(void);
} Fuel;
TN_INTERFACE(Fuel, "Fuel", "Burns.");

static float oil_left(void)
{
    return 7;
}
static const Fuel oil = {oil_left};

typedef struct Tank {
    float litres;
} Tank;
TN_COMPONENT_NAMED(Tank, "OilTank", "Holds oil.",
    TN_FIELD(litres, "How much.", .initial = 3, .min = 0, .unit = "l", .was = "oil"),
    TN_PROVIDES(Fuel, &oil));

typedef struct Lamp {
    Tank own;
    int32_t mode, heard;
    uint32_t sides, phases;
    tn_list pattern;
    tn_ref spare, above;
    tn_object post;
    tn_service game;
} Lamp;

#define PHASE(NAME)                                          \
    static void lamp_##NAME(Lamp *self, const tn_tick *tick) \
    {                                                        \
        (void)tick;                                          \
        self->phases |= 1u << TN_PHASE_##NAME;               \
    }
PHASE(ATTACH)
PHASE(DETACH)
PHASE(ENABLE)
PHASE(DISABLE)
PHASE(MOVED)
PHASE(CHANGED)
PHASE(COMMIT)
PHASE(PRE_RENDER)
PHASE(DRAW)

static void lamp_update(Lamp *run, int count, const tn_tick *tick)
{
    for (int i = 0; i < count; i++) {
        run[i].phases |= 1u << TN_PHASE_UPDATE;
        tn_with(tick, 0, Mover)[i].spin.y = 90;
    }
}

static void lamp_light(Lamp *self, tn_call *call)
{
    tn_raise(call->world, call->self, "lit", TN_NO_OBJECT, call->arguments[0]);
    call->result = TN_FLOAT(self->own.litres);
}

static void lamp_hear(Lamp *self, const tn_tick *tick, const tn_event *event)
{
    (void)tick;
    self->heard = event->value.as.integer;
}

static void lamp_migrate(Lamp *self, tn_migration *old)
{
    self->heard = (int32_t)tn_old_version(old);
}

TN_COMPONENT(Lamp, "Gives light.",
    TN_EXTENDS(Tank),
    TN_ENUM(mode, "steady blinking", "How it shines.", .initial = 1),
    TN_FLAGS(sides, "left right", "Where it shines.", .initial_text = "right"),
    TN_LIST(pattern, TN_KIND_FLOAT, "Seconds.", .initial_text = "1 2"),
    TN_NEEDS(spare, Health, .optional = true),
    TN_NEEDS_ANCESTOR(above, Fuel),
    TN_NEEDS_OBJECT(post, post),
    TN_NEEDS_SERVICE(game, tn_game),
    TN_WITH(Mover),
    TN_METHOD(light, lamp_light, "Lights it.",
        .parameters = {{"watts", TN_KIND_INT}}, .returns = TN_KIND_FLOAT),
    TN_EVENT(lit, "It was lit.", .carries = TN_KIND_INT),
    TN_ON(lit, lamp_hear),
    TN_VERSION(2, TN_MIGRATE(lamp_migrate)),
    TN_ATTACH(lamp_ATTACH), TN_DETACH(lamp_DETACH), TN_ENABLE(lamp_ENABLE),
    TN_DISABLE(lamp_DISABLE), TN_UPDATE(lamp_update, .order = -1), TN_MOVED(lamp_MOVED),
    TN_CHANGED(lamp_CHANGED), TN_COMMIT(lamp_COMMIT), TN_PRE_RENDER(lamp_PRE_RENDER),
    TN_DRAW(lamp_DRAW));

TEST(the_macros_describe_and_reach_a_component)
{
    tn_game *game = tn_game_create(NULL);
    tn_diagnostics *errors = tn_game_diagnostics(game);
    tn_register(tn_game_registry(game), TN_TYPE(Mover), errors);
    tn_register(tn_game_registry(game), TN_TYPE(Health), errors);
    tn_register(tn_game_registry(game), TN_TYPE(Lamp), errors);
    tn_world *world = tn_screen_world(tn_background_screen(game));
    tn_object_def def = tn_default_object_def();
    def.name = "post";
    def.parent = tn_create(world, &def);
    def.name = "lamp";
    tn_object object = tn_create(world, &def);
    tn_add(world, def.parent, Tank);
    tn_add(world, object, Mover);
    tn_add(world, object, Health);
    tn_add(world, object, Lamp);
    assert_true(tn_game_tick(game));

    tn_ref ref = tn_find_component(world, object, TN_TYPE(Lamp), NULL);
    tn_value litres = TN_NO_VALUE;
    assert_true(tn_call_method(world, ref, "light", &TN_INT(40), 1, &litres));
    assert_true(tn_set_field(world, ref, "oil", TN_FLOAT(litres.as.number + 1)));
    assert_true(tn_is_marked(world, ref, Tank, litres) && tn_unmark(world, ref, Tank, litres));
    assert_true(!tn_is_changed(world, ref) && tn_mark(world, ref, Lamp, mode));
    tn_edit(world, object, Lamp, sides)->sides |= 1;
    assert_true(tn_remove(world, object, Health) && tn_game_tick(game));
    tn_game_draw(game, TN_RENDER_ALL);

    const Lamp *lamp = tn_deref(world, ref, Lamp);
    assert_non_null(lamp);
    assert_ptr_equal(lamp, tn_get(world, object, Lamp));
    assert_near(lamp->own.litres, 4, 0);
    assert_true(lamp->mode == 1 && lamp->sides == 3 && lamp->heard == 40);
    assert_int_equal(lamp->phases, 0x3ff & ~(1 << TN_PHASE_DETACH | 1 << TN_PHASE_DISABLE));
    assert_true(TN_IS_NULL(lamp->spare.object) && tn_same_object(lamp->post, def.parent));
    assert_ptr_equal(tn_interface(world, lamp->above, Fuel), &oil);
    assert_ptr_equal(tn_use(world, lamp->game, tn_game), game);
    assert_no_errors(errors);
    tn_game_destroy(game);
}

TEST(the_macros_of_services_and_bytes_keep_their_meaning)
{
    tn_services *services = tn_services_create(NULL, NULL);
    Tank tank = {5}, copy = {0};
    assert_true(tn_services_add(services, Tank, &tank));
    assert_ptr_equal(tn_services_require(services, Tank), &tank);
    tn_services_remove(services, Tank);
    assert_null(tn_services_get(services, Tank));
    tn_services_destroy(services);

    tn_writer out = {.allocator = NULL};
    tn_write_value(&out, tank);
    tn_reader in = {.bytes = out.bytes, .size = out.size};
    assert_true(tn_read_value(&in, copy) && copy.litres == 5);
    tn_writer_free(&out);
}

TEST(the_constants_keep_their_values)
{
    assert_true(TN_BOOL(true).as.boolean && TN_NO_VALUE.kind == TN_KIND_NONE);
    assert_vec3_near(TN_VEC3(1, 2, 3).as.vec3, 1, 2, 3, 0);
    assert_vec3_near(tn_affine_point(TN_AFFINE_IDENTITY, (tn_vec3){1, 2, 3}), 1, 2, 3, 0);
    assert_vec3_near(tn_quat_rotate(TN_QUAT_IDENTITY, (tn_vec3){1, 2, 3}), 1, 2, 3, 0);
    assert_near(TN_PI, 3.1415927, 1e-6);
    assert_near(TN_CORNFLOWER_BLUE.g * 255, 149, 1e-4);
    assert_true(TN_WHITE.r == 1 && TN_BLACK.r == 0 && TN_BLACK.a == 1);
    assert_true(TN_IS_NULL(TN_NO_TEXTURE) && TN_IS_NULL(TN_NO_REF.object) && !TN_NOWHERE.file);
}

TEST(a_former_name_is_the_same_function)
{
    // Read at run time, since a compiler takes two names for two addresses.
    const volatile tn_function pairs[][2] = {
        {(tn_function)tn_audio_mix, (tn_function)tn_audio_set_mix},
        {(tn_function)tn_game_needs_draw, (tn_function)tn_game_needs_redraw},
        {(tn_function)tn_history_keep, (tn_function)tn_history_note_edit},
        {(tn_function)tn_systems_create, (tn_function)tn_systems_add_new},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        assert_true(pairs[i][0] == pairs[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_macros_describe_and_reach_a_component),
        cmocka_unit_test(the_macros_of_services_and_bytes_keep_their_meaning),
        cmocka_unit_test(the_constants_keep_their_values),
        cmocka_unit_test(a_former_name_is_the_same_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
