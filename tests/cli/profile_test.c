#include "cli/json.h"
#include "program.h"
#include "support/files.h"
#include "support/test.h"

#include <tenon/tenon.h>

#include <stdlib.h>

// It takes a millisecond by the profile's own clock, so no machine can make it take less.
static void dawdle(tn_system *system, const tn_tick *tick)
{
    (void)system, (void)tick;
    for (int64_t until = tn_now() + TN_SECOND / 1000; tn_now() < until;)
        continue;
}

static bool setup(tn_engine *engine, void *context)
{
    static const tn_system_type dawdler = {.name = "Dawdler", .update = dawdle, .draw = dawdle};
    (void)context;
    return tn_register_system(tn_engine_game(engine), &dawdler);
}

static int slow_main(int argc, char **argv)
{
    return tn_main(argc, argv, &(tn_app){.game = ".", .setup = setup});
}

static const char game[] =
    "<game clear_color='white'><screen name='a\"b\"'><system class='Dawdler'/>"
    "<object><Mover velocity='1 0 0'/><Visual shape='box'/><DynamicPhysics/></object>"
    "</screen></game>";

#define run_slow(in_folder, ...)                                                              \
    assert_status(                                                                            \
        program_run(&(launch){.folder = in_folder,                                            \
                              .main = slow_main,                                              \
                              .words = {"slow", "--headless", "--ticks", "5", __VA_ARGS__}}), \
        0)

static const char *text_of(const tn_json *event, const char *key)
{
    assert_non_null(tn_json_member(event, key));
    return tn_json_member(event, key)->text;
}

TEST(a_trace_has_a_nested_zone_for_each_type_and_system_in_each_tick)
{
    const char *json = run_slow(game_folder(game), "--trace", "-", "--stats").out;
    tn_arena arena = {0};
    const tn_json *events =
        tn_json_member(tn_json_read(json, strlen(json), "trace", &arena, NULL), "traceEvents");
    assert_non_null(events);
    const char *const wanted[][2] = {{"engine", "tick"},
                                     {"screen", "a\"b\""},
                                     {"system", "Dawdler"},
                                     {"update", "Mover"},
                                     {"subsystem", "physics"}};
    int counts[5] = {0}, depth = 0;
    double ends[16];
    for (const tn_json *event = events->first->next; event; event = event->next) {
        assert_string_equal(text_of(event, "ph"), "X");
        double start = strtod(text_of(event, "ts"), NULL);
        double end = start + strtod(text_of(event, "dur"), NULL);
        while (depth && ends[depth - 1] <= start + 1e-4 && ends[depth - 1] < end - 1e-4)
            depth--;
        assert_true(depth ? end <= ends[depth - 1] + 1e-4
                          : !strcmp(text_of(event, "name"), "tick"));
        ends[depth++] = end;
        for (int i = 0; i < 5; i++)
            counts[i] += !strcmp(text_of(event, "cat"), wanted[i][0]) &&
                         !strcmp(text_of(event, "name"), wanted[i][1]);
        assert_true(strcmp(text_of(event, "name"), "Dawdler") != 0 || end - start > 999);
    }
    for (int i = 0; i < 4; i++)
        assert_int_equal(counts[i], 5);
    assert_true(counts[4] >= 5);
    assert_contains(json, "\"args\":{\"tick\":5}");
    tn_arena_free(&arena);
}

static double cost_of(const char *section, const char *part)
{
    assert_contains(section, part);
    const char *line = strstr(section, part);
    while (line[-1] != '\n')
        line--;
    return strtod(line, NULL);
}

TEST(stats_give_each_system_its_time_in_ticks_and_in_frames)
{
    const char *stats =
        run_slow(game_folder(game), "--stats", "--size", "32x32", "--screenshot", "a.png").out;
    assert_contains(stats, "in each frame");
    assert_true(cost_of(strstr(stats, "in each tick"), "system     Dawdler") >= 1);
    assert_true(cost_of(strstr(stats, "in each frame"), "system     Dawdler") >= 1);
}

TEST(the_overlay_covers_a_corner_and_changes_no_state)
{
    const char *folder = game_folder(game);
    process plain = run_slow(folder, "--size", "400x300", "--screenshot", "0.png", "--dump", "-");
    process shown =
        run_slow(folder, "--size", "400x300", "--screenshot", "1.png", "--dump", "-", "--overlay");
    assert_string_equal(plain.out, shown.out);
    tn_content *content = tn_content_create(&(tn_content_def){.folder = folder});
    const tn_image *without =
        tn_content_image(content, tn_content_load(content, "texture", "0.png"));
    const tn_image *with = tn_content_image(content, tn_content_load(content, "texture", "1.png"));
    assert_near(tn_image_pixel(without, 11, 30).r, 1, 0.01);
    assert_true(tn_image_pixel(with, 11, 30).r < 0.5f);
    assert_near(tn_image_pixel(with, 390, 290).r, 1, 0.01);
    tn_content_destroy(content);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_has_a_nested_zone_for_each_type_and_system_in_each_tick),
        cmocka_unit_test(stats_give_each_system_its_time_in_ticks_and_in_frames),
        cmocka_unit_test(the_overlay_covers_a_corner_and_changes_no_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
