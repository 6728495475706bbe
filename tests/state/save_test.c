// Nothing is lost: not to a bad file, a kill, a full disk or a want of memory.
#include "edition.h"
#include "turmoil.h"

#include "state/save.h"
#include "state/state.h"
#include "support/files.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// tests/state/format-1.save holds these types, so they must stay as they are.
typedef struct Chest {
    bool open;
    int32_t coins, metal;
    uint32_t sides;
    float weight;
    tn_vec2 size;
    tn_vec3 slot;
    tn_euler lid;
    tn_color tint;
    tn_string owner;
    tn_asset model;
    tn_type_name loot;
    tn_object key;
    tn_list notes;
    int32_t knocks;
} Chest;

static void chest_knocked(Chest *self, const tn_tick *tick, const tn_event *event)
{
    (void)tick;
    self->knocks += event->value.as.integer;
}

TN_COMPONENT(Chest, "",
    TN_FIELD(open, ""), TN_FIELD(coins, ""), TN_ENUM(metal, "tin gold", ""),
    TN_FLAGS(sides, "top left", ""), TN_FIELD(weight, ""), TN_FIELD(size, ""), TN_FIELD(slot, ""),
    TN_FIELD(lid, ""), TN_FIELD(tint, ""), TN_FIELD(owner, ""), TN_FIELD(model, "", .asset = "model"),
    TN_FIELD(loot, ""), TN_FIELD(key, ""), TN_LIST(notes, TN_KIND_STRING, ""),
    TN_FIELD(knocks, "", .storage = TN_RUNTIME),
    TN_EVENT(knocked, "", .carries = TN_KIND_INT), TN_ON(knocked, chest_knocked));

typedef struct Lock {
    int32_t code;
} Lock;

TN_COMPONENT(Lock, "", TN_FIELD(code, ""));

static const tn_system_type vault = {"Vault", .size = sizeof(Lock), .state = TN_TYPE(Lock)};

static edition open_with_chest(const char *coins)
{
    edition e = open_edition(TN_TYPE(Chest));
    add_object(e, "chest", Chest, "coins", coins);
    tn_game_tick(e.game);
    return e;
}

static int32_t coins_of(edition e)
{
    return tn_get(world_of(e), named(e, "chest"), Chest)->coins;
}

// A value of every kind, and one of everything that can be waiting.
static edition open_fixture_game(void)
{
    edition e = open_edition(TN_TYPE(Chest));
    tn_world *world = world_of(e);
    tn_register_system(e.game, &vault);
    ((Lock *)tn_system_state(tn_systems_add_new(tn_game_systems(e.game), &vault)))->code = 1234;
    tn_object key = add_object(e, "key", Chest, "coins", "1");
    tn_object rubbish = add_object(e, "rubbish", Chest, "coins", "2");
    tn_object chest = add_object(
        e, "chest", Chest, "open", "true", "coins", "-7", "metal", "gold", "sides", "left",
        "weight", "0.1", "size", "1 2", "slot", "3 4 5", "lid", "0 90 0", "tint", "gold", "owner",
        "Zoë", "model", "art/chest.glb", "loot", "coin", "key", "key", "notes", "one; two");
    tn_set_velocity(world, chest, (tn_vec3){0, -2, 0});
    tn_set_scale(world, chest, (tn_vec3){2, 2, 2});
    tn_random(world);
    tn_game_tick(e.game);
    tn_translate(world, chest, (tn_vec3){1, 0, 0});
    tn_set_parent(world, key, chest, TN_KEEP_WORLD);
    tn_destroy(world, rubbish);
    tn_raise(world, tn_find_component(world, chest, TN_TYPE(Chest), NULL), "knocked", key,
             TN_INT(3));
    add_object(e, "unborn", Chest, "coins", "3");
    assert_no_errors(e.diagnostics);
    return e;
}

TEST(a_save_of_format_1_still_loads_and_goes_on)
{
    const char *path = TEST_SOURCE_DIR "/tests/state/format-1.save";
    edition made = open_fixture_game(), loaded = open_edition(TN_TYPE(Chest));
    tn_register_system(loaded.game, &vault);
    assert_true(tn_game_load(loaded.game, path));
    assert_int_equal(tn_diagnostics_count(loaded.diagnostics), 0);
    for (int tick = 0; tick < 2; tick++) {
        assert_int_equal(tn_state_hash(loaded.game), tn_state_hash(made.game));
        assert_true(tn_game_tick(made.game) && tn_game_tick(loaded.game));
    }
    assert_int_equal(tn_get(world_of(loaded), named(loaded, "chest"), Chest)->knocks, 3);
    assert_false(TN_IS_NULL(named(loaded, "chest/key")));
    tn_game_destroy(made.game);
    tn_game_destroy(loaded.game);
}

