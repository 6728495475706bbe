// Tenon's side, through the public API alone.
#include "workload.h"

#include <tenon/change.h>
#include <tenon/lookup.h>
#include <tenon/query.h>
#include <tenon/template.h>

#include <stdlib.h>

TN_COMPONENT(Position, "Where it is.",
    TN_FIELD(value, "In metres."));

TN_COMPONENT(Velocity, "How fast it goes.",
    TN_FIELD(value, "In metres a second."));

TN_COMPONENT(Life, "How much harm it can take.",
    TN_FIELD(current, "Points left.", .initial = 80),
    TN_FIELD(max, "Points at most.", .initial = 100));

// A Velocity that moves its Position on each tick.
typedef Velocity Motion;

static void move(Position *restrict position, const Velocity *restrict velocity, int count,
                 float dt)
{
    for (int i = 0; i < count; i++)
        position[i].value = tn_vec3_add(position[i].value, tn_vec3_scale(velocity[i].value, dt));
}

static void motion_update(Motion *run, int count, const tn_tick *tick)
{
    move(tn_with(tick, 0, Position), run, count, tick->dt);
}

TN_COMPONENT(Motion, "Moves its Position.",
    TN_FIELD(value, "In metres a second."),
    TN_WITH(Position),
    TN_UPDATE(motion_update));

typedef struct {
    float courage;
    tn_ref health;
} Brain;

TN_COMPONENT(Brain, "Flees when hurt.",
    TN_FIELD(courage, "How hurt it must be.", .initial = 3),
    TN_NEEDS(health, Life));

// Wakes when its object moves or its field changes, as the stock components do.
typedef struct {
    int32_t wakes;
} Sleeper;

static void sleeper_wake(Sleeper *self, const tn_tick *tick)
{
    (void)tick;
    self->wakes++;
}

TN_COMPONENT(Sleeper, "Counts its wakes.",
    TN_FIELD(wakes, "How many."),
    TN_MOVED(sleeper_wake),
    TN_CHANGED(sleeper_wake));

#define EXTRA(type_name) \
    {.name = type_name, .help = "", .size = sizeof(float), .alignment = _Alignof(float)}
static const tn_type extras[EXTRAS] = {EXTRA("A"), EXTRA("B"), EXTRA("C"), EXTRA("D"), EXTRA("E")};

typedef struct stage {
    const workload *work;
    tn_registry *registry;
    tn_world *world;
    tn_object *objects;
} stage;

static stage open_stage(const workload *work)
{
    stage s = {work, tn_registry_create(NULL), NULL,
               calloc((size_t)work->count, sizeof(tn_object))};
    const tn_type *types[] = {TN_TYPE(Position), TN_TYPE(Velocity), TN_TYPE(Life),
                              TN_TYPE(Motion),   TN_TYPE(Brain),    TN_TYPE(Sleeper)};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        bench_check(work->b, tn_register(s.registry, types[i], NULL), "a type was refused");
    for (int i = 0; i < EXTRAS; i++)
        bench_check(work->b, tn_register(s.registry, &extras[i], NULL), "a type was refused");
    s.world = tn_world_create(&(tn_world_def){.registry = s.registry});
    bench_check(work->b, s.world && s.objects, "out of memory");
    return s;
}

static outcome close_stage(const stage *s, outcome result)
{
    const tn_diagnostics *diagnostics = tn_world_diagnostics(s->world);
    tn_diagnostics_print(diagnostics, stderr);
    bench_check(s->work->b, tn_diagnostics_errors(diagnostics) == 0, "the world reported an error");
    tn_world_destroy(s->world);
    tn_registry_destroy(s->registry);
    free(s->objects);
    return result;
}

static void tick(const stage *s)
{
    tn_world_tick(s->world, (tn_step){.dt = STEP});
}

static inline tn_object create_one(tn_world *world, const workload *work, int i,
                                   const tn_type *velocity)
{
    tn_object object = tn_create(world, NULL);
    *tn_add(world, object, Position) = work->positions[i];
    *(Velocity *)tn_add_type(world, object, velocity) = work->velocities[i];
    return object;
}

