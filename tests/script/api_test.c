// What scripts can do in the world.
#include "scripted.h"

#include "components/picture.h"
#include "script/script.h"

#include <tenon/tenon.h>

#include <stdlib.h>

TEST(vectors_have_operators_and_never_change)
{
    assert_runs(
        "local a, b = vec3(1, 2, 3), vec3(4, 5, 6) "
        "assert(a + b == vec3(5, 7, 9) and b - a == vec3(3) and a * 2 == 2 * a and a * b == vec3(4, 10, 18) and b / 2 == vec3(2, 2.5, 3)) "
        "assert(-a == vec3(-1, -2, -3) and a ~= b and vec2() ~= vec3() and a:dot(b) == 32 and a:cross(b) == vec3(-3, 6, -3)) "
        "assert(vec2(3, 4):length() == 5 and vec2(1, 1):distance(vec2(4, 5)) == 5 and vec3():normalized() == vec3()) "
        "assert(a:lerp(b, 0.5).x == 2.5 and a:with('y', 0) == vec3(1, 0, 3) and tostring(vec2(0.1, 2)) == '(0.1, 2)') "
        "assert(vec3(1, 0, 0):rotated(90):distance(vec3(0, 0, -1)) < 1e-6 and vec2(1, 0):rotated(90):distance(vec2(0, 1)) < 1e-6) "
        "assert(color 'white' * 0.5 == color(0.5, 0.5, 0.5, 1) and math.clamp(5, 0, 3) == 3 and math.lerp(2, 4, 0.5) == 3) "
        "fails('cannot change', function() self.object.position.x = 1 end) fails('cannot add a vec3 and a number', function() return a + 1 end) "
        "fails('no member', function() return vec2().z end) fails('takes 3 numbers', vec3, 1, 2) fails('not finite', world.spawn, nil, a / 0)");
}

TEST(objects_are_found_by_path_tag_and_class)
{
    assert_runs(
        "local me = self.object assert(world.find('probe') == me and me:find('kid').parent == me and me.parent == nil) "
        "assert(world.find('nobody') == nil and world.find('far', 'other') == nil) "
        "assert(world.tagged('solid')[1]:has_tag('solid') and #world.tagged('none') == 0 and world.with('Health')[1] == me) "
        "assert(me.Probe == self and me:get('Health') == me.Health and me.Mover == nil and #me:get_all() == 2) "
        "assert(tostring(self) == \"Probe on object 'probe'\" and me.children[1].world_position.y == 5 and me.forward.z == -1) "
        "fails(\"did you mean 'Health'\", function() return me.Helth end) fails('no component', world.with, 'Nope')");
}

TEST(spawned_objects_can_be_set_up_at_once_and_are_distinct_keys)
{
    assert_runs(
        "local seen = {} for i = 1, 100 do local crate = world.spawn('crate', vec3(i, 0, 0)) seen[crate] = i crate.Health.max = i end "
        "for _, crate in ipairs(world.tagged('loot')) do assert(seen[crate] == crate.position.x and crate.Health.max == seen[crate]) end "
        "local made = world.spawn(nil, { name = 'made', parent = self.object, scale = 2, rotation = vec3(0, 90, 0), velocity = vec3(1) }) "
        "assert(world.find('made') == made and made.scale.y == 2 and made.velocity.x == 1 and math.abs(made.rotation.y - 90) < 0.01) "
        "assert(made:add('Mover', { name = 'm', spin = vec3(5) }) == made:get('Mover', 'm') and made.Mover.spin.x == 5) "
        "fails('no <type>', world.spawn, 'barrel') fails(\"did you mean 'position'\", world.spawn, 'crate', { positon = 1 })");
}

