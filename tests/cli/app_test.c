// A game written in C gets the commands for its own components, systems, services and loaders.
#include "program.h"
#include "support/files.h"
#include "support/german.h"
#include "support/test.h"

#include <tenon/tenon.h>

typedef struct weather {
    float rain;
} weather;

typedef struct Bucket {
    float water;
    tn_asset rhyme;
    tn_service sky;
} Bucket;

static void fill(Bucket *self, const tn_tick *tick)
{
    self->water += tn_use(tick->world, self->sky, weather)->rain;
}

TN_COMPONENT(Bucket, "Catches <rain> & more.",
    TN_FIELD(water, "What it holds.", .min = 0, .unit = "litres"),
    TN_FIELD(rhyme, "What to sing.", .asset = "rhyme"),
    TN_NEEDS_SERVICE(sky, weather),
    TN_UPDATE(fill));

static void storm_update(tn_system *system, const tn_tick *tick)
{
    (void)tick;
    tn_services_get(tn_game_services(tn_system_game(system)), weather)->rain *= 2;
}

static const tn_system_type storm = {.name = "Storm", .update = storm_update};

static const void *load_rhyme(tn_load *load)
{
    return load->file.size ? tn_load_alloc(load, 1) : tn_load_fail(load, "it has no words");
}

static bool setup(tn_engine *engine, void *context)
{
    tn_services *services = tn_engine_services(engine);
    return tn_services_add(services, weather, (weather *)context) &&
           tn_register_system(tn_engine_game(engine), &storm) &&
           tn_content_add_loader(tn_services_get(services, tn_content),
                                 &(tn_loader){.kind = "rhyme", .load = load_rhyme});
}

static int puddles(int argc, char **argv)
{
    static const tn_type *const components[] = {TN_TYPE(Bucket), NULL};
    tn_app app = {.name = "puddles",
                  .game = ".",
                  .components = components,
                  .setup = setup,
                  .context = &(weather){0.25f}};
    return tn_main(argc, argv, &app);
}

static const char *game_with_rhyme(const char *rhyme)
{
    const char *folder = game_folder(
        "<game><screen name='s'><system class='Storm'/>\n<object name='pail' position='0.5 0 0'>"
        "<Bucket water='1000.25' rhyme='a.txt'/></object></screen></game>");
    test_write(folder, "a.txt", rhyme);
    return folder;
}

#define run_puddles(rhyme, ...) \
    program_run(&(launch){      \
        .folder = game_with_rhyme(rhyme), .main = puddles, .words = {"puddles", __VA_ARGS__}})

TEST(one_call_in_main_runs_the_games_own_code)
{
    assert_contains(
        assert_status(run_puddles("rain", "--headless", "--ticks", "2", "--dump", "-"), 0).out,
        "\"water\": 1001.75");
}

TEST(the_other_commands_know_the_games_own_code)
{
    assert_status(run_puddles("rain", "check"), 0);
    assert_contains(assert_status(run_puddles("", "check"), 1).err, "it has no words");
    assert_contains(assert_status(run_puddles("rain", "explain", "pail"), 0).out, "1000.25");
    assert_contains(assert_status(run_puddles("rain", "schema"), 0).out,
                    "Catches &lt;rain&gt; &amp; more.");
    assert_contains(assert_status(run_puddles("rain", "components", "bucket"), 0).out,
                    "| `water` | float, at least 0, in litres | `0` | What it holds. |");
    assert_contains(assert_status(run_puddles("rain", "--help"), 0).out,
                    "usage: puddles [COMMAND]");
}

TEST(a_host_that_sets_a_german_locale_gets_the_same_bytes)
{
    process plain = run_puddles("rain", "--headless", "--ticks", "2", "--dump", "-", "--set",
                                "pail.position.y=1.5");
    process reference = run_puddles("rain", "components");
    test_enter_german();
    process german = run_puddles("rain", "--headless", "--ticks", "2", "--dump", "-", "--set",
                                 "pail.position.y=1.5");
    process german_reference = run_puddles("rain", "components");
    test_leave_german();
    assert_contains(assert_status(german, 0).out, "[0.5, 1.5, 0]");
    assert_string_equal(plain.out, german.out);
    assert_string_equal(reference.out, german_reference.out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_call_in_main_runs_the_games_own_code),
        cmocka_unit_test(the_other_commands_know_the_games_own_code),
        cmocka_unit_test(a_host_that_sets_a_german_locale_gets_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
