// The floor: the same results from plain arrays, with none of an object model's duties.
#include "workload.h"

#include <stdlib.h>
#include <string.h>

typedef struct table {
    Position *positions;
    Velocity *velocities;
} table;

typedef struct local {
    tn_vec3 position;
    tn_quat rotation;
    tn_vec3 scale;
} local;

typedef struct forest {
    int count;
    int *parents;
    local *locals;
    tn_affine *worlds;
} forest;

static void *allocate(const workload *work, size_t item_size)
{
    void *items = malloc((size_t)work->count * item_size);
    if (!items)
        bench_skip(work->b, "there is too little memory");
    bench_escape(&items);
    return items;
}

static void *allocate_zeros(const workload *work, size_t item_size)
{
    return memset(allocate(work, item_size), 0, (size_t)work->count * item_size);
}

static table make_table(const workload *work)
{
    table t = {allocate(work, sizeof(Position)), allocate(work, sizeof(Velocity))};
    memcpy(t.positions, work->positions, (size_t)work->count * sizeof(Position));
    memcpy(t.velocities, work->velocities, (size_t)work->count * sizeof(Velocity));
    return t;
}

static void free_table(table t)
{
    free(t.positions);
    free(t.velocities);
}

static outcome finish_table(const workload *work, table t, outcome result)
{
    for (int i = 0; i < work->count; i++)
        result.checksum += sum_of(t.positions[i].value) + sum_of(t.velocities[i].value);
    free_table(t);
    return result;
}

outcome arrays_create(const workload *work)
{
    outcome result = {0};
    double start = bench_now();
    table t = make_table(work);
    note_time(&result, start, work->count);
    return finish_table(work, t, result);
}

outcome arrays_create_bulk(const workload *work)
{
    return arrays_create(work);
}

outcome arrays_spawn(const workload *work)
{
    outcome result = {0};
    double start = bench_now();
    table t = {allocate(work, sizeof(Position)), allocate(work, sizeof(Velocity))};
    Life *healths = allocate(work, sizeof *healths);
    float *courage = allocate(work, sizeof *courage);
    for (int i = 0; i < work->count; i++) {
        t.positions[i] = *work->positions;
        t.velocities[i] = *work->velocities;
        healths[i] = (Life){80, 100};
        courage[i] = 3;
    }
    note_time(&result, start, work->count);
    for (int i = 0; i < work->count; i++)
        result.checksum += courage[i] + healths[i].current;
    free(healths);
    free(courage);
    return finish_table(work, t, result);
}

static void move(Position *restrict position, const Velocity *restrict velocity, int count)
{
    for (int i = 0; i < count; i++)
        position[i].value = tn_vec3_add(position[i].value, tn_vec3_scale(velocity[i].value, STEP));
}

outcome arrays_iterate(const workload *work)
{
    table t = make_table(work);
    outcome result = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        double start = bench_now();
        move(t.positions, t.velocities, work->count);
        note_time(&result, start, work->count);
    }
    return finish_table(work, t, result);
}

outcome arrays_iterate_mixed(const workload *work)
{
    return arrays_iterate(work);
}

outcome arrays_iterate_churned(const workload *work)
{
    return arrays_iterate(work);
}

static int count_set(const workload *work, const bool *flags)
{
    int count = 0;
    for (int i = 0; i < work->count; i++)
        count += flags[i];
    return count;
}

outcome arrays_add_remove(const workload *work)
{
    outcome result = {0};
    double start = bench_now();
    Life *healths = allocate(work, sizeof *healths);
    bool *present = allocate(work, sizeof *present);
    for (int i = 0; i < work->count; i++) {
        healths[i] = (Life){80, 100};
        present[i] = true;
    }
    double paused = bench_now();
    result.checksum = count_set(work, present);
    start += bench_now() - paused;
    memset(present, 0, (size_t)work->count);
    note_time(&result, start, work->count);
    result.checksum -= count_set(work, present);
    free(healths);
    free(present);
    return result;
}