TEST(moves_show_after_the_commit)
{
    stage *s = scripted(
        "component 'A' { update = function(self) local me = self.object\n"
        "if world.ticks() == 0 then me.position = vec3(1, 0, 0) me:translate(vec3(0, 2, 0)) me:look_at(vec3(9, 2, 0))\n"
        "  assert(me.position == vec3()) world.find('b').parent = me world.find('c').enabled = false\n"
        "else assert(me.position == vec3(1, 2, 0) and me.forward.x > 0.999 and #me.children == 1)\n"
        "  assert(not world.find('c').enabled) me:destroy() end end }",
        "<object name='a'><A/></object><object name='b'/><object name='c'/>");
    stage_tick(s, 3);
    assert_int_equal(tn_object_count(stage_world(s)), 1);
    stage_close(s);
}

TEST(rays_and_spheres_meet_bodies)
{
    assert_runs(
        "local hit = world.cast_ray(vec3(0, 5, 0), vec3(0, -5, 0)) "
        "assert(hit.object.name == 'floor' and math.abs(hit.distance - 4.5) < 0.01 and hit.normal.y > 0.99 and hit.point.y > 0.49) "
        "assert(not world.cast_ray(vec3(0, 5, 0), vec3(0, -5, 0), { ignore = hit.object }) and not world.cast_ray(vec3(0, 5, 0), vec3(0, 9, 0))) "
        "assert(math.abs(world.cast_sphere(vec3(0, 5, 0), vec3(0, -5, 0), 1).distance - 3.5) < 0.02) "
        "assert(world.overlap_sphere(vec3(0, 1, 0), 1)[1] == hit.object and #world.overlap_sphere(vec3(0, 3, 0), 1) == 0)");
}

TEST(a_pixel_gives_the_ray_of_the_points_that_show_there)
{
    stage *s = scripted(
        "component 'A' { fields = { runs = 0 }, update = function(self)\n"
        "local size, camera = input.pointer().view_size, self.object.Camera\n"
        "local from, to = world.pixel_ray(vec2(100, 50))\n"
        "for _, t in ipairs { 0.01, 1 } do assert(world.to_pixel(from:lerp(to, t)):distance(vec2(100, 50)) < 0.05) end\n"
        "assert(not world.to_pixel(vec3(3, 20, 4)))\n"
        "assert(world.cast_ray(world.pixel_ray(size / 2)).point:distance(vec3(3, 0.5, 4)) < 0.01)\n"
        "self.runs = self.runs + 1\n"
        "camera.orthographic = true\n"
        "if self.runs == 3 then assert(math.abs(world.pixel_ray(vec2(0, 0)).z + 1) < 0.01) end end }",
        "<object name='a' position='3 9 4' rotation='-90 0 0'><Camera/><A/></object>"
        "<object><Collider size='99 1 99'/><Physics/></object>");
    stage_tick(s, 3);
    assert_true(stage_number(s, "a.A.runs") == 3);
    stage_close(s);
    assert_runs("assert(world.pixel_ray(vec2()) == nil and world.to_pixel(vec3()) == nil)");
}

TEST(input_is_read_by_action_and_player)
{
    stage *s = scripted(
        "component 'A' { fields = { presses = 0, releases = 0, x = 0.0, second = 0 }, update = function(self)"
        " if input.pressed('jump') then self.presses = self.presses + 1 end"
        " if input.released('jump') then self.releases = self.releases + 1 end"
        " if input.held('use', 2) then self.second = self.second + 1 end"
        " self.x = self.x + input.axis('left', 'right') assert(input.pointer().view_size.x > 0) end }",
        "<object name='a'><A/></object>");
    stage_script(
        s,
        "<hold action='jump' ticks='3'/><hold action='left' ticks='4'/><press action='use' player='2'/><wait ticks='2'/>");
    assert_true(stage_number(s, "a.A.presses") == 1 && stage_number(s, "a.A.releases") == 1);
    assert_true(stage_number(s, "a.A.x") == -4 && stage_number(s, "a.A.second") == 1);
    stage_close(s);
    assert_fails("input.held('jmup')", "unknown action 'jmup'; did you mean 'jump'?");
    assert_fails("input.held('jump', 5)", "no player 5");
}

