#include "fixture.h"

static tn_ref subject;

// Each marks the subject's `first` once, when its own field is set.
typedef struct {
    bool armed;
} Marker;

static void mark_subject(Marker *self, const tn_tick *tick)
{
    if (self->armed)
        tn_mark(tick->world, subject, Probe, first);
    self->armed = false;
}

typedef Marker Before, After, AtCommit;
TN_COMPONENT(Before, "", TN_UPDATE(mark_subject, .order = -1));
TN_COMPONENT(After, "", TN_UPDATE(mark_subject, .order = 1));
TN_COMPONENT(AtCommit, "", TN_COMMIT(mark_subject));

static void note_marks(Probe *self, const tn_tick *tick)
{
    (void)self;
    note("%d%d", tn_is_marked(world, tick->self, Probe, first),
         tn_is_marked(world, tick->self, Probe, second));
}

static void settle_subject(void)
{
    subject = add(make("subject"), Probe);
    run_tick();
    assert_false(tn_is_changed(world, subject));
}

TEST(a_new_component_has_every_field_marked_for_its_first_tick)
{
    subject = add(make(NULL), Probe);
    assert_true(tn_is_changed(world, subject));
    hooks[TN_PHASE_UPDATE] = note_marks;
    run_tick();
    run_tick();
    assert_journal("11 00");
}

TEST(marks_are_set_asked_and_reset_by_field_or_as_a_whole)
{
    settle_subject();
    tn_mark(world, subject, Probe, second);
    assert_true(tn_is_changed(world, subject) && tn_is_marked(world, subject, Probe, second));
    assert_false(tn_is_marked(world, subject, Probe, first));
    tn_unmark(world, subject, Probe, second);
    assert_false(tn_is_changed(world, subject));

    tn_mark_all(world, subject);
    tn_unmark(world, subject, Probe, first);
    assert_true(tn_is_marked(world, subject, Probe, second) &&
                !tn_is_marked(world, subject, Probe, first));
    tn_unmark_all(world, subject);
    assert_false(tn_is_changed(world, subject));
    assert_int_equal(count_matches((tn_query){.all = {TN_TYPE(Probe)}, .changed = true}), 0);

    tn_edit(world, subject.object, Probe, first)->first = 3;
    assert_true(tn_is_marked(world, subject, Probe, first) &&
                tn_deref(world, subject, Probe)->first == 3);
    assert_null(tn_edit(world, subject.object, Health, max));
}

TEST(every_field_up_to_the_limit_has_its_own_mark)
{
    static tn_member members[TN_MAX_FIELDS + 1];
    static char names[TN_MAX_FIELDS][8];
    for (uint32_t i = 0; i < TN_MAX_FIELDS; i++) {
        snprintf(names[i], sizeof names[i], "f%u", i);
        members[i] = (tn_member){
            TN_MEMBER_FIELD, {.field = {.name = names[i], .kind = TN_KIND_INT, .offset = 4 * i}}};
    }
    static const tn_type wide = {
        .name = "Wide", .size = 4 * TN_MAX_FIELDS, .alignment = 4, .members = members};
    use_types(&wide);
    tn_ref ref = add_component(make(NULL), &(tn_component_def){.type = &wide});
    for (size_t marked = 0; marked < TN_MAX_FIELDS; marked++) {
        run_tick();
        tn_set_field(world, ref, names[marked], TN_INT(1));
        for (size_t i = 0; i < TN_MAX_FIELDS; i++)
            assert_int_equal(tn_is_marked_at(world, ref, &wide, 4 * i), i == marked);
    }
}

TEST(a_write_by_name_marks_only_when_the_value_differs)
{
    settle_subject();
    tn_set_field(world, subject, "first", TN_INT(0));
    tn_set_field_text(world, subject, "second", " 0 ");
    assert_false(tn_is_changed(world, subject));
    tn_set_field_text(world, subject, "second", "4");
    assert_true(tn_is_marked(world, subject, Probe, second) &&
                !tn_is_marked(world, subject, Probe, first));
}

TEST(an_update_sees_each_mark_exactly_once_whenever_it_was_set)
{
    const tn_type *markers[] = {TN_TYPE(Before), TN_TYPE(After), TN_TYPE(AtCommit)};
    const char *seen[] = {"10 00 00", "00 10 00", "00 10 00"};
    use_types(markers[0], markers[1], markers[2]);
    settle_subject();
    hooks[TN_PHASE_UPDATE] = note_marks;
    for (int i = 0; i < 3; i++) {
        add_component(make(NULL), &(tn_component_def){.type = markers[i], .data = &(Marker){true}});
        for (int tick = 0; tick < 3; tick++)
            run_tick();
        assert_journal(seen[i]);
    }
    tn_mark(world, subject, Probe, second);
    run_tick();
    run_tick();
    assert_journal("01 00");
}

static void mark_the_other(Probe *self, const tn_tick *tick)
{
    self->second += tn_is_marked(world, tick->self, Probe, first);
    if (tick->number == 1)
        tn_edit(world,
                tn_find(world, TN_NO_OBJECT, *tn_name(world, tick->object) == 'a' ? "b" : "a"),
                Probe, first);
}

TEST(a_mark_from_a_component_of_the_same_type_is_not_lost)
{
    tn_ref a = add(make("a"), Probe), b = add(make("b"), Probe);
    run_tick();
    hooks[TN_PHASE_UPDATE] = mark_the_other;
    for (int tick = 0; tick < 3; tick++)
        run_tick();
    assert_int_equal(tn_deref(world, a, Probe)->second, 1);
    assert_int_equal(tn_deref(world, b, Probe)->second, 1);
}

