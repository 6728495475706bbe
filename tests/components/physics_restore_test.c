// Snapshots and saves of a yard in which everything is going on at once.
#include "cart.h"
#include "physics/restore.h"
#include "stage.h"
#include "support/test.h"

#include <tenon/change.h>
#include <tenon/components/physics.h>
#include <tenon/event.h>
#include <tenon/save.h>
#include <tenon/snapshot.h>

#include <stdlib.h>

#define LINK(name, at, joint)               \
    "<object name='" name "' position='" at \
    "'><Collider size='0.5'/><DynamicPhysics/><Joint " joint "/></object>"

static const char yard[] = "<object name='ground'><Terrain size='200 1 200'/><TerrainPhysics/></object>" CART(
    "position='0 0.7 0'", "needs_driver='true' use_range='9' speed='4'")
    FARMER(
        "3 1 0") "<object name='wolf' position='-6 1 3'><Collider shape='capsule' size='1 2 1'/><DynamicPhysics mass='40'/><Health/><AI wander='5' tag='player' sight='5'/></object>"
                 "<object position='9 0.2 0'><Collider size='3 0.4 3'/><Physics/><Mover velocity='0.2 0 0' spin='0 20 0'/></object>"
                 "<object name='zone' position='9 1 0'><Collider size='4' sensor='true'/></object>"
                 "<object name='gem' position='9 30 0'><Collider model='gem.obj'/><Collider offset='1 0 0'/><DynamicPhysics spin='40 9 0'/></object>" LINK(
                     "a", "-9 6 0", "kind='hinge' anchor='1 0 0' axis='0 0 1' min='-120' max='20'")
                     LINK("b", "-10 6 0", "kind='ball' other='a' anchor='0.5 0 0'")
                         LINK("c", "-11 6 0", "kind='rope' other='b' break_force='60'")
                             LINK("d", "-11 6 1", "kind='fixed' other='c'")
                                 LINK("e", "-9 4 4", "kind='slider' spring='1' damping='0.02'")
                                     LINK("f", "-9 4 8",
                                          "kind='ball' anchor='1 0 0' axis='1 0 0' max='60'");

typedef struct run {
    stage *stage;
    uint64_t events; // A hash of the contact events since it was last cleared.
} run;

static void note(void *context, const tn_tick *tick, const tn_event *event)
{
    (void)tick;
    uint64_t *hash = context;
    *hash = ((*hash * 1009 + event->source.object.index) * 1009 + event->other.index) * 31 +
            (uint64_t)*event->name;
}

static void hear_contacts(run *r)
{
    static const char *const names[] = {"collided", "separated", "entered", "left"};
    for (int i = 0; i < 4; i++)
        tn_listen(stage_world(r->stage),
                  &(tn_listener_def){.event = names[i], .function = note, .context = &r->events});
}