TEST(screens_are_changed_and_reached_across)
{
    stage *s = scripted(
        "component 'A' { fields = { target = { kind = 'object' } }, update = function(self) local tick = world.ticks()\n"
        "if tick == 0 then screens.push('other') assert(not screens.is_active('other'))\n"
        "elseif tick == 1 then local far = world.find('far', 'other') far.Health:damage(1)\n"
        "  assert(not pcall(function() self.target = far end))\n"
        "else screens.pop() end end }",
        "<object><A/></object>");
    stage_tick(s, 4);
    assert_near(stage_number(s, "far.Health.current"), 99, 0);
    assert_null(tn_find_screen(tn_engine_game(s->engine), "main"));
    stage_close(s);
    assert_fails("screens.switch('othr')", "did you mean 'other'?");
}

TEST(a_sound_is_heard_and_a_missing_one_is_an_error_in_silence_too)
{
    stage *s = stage_open();
    s->def.record_audio = true;
    stage_copy(s, "over.wav", TEST_SOURCE_DIR "/samples/orchard/art/over.wav");
    assert_true(scripted_try(
        s, "component 'A' { attach = function() world.play('over.wav', { pitch = 2 }) end }",
        "<object><A/></object>"));
    stage_tick(s, 10);
    size_t frames;
    int16_t *samples = stage_sound(s, &frames), loudest = 0;
    for (size_t i = 0; i < 2 * frames; i++)
        loudest = samples[i] > loudest ? samples[i] : loudest;
    assert_true(loudest > 1000);
    free(samples);
    stage_close(s);
    assert_fails("world.play('none.wav')", "none.wav");
}

TEST(lines_and_spheres_show_for_their_tick_or_their_frame)
{
    stage *s = stage_open_drawn();
    assert_true(scripted_try(
        s,
        "component 'A' { update = function() if world.ticks() == 0 then\n"
        "  world.draw_line(vec3(-2, 1.5, 0), vec3(2, 1.5, 0), 'red', 6) end end,\n"
        "draw = function() if world.ticks() < 2 then world.draw_sphere(vec3(), 1, 'lime', 6) end end }",
        "<object position='0 0 5'><Camera/><A/></object>"));
    stage_tick(s, 1);
    assert_int_equal(seen(s, 1, 1.5f, 0), 0xff0000);
    assert_int_equal(seen(s, 0.707f, 0.707f, 0), 0x00ff00);
    assert_int_equal(seen(s, 0.4f, 0.4f, 0), CLEAR_COLOR);
    stage_tick(s, 1);
    assert_int_equal(count_pixels(s, CLEAR_COLOR, 0), 320 * 240);
    stage_close(s);
    assert_runs("fails('radius', world.draw_sphere, vec3(), -1) "
                "fails('width', world.draw_line, vec3(), vec3(), 'red', -1) "
                "fails('vec3', world.draw_line, vec3())");
}

TEST(the_annotations_are_lua_and_name_the_whole_api_and_every_class)
{
    stage *s = scripted(
        "component 'A' { help = 'Two\\nlines.', fields = { mood = { choices = 'calm angry', help = 'How it is.' }, path = { item = 'vec3' } },"
        " needs = { body = { class = 'PhysicsObject', optional = true } } }",
        "");
    tn_text text = {0}, lua = {0};
    tn_lua_annotate(tn_engine_registry(s->engine), &text);
    stage_close(s);
    assert_contains(
        tn_text_get(&text),
        "--- Two lines.\n---@class A: Component\n---@field mood (\"calm\"|\"angry\") How it is.\n"
        "---@field path vec3[]\n---@field body PhysicsObject?\n");
    assert_contains(tn_text_get(&text), "---@field damage fun(self, amount: number)");
    tn_text_printf(
        &lua,
        "local function compiles() %s end local text = [==[%s]==]\n"
        "component 'A' { attach = function(self)\n"
        "  local values = { Object = self.object, Component = self, Vector = vec3(), vec3 = vec3(), vec2 = vec2() }\n"
        "  for _, name in ipairs { 'world', 'input', 'screens', 'game' } do values['tenon.' .. name] = _G[name] end\n"
        "  for class, value in pairs(values) do\n"
        "    local section = text:match('@class ' .. class .. '%%f[:\\n](.-)\\n\\n')\n"
        "    for name in section:gmatch('@field (%%S+)') do assert(value[name] ~= nil or name == 'parent', name) end\n"
        "    for name in pairs(type(value) == 'table' and value or {}) do assert(section:find('@field ' .. name .. ' '), name) end\n"
        "  end end }",
        tn_text_get(&text), tn_text_get(&text));
    stage_close(scripted(tn_text_get(&lua), "<object><A/></object>"));
    tn_text_free(&text);
    tn_text_free(&lua);
}

