#include "scripted.h"

#include "base/text.h"

bool scripted_try(stage *s, const char *lua, const char *objects)
{
    tn_text xml = {0};
    tn_text_printf(
        &xml,
        "<game><script file='test.lua'/><type name='crate' tags='loot'><Health max='7'/></type>"
        "<screen name='main'>%s</screen><screen name='other'><object name='far'><Health/></object></screen></game>",
        objects);
    stage_write_text(s, "test.lua", lua);
    bool started = stage_try_start(s, tn_text_get(&xml));
    tn_text_free(&xml);
    return started;
}

stage *scripted(const char *lua, const char *objects)
{
    stage *s = stage_open();
    scripted_try(s, lua, objects);
    assert_no_errors(s->diagnostics);
    return s;
}

void tick_to_error(stage *s)
{
    for (int i = 0; i < 5 && !tn_diagnostics_errors(s->diagnostics); i++)
        tn_engine_tick(s->engine);
    assert_true(tn_diagnostics_errors(s->diagnostics));
}

static stage *probe(const char *statements)
{
    tn_text lua = {0};
    tn_text_printf(
        &lua,
        "local function run(self, fails) %s end\n"
        "local function fails(text, ...) local ok, message = pcall(...)\n"
        "  if ok or not message:find(text, 1, true) then error('no ' .. text .. ' in ' .. tostring(message), 2) end end\n"
        "component 'Probe' { fields = { ran = false, bool = true, int = { default = 1, range = { -9, 9 } },\n"
        "  float = 0.5, vec2 = vec2(1, 2), vec3 = vec3(1, 2, 3), rotation = { kind = 'rotation' },\n"
        "  color = color 'red', string = 'hi', enum = { choices = { 'idle', 'busy' } },\n"
        "  flags = { kind = 'flags', choices = 'fire ice', default = { 'ice' } }, asset = { asset = 'data' },\n"
        "  type = { kind = 'type' }, target = { kind = 'object' }, list = { 1, 2, 3 }, crowd = { item = 'object' } },\n"
        "  update = function(self) run(self, fails) self.ran = true end }",
        statements);
    stage *s = stage_open();
    if (scripted_try(
            s, tn_text_get(&lua),
            "<object name='probe' position='0 5 0'><Probe/><Health/><object name='kid'/></object>"
            "<object name='floor' tags='solid'><Collider size='9 1 9'/><Physics/></object>"))
        tn_engine_tick(s->engine);
    tn_text_free(&lua);
    return s;
}

void assert_runs(const char *statements)
{
    stage *s = probe(statements);
    if (tn_diagnostics_errors(s->diagnostics))
        print_error("in: %s\n", statements);
    assert_no_errors(s->diagnostics);
    assert_true(stage_number(s, "probe.Probe.ran") == 1);
    stage_close(s);
}

static void check_place(stage *s, const char *lua, unsigned line, const char *text)
{
    if (!stage_reported(s, text))
        print_error("in: %s\n", lua);
    const tn_diagnostic *error = assert_error(s->diagnostics, NULL, text);
    assert_string_equal(error->at.file, "test.lua");
    assert_int_equal(error->at.line, line);
    stage_close(s);
}

void assert_fails(const char *statements, const char *text)
{
    check_place(probe(statements), statements, 1, text);
}

void assert_refused(const char *lua, unsigned line, const char *text)
{
    stage *s = stage_open();
    assert_false(scripted_try(s, lua, ""));
    check_place(s, lua, line, text);
}
