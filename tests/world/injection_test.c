#include "fixture.h"

typedef struct {
    tn_ref health, body;
} AI;

static void ai_attach(AI *self, const tn_tick *tick)
{
    note("ai:%g", tn_deref(tick->world, self->health, Health)->current);
}

TN_COMPONENT(AI, "Needs siblings.",
    TN_NEEDS(health, Health),
    TN_NEEDS(body, Body, .optional = true),
    TN_ATTACH(ai_attach));

// The same need with no callback, which the world may fill in by a quicker way.
typedef struct {
    tn_ref target;
} Quiet, Shield, Rider, Passenger, Hen, Egg;

TN_COMPONENT(Quiet, "Needs a sibling.", TN_NEEDS(target, Health));
TN_COMPONENT(Shield, "Needs one by name.", TN_NEEDS(target, Health, .named = "shield"));
TN_COMPONENT(Rider, "Needs an ancestor's.", TN_NEEDS_ANCESTOR(target, Body));
TN_COMPONENT(Passenger, "May have one.", TN_NEEDS_ANCESTOR(target, Body, .optional = true));
TN_COMPONENT(Hen, "Needs an Egg.", TN_NEEDS(target, Egg));
TN_COMPONENT(Egg, "Needs a Hen.", TN_NEEDS(target, Hen));

typedef struct {
    int volume;
} Audio, Saves;

typedef struct {
    tn_object prey, pack;
} Hunter;

static void hunter_update(Hunter *self, const tn_tick *tick)
{
    note("hunts:%s", tn_name(tick->world, self->prey));
}

TN_COMPONENT(Hunter, "Needs objects.",
    TN_NEEDS_OBJECT(prey, player),
    TN_NEEDS_OBJECT(pack, pack, .optional = true),
    TN_UPDATE(hunter_update));

typedef struct {
    tn_service audio, saves;
} Speaker;

static void speaker_update(Speaker *self, const tn_tick *tick)
{
    note("%d%s", tn_use(tick->world, self->audio, Audio)->volume,
         tn_use(tick->world, self->saves, Saves) ? "+saves" : "");
}

TN_COMPONENT(Speaker, "Needs services.",
    TN_NEEDS_SERVICE(audio, Audio),
    TN_NEEDS_SERVICE(saves, Saves, .optional = true),
    TN_UPDATE(speaker_update));

#define target_of(ref) (((Quiet *)tn_deref_type(world, ref, NULL))->target)

TEST(all_needs_are_filled_in_before_anything_attaches)
{
    use_types(TN_TYPE(AI));
    tn_object wolf = make("wolf");
    tn_ref ai = add(wolf, AI), health = add(wolf, Health), body = add(wolf, Heavy);
    apply();
    assert_journal("ai:100");
    assert_same_ref(tn_deref(world, ai, AI)->health, health);
    assert_same_ref(tn_deref(world, ai, AI)->body, body);
}

TEST(a_missing_need_stops_the_object_before_any_attach_and_says_where)
{
    use_types(TN_TYPE(AI));
    watched = ON(ATTACH) | ON(DETACH);
    tn_object wolf = make("wolf");
    add(wolf, Probe);
    add(wolf, AI, .at = {"yard.xml", 12, 5, 2});
    add(make("sheep"), Probe);
    assert_false(tn_world_apply(world));
    tn_location at = assert_error(diagnostics, "missing-need", "wolf", "AI", "Health")->at;
    assert_true(strcmp(at.file, "yard.xml") == 0 && at.line == 12);
    assert_journal("attach:sheep");
    tn_diagnostics_clear(diagnostics);
}

TEST(a_missing_need_on_a_living_object_drops_only_the_newcomer)
{
    use_types(TN_TYPE(AI));
    tn_ref probe = add(make("wolf"), Probe);
    apply();
    add(probe.object, AI);
    assert_false(tn_world_apply(world));
    expect_error("missing-need", "Health");
    assert_true(tn_is_attached(world, probe));
    assert_null(tn_get(world, probe.object, AI));
}

TEST(an_ambiguous_need_lists_the_candidates)
{
    use_types(TN_TYPE(AI));
    tn_object wolf = make("wolf");
    add(wolf, Health);
    add(wolf, Rigid, .name = "torso");
    add(wolf, Heavy, .name = "head");
    add(wolf, AI);
    assert_false(tn_world_apply(world));
    expect_error("ambiguous-need", "wolf", "Rigid", "torso", "Heavy", "head");
    assert_journal("");
}