static void assert_refused(edition e, const void *bytes, size_t size, const char *code,
                           const char *reason)
{
    uint64_t hash = tn_state_hash(e.game);
    const tn_world *world = world_of(e);
    assert_false(tn_game_load_bytes(e.game, bytes, size, "'it'"));
    assert_error(e.diagnostics, code, "cannot load 'it'", reason);
    assert_true(tn_state_hash(e.game) == hash && world_of(e) == world);
    tn_diagnostics_clear(e.diagnostics);
}

TEST(a_save_that_is_cut_off_damaged_newer_or_foreign_is_refused_and_changes_nothing)
{
    edition source = open_fixture_game(), e = open_with_chest("5");
    tn_writer save = {0};
    assert_true(tn_game_save_bytes(source.game, &save));
    assert_refused(e, NULL, 0, "damaged-save", "it is empty");
    assert_refused(e, "<game/>", 7, "foreign-save", "it is not a save");
    for (size_t size = 1; size < save.size; size++)
        assert_refused(e, save.bytes, size, "damaged-save", "it is cut off");
    for (size_t i = 0; i < save.size; i++) {
        save.bytes[i] ^= (unsigned char)(1 << i % 8);
        assert_refused(e, save.bytes, save.size, i < 8 ? "foreign-save" : "damaged-save", "");
        save.bytes[i] ^= (unsigned char)(1 << i % 8);
    }
    tn_game_configure(e.game)->name = "Other";
    assert_refused(e, save.bytes, save.size, "foreign-save", "from the game 'Test', not 'Other'");
    save.bytes[16]++;
    tn_put_checksum(save.bytes, save.size);
    assert_refused(e, save.bytes, save.size, "newer-save", "it is in format 2");
    tn_writer_free(&save);
    tn_game_destroy(source.game);
    tn_game_destroy(e.game);
}

TEST(a_payload_with_any_byte_wrong_is_refused_or_gives_a_game_that_runs)
{
    edition source = open_fixture_game(), e = open_with_chest("5");
    tn_register_system(e.game, &vault);
    tn_writer payload = {0};
    tn_write_payload(source.game, &payload);
    int refusals = 0;
    for (size_t i = 0; i < payload.size * 3; i++) {
        static const unsigned char changes[] = {0x01, 0x0e, 0xff};
        payload.bytes[i / 3] ^= changes[i % 3];
        uint64_t hash = tn_state_hash(e.game);
        bool loaded = tn_load_payload(e.game, payload.bytes, payload.size, "it", NULL);
        assert_true(loaded || tn_state_hash(e.game) == hash);
        refusals += !loaded;
        tn_game_tick(e.game);
        tn_diagnostics_clear(e.diagnostics);
        payload.bytes[i / 3] ^= changes[i % 3];
    }
    assert_true(refusals > 100);
    for (size_t size = 0; size < payload.size; size++)
        assert_false(tn_load_payload(e.game, payload.bytes, size, "it", NULL));
    tn_writer_free(&payload);
    tn_game_destroy(source.game);
    tn_game_destroy(e.game);
}

static void *create_moody(tn_world *world)
{
    return world;
}

static void save_moody(void *state, tn_writer *out)
{
    (void)state;
    tn_write_text(out, "mood");
}

static bool refuse_saves(void *state, tn_reader *in)
{
    (void)state;
    return !in->lasting;
}

TEST(a_save_that_a_subsystem_refuses_changes_nothing_even_on_the_background_screen)
{
    static const tn_subsystem moody = {"moody", create_moody, .save = save_moody,
                                       .restore = refuse_saves};
    edition old = open_with_chest("1"), e = open_with_chest("5");
    tn_world *background = tn_screen_world(tn_background_screen(e.game));
    tn_world_subsystem(tn_screen_world(tn_background_screen(old.game)), &moody);
    tn_world_subsystem(background, &moody);
    tn_add(background, tn_create(background, NULL), Chest)->coins = 9;
    uint64_t hash = tn_state_hash(e.game);
    assert_false(hand_over(old, e));
    assert_error(e.diagnostics, "bad-save", "'moody'");
    assert_int_equal(tn_state_hash(e.game), hash);
    tn_game_destroy(e.game);
}

static void die(int number)
{
    (void)number;
    raise(SIGKILL);
}

