// An update that is only arithmetic runs in batches, and nobody can tell.
#include "scripted.h"

#include "base/text.h"

#include <tenon/tenon.h>

// Batches of every size come from a run of 70 and from the gaps that are left after it.
static stage *start(const char *body, bool plainly)
{
    tn_text lua = {0};
    tn_text_printf(
        &lua,
        "local GRAVITY, TUNING, LIST = -9.8, { drag = 0.25 }, {}\n"
        "component 'A' { fields = { x = 0.1, v = { default = 0.3, min = -5 }, n = 0, on = false },\n"
        "update = function(self, dt) %s\n%s\nend }\n"
        "component 'Maker' { fields = { marks = 0 }, attach = function() for i = 1, 100 do\n"
        "  local o = world.spawn(nil, { name = 'o' .. i }) if i <= 70 or i %% 4 > 0 then o:add('A', { x = i / 7, n = i }) end end end,\n"
        "commit = function(self) for i, o in ipairs(world.with('A')) do\n"
        "  if o.A:is_changed('x') then self.marks = self.marks + i end end end }",
        plainly ? "assert(true)" : "", body);
    stage *s = scripted(tn_text_get(&lua), "<object><Maker/></object>");
    tn_text_free(&lua);
    return s;
}

static void compare(const char *body, bool batched, const char *error)
{
    stage *fast = start(body, false), *plain = start(body, true);
    assert_int_equal(tn_registry_find(tn_engine_registry(fast->engine), "A")
                         ->callbacks[TN_PHASE_UPDATE]
                         .takes_run,
                     batched);
    for (int tick = 0; tick < (error ? 1 : 8); tick++) {
        assert_int_equal(tn_engine_tick(fast->engine), tn_engine_tick(plain->engine));
        assert_true(tn_engine_hash(fast->engine) == tn_engine_hash(plain->engine));
    }
    if (error)
        assert_int_equal(assert_error(fast->diagnostics, "script", error)->at.line, 4);
    else
        assert_no_errors(fast->diagnostics);
    stage_close(fast);
    stage_close(plain);
}

TEST(batches_give_the_same_fields_and_marks)
{
    compare("self.x = self.x + self.v * dt", true, NULL);
    compare(
        "local v = self.v + GRAVITY * TUNING.drag * dt self.v = v self.x = math.max(self.x + v, math.pi)",
        true, NULL);
    compare(
        "if self.n % 3 == 0 and not self.on then self.x = 1 else self.x = -self.x end self.on = self.n > 50 self.n = self.n // 2 + 1.0",
        true, NULL);
    compare("if self.n % 2 == 0 then return end self.x = self.x // 1", true, NULL);
}

TEST(a_fault_in_a_batch_is_reported_at_its_line_and_object)
{
    compare("self.x = 1 self.v = 34 - self.n", true, "A on object 'o40': A.v: -6 is out of range");
    compare("self.x = 1 / (self.n - 40)", true, "A on object 'o40': A.x: a number must be finite");
    compare("self.n = 1 // (self.n - 40)", true, "by zero");
    compare("self.n = self.x", true, "whole number");
    compare("self.x = '1'", true, "not a string");
    compare("self.on = nil", true, "true or false");
    compare("self.x = self", true, "not a component");
}

TEST(whatever_could_tell_the_difference_is_not_batched)
{
    compare("self.x = self.x + 0.1 self.v = (self.x * 1e9) % 1", false, NULL);
    compare("if self.on then self.v = -9 end self.v = 0", false, NULL);
    compare("for _ = 1, 3 do self.x = 2 end", false, NULL);
    compare("self.x = math.random()", false, NULL);
    compare("local me = self me.x = 2", false, NULL);
    compare("self.x = self.object.position.x", false, NULL);
    compare("self.n = #LIST", false, NULL);
    compare("local m = math self.x = m.random()", false, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_give_the_same_fields_and_marks),
        cmocka_unit_test(a_fault_in_a_batch_is_reported_at_its_line_and_object),
        cmocka_unit_test(whatever_could_tell_the_difference_is_not_batched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
