#include "fixture.h"

typedef struct {
    int sides;
} Solid;

TN_INTERFACE(Solid, "Solid", "Takes up room.");

typedef struct {
    float max, current;
    tn_vec3 size;
    tn_color tint;
    int32_t mood;
    bool awake;
    tn_string motto;
    tn_list stops;
    tn_ref friend;
    int hidden;
} Animal;

static void animal_speak(Animal *self, tn_call *call)
{
    (void)self, (void)call;
}

static void animal_step(Animal *self, const tn_tick *tick)
{
    (void)self, (void)tick;
}

static const Solid animal_solid = {1}, dog_solid = {2};

TN_COMPONENT(Animal, "Lives.",
    TN_FIELD(max, "Most.", .initial = 100, .min = 1, .unit = "points", .was = "limit top"),
    TN_FIELD(current, "Now.", .initial_from = "max", .storage = TN_RUNTIME),
    TN_FIELD(size, "Extent.", .initial = 2, .uniform = true),
    TN_FIELD(tint, "Fur.", .initial_text = "red"),
    TN_ENUM(mood, "calm cross", "Temper.", .initial_text = "cross"),
    TN_FIELD(awake, "Not asleep.", .initial = true),
    TN_FIELD(motto, "Says.", .initial_text = "hello", .asset = "action"),
    TN_LIST(stops, TN_KIND_INT, "Visits.", .initial_text = "4 5"),
    TN_NEEDS(friend, Animal, .optional = true),
    TN_METHOD(speak, animal_speak, "Speaks."),
    TN_METHOD(sleep, animal_speak, "Sleeps."),
    TN_EVENT(woke_up, "It woke."),
    TN_PROVIDES(Solid, &animal_solid),
    TN_UPDATE(animal_step),
    TN_COMMIT(animal_step));

typedef struct {
    Animal animal;
    int32_t tricks;
} Dog;

static void dog_speak(Dog *self, tn_call *call)
{
    (void)call;
    self->tricks++;
}

static void dog_update(Dog *run, int count, const tn_tick *tick)
{
    (void)run, (void)count, (void)tick;
}

TN_COMPONENT(Dog, "Barks.",
    TN_FIELD(tricks, "Learnt.", .initial = 3),
    TN_EXTENDS(Animal),
    TN_METHOD(speak, dog_speak, "Barks."),
    TN_PROVIDES(Solid, &dog_solid),
    TN_UPDATE(dog_update, .order = 5));

static const tn_type_info *registered(const tn_type *type)
{
    tn_register(registry, type, diagnostics);
    assert_no_errors(diagnostics);
    return tn_registry_info(registry, type);
}

TEST(a_type_is_found_by_name_id_and_address)
{
    const tn_type_info *dog = registered(TN_TYPE(Dog));
    assert_string_equal(dog->type->help, "Barks.");
    assert_int_equal(dog->type->size, sizeof(Dog));
    assert_ptr_equal(tn_registry_find(registry, "d_o-G"), dog);
    assert_ptr_equal(tn_registry_at(registry, dog->id), dog);
    assert_null(tn_registry_find(registry, "Cat"));
    assert_null(tn_registry_find(registry, NULL));
    assert_null(tn_registry_at(registry, -1));
    assert_null(tn_registry_at(registry, 3));
    assert_null(tn_registry_info(registry, NULL));
}

TEST(bases_and_interfaces_are_registered_first_and_once)
{
    registered(TN_TYPE(Dog));
    registered(TN_TYPE(Animal));
    assert_int_equal(tn_registry_count(registry), 3);
    assert_ptr_equal(tn_registry_at(registry, 0)->type, TN_TYPE(Solid));
    assert_ptr_equal(tn_registry_at(registry, 1)->type, TN_TYPE(Animal));
}

TEST(defaults_come_from_the_description)
{
    const Dog *dog = registered(TN_TYPE(Dog))->defaults;
    assert_int_equal(dog->tricks, 3);
    assert_near(dog->animal.max, 100, 0);
    assert_true(isnan(dog->animal.current));
    assert_vec3_near(dog->animal.size, 2, 2, 2, 0);
    assert_memory_equal(&dog->animal.tint, (&(tn_color){1, 0, 0, 1}), sizeof(tn_color));
    assert_true(dog->animal.mood == 1 && dog->animal.awake && dog->animal.hidden == 0);
    assert_string_equal(tn_constant_text(registry, dog->animal.motto), "hello");
    int count;
    const int32_t *stops = tn_constant_items(registry, dog->animal.stops, &count);
    assert_true(count == 2 && stops[0] == 4 && stops[1] == 5);
}

TEST(a_field_is_found_by_its_name_or_a_former_one)
{
    const tn_type_info *animal = registered(TN_TYPE(Animal));
    const tn_field *max = tn_type_field(animal, "MAX");
    assert_true(max->kind == TN_KIND_FLOAT && max->offset == offsetof(Animal, max) &&
                max->min == 1);
    assert_string_equal(max->unit, "points");
    assert_ptr_equal(tn_type_field(animal, "Top"), max);
    assert_int_equal(tn_type_field(animal, "current")->storage, TN_RUNTIME);
    assert_null(tn_type_field(animal, "hidden"));
}

