#include "scene/fixture.h"
#include "support/german.h"

TEST(the_long_form_gives_the_same_world_as_the_short)
{
    file("art/fence.bin", "x");
    play(GAME("<type name='t' tags='wood'><Look shape='rounded_cone' model='art/fence.bin' scale='.03' rotation='0 -90 0' play_range='25'/></type>" SCREEN(
        "<object name='a' extends='t' position='40 0 10' scale='2'><Health name='shield' max='5'/><Health/>"
        "<AI target='a' health='shield' enabled='false'/><Timer on='1' off='2'><Look color='#f00' label='hi'/></Timer></object>")));
    char *short_form = dump_world(the.world);
    play(
        "<Game><TYPE Name='t'><tags value='wood'/><component class='gcore.component.LookComponent'>"
        "<shape value='Rounded-Cone'/><model value='art/fence.bin'/><scale x='0.03' y='0.03' z='0.03'/>"
        "<rotation y='-90'/><playrange value='25'/></component></TYPE>"
        "<game_state name='main'><object name='a' extends='t'><position x='40' z='10'/><scale>2</scale>"
        "<component class='Health' name='shield'><MAX value='5'/></component><HealthComponent/>"
        "<component class='a.b.ai'><target value='a'/><health value='shield'/><enabled value='no'/></component>"
        "<component class='TimerComponent' off='2'><on value='1'/>"
        "<component class='look'><color r='1' g='0' b='0'/><label>hi</label></component></component>"
        "</object></game_state></Game>");
    char *long_form = dump_world(the.world);
    assert_contains(long_form, "Timer[1][2]");
    assert_string_equal(long_form, short_form);
    test_free(short_form);
    test_free(long_form);
}

TEST(a_field_is_found_by_its_former_name)
{
    play(GAME(SCREEN("<object name='a'><Look reach='7'/></object>")));
    assert_value("a.Look.play_range", "7");
}

TEST(a_components_position_places_its_object)
{
    play(GAME("<type name='t' position='1 2 3'><Look/></type>" SCREEN(
        "<object name='a' extends='t'><Look position.y='9'/></object>")));
    assert_value("a.position", "1 9 3");
    assert_vec3_near(tn_get(the.world, object_at("a"), Look)->position, 0, 0, 0, 0);
    play(GAME(SCREEN("<object name='a' position='1 1 1'><Look position='2 2 2'/></object>")));
    assert_value("a.Look.position", "2 2 2");
    assert_warning(the.errors, "duplicate-field", "position");
}

TEST(an_axis_wins_over_the_whole_value_in_either_order)
{
    play(GAME(SCREEN(
        "<object name='a' position.x='5' position='1 2 3'><Look scale='2' scale.z='4'/></object>")));
    assert_value("a.position", "5 2 3");
    assert_value("a.Look.scale", "2 2 4");
}

TEST(numbers_are_read_the_same_under_a_german_locale)
{
    test_enter_german();
    play(GAME(SCREEN(
        "<object name='a' position='(1.5f, .25, -1e1)'><Look play_range=' +2.5 '/></object>")));
    assert_value("a.position", "1.5 0.25 -10");
    assert_value("a.Look.play_range", "2.5");
    assert_refused(GAME(SCREEN("<object><Look play_range='1,5'/></object>")), NULL,
                   "decimal comma");
    test_leave_german();
}

TEST(game_attributes_reach_the_game)
{
    play(
        "<game name='Fences' width='640' tick_rate='30' gravity='0 -1 0' clear_color='black' init='b, a'>"
        "<screen name='a' blocks_input='yes' visible='false'/><screen name='b'/></game>");
    const tn_game_settings *settings = tn_scene_settings(the.scene);
    assert_string_equal(tn_constant_text(the.registry, settings->title), "Fences");
    assert_int_equal(settings->width, 640);
    assert_int_equal(settings->height, 720);
    assert_vec3_near(settings->gravity, 0, -1, 0, 0);
    assert_int_equal(tn_game_clock(the.game)->rate, 30);
    assert_near(tn_game_configure(the.game)->clear_color.b, 0, 0);
    assert_string_equal(stack_of_screens(), "b a");
    tn_screen_flags flags = tn_screen_get_flags(tn_top_screen(the.game));
    assert_true(flags.blocks_input && !flags.visible && !flags.blocks_draw);
    play(GAME("<screen name='a'/><screen name='b'/>"));
    assert_string_equal(stack_of_screens(), "a");
}

