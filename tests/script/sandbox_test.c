// What scripts cannot do: reach the machine, run for ever, or keep state outside fields.
#include "scripted.h"

#include <tenon/object.h>

// Spends all but a hundredth of the steps in no time, to keep a test short: the search is charged
// for its worst case, and ends at once.
#define SPEND "do local s = ('x'):rep(318400) s:find(s, 1, true) end "

TEST(there_are_no_files_processes_libraries_or_loaders)
{
    assert_runs(
        "for name in ('io os package debug coroutine load loadfile dofile collectgarbage'):gmatch('%S+') do "
        "assert(rawget(_G, name) == nil) fails('no global', function() return _G[name] end) end "
        "assert(rawget(string, 'dump') == nil and ('').dump == nil and getmetatable('') == nil) "
        "assert(getmetatable(self) == nil and getmetatable(vec3()) == nil)");
    assert_fails("io.open('x')", "there is no global 'io'; a game's scripts do not get it");
}

TEST(bytecode_is_refused)
{
    stage *s = stage_open();
    stage_write_text(s, "compiled.lua", "\x1bLuaU");
    stage_write_text(s, "marked.lua", "\xef\xbb\xbf\x1bLuaU");
    assert_false(scripted_try(s, "assert(not pcall(require, 'compiled')) require 'marked'", ""));
    assert_error(s->diagnostics, "script", "binary chunk");
    stage_close(s);
}

TEST(require_stays_in_the_games_folder)
{
    stage *outer = stage_open(), *s = stage_open();
    stage_write_text(outer, "secret.lua", "return 1");
    char lua[700];
    snprintf(lua, sizeof lua, "require '../%s/secret'", strrchr(outer->folder, '/') + 1);
    assert_false(scripted_try(s, lua, ""));
    assert_error(s->diagnostics, "script", "game's folder");
    stage_close(s);
    stage_close(outer);
    assert_fails("require 'x'", "only while scripts load");
}

TEST(an_endless_loop_is_an_error_even_under_pcall)
{
    assert_fails(SPEND "while true do pcall(function() while true do end end) end", "endless loop");
    assert_fails(SPEND "xpcall(function() while true do end end, function() while true do end end)",
                 "endless loop");
    assert_fails(
        SPEND
        "local guard <close> = setmetatable({}, { __close = function() while true do end end }) "
        "while true do end",
        "endless loop");
    assert_fails(SPEND "local function f() return f() end pcall(f)", "endless loop");
    assert_fails(SPEND "error(setmetatable({}, { __tostring = function() while true do end end }))",
                 "endless loop");
    assert_refused("\n" SPEND "repeat until false", 2, "endless loop");
}

TEST(library_functions_cannot_run_for_ever_either)
{
    assert_fails("pcall(string.rep, '', 1 << 60)", "endless loop");
    assert_fails("pcall(table.move, {}, 1, 1 << 60, 2)", "endless loop");
    assert_fails("table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 1)",
                 "endless loop");
    assert_fails("table.remove(setmetatable({}, { __len = function() return 1 << 60 end }), 1)",
                 "endless loop");
    assert_fails("table.concat(setmetatable({}, { __index = ('').rep }), '', 1, 1 << 60)",
                 "endless loop");
    assert_fails("('a'):rep(2000000):find(('a'):rep(1000000) .. 'b', 1, true)", "endless loop");
    const char *const matchers[] = {"find(p)", "match(p)", "gmatch(p)", "gsub(p, '')"};
    for (int i = 0; i < 4; i++) {
        char lua[300];
        snprintf(lua, sizeof lua, SPEND "local p = ('(a*)'):rep(20) .. 'b'; ('a'):rep(50):%s",
                 matchers[i]);
        assert_fails(lua, "endless loop");
    }
}

