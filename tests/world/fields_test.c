// Fields and methods by name, and the strings and lists that fields hold.
#include "fixture.h"

typedef struct {
    float volume;
    tn_vec3 size;
    int32_t mood;
    tn_string text;
    tn_list lines;
    tn_asset sound;
    tn_object target;
    tn_ref health;
} Sign;

static void sign_say(Sign *self, tn_call *call)
{
    if (TN_IS_NULL(call->arguments[0].as.string))
        tn_fail(call->world, call->self, "there is nothing to say");
    self->text = call->arguments[0].as.string;
    self->volume = tn_deref(call->world, self->health, Health)->max;
}

TN_COMPONENT(Sign, "Has fields of many kinds.",
    TN_FIELD(volume, "", .min = 0, .max = 100, .was = "loudness"),
    TN_FIELD(size, "", .initial = 1, .uniform = true),
    TN_ENUM(mood, "calm cross", ""),
    TN_FIELD(text, "", .initial_text = "hello"),
    TN_LIST(lines, TN_KIND_STRING, ""),
    TN_FIELD(sound, "", .asset = "audio"),
    TN_FIELD(target, ""),
    TN_NEEDS(health, Health),
    TN_EVENT(said, "", .carries = TN_KIND_STRING),
    TN_METHOD(say, sign_say, "", .parameters = {{"text", TN_KIND_STRING}}));

static tn_ref make_sign(void)
{
    use_types(TN_TYPE(Sign));
    tn_object post = make("post");
    add(post, Health);
    return add(post, Sign);
}

static tn_value string_value(const char *text)
{
    return (tn_value){TN_KIND_STRING, {.string = tn_string_make(world, text)}};
}

// Makes enough strings that nobody holds for the world to collect them.
static void litter(void)
{
    for (int i = 0; i < 20000; i++)
        tn_string_make(
            world, "a string that nothing holds, and that is long enough to count for something");
}

TEST(a_field_is_read_and_written_by_any_spelling_of_its_name)
{
    tn_ref sign = make_sign();
    assert_true(tn_set_field(world, sign, "Loudness", TN_INT(40)));
    assert_true(tn_set_field(world, sign, "mood", TN_INT(1)));
    tn_value volume = tn_get_field(world, sign, "VOLUME");
    assert_true(volume.kind == TN_KIND_FLOAT && volume.as.number == 40);
    assert_int_equal(tn_deref(world, sign, Sign)->mood, 1);
    assert_string_equal(tn_string_text(world, tn_get_field(world, sign, "text").as.string),
                        "hello");
}

TEST(text_sets_a_whole_field_or_one_axis)
{
    tn_ref sign = make_sign();
    tn_object flag = make_child(sign.object, "flag");
    assert_true(tn_set_field_text(world, sign, "size", "3") &&
                tn_set_field_text(world, sign, "size.y", "5"));
    assert_true(tn_set_field_text(world, sign, "lines", "one; two") &&
                tn_set_field_text(world, sign, "target", "flag"));
    const Sign *data = tn_deref(world, sign, Sign);
    assert_vec3_near(data->size, 3, 5, 3, 0);
    assert_same_object(data->target, flag);
    int count;
    const tn_string *lines = tn_list_items(world, data->lines, &count);
    assert_int_equal(count, 2);
    assert_string_equal(tn_string_text(world, lines[1]), "two");
}

TEST(a_bad_write_says_why_and_changes_nothing)
{
    tn_ref sign = make_sign();
    tn_object gone = make("gone");
    tn_destroy(world, gone);
    run_tick();
    Sign before = *tn_deref(world, sign, Sign);
    assert_false(tn_set_field(world, sign, "volum", TN_FLOAT(1)));
    expect_error("unknown-field", "Sign has no field 'volum'; did you mean 'volume'?");
    assert_false(tn_set_field(world, sign, "volume", TN_FLOAT(101)));
    expect_error("out-of-range", "post.Sign.volume", "from 0 to 100");
    assert_false(tn_set_field(world, sign, "volume", TN_FLOAT(NAN)));
    expect_error("bad-value", "NaN");
    assert_false(tn_set_field(world, sign, "size", TN_BOOL(true)));
    expect_error("wrong-kind", "vec3", "bool");
    assert_false(tn_set_field(world, sign, "mood", TN_INT(2)));
    expect_error("out-of-range");
    assert_false(tn_set_field(world, sign, "target", (tn_value){TN_KIND_OBJECT, {.object = gone}}));
    expect_error("stale-handle");
    tn_list numbers = tn_list_make(world, TN_KIND_INT, (int32_t[]){1}, 1);
    assert_false(tn_set_field(world, sign, "lines", (tn_value){TN_KIND_LIST, {.list = numbers}}));
    expect_error("wrong-kind", "list of string");
    assert_false(tn_set_field_text(world, sign, "size.w", "1"));
    expect_error("unknown-field", "no axis 'w'");
    assert_false(tn_set_field_text(world, sign, "size", "1 2 x"));
    expect_error("bad-value");
    assert_false(tn_set_field_text(world, sign, "target", "nobody"));
    expect_error("unknown-object", "nobody");
    assert_memory_equal(tn_deref(world, sign, Sign), &before, sizeof before);
    assert_false(tn_is_changed(world, sign));
}

