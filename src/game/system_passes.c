// The update and draw passes over a collection.
//
// A pass is a sorted array of calls that keeps its shape while it runs. A system that is switched
// off or leaves has its call replaced by one that does nothing, so the loop tests no flag, and no
// change can make it skip or repeat a system.
#include "game/game.h"

#include <stdlib.h>

static void skip(tn_system *system, const tn_tick *tick)
{
    (void)system, (void)tick;
}

static tn_pass_call call_of(tn_system *system, tn_pass_kind kind)
{
    bool on = system->record->turns[kind].on;
    if (kind == TN_UPDATE_PASS)
        return (tn_pass_call){on ? system->type->update : skip, system};
    return (tn_pass_call){on && !system->record->reload_failed ? system->type->draw : skip, system};
}

static tn_pass_call *find_call(const tn_system *system, tn_pass_kind kind)
{
    tn_pass *pass = &system->record->collection->passes[kind];
    uint32_t slot = system->record->turns[kind].slot;
    return slot < pass->calls.count && pass->calls.items[slot].system == system
               ? &pass->calls.items[slot]
               : NULL;
}

void tn_pass_refresh(tn_system *system, tn_pass_kind kind)
{
    tn_pass_call *call = find_call(system, kind);
    if (call)
        *call = call_of(system, kind);
}

void tn_pass_drop(tn_system *system, tn_pass_kind kind)
{
    tn_pass_call *call = find_call(system, kind);
    if (call)
        *call = (tn_pass_call){skip, NULL};
}

void tn_systems_invalidate(tn_systems *systems)
{
    systems->passes[TN_UPDATE_PASS].stale = true;
    systems->passes[TN_DRAW_PASS].stale = true;
    tn_game_request_redraw(systems->roster->game);
}

static int compare(const tn_pass_call *a, const tn_pass_call *b, tn_pass_kind kind)
{
    int first = a->system->record->turns[kind].order, second = b->system->record->turns[kind].order;
    if (first != second)
        return first < second ? -1 : 1;
    return (a->system->record->joined > b->system->record->joined) -
           (a->system->record->joined < b->system->record->joined);
}

static int compare_updates(const void *a, const void *b)
{
    return compare(a, b, TN_UPDATE_PASS);
}

static int compare_draws(const void *a, const void *b)
{
    return compare(a, b, TN_DRAW_PASS);
}

// Out of memory, the old calls stay, and they are still safe to run.
static bool sort(tn_systems *systems, tn_pass_kind kind)
{
    tn_pass *pass = &systems->passes[kind];
    if (!tn_array_reserve(systems->roster->game->allocator, &pass->calls, systems->members.count))
        return false;
    pass->calls.count = 0;
    tn_each (member, &systems->members) {
        const tn_system_type *type = (*member)->type;
        if ((*member)->record->ready && (kind == TN_UPDATE_PASS ? type->update : type->draw))
            pass->calls.items[pass->calls.count++] = call_of(*member, kind);
    }
    if (pass->calls.count > 1)
        qsort(pass->calls.items, pass->calls.count, sizeof *pass->calls.items,
              kind == TN_UPDATE_PASS ? compare_updates : compare_draws);
    for (uint32_t i = 0; i < pass->calls.count; i++)
        pass->calls.items[i].system->record->turns[kind].slot = i;
    pass->stale = false;
    return true;
}

bool tn_systems_prepare(tn_systems *systems, tn_pass_kind kind)
{
    if (systems->passes[kind].stale) {
        tn_roster_lock(systems->roster);
        bool sorted = sort(systems, kind);
        tn_roster_unlock(systems->roster);
        if (!sorted)
            tn_game_out_of_memory(systems->roster->game);
    }
    return systems->passes[kind].calls.count > 0;
}

static void call_in_zone(const tn_systems *systems, const tn_pass_call *call, const tn_tick *tick)
{
    if (call->function == skip || !call->system)
        return;
    tn_profiler *profiler = systems->roster->game->profiler;
    tn_enter_zone(profiler, "system", call->system->type->name);
    call->function(call->system, tick);
    tn_leave_zone(profiler);
}

void tn_systems_update(tn_systems *systems, const tn_tick *tick)
{
    if (systems->roster->game->profiler) {
        tn_each (call, &systems->passes[TN_UPDATE_PASS].calls)
            call_in_zone(systems, call, tick);
        return;
    }
    const tn_pass_call *calls = systems->passes[TN_UPDATE_PASS].calls.items;
    for (size_t i = 0, count = systems->passes[TN_UPDATE_PASS].calls.count; i < count; i++)
        calls[i].function(calls[i].system, tick);
}

void tn_systems_draw(tn_systems *systems, const tn_tick *tick)
{
    tn_each (call, &systems->passes[TN_DRAW_PASS].calls) {
        uint32_t render_types = call->system ? call->system->type->render_types : 0;
        if (!render_types || render_types & tick->frame->render_types)
            call_in_zone(systems, call, tick);
    }
}