TEST(ordinary_and_faulty_patterns_work_as_in_lua)
{
    assert_runs(
        "assert(('  a b  '):match('^%s*(.-)%s*$') == 'a b') "
        "assert(('f(a(b))c'):match('%b()') == '(a(b))' and ('THE end'):find('%f[%l]') == 5) "
        "assert(('abab'):match('(ab)%1') == 'ab' and ('a-b]'):gsub('[]-]', '') == 'ab') "
        "assert(select(2, ('word '):rep(20000):gsub('%w+', '')) == 20000) "
        "assert(('abc'):find('b?', -1) == 3 and not ('abc'):find('.', 9)) "
        "for _, p in ipairs { '[a', '%', '(a', 'a)', '%b', '%f', '%1', '[^', '[a%' } do "
        "assert(not pcall(string.match, 'a', p), p) end "
        "local parts = { '(', ')', '[', ']', '%', 'b', 'f', '1', 'a', '*', '-', '+', '?', '^', '$', '.' } "
        "for _ = 1, 5000 do local p = '' for _ = 1, math.random(8) do p = p .. parts[math.random(#parts)] end "
        "pcall(string.gsub, 'aab(a)]f', p, '') end");
}

TEST(runaway_memory_is_an_error_even_under_pcall)
{
    // As SPEND does for steps. A table's spare room is never written.
#define FILL "local ballast = table.create(13 << 20) "
    assert_fails(FILL "local s = 'x' while true do pcall(function() s = s .. s end) end",
                 "out of memory");
    assert_fails(
        FILL
        "local all, s = {}, ('x'):rep(1 << 20) for i = 1, 1e9 do pcall(function() all[i] = s .. i end) end",
        "out of memory");
    assert_fails("pcall(string.rep, 'x', 1 << 40)", "out of memory");
    assert_fails("pcall(table.create, 1 << 30)", "out of memory");
    assert_fails(FILL "local s = ('x'):rep(1 << 20) for i = 1, 1e9 do self.string = s .. i end",
                 "out of memory");
    assert_fails(FILL "while true do pcall(world.spawn, 'crate') end", "out of memory");
    assert_runs(FILL "for i = 1, 40 do local garbage = ('x'):rep(1 << 10):rep(1 << 10) end");
}

TEST(spawning_without_end_is_an_error_though_each_callback_spawns_little)
{
    stage *s = scripted("component 'A' { update = function() pcall(world.spawn) end }",
                        "<object><A/></object>");
    assert_true(tn_create_many(stage_world(s), 16000000 - 1, NULL, 0, NULL, NULL));
    assert_false(tn_engine_tick(s->engine));
    assert_error(s->diagnostics, "script", "16 million objects");
    stage_close(s);
}

TEST(endless_recursion_is_an_error)
{
    assert_fails("local function f() return 1 + f() end f()", "stack overflow");
    stage *s = scripted(
        "component 'A' { methods = { f = { returns = 'int', call = function(self) return self:f() end } },"
        " update = function(self) self:f() end }",
        "<object><A/></object>");
    tick_to_error(s);
    assert_error(s->diagnostics, "script", "stack overflow");
    stage_close(s);
}

TEST(scripts_work_again_after_a_limit_and_the_first_to_fail_ends_the_pass)
{
    stage *s =
        scripted("component 'A' { fields = { n = 0 }, update = function(self) self.n = self.n + 1\n"
                 "if world.ticks() == 0 then (''):rep(1 << 60) end end }",
                 "<object name='a'><A/></object><object name='b'><A/></object>");
    assert_false(tn_engine_tick(s->engine));
    assert_int_equal(tn_diagnostics_errors(s->diagnostics), 1);
    assert_true(tn_engine_tick(s->engine));
    assert_true(stage_number(s, "a.A.n") == 2 && stage_number(s, "b.A.n") == 1);
    stage_close(s);
}

