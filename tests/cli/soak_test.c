// `tenon soak` must get through a game, and find each kind of leak that it looks for.
#include "base/alloc.h"
#include "program.h"
#include "support/files.h"
#include "support/test.h"

#include <tenon/tenon.h>

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { NONE, HOARD, OBJECTS, PAGES, BLOCK, DRAWING, ERROR };
enum { PAGES_A_TICK = 8192 };

typedef struct Leaker {
    int32_t leak;
    void *hoard;
    size_t size;
} Leaker;

// Where LeakSanitizer can still see it.
static void *volatile forgotten;

static const tn_allocator *allocator_of(const tn_tick *tick)
{
    return tn_game_allocator(tn_game_of(tick->world));
}

static void hoard(Leaker *self, const tn_tick *tick, size_t more)
{
    self->hoard = tn_realloc(allocator_of(tick), self->hoard, self->size, self->size + more);
    self->size += more;
}

static void leak_in_update(Leaker *self, const tn_tick *tick)
{
    if (self->leak == HOARD)
        hoard(self, tick, 400);
    for (int i = 0; self->leak == OBJECTS && i < 20; i++)
        tn_spawn_type_at(tick->world, "litter", (tn_vec3){1, 2, 3});
    if (self->leak == PAGES)
        forgotten = mmap(NULL, PAGES_A_TICK, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (self->leak == BLOCK && !forgotten)
        forgotten = tn_alloc(allocator_of(tick), 24);
    if (self->leak == ERROR && tick->number == 76)
        tn_fail(tick->world, tick->self, "it broke");
}

static void leak_in_draw(Leaker *self, const tn_tick *tick)
{
    bool hears = tn_services_get(tn_game_services(tn_game_of(tick->world)), tn_audio);
    if (self->leak == DRAWING && hears)
        hoard(self, tick, 40000);
}

static void free_hoard(Leaker *self, const tn_tick *tick)
{
    tn_free(allocator_of(tick), self->hoard, self->size);
}

TN_COMPONENT(Leaker, "",
    TN_ENUM(leak, "none hoard objects pages block drawing error", ""),
    TN_UPDATE(leak_in_update),
    TN_DRAW(leak_in_draw),
    TN_DETACH(free_hoard));

typedef struct Glutton {
    char *meals[1000];
} Glutton;

enum { MEAL = 32 << 10 };

static void eat(Glutton *self, const tn_tick *tick)
{
    for (size_t i = 0; i < TN_COUNT_OF(self->meals); i++)
        self->meals[i] = memset(tn_alloc(allocator_of(tick), MEAL), 1, MEAL);
}

static void digest(Glutton *self, const tn_tick *tick)
{
    for (size_t i = 0; i < TN_COUNT_OF(self->meals); i++)
        tn_free(allocator_of(tick), self->meals[i], MEAL);
}

TN_COMPONENT(Glutton, "", TN_ATTACH(eat), TN_DETACH(digest));

static int leaker_main(int argc, char **argv)
{
    static const tn_type *const components[] = {TN_TYPE(Leaker), TN_TYPE(Glutton), NULL};
    return tn_main(argc, argv, &(tn_app){.game = ".", .components = components});
}

static const char leaky[] = "<game width='8' height='8'><type name='litter'><Health/></type>"
                            "<screen name='s'><object name='o'><Leaker/></object></screen></game>";

#define soak_leaker(...)                                \
    program_run(&(launch){.folder = game_folder(leaky), \
                          .main = leaker_main,          \
                          .words = {"leaker", "soak", "--ticks", "3000", __VA_ARGS__}})

TEST(each_kind_of_leak_fails_the_run)
{
    assert_contains(assert_status(soak_leaker("--draw", "100"), 0).out,
                    "memory stayed level for 3000 ticks");
    const char *const cases[][2] = {
        {"o.Leaker.leak=hoard", "on screen 's', allocated memory grew by 527 KiB"},
        {"o.Leaker.leak=objects", "allocated memory grew"},
        {"o.Leaker.leak=block", "24 bytes in 1 block were never freed"},
#ifndef __SANITIZE_ADDRESS__
        {"o.Leaker.leak=pages", "resident memory grew"},
#endif
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        process child = assert_status(soak_leaker("--set", cases[i][0]), 1);
        assert_contains(child.err, cases[i][1]);
        assert_null(strstr(child.out, "level"));
    }
    assert_status(soak_leaker("--set", "o.Leaker.leak=hoard", "--slack", "600"), 0);
}

TEST(it_draws_and_has_sound_only_when_asked)
{
    assert_status(soak_leaker("--set", "o.Leaker.leak=drawing"), 0);
    assert_status(soak_leaker("--set", "o.Leaker.leak=drawing", "--draw", "100"), 1);
}

TEST(the_first_error_ends_it)
{
    process child = assert_status(soak_leaker("--set", "o.Leaker.leak=error"), 1);
    assert_contains(child.err, "it broke");
    assert_contains(child.out, "stopped after tick 77");
}

// A round takes longer than plain chance leaves it alone, and no chance opens the vault.
static const char rounds[] =
    "<game init='title'>"
    "<screen name='title'><on action='ui_accept' switch='round'/><on action='jump' quit='true'/></screen>"
    "<screen name='round'><on action='pause' push='pause'/><object><Lifetime seconds='50'>"
    "<on event='expired' switch_all='over'/></Lifetime></object></screen>"
    "<screen name='pause' blocks_update='true' blocks_input='true'><on action='ui_back' switch_all='title'/></screen>"
    "<screen name='over'><on action='ui_accept' switch='round'/></screen>"
    "<screen name='vault'><on action='use' switch='title'/></screen></game>";

static long ticks_on(const char *report, const char *screen)
{
    char start[32];
    snprintf(start, sizeof start, "\n%s ", screen);
    assert_contains(report, start);
    return strtol(strstr(report, start) + strlen(start), NULL, 10);
}

TEST(chance_gets_through_menus_and_rounds_and_its_replay_repeats)
{
    const char *folder = game_folder(rounds);
    const char *out =
        assert_status(tenon(folder, "soak", "--ticks", "30000", "--record", "r"), 0).out;
    assert_int_in_range(ticks_on(out, "round"), 15000, 30000);
    assert_int_in_range(ticks_on(out, "title"), 1, 3000);
    assert_true(ticks_on(out, "pause") > 0 && ticks_on(out, "over") > 0);
    assert_int_equal(ticks_on(out, "vault"), 0);
    assert_string_equal(assert_status(tenon(folder, "run", "--headless", "--replay", "r"), 0).err,
                        "");
}

TEST(chance_takes_over_where_a_script_ends)
{
    const char *folder = game_folder(rounds);
    test_write(folder, "a.xml",
               "<play screen='vault'><wait ticks='500'/><expect screen='vault'/></play>");
    const char *out =
        assert_status(tenon(folder, "soak", "--ticks", "5000", "--play", "a.xml"), 0).out;
    assert_int_in_range(ticks_on(out, "vault"), 500, 700);
    assert_true(ticks_on(out, "round") > 0);
}

TEST(a_run_with_nothing_to_compare_proves_nothing)
{
    const char *folder = game_folder(rounds);
    test_write(folder, "a.xml",
               "<play screen='vault'><wait ticks='500'/><press action='use'/></play>");
    assert_contains(
        assert_status(tenon(folder, "soak", "--ticks", "1000", "--play", "a.xml"), 1).err,
        "give it more --ticks");
}

static long resident_kib(const char *report, const char *tick)
{
    char start[32];
    snprintf(start, sizeof start, "\n%s ", tick);
    assert_contains(report, start);
    return strtol(strstr(strstr(report, start), "KiB") + strlen("KiB"), NULL, 10);
}

TEST(the_pages_of_a_screen_that_has_left_go_back_to_the_system)
{
#ifdef __SANITIZE_ADDRESS__
    skip(); // It has a heap of its own.
#endif
    const char *folder = game_folder(
        "<game init='feast'><screen name='fast'/><screen name='feast'><object><Glutton/>"
        "<Lifetime seconds='2'><on event='expired' switch='fast'/></Lifetime></object></screen></game>");
    const char *out =
        assert_status(program_run(&(launch){.folder = folder,
                                            .main = leaker_main,
                                            .words = {"leaker", "soak", "--ticks", "1000"}}),
                      0)
            .out;
    assert_true(resident_kib(out, "100") - resident_kib(out, "1000") > 20000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_leak_fails_the_run),
        cmocka_unit_test(it_draws_and_has_sound_only_when_asked),
        cmocka_unit_test(the_first_error_ends_it),
        cmocka_unit_test(chance_gets_through_menus_and_rounds_and_its_replay_repeats),
        cmocka_unit_test(chance_takes_over_where_a_script_ends),
        cmocka_unit_test(a_run_with_nothing_to_compare_proves_nothing),
        cmocka_unit_test(the_pages_of_a_screen_that_has_left_go_back_to_the_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