TEST(a_circle_lies_flat_unless_it_is_given_an_axis)
{
    stage *s = stage_open_drawn();
    assert_true(
        scripted_try(s,
                     "component 'A' { draw = function() world.draw_circle(vec3(), 1.5, 'red', 6)\n"
                     "  world.draw_circle(vec3(), 1, 'lime', 6, vec3(0, 0, 2)) end }",
                     "<object position='0 0 5'><Camera/><A/></object>"));
    stage_tick(s, 1);
    assert_int_equal(seen(s, 0.707f, 0.707f, 0), 0x00ff00);
    assert_int_equal(seen(s, 0.4f, 0, 0), 0xff0000);
    assert_int_equal(seen(s, 0, 1.5f, 0), CLEAR_COLOR);
    stage_close(s);
    assert_runs("fails('radius', world.draw_circle, vec3(), -1) "
                "fails('axis', world.draw_circle, vec3(), 1, nil, nil, vec3())");
}

TEST(the_fields_of_a_type_are_read_with_nothing_spawned)
{
    stage *s = stage_open();
    stage_write_text(
        s, "test.lua",
        "component 'Tower' { fields = { cost = 40, title = '', steps = { 1, 2 }, mood = { choices = 'calm wild' }, aim = { kind = 'object' } } }\n"
        "component 'Shop' { fields = { ran = false }, update = function(self) local read = world.type_field\n"
        "  assert(read('gun', 'Tower.cost') == 40 and read('cannon', 'Tower.cost') == 90 and read('cannon', 'Tower.title') == 'Gun')\n"
        "  assert(read('cannon', 'Tower.steps')[3] == 6 and read('cannon', 'Tower.mood') == 'wild' and read('gun', 'Tower.aim') == nil)\n"
        "  assert(read('gun', 'Health.max') == nil and read('cannon', 'Health:hull.current') == 7 and read('gun', 'Mover.spin.y') == 2)\n"
        "  assert(read('gun', 'Mover.spin') == vec3(1, 2, 3) and #world.with('Tower') == 0) self.ran = true end }");
    stage_start(
        s,
        "<game><script file='test.lua'/><type name='gun'><Tower title='Gun' aim='shop'/><Mover spin='1 2 3'/></type>"
        "<type name='cannon' extends='gun'><Tower cost='90' steps='4; 5; 6' mood='wild'/><Health/><Health name='hull' max='7'/></type>"
        "<screen name='main'><object name='shop'><Shop/></object></screen></game>");
    stage_tick(s, 1);
    assert_true(stage_number(s, "shop.Shop.ran"));
    stage_close(s);
    assert_runs(
        "fails('no <type>', world.type_field, 'barrel', 'Health.max') "
        "for _, name in ipairs { '', 'max', 'position.x', 'Health.enabled' } do fails('Class.field', world.type_field, 'crate', name) end "
        "fails(\"did you mean 'max'\", world.type_field, 'crate', 'Health.maxx')");
    assert_refused(
        "component 'A' { update = function() world.type_field('crat', 'Health.max') end }", 1,
        "did you mean 'crate'");
    assert_refused(
        "component 'A' { update = function(self) world.type_field(self.name, 'Health.maxx') end }",
        1, "did you mean 'max'");
}

