// Faulty descriptions. Each must be refused with its reason, and leave the registry as it was.
#include "fixture.h"

#define FIELD(field_name, field_kind, ...)                                            \
    {                                                                                 \
        TN_MEMBER_FIELD,                                                              \
        {                                                                             \
            .field = {.name = field_name, .kind = TN_KIND_##field_kind, __VA_ARGS__ } \
        }                                                                             \
    }
#define NEED(need_name, need_kind, ...)                                            \
    {                                                                              \
        TN_MEMBER_NEED,                                                            \
        {                                                                          \
            .need = {.name = need_name, .kind = TN_NEED_##need_kind, __VA_ARGS__ } \
        }                                                                          \
    }
#define CALLBACK(...)                                       \
    {                                                       \
        TN_MEMBER_CALLBACK,                                 \
        {                                                   \
            .callback = {.function = nothing, __VA_ARGS__ } \
        }                                                   \
    }
#define METHOD(...)                                \
    {                                              \
        TN_MEMBER_METHOD,                          \
        {                                          \
            .method = {.name = "go", __VA_ARGS__ } \
        }                                          \
    }
#define BASE(type)       \
    {                    \
        TN_MEMBER_BASE,  \
        {                \
            .base = type \
        }                \
    }
#define check_members(reason, ...)               \
    check_type(reason, (tn_type){.name = "Bad",  \
                                 .size = 64,     \
                                 .alignment = 4, \
                                 .members = (tn_member[]){__VA_ARGS__, {0}}})

static void nothing(void)
{
}

static const tn_member base_members[] = {FIELD("speed", FLOAT, .was = "pace"), {0}};
static const tn_type base = {.name = "Base", .size = 4, .alignment = 4, .members = base_members};
static const tn_type large = {.name = "Large", .size = 128, .alignment = 4};
static const tn_type interface = {.name = "Interface", .is_interface = true};

static void check_type(const char *reason, tn_type type)
{
    assert_true(tn_register(registry, &base, diagnostics));
    tn_diagnostics_clear(diagnostics);
    assert_false(tn_register(registry, &type, diagnostics));
    assert_error(diagnostics, NULL, reason);
    assert_int_equal(tn_registry_count(registry), 1);
}

TEST(a_type_needs_a_name_a_size_and_an_alignment)
{
    check_type("cannot name a type", (tn_type){.size = 4, .alignment = 4});
    check_type("'a b' cannot name a type", (tn_type){.name = "a b", .size = 4, .alignment = 4});
    check_type("its size", (tn_type){.name = "Bad", .alignment = 4});
    check_type("its alignment", (tn_type){.name = "Bad", .size = 64, .alignment = 32});
    check_type("its alignment", (tn_type){.name = "Bad", .size = 6, .alignment = 4});
}

TEST(a_type_has_at_most_one_base_that_fits_inside_it)
{
    check_members("more than one base", BASE(&base), BASE(&base));
    check_members("its base is NULL", BASE(NULL));
    check_members("must start with its base", BASE(&large));
    check_members("use TN_PROVIDES", BASE(&interface));
    check_members("not an interface", {TN_MEMBER_PROVISION, {.provision = {&base, &base}}});
    check_members("without its functions",
                  {TN_MEMBER_PROVISION, {.provision = {&interface, NULL}}});
}

TEST(a_type_that_extends_itself_is_refused)
{
    tn_type loop = {.name = "Loop", .size = 4, .alignment = 4};
    loop.members = (tn_member[]){BASE(&loop), {0}};
    check_type("extends itself", loop);
}

TEST(members_lie_apart_and_inside_the_struct)
{
    check_members("Bad.a: it lies outside", FIELD("a", VEC3, .offset = 56));
    check_members("it lies outside", FIELD("a", INT, .offset = UINT32_MAX - 1));
    check_members("it lies outside", NEED("a", SIBLING, .offset = 52, .target = "T"));
    check_members("not aligned", FIELD("a", INT, .offset = 2));
    check_members("Bad.b: it shares its bytes with 'a'", FIELD("a", VEC3, .offset = 0),
                  NEED("b", SERVICE, .offset = 8, .target = "T"));
    check_members("shares its bytes with 'speed'", BASE(&base), FIELD("a", INT, .offset = 0));
}

TEST(members_of_a_sort_have_different_names)
{
    check_members("clashes with the field 'a_b'", FIELD("a_b", INT, .offset = 0),
                  FIELD("AB", INT, .offset = 4));
    check_members("clashes with the field 'speed'", BASE(&base), FIELD("pace", INT, .offset = 4));
    check_members("clashes with the field 'speed'", BASE(&base),
                  FIELD("a", INT, .offset = 4, .was = "b speed"));
    check_members("clashes with the method", METHOD(.function = nothing),
                  METHOD(.function = nothing));
    check_members("clashes with the event", {TN_MEMBER_EVENT, {.event = {.name = "hit"}}},
                  {TN_MEMBER_EVENT, {.event = {.name = "Hit"}}});
    check_members("two callbacks", CALLBACK(.phase = TN_PHASE_DRAW),
                  CALLBACK(.phase = TN_PHASE_DRAW));
}

TEST(names_that_files_and_the_world_use_are_reserved)
{
    check_members("game files use that name", FIELD("Enabled", BOOL, .offset = 0));
    check_members("'a.b' cannot name a member", FIELD("a.b", INT, .offset = 0));
    check_members("cannot name a member", FIELD(NULL, INT, .offset = 0));
    check_members("the world raises", {TN_MEMBER_EVENT, {.event = {.name = "moved"}}});
}

TEST(a_fields_options_must_suit_its_kind)
{
    check_members("it has no kind", FIELD("a", NONE, .offset = 0));
    check_members("items need a kind", FIELD("a", LIST, .item = TN_KIND_LIST));
    check_members("names of its choices", FIELD("a", ENUM, .choices = " "));
    check_members("names of its choices", FIELD("a", LIST, .item = TN_KIND_FLAGS));
    check_members("the same name", FIELD("a", ENUM, .choices = "x y X"));
    check_members(
        "more than 32 flags",
        FIELD("a", FLAGS,
              .choices = "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7"));
    check_members("must say what it is", FIELD("a", ASSET, .offset = 0));
    check_members("only for a tn_asset", FIELD("a", STRING, .asset = "model"));
    check_members("can have a range", FIELD("a", STRING, .max = 4));
    check_members("above its `max`", FIELD("a", INT, .min = 2, .max = 1));
    check_members("`uniform`", FIELD("a", FLOAT, .uniform = true));
    check_members("place its object", FIELD("a", VEC2, .places_object = true));
}

TEST(a_default_must_be_a_valid_value)
{
    check_members("its default is not valid: 0 is out of range",
                  FIELD("a", FLOAT, .min = 1, .max = 2));
    check_members("its default is not valid: expected a colour",
                  FIELD("a", COLOR, .initial_text = "reddish"));
    check_members("its default is not valid", FIELD("a", ENUM, .choices = "x y", .initial = 2));
    check_members("cannot start as 1.5", FIELD("a", INT, .initial = 1.5));
    check_members("cannot start as 1e+10", FIELD("a", INT, .initial = 1e10));
    check_members("cannot start as 1", FIELD("a", STRING, .initial = 1));
    check_members("only one of", FIELD("a", INT, .initial = 1, .initial_text = "2"));
    check_members("it starts as 'b'", FIELD("a", FLOAT, .initial_from = "b"));
    check_members("it starts as 'a'", FIELD("a", FLOAT, .initial_from = "a"));
}

TEST(needs_methods_and_callbacks_must_be_whole)
{
    check_members("what it needs", NEED("a", SIBLING, .target = ""));
    check_members("more than 4 TN_WITH", TN_WITH(A), TN_WITH(B), TN_WITH(C), TN_WITH(D),
                  TN_WITH(E));
    check_members("no function", METHOD(.function = NULL));
    check_members("a name and a kind",
                  METHOD(.function = nothing, .parameters = {{"x", TN_KIND_NONE}}));
    check_members("a gap", METHOD(.function = nothing, .parameters = {[1] = {"x", TN_KIND_INT}}));
    check_members("only an update", CALLBACK(.phase = TN_PHASE_COMMIT, .parallel = true));
    check_members("needs a phase", CALLBACK(.phase = TN_PHASE_COUNT));
    check_members("kind is unknown", {.kind = (tn_member_kind)99});
}

TEST(one_attempt_reports_every_faulty_member)
{
    check_members("Bad.a", FIELD("a", INT, .offset = 1), FIELD("b", INT, .offset = 64));
    assert_error(diagnostics, "bad-type", "Bad.b");
}

TEST(the_limit_on_fields_is_named)
{
    static tn_member members[TN_MAX_FIELDS + 2];
    static char names[TN_MAX_FIELDS + 1][8];
    for (uint32_t i = 0; i <= TN_MAX_FIELDS; i++) {
        snprintf(names[i], sizeof names[i], "f%u", i);
        members[i] = (tn_member)FIELD(names[i], BOOL, .offset = i);
    }
    check_type("more than 128 fields",
               (tn_type){.name = "Bad", .size = 200, .alignment = 1, .members = members});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REGISTRY_TEST(a_type_needs_a_name_a_size_and_an_alignment),
        REGISTRY_TEST(a_type_has_at_most_one_base_that_fits_inside_it),
        REGISTRY_TEST(a_type_that_extends_itself_is_refused),
        REGISTRY_TEST(members_lie_apart_and_inside_the_struct),
        REGISTRY_TEST(members_of_a_sort_have_different_names),
        REGISTRY_TEST(names_that_files_and_the_world_use_are_reserved),
        REGISTRY_TEST(a_fields_options_must_suit_its_kind),
        REGISTRY_TEST(a_default_must_be_a_valid_value),
        REGISTRY_TEST(needs_methods_and_callbacks_must_be_whole),
        REGISTRY_TEST(one_attempt_reports_every_faulty_member),
        REGISTRY_TEST(the_limit_on_fields_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