TEST(a_name_settles_a_need_in_the_type_or_on_the_component)
{
    use_types(TN_TYPE(Quiet), TN_TYPE(Shield));
    tn_object ship = make("ship");
    tn_ref hull = add(ship, Health, .name = "hull"), shield = add(ship, Health, .name = "shield");
    tn_ref by_type = add(ship, Shield), by_pick = add(ship, Quiet, .picks = "target=hull");
    apply();
    assert_same_ref(target_of(by_type), shield);
    assert_same_ref(target_of(by_pick), hull);

    tn_object raft = make("raft");
    add(raft, Health, .name = "hull");
    add(raft, Shield);
    assert_false(tn_world_apply(world));
    expect_error("missing-need", "raft", "shield");
}

static const Body stand_in_body = {NULL};
typedef Rigid StandIn;
TN_COMPONENT(StandIn, "A Body for want of another.", TN_PROVIDES(Body, &stand_in_body, .fallback = true));

TEST(a_fallback_meets_a_need_only_where_nothing_else_does)
{
    use_types(TN_TYPE(AI), TN_TYPE(StandIn));
    for (int with_other = 0; with_other <= 1; with_other++) {
        tn_object object = make(NULL);
        tn_ref ai = add(object, AI), expected = add(object, StandIn);
        add(object, Health);
        if (with_other)
            expected = add(object, Rigid);
        apply();
        assert_same_ref(tn_deref(world, ai, AI)->body, expected);
    }
}

TEST(components_may_need_each_other_and_go_with_their_object)
{
    use_types(TN_TYPE(Hen), TN_TYPE(Egg));
    tn_object coop = make("coop");
    tn_ref hen = add(coop, Hen), egg = add(coop, Egg);
    apply();
    assert_true(tn_same_ref(target_of(hen), egg) && tn_same_ref(target_of(egg), hen));
    tn_destroy(world, coop);
    apply();
    assert_int_equal(tn_object_count(world), 0);
}

TEST(injected_references_survive_growth_and_compaction)
{
    enum { COUNT = 3000 };
    use_types(TN_TYPE(Quiet));
    static tn_ref refs[COUNT];
    for (int i = 0; i < COUNT; i++) {
        tn_object object = make(NULL);
        add(object, Health, .data = &(Health){1, (float)i});
        refs[i] = add(object, Quiet);
        if (i % 3 == 2)
            tn_destroy(world, refs[i - 1].object);
        if (i % 500 == 0)
            run_tick();
    }
    run_tick();
    for (int i = 0; i < COUNT; i++)
        if (i % 3 != 1)
            assert_near(tn_deref(world, target_of(refs[i]), Health)->current, i, 0);
}

TEST(removing_what_another_requires_is_refused_and_names_the_dependant)
{
    use_types(TN_TYPE(Quiet));
    tn_object wolf = make("wolf");
    tn_ref health = add(wolf, Health), quiet = add(wolf, Quiet);
    for (int attached = 0; attached <= 1; attached++) {
        assert_false(tn_remove_component(world, health));
        expect_error("required", "Health", "Quiet", "wolf");
        apply();
        assert_true(tn_is_attached(world, health));
    }
    assert_true(tn_remove_component(world, quiet) && tn_remove_component(world, health));
    apply();
    assert_int_equal(tn_list_components(world, wolf, NULL, NULL, 0), 0);
}

TEST(a_component_that_is_leaving_meets_no_new_need)
{
    use_types(TN_TYPE(Quiet));
    tn_object wolf = make("wolf");
    add(wolf, Health);
    apply();
    add(wolf, Position);
    tn_remove(world, wolf, Health);
    add(wolf, Quiet);
    assert_false(tn_world_apply(world));
    expect_error("missing-need", "Quiet");
    assert_null(tn_get(world, wolf, Quiet));
}

TEST(an_optional_need_follows_additions_and_removals)
{
    use_types(TN_TYPE(AI));
    tn_object wolf = make("wolf");
    tn_ref ai = add(wolf, AI);
    add(wolf, Health);
    apply();
    assert_null_ref(tn_deref(world, ai, AI)->body);
    tn_ref body = add(wolf, Rigid);
    apply();
    assert_same_ref(tn_deref(world, ai, AI)->body, body);
    assert_true(tn_remove_component(world, body));
    apply();
    assert_null_ref(tn_deref(world, ai, AI)->body);
}

TEST(an_ancestor_need_takes_the_nearest_above_and_protects_it)
{
    use_types(TN_TYPE(Rider));
    tn_object ship = make("ship"), horse = make_child(ship, "horse");
    tn_object knight = make_child(make_child(horse, "saddle"), "knight");
    tn_ref rider = add(knight, Rider), ships = add(ship, Rigid), horses = add(horse, Heavy);
    add(knight, Rigid);
    apply();
    assert_same_ref(target_of(rider), horses);
    assert_false(tn_remove_component(world, horses));
    expect_error("required", "Rider", "knight");

    tn_set_parent(world, knight, ship, TN_KEEP_LOCAL);
    apply();
    assert_same_ref(target_of(rider), ships);
    tn_set_parent(world, knight, TN_NO_OBJECT, TN_KEEP_LOCAL);
    assert_false(tn_world_apply(world));
    expect_error("missing-need", "Rider", "Body");
    assert_same_object(tn_parent(world, knight), ship);
    assert_same_ref(target_of(rider), ships);
}