static void open_yard(run *r, const char *xml, int threads)
{
    *r = (run){stage_open(), 0};
    r->stage->def.threads = threads;
    stage_write_text(r->stage, "gem.obj",
                     "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    stage_start(r->stage, xml);
}

static tn_game *game_of(run *r)
{
    return tn_engine_game(r->stage->engine);
}

// Leaves edits waiting for the next tick, as a wire would. They depend on the game's state alone.
static void meddle(tn_world *world)
{
    int count;
    const tn_object *crates = tn_tagged(world, "crate", &count);
    uint32_t roll = tn_random_bits(world);
    tn_object crate = count ? crates[(roll >> 8) % (uint32_t)count] : TN_NO_OBJECT;
    tn_object_def def = tn_default_object_def();
    def.tags = "crate";
    def.position = (tn_vec3){8 + 2 * tn_random(world), 2 + tn_random(world), tn_random(world)};
    switch (count < 6 ? 0 : roll % 16) {
    case 0:
    case 1:
        crate = tn_create(world, &def);
        tn_add(world, crate, Collider)->shape = (tn_shape_kind)((roll >> 4) % TN_SHAPE_PLANE);
        tn_add(world, crate, DynamicPhysics);
        break;
    case 2: tn_destroy(world, crate); break;
    case 3: tn_edit(world, crate, Collider, size)->size.x = 0.5f + tn_random(world); break;
    case 4: tn_edit(world, crate, DynamicPhysics, mass)->mass = 1 + 9 * tn_random(world); break;
    case 5: tn_set_object_enabled(world, crate, !tn_object_enabled(world, crate)); break;
    case 6:
        tn_edit(world, tn_find(world, TN_NO_OBJECT, "e"), Joint, rest)->rest = tn_random(world);
        break;
    case 7: tn_edit(world, crate, Collider, ignores)->ignores ^= TN_LAYER_ITEM; break;
    case 8: tn_set_scale(world, crate, (tn_vec3){1, 0.5f + tn_random(world), 1}); break;
    case 9:
        tn_edit(world, tn_find(world, TN_NO_OBJECT, "zone"), Collider, sensor)->sensor ^= 1;
        break;
    default: break;
    }
}

static uint64_t advance(run *r)
{
    static const char *const actions[] = {"forward",      "jump",       "use",
                                          "forward left", "back right", "look_left"};
    tn_world *world = stage_world(r->stage);
    r->events = 0;
    // Each action is held for one tick, so that no input outlasts it.
    hold_all(r->stage, actions[tn_world_ticks(world) / 21 % 6], 1);
    meddle(world);
    return tn_engine_hash(r->stage->engine) ^ tn_physics_hash(world) ^ r->events;
}

enum { TICKS = 260, AHEAD = 12 };

TEST(a_snapshot_of_any_tick_goes_on_bit_for_bit_and_taking_it_changes_nothing)
{
    run steady, jumpy;
    open_yard(&steady, yard, 1);
    open_yard(&jumpy, yard, 4);
    hear_contacts(&steady);
    hear_contacts(&jumpy);
    uint64_t hashes[TICKS + AHEAD];
    for (int tick = 0; tick < TICKS + AHEAD; tick++)
        hashes[tick] = advance(&steady);
    assert_false(stage_number(steady.stage, "c.Joint.enabled"));
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    for (int tick = 0; tick < TICKS; tick++) {
        assert_true(tn_game_snapshot(game_of(&jumpy), snapshot));
        for (int ahead = 0; ahead < (tick % 5 ? 1 : AHEAD); ahead++)
            if (advance(&jumpy) != hashes[tick + ahead])
                fail_msg("%d ticks after the snapshot of tick %d", ahead, tick);
        assert_true(tn_game_restore(game_of(&jumpy), snapshot));
        if (advance(&jumpy) != hashes[tick])
            fail_msg("on restoring tick %d", tick);
    }
    assert_int_equal(tn_diagnostics_count(jumpy.stage->diagnostics), 0);
    tn_snapshot_destroy(snapshot);
    stage_close(steady.stage);
    stage_close(jumpy.stage);
}

TEST(a_save_goes_on_bit_for_bit_in_another_game)
{
    run first;
    open_yard(&first, yard, 1);
    hear_contacts(&first);
    for (int round = 0; round < 10; round++) {
        tn_writer save = {0};
        assert_true(tn_game_save_bytes(game_of(&first), &save));
        run second;
        open_yard(&second, yard, 1);
        assert_true(tn_game_load_bytes(game_of(&second), save.bytes, save.size, "save"));
        hear_contacts(&second);
        for (int tick = 0; tick < 29; tick++)
            if (advance(&first) != advance(&second))
                fail_msg("%d ticks after save %d", tick, round);
        assert_int_equal(tn_diagnostics_count(second.stage->diagnostics), 0);
        tn_writer_free(&save);
        stage_close(second.stage);
    }
    stage_close(first.stage);
}

TEST(a_game_whose_bodies_have_all_gone_goes_on_as_its_save_does)
{
    run runs[2];
    for (int i = 0; i < 2; i++)
        open_yard(
            &runs[i],
            "<object name='e'><Collider/><Physics/></object><object name='f'><Collider/><DynamicPhysics/></object>",
            1);
    stage_tick(runs[0].stage, 5);
    for (int i = 0; i < 2; i++)
        tn_destroy(stage_world(runs[0].stage), stage_object(runs[0].stage, i ? "f" : "e"));
    stage_tick(runs[0].stage, 1);
    tn_writer save = {0};
    assert_true(tn_game_save_bytes(game_of(&runs[0]), &save));
    assert_true(tn_game_load_bytes(game_of(&runs[1]), save.bytes, save.size, "save"));
    for (int tick = 0; tick < 6; tick++)
        assert_int_equal(advance(&runs[0]), advance(&runs[1]));
    tn_writer_free(&save);
    stage_close(runs[0].stage);
    stage_close(runs[1].stage);
}

TEST(a_body_whose_model_has_changed_since_a_save_keeps_its_place_and_takes_the_new_shape)
{
    static const char xml[] =
        "<object name='gem' position='0 9 0'><Collider model='gem.obj'/><DynamicPhysics/></object>";
    run r;
    open_yard(&r, xml, 1);
    stage_tick(r.stage, 30);
    tn_writer save = {0};
    assert_true(tn_game_save_bytes(game_of(&r), &save));
    stage *later = stage_open();
    stage_write_text(later, "gem.obj",
                     "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    stage_start(later, xml);
    assert_true(tn_game_load_bytes(tn_engine_game(later->engine), save.bytes, save.size, "save"));
    assert_warning(later->diagnostics, "not-carried-over", "bit for bit");
    stage_tick(r.stage, 9);
    stage_tick(later, 9);
    assert_vec3_near(stage_vec3(later, "gem.position"), 0, stage_number(r.stage, "gem.position.y"),
                     0, 1e-4);
    assert_true(
        tn_cast_ray(stage_world(later), (tn_ray){.from = {2, 0, 1}, .to = {2, 20, 1}}, NULL));
    tn_writer_free(&save);
    stage_close(later);
    stage_close(r.stage);
}

// What a restore gives the physics in place of its own bytes, as if from a save.
static tn_writer forgery;

static bool forge(void *state, tn_reader *in)
{
    (void)in;
    tn_reader forged = {forgery.bytes, forgery.size, .lasting = true};
    // It runs after the physics has read the true bytes, and before any body is made.
    tn_begin_restoration(tn_world_find_subsystem(state, &tn_physics_subsystem), &forged);
    return true;
}

static void *create_forger(tn_world *world)
{
    return world;
}

static const tn_subsystem forger = {
    .name = "forger", .create = create_forger, .restore = forge, .order = 1};

static void restore_forged(run *r, const tn_snapshot *snapshot)
{
    tn_world_subsystem(stage_world(r->stage), &forger);
    tn_game_restore(game_of(r), snapshot);
}

static tn_snapshot *keep(run *r, tn_writer *bytes)
{
    tn_snapshot *snapshot = tn_snapshot_create(NULL);
    assert_true(tn_game_snapshot(game_of(r), snapshot));
    *bytes = (tn_writer){.lasting = true};
    tn_save_simulation(tn_world_find_subsystem(stage_world(r->stage), &tn_physics_subsystem),
                       bytes);
    return snapshot;
}

TEST(a_save_from_another_jolt_goes_on_from_our_own_terms_and_says_so)
{
    run r;
    open_yard(&r, yard, 1);
    stage_tick(r.stage, 40);
    tn_snapshot *snapshot = keep(&r, &forgery);
    static const char *const addresses[] = {"gem.position", "gem.velocity", "b.position",
                                            "e.position", "cart.position"};
    tn_vec3 wanted[5];
    stage_tick(r.stage, 3);
    for (int i = 0; i < 5; i++)
        wanted[i] = stage_vec3(r.stage, addresses[i]);
    forgery.bytes[offsetof(tn_saved_header, jolt_version)] ^= 1;
    restore_forged(&r, snapshot);
    assert_warning(r.stage->diagnostics, "not-carried-over", "another version of Jolt");
    stage_tick(r.stage, 3);
    for (int i = 0; i < 5; i++)
        assert_vec3_near(stage_vec3(r.stage, addresses[i]), wanted[i].x, wanted[i].y, wanted[i].z,
                         0.02);
    tn_writer_free(&forgery);
    tn_snapshot_destroy(snapshot);
    stage_close(r.stage);
}

// Set TENON_SEEDS to try more.
TEST(damaged_physics_is_refused_or_is_safe_to_go_on_from)
{
    run r;
    open_yard(&r, yard, 1);
    for (int tick = 0; tick < 70; tick++)
        advance(&r);
    tn_writer good;
    tn_snapshot *snapshot = keep(&r, &good);
    static const float odd[] = {0, 1e-40f, -1, 3, 9e8f, -9e9f, 9e14f, 3e38f, NAN};
    const char *seeds = getenv("TENON_SEEDS");
    uint64_t random = 1;
    for (uint64_t seed = seeds ? strtoull(seeds, NULL, 10) : 300; seed--;) {
        forgery.size = 0;
        tn_write_bytes(&forgery, good.bytes, good.size);
        for (int i = 0; i < 3; i++) {
            random = tn_mix(random, 7);
            unsigned char *at = forgery.bytes + (random >> 16) % (good.size - 4);
            if (random & 1)
                *at ^= (unsigned char)(1 << (random >> 1) % 8);
            else
                memcpy(at, &odd[(random >> 1) % 9], 4);
        }
        restore_forged(&r, snapshot);
        for (int tick = 0; tick < 3; tick++)
            tn_world_tick(stage_world(r.stage), (tn_step){.dt = 1.0f / 60});
        assert_true(tn_is_finite(stage_vec3(r.stage, "gem.position")));
    }
    assert_error(r.stage->diagnostics, "bad-save", "damaged");
    tn_writer_free(&good);
    tn_writer_free(&forgery);
    tn_snapshot_destroy(snapshot);
    stage_close(r.stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_of_any_tick_goes_on_bit_for_bit_and_taking_it_changes_nothing),
        cmocka_unit_test(a_save_goes_on_bit_for_bit_in_another_game),
        cmocka_unit_test(a_game_whose_bodies_have_all_gone_goes_on_as_its_save_does),
        cmocka_unit_test(
            a_body_whose_model_has_changed_since_a_save_keeps_its_place_and_takes_the_new_shape),
        cmocka_unit_test(a_save_from_another_jolt_goes_on_from_our_own_terms_and_says_so),
        cmocka_unit_test(damaged_physics_is_refused_or_is_safe_to_go_on_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