static void populate(const stage *s, const tn_type *velocity, population sort)
{
    const workload *work = s->work;
    tn_world *world = s->world;
    tn_world_reserve(world, TN_TYPE(Position), (uint32_t)work->count);
    tn_world_reserve(world, velocity, (uint32_t)work->count);
    for (int i = 0; i < work->count; i++) {
        s->objects[i] = create_one(world, work, i, velocity);
        for (int extra = 0; sort == MIXED && extra < EXTRAS; extra++)
            if (extras_of(work, i) >> extra & 1)
                tn_add_type(world, s->objects[i], &extras[extra]);
    }
    tn_world_apply(world);
    for (int i = 0; sort == HALVED && i < work->count / 2; i++)
        tn_remove_type(world, s->objects[work->shuffled[i]], velocity);
    tn_world_apply(world);
    if (sort != CHURNED)
        return;
    for (int i = 0; i < work->count / 2; i++)
        tn_destroy(world, s->objects[work->shuffled[i]]);
    tn_world_apply(world);
    for (int i = 0; i < work->count / 2; i++)
        s->objects[work->shuffled[i]] = create_one(world, work, work->shuffled[i], velocity);
    tn_world_apply(world);
}

// A query sees only attached components, so this also shows that they all are.
static double checksum(const stage *s, const tn_type *velocity)
{
    double sum = 0;
    for (tn_run run = tn_select(s->world, &(tn_query){.all = {TN_TYPE(Position), velocity}});
         tn_next(&run);)
        for (int i = 0; i < run.count; i++)
            sum += sum_of(((Position *)run.all[0])[i].value) +
                   sum_of(((Velocity *)run.all[1])[i].value);
    return sum;
}

static int count_of(const stage *s, const tn_type *type)
{
    int count = 0;
    for (tn_run run = tn_select(s->world, &(tn_query){.all = {type}}); tn_next(&run);)
        count += run.count;
    return count;
}

outcome tenon_create(const workload *work)
{
    stage s = open_stage(work);
    outcome result = {0};
    double start = bench_now();
    populate(&s, TN_TYPE(Velocity), UNIFORM);
    note_time(&result, start, work->count);
    result.checksum = checksum(&s, TN_TYPE(Velocity));
    return close_stage(&s, result);
}

outcome tenon_create_bulk(const workload *work)
{
    stage s = open_stage(work);
    outcome result = {0};
    const tn_type *types[] = {TN_TYPE(Position), TN_TYPE(Velocity)};
    const void *values[] = {work->positions, work->velocities};
    double start = bench_now();
    tn_create_many(s.world, work->count, types, 2, values, s.objects);
    tn_world_apply(s.world);
    note_time(&result, start, work->count);
    result.checksum = checksum(&s, TN_TYPE(Velocity));
    return close_stage(&s, result);
}

outcome tenon_spawn(const workload *work)
{
    stage s = open_stage(work);
    const tn_component_def parts[] = {{.type = TN_TYPE(Position), .data = work->positions},
                                      {.type = TN_TYPE(Velocity), .data = work->velocities},
                                      {.type = TN_TYPE(Life)},
                                      {.type = TN_TYPE(Brain)}};
    tn_template *source = tn_template_create(
        s.registry, &(tn_template_def){.components = parts, .component_count = 4}, NULL);
    outcome result = {0};
    double start = bench_now();
    for (int i = 0; i < 4; i++)
        tn_world_reserve(s.world, parts[i].type, (uint32_t)work->count);
    for (int i = 0; i < work->count; i++)
        s.objects[i] = tn_spawn(s.world, source, NULL);
    tn_world_apply(s.world);
    note_time(&result, start, work->count);
    result.checksum = checksum(&s, TN_TYPE(Velocity));
    for (tn_run run = tn_select(s.world, &(tn_query){.all = {TN_TYPE(Brain)}}); tn_next(&run);)
        for (const Brain *brain = run.all[0]; brain < (Brain *)run.all[0] + run.count; brain++)
            result.checksum += brain->courage + tn_deref(s.world, brain->health, Life)->current;
    tn_template_destroy(source);
    return close_stage(&s, result);
}