TEST(equal_text_under_another_handle_is_no_change)
{
    tn_ref sign = make_sign();
    tn_asset *sound = &tn_deref(world, sign, Sign)->sound;
    *sound = (tn_asset){tn_string_make(world, "a.wav"), tn_string_make(world, "art/a.wav")};
    run_tick();
    tn_set_field(world, sign, "text", string_value("hello"));
    tn_set_field_text(world, sign, "sound", "a.wav");
    assert_false(tn_is_changed(world, sign));
    assert_string_equal(tn_string_text(world, tn_deref(world, sign, Sign)->sound.path),
                        "art/a.wav");
    tn_set_field_text(world, sign, "sound", "b.wav");
    assert_true(tn_is_changed(world, sign) && TN_IS_NULL(tn_deref(world, sign, Sign)->sound.path));
}

TEST(a_method_is_called_by_name_with_checked_arguments)
{
    tn_ref health = add(make("wolf"), Health);
    apply();
    tn_value result;
    assert_true(tn_call_method(world, health, "Damage", &TN_INT(30), 1, &result));
    assert_true(result.kind == TN_KIND_FLOAT && result.as.number == 70);
    assert_false(tn_call_method(world, health, "damag", &TN_FLOAT(1), 1, &result));
    expect_error("unknown-method", "did you mean 'damage'?");
    assert_int_equal(result.kind, TN_KIND_NONE);
    assert_false(tn_call_method(world, health, "damage", NULL, 0, NULL));
    expect_error("bad-arguments", "takes 1 argument, not 0");
    assert_false(tn_call_method(world, health, "damage", &TN_BOOL(true), 1, NULL));
    expect_error("wrong-kind", "wolf.Health.damage", "'amount'");
    assert_false(tn_call_method(world, health, "damage", &TN_FLOAT(INFINITY), 1, NULL));
    expect_error("bad-value");
    assert_near(tn_deref(world, health, Health)->current, 70, 0);
}

TEST(a_method_never_runs_without_its_required_needs)
{
    tn_ref sign = make_sign();
    tn_value text = string_value("hi");
    assert_false(tn_call_method(world, sign, "say", &text, 1, NULL));
    expect_error("not-attached", "Health");
    apply();
    text = string_value("hi");
    assert_true(tn_call_method(world, sign, "say", &text, 1, NULL));
}

TEST(a_method_that_reports_an_error_fails_its_call)
{
    tn_ref sign = make_sign();
    apply();
    tn_value nothing = string_value("");
    assert_false(tn_call_method(world, sign, "say", &nothing, 1, NULL));
    expect_error(NULL, "nothing to say");
}

TEST(a_link_finds_objects_that_are_made_later)
{
    tn_ref sign = make_sign();
    assert_true(tn_link(world, sign, "target", "inn/door"));
    tn_object door = make_child(make("inn"), "door");
    apply();
    assert_same_object(tn_deref(world, sign, Sign)->target, door);
    assert_true(tn_link(world, sign, "target", "inn/window"));
    assert_false(tn_world_apply(world));
    expect_error(NULL, "inn/window");
    assert_false(tn_link(world, sign, "volume", "inn"));
    expect_error("unknown-field", "volume");
}

static void note_said(void *context, const tn_tick *tick, const tn_event *event)
{
    (void)context;
    note("%s", tn_string_text(tick->world, event->value.as.string));
}

TEST(strings_live_while_a_field_a_name_or_an_event_holds_them)
{
    tn_ref sign = make_sign();
    tn_set_field_text(world, sign, "text", "kept");
    tn_set_field_text(world, sign, "lines", "also kept");
    tn_listen(world, &(tn_listener_def){.event = "said", .function = note_said});
    tn_raise(world, sign, "said", TN_NO_OBJECT, string_value("queued"));
    tn_string loose = tn_string_make(world, "loose");
    litter();
    assert_string_equal(tn_string_text(world, loose), "loose");
    run_tick();
    litter();
    assert_journal("queued");
    assert_string_equal(tn_string_text(world, loose), "");
    assert_string_equal(tn_name(world, sign.object), "post");
    const Sign *data = tn_deref(world, sign, Sign);
    assert_string_equal(tn_string_text(world, data->text), "kept");
    int count;
    assert_string_equal(
        tn_string_text(world, *(const tn_string *)tn_list_items(world, data->lines, &count)),
        "also kept");
}

TEST(text_that_changes_every_tick_does_not_pile_up)
{
    tn_ref sign = make_sign();
    long most = 0;
    for (int i = 0; i < 40000; i++) {
        char text[200];
        snprintf(text, sizeof text, "%150d", i);
        tn_set_field_text(world, sign, "text", text);
        run_tick();
        most = heap.bytes > most ? heap.bytes : most;
    }
    assert_true(most < 40000 * 150 / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_field_is_read_and_written_by_any_spelling_of_its_name),
        WORLD_TEST(text_sets_a_whole_field_or_one_axis),
        WORLD_TEST(a_bad_write_says_why_and_changes_nothing),
        WORLD_TEST(equal_text_under_another_handle_is_no_change),
        WORLD_TEST(a_method_is_called_by_name_with_checked_arguments),
        WORLD_TEST(a_method_never_runs_without_its_required_needs),
        WORLD_TEST(a_method_that_reports_an_error_fails_its_call),
        WORLD_TEST(a_link_finds_objects_that_are_made_later),
        WORLD_TEST(strings_live_while_a_field_a_name_or_an_event_holds_them),
        WORLD_TEST(text_that_changes_every_tick_does_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
