// The work that Tenon, EnTT and plain arrays are each given, and what each gives back.
#pragma once

#include "bench.h"

// The vector functions use compound literals, which C++ has only as an extension.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#include <tenon/math.h>
#pragma GCC diagnostic pop

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PASSES = 10,  // Work that can be repeated is, and its quickest pass counts.
    EXTRAS = 5,   // Optional components, which give 32 make-ups.
    TREE = 100,   // Objects in each tree of the hierarchy.
    BRANCHES = 3, // Children of each of its inner objects.
};

#define STEP 0.25f

typedef struct Position {
    tn_vec3 value;
} Position;

typedef struct Velocity {
    tn_vec3 value;
} Velocity;

typedef struct Life {
    float current, max;
} Life;

typedef struct workload {
    bench *b;
    int count;
    const int *shuffled; // Each number below `count`, in random order.
    const Position *positions;
    const Velocity *velocities;
} workload;

typedef struct outcome {
    double figure;
    double checksum; // Of the results. Every side must arrive at the same.
} outcome;

// In HALVED a random half of the objects have no velocity.
typedef enum population { UNIFORM, MIXED, CHURNED, HALVED } population;
typedef enum movement { ALL_MOVE, FEW_MOVE, ALL_TURN } movement;

// A bit for each extra component that object `i` has.
static inline unsigned extras_of(const workload *work, int i)
{
    return (unsigned)work->shuffled[i] % (1u << EXTRAS);
}

static inline int one_percent(const workload *work)
{
    return (work->count + 99) / 100;
}

// Each pass has another random 1% of the objects.
static inline const int *chosen_in(const workload *work, int pass)
{
    return work->shuffled + pass * one_percent(work);
}

// -1 for a root. A parent comes before its children.
static inline int parent_of(int i)
{
    int place = i % TREE;
    return place ? i - place + (place - 1) / BRANCHES : -1;
}

static inline tn_quat node_rotation(void)
{
    tn_quat turn = {0, 0.6f, 0, 0.8f};
    return turn;
}

static inline tn_quat node_turn(int pass)
{
    tn_quat turn = {0, pass % 2 ? 0.6f : 0.8f, 0, pass % 2 ? 0.8f : 0.6f};
    return turn;
}

static inline tn_vec3 node_position(int i, int pass)
{
    tn_vec3 position = {(float)(i & 7), (float)(pass + 2), 1};
    return position;
}

// A random order, and not the one in which CHURNED replaces objects.
static inline int wanted_at(const workload *work, int i)
{
    return work->shuffled[work->shuffled[i]];
}

static inline double sum_of(tn_vec3 v)
{
    return (double)v.x + (double)v.y + (double)v.z;
}

// Keeps the quickest time since `start`, for each of `count`.
static inline void note_time(outcome *result, double start, int count)
{
    double figure = (bench_now() - start) / count;
    if (result->figure == 0 || figure < result->figure)
        result->figure = figure;
}

// The bytes that malloc has handed out.
double heap_in_use(void);

#define DECLARE_SIDE(side)                                 \
    outcome side##_create(const workload *work);           \
    outcome side##_create_bulk(const workload *work);      \
    outcome side##_spawn(const workload *work);            \
    outcome side##_iterate(const workload *work);          \
    outcome side##_iterate_mixed(const workload *work);    \
    outcome side##_iterate_churned(const workload *work);  \
    outcome side##_add_remove(const workload *work);       \
    outcome side##_get(const workload *work);              \
    outcome side##_destroy(const workload *work);          \
    outcome side##_hierarchy_all(const workload *work);    \
    outcome side##_hierarchy_sparse(const workload *work); \
    outcome side##_changed(const workload *work);          \
    outcome side##_bytes(const workload *work)

DECLARE_SIDE(tenon);
DECLARE_SIDE(entt);
DECLARE_SIDE(arrays);

outcome tenon_iterate_query(const workload *work);
outcome tenon_get_churned(const workload *work);
outcome entt_get_churned(const workload *work);
outcome tenon_get_by_type(const workload *work);
outcome entt_get_by_type(const workload *work);
outcome tenon_iterate_halved(const workload *work);
outcome entt_iterate_halved(const workload *work);
outcome tenon_hierarchy_turning(const workload *work);
outcome entt_hierarchy_turning(const workload *work);
outcome tenon_idle(const workload *work);
outcome tenon_idle_few(const workload *work);

#ifdef __cplusplus
}
#endif