outcome arrays_get(const workload *work)
{
    typedef struct handle {
        uint32_t index, generation;
    } handle;
    table t = make_table(work);
    uint32_t *generations = allocate_zeros(work, sizeof *generations);
    handle *wanted = allocate(work, sizeof *wanted);
    for (int i = 0; i < work->count; i++)
        wanted[i] = (handle){(uint32_t)wanted_at(work, i), 0};
    outcome result = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        int64_t sum = 0;
        double start = bench_now();
        for (int i = 0; i < work->count; i++)
            if (generations[wanted[i].index] == wanted[i].generation)
                sum += (int64_t)t.positions[wanted[i].index].value.x;
        result.checksum += (double)sum;
        bench_escape(&result);
        note_time(&result, start, work->count);
    }
    free(generations);
    free(wanted);
    free_table(t);
    return result;
}

outcome arrays_destroy(const workload *work)
{
    uint32_t *generations = allocate_zeros(work, sizeof *generations);
    outcome result = {0};
    double start = bench_now();
    for (int i = 0, count = work->count; i < count; i++)
        generations[i]++;
    note_time(&result, start, work->count);
    for (int i = 0; i < work->count; i++)
        result.checksum += generations[i];
    free(generations);
    return result;
}

static inline void refresh(const forest *f, int i)
{
    const local *l = &f->locals[i];
    tn_affine own = tn_affine_compose(l->position, l->rotation, l->scale);
    f->worlds[i] = f->parents[i] < 0 ? own : tn_affine_mul(f->worlds[f->parents[i]], own);
}

static void refresh_tree(const forest *f, int i)
{
    refresh(f, i);
    int first = i - i % TREE + i % TREE * BRANCHES + 1;
    for (int child = first; child < f->count && f->parents[child] == i; child++)
        refresh_tree(f, child);
}

static outcome hierarchy(const workload *work, bool sparse)
{
    const forest f = {work->count, allocate(work, sizeof(int)), allocate(work, sizeof(local)),
                      allocate_zeros(work, sizeof(tn_affine))};
    for (int i = 0; i < f.count; i++) {
        f.parents[i] = parent_of(i);
        f.locals[i] = (local){node_position(i, -1), node_rotation(), {1, 1, 1}};
        refresh(&f, i);
    }
    outcome result = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        const int *chosen = chosen_in(work, pass);
        double start = bench_now();
        if (sparse) {
            for (int n = 0; n < one_percent(work); n++)
                f.locals[chosen[n]].position = node_position(chosen[n], pass);
            for (int n = 0; n < one_percent(work); n++)
                refresh_tree(&f, chosen[n]);
        } else {
            for (int i = 0; i < f.count; i++)
                f.locals[i].position = node_position(i, pass);
            for (int i = 0; i < f.count; i++)
                refresh(&f, i);
        }
        note_time(&result, start, f.count);
    }
    for (int i = 0; i < f.count; i++)
        result.checksum += sum_of(f.worlds[i].origin);
    free(f.parents);
    free(f.locals);
    free(f.worlds);
    return result;
}

outcome arrays_hierarchy_all(const workload *work)
{
    return hierarchy(work, false);
}

outcome arrays_hierarchy_sparse(const workload *work)
{
    return hierarchy(work, true);
}

outcome arrays_changed(const workload *work)
{
    table t = make_table(work);
    int words = (work->count + 63) / 64;
    uint64_t *marks = allocate_zeros(work, sizeof *marks);
    outcome result = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        const int *chosen = chosen_in(work, pass);
        int64_t sum = 0;
        double start = bench_now();
        for (int n = 0; n < one_percent(work); n++) {
            t.positions[chosen[n]].value.x += 1;
            marks[chosen[n] / 64] |= (uint64_t)1 << chosen[n] % 64;
        }
        for (int word = 0; word < words; word++)
            for (; marks[word]; marks[word] &= marks[word] - 1)
                sum += (int64_t)t.positions[word * 64 + __builtin_ctzll(marks[word])].value.x;
        result.checksum += (double)sum;
        bench_escape(&result);
        note_time(&result, start, work->count);
    }
    free(marks);
    free_table(t);
    return result;
}

outcome arrays_bytes(const workload *work)
{
    double before = heap_in_use();
    table t = make_table(work);
    return finish_table(work, t, (outcome){.figure = (heap_in_use() - before) / work->count});
}
