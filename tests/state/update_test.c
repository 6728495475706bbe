// Saves that outlive an update of their game.
#include "edition.h"

#include "base/text.h"
#include "reflect/convert.h"
#include "reflect/description.h"

typedef struct Lamp1 {
    float radius, heat, fuel;
    int32_t mode, watts;
    tn_string label;
} Lamp1;

TN_COMPONENT_NAMED(Lamp1, "Lamp", "",
    TN_FIELD(radius, "", .min = 0),
    TN_FIELD(heat, ""),
    TN_FIELD(fuel, ""),
    TN_ENUM(mode, "off steady blinking", ""),
    TN_FIELD(watts, ""),
    TN_FIELD(label, ""));

typedef struct Lamp2 {
    tn_string label;
    float watts, range, brightness, dimmed;
    int32_t mode, fuel;
} Lamp2;

TN_COMPONENT_NAMED(Lamp2, "Lamp", "",
    TN_FIELD(label, ""),
    TN_FIELD(watts, "", .min = 0, .max = 100),
    TN_FIELD(range, "", .was = "reach radius"),
    TN_FIELD(brightness, "", .initial = 3),
    TN_FIELD(dimmed, "", .initial_from = "brightness"),
    TN_ENUM(mode, "blinking flickering steady", "", .initial = 1),
    TN_FIELD(fuel, "", .initial = 9));

TEST(fields_may_be_added_removed_reordered_renamed_and_of_another_kind)
{
    edition old = open_edition(TN_TYPE(Lamp1)), later = open_edition(TN_TYPE(Lamp2));
    add_object(old, "a", Lamp1, "radius", "8", "fuel", "2", "mode", "blinking", "watts", "60",
               "label", "porch");
    assert_true(hand_over(old, later));
    const Lamp2 *lamp = tn_get(world_of(later), named(later, "a"), Lamp2);
    assert_true(lamp->range == 8 && lamp->watts == 60 && lamp->fuel == 2 && lamp->mode == 0);
    assert_true(lamp->brightness == 3 && lamp->dimmed == 3);
    assert_string_equal(tn_string_text(world_of(later), lamp->label), "porch");
    assert_warning(later.diagnostics, "not-carried-over", "Lamp.heat is dropped");
    assert_int_equal(tn_diagnostics_count(later.diagnostics), 1);
    tn_game_destroy(later.game);
}

TEST(a_value_that_no_longer_fits_is_reported)
{
    edition old = open_edition(TN_TYPE(Lamp1)), later = open_edition(TN_TYPE(Lamp2));
    add_object(old, "a", Lamp1, "fuel", "2.5", "mode", "off", "watts", "150");
    assert_true(hand_over(old, later));
    const Lamp2 *lamp = tn_get(world_of(later), named(later, "a"), Lamp2);
    assert_true(lamp->fuel == 9 && lamp->mode == 1 && lamp->watts == 100);
    assert_warning(later.diagnostics, "not-carried-over", "Lamp.fuel takes its default", "2.5");
    assert_warning(later.diagnostics, "not-carried-over", "Lamp.mode takes its default", "off");
    assert_warning(later.diagnostics, "not-carried-over", "Lamp.watts takes the nearest value");
    assert_no_errors(later.diagnostics);
    tn_game_destroy(later.game);
}

TEST(a_float_that_code_left_out_of_its_range_comes_back_as_it_was)
{
    edition old = open_edition(TN_TYPE(Lamp1)), later = open_edition(TN_TYPE(Lamp1));
    tn_get(world_of(old), add_object(old, "a", Lamp1, "heat", "1"), Lamp1)->radius = -0.25f;
    assert_true(hand_over(old, later));
    assert_near(tn_get(world_of(later), named(later, "a"), Lamp1)->radius, -0.25, 0);
    assert_int_equal(tn_diagnostics_count(later.diagnostics), 0);
    tn_game_destroy(later.game);
}

// Converts the text from one description to the other. NULL if that is refused.
static const char *converted(tn_field old, const char *text, tn_field field)
{
    static char result[64];
    tn_value_home home = {.registry = tn_registry_create(NULL)};
    tn_value from = {0}, to = {0};
    tn_text spelled = {0};
    assert_true(tn_value_parse(&home, &old, TN_WHOLE, text, &from.as, NULL));
    bool fits = tn_convert_value(&home, &old, &from.as, &field, &to.as, NULL);
    tn_value_format(&home, &field, TN_WHOLE, &to.as, &spelled);
    snprintf(result, sizeof result, "%s", tn_text_get(&spelled));
    tn_text_free(&spelled);
    tn_registry_destroy(home.registry);
    return fits ? result : NULL;
}

#define ONE(K, ...) ((tn_field){.kind = TN_KIND_##K, __VA_ARGS__})
#define MANY(K, ...) ((tn_field){.kind = TN_KIND_LIST, .item = TN_KIND_##K, __VA_ARGS__})