// Marks its neighbour behind it in the same run, after that one has looked.
typedef struct {
    int32_t poked, seen;
} Chain;

TN_DECLARE(Chain);

static void chain_update(Chain *run, int count, const tn_tick *tick)
{
    for (int i = 0; i < count; i++) {
        run[i].seen += tn_is_marked(world, tn_tick_ref(tick, i), Chain, poked);
        if (i > 0 && tick->number == 1)
            tn_mark(world, tn_tick_ref(tick, i - 1), Chain, poked);
    }
}

TN_COMPONENT(Chain, "", TN_FIELD(poked, ""), TN_UPDATE(chain_update));

TEST(a_mark_on_an_earlier_member_of_the_same_run_is_not_lost)
{
    use_types(TN_TYPE(Chain));
    tn_ref first = add(make(NULL), Chain);
    add(make(NULL), Chain);
    for (int tick = 0; tick < 4; tick++)
        run_tick();
    // Once for being new, and once for the poke.
    assert_int_equal(tn_deref(world, first, Chain)->seen, 2);
}

static void carry_twice(Probe *self, const tn_tick *tick)
{
    note_marks(self, tick);
    if (self->second++ < 2)
        tn_carry(world, tick->self);
}

TEST(carried_marks_last_through_the_next_tick)
{
    settle_subject();
    hooks[TN_PHASE_UPDATE] = carry_twice;
    tn_mark(world, subject, Probe, first);
    for (int tick = 0; tick < 4; tick++)
        run_tick();
    assert_journal("10 10 10 00");
}

static void meddle(Probe *self, const tn_tick *tick)
{
    (void)self;
    tn_ref health = tn_find_component(world, tick->object, TN_TYPE(Health), NULL);
    assert_true(tn_set_field(world, health, "max", TN_FLOAT(5)));
    assert_false(tn_unmark_all(world, health) || tn_unmark(world, health, Health, max));
    expect_error("foreign-mark", "Probe", "Health");
    assert_true(tn_unmark_all(world, tick->self));
    note("%d", tn_is_marked(world, health, Health, max));
}

TEST(another_component_may_read_marks_and_write_fields_but_not_reset)
{
    add(add(make(NULL), Probe).object, Health);
    hooks[TN_PHASE_UPDATE] = meddle;
    run_tick();
    assert_journal("1");
}

TEST(only_changed_components_are_visited_enabled_or_not)
{
    tn_ref refs[300];
    for (int i = 0; i < 300; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        refs[i] = add(make(name), Probe, .disabled = i == 250);
    }
    run_tick();
    watched = ON(CHANGED);
    const int changed[] = {250, 3, 64, 3, 65};
    for (int i = 0; i < 5; i++)
        tn_mark(world, refs[changed[i]], Probe, first);
    tn_destroy(world, refs[65].object);
    run_tick();
    assert_journal("changed:p3 changed:p64 changed:p250");
    run_tick();
    assert_journal("");
}

TEST(a_mark_needs_a_described_field_of_the_right_type)
{
    use_types(TN_TYPE(Chain));
    tn_ref chain = add(make(NULL), Chain), heavy = add(make(NULL), Heavy);
    run_tick();
    assert_false(tn_mark(world, chain, Chain, seen));
    expect_error("unknown-field", "Chain");
    assert_false(tn_mark(world, chain, Health, max));
    expect_error("wrong-type", "Health");
    assert_false(tn_is_changed(world, chain));
    assert_true(tn_mark(world, heavy, Rigid, mass) &&
                tn_is_marked(world, heavy, Heavy, rigid.mass));
}

static bool redraws(void)
{
    run_tick();
    bool needed = tn_world_needs_redraw(world);
    tn_world_draw(world, &(tn_frame){0});
    return needed;
}

TEST(drawing_on_demand_needs_a_change_or_a_request)
{
    settle_subject();
    assert_true(redraws());
    assert_false(redraws());
    tn_set_field(world, subject, "first", TN_INT(0));
    tn_set_position(world, subject.object, (tn_vec3){0, 0, 0});
    assert_false(redraws());
    tn_set_field(world, subject, "first", TN_INT(1));
    assert_true(redraws());
    tn_set_enabled(world, subject, false);
    assert_true(redraws());
    tn_world_request_redraw(world);
    assert_true(redraws());
    tn_translate(world, subject.object, (tn_vec3){1, 0, 0});
    assert_true(redraws());
    // An object that has stopped may be drawn once more, at the end of its way.
    redraws();
    assert_false(redraws());
    tn_destroy(world, subject.object);
    assert_true(redraws());
    assert_false(redraws());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_new_component_has_every_field_marked_for_its_first_tick),
        WORLD_TEST(marks_are_set_asked_and_reset_by_field_or_as_a_whole),
        WORLD_TEST(every_field_up_to_the_limit_has_its_own_mark),
        WORLD_TEST(a_write_by_name_marks_only_when_the_value_differs),
        WORLD_TEST(an_update_sees_each_mark_exactly_once_whenever_it_was_set),
        WORLD_TEST(a_mark_from_a_component_of_the_same_type_is_not_lost),
        WORLD_TEST(a_mark_on_an_earlier_member_of_the_same_run_is_not_lost),
        WORLD_TEST(carried_marks_last_through_the_next_tick),
        WORLD_TEST(another_component_may_read_marks_and_write_fields_but_not_reset),
        WORLD_TEST(only_changed_components_are_visited_enabled_or_not),
        WORLD_TEST(a_mark_needs_a_described_field_of_the_right_type),
        WORLD_TEST(drawing_on_demand_needs_a_change_or_a_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