// Each pass is a whole tick, with its safe point and its commit.
static outcome iterate(const workload *work, population sort)
{
    stage s = open_stage(work);
    populate(&s, TN_TYPE(Motion), sort);
    outcome result = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        double start = bench_now();
        tick(&s);
        note_time(&result, start, work->count);
    }
    result.checksum = checksum(&s, TN_TYPE(Motion));
    return close_stage(&s, result);
}

outcome tenon_iterate(const workload *work)
{
    return iterate(work, UNIFORM);
}

outcome tenon_iterate_mixed(const workload *work)
{
    return iterate(work, MIXED);
}

outcome tenon_iterate_churned(const workload *work)
{
    return iterate(work, CHURNED);
}

outcome tenon_iterate_halved(const workload *work)
{
    return iterate(work, HALVED);
}

outcome tenon_iterate_query(const workload *work)
{
    stage s = open_stage(work);
    populate(&s, TN_TYPE(Velocity), UNIFORM);
    const tn_query query = {.all = {TN_TYPE(Position), TN_TYPE(Velocity)}};
    outcome result = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        double start = bench_now();
        for (tn_run run = tn_select(s.world, &query); tn_next(&run);)
            move(run.all[0], run.all[1], run.count, STEP);
        note_time(&result, start, work->count);
    }
    result.checksum = checksum(&s, TN_TYPE(Velocity));
    return close_stage(&s, result);
}

outcome tenon_add_remove(const workload *work)
{
    stage s = open_stage(work);
    populate(&s, TN_TYPE(Velocity), UNIFORM);
    outcome result = {0};
    double start = bench_now();
    tn_world_reserve(s.world, TN_TYPE(Life), (uint32_t)work->count);
    for (int i = 0; i < work->count; i++)
        tn_add(s.world, s.objects[i], Life);
    tn_world_apply(s.world);
    double paused = bench_now();
    result.checksum = count_of(&s, TN_TYPE(Life));
    start += bench_now() - paused;
    for (int i = 0; i < work->count; i++)
        tn_remove(s.world, s.objects[i], Life);
    tn_world_apply(s.world);
    note_time(&result, start, work->count);
    result.checksum -= count_of(&s, TN_TYPE(Life));
    return close_stage(&s, result);
}

static inline outcome get(const workload *work, population sort, bool by_type)
{
    stage s = open_stage(work);
    populate(&s, TN_TYPE(Velocity), sort);
    tn_object *wanted = calloc((size_t)work->count, sizeof *wanted);
    for (int i = 0; i < work->count; i++)
        wanted[i] = s.objects[wanted_at(work, i)];
    outcome result = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        int64_t sum = 0;
        double start = bench_now();
        const tn_lookup *positions = tn_lookup_of(s.world, TN_TYPE(Position));
        for (int i = 0, count = work->count; i < count; i++) {
            const Position *position = by_type ? tn_get(s.world, wanted[i], Position)
                                               : tn_lookup_get(positions, wanted[i]);
            if (position)
                sum += (int64_t)position->value.x;
        }
        result.checksum += (double)sum;
        bench_escape(&result);
        note_time(&result, start, work->count);
    }
    free(wanted);
    return close_stage(&s, result);
}

outcome tenon_get(const workload *work)
{
    return get(work, UNIFORM, false);
}

outcome tenon_get_churned(const workload *work)
{
    return get(work, CHURNED, false);
}

outcome tenon_get_by_type(const workload *work)
{
    return get(work, UNIFORM, true);
}

outcome tenon_destroy(const workload *work)
{
    stage s = open_stage(work);
    populate(&s, TN_TYPE(Velocity), UNIFORM);
    outcome result = {.checksum = tn_object_count(s.world)};
    double start = bench_now();
    for (int i = 0; i < work->count; i++)
        tn_destroy(s.world, s.objects[i]);
    tn_world_apply(s.world);
    note_time(&result, start, work->count);
    result.checksum -= tn_object_count(s.world) + (double)count_of(&s, TN_TYPE(Position));
    return close_stage(&s, result);
}

