#include "edition.h"

#include "base/text.h"
#include "state/save.h"
#include "support/files.h"

#include <stdlib.h>
#include <unistd.h>

// Counts its ticks. At `save_at` it asks for a save, and at `load_at` for a load.
typedef struct Clerk {
    int32_t count, save_at, load_at;
} Clerk;

static void clerk_update(Clerk *self, const tn_tick *tick)
{
    if (self->count == self->save_at)
        assert_true(tn_save_slot(tn_game_of(tick->world), "auto"));
    if (self->count == self->load_at)
        assert_true(tn_load_slot(tn_game_of(tick->world), "auto"));
    self->count++;
}

TN_COMPONENT(Clerk, "", TN_FIELD(count, ""), TN_FIELD(save_at, ""), TN_FIELD(load_at, ""),
    TN_UPDATE(clerk_update));

static int32_t count_after(edition e, int ticks)
{
    while (ticks-- > 0)
        tn_game_tick(e.game);
    assert_no_errors(e.diagnostics);
    return tn_get(world_of(e), named(e, "clerk"), Clerk)->count;
}

static void add_name(void *names, const char *slot)
{
    tn_text_printf(names, "%s;", slot);
}

static void assert_slots(edition e, const char *expected)
{
    tn_text names = {0};
    assert_true(tn_list_slots(e.game, add_name, &names));
    assert_string_equal(tn_text_get(&names), expected);
    tn_text_free(&names);
}

TEST(a_slot_that_is_asked_for_in_a_callback_is_served_at_the_end_of_the_tick)
{
    edition e = open_edition(TN_TYPE(Clerk));
    tn_open_slots_in_memory(e.game);
    add_object(e, "clerk", Clerk, "save_at", "1", "load_at", "4");
    assert_int_equal(count_after(e, 4), 4);
    assert_int_equal(count_after(e, 1), 2);
    assert_int_equal(tn_game_clock(e.game)->ticks, 2);
    tn_game_destroy(e.game);
}

TEST(a_world_that_the_program_ticks_by_itself_is_not_replaced_under_its_callback)
{
    edition e = open_edition(TN_TYPE(Clerk));
    tn_open_slots_in_memory(e.game);
    add_object(e, "clerk", Clerk, "save_at", "-1", "load_at", "0");
    assert_true(tn_save_slot(e.game, "auto") && tn_world_tick(world_of(e), (tn_step){.dt = 1}));
    assert_int_equal(count_after(e, 0), 1);
    assert_int_equal(count_after(e, 1), 0);
    tn_game_destroy(e.game);
}

TEST(ticks_that_the_history_runs_again_write_no_slot)
{
    edition e = open_edition(TN_TYPE(Clerk));
    tn_history_def history = tn_default_history_def();
    assert_true(tn_open_slots_in_memory(e.game) && tn_game_keep_history(e.game, &history));
    add_object(e, "clerk", Clerk, "save_at", "1", "load_at", "-1");
    count_after(e, 5);
    assert_true(tn_has_slot(e.game, "auto") && tn_delete_slot(e.game, "auto"));
    assert_true(tn_game_seek(e.game, 3));
    assert_int_equal(count_after(e, 1), 4);
    assert_false(tn_has_slot(e.game, "auto"));
    tn_game_destroy(e.game);
}

TEST(slots_are_listed_by_name_replaced_and_deleted_in_a_folder_as_in_memory)
{
    const char *folder = test_path(test_folder(), "made/when/needed");
    for (int on_disk = 0; on_disk < 2; on_disk++) {
        edition e = open_edition(TN_TYPE(Clerk));
        assert_true(on_disk ? tn_open_slots(e.game, folder) : tn_open_slots_in_memory(e.game));
        add_object(e, "clerk", Clerk, "save_at", "-1", "load_at", "-1");
        assert_slots(e, "");
        assert_true(tn_save_slot(e.game, "b") && tn_save_slot(e.game, "Zoë 2"));
        count_after(e, 3);
        assert_true(tn_save_slot(e.game, "b") && tn_save_slot(e.game, "a"));
        if (on_disk)
            test_write(folder, "b.save.17-0.tmp", "left by a kill");
        assert_slots(e, "Zoë 2;a;b;");

        assert_true(tn_load_slot(e.game, "Zoë 2") && count_after(e, 0) == 0);
        assert_true(tn_load_slot(e.game, "b") && count_after(e, 0) == 3);
        assert_true(tn_delete_slot(e.game, "a") && tn_delete_slot(e.game, "a"));
        assert_slots(e, "Zoë 2;b;");
        assert_false(tn_load_slot(e.game, "a"));
        assert_warning(e.diagnostics, "empty-slot", "slot 'a'");
        assert_no_errors(e.diagnostics);
        tn_game_destroy(e.game);
    }
}

