// A new world for each test, and the components that many tests share. Afterwards no error may be
// left unexpected, and all memory must have been freed.
#pragma once

#include "support/allocator.h"
#include "support/test.h"

#include <tenon/change.h>
#include <tenon/event.h>
#include <tenon/query.h>
#include <tenon/strings.h>
#include <tenon/template.h>

extern test_allocator heap; // Of the world alone.
extern tn_registry *registry;
extern tn_diagnostics *diagnostics;
extern tn_services *services;
extern tn_world *world;

#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, open_world, close_world)
int open_world(void **state);
int close_world(void **state);
// Replaces `world` with an empty one.
void renew_world(tn_jobs *jobs);

// Registers the types, in this order.
#define use_types(...) register_types((const tn_type *[]){__VA_ARGS__, NULL})
void register_types(const tn_type *const *types);

// As assert_error, and then forgets all errors.
#define expect_error(...) \
    (assert_error(diagnostics, __VA_ARGS__), tn_diagnostics_clear(diagnostics))
#define assert_same_ref(a, b) assert_true(tn_same_ref(a, b))
#define assert_same_object(a, b) assert_true(tn_same_object(a, b))
#define assert_null_ref(ref) assert_true(TN_IS_NULL((ref).object))

// These fail the test on any error. A tick lasts half a second.
#define apply() (tn_world_apply(world), assert_no_errors(diagnostics))
#define run_tick() (tn_world_tick(world, (tn_step){.dt = 0.5f}), assert_no_errors(diagnostics))
tn_object make(const char *name);
tn_object make_child(tn_object parent, const char *name);
// The arguments after T are options of tn_component_def.
#define add(object, ...) ADD_(object, __VA_ARGS__, )
#define ADD_(object, T, ...) \
    add_component(object, &(tn_component_def){.type = TN_TYPE(T), __VA_ARGS__})
tn_ref add_component(tn_object object, const tn_component_def *def);
// How many components a query yields.
int count_matches(tn_query query);

// A journal of what happened, as words between spaces. The assertion empties it.
void note(const char *format, ...) TN_PRINTF(1, 2);
const char *take_journal(void);
#define assert_journal(expected) assert_string_equal(take_journal(), expected)

typedef struct {
    tn_vec3 value;
} Position, Velocity;

// Raises `damaged`, with the amount, when its method `damage` is called.
typedef struct {
    float max, current;
} Health;

// An interface. Rigid provides it, and Heavy extends Rigid.
typedef struct {
    float (*mass)(const void *self);
} Body;

typedef struct {
    float mass;
} Rigid;

typedef struct {
    Rigid rigid;
    int32_t tons;
} Heavy;

// Has every callback. Each notes "phase:name" if its phase is watched, then calls its hook.
// The name is the component's, or else its object's.
typedef struct {
    int32_t first, second;
} Probe;

TN_DECLARE(Position);
TN_DECLARE(Velocity);
TN_DECLARE(Health);
TN_DECLARE(Body);
TN_DECLARE(Rigid);
TN_DECLARE(Heavy);
TN_DECLARE(Probe);

#define ON(phase) (1u << TN_PHASE_##phase)
extern unsigned watched;
extern void (*hooks[TN_PHASE_COUNT])(Probe *self, const tn_tick *tick);