TEST(the_time_scale_is_saved_and_changes_no_tick)
{
    stage *s =
        scripted("component 'A' { fields = { dt = 0.0, scale = 0.0 }, update = function(self, dt)\n"
                 "  if input.pressed('use') then game.set_time_scale(game.time_scale() * 3) end\n"
                 "  self.dt, self.scale = dt, game.time_scale() end }",
                 "<object name='a'><A/></object>");
    tn_game *game = tn_engine_game(s->engine);
    stage_script(s, "<press action='use'/>");
    assert_true(tn_game_save(game, stage_path(s, "a.save")));
    stage_script(s, "<press action='use'/>");
    assert_near(tn_game_clock(game)->scale, 9, 0);
    assert_true(tn_game_load(game, stage_path(s, "a.save")));
    stage_tick(s, 1);
    assert_near(stage_number(s, "a.A.scale"), 3, 0);
    assert_near(stage_number(s, "a.A.dt"), 1 / 60.0, 1e-7);
    stage_close(s);
    assert_runs(
        "for _, scale in ipairs { 0, 101, 0 / 0 } do fails('from 0.01 to 100', game.set_time_scale, scale) end");
}

TEST(a_field_keeps_a_destroyed_object_and_the_tutorials_altimeter_minds_that)
{
    stage *s = stage_open();
    stage_copy(s, "altimeter.lua", TEST_SOURCE_DIR "/examples/spring/altimeter.lua");
    stage_write_text(
        s, "watch.lua",
        "component 'Watch' { fields = { target = { kind = 'object' }, gone = false },\n"
        "  update = function(self) self.gone = self.target ~= nil and not self.target.exists end }");
    stage_start(
        s,
        "<game><script file='altimeter.lua'/><script file='watch.lua'/><screen name='main'>"
        "<object name='bird'/><object name='pad'><Altimeter/><Watch target='bird'/></object>"
        "<on event='start' call='pad.Altimeter.follow' with='bird'/><on action='use' destroy='bird'/></screen></game>");
    stage_script(
        s, "<wait ticks='2'/><expect value='pad.Altimeter.flier' equals='bird'/>"
           "<press action='use'/><wait ticks='3'/><expect value='pad.Watch.gone' equals='true'/>");
    tn_game *game = tn_engine_game(s->engine);
    assert_true(tn_game_save(game, stage_path(s, "a.save")));
    assert_true(tn_game_load(game, stage_path(s, "a.save")));
    stage_script(s, "<wait ticks='1'/><expect value='pad.Watch.gone' equals='true'/>");
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_have_operators_and_never_change),
        cmocka_unit_test(objects_are_found_by_path_tag_and_class),
        cmocka_unit_test(spawned_objects_can_be_set_up_at_once_and_are_distinct_keys),
        cmocka_unit_test(moves_show_after_the_commit),
        cmocka_unit_test(rays_and_spheres_meet_bodies),
        cmocka_unit_test(a_pixel_gives_the_ray_of_the_points_that_show_there),
        cmocka_unit_test(input_is_read_by_action_and_player),
        cmocka_unit_test(screens_are_changed_and_reached_across),
        cmocka_unit_test(a_sound_is_heard_and_a_missing_one_is_an_error_in_silence_too),
        cmocka_unit_test(lines_and_spheres_show_for_their_tick_or_their_frame),
        cmocka_unit_test(the_annotations_are_lua_and_name_the_whole_api_and_every_class),
        cmocka_unit_test(a_circle_lies_flat_unless_it_is_given_an_axis),
        cmocka_unit_test(the_fields_of_a_type_are_read_with_nothing_spawned),
        cmocka_unit_test(the_time_scale_is_saved_and_changes_no_tick),
        cmocka_unit_test(a_field_keeps_a_destroyed_object_and_the_tutorials_altimeter_minds_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