TEST(a_value_changes_its_kind_where_nothing_is_lost)
{
    assert_string_equal(converted(ONE(BOOL, ), "true", ONE(INT, )), "1");
    assert_string_equal(converted(ONE(INT, ), "1", ONE(BOOL, )), "true");
    assert_string_equal(converted(ONE(INT, ), "1", ONE(ENUM, .choices = "a b")), "b");
    assert_string_equal(converted(ONE(ENUM, .choices = "a b"), "b", ONE(STRING, )), "b");
    assert_string_equal(converted(ONE(STRING, ), "1.5", ONE(FLOAT, )), "1.5");
    assert_string_equal(converted(ONE(VEC2, ), "1 2", ONE(VEC3, )), "1 2 0");
    assert_string_equal(converted(ONE(FLOAT, ), "2", ONE(VEC3, .uniform = true)), "2 2 2");
    assert_string_equal(
        converted(ONE(FLAGS, .choices = "a b c"), "a c", ONE(FLAGS, .choices = "c x a")), "c a");
    assert_string_equal(converted(MANY(INT, ), "1 2", MANY(FLOAT, )), "1 2");
    assert_string_equal(converted(ONE(STRING, ), "a;b", MANY(STRING, )), "a\\;b");
    assert_string_equal(converted(MANY(INT, ), "7", ONE(INT, )), "7");

    assert_null(converted(MANY(INT, ), "7 8", ONE(INT, )));
    assert_null(converted(ONE(VEC3, ), "1 2 3", ONE(VEC2, )));
    assert_null(converted(ONE(INT, ), "2", ONE(ENUM, .choices = "a b")));
    assert_null(converted(ONE(INT, ), "2", ONE(OBJECT, )));
}

typedef struct Lantern {
    int32_t millimetres;
    tn_string note;
} Lantern;

static void lantern_migrate(Lantern *self, tn_migration *old)
{
    tn_value radius;
    assert_int_equal(tn_old_version(old), 0);
    assert_false(tn_old_value(old, "colour", &radius));
    assert_true(tn_old_value(old, "radius", &radius));
    self->millimetres = (int32_t)(radius.as.number * 1000);
    self->note = tn_string_make(tn_migration_world(old), tn_old_text(old, "mode"));
}

TN_COMPONENT(Lantern, "", TN_FIELD(millimetres, ""), TN_FIELD(note, ""),
    TN_VERSION(2, TN_MIGRATE(lantern_migrate), .was = "Lamp"));

TEST(a_migration_reads_the_old_fields_of_a_renamed_class_and_runs_once)
{
    edition old = open_edition(TN_TYPE(Lamp1)), later = open_edition(TN_TYPE(Lantern));
    add_object(old, "a", Lamp1, "radius", "1.5", "mode", "steady");
    assert_true(hand_over(old, later));
    assert_warning(later.diagnostics, "not-carried-over", "Lamp.heat");
    assert_int_equal(tn_diagnostics_count(later.diagnostics), 4);

    edition last = open_edition(TN_TYPE(Lantern));
    assert_true(hand_over(later, last));
    const Lantern *lantern = tn_get(world_of(last), named(last, "a"), Lantern);
    assert_int_equal(lantern->millimetres, 1500);
    assert_string_equal(tn_string_text(world_of(last), lantern->note), "steady");
    tn_game_destroy(last.game);
}

typedef Lantern Lantern0;
TN_COMPONENT_NAMED(Lantern0, "Lantern", "", TN_FIELD(note, ""));

TEST(a_save_with_a_newer_version_of_a_type_is_refused)
{
    edition newer = open_edition(TN_TYPE(Lantern)), older = open_edition(TN_TYPE(Lantern0));
    add_object(newer, "a", Lantern, "note", "new");
    add_object(older, "mine", Lantern0, "note", "old");
    assert_false(hand_over(newer, older));
    assert_error(older.diagnostics, "newer-save", "Lantern is at version 2, and this game's at 0");
    assert_false(TN_IS_NULL(named(older, "mine")));
    tn_game_destroy(older.game);
}

typedef struct Switch {
    int32_t flips;
    tn_ref lamp;
    tn_object boss;
} Switch, NeedySwitch, Wire;

TN_COMPONENT(Switch, "", TN_FIELD(flips, ""));
TN_COMPONENT_NAMED(NeedySwitch, "Switch", "", TN_FIELD(flips, ""), TN_NEEDS(lamp, Lamp),
    TN_NEEDS_OBJECT(boss, lit));
TN_COMPONENT(Wire, "", TN_NEEDS(lamp, Switch));

