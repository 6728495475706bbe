// The slips that people make in Lua are found early, and their messages say what was meant.
#include "scripted.h"

// The statement is on line 3, in a component that no object has.
#define IN_UPDATE(statement)                                                        \
    "component 'A' { fields = { speed = 1.0 }, events = { fired = 'It fired.' },\n" \
    "timers = { shoot = function() end }, update = function(self)\n" statement "\nend }"

TEST(a_name_that_a_call_spells_out_is_checked_before_it_runs)
{
    assert_refused(IN_UPDATE("world.spawn('crat', vec3(1, 2, 3))"), 3, "did you mean 'crate'?");
    assert_refused(IN_UPDATE("world.play('none.wav')"), 3, "cannot find the file 'none.wav'");
    assert_refused(IN_UPDATE("world.find('far', 'othr')"), 3, "did you mean 'other'?");
    assert_refused(IN_UPDATE("input.pressed 'jmup'"), 3, "did you mean 'jump'?");
    assert_refused(IN_UPDATE("return input.axis('left', 'rigth')"), 3, "did you mean 'right'?");
    assert_refused(IN_UPDATE("screens.push('other', 'lading')"), 3, "'lading'");
    assert_refused(IN_UPDATE("self:every(1, 'shot')"), 3, "no timer 'shot'; did you mean 'shoot'?");
    assert_refused(IN_UPDATE("self:cancel('shot')"), 3, "no timer 'shot'");
    assert_refused(IN_UPDATE("self:raise('fird')"), 3, "no event 'fird'; did you mean 'fired'?");
    assert_refused("local function helper()\nworld.spawn('crat') end\n" IN_UPDATE("helper()"), 2,
                   "'crat'");
}

TEST(a_name_that_is_not_certain_is_left_for_the_run)
{
    stage_close(scripted(
        IN_UPDATE(
            "world.spawn('cr' .. 'ate') world.spawn(self.speed > 1 and 'crate' or nil) "
            "local name = 'crat' if self.speed > 1 then name = 'crate' end world.spawn(name) "
            "local other = 'crat' local function mend() other = 'crate' end mend() "
            "world.spawn(other) world.find('a') screens.pop() self:after(1, 'later')") "component 'B' { extends = 'A', timers = { later = function() end } }"
                                                                                       "component 'C' { methods = { raise = function(self, flag) end },"
                                                                                       "  update = function(self) self:raise('flag') end }",
        ""));
}

TEST(a_slip_is_reported_once)
{
    stage *s = stage_open();
    assert_false(scripted_try(
        s, IN_UPDATE("print(speed) world.spawn('crat')") "component 'B' { extends = 'A' }", ""));
    assert_int_equal(tn_diagnostics_errors(s->diagnostics), 2);
    stage_close(s);
}

TEST(a_missing_self_or_object_or_parameter_is_suggested)
{
    assert_refused(IN_UPDATE("print(speed)"), 3, "did you mean 'self.speed'?");
    assert_refused(IN_UPDATE("speed = 2"), 3, "did you mean 'self.speed'?");
    assert_refused(IN_UPDATE("print(dt)"), 3, "name it as a parameter");
    assert_refused(IN_UPDATE("print(self.position)"), 3, "did you mean 'object.position'?");
    assert_refused(IN_UPDATE("self:destroy()"), 3, "did you mean 'object.destroy'?");
    assert_refused(IN_UPDATE("self.Health:damage(1)"), 3, "did you mean 'object.Health'?");
    assert_refused(IN_UPDATE("world:tagged('a')"), 3, "write world.tagged, with '.'");
    assert_fails("vec3():normalize()", "did you mean 'normalized'?");
    assert_fails("vec3().length()", "call a method with ':'");
}

TEST(the_habits_of_other_languages_get_the_way_of_lua)
{
    assert_refused(IN_UPDATE("self.speed += 1"), 3, "write x = x + 1");
    assert_refused(IN_UPDATE("if self.speed != 1 then end"), 3, "'~='");
    assert_refused(IN_UPDATE("if true && false then end"), 3, "'and'");
    assert_refused(IN_UPDATE("if self.speed = 1 then end"), 3, "compare with '=='");
    assert_refused(IN_UPDATE("// nothing"), 3, "a comment starts with '--'");
    assert_refused(IN_UPDATE("print { a = 1 b = 2 }"), 3, "is a ',' missing");
    assert_refused(IN_UPDATE("if true then"), 4, "is an 'end' missing");
    assert_fails("for _, o in world.tagged('solid') do end", "loop over ipairs(list)");
    assert_fails("for _, n in self.list do end", "loop over ipairs(list)");
}

TEST(vectors_objects_and_components_join_with_text)
{
    assert_runs(
        "assert('at ' .. vec2(1, 2) .. 3 == 'at (1, 2)3') "
        "assert(self.object .. '!' == \"object 'probe'!\" and '' .. self.list == '1; 2; 3') "
        "fails('concatenate nil', function() return vec2() .. nil end)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_that_a_call_spells_out_is_checked_before_it_runs),
        cmocka_unit_test(a_name_that_is_not_certain_is_left_for_the_run),
        cmocka_unit_test(a_slip_is_reported_once),
        cmocka_unit_test(a_missing_self_or_object_or_parameter_is_suggested),
        cmocka_unit_test(the_habits_of_other_languages_get_the_way_of_lua),
        cmocka_unit_test(vectors_objects_and_components_join_with_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