TEST(a_newer_format_is_refused_by_name_and_alone)
{
    assert_refused("<game format='2' future='x'><hologram/></game>", "newer-format", "format 2");
}

TEST(a_screen_gets_its_systems)
{
    play(GAME(SCREEN("<system class='frame_counter' update_order='-3' visible='false'/>")));
    tn_system *system =
        tn_systems_find(tn_screen_systems(tn_top_screen(the.game)), &tn_frame_counter_system);
    assert_int_equal(tn_system_update_order(system), -3);
    assert_true(tn_system_enabled(system) && !tn_system_visible(system));
}

static void note_action(void *context, const tn_scene_action *action, tn_diagnostics *diagnostics)
{
    (void)diagnostics;
    tn_text_printf(context, "%s=%s", action->name, tn_xml_value(action->element, "keys"));
}

TEST(actions_are_declared_and_handed_on)
{
    file("game.xml",
         GAME(SCREEN("<object><Timer action='fire'/></object>") "<action name='fire' keys='f'/>"));
    open_game();
    the.scene = tn_scene_load_binding(the.game, NULL, note_action, &the.dump);
    assert_no_errors(the.errors);
    assert_string_equal(tn_text_get(&the.dump), "fire=f");
    assert_true(tn_actions_find(tn_game_actions(the.game), "fire") >= 0);
}

TEST(includes_bring_types_screens_and_objects)
{
    file("lib/types.xml", "<types><include file='one.xml'/><type name='b' extends='a'/></types>");
    file("lib/one.xml", "<type name='a'><Health max='3'/></type>");
    file("row.xml", "<objects><object extends='b'/></objects>");
    file(
        "yard.xml",
        "<screen name='yard'><include file='row.xml'/><object name='x' extends='b'/><include file='./row.xml'/></screen>");
    file("other.xml", "<game name='other' tick_rate='5'><include file='lib\\types.xml'/></game>");
    play(GAME(
        "<include file='yard.xml'/><include file='lib/types.xml'/><include file='other.xml'/>"));
    assert_string_equal(children_of(""), "? x ?");
    assert_value("x.Health.max", "3");
    assert_int_equal(tn_game_clock(the.game)->rate, 60);
}

static const char *model_path(const char *object)
{
    return tn_string_text(the.world, tn_get(the.world, object_at(object), Look)->model.path);
}

TEST(an_asset_is_looked_for_from_the_file_that_wrote_it)
{
    file("m.bin", "root");
    file("lib/m.bin", "beside");
    file("art/far.bin", "on a path");
    file("lib/types.xml", "<type name='t'><Look model='m.bin'/></type>");
    play(GAME("<include file='lib/types.xml'/>" SCREEN(
        "<object name='a' extends='t'/><object name='b' extends='t'><Look model='m.bin'/></object>"
        "<object name='c'><Look model='far.bin'/><Timer files='far.bin; lib\\m.bin'/></object>"
        "<object name='d' extends='t'><Look model=''/></object>") "<path dir='art'/>"));
    assert_string_equal(model_path("a"), "lib/m.bin");
    assert_string_equal(model_path("b"), "m.bin");
    assert_string_equal(model_path("c"), "art/far.bin");
    assert_string_equal(model_path("d"), "");
    assert_value("c.Look.model", "far.bin");
    int count;
    const tn_asset *files =
        tn_list_items(the.world, tn_get(the.world, object_at("c"), Timer)->files, &count);
    assert_int_equal(count, 2);
    assert_string_equal(tn_string_text(the.world, files[1].path), "lib/m.bin");
}

TEST(a_screen_loads_again_the_assets_that_were_unloaded)
{
    file("m.bin", "x");
    play(GAME(
        "<type name='t'><Look model='m.bin'/></type><screen name='a'/><screen name='b'><object extends='t'/></screen>"));
    tn_content_unload_all(the.content);
    assert_int_equal(remove(test_path(the.folder, "m.bin")), 0);
    tn_switch_screen(the.game, "b");
    tn_game_tick(the.game);
    assert_error(the.errors, NULL, "m.bin");
    assert_string_equal(stack_of_screens(), "a");
}

