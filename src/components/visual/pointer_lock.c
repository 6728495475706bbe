#include "components/visual/pointer_lock.h"

#include "base/alloc.h"
#include "base/report.h"

#include <tenon/input.h>
#include <tenon/window.h>

typedef struct pointer_lock {
    const tn_allocator *allocator;
    tn_window *window;
    bool asked, captured;
} pointer_lock;

static tn_window *window_of(const tn_world *world)
{
    return tn_services_get(tn_world_setup(world)->services, tn_window);
}

static void capture(pointer_lock *self, bool captured)
{
    if (captured != self->captured)
        tn_window_capture_pointer(self->window, captured);
    self->captured = captured;
}

static void *create(tn_world *world)
{
    const tn_allocator *allocator = tn_world_setup(world)->allocator;
    pointer_lock *self = tn_new(allocator, pointer_lock);
    if (self)
        *self = (pointer_lock){.allocator = allocator, .window = window_of(world)};
    else
        tn_report_no_memory(tn_world_diagnostics(world));
    return self;
}

static void destroy(void *state)
{
    pointer_lock *self = state;
    capture(self, false);
    tn_delete(self->allocator, self);
}

static void commit(void *state, const tn_tick *tick)
{
    pointer_lock *self = state;
    const tn_input *input = tick->input;
    if (!self->asked || !input->pointer.present || tn_pressed(input, TN_ANY_PLAYER, "pause"))
        capture(self, false);
    else if (tn_pressed(input, 1, "click") || tn_pressed(input, 1, "forward") ||
             tn_pressed(input, 1, "back") || tn_pressed(input, 1, "left") ||
             tn_pressed(input, 1, "right"))
        capture(self, true);
    self->asked = false;
}

static void freeze(void *state, bool frozen)
{
    if (frozen)
        capture(state, false);
}

static const tn_subsystem subsystem = {.name = "pointer lock",
                                       .create = create,
                                       .destroy = destroy,
                                       .commit = commit,
                                       .freeze = freeze};

void tn_ask_for_pointer(const tn_tick *tick)
{
    pointer_lock *self =
        window_of(tick->world) ? tn_world_subsystem(tick->world, &subsystem) : NULL;
    if (self)
        self->asked = true;
}
