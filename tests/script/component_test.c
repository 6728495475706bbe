// A Lua component is a reflected type like any other.
#include "scripted.h"

#include <tenon/tenon.h>

static const char poison[] =
    "component 'Poison' {\n"
    "  fields = { rate = 2.0, dealt = 0.0 },\n"
    "  needs = { health = 'Health' },\n"
    "  methods = { dilute = function(self, by) self.rate = self.rate / by end },\n"
    "  update = function(self, dt)\n"
    "    self.health:damage(self.rate * dt)\n"
    "    self.dealt = self.dealt + self.rate * dt\n"
    "  end,\n"
    "}";

TEST(it_is_set_from_xml_and_reaches_what_it_needs)
{
    stage *s = scripted(poison, "<object name='a'><Health/><Poison rate='5'/></object>");
    stage_tick(s, 60);
    assert_near(stage_number(s, "a.Health.current"), 95, 0.01);
    assert_near(stage_number(s, "a.Poison.dealt"), 5, 0.01);
    stage_close(s);
}

TEST(the_checker_knows_its_fields_and_needs)
{
    stage *s = stage_open();
    assert_false(scripted_try(s, poison, "<object name='a'><Poison rat='5' dealt='x'/></object>"));
    assert_error(s->diagnostics, NULL, "did you mean 'rate'?");
    assert_error(s->diagnostics, NULL, "dealt");
    assert_error(s->diagnostics, NULL, "Health");
    stage_close(s);
}

typedef struct Nurse {
    tn_ref poison;
} Nurse;

static void nurse_update(Nurse *self, const tn_tick *tick)
{
    tn_call_method(tick->world, self->poison, "dilute", &TN_FLOAT(2), 1, NULL);
}

TN_COMPONENT(Nurse, "Dilutes poison.", TN_NEEDS(poison, Poison), TN_UPDATE(nurse_update));

TEST(a_c_component_can_need_it_and_call_its_methods)
{
    stage *s = stage_open();
    s->app.components = (const tn_type *[]){TN_TYPE(Nurse), NULL};
    assert_true(
        scripted_try(s, poison, "<object name='a'><Nurse/><Health/><Poison rate='8'/></object>"));
    stage_tick(s, 2);
    assert_near(stage_number(s, "a.Poison.rate"), 2, 0);
    stage_close(s);
}

TEST(every_kind_of_field_is_read_and_written)
{
    assert_runs(
        "assert(self.bool and math.type(self.int) == 'integer' and self.float == 0.5 and self.string == 'hi') "
        "assert(self.vec2 == vec2(1, 2) and self.vec3.z == 3 and self.rotation == vec3() and self.color == color(1, 0, 0)) "
        "assert(self.enum == 'idle' and self.flags.ice and not self.flags.fire and self.asset == '' and self.target == nil) "
        "self.bool, self.int, self.float, self.string, self.enum = false, -2.0, 3, 'ünï', 'busy' "
        "assert(not self.bool and self.int == -2 and math.type(self.float) == 'float' and self.string == 'ünï' and self.enum == 'busy') "
        "self.vec2, self.rotation, self.color = vec2(4), vec3(0, 90, 0), '#00f' "
        "assert(self.vec2.y == 4 and self.rotation.y == 90 and self.color.b == 1) "
        "self.flags.fire = true assert(tostring(self.flags) == 'fire ice') "
        "self.flags = 'fire' assert(not self.flags.ice) self.flags = {} assert(not self.flags.fire) "
        "self.asset, self.type, self.target = 'game.xml', 'crate', self.object "
        "assert(self.asset == 'game.xml' and self.type == 'crate' and self.target == self.object) "
        "self.target = nil assert(self.target == nil)");
}

TEST(a_list_is_edited_in_place)
{
    assert_runs(
        "local list = self.list assert(#list == 3 and list[2] == 2 and list[4] == nil) "
        "list[1] = 9 list[#list + 1] = 4 table.insert(list, 2, 7) assert(table.remove(list, 3) == 2) "
        "table.sort(list) assert(table.concat(self.list, ' ') == '3 4 7 9') list[4] = nil "
        "local sum = 0 for i, n in ipairs(list) do sum = sum + i * n end for _, n in pairs(list) do sum = sum + n end "
        "assert(sum == 46) self.list = {} assert(#list == 0) "
        "self.crowd = self.object.children assert(self.crowd[1].name == 'kid') "
        "fails('gap', function() list[3] = 1 end) fails('whole number', function() self.list = { 'a' } end) "
        "fails('other keys', function() self.list = { a = 1 } end)");
}