TEST(a_type_is_spawned_by_name_with_its_children)
{
    play(GAME(
        "<type name='ghost'><Look remove='true'/></type><type name='solid'><Look/></type><type name='both' extends='solid ghost'/>"
        "<type name='cart' scale='2'><Health/><AI target='wheel'/><object name='wheel' position='1 0 0'/></type>" SCREEN(
            "")));
    tn_object first = tn_spawn_type_at(the.world, "cart", (tn_vec3){5, 0, 0});
    tn_object_def def;
    assert_true(tn_type_object(the.world, "cart", &def));
    def.name = "second";
    tn_spawn_type(the.world, "cart", &def);
    tick();
    assert_string_equal(children_of(""), "? second");
    assert_vec3_near(tn_world_position(the.world, tn_get(the.world, first, AI)->target), 7, 0, 0,
                     0);
    assert_value("second/wheel.world_position", "2 0 0");
    assert_true(TN_IS_NULL(tn_spawn_type(the.world, "crat", NULL)));
    assert_error(the.errors, "unknown-type", "did you mean 'cart'");
    assert_true(TN_IS_NULL(tn_spawn_type(the.world, "ghost", NULL)));
    assert_error(the.errors, "nothing-to-remove", "Look");
    assert_int_equal(tn_object_count(the.world), 4);
}

TEST(explain_gives_each_value_its_line_and_each_need_its_binding)
{
    file(
        "types.xml",
        "<type name='wolf' position='0 1 0'>\n<Health name='hide' max='30'/>\n<AI speed='2'/>\n<object name='tail'><Rider/></object></type>");
    play(GAME("<include file='types.xml'/>" SCREEN(
        "\n<object name='w' extends='wolf' position.x='4'>\n<AI speed='5'/></object>")));
    tn_text text = {0};
    assert_true(tn_scene_explain(the.scene, "main/w", &text));
    assert_string_equal(tn_text_get(&text),
                        "screen main\n"
                        "  object w extends wolf                         game.xml:2\n"
                        "    position.x = 4                              game.xml:2\n"
                        "    position.y = 1                              types.xml:1\n"
                        "    position.z = 0                              types.xml:1\n"
                        "    rotation = 0 0 0                            default\n"
                        "    scale = 1 1 1                               default\n"
                        "    Health:hide                                 types.xml:2\n"
                        "      max = 30                                  types.xml:2\n"
                        "      current = 30                              starts as max\n"
                        "    AI                                          types.xml:3\n"
                        "      speed = 5                                 game.xml:3\n"
                        "      target = \"\"                               default\n"
                        "      friends = \"\"                              default\n"
                        "      health needs Health -> Health:hide        types.xml:2\n"
                        "    object tail                                 types.xml:4\n"
                        "      position = 0 0 0                          default\n"
                        "      rotation = 0 0 0                          default\n"
                        "      scale = 1 1 1                             default\n"
                        "      Rider                                     types.xml:4\n"
                        "        mount needs Health -> Health:hide of w  types.xml:2\n");
    assert_true(tn_scene_explain(the.scene, "wolf", &text));
    assert_contains(tn_text_get(&text), "type wolf");
    assert_false(tn_scene_explain(the.scene, "w/tial", &text));
    assert_error(the.errors, "unknown-object", "did you mean 'tail'");
    tn_text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_long_form_gives_the_same_world_as_the_short),
        SCENE_TEST(a_field_is_found_by_its_former_name),
        SCENE_TEST(a_components_position_places_its_object),
        SCENE_TEST(an_axis_wins_over_the_whole_value_in_either_order),
        SCENE_TEST(numbers_are_read_the_same_under_a_german_locale),
        SCENE_TEST(game_attributes_reach_the_game),
        SCENE_TEST(a_newer_format_is_refused_by_name_and_alone),
        SCENE_TEST(a_screen_gets_its_systems),
        SCENE_TEST(actions_are_declared_and_handed_on),
        SCENE_TEST(includes_bring_types_screens_and_objects),
        SCENE_TEST(an_asset_is_looked_for_from_the_file_that_wrote_it),
        SCENE_TEST(a_screen_loads_again_the_assets_that_were_unloaded),
        SCENE_TEST(a_type_is_spawned_by_name_with_its_children),
        SCENE_TEST(explain_gives_each_value_its_line_and_each_need_its_binding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