TEST(a_class_that_is_gone_is_dropped_and_reported_and_the_rest_saves_again)
{
    edition old = open_edition(TN_TYPE(Lamp1), TN_TYPE(Switch)),
            later = open_edition(TN_TYPE(Switch));
    tn_object a = add_object(old, "a", Lamp1, "label", "x");
    tn_ref inner = tn_add_component(
        world_of(old), a, &(tn_component_def){TN_TYPE(Switch), &(Switch){.flips = 4}, .parent = 1});
    assert_true(hand_over(old, later));
    assert_warning(later.diagnostics, "not-carried-over", "each Lamp is dropped");

    edition last = open_edition(TN_TYPE(Switch));
    assert_true(hand_over(later, last));
    assert_int_equal(tn_list_components(world_of(last), a, NULL, NULL, 0), 1);
    assert_int_equal(tn_deref(world_of(last), inner, Switch)->flips, 4);
    assert_int_equal(tn_diagnostics_count(last.diagnostics), 0);
    tn_game_destroy(last.game);
}

TEST(a_new_need_is_met_or_else_its_component_and_their_dependants_are_dropped)
{
    edition old = open_edition(TN_TYPE(Lamp1), TN_TYPE(Switch), TN_TYPE(Wire));
    edition later = open_edition(TN_TYPE(Lamp1), TN_TYPE(NeedySwitch), TN_TYPE(Wire));
    tn_object lit = add_object(old, "lit", Switch, "flips", "1");
    tn_object dark = add_object(old, "dark", Switch, "flips", "2");
    tn_add(world_of(old), lit, Lamp1);
    tn_add(world_of(old), dark, Wire);
    assert_true(hand_over(old, later) && tn_game_tick(later.game));

    const NeedySwitch *kept = tn_get(world_of(later), lit, NeedySwitch);
    assert_non_null(tn_deref(world_of(later), kept->lamp, Lamp1));
    assert_true(tn_same_object(kept->boss, lit));
    assert_int_equal(tn_list_components(world_of(later), dark, NULL, NULL, 0), 0);
    assert_warning(later.diagnostics, "not-carried-over", "a Switch is dropped", "one Lamp");
    assert_warning(later.diagnostics, "not-carried-over", "a Wire is dropped", "one Switch");
    assert_no_errors(later.diagnostics);
    tn_game_destroy(later.game);
}

static bool start_bright(tn_system *system)
{
    ((Lamp2 *)tn_system_state(system))->brightness = 11;
    return true;
}

TEST(a_system_keeps_the_fields_that_the_save_lacks_and_one_that_is_gone_is_reported)
{
    static const tn_system_type first = {"Sun", .size = sizeof(Lamp1), .state = TN_TYPE(Lamp1)},
                                moon = {"Moon", .size = sizeof(Lamp1), .state = TN_TYPE(Lamp1)},
                                second = {"Sun", .size = sizeof(Lamp2), .initialize = start_bright,
                                          .state = TN_TYPE(Lamp2)};
    edition old = open_edition(NULL), later = open_edition(NULL);
    tn_systems *systems = tn_screen_systems(tn_top_screen(old.game));
    ((Lamp1 *)tn_system_state(tn_systems_add_new(systems, &first)))->radius = 5;
    tn_systems_add_new(systems, &moon);
    tn_register_system(later.game, &second);
    assert_true(hand_over(old, later));
    systems = tn_screen_systems(tn_top_screen(later.game));
    const Lamp2 *sun = tn_system_state(tn_systems_find(systems, &second));
    assert_true(sun->range == 5 && sun->brightness == 11);
    assert_warning(later.diagnostics, "not-carried-over", "system Moon is dropped");
    tn_game_destroy(later.game);
}

TEST(a_screen_that_is_gone_is_dropped_unless_no_other_is_left)
{
    for (int alone = 0; alone < 2; alone++) {
        edition old = open_edition(NULL), later = open_edition(NULL);
        tn_declare_screen(old.game, &(tn_screen_def){.name = "attic"});
        (alone ? tn_switch_screen : tn_push_screen)(old.game, "attic");
        assert_int_equal(hand_over(old, later), !alone);
        assert_warning(later.diagnostics, "not-carried-over", "screen 'attic' is dropped");
        if (alone)
            assert_error(later.diagnostics, "unknown-screen", "none of its screens");
        assert_string_equal(tn_screen_name(tn_top_screen(later.game)), "yard");
        tn_game_destroy(later.game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_may_be_added_removed_reordered_renamed_and_of_another_kind),
        cmocka_unit_test(a_value_that_no_longer_fits_is_reported),
        cmocka_unit_test(a_float_that_code_left_out_of_its_range_comes_back_as_it_was),
        cmocka_unit_test(a_value_changes_its_kind_where_nothing_is_lost),
        cmocka_unit_test(a_migration_reads_the_old_fields_of_a_renamed_class_and_runs_once),
        cmocka_unit_test(a_save_with_a_newer_version_of_a_type_is_refused),
        cmocka_unit_test(a_class_that_is_gone_is_dropped_and_reported_and_the_rest_saves_again),
        cmocka_unit_test(a_new_need_is_met_or_else_its_component_and_their_dependants_are_dropped),
        cmocka_unit_test(
            a_system_keeps_the_fields_that_the_save_lacks_and_one_that_is_gone_is_reported),
        cmocka_unit_test(a_screen_that_is_gone_is_dropped_unless_no_other_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
