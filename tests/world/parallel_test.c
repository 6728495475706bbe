#include "base/index.h"
#include "base/jobs.h"
#include "fixture.h"

enum { COUNT = 12000, TICKS = 6 };

// Does all that a parallel update may do.
typedef struct {
    int32_t number;
    float heat;
} Cell;

TN_DECLARE(Cell);

static void cell_update(Cell *self, const tn_tick *tick)
{
    tn_world *own = tick->world;
    uint32_t dice = tn_hash_with((uint32_t)self->number, tick->number) % 64;
    self->heat += tn_position(own, tick->object).x + (float)tn_is_changed(own, tick->self);
    tn_with(tick, 0, Position)->value.x += self->heat * tick->dt;
    if (dice < 20)
        tn_translate(own, tick->object, (tn_vec3){1, self->heat, 0});
    if (dice % 5 == 0)
        tn_set_velocity(own, tick->object, (tn_vec3){self->heat, 0, 0});
    if (dice % 3 == 0 && tn_mark(own, tick->self, Cell, heat))
        tn_carry(own, tick->self);
    if (dice % 7 == 0)
        tn_raise(own, tick->self, "split", TN_NO_OBJECT, TN_INT(self->number));
    if (dice == 1)
        tn_destroy(own, tick->object);
    if (dice == 2)
        tn_remove_component(own, tick->self);
    if (dice == 3)
        tn_set_enabled(own, tick->self, false);
    if (dice == 4)
        tn_set_object_enabled(own, tick->object, false);
}

static void fold(tn_world *own, uint64_t number)
{
    uint32_t *hash = tn_world_setup(own)->user;
    *hash = tn_hash_with(*hash, number);
}

static void cell_disable(Cell *self, const tn_tick *tick)
{
    fold(tick->world, (uint64_t)self->number);
}

static void cell_split(Cell *self, const tn_tick *tick, const tn_event *event)
{
    fold(tick->world, (uint64_t)event->value.as.integer);
    self->heat += tn_random(tick->world);
}

TN_COMPONENT(Cell, "",
    TN_FIELD(number, ""),
    TN_FIELD(heat, ""),
    TN_WITH(Position),
    TN_EVENT(split, "", .carries = TN_KIND_INT),
    TN_ON(split, cell_split),
    TN_DISABLE(cell_disable),
    TN_UPDATE(cell_update, .parallel = true));

// A hash of the order of all callbacks and of the final state. It asserts nothing, for any thread
// may call it.
static uint32_t simulate(tn_jobs *jobs)
{
    uint32_t hash = 0;
    tn_world *own = tn_world_create(&(tn_world_def){
        .registry = registry, .diagnostics = diagnostics, .jobs = jobs, .user = &hash});
    tn_object_def def = tn_default_object_def();
    for (int i = 0; i < COUNT; i++) {
        tn_object object = tn_create(own, &def);
        tn_add(own, object, Position);
        if (i % 11)
            tn_add(own, object, Cell)->number = i;
        def.parent = i % 10 == 0 ? object : TN_NO_OBJECT;
    }
    for (int tick = 0; tick < TICKS; tick++)
        tn_world_tick(own, (tn_step){.dt = 0.5f});
    for (tn_run run = tn_select(own, &(tn_query){.all = {TN_TYPE(Position)}}); tn_next(&run);) {
        for (int i = 0; i < run.count; i++) {
            tn_object object = tn_run_object(&run, i);
            const tn_vec3 state[] = {((Position *)run.all[0])[i].value,
                                     tn_world_position(own, object), tn_velocity(own, object)};
            fold(own, tn_hash_bytes(state, sizeof state));
        }
    }
    tn_world_destroy(own);
    return hash;
}

TEST(a_parallel_update_gives_the_same_result_on_any_number_of_threads)
{
    use_types(TN_TYPE(Cell));
    uint32_t expected = simulate(NULL);
    const int threads[] = {1, 2, 3, 8};
    for (int i = 0; i < 4; i++) {
        tn_jobs *jobs = tn_jobs_create(threads[i], NULL);
        uint32_t hash = simulate(jobs);
        tn_jobs_destroy(jobs);
        assert_int_equal(hash, expected);
    }
}

typedef struct worlds {
    tn_jobs *shared;
    uint32_t hashes[2];
} worlds;

static void simulate_part(void *context, uint32_t part)
{
    worlds *both = context;
    both->hashes[part] = simulate(both->shared);
}

TEST(worlds_on_their_own_threads_may_share_a_registry_and_jobs)
{
    use_types(TN_TYPE(Cell));
    tn_jobs *drivers = tn_jobs_create(2, NULL);
    worlds both = {.shared = tn_jobs_create(3, NULL)};
    tn_jobs_run(drivers, 2, simulate_part, &both);
    tn_jobs_destroy(drivers);
    tn_jobs_destroy(both.shared);
    assert_int_equal(both.hashes[0], both.hashes[1]);
}

typedef struct {
    int32_t successes;
} Rogue;

static void rogue_update(Rogue *self, const tn_tick *tick)
{
    self->successes += !TN_IS_NULL(tn_create(tick->world, NULL));
    self->successes += tn_add(tick->world, tick->object, Position) != NULL;
    self->successes += tn_set_parent(tick->world, tick->object, TN_NO_OBJECT, TN_KEEP_LOCAL);
    tn_random(tick->world);
}

TN_COMPONENT(Rogue, "", TN_UPDATE(rogue_update, .parallel = true));

TEST(what_would_depend_on_the_threads_is_an_error_even_with_one)
{
    use_types(TN_TYPE(Rogue));
    tn_ref rogue = add(make(NULL), Rogue);
    uint64_t random = tn_random_state(world);
    assert_false(tn_world_tick(world, (tn_step){0}));
    assert_int_equal(tn_diagnostics_errors(diagnostics), 4);
    expect_error("parallel");
    assert_int_equal(tn_deref(world, rogue, Rogue)->successes, 0);
    assert_int_equal(tn_random_state(world), random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_parallel_update_gives_the_same_result_on_any_number_of_threads),
        WORLD_TEST(worlds_on_their_own_threads_may_share_a_registry_and_jobs),
        WORLD_TEST(what_would_depend_on_the_threads_is_an_error_even_with_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
