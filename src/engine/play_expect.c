// <expect value>: compares a value in the running game with what a script says.
#include "engine/engine.h"

#include "base/name.h"
#include "base/number.h"
#include "reflect/values.h"
#include "scene/address.h"
#include "scene/target.h"

#include <inttypes.h>
#include <string.h>

static bool is_number(tn_kind kind)
{
    return kind == TN_KIND_INT || kind == TN_KIND_FLOAT;
}

// These are compared as values, and all other kinds as text.
static bool is_plain(tn_kind kind)
{
    return kind == TN_KIND_BOOL || is_number(kind) || tn_kind_axes(kind);
}

static bool check_bounds_apply(const tn_play *script, const tn_play_step *step, tn_kind kind)
{
    if (is_number(kind) || (isinf(step->above) && isinf(step->below)))
        return true;
    return tn_error(script->diagnostics, tn_play_value_at(script, step, "value"), "bad-expect",
                    "'above' and 'below' take a number, but %s is of the kind %s%s", step->address,
                    tn_kind_name(kind), tn_kind_axes(kind) ? "; name one axis" : "");
}

// The field's range does not apply: a value out of range is merely unequal.
static bool parse_expected(const tn_play *script, const tn_play_step *step, tn_registry *registry,
                           tn_field field, tn_value *value)
{
    tn_problem problem;
    field.min = field.max = 0;
    *value = (tn_value){.kind = field.kind};
    return tn_value_parse(&(tn_value_home){.registry = registry}, &field, TN_WHOLE, step->equals,
                          &value->as, &problem) ||
           tn_error(script->diagnostics, tn_play_value_at(script, step, "equals"), problem.code,
                    "%s: %s", step->address, problem.text);
}

void tn_play_check_expectation(tn_play *script, tn_play_step *step, tn_engine *engine)
{
    // An object that no file names may be spawned later, so that is an error only when it is read.
    int axis;
    tn_location at = tn_play_value_at(script, step, "value");
    const tn_field *found =
        tn_address_check(engine->scene, step->address, true, &axis, at, script->diagnostics);
    if (!found)
        return;
    tn_field field = axis == TN_WHOLE ? *found : (tn_field){.kind = TN_KIND_FLOAT};
    bool names_objects = field.kind == TN_KIND_OBJECT || field.item == TN_KIND_OBJECT;
    tn_value expected;
    if (!check_bounds_apply(script, step, field.kind) || !step->equals || names_objects ||
        !parse_expected(script, step, engine->registry, field, &expected) || is_plain(field.kind))
        return;

    // Spell it as the value found will be spelt.
    tn_text text = {0};
    tn_value_format(&(tn_value_home){.registry = engine->registry}, &field, TN_WHOLE, &expected.as,
                    &text);
    const char *spelt = text.failed ? NULL : tn_arena_text(&script->texts, tn_text_get(&text));
    step->equals = spelt ? spelt : step->equals;
    tn_text_free(&text);
}

static double as_number(tn_value value)
{
    return value.kind == TN_KIND_INT ? (double)value.as.integer : (double)value.as.number;
}

static bool is_near(tn_value found, tn_value expected, float within)
{
    if (found.kind == TN_KIND_BOOL)
        return found.as.boolean == expected.as.boolean;
    if (is_number(found.kind))
        return fabs(as_number(found) - as_number(expected)) <= (double)within;

    float a[4], b[4];
    memcpy(a, &found.as, sizeof a);
    memcpy(b, &expected.as, sizeof b);
    for (int i = 0; i < tn_kind_axes(found.kind); i++) {
        float difference =
            found.kind == TN_KIND_ROTATION ? remainderf(a[i] - b[i], 360) : a[i] - b[i];
        if (!(fabsf(difference) <= within))
            return false;
    }
    return true;
}

static void report_failure(const tn_play *script, const tn_play_step *step, tn_game *game,
                           const char *quote, const char *found)
{
    tn_text claim = {0};
    if (step->equals)
        tn_text_printf(&claim, " and equal to %s%s%s", quote, step->equals, quote);
    if (!isinf(step->above)) {
        tn_text_add(&claim, " and above ");
        tn_text_add_float(&claim, step->above);
    }
    if (!isinf(step->below)) {
        tn_text_add(&claim, " and below ");
        tn_text_add_float(&claim, step->below);
    }
    tn_error(script->diagnostics, tn_xml_at(script->xml, step->element), "expect-failed",
             "expected %s to be%s, but after tick %" PRIu64 " it is %s%s%s", step->address,
             claim.length ? tn_text_get(&claim) + strlen(" and") : "", tn_game_clock(game)->ticks,
             quote, found, quote);
    tn_text_free(&claim);
}

static bool is_yet_to_come(tn_engine *engine, const char *text)
{
    tn_address address;
    tn_target target;
    return tn_parse_address(engine->registry, text, TN_READ, &address, TN_NOWHERE, NULL) &&
           !(tn_play_find(engine->game, address.path, &target) &&
             tn_find_target_component(&address, &target));
}

bool tn_play_expect(const tn_play *script, const tn_play_step *step, tn_engine *engine,
                    bool out_of_time)
{
    if (!out_of_time && is_yet_to_come(engine, step->address))
        return false;
    tn_location at = tn_play_value_at(script, step, "value");
    tn_value found, expected;
    if (!tn_address_get(engine->game, step->address, &found, NULL, at) ||
        !check_bounds_apply(script, step, found.kind))
        return true;
    bool plain = is_plain(found.kind);
    tn_field field = {.kind = found.kind, .uniform = true};
    if (step->equals && plain && !parse_expected(script, step, engine->registry, field, &expected))
        return true;

    tn_text text = {0};
    tn_address_format(engine->game, step->address, &text, at);
    bool holds = !is_number(found.kind) ||
                 (as_number(found) > (double)step->above && as_number(found) < (double)step->below);
    if (step->equals && plain)
        holds &= is_near(found, expected, step->within);
    else if (step->equals && found.kind == TN_KIND_ENUM)
        holds &= tn_name_equal(tn_text_get(&text), step->equals);
    else if (step->equals)
        holds &= strcmp(tn_text_get(&text), step->equals) == 0;
    if (!holds && out_of_time)
        report_failure(script, step, engine->game, plain ? "" : "'", tn_text_get(&text));
    tn_text_free(&text);
    return holds || out_of_time;
}