// Saves in a child whose files may grow to `room` bytes, and gives how that ended. At the limit a
// write fails as it does on a full disk, or the child is killed.
static int save_within(edition e, const char *path, size_t room, bool killed)
{
    pid_t child = fork();
    if (!child) {
        signal(SIGXFSZ, killed ? die : SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, room});
        bool saved = tn_game_save(e.game, path);
        const tn_diagnostic *error = tn_diagnostics_at(e.diagnostics, 0);
        _exit(saved ? 0 : error && strcmp(error->code, "cannot-write") == 0 ? 1 : 2);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

static void interrupt_saves(bool killed)
{
    const char *folder = test_folder(), *path = test_path(folder, "a.save");
    edition old = open_with_chest("1"), later = open_with_chest("2");
    tn_writer save = {0};
    assert_true(tn_game_save(old.game, path) && tn_game_save_bytes(later.game, &save));
    const size_t rooms[] = {0, 1, 40, save.size / 2, save.size - 1};
    for (size_t i = 0; i < TN_COUNT_OF(rooms); i++) {
        assert_int_equal(save_within(later, path, rooms[i], killed), killed ? -SIGKILL : 1);
        assert_true(tn_game_load(old.game, path));
        assert_int_equal(coins_of(old), 1);
    }
    glob_t files;
    assert_int_equal(glob(test_path(folder, "*"), 0, NULL, &files), 0);
    assert_true(killed || files.gl_pathc == 1);
    globfree(&files);

    assert_int_equal(save_within(later, path, save.size, killed), 0);
    assert_true(tn_game_load(old.game, path));
    assert_int_equal(coins_of(old), 2);
    tn_writer_free(&save);
    tn_game_destroy(old.game);
    tn_game_destroy(later.game);
}

TEST(a_kill_in_the_middle_of_a_save_leaves_the_old_one_whole)
{
    interrupt_saves(true);
}

TEST(a_disk_that_fills_leaves_the_old_save_whole_and_no_other_file)
{
    interrupt_saves(false);
}

TEST(a_save_to_a_full_device_or_a_missing_folder_says_why)
{
    edition e = open_with_chest("1");
    assert_false(tn_game_save(e.game, test_path(test_folder(), "no/such.save")));
    assert_error(e.diagnostics, "cannot-write", "such.save", "No such file");
    assert_false(tn_game_load(e.game, test_path(test_folder(), "absent.save")));
    assert_error(e.diagnostics, "missing-file", "absent.save");
    if (access("/dev/full", W_OK) == 0) {
        assert_false(tn_game_save(e.game, "/dev/full"));
        assert_error(e.diagnostics, "cannot-write", "No space left");
    }
    tn_game_destroy(e.game);
}

TEST(a_load_that_runs_out_of_memory_says_so_and_leaves_a_game_that_runs)
{
    turmoil t;
    tn_writer save = {0};
    start_turmoil(&t, 1);
    for (int i = 0; i < 20; i++)
        tick_turmoil(&t);
    uint64_t hash = tn_state_hash(t.game);
    assert_true(tn_game_save_bytes(t.game, &save));
    for (long request = 1, refused = -1; refused != t.heap.refused; request += 1 + request / 30) {
        refused = t.heap.refused;
        t.heap.fail_at = t.heap.requests + request;
        bool loaded = tn_game_load_bytes(t.game, save.bytes, save.size, NULL);
        t.heap.fail_at = 0;
        if (loaded)
            assert_int_equal(tn_state_hash(t.game), hash);
        else
            assert_error(tn_game_diagnostics(t.game), "out-of-memory");
        tick_turmoil(&t);
    }
    tn_writer_free(&save);
    stop_turmoil(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_of_format_1_still_loads_and_goes_on),
        cmocka_unit_test(
            a_save_that_is_cut_off_damaged_newer_or_foreign_is_refused_and_changes_nothing),
        cmocka_unit_test(a_payload_with_any_byte_wrong_is_refused_or_gives_a_game_that_runs),
        cmocka_unit_test(
            a_save_that_a_subsystem_refuses_changes_nothing_even_on_the_background_screen),
        cmocka_unit_test(a_kill_in_the_middle_of_a_save_leaves_the_old_one_whole),
        cmocka_unit_test(a_disk_that_fills_leaves_the_old_save_whole_and_no_other_file),
        cmocka_unit_test(a_save_to_a_full_device_or_a_missing_folder_says_why),
        cmocka_unit_test(a_load_that_runs_out_of_memory_says_so_and_leaves_a_game_that_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
