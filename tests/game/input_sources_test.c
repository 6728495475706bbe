#include "support/test.h"

#include <tenon/core.h>

static tn_input random_frame(tn_game *game, tn_random_input_def def, uint64_t tick)
{
    tn_input input = {.actions = tn_game_actions(game), .view_size = {640, 360}, .tick = tick};
    tn_input_source source = tn_random_input(&def);
    source.sample(source.context, &input);
    return input;
}

TEST(random_input_uses_every_action_and_its_edges_agree_with_its_holds)
{
    tn_game *game = tn_game_create(NULL);
    int count = tn_actions_declare(tn_game_actions(game), "fire", TN_NOWHERE) + 1;
    uint64_t before = 0, used = 0, by_second = 0;
    for (uint64_t tick = 0; tick < 20000; tick++) {
        tn_input input = random_frame(game, (tn_random_input_def){.seed = 1, .players = 2}, tick);
        const tn_player_input *player = &input.players[0];
        assert_int_equal(player->pressed, player->held & ~before);
        assert_int_equal(player->released, before & ~player->held);
        for (int i = 0; i < TN_MAX_ACTIONS; i++)
            assert_true(player->held >> i & 1 ? player->values[i] > 0 && player->values[i] <= 1
                                              : player->values[i] == 0);
        assert_near(input.pointer.position.x, 320, 320);
        assert_near(input.pointer.position.y, 180, 180);
        assert_int_equal(input.players[2].held, 0);
        used |= before = player->held;
        by_second |= input.players[1].held & ~player->held;
    }
    assert_int_equal(used, (1u << count) - 1);
    assert_int_equal(by_second, used);
    tn_game_destroy(game);
}

TEST(a_random_frame_follows_from_its_seed_and_its_tick)
{
    tn_game *game = tn_game_create(NULL);
    uint64_t held[200];
    for (uint64_t tick = 0; tick < 200; tick++)
        held[tick] = random_frame(game, (tn_random_input_def){.seed = 7}, tick).players[0].held;
    int unlike = 0;
    for (uint64_t tick = 200; tick-- > 0;) {
        tn_input same = random_frame(game, (tn_random_input_def){.seed = 7}, tick);
        tn_input other = random_frame(game, (tn_random_input_def){.seed = 8}, tick);
        assert_int_equal(same.players[0].held, held[tick]);
        unlike += other.players[0].held != held[tick];
    }
    assert_true(unlike > 100);
    tn_game_destroy(game);
}

typedef struct eavesdropper {
    tn_input_source inner;
    tn_input heard;
} eavesdropper;

static void eavesdrop(void *context, tn_input *input)
{
    eavesdropper *self = context;
    self->inner.sample(self->inner.context, input);
    self->heard = *input;
}

TEST(a_source_can_draw_on_the_one_that_it_replaces)
{
    tn_game *game = tn_game_create(NULL);
    tn_game_tick(game);
    eavesdropper source = {.inner = tn_game_input(game)};
    assert_true(tn_game_set_input(game, (tn_input_source){eavesdrop, &source}));
    tn_actions_press(tn_game_actions(game), 2, "jump");
    tn_game_tick(game);
    assert_true(tn_pressed(&source.heard, 2, "jump"));
    assert_int_equal(source.heard.tick, 1);

    assert_true(tn_game_set_input(game, source.inner));
    tn_game_tick(game);
    assert_int_equal(source.heard.tick, 1);
    assert_false(tn_game_set_input(game, tn_random_input(NULL)));
    assert_error(tn_game_diagnostics(game), "bad-argument");
    tn_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_input_uses_every_action_and_its_edges_agree_with_its_holds),
        cmocka_unit_test(a_random_frame_follows_from_its_seed_and_its_tick),
        cmocka_unit_test(a_source_can_draw_on_the_one_that_it_replaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