static outcome hierarchy(const workload *work, movement how)
{
    stage s = open_stage(work);
    tn_object_def def = tn_default_object_def();
    def.rotation = node_rotation();
    for (int i = 0; i < work->count; i++) {
        def.parent = parent_of(i) < 0 ? TN_NO_OBJECT : s.objects[parent_of(i)];
        def.position = node_position(i, -1);
        s.objects[i] = tn_create(s.world, &def);
    }
    tick(&s);
    outcome result = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        const int *chosen = chosen_in(work, pass);
        double start = bench_now();
        if (how == ALL_TURN)
            for (int i = 0; i < work->count; i++)
                tn_set_rotation(s.world, s.objects[i], node_turn(pass));
        else if (how == FEW_MOVE)
            for (int n = 0; n < one_percent(work); n++)
                tn_set_position(s.world, s.objects[chosen[n]], node_position(chosen[n], pass));
        else
            for (int i = 0; i < work->count; i++)
                tn_set_position(s.world, s.objects[i], node_position(i, pass));
        tick(&s);
        note_time(&result, start, work->count);
    }
    for (int i = 0; i < work->count; i++)
        result.checksum += sum_of(tn_world_position(s.world, s.objects[i]));
    return close_stage(&s, result);
}

outcome tenon_hierarchy_all(const workload *work)
{
    return hierarchy(work, ALL_MOVE);
}

outcome tenon_hierarchy_turning(const workload *work)
{
    return hierarchy(work, ALL_TURN);
}

outcome tenon_hierarchy_sparse(const workload *work)
{
    return hierarchy(work, FEW_MOVE);
}

// The tick that clears the marks is part of each pass.
outcome tenon_changed(const workload *work)
{
    stage s = open_stage(work);
    populate(&s, TN_TYPE(Velocity), UNIFORM);
    tick(&s);
    const tn_query query = {.all = {TN_TYPE(Position)}, .changed = true};
    outcome result = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        const int *chosen = chosen_in(work, pass);
        int64_t sum = 0;
        double start = bench_now();
        for (int n = 0; n < one_percent(work); n++)
            tn_edit(s.world, s.objects[chosen[n]], Position, value)->value.x += 1;
        for (tn_run run = tn_select(s.world, &query); tn_next(&run);)
            for (int i = 0; i < run.count; i++)
                sum += (int64_t)((const Position *)run.all[0])[i].value.x;
        tick(&s);
        result.checksum += (double)sum;
        note_time(&result, start, work->count);
    }
    return close_stage(&s, result);
}

outcome tenon_bytes(const workload *work)
{
    stage s = open_stage(work);
    double before = heap_in_use();
    populate(&s, TN_TYPE(Velocity), UNIFORM);
    tick(&s);
    outcome result = {.figure = (heap_in_use() - before) / work->count};
    result.checksum = checksum(&s, TN_TYPE(Velocity));
    return close_stage(&s, result);
}

static outcome idle(const workload *work, int count)
{
    enum { TICKS = 200 };
    stage s = open_stage(work);
    tn_object_def def = tn_default_object_def();
    tn_object last = TN_NO_OBJECT;
    for (int i = 0; i < count; i++) {
        def.position = node_position(i, 0);
        last = tn_create(s.world, &def);
        tn_add(s.world, last, Life);
        tn_add(s.world, last, Sleeper);
    }
    tick(&s);
    tick(&s);
    int32_t wakes = tn_get(s.world, last, Sleeper)->wakes;
    outcome result = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        double start = bench_now();
        for (int i = 0; i < TICKS; i++)
            tick(&s);
        note_time(&result, start, TICKS);
    }
    bench_check(work->b, tn_get(s.world, last, Sleeper)->wakes == wakes,
                "an object at rest was woken");
    result.checksum = (double)tn_world_ticks(s.world);
    return close_stage(&s, result);
}

outcome tenon_idle(const workload *work)
{
    return idle(work, work->count);
}

outcome tenon_idle_few(const workload *work)
{
    return idle(work, 1000);
}
