#include "fixture.h"

typedef struct {
    int volume;
} Audio;

typedef struct {
    int slots;
} Saves;

TEST(an_interface_has_one_provider)
{
    Audio first, second;
    assert_true(tn_services_add(services, Audio, &first));
    assert_false(tn_services_add(services, Audio, &second));
    expect_error("duplicate-service", "Audio");
    assert_ptr_equal(tn_services_get(services, Audio), &first);
    assert_ptr_equal(tn_services_require(services, Audio), &first);
}

TEST(a_null_provider_is_an_error)
{
    assert_false(tn_services_add(services, Audio, (Audio *)NULL));
    expect_error("null", "Audio");
}

TEST(an_absent_service_is_null_to_get_an_error_to_require_and_nothing_to_remove)
{
    assert_null(tn_services_get(services, Saves));
    tn_services_remove(services, Saves);
    assert_no_errors(diagnostics);
    assert_null(tn_services_require(services, Saves));
    expect_error("missing-service", "Saves");
}

TEST(one_object_provides_several_interfaces_independently)
{
    union {
        Audio audio;
        Saves saves;
    } console;
    Audio replacement;
    assert_true(tn_services_add(services, Audio, &console.audio) &&
                tn_services_add(services, Saves, &console.saves));
    tn_services_remove(services, Audio);
    assert_null(tn_services_get(services, Audio));
    assert_true(tn_services_add(services, Audio, &replacement));
    assert_ptr_equal(tn_services_get(services, Audio), &replacement);
    assert_ptr_equal(tn_services_get(services, Saves), &console.saves);
}

TEST(the_container_owns_no_provider_and_survives_any_failed_allocation)
{
    for (long nth = 1; nth <= 3; nth++) {
        test_allocator own;
        tn_services *tried = tn_services_create(test_allocator_init(&own), diagnostics);
        own.fail_at = own.requests + nth;
        Audio audio = {4};
        assert_false(tn_services_add(tried, Audio, &audio));
        expect_error("out-of-memory");
        assert_null(tn_services_get(tried, Audio));
        assert_true(tn_services_add(tried, Audio, &audio));
        tn_services_destroy(tried);
        assert_all_freed(&own);
        assert_int_equal(audio.volume, 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(an_interface_has_one_provider),
        WORLD_TEST(a_null_provider_is_an_error),
        WORLD_TEST(an_absent_service_is_null_to_get_an_error_to_require_and_nothing_to_remove),
        WORLD_TEST(one_object_provides_several_interfaces_independently),
        WORLD_TEST(the_container_owns_no_provider_and_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