TEST(an_optional_ancestor_need_follows_what_is_above)
{
    use_types(TN_TYPE(Passenger));
    tn_object ship = make("ship"), cart = make_child(ship, "cart");
    tn_ref passenger = add(make_child(cart, NULL), Passenger);
    apply();
    assert_null_ref(target_of(passenger));
    tn_ref ships = add(ship, Rigid);
    apply();
    assert_same_ref(target_of(passenger), ships);
    tn_ref carts = add(cart, Rigid);
    apply();
    assert_same_ref(target_of(passenger), carts);
    tn_remove_component(world, carts);
    apply();
    assert_same_ref(target_of(passenger), ships);
    tn_set_parent(world, cart, TN_NO_OBJECT, TN_KEEP_LOCAL);
    apply();
    assert_null_ref(target_of(passenger));
}

TEST(a_named_object_is_injected_even_if_it_is_made_later)
{
    use_types(TN_TYPE(Hunter));
    tn_ref hunter = add(make("wolf"), Hunter);
    make("player");
    run_tick();
    assert_journal("hunts:player");
    assert_true(TN_IS_NULL(tn_deref(world, hunter, Hunter)->pack));
    tn_object pack = make("pack");
    apply();
    assert_same_object(tn_deref(world, hunter, Hunter)->pack, pack);
    tn_destroy(world, pack);
    apply();
    assert_true(TN_IS_NULL(tn_deref(world, hunter, Hunter)->pack));
}

TEST(a_component_rests_while_the_object_that_it_requires_is_gone)
{
    use_types(TN_TYPE(Hunter));
    add(make("wolf"), Hunter);
    tn_object player = make("player");
    apply();
    tn_destroy(world, player);
    run_tick();
    assert_journal("");
    make("player");
    run_tick();
    assert_journal("hunts:player");
}

TEST(a_missing_object_or_service_is_named)
{
    use_types(TN_TYPE(Hunter), TN_TYPE(Speaker));
    add(make("wolf"), Hunter);
    add(make("radio"), Speaker);
    assert_false(tn_world_apply(world));
    assert_error(diagnostics, "missing-need", "wolf", "Hunter", "player");
    expect_error("missing-need", "radio", "Speaker", "Audio");
}

TEST(a_service_need_follows_its_provider_and_is_never_null_in_an_update)
{
    use_types(TN_TYPE(Speaker));
    Audio quiet = {1}, loud = {11};
    Saves saves = {0};
    tn_services_add(services, Audio, &quiet);
    add(make(NULL), Speaker);
    run_tick();
    tn_services_add(services, Saves, &saves);
    run_tick();
    tn_services_remove(services, Audio);
    run_tick();
    tn_services_add(services, Audio, &loud);
    tn_services_remove(services, Saves);
    run_tick();
    assert_journal("1 1+saves 11");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(all_needs_are_filled_in_before_anything_attaches),
        WORLD_TEST(a_missing_need_stops_the_object_before_any_attach_and_says_where),
        WORLD_TEST(a_missing_need_on_a_living_object_drops_only_the_newcomer),
        WORLD_TEST(an_ambiguous_need_lists_the_candidates),
        WORLD_TEST(a_name_settles_a_need_in_the_type_or_on_the_component),
        WORLD_TEST(a_fallback_meets_a_need_only_where_nothing_else_does),
        WORLD_TEST(components_may_need_each_other_and_go_with_their_object),
        WORLD_TEST(injected_references_survive_growth_and_compaction),
        WORLD_TEST(removing_what_another_requires_is_refused_and_names_the_dependant),
        WORLD_TEST(a_component_that_is_leaving_meets_no_new_need),
        WORLD_TEST(an_optional_need_follows_additions_and_removals),
        WORLD_TEST(an_ancestor_need_takes_the_nearest_above_and_protects_it),
        WORLD_TEST(an_optional_ancestor_need_follows_what_is_above),
        WORLD_TEST(a_named_object_is_injected_even_if_it_is_made_later),
        WORLD_TEST(a_component_rests_while_the_object_that_it_requires_is_gone),
        WORLD_TEST(a_missing_object_or_service_is_named),
        WORLD_TEST(a_service_need_follows_its_provider_and_is_never_null_in_an_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