TEST(a_value_that_a_field_cannot_hold_is_an_error_and_changes_nothing)
{
    assert_runs(
        "local function set(k, v) self[k] = v end "
        "fails('from -9 to 9', set, 'int', 10) fails('whole number', set, 'int', 0.5) "
        "fails('finite', set, 'float', 0 / 0) fails('finite', set, 'float', 1e39) "
        "fails('expected a number, not a string', set, 'float', '1') fails('true or false', set, 'bool', nil) "
        "fails('expected a vec3, not a vec2', set, 'vec3', vec2()) fails('busy', set, 'enum', 'bussy') "
        "fails('zero byte', set, 'string', 'a\\0') fails('none.png', set, 'asset', 'none.png') "
        "fails('unknown type', set, 'type', 'barrel') fails('not a component', set, 'target', self) "
        "fails('cannot be set', set, 'object', nil) fails('no flag', function() return self.flags.wind end) "
        "assert(self.int == 1 and self.float == 0.5 and self.enum == 'idle')");
}

TEST(a_fields_table_gives_its_options)
{
    stage *s = scripted(
        "component 'A' { help = 'Goes.', fields = { pace = { default = 1.5, min = 0, max = 9, unit = 'm/s', help = 'How fast.', was = 'speed' },"
        " age = { kind = 'float', runtime = true }, names = { 'a;b', ' c', '' }, spots = { vec3(1, 2, 3), vec3(4) }, odds = { 1, 0.5 } },"
        " attach = function(self) assert(#self.names == 3 and self.names[1] == 'a;b' and self.names[2] == ' c')"
        " assert(self.spots[2].y == 4 and self.odds[2] == 0.5) end }",
        "<object name='a'><A speed='3'/></object>");
    const tn_type_info *info = tn_registry_find(tn_engine_registry(s->engine), "A");
    const tn_field *pace = tn_type_field(info, "pace");
    assert_true(pace->max == 9 && tn_type_field(info, "age")->storage == TN_RUNTIME);
    assert_string_equal(pace->unit, "m/s");
    assert_string_equal(pace->help, "How fast.");
    assert_string_equal(info->type->help, "Goes.");
    assert_near(stage_number(s, "a.A.pace"), 3, 0);
    stage_close(s);
}

TEST(a_faulty_declaration_is_refused_at_its_line)
{
    assert_refused("\ncomponent 'A' { updat = print }", 2, "did you mean 'update'?");
    assert_refused("component 'A' { update = 1 }", 1, "must be a function");
    assert_refused("component 'A' { fields = { 1 } }", 1, "needs a name");
    assert_refused("component 'A' { fields = { a = {} } }", 1, "cannot tell what it holds");
    assert_refused("component 'A' { fields = { a = print } }", 1, "cannot tell what it holds");
    assert_refused("component 'A' { fields = { a = { kind = 'flaot' } } }", 1, "there is no kind");
    assert_refused("component 'A' { fields = { a = { default = 5, max = 3 } } }", 1,
                   "out of range");
    assert_refused("component 'A' { fields = { a = { asset = 'audio', default = 'no.wav' } } }", 1,
                   "no.wav");
    assert_refused("component 'A' { fields = { object = 1 } }", 1, "every component has");
    assert_refused("component 'A' { fields = { a = 1 }, needs = { a = 'Health' } }", 1,
                   "declared twice");
    assert_refused("component 'A' { needs = { a = {} } }", 1, "one of 'class'");
    assert_refused(
        "component 'A' { methods = { m = { takes = { 'int' }, call = function(self) end } } }", 1,
        "parameters");
    assert_refused("component 'A' { on = { dide = print } }", 1, "did you mean 'died'?");
    assert_refused("component 'A' { extends = 'B' }", 1, "not been declared");
    assert_refused("component 'Health' {}", 1, "is taken");
    assert_refused("component 'A' {}\ncomponent 'A' {}", 2, "is taken");
    assert_refused("component 'two words' {}", 1, "cannot name a type");
    assert_refused("\n\nlocal = 1", 3, "expected near");
    assert_refused("\ncomponent 'A'", 2, "has no table");
}

TEST(callbacks_run_in_the_order_of_a_components_life)
{
    stage *s = scripted(
        "local function note(what) return function(self) local log = world.find('log').Label\n"
        "log.text = log.text .. what .. ' ' end end\n"
        "component 'A' { attach = note 'attach', enable = note 'enable', changed = note 'changed', moved = note 'moved',\n"
        "commit = note 'commit', disable = note 'disable', detach = note 'detach', fields = { n = 0 },\n"
        "update = function(self) note 'update' (self) self.object:translate(vec3(1)) self:remove() end }",
        "<object name='log'><Label/></object><object><A/></object>");
    stage_tick(s, 2);
    assert_string_equal(stage_text(s, "log.Label.text"),
                        "attach enable update moved changed commit disable detach ");
    stage_close(s);
}

