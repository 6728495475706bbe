// A script does the same in every run, and after a snapshot or a save.
#include "scripted.h"

#include "support/german.h"

#include <tenon/save.h>
#include <tenon/snapshot.h>
#include <tenon/tenon.h>

TEST(keys_come_in_order_whatever_they_are)
{
    assert_runs(
        "local made, t = {}, {} for i = 1, 40 do made[i] = i % 2 == 0 and {} or function() return i end end "
        "local order = { -1, 0.5, 2, 1 << 60, (1 << 60) + 1, 'A', 'a', 'ab', 'b', false, true, self.object, world.find('kid'), table.unpack(made) } "
        "for i = #order, 1, -1 do t[order[i]] = i end "
        "local n = 0 for _, i in pairs(t) do n = n + 1 assert(i == n) end assert(n == #order) "
        "n = 0 for _, i in next, t do n = n + 1 assert(i == n) end assert(n == #order) "
        "n = 0 for k in pairs(t) do n = n + 1 t[k], t.b = nil, nil end assert(n == #order - 1 and next(t) == nil) "
        "fails('use tostring', pairs, { [vec3()] = 1 }) fails('built-in', next, { [print] = 1 })");
}

TEST(sorting_is_stable_and_takes_any_comparison)
{
    assert_runs(
        "local t = {} for i = 1, 1000 do t[i] = { key = math.random(5), at = i } end "
        "table.sort(t, function(a, b) return a.key < b.key end) "
        "for i = 2, #t do assert(t[i - 1].key < t[i].key or t[i - 1].key == t[i].key and t[i - 1].at < t[i].at) end "
        "table.sort(t, function() return true end) assert(#t == 1000) fails('compare', table.sort, { 1, 'a' })");
}

TEST(no_text_shows_an_address)
{
    assert_runs(
        "assert(tostring({}) == 'table' and tostring(print) == 'function' and tostring(fails) == 'function') "
        "assert(('%s %s %%p'):format(setmetatable({}, { __name = 'x' }), print) == 'table function %p') "
        "assert(tostring(setmetatable({}, { __tostring = function() return 'mine' end })) == 'mine') "
        "assert(tostring(self.list) == '1; 2; 3') fails('%p', string.format, '%5p', {})");
    assert_fails("error({})", "Probe on object 'probe': table");
}

TEST(random_numbers_cover_their_range_and_follow_the_seed)
{
    assert_runs(
        "local seen = {} for _ = 1, 300 do local x = math.random() assert(x >= 0 and x < 1) seen[math.random(-2, 2)] = true end "
        "local count = 0 for k in pairs(seen) do count = count + 1 assert(k >= -2 and k <= 2) end assert(count == 5) "
        "assert(math.random(1) == 1 and math.random(math.mininteger, math.maxinteger)) fails('empty', math.random, 0)");
    float drawn[3];
    for (int run = 0; run < 3; run++) {
        stage *s = stage_open();
        s->def.seed = (uint64_t)run / 2;
        assert_true(scripted_try(
            s,
            "component 'A' { fields = { x = 0.0 }, attach = function(self) self.x = math.random() end }",
            "<object name='a'><A/></object>"));
        drawn[run] = stage_number(s, "a.A.x");
        stage_close(s);
    }
    assert_true(drawn[0] == drawn[1] && drawn[0] != drawn[2]);
}

TEST(the_hosts_locale_changes_nothing)
{
    test_enter_german();
    assert_runs(
        "assert(tostring(1.5) == '1.5' and ('%.1f'):format(2.5) == '2.5' and tonumber('1,5') == nil and 'B' < 'a')");
    test_leave_german();
}

static const char busy[] =
    "component 'Hive' { fields = { bees = { item = 'object', runtime = true }, log = '', started = 0, phase = 0.0 },\n"
    "attach = function(self) self.started = self.started + 1 self:every(0.11, 'breed') end,\n"
    "timers = { breed = function(self)\n"
    "  table.insert(self.bees, world.spawn('crate', vec3(math.random(), 0, 0):rotated(self.phase)))\n"
    "  if #self.bees > 6 then table.remove(self.bees, math.random(#self.bees)):destroy() end end },\n"
    "update = function(self, dt) local set = {}\n"
    "  for _, bee in ipairs(self.bees) do set[bee], set[{}] = bee.position.x, math.random() end\n"
    "  for _, x in pairs(set) do self.phase = math.sin(self.phase * 7 + x) ^ 2 + math.exp(dt) end\n"
    "  self.log = self.log:sub(-20) .. tostring(self.phase) end }";

