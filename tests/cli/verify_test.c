// `tenon verify` must find each kind of fault that it looks for.
#include "program.h"
#include "support/files.h"
#include "support/test.h"

#include <tenon/tenon.h>

#include <string.h>
#include <unistd.h>

enum { NONE, THREADS, DRAWING, MEMORY, PROCESS, ERROR };

typedef struct Sinner {
    int32_t sin, count;
} Sinner;

static int32_t updates, first_tick = -1;

static void sin_in_update(Sinner *self, const tn_tick *tick)
{
    first_tick = first_tick < 0 ? (int32_t)tick->number : first_tick;
    if (self->sin == THREADS && tick->number == 40)
        self->count = tn_jobs_threads(tn_world_setup(tick->world)->jobs);
    if (self->sin == MEMORY)
        self->count = ++updates;
    if (self->sin == PROCESS)
        self->count = first_tick;
    if (self->sin == ERROR && tn_pressed(tick->input, 3, "jump"))
        tn_fail(tick->world, tick->self, "it cannot jump");
}

static void sin_in_draw(Sinner *self, const tn_tick *tick)
{
    (void)tick;
    self->count += self->sin == DRAWING;
}

TN_COMPONENT(Sinner, "",
    TN_ENUM(sin, "none threads drawing memory process error", ""),
    TN_FIELD(count, ""),
    TN_UPDATE(sin_in_update),
    TN_DRAW(sin_in_draw));

static int sinner_main(int argc, char **argv)
{
    static const tn_type *const components[] = {TN_TYPE(Sinner), NULL};
    return tn_main(argc, argv, &(tn_app){.game = ".", .components = components});
}

static const char game[] = "<game><screen name='s'><object name='o'><Sinner/></object>"
                           "<on action='use' quit='true'/></screen></game>";

#define sinner(in_folder, ...) \
    program_run(               \
        &(launch){.folder = in_folder, .main = sinner_main, .words = {"sinner", __VA_ARGS__}})

TEST(a_sound_game_passes_though_random_input_asks_it_to_quit)
{
    const char *folder = game_folder(game);
    process child = assert_status(sinner(folder, "verify", "--ticks", "300"), 0);
    assert_contains(child.out, "300 ticks went the same way each time");
    assert_string_equal(child.err, "");
    assert_int_not_equal(access(test_path(folder, "test-results"), F_OK), 0);

    assert_status(sinner(folder, "--headless", "--ticks", "3", "--record", "r"), 0);
    assert_contains(assert_status(sinner(folder, "verify", "--replay", "r"), 0).out,
                    "3 ticks went");
}

TEST(a_warning_is_given_once_and_no_ticks_prove_nothing)
{
    const char *folder =
        game_folder("<game><screen name='s'><on action='use' load='none'/></screen></game>");
    process child = assert_status(sinner(folder, "verify", "--ticks", "300"), 0);
    assert_contains(child.err, "warning");
    assert_null(strstr(strstr(child.err, "warning") + 1, "warning"));
    assert_status(sinner(folder, "verify", "--ticks", "0"), 2);
}

TEST(each_fault_fails_its_own_trial_and_the_field_is_named)
{
    const char *const cases[][3] = {
        {"o.Sinner.sin=threads", "FAIL  on 4 threads", "s/o.Sinner.count: 1 -> 4\n"},
        {"o.Sinner.sin=drawing", "FAIL  with drawing", "s/o.Sinner.count: 0 -> 1\n"},
        {"o.Sinner.sin=memory", "FAIL  rewound", "s/o.Sinner.count: 1 -> 2\n"},
        {"o.Sinner.sin=process", "FAIL  saved and loaded", "s/o.Sinner.count: 0 -> "},
        {"o.Sinner.sin=error", "FAIL  random input", "test-results/verify.failed.png\n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        process child = assert_status(
            sinner(game_folder(game), "verify", "--ticks", "300", "--set", cases[i][0]), 1);
        assert_contains(child.out, cases[i][1]);
        assert_contains(child.out, cases[i][2]);
        assert_contains(child.out, "test-results/verify.failed.replay\n");
        if (i == 0)
            assert_contains(child.err, "diverges at tick 41");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_game_passes_though_random_input_asks_it_to_quit),
        cmocka_unit_test(a_warning_is_given_once_and_no_ticks_prove_nothing),
        cmocka_unit_test(each_fault_fails_its_own_trial_and_the_field_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
