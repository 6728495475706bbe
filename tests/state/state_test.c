#include "state/state.h"
#include "support/german.h"
#include "support/test.h"

#include <tenon/core.h>

#include <inttypes.h>

typedef struct Kit {
    bool flag;
    int32_t count;
    float amount;
    tn_color tint;
    tn_string text;
    int32_t mood;
    tn_asset file;
    tn_object friend;
    tn_list words;
    float timer, cache;
} Kit;

TN_COMPONENT(Kit, "Has fields of many kinds.",
    TN_FIELD(flag, ""),
    TN_FIELD(count, ""),
    TN_FIELD(amount, ""),
    TN_FIELD(tint, "", .initial_text = "red"),
    TN_FIELD(text, ""),
    TN_ENUM(mood, "calm cross", ""),
    TN_FIELD(file, "", .asset = "data"),
    TN_FIELD(friend, ""),
    TN_LIST(words, TN_KIND_STRING, ""),
    TN_FIELD(timer, "", .storage = TN_RUNTIME),
    TN_FIELD(cache, "", .storage = TN_DERIVED));

// A game whose one screen has one object, "a", with a Kit.
typedef struct scene {
    tn_game *game;
    tn_world *world;
    tn_object a;
    tn_ref kit;
    tn_text json;
} scene;

static tn_object add_object(scene *s, const char *name, tn_object parent)
{
    tn_object_def def = tn_default_object_def();
    def.name = name;
    def.parent = parent;
    return tn_create(s->world, &def);
}

static scene open_scene(void)
{
    scene s = {.game = tn_game_create(NULL)};
    tn_screen_def yard = tn_default_screen_def();
    yard.name = "yard";
    assert_true(tn_register(tn_game_registry(s.game), TN_TYPE(Kit), NULL));
    assert_true(tn_declare_screen(s.game, &yard) && tn_push_screen(s.game, "yard") &&
                tn_game_start(s.game));
    s.world = tn_screen_world(tn_top_screen(s.game));
    s.a = add_object(&s, "a", TN_NO_OBJECT);
    s.kit = tn_add_component(s.world, s.a, &(tn_component_def){.type = TN_TYPE(Kit)});
    return s;
}

static const char *dump(scene *s)
{
    tn_world_apply(s->world);
    assert_no_errors(tn_game_diagnostics(s->game));
    tn_text_clear(&s->json);
    tn_state_dump(s->game, &s->json);
    return tn_text_get(&s->json);
}

static void close_scene(scene *s)
{
    tn_text_free(&s->json);
    tn_game_destroy(s->game);
}

static void set(scene *s, const char *field, const char *text)
{
    assert_true(tn_set_field_text(s->world, s->kit, field, text));
}

TEST(the_dump_has_the_promised_shape)
{
    scene s = open_scene();
    tn_set_position(s.world, s.a, (tn_vec3){40, 0, 0.1f});
    tn_set_position(s.world, add_object(&s, "b", s.a), (tn_vec3){1, 2, 0});
    set(&s, "text", "say \"hi\"");
    set(&s, "mood", "cross");
    set(&s, "words", "x; y");
    tn_game_tick(s.game);

    char expected[1500];
    snprintf(
        expected, sizeof expected,
        "{\"tick\": 1, \"hash\": \"%016" PRIx64 "\", \"format\": 1, \"screens\": [\n"
        "  {\"name\": \"yard\", \"objects\": [\n"
        "    {\"name\": \"a\", \"position\": [40, 0, 0.1], \"rotation\": [0, 0, 0], "
        "\"scale\": [1, 1, 1], \"velocity\": [0, 0, 0], \"angular_velocity\": [0, 0, 0], "
        "\"world_position\": [40, 0, 0.1], \"enabled\": true, \"tags\": \"\", \"components\": [\n"
        "      {\"class\": \"Kit\", \"name\": \"\", \"enabled\": true, \"fields\": {\"flag\": false, "
        "\"count\": 0, \"amount\": 0, \"tint\": [1, 0, 0, 1], \"text\": \"say \\\"hi\\\"\", "
        "\"mood\": \"cross\", \"file\": \"\", \"friend\": \"\", \"words\": [\"x\", \"y\"], "
        "\"timer\": 0}, \"components\": []}], \"objects\": [\n"
        "      {\"name\": \"b\", \"position\": [1, 2, 0], \"rotation\": [0, 0, 0], "
        "\"scale\": [1, 1, 1], \"velocity\": [0, 0, 0], \"angular_velocity\": [0, 0, 0], "
        "\"world_position\": [41, 2, 0.1], \"enabled\": true, \"tags\": \"\", \"components\": [], "
        "\"objects\": []}]}]}]}\n",
        tn_state_hash(s.game));
    assert_string_equal(dump(&s), expected);
    close_scene(&s);
}

TEST(a_rotation_is_dumped_as_the_degrees_that_were_written)
{
    const tn_euler angles[] = {{0, -90, 0}, {30, 45, 60}, {0, 180, 0},
                               {-90, 0, 0}, {90, 30, 0},  {-12.5f, 170, -179}};
    for (size_t i = 0; i < sizeof angles / sizeof *angles; i++) {
        scene s = open_scene();
        tn_set_rotation(s.world, s.a, tn_quat_from_euler(angles[i]));
        char expected[64];
        snprintf(expected, sizeof expected, "\"rotation\": [%g, %g, %g]", angles[i].x, angles[i].y,
                 angles[i].z);
        assert_contains(dump(&s), expected);
        close_scene(&s);
    }
}