TEST(a_restored_game_goes_on_as_if_it_had_never_stopped)
{
    stage *s = scripted(busy, "<object name='hive'><Hive/></object>");
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    stage_tick(s, 101);
    assert_true(tn_game_snapshot(tn_engine_game(s->engine), snapshot));
    stage_tick(s, 200);
    uint64_t hash = tn_engine_hash(s->engine);
    assert_true(tn_game_restore(tn_engine_game(s->engine), snapshot));
    stage_tick(s, 200);
    assert_true(hash == tn_engine_hash(s->engine));
    assert_near(stage_number(s, "hive.Hive.started"), 1, 0);
    tn_snapshot_destroy(snapshot);
    stage_close(s);
}

TEST(a_script_saves_lists_loads_and_deletes_slots)
{
    stage *s = stage_open();
    s->def.forget_saves = true;
    assert_true(scripted_try(
        s,
        "component 'A' { fields = { n = 0 }, update = function(self) self.n = self.n + 1\n"
        "if self.n == 1 then assert(not game.has_save('one') and #game.saves() == 0) game.save('one') end\n"
        "if input.pressed('use') then assert(game.saves()[1] == 'one' and game.load('one')) end\n"
        "if input.pressed('jump') then game.delete_save('one') assert(not game.has_save('one')) end end }",
        "<object name='a'><A/></object>"));
    stage_script(s, "<wait ticks='9'/><press action='use'/>");
    assert_near(stage_number(s, "a.A.n"), 1, 0);
    stage_script(s, "<wait ticks='1'/><press action='jump'/>");
    stage_close(s);
    assert_runs("assert(game.load('never saved') == false)");
    assert_fails("pcall(game.save, '../out')", "game.save failed");
}

TEST(a_save_outlives_changes_to_the_script)
{
    stage *before = scripted(
        "component 'Purse' { fields = { dollars = 0.0, speed = 0.0, mood = { choices = 'calm glad' } } }",
        "<object name='a'><Purse dollars='1.5' speed='4' mood='glad'/></object>");
    const char *path = stage_path(before, "old.save");
    assert_true(tn_game_save(tn_engine_game(before->engine), path));
    stage *after = scripted(
        "component 'Wallet' { was = 'Purse', version = 1, fields = { cents = 0, note = '', pace = { default = 0.0, was = 'speed' } },"
        " migrate = function(old, version) assert(old 'none' == nil and not pcall(world.ticks))"
        " return { cents = old 'dollars' * 100, note = old 'mood' .. version } end }",
        "<object name='a'><Wallet/></object>");
    assert_true(tn_game_load(tn_engine_game(after->engine), path));
    assert_no_errors(after->diagnostics);
    assert_true(stage_number(after, "a.Wallet.cents") == 150 &&
                stage_number(after, "a.Wallet.pace") == 4);
    assert_string_equal(stage_text(after, "a.Wallet.note"), "glad0");
    stage_close(after);

    stage *broken =
        scripted("component 'Purse' { version = 1, migrate = function() error 'no way' end }",
                 "<object name='b'><Purse/></object>");
    uint64_t hash = tn_engine_hash(broken->engine);
    assert_false(tn_game_load(tn_engine_game(broken->engine), path));
    assert_error(broken->diagnostics, "script", "no way");
    assert_true(hash == tn_engine_hash(broken->engine));
    stage_close(broken);
    stage_close(before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_come_in_order_whatever_they_are),
        cmocka_unit_test(sorting_is_stable_and_takes_any_comparison),
        cmocka_unit_test(no_text_shows_an_address),
        cmocka_unit_test(random_numbers_cover_their_range_and_follow_the_seed),
        cmocka_unit_test(the_hosts_locale_changes_nothing),
        cmocka_unit_test(a_restored_game_goes_on_as_if_it_had_never_stopped),
        cmocka_unit_test(a_script_saves_lists_loads_and_deletes_slots),
        cmocka_unit_test(a_save_outlives_changes_to_the_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
