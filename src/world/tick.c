// The order of things in a tick and in a draw.
#include "world/callbacks.h"
#include "world/errors.h"
#include "world/events.h"
#include "world/log.h"
#include "world/marks.h"
#include "world/profiling.h"
#include "world/transform.h"

#define CALL_SUBSYSTEMS(world, hook)                                            \
    for (const tn_subsystem_state *at = (world)->subsystems; at; at = at->next) \
    call_subsystem(world, at, at->subsystem->hook)

static void call_subsystem(tn_world *world, const tn_subsystem_state *at,
                           void (*hook)(void *state, const tn_tick *tick))
{
    if (!hook)
        return;
    tn_enter_zone(world->profiler, "subsystem", at->subsystem->name);
    hook(at->state, &world->tick);
    tn_leave_zone(world->profiler);
}

static void call_in_zone(tn_world *world, const char *name, void (*function)(tn_world *world))
{
    tn_enter_zone(world->profiler, "engine", name);
    function(world);
    tn_leave_zone(world->profiler);
}

void tn_world_set_profiler(tn_world *world, tn_profiler *profiler)
{
    world->profiler = profiler;
}

static void enter_stage(tn_world *world, tn_stage stage)
{
    world->turn = tn_stage_turn(stage);
    world->turn_index = 0;
}

// Returns the count of errors, for `end`.
static uint64_t begin(tn_world *world)
{
    world->depth++;
    return tn_diagnostics_errors(world->def.diagnostics);
}

static bool end(tn_world *world, uint64_t errors)
{
    world->depth--;
    world->tick = (tn_tick){.world = world, .number = world->tick.number};
    return tn_diagnostics_errors(world->def.diagnostics) == errors;
}

bool tn_world_apply(tn_world *world)
{
    if (!tn_allow_outside_callbacks(world, "run a safe point"))
        return false;
    uint64_t errors = begin(world);
    call_in_zone(world, "safe point", tn_safe_point);
    return end(world, errors);
}

static void commit(tn_world *world)
{
    call_in_zone(world, "transforms", tn_commit_transforms);
    tn_commit_motions(world);
    tn_call_phase(world, TN_PHASE_MOVED);
    tn_deliver_moved(world);
    tn_call_phase(world, TN_PHASE_CHANGED);
    enter_stage(world, TN_STAGE_END);
    tn_call_phase(world, TN_PHASE_COMMIT);
    CALL_SUBSYSTEMS(world, commit);
    call_in_zone(world, "events", tn_deliver_events);
}

bool tn_world_tick(tn_world *world, tn_step step)
{
    if (!tn_allow_outside_callbacks(world, "tick"))
        return false;
    if (!isfinite(step.dt) || step.dt < 0)
        return tn_misuse(world, "bad-argument", "a tick's length must be finite and not negative");
    uint64_t errors = begin(world);
    world->tick.dt = step.dt;
    world->tick.input = step.input;
    call_in_zone(world, "safe point", tn_safe_point);
    if (!step.edit_mode)
        tn_call_phase(world, TN_PHASE_UPDATE);
    enter_stage(world, TN_STAGE_STEP);
    if (!step.edit_mode) {
        CALL_SUBSYSTEMS(world, step);
    }
    commit(world);
    tn_age_marks(world);
    enter_stage(world, TN_STAGE_START);
    world->tick.number++;
    return end(world, errors);
}

uint64_t tn_world_ticks(const tn_world *world)
{
    return world ? world->tick.number : 0;
}

void tn_world_draw(tn_world *world, const tn_frame *frame)
{
    if (!tn_allow_outside_callbacks(world, "draw"))
        return;
    if (!frame) {
        tn_misuse(world, "null", "a draw needs a frame");
        return;
    }
    uint64_t errors = begin(world);
    world->redraw = false;
    world->tick.frame = frame;
    world->tick.dt = frame->game_time;
    tn_call_phase(world, TN_PHASE_PRE_RENDER);
    CALL_SUBSYSTEMS(world, begin_draw);
    tn_call_phase(world, TN_PHASE_DRAW);
    CALL_SUBSYSTEMS(world, end_draw);
    end(world, errors);
}

bool tn_world_needs_redraw(const tn_world *world)
{
    return world && world->redraw;
}

void tn_world_request_redraw(tn_world *world)
{
    if (world)
        tn_touch(world);
}