TEST(a_name_that_could_leave_the_folder_is_refused)
{
    edition e = open_edition(NULL);
    assert_false(tn_save_slot(e.game, "early"));
    assert_error(e.diagnostics, "no-slots");
    tn_open_slots(e.game, test_folder());
    char long_name[TN_MAX_SLOT_NAME + 2] = {0};
    const char *const names[] = {"",     "../a", "a/b",
                                 "a\\b", ".",    "a\n",
                                 "\xff", NULL,   memset(long_name, 'x', TN_MAX_SLOT_NAME + 1)};
    for (size_t i = 0; i < TN_COUNT_OF(names); i++) {
        tn_diagnostics_clear(e.diagnostics);
        assert_false(tn_save_slot(e.game, names[i]) || tn_delete_slot(e.game, names[i]));
        assert_error(e.diagnostics, "bad-name");
    }
    assert_true(tn_save_slot(e.game, long_name + 1));
    tn_game_destroy(e.game);
}

static void assert_saves_to(const char *name, const char *folder, const char *file)
{
    edition e = open_edition(NULL);
    tn_game_configure(e.game)->name = name;
    assert_true(tn_open_slots(e.game, NULL) && tn_save_slot(e.game, "a"));
    assert_int_equal(access(test_path(folder, file), R_OK), 0);
    tn_game_destroy(e.game);
}

TEST(slots_lie_in_the_users_data_folder_under_the_games_name)
{
    const char *home = test_folder(), *data = test_folder();
    setenv("HOME", home, 1);
    setenv("XDG_DATA_HOME", data, 1);
    assert_saves_to("My Game", data, "tenon/My Game/saves/a.save");
    assert_saves_to("../up", data, "tenon/%2E.%2Fup/saves/a.save");
    unsetenv("XDG_DATA_HOME");
    assert_saves_to("My Game", home, ".local/share/tenon/My Game/saves/a.save");

    unsetenv("HOME");
    edition e = open_edition(NULL);
    assert_true(tn_open_slots(e.game, NULL));
    assert_false(tn_save_slot(e.game, "a"));
    assert_error(e.diagnostics, "no-slots", "HOME");
    tn_game_destroy(e.game);
}

static bool note_write(void *size_written, const char *slot, const void *bytes, size_t size)
{
    assert_string_equal(slot, "cloud");
    assert_true(tn_is_save(bytes, size));
    *(size_t *)size_written = size;
    return true;
}

TEST(a_game_can_provide_the_service_itself)
{
    edition e = open_edition(NULL);
    size_t size = 0;
    tn_saves own = {.write = note_write, .context = &size};
    const char *folder = test_path(test_folder(), "unused");
    tn_services_add(tn_game_services(e.game), tn_saves, &own);
    assert_true(tn_open_slots(e.game, folder) && tn_save_slot(e.game, "cloud"));
    assert_true(size > 0 && access(folder, F_OK) != 0);
    tn_game_destroy(e.game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slot_that_is_asked_for_in_a_callback_is_served_at_the_end_of_the_tick),
        cmocka_unit_test(
            a_world_that_the_program_ticks_by_itself_is_not_replaced_under_its_callback),
        cmocka_unit_test(ticks_that_the_history_runs_again_write_no_slot),
        cmocka_unit_test(slots_are_listed_by_name_replaced_and_deleted_in_a_folder_as_in_memory),
        cmocka_unit_test(a_name_that_could_leave_the_folder_is_refused),
        cmocka_unit_test(slots_lie_in_the_users_data_folder_under_the_games_name),
        cmocka_unit_test(a_game_can_provide_the_service_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