TEST(a_write_marks_its_field_only_if_the_value_differs)
{
    stage *s = scripted(
        "component 'A' { fields = { a = 0, b = 'x', seen = 0 }, update = function(self)\n"
        "self.a, self.b = math.min(world.ticks(), 2), 'x' end,\n"
        "commit = function(self) if world.ticks() > 0 then assert(not self:is_changed('b'))\n"
        "assert(self:is_changed('a') == (world.ticks() <= 2)) self.seen = self.seen + 1 end end }",
        "<object name='a'><A/></object><object><A/></object>");
    stage_tick(s, 5);
    assert_near(stage_number(s, "a.A.seen"), 4, 0);
    stage_close(s);
}

TEST(needs_reach_ancestors_objects_and_named_or_absent_siblings)
{
    stage *s = scripted(
        "component 'A' { needs = { above = { ancestor = 'Health' }, boss = { object = 'boss' },"
        " spare = { class = 'Health', named = 'spare' }, mover = { class = 'Mover', optional = true }, b = 'B' },"
        " attach = function(self) assert(self.mover == nil and self.boss.name == 'boss' and self.b.a == self)"
        " self.spare.current = self.above.max end } component 'B' { needs = { a = 'A' } }",
        "<object name='boss'><Health max='9'/><object name='x'><A/><B/><Health/><Health name='spare'/></object></object>");
    assert_near(stage_number(s, "boss/x.Health:spare.current"), 9, 0);
    stage_close(s);
}

TEST(events_and_methods_join_scripts_stock_components_and_wiring)
{
    stage *s = scripted(
        "component 'Bell' { fields = { rung = 0, heard = 0.0, by = '' }, events = { rang = { carries = 'int' } },\n"
        "methods = { ring = { takes = { 'int' }, returns = 'string', call = function(self, times)\n"
        "  self.rung = self.rung + times self:raise('rang', times, self.object) return 'dong' end },\n"
        "  pair = function(self, t) return t.a, t.b end },\n"
        "on = { damaged = function(self, event) self.heard = event.value self.by = event.source.class\n"
        "    assert(self:ring(2) == 'dong' and select(2, self:pair { b = 1 }) == 1 and self.object.name == 'a') end,\n"
        "  rang = function(self, event) assert(event.other == self.object and event.source == self) end },\n"
        "attach = function(self) self.object.Health:damage(30) end }",
        "<object name='a'><Health/><Bell><on event='rang' set='a.Health.max' to='500'/></Bell></object>");
    stage_tick(s, 1);
    assert_near(stage_number(s, "a.Bell.heard"), 30, 0);
    assert_near(stage_number(s, "a.Bell.rung"), 2, 0);
    assert_string_equal(stage_text(s, "a.Bell.by"), "Health");
    assert_near(stage_number(s, "a.Health.max"), 500, 0);
    stage_close(s);
    assert_fails("self:raise('boom')", "declares no event 'boom'");
    assert_fails("self.object.Health:damage()", "takes 1 argument, not 0");
    assert_fails("self.object.Health.damage(1)", "call a method with ':'");
    assert_fails("pcall(self.object.Health.damage, self.object.Health, -1)",
                 "Health.damage failed");
}

TEST(a_type_extends_a_script_or_a_stock_component)
{
    stage *s = scripted(
        "component 'Base' { fields = { n = 0 }, methods = { step = function() return 1 end },"
        " update = function(self) self.n = self.n + self:step() end }"
        "component 'Big' { extends = 'Base', fields = { size = 10 }, methods = { step = function(self) return self.size end } }"
        "component 'Rocket' { extends = 'Mover', fields = { n = 0 }, update = function(self) self.n = self.n + 1 end }",
        "<object name='a'><Base/></object><object name='b'><Big/></object><object name='c'><Rocket velocity='60 0 0'/></object>");
    stage_tick(s, 3);
    assert_true(stage_number(s, "a.Base.n") == 3 && stage_number(s, "b.Base.n") == 30);
    assert_near(stage_number(s, "c.Rocket.n"), 3, 0);
    assert_near(stage_number(s, "c.position.x"), 3, 1e-4);
    stage_close(s);
}