TEST(a_reference_is_dumped_as_the_shortest_path_that_finds_it)
{
    scene s = open_scene();
    tn_object cart = add_object(&s, "cart", TN_NO_OBJECT);
    tn_object wheel = add_object(&s, "wheel", cart), own_wheel = add_object(&s, "wheel", s.a);
    tn_deref(s.world, s.kit, Kit)->friend = wheel;
    assert_contains(dump(&s), "\"friend\": \"cart/wheel\"");
    tn_deref(s.world, s.kit, Kit)->friend = own_wheel;
    assert_contains(dump(&s), "\"friend\": \"wheel\"");
    tn_destroy(s.world, own_wheel);
    assert_contains(dump(&s), "\"friend\": \"\"");
    close_scene(&s);
}

TEST(child_components_nest_and_show_a_disabled_ancestor)
{
    scene s = open_scene();
    tn_add_component(s.world, s.a,
                     &(tn_component_def){.type = TN_TYPE(Kit), .name = "inner", .parent = 1});
    tn_set_enabled(s.world, s.kit, false);
    assert_contains(
        dump(&s),
        "\"components\": [\n        {\"class\": \"Kit\", \"name\": \"inner\", \"enabled\": false");
    close_scene(&s);
}

TEST(the_dump_stays_json_whatever_the_locale_or_the_number)
{
    test_enter_german();
    scene s = open_scene();
    set(&s, "amount", "1234.5");
    tn_deref(s.world, s.kit, Kit)->timer = NAN;
    const char *json = dump(&s);
    test_leave_german();
    assert_contains(json, "\"amount\": 1234.5,");
    assert_contains(json, "\"timer\": null}");
    close_scene(&s);
}

static uint64_t hash_of(scene *s)
{
    tn_game_tick(s->game);
    uint64_t hash = tn_state_hash(s->game);
    close_scene(s);
    return hash;
}

static bool make_change(scene *s, int which)
{
    Kit *kit = tn_deref(s->world, s->kit, Kit);
    const tn_vec3 some = {0, 0, 2};
    switch (which) {
    case 0: break;
    case 1: kit->flag = true; break;
    case 2: kit->amount = 1e-30f; break;
    case 3: kit->timer = 1; break;
    case 4: kit->friend = s->a; break;
    case 5: set(s, "text", "x"); break;
    case 6: set(s, "file", "x"); break;
    case 7: set(s, "words", "x; y"); break;
    case 8: set(s, "words", "xy"); break;
    case 9: tn_set_position(s->world, s->a, some); break;
    case 10: tn_set_rotation(s->world, s->a, tn_quat_from_axis((tn_vec3){0, 1, 0}, 1e-4f)); break;
    case 11: tn_set_scale(s->world, s->a, some); break;
    case 12: tn_set_velocity(s->world, s->a, some); break;
    case 13: tn_set_angular_velocity(s->world, s->a, some); break;
    case 14: tn_set_enabled(s->world, s->kit, false); break;
    case 15: add_object(s, "b", s->a); break;
    case 16: add_object(s, "b", TN_NO_OBJECT); break;
    case 17: tn_random(s->world); break;
    case 18: tn_game_tick(s->game); break;
    case 19:
    case 20:
        tn_add_component(s->world, s->a,
                         &(tn_component_def){.type = TN_TYPE(Kit), .parent = which - 19});
        break;
    default: return false;
    }
    return true;
}

TEST(every_part_of_the_state_changes_the_hash)
{
    uint64_t hashes[32];
    scene s;
    for (int i = 0; s = open_scene(), make_change(&s, i); i++) {
        hashes[i] = hash_of(&s);
        for (int other = 0; other < i; other++)
            if (hashes[other] == hashes[i])
                fail_msg("changes %d and %d give one hash", other, i);
    }
    close_scene(&s);
}

TEST(the_hash_ignores_derived_fields_string_handles_and_the_sign_of_zero)
{
    scene plain = open_scene(), odd = open_scene();
    set(&plain, "text", "same");
    tn_constant_string(tn_game_registry(odd.game), "another");
    tn_deref(odd.world, odd.kit, Kit)->text =
        tn_constant_string(tn_game_registry(odd.game), "same");
    tn_deref(odd.world, odd.kit, Kit)->cache = 7;
    tn_deref(odd.world, odd.kit, Kit)->amount = -0.0f;
    assert_string_equal(dump(&plain), dump(&odd));
    assert_true(hash_of(&plain) == hash_of(&odd));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dump_has_the_promised_shape),
        cmocka_unit_test(a_rotation_is_dumped_as_the_degrees_that_were_written),
        cmocka_unit_test(a_reference_is_dumped_as_the_shortest_path_that_finds_it),
        cmocka_unit_test(child_components_nest_and_show_a_disabled_ancestor),
        cmocka_unit_test(the_dump_stays_json_whatever_the_locale_or_the_number),
        cmocka_unit_test(every_part_of_the_state_changes_the_hash),
        cmocka_unit_test(the_hash_ignores_derived_fields_string_handles_and_the_sign_of_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