TEST(a_derived_type_inherits_with_the_bases_members_first)
{
    const tn_type_info *dog = registered(TN_TYPE(Dog));
    assert_int_equal(dog->field_count, 9);
    assert_string_equal(dog->fields[0].name, "max");
    assert_string_equal(dog->fields[8].name, "tricks");
    assert_string_equal(tn_type_need(dog, "friend")->target, "Animal");
    assert_non_null(tn_type_event(dog, "WokeUp"));
    assert_true(tn_type_method(dog, "sleep")->function == (tn_function)animal_speak);
    assert_true(dog->callbacks[TN_PHASE_COMMIT].function == (tn_function)animal_step);
    assert_true(dog->callbacks[TN_PHASE_DRAW].function == NULL);
}

TEST(a_derived_type_replaces_methods_callbacks_and_interfaces)
{
    const tn_type_info *dog = registered(TN_TYPE(Dog));
    assert_int_equal(dog->method_count, 2);
    assert_true(tn_type_method(dog, "speak")->function == (tn_function)dog_speak);
    assert_true(tn_type_method(dog->base, "speak")->function == (tn_function)animal_speak);
    assert_true(dog->callbacks[TN_PHASE_UPDATE].takes_run &&
                dog->callbacks[TN_PHASE_UPDATE].order == 5);
    assert_int_equal(dog->provision_count, 1);
    assert_ptr_equal(dog->provisions[0].functions, &dog_solid);
}

TEST(a_type_is_its_bases_and_its_interfaces)
{
    const tn_type_info *dog = registered(TN_TYPE(Dog));
    assert_true(tn_type_is(dog, TN_TYPE(Dog)) && tn_type_is(dog, TN_TYPE(Animal)) &&
                tn_type_is(dog, TN_TYPE(Solid)));
    assert_false(tn_type_is(dog->base, TN_TYPE(Dog)));
    assert_false(tn_type_is(dog, NULL));
    assert_false(tn_type_is(NULL, TN_TYPE(Dog)));
}

TEST(types_can_be_described_at_run_time)
{
    enum { COUNT = 300 };
    static tn_type types[COUNT];
    static char names[COUNT][16];
    static const tn_member members[] = {
        {TN_MEMBER_FIELD, {.field = {.name = "rate", .kind = TN_KIND_FLOAT, .initial = -2}}}, {0}};
    for (int i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "Made%d", i);
        types[i] = (tn_type){.name = names[i], .size = 4, .alignment = 4, .members = members};
        assert_near(*(const float *)registered(&types[i])->defaults, -2, 0);
    }
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(tn_registry_info(registry, &types[i])->id, i);
        assert_int_equal(tn_registry_find(registry, names[i])->id, i);
    }
}

TEST(a_clash_of_names_is_an_error_that_shows_both)
{
    registered(TN_TYPE(Dog));
    const tn_type other = {.name = "DOG", .size = 4, .alignment = 4, .file = "pets.c", .line = 7};
    assert_false(tn_register(registry, &other, diagnostics));
    assert_int_equal(assert_error(diagnostics, "name-clash", "'DOG'", "'Dog'")->at.line, 7);
    assert_contains(assert_note(diagnostics, "declared here")->at.file, "registry_test.c");
    assert_null(tn_registry_info(registry, &other));
}

TEST(null_arguments_are_errors)
{
    assert_false(tn_register(registry, NULL, diagnostics));
    assert_false(tn_register(NULL, TN_TYPE(Dog), diagnostics));
    assert_int_equal(tn_diagnostics_errors(diagnostics), 2);
}

TEST(registering_can_be_tried_again_after_any_failed_allocation)
{
    for (long fail_at = 2;; fail_at++) {
        test_allocator own;
        tn_registry *tried = tn_registry_create(test_allocator_init(&own));
        own.fail_at = fail_at;
        tn_diagnostics_clear(diagnostics);
        bool ok = tn_register(tried, TN_TYPE(Dog), diagnostics);
        assert_int_equal(ok, own.refused == 0);
        if (own.refused)
            assert_error(diagnostics, "out-of-memory");
        own.fail_at = 0;
        assert_true(tn_register(tried, TN_TYPE(Dog), diagnostics));
        const Dog *dog = tn_registry_find(tried, "dog")->defaults;
        assert_string_equal(tn_constant_text(tried, dog->animal.motto), "hello");
        tn_registry_destroy(tried);
        assert_all_freed(&own);
        if (!own.refused)
            break;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REGISTRY_TEST(a_type_is_found_by_name_id_and_address),
        REGISTRY_TEST(bases_and_interfaces_are_registered_first_and_once),
        REGISTRY_TEST(defaults_come_from_the_description),
        REGISTRY_TEST(a_field_is_found_by_its_name_or_a_former_one),
        REGISTRY_TEST(a_derived_type_inherits_with_the_bases_members_first),
        REGISTRY_TEST(a_derived_type_replaces_methods_callbacks_and_interfaces),
        REGISTRY_TEST(a_type_is_its_bases_and_its_interfaces),
        REGISTRY_TEST(types_can_be_described_at_run_time),
        REGISTRY_TEST(a_clash_of_names_is_an_error_that_shows_both),
        REGISTRY_TEST(null_arguments_are_errors),
        REGISTRY_TEST(registering_can_be_tried_again_after_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