TEST(the_check_finds_state_outside_fields)
{
#define UPDATE(body) \
    "\ncomponent 'A' { fields = { count = 0 }, update = function(self)\n" body "\nend }"
    assert_refused(UPDATE("score = 1"), 3, "cannot set the global 'score'");
    assert_refused(UPDATE("_G.score = 1"), 3, "cannot set the global 'score'");
    assert_refused("function helper() end", 1, "cannot set the global 'helper'");
    assert_refused("local n = 0" UPDATE("n = n + 1"), 3, "'n' lives outside the function");
    assert_refused("local n = 0" UPDATE("pcall(function() n = 1 end)"), 3, "'n' lives outside");
    assert_refused("local seen = {}" UPDATE("seen.x = 1"), 3, "the table 'seen'");
    assert_refused("local seen = {}" UPDATE("seen[self.object] = true"), 3, "the table 'seen'");
    assert_refused("local seen = {}" UPDATE("table.insert(seen, self.count + 1)"), 3,
                   "the table 'seen'");
    assert_refused(UPDATE("math.pi = 3"), 3, "the table 'math'");
    assert_refused("local function counter() local n = 0 return function() n = n + 1 end end "
                   "local tools = { { counter() } }" UPDATE("tools[1][1]()"),
                   1, "'n' lives outside");
    assert_refused(UPDATE("self.cuont = 1"), 3, "A has no field 'cuont'; did you mean 'count'?");
    assert_refused(UPDATE("wrold.ticks()"), 3, "there is no global 'wrold'; did you mean 'world'?");
    assert_refused(UPDATE("world.spwan('a')"), 3,
                   "there is no 'world.spwan'; did you mean 'spawn'?");

    stage *s = stage_open();
    assert_false(scripted_try(s, "local word = ('a b'):gmatch('%a')" UPDATE("word()"), ""));
    assert_error(s->diagnostics, "script", "keeps an iterator");
    stage_close(s);
}

TEST(lines_are_right_far_down_a_long_function)
{
    char lua[8000] = "component 'A' { update = function(self) local a = 0\n";
    char *end = lua + strlen(lua);
    for (int i = 0; i < 200; i++)
        end = stpcpy(end, "a = a + 1\n");
    memset(end, '\n', 300);
    stpcpy(end + 300, "b = a end }");
    assert_refused(lua, 502, "global 'b'");
}

TEST(the_check_lets_locals_constants_and_classes_be)
{
    stage *s = scripted(
        "local squares, built = {}, 0 local function add(i) built = built + 1 squares[i] = i * i end\n"
        "for i = 1, 4 do add(i) end\n"
        "local Point = {} Point.__index = Point\n"
        "function Point.new(x) return setmetatable({ x = x }, Point) end\n"
        "function Point.__add(a, b) return Point.new(a.x + b.x) end\n"
        "function Point:twice() return self + self end\n"
        "local ONE, DEFAULTS = Point.new(1), setmetatable({}, { __index = function(_, k) return k end })\n"
        "component 'A' { fields = { sum = 0 }, update = function(self)\n"
        "  local sum, t = 0, squares\n"
        "  if self.sum >= 0 then t = {} end t.x = 1\n"
        "  for _, square in ipairs(squares) do pcall(function() sum = sum + square end) end\n"
        "  assert(#squares == built and next(squares) == 1 and rawlen(squares) == 4 and table.concat(squares) == '14916')\n"
        "  assert(getmetatable(ONE) == Point and getmetatable(Point.new(2)) == Point and getmetatable(Point) == nil)\n"
        "  self.sum = sum + (ONE:twice() + ONE).x + DEFAULTS[100] end }",
        "<object name='a'><A/></object>");
    stage_tick(s, 2);
    assert_near(stage_number(s, "a.A.sum"), 133, 0);
    stage_close(s);
}