TEST(types_update_by_their_order)
{
    stage *s = scripted(
        "component 'Late' { order = 1, fields = { saw = 0 }, update = function(self) self.saw = self.object.Early.n end }"
        "component 'Early' { fields = { n = 0 }, update = function(self) self.n = self.n + 1 end }",
        "<object name='a'><Late/><Early/></object>");
    stage_tick(s, 1);
    assert_near(stage_number(s, "a.Late.saw"), 1, 0);
    stage_close(s);
}

TEST(timers_fire_on_the_exact_tick_and_do_not_drift)
{
    stage *s = scripted(
        "component 'A' { fields = { once = 0, beats = 0 },"
        " attach = function(self) self:after(0.5, 'fuse') self:every(0.07, 'beat') self:after(0.1, 'never') self:cancel('never')"
        "  assert(self:time_left('fuse') == 0.5 and self:time_left('never') == nil) end,"
        " timers = { fuse = function(self) self.once = self.once + world.ticks() end,"
        "  beat = function(self) self.beats = self.beats + 1 end, never = function() error 'fired' end } }",
        "<object name='a'><A/></object>");
    stage_tick(s, 4199);
    assert_true(stage_number(s, "a.A.once") == 29 && stage_number(s, "a.A.beats") == 999);
    stage_tick(s, 1);
    assert_near(stage_number(s, "a.A.beats"), 1000, 0);
    stage_close(s);
    assert_fails("self:after(1, 'fuse')", "Probe has no timer 'fuse'");
    assert_fails("self:after(-1, 'fuse')", "a timer runs for");
}

TEST(a_timer_that_another_cancels_in_the_tick_that_both_are_due_does_not_fire)
{
    stage *s = scripted(
        "component 'A' { fields = { n = 0 }, attach = function(self) self:after(0, 'a') self:after(0, 'b') end,"
        " timers = { a = function(self) self.n = 1 self:cancel('b') end, b = function() error 'fired' end } }",
        "<object name='a'><A/></object>");
    stage_tick(s, 2);
    assert_near(stage_number(s, "a.A.n"), 1, 0);
    stage_close(s);
}

TEST(a_module_runs_once_and_its_errors_name_its_file_and_its_callers)
{
    stage *s = stage_open();
    stage_write_text(
        s, "lib/tools.lua",
        "\xef\xbb\xbflocal near = require 'near'\nreturn { fail = function()\nreturn near.x.y end }");
    stage_write_text(s, "lib/near.lua", "return {}");
    assert_true(
        scripted_try(s,
                     "local tools = require 'lib.tools' assert(tools == require 'lib/tools.lua')\n"
                     "component 'A' { update = function()\ntools.fail()\nend }",
                     "<object name='door'><A/></object>"));
    tick_to_error(s);
    assert_true(stage_reported(s, "lib/tools.lua:3"));
    assert_error(s->diagnostics, "script", "A on object 'door': attempt to index a nil value");
    assert_int_equal(assert_note(s->diagnostics, "called from here")->at.line, 3);
    assert_string_equal(assert_note(s->diagnostics, "this is the A")->at.file, "game.xml");
    stage_close(s);
    assert_refused("require 'test'", 1, "requires this file");
    assert_refused("\nrequire 'absent'", 2, "absent.lua");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_set_from_xml_and_reaches_what_it_needs),
        cmocka_unit_test(the_checker_knows_its_fields_and_needs),
        cmocka_unit_test(a_c_component_can_need_it_and_call_its_methods),
        cmocka_unit_test(every_kind_of_field_is_read_and_written),
        cmocka_unit_test(a_list_is_edited_in_place),
        cmocka_unit_test(a_value_that_a_field_cannot_hold_is_an_error_and_changes_nothing),
        cmocka_unit_test(a_fields_table_gives_its_options),
        cmocka_unit_test(a_faulty_declaration_is_refused_at_its_line),
        cmocka_unit_test(callbacks_run_in_the_order_of_a_components_life),
        cmocka_unit_test(a_write_marks_its_field_only_if_the_value_differs),
        cmocka_unit_test(needs_reach_ancestors_objects_and_named_or_absent_siblings),
        cmocka_unit_test(events_and_methods_join_scripts_stock_components_and_wiring),
        cmocka_unit_test(a_type_extends_a_script_or_a_stock_component),
        cmocka_unit_test(types_update_by_their_order),
        cmocka_unit_test(timers_fire_on_the_exact_tick_and_do_not_drift),
        cmocka_unit_test(a_timer_that_another_cancels_in_the_tick_that_both_are_due_does_not_fire),
        cmocka_unit_test(a_module_runs_once_and_its_errors_name_its_file_and_its_callers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
