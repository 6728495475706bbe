#include "scene/fixture.h"

#include <unistd.h>

static tn_text xml;

static void repeat(const char *text, int count)
{
    while (count--)
        tn_text_add(&xml, text);
}

static bool load_built(void)
{
    tn_text_add(&xml, "</game>");
    bool loaded = load(tn_text_get(&xml));
    tn_text_free(&xml);
    return loaded;
}

#define assert_past_limit(...)                          \
    (check_one_error(load_built(), __FILE__, __LINE__), \
     assert_error(the.errors, "limit", __VA_ARGS__))

static void nest(int depth)
{
    tn_text_add(&xml, "<game><screen name='a'>");
    repeat("<object>", depth);
    repeat("</object>", depth);
    tn_text_add(&xml, "</screen>");
}

TEST(objects_nest_128_deep_and_no_deeper)
{
    nest(128);
    load_built();
    start();
    assert_int_equal(tn_object_count(the.world), 128);
    nest(129);
    assert_past_limit("128");
    nest(100000);
    assert_past_limit("128");
}

// Each type refers to the one after it, so that the first is reached before any is resolved.
static void chain(int length, const char *before, const char *after)
{
    tn_text_add(&xml, "<game>" SCREEN("<object extends='t0'/>"));
    for (int i = 0; i < length; i++)
        tn_text_printf(&xml, "<type name='t%d'%s extends='t%d'/>%s", i, before, i + 1, after);
    tn_text_printf(&xml, "<type name='t%d'/>", length);
}

TEST(inheritance_and_nesting_through_types_have_the_same_limit)
{
    chain(128, "", "");
    assert_true(load_built());
    chain(129, "", "");
    assert_past_limit("inheritance", "128");
    chain(20000, "", "");
    assert_past_limit("inheritance", "128");
    chain(127, "><object", "</type>");
    load_built();
    start();
    chain(128, "><object", "</type>");
    assert_past_limit("nesting", "128");
    chain(20000, "><object", "</type>");
    assert_past_limit("nesting", "128");
}

static void multiply(int levels)
{
    tn_text_add(&xml, "<game><type name='t0'><Look/></type>");
    for (int i = 1; i <= levels; i++) {
        tn_text_printf(&xml, "<type name='t%d'>", i);
        for (int k = 0; k < 10; k++)
            tn_text_printf(&xml, "<object name='c%d' extends='t%d'><Timer/></object>", k, i - 1);
        tn_text_add(&xml, "</type>");
    }
}

TEST(types_that_multiply_are_counted_and_not_built)
{
    multiply(7);
    tn_text_add(&xml, SCREEN("<object extends='t7'/>"));
    assert_true(load_built());
    assert_int_in_range(the.heap.bytes, 1, 1 << 20);
    multiply(7);
    tn_text_add(&xml, SCREEN("<object extends='t7'/><object extends='t7'/>"));
    assert_past_limit("16 million");
    multiply(40);
    assert_past_limit("16 million");
}

TEST(a_ladder_of_diamonds_is_walked_once)
{
    tn_text_add(&xml, "<game><type name='a0'><Look/></type><type name='b0'/>");
    for (int i = 1; i <= 100; i++)
        tn_text_printf(&xml,
                       "<type name='a%d' extends='a%d b%d'/><type name='b%d' extends='b%d a%d'/>",
                       i, i - 1, i - 1, i, i - 1, i - 1);
    tn_text_add(&xml, SCREEN("<object name='x' extends='a100 b100'/>"));
    load_built();
    start();
    assert_string_equal(parts_of("x"), "Look");
}

TEST(includes_that_multiply_are_counted_too)
{
    file("0.xml", "<objects><object/></objects>");
    for (int i = 1; i <= 5; i++) {
        char name[16], include[48];
        snprintf(name, sizeof name, "%d.xml", i);
        snprintf(include, sizeof include, "<include file='%d.xml'/>", i - 1);
        tn_text_add(&xml, "<objects>");
        repeat(include, 100);
        tn_text_add(&xml, "</objects>");
        file(name, tn_text_get(&xml));
        tn_text_free(&xml);
    }
    assert_refused(GAME(SCREEN("<include file='5.xml'/>")), "limit", "16 million");
}

TEST(the_files_that_screens_include_are_counted_before_they_are_parsed)
{
    tn_text_add(&xml, "<objects><broken");
    repeat("<object/>", 200000);
    file("many.xml", tn_text_get(&xml));
    tn_text_free(&xml);
    tn_text_add(&xml, "<game><screen name='a'>");
    repeat("<include file='many.xml'/>", 81);
    tn_text_add(&xml, "</screen>");
    assert_past_limit("16 million");
}

TEST(an_object_has_at_most_1024_components)
{
    tn_text_add(&xml, "<game><type name='a'>");
    repeat("<Look/>", 1024);
    tn_text_add(&xml, "</type>" SCREEN("<object extends='a'><Timer/></object>"));
    assert_past_limit("1024 components");
}

TEST(a_tag_of_too_many_attributes_is_refused_before_its_end)
{
    tn_text_add(&xml, "<game>\n<screen name='a'>\n<object");
    for (int i = 0; i < 30000; i++)
        tn_text_printf(&xml, " a%d='>'", i);
    // Only a reader that went on to here would find the tag broken.
    tn_text_add(&xml, " & /></screen>");
    check_one_error(load_built(), __FILE__, __LINE__);
    assert_int_equal(assert_error(the.errors, "limit", "1024 attributes")->at.line, 3);
}

TEST(a_file_past_512_mib_is_not_read)
{
    file("big.xml", "<types/>");
    assert_int_equal(truncate(test_path(the.folder, "big.xml"), (512L << 20) + 1), 0);
    assert_refused(GAME("<include file='big.xml'/>"), "limit", "512 MiB");
}

TEST(any_allocation_may_fail)
{
    file("m.bin", "x");
    file("row.xml", "<objects><object extends='b'/></objects>");
    file(
        "game.xml",
        GAME(
            "<type name='a'><Health name='h'/><AI health='h' target='c'/><object name='c'><Look model='m.bin'><label>a</label></Look></object></type>"
            "<type name='b' extends='a'><Timer makes='a' files='m.bin'/><on event='rang' call='self.Health.damage' with='1'/></type>" SCREEN(
                "<object name='x' extends='a b'/><include file='row.xml'/><on action='use' quit='true'/>")));
    bool refused = true;
    for (long n = 1; refused; n++) {
        open_game();
        the.heap.fail_at = the.heap.requests + n;
        the.scene = tn_scene_load(the.game, NULL);
        bool started = the.scene && tn_push_screen(the.game, "main") && tn_game_start(the.game);
        refused = the.heap.refused;
        the.heap.fail_at = 0;
        assert_true(started || (refused && tn_diagnostics_errors(the.errors)));
        if (started && !tn_diagnostics_errors(the.errors))
            assert_value("x/c.Look.label", "a");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(objects_nest_128_deep_and_no_deeper),
        SCENE_TEST(inheritance_and_nesting_through_types_have_the_same_limit),
        SCENE_TEST(types_that_multiply_are_counted_and_not_built),
        SCENE_TEST(a_ladder_of_diamonds_is_walked_once),
        SCENE_TEST(includes_that_multiply_are_counted_too),
        SCENE_TEST(the_files_that_screens_include_are_counted_before_they_are_parsed),
        SCENE_TEST(an_object_has_at_most_1024_components),
        SCENE_TEST(a_tag_of_too_many_attributes_is_refused_before_its_end),
        SCENE_TEST(a_file_past_512_mib_is_not_read),
        SCENE_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