TEST(state_that_the_check_cannot_see_is_an_error_when_it_is_written)
{
    const char *const writes[] = {"deep.inner.n = 2",
                                  "deep.inner.fresh = 2",
                                  "rawset(deep.inner, 'n', 2)",
                                  "table.remove(deep.list)",
                                  "table.sort(deep.list)",
                                  "setmetatable(deep.inner, {})",
                                  "getmetatable(deep.object).n = 1",
                                  "next(deep.keys).n = 1",
                                  "deep.library.x = 1"};
    for (size_t i = 0; i < sizeof writes / sizeof *writes; i++) {
        char lua[400];
        snprintf(
            lua, sizeof lua,
            "local deep = { inner = { n = 1 }, list = { 2, 1 }, object = setmetatable({}, {}), keys = { [{}] = 1 }, library = string }\n"
            "component 'A' { update = function()\n%s end }",
            writes[i]);
        stage *s = scripted(lua, "<object><A/></object>");
        tick_to_error(s);
        assert_int_equal(assert_error(s->diagnostics, "script", "keep state in a field")->at.line,
                         3);
        stage_close(s);
    }
    assert_fails("select(1, _G).score = 1", "cannot set the global 'score'");
    assert_fails("self.spare = 1", "Probe on object 'probe': Probe has no field 'spare'");
    assert_fails("setmetatable({}, { __gc = print })", "__gc");
    assert_fails("setmetatable({}, { __mode = 'k' })", "__mode");
    stage *late = scripted("\ncomponent 'A' { update = function() if world.ticks() == 0 then\n"
                           "local meta = {} setmetatable({}, meta) meta.__mode = 'v' end end }",
                           "<object><A/></object>");
    assert_false(tn_engine_tick(late->engine));
    assert_int_equal(assert_error(late->diagnostics, "script", "__mode")->at.line, 2);
    assert_true(tn_engine_tick(late->engine));
    stage_close(late);
}

TEST(a_stale_object_is_an_error)
{
    stage *s = scripted(
        "component 'A' { fields = { target = { kind = 'object' }, gone = false }, update = function(self)\n"
        "if world.ticks() == 0 then self.target:destroy() world.spawn('crate') return end\n"
        "self.gone = not self.target.exists\n"
        "return self.target.position end }",
        "<object name='a'><A target='b'/></object><object name='b'/>");
    tick_to_error(s);
    assert_int_equal(assert_error(s->diagnostics, "script", "no longer exists")->at.line, 4);
    assert_near(stage_number(s, "a.A.gone"), 1, 0);
    stage_close(s);
}

TEST(loading_and_drawing_cannot_touch_the_world)
{
    assert_refused("world.spawn('crate')", 1, "no world while a script loads");
    assert_refused("local x = math.random()", 1, "no world while a script loads");
    assert_fails("component 'Late' {}", "only while scripts load");
    const char *const changes[] = {"self.n = 1", "math.random()", "self.object:destroy()",
                                   "world.spawn()", "self:after(1, 't')"};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        char lua[200];
        snprintf(
            lua, sizeof lua,
            "component 'A' { fields = { n = 0 }, timers = { t = function() end }, draw = function(self) %s end }",
            changes[i]);
        stage *s = scripted(lua, "<object><A/></object>");
        uint64_t hash = tn_engine_hash(s->engine);
        tn_world_draw(stage_world(s), &(tn_frame){.render_types = TN_RENDER_ALL});
        assert_error(s->diagnostics, "script", "drawing cannot change the game");
        assert_true(hash == tn_engine_hash(s->engine));
        stage_close(s);
    }
}

TEST(a_list_cannot_show_one_length_to_the_meter_and_another_to_the_loop)
{
#define FICKLE                                                         \
    "local asked = 0 local t = setmetatable({}, { __len = function() " \
    "asked = asked + 1 return asked == 1 and 2 or 1 << 60 end }) t[1], t[2] = 1, 2 "
    const char *const calls[] = {"insert(t, 1, 0)", "remove(t, 1)", "concat(t)", "unpack(t)",
                                 "sort(t)"};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        char lua[300];
        snprintf(lua, sizeof lua, FICKLE "table.%s assert(asked == 1)", calls[i]);
        assert_runs(lua);
    }
#define ENDLESS "setmetatable({}, { __len = function() return 1 << 60 end })"
    assert_fails("table.remove(" ENDLESS ", 1, 'more')", "endless loop");
    assert_fails("table.move({}, math.mininteger, math.maxinteger, 1)", "endless loop");
    assert_fails(SPEND "for i = 1, 20 do table.unpack({}, 1, 100000) end", "endless loop");
    assert_refused("component 'A' { fields = { a = { kind = 'list', default = " ENDLESS " } } }", 1,
                   "endless loop");
}

