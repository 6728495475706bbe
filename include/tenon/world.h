// A world of objects, and its tick.
//
// Every function that takes a world belongs to the thread that ticks it. Worlds share nothing but
// their registry, so each can have its own thread. Errors go to the world's diagnostics.
// A parallel update may call only what tn_callback allows. To tick, apply or draw a world from
// inside one of its own callbacks is an error.
#pragma once

#include <tenon/aside.h>
#include <tenon/bytes.h>
#include <tenon/jobs.h>
#include <tenon/registry.h>
#include <tenon/service.h>

TN_API_BEGIN

typedef struct tn_world tn_world;
typedef struct tn_input tn_input;

// Only `registry` is needed.
typedef struct tn_world_def {
    tn_registry *registry;
    tn_services *services;
    tn_diagnostics *diagnostics; // NULL: the world keeps a list of its own.
    tn_jobs *jobs;               // NULL: everything runs on the calling thread.
    const tn_allocator *allocator;
    uint64_t seed;
    void *user;
} tn_world_def;

// NULL without a registry, or when out of memory.
tn_world *tn_world_create(const tn_world_def *def);
// Detaches every component, then frees everything. Not from inside a callback of this world.
void tn_world_destroy(tn_world *world);
// The definition in force, in which `diagnostics` is never NULL.
const tn_world_def *tn_world_setup(const tn_world *world);
// Where its errors go.
tn_diagnostics *tn_world_diagnostics(const tn_world *world);

// Makes room for `count` objects and, unless `type` is NULL, for one such component on each.
// It moves components as a safe point does, so inside a callback it is an error.
bool tn_world_reserve(tn_world *world, const tn_type *type, uint32_t count);

// What one tick is given.
typedef struct tn_step {
    float dt;              // Seconds.
    const tn_input *input; // May be NULL.
    bool edit_mode;        // Commit, but run no update and no subsystem's step.
} tn_step;

// Runs one tick: safe point, update, subsystems, commit. False if it reported an error.
bool tn_world_tick(tn_world *world, tn_step step);
// Runs a safe point alone: applies spawns, destroys, additions and removals in the order asked.
// What their callbacks ask for is applied too, for up to 16 rounds; the rest waits for the next.
// Pointers to components hold until the next safe point. False if it reported an error.
bool tn_world_apply(tn_world *world);
// The number of ticks finished.
uint64_t tn_world_ticks(const tn_world *world);

// What one draw pass is given.
typedef struct tn_frame {
    float alpha;         // How far to interpolate, from the commit before last (0) to the last (1).
    float game_time;     // Seconds that the updates since the last draw covered.
    float real_time;     // Seconds since the last draw.
    bool running_slowly; // The clock is running several updates for one draw.
    uint32_t render_types; // Only things of these types draw.
} tn_frame;

// Runs the pre-render callbacks, each subsystem's `begin_draw`, the draw callbacks, then each
// subsystem's `end_draw`.
void tn_world_draw(tn_world *world, const tn_frame *frame);
// For drawing on demand: true if anything was spawned, destroyed, moved, marked changed, enabled
// or disabled since the last draw, or a redraw was requested.
bool tn_world_needs_redraw(const tn_world *world);
// Makes that true.
void tn_world_request_redraw(tn_world *world);

// What a callback is given. It lasts until the callback returns, as do its `input` and `frame`.
struct tn_tick {
    tn_world *world;
    float dt;
    uint64_t number;       // Ticks finished before this one.
    const tn_input *input; // NULL outside a tick.
    const tn_frame *frame; // NULL outside a draw.
    tn_object object;      // Of the component, or of a run's first.
    tn_ref self;
    int count_;
    const uint32_t *owners_;
    void *with_[TN_MAX_WITH];
};

// The component at index `i` of a callback's run, or null outside it. Its `object` is its object.
tn_ref tn_tick_ref(const tn_tick *tick, int i);
// The data of the type's `n`th TN_WITH: one T for each component of the run.
#define tn_with(tick, n, T) ((T *)(tick)->with_[n])
// Reports an error about `ref`, at the line that declared it, naming its class and its object.
// Returns false.
bool tn_fail(tn_world *world, tn_ref ref, const char *format, ...) TN_PRINTF(3, 4);

// The world's own generator: 32 random bits, or a number from 0 up to but not including 1.
uint32_t tn_random_bits(tn_world *world);
float tn_random(tn_world *world);

// State that a world's components share, such as its physics simulation. Only `create` is needed.
typedef struct tn_subsystem {
    const char *name;
    void *(*create)(tn_world *world);                 // NULL is a failure, which `create` reports.
    void (*destroy)(void *state);                     // After every component is detached.
    void (*step)(void *state, const tn_tick *tick);   // After the updates.
    void (*commit)(void *state, const tn_tick *tick); // After the commit callbacks.
    void (*begin_draw)(void *state, const tn_tick *tick);
    void (*end_draw)(void *state, const tn_tick *tick);
    void (*freeze)(void *state, bool frozen); // See tn_world_freeze.
    int order;                                // Lower runs first.

    // For snapshots and saves, which match subsystems by name. See snapshot.h.
    void (*save)(void *state, tn_writer *out); // What ticks depend on, and no field holds.
    // Between the old components' detach and the new ones' attach, or when it is created if that is
    // later. The bytes last until `restored` returns. False refuses a save, and reports why.
    bool (*restore)(void *state, tn_reader *in);
    void (*restored)(void *state); // When all else is in place.
} tn_subsystem;

// The world's state for `subsystem`, which is created at the first call and destroyed with the
// world. NULL if that fails.
void *tn_world_subsystem(tn_world *world, const tn_subsystem *subsystem);
// The same, but NULL if it has not been created.
void *tn_world_find_subsystem(const tn_world *world, const tn_subsystem *subsystem);
// Tells the subsystems that ticks stop or resume, so that sounds can pause with their screen.
void tn_world_freeze(tn_world *world, bool frozen);
// What tn_world_freeze last said.
bool tn_world_is_frozen(const tn_world *world);
// True in the callbacks that a restore runs. Whatever they do to the world's state is undone.
bool tn_world_is_restoring(const tn_world *world);

// The provider of a service that a component needs. NULL for an optional need that is not met.
// It lasts while it is among the services, so ask again in each callback.
#define tn_use(world, service, T) ((T *)tn_world_service(world, service))
void *tn_world_service(const tn_world *world, tn_service service);

TN_API_END
