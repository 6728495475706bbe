#include "program.h"
#include "support/files.h"
#include "support/test.h"

#include <unistd.h>

#define run(folder, game, ...) tenon(folder, "run", game, "--headless", __VA_ARGS__)

static const char falling[] =
    "<game name='Falling'><screen name='pit'>"
    "<object name='floor' position='0 -0.5 0'><Collider size='20 1 20'/><Physics/></object>"
    "<object name='low' position='0 1 0' rotation='10 20 30'><Visual shape='box'/><DynamicPhysics/></object>"
    "<object name='high' position='0.3 4 0'><Visual shape='box'/><DynamicPhysics/><Health/></object>"
    "</screen></game>";

TEST(a_save_from_the_middle_of_a_fall_goes_on_bit_for_bit)
{
    const char *game = game_folder(falling), *folder = test_folder();
    process whole = assert_status(run(folder, game, "--ticks", "150", "--dump", "-"), 0);
    assert_status(run(folder, game, "--ticks", "40", "--save", "a.save"), 0);
    process rest =
        assert_status(run(folder, game, "--load", "a.save", "--ticks", "110", "--dump", "-"), 0);
    assert_string_equal(rest.out, whole.out);
    assert_string_equal(rest.err, "");
}

TEST(set_changes_the_save_that_is_loaded_and_diff_names_the_change)
{
    const char *game = game_folder(falling), *folder = test_folder();
    assert_status(run(folder, game, "--ticks", "5", "--save", "a.save", "--dump", "a.json"), 0);
    assert_status(tenon(folder, "diff", "a.save", "a.json"), 0);
    assert_status(run(folder, game, "--load", "a.save", "--ticks", "0", "--set",
                      "high.Health.current=7", "--save", "b.save"),
                  0);
    assert_contains(assert_status(tenon(folder, "diff", "a.save", "b.save"), 1).out,
                    "high.Health.current: 100 -> 7");
}

TEST(a_save_that_cannot_be_loaded_ends_the_run_and_is_not_overwritten)
{
    const char *folder = test_folder(), *game = game_folder(falling);
    const char *other = game_folder("<game name='Other'><screen name='pit'/></game>");
    assert_status(run(folder, game, "--ticks", "1", "--save", "a.save"), 0);
    assert_contains(
        assert_status(run(folder, other, "--load", "a.save", "--ticks", "1", "--save", "a.save"), 1)
            .err,
        "cannot load 'a.save': it is from the game 'Falling', not 'Other'");
    assert_status(run(folder, game, "--load", "a.save", "--ticks", "1"), 0);
    assert_contains(assert_status(run(folder, game, "--load", "none", "--ticks", "1"), 1).err,
                    "cannot load 'none'");
    assert_status(run(folder, game, "--ticks", "1", "--save", "/dev/full"), 3);
}

TEST(a_game_saves_and_loads_its_slots_from_xml)
{
    const char *folder = test_folder();
    const char *game = game_folder("<game name='Slots'><screen name='road'>"
                                   "<object name='cart'><Mover velocity='60 0 0'/></object>"
                                   "<on action='jump' save='quick'/><on action='use' load='quick'/>"
                                   "</screen></game>");
    test_write(folder, "save.xml",
               "<play><wait ticks='9'/><press action='jump'/><wait ticks='50'/></play>");
    test_write(folder, "load.xml", "<play><press action='use'/><wait ticks='5'/></play>");
    assert_status(run(folder, game, "--saves", "slots", "--play", "save.xml"), 0);
    assert_int_equal(access(test_path(folder, "slots/quick.save"), R_OK), 0);
    process loaded = assert_status(
        run(folder, game, "--saves", "slots", "--play", "load.xml", "--dump", "-"), 0);
    assert_near(dumped_position(loaded.out, "cart", 0), 15, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_from_the_middle_of_a_fall_goes_on_bit_for_bit),
        cmocka_unit_test(set_changes_the_save_that_is_loaded_and_diff_names_the_change),
        cmocka_unit_test(a_save_that_cannot_be_loaded_ends_the_run_and_is_not_overwritten),
        cmocka_unit_test(a_game_saves_and_loads_its_slots_from_xml),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