TEST(the_table_library_works_as_in_lua)
{
    assert_runs(
        "local t = { 1, 2, 3 } local function is(text) assert(table.concat(t) == text, table.concat(t)) end "
        "table.insert(t, 4) table.insert(t, 1, 0) table.insert(t, 6, 5) is '012345' "
        "assert(table.remove(t) == 5 and table.remove(t, 1) == 0 and table.remove(t, 5) == nil) is '1234' "
        "assert(table.remove({}) == nil and table.remove({}, 0) == nil and table.remove({}, 1) == nil) "
        "assert(table.move(t, 1, 3, 2) == t) is '1123' table.move(t, 2, 4, 1) is '1233' "
        "table.move({ 8, 9 }, 1, 2, 4, t) is '12389' table.move(t, 2, 1, 1) is '12389' "
        "assert(table.concat(t, ', ', 2, 4) == '2, 3, 8' and table.concat(t, 'x', 3, 2) == '') "
        "assert(select('#', table.unpack(t, 4, 7)) == 4 and select(2, table.unpack(t)) == 2) "
        "local top = math.maxinteger assert(table.unpack({ [top] = 7 }, top, top) == 7) "
        "fails('out of bounds', table.insert, t, 7, 0) fails('out of bounds', table.insert, t, 0, 0) "
        "fails('out of bounds', table.remove, t, 7) fails('number of arguments', table.insert, t) "
        "fails('table expected', table.insert, nil, 1) fails('at index 2', table.concat, { 1, {} }) "
        "fails('too many results', table.unpack, t, 1, 1e8) fails('wrap around', table.move, t, 1, 2, top)");
}

TEST(a_handler_that_passes_a_limit_hears_no_more_events_in_that_tick)
{
    stage *s = scripted("component 'A' { fields = { n = 0 }, events = { ping = '' },"
                        "update = function(self) for i = 1, 5 do self:raise('ping') end end,"
                        "on = { ping = function(self) self.n = self.n + 1 "
                        "if self.n == 2 then (''):rep(1 << 60) end end } }",
                        "<object name='a'><A/></object>");
    assert_false(tn_engine_tick(s->engine));
    assert_true(stage_number(s, "a.A.n") == 2);
    assert_true(tn_engine_tick(s->engine));
    assert_true(stage_number(s, "a.A.n") == 7);
    stage_close(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_are_no_files_processes_libraries_or_loaders),
        cmocka_unit_test(bytecode_is_refused),
        cmocka_unit_test(require_stays_in_the_games_folder),
        cmocka_unit_test(an_endless_loop_is_an_error_even_under_pcall),
        cmocka_unit_test(library_functions_cannot_run_for_ever_either),
        cmocka_unit_test(ordinary_and_faulty_patterns_work_as_in_lua),
        cmocka_unit_test(runaway_memory_is_an_error_even_under_pcall),
        cmocka_unit_test(spawning_without_end_is_an_error_though_each_callback_spawns_little),
        cmocka_unit_test(endless_recursion_is_an_error),
        cmocka_unit_test(scripts_work_again_after_a_limit_and_the_first_to_fail_ends_the_pass),
        cmocka_unit_test(the_check_finds_state_outside_fields),
        cmocka_unit_test(lines_are_right_far_down_a_long_function),
        cmocka_unit_test(the_check_lets_locals_constants_and_classes_be),
        cmocka_unit_test(state_that_the_check_cannot_see_is_an_error_when_it_is_written),
        cmocka_unit_test(a_stale_object_is_an_error),
        cmocka_unit_test(loading_and_drawing_cannot_touch_the_world),
        cmocka_unit_test(a_list_cannot_show_one_length_to_the_meter_and_another_to_the_loop),
        cmocka_unit_test(the_table_library_works_as_in_lua),
        cmocka_unit_test(a_handler_that_passes_a_limit_hears_no_more_events_in_that_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
