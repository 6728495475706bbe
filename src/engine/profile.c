#include "engine/engine.h"

#include "base/index.h"
#include "game/game.h"

#include <inttypes.h>
#include <string.h>

#define RECENT (TN_SECOND / 2)
#define NO_ZONE UINT32_MAX
enum { MOST_DEPTH = 32 };

// A sum, with how much it grew in the last whole stretch of RECENT.
typedef struct tally {
    int64_t all, recent, before;
} tally;

typedef struct zone {
    const char *kind, *name;
    tn_activity activity; // TN_ACTIVITIES: outside both, as when a rewind replays ticks.
    tally time;
} zone;

typedef struct visit {
    uint32_t zone;
    uint64_t tick;
    int64_t start, length;
} visit;

typedef struct open_zone {
    uint32_t zone;
    uint64_t visit; // Counts from the first, which the trace may have dropped.
    int64_t start, inside;
} open_zone;

struct tn_profile {
    tn_profiler hooks; // First, so that the game's pointer leads here.
    tn_game *game;
    tn_arena names;
    tn_array(zone) zones;
    tn_index index;
    tn_activity activity;
    tally counts[TN_ACTIVITIES];
    int64_t began, stretch_began;
    open_zone open[MOST_DEPTH];
    int depth;
    visit *trace; // A ring, or NULL.
    uint64_t visits;
};

// A reload can free a type's name, so zones are told apart by their text.
static uint32_t find_zone(tn_profile *profile, const char *kind, const char *name)
{
    uint32_t hash = tn_hash_with(tn_hash_text(name), tn_hash_text(kind) + profile->activity);
    tn_each_candidate (i, &profile->index, hash) {
        const zone *known = &profile->zones.items[i];
        if (known->activity == profile->activity && !strcmp(known->name, name) &&
            !strcmp(known->kind, kind))
            return i;
    }
    const tn_allocator *allocator = profile->names.allocator;
    zone added = {kind, tn_arena_text(&profile->names, name), .activity = profile->activity};
    bool kept = added.name && tn_array_push(allocator, &profile->zones, added) &&
                tn_index_add(allocator, &profile->index, hash, profile->zones.count - 1);
    return kept ? profile->zones.count - 1 : NO_ZONE;
}

static void enter(tn_profiler *hooks, const char *kind, const char *name)
{
    tn_profile *profile = (tn_profile *)hooks;
    if (profile->depth++ >= MOST_DEPTH)
        return;
    // Only the background screen has no name.
    uint32_t found = find_zone(profile, kind, name && *name ? name : "background");
    open_zone *open = &profile->open[profile->depth - 1];
    *open = (open_zone){found, profile->visits, .start = tn_now()};
    if (profile->trace && found != NO_ZONE)
        profile->trace[profile->visits++ % TN_TRACE_CAPACITY] =
            (visit){found, profile->game->clock.ticks, .start = open->start - profile->began};
}

static void leave(tn_profiler *hooks)
{
    tn_profile *profile = (tn_profile *)hooks;
    if (--profile->depth >= MOST_DEPTH || profile->open[profile->depth].zone == NO_ZONE)
        return;
    const open_zone *open = &profile->open[profile->depth];
    int64_t length = tn_now() - open->start;
    profile->zones.items[open->zone].time.all += length - open->inside;
    if (profile->depth)
        profile->open[profile->depth - 1].inside += length;
    if (profile->trace && profile->visits - open->visit <= TN_TRACE_CAPACITY)
        profile->trace[open->visit % TN_TRACE_CAPACITY].length = length;
}

bool tn_engine_profile(tn_engine *engine, bool trace)
{
    const tn_allocator *allocator = engine->def.allocator;
    if (!engine->profile && (engine->profile = tn_new(allocator, tn_profile))) {
        int64_t now = tn_now();
        *engine->profile = (tn_profile){.hooks = {enter, leave},
                                        .game = engine->game,
                                        .names.allocator = allocator,
                                        .activity = TN_ACTIVITIES,
                                        .began = now,
                                        .stretch_began = now};
        engine->game->profiler = &engine->profile->hooks;
    }
    tn_profile *profile = engine->profile;
    if (profile && trace && !profile->trace)
        profile->trace = tn_alloc(allocator, TN_TRACE_CAPACITY * sizeof *profile->trace);
    return (profile && (!trace || profile->trace)) || tn_engine_out_of_memory(engine);
}

void tn_profile_destroy(tn_profile *profile)
{
    if (!profile)
        return;
    const tn_allocator *allocator = profile->names.allocator;
    tn_free(allocator, profile->trace, TN_TRACE_CAPACITY * sizeof *profile->trace);
    tn_index_free(allocator, &profile->index);
    tn_array_free(allocator, &profile->zones);
    tn_arena_free(&profile->names);
    tn_delete(allocator, profile);
}

static void end_stretch(tally *sum)
{
    sum->recent = sum->all - sum->before;
    sum->before = sum->all;
}

void tn_profile_begin(tn_profile *profile, tn_activity activity)
{
    if (!profile)
        return;
    if (tn_now() - profile->stretch_began >= RECENT) {
        profile->stretch_began = tn_now();
        tn_each (each, &profile->zones)
            end_stretch(&each->time);
        for (int i = 0; i < TN_ACTIVITIES; i++)
            end_stretch(&profile->counts[i]);
    }
    profile->activity = activity;
    enter(&profile->hooks, "engine", activity == TN_TICKING ? "tick" : "frame");
}

void tn_profile_end(tn_profile *profile)
{
    if (!profile)
        return;
    leave(&profile->hooks);
    profile->counts[profile->activity].all++;
    profile->activity = TN_ACTIVITIES;
}

static void rank(tn_costs *costs, tn_cost part)
{
    int place = costs->count, room = (int)TN_COUNT_OF(costs->parts);
    for (; place > 0 && costs->parts[place - 1].milliseconds < part.milliseconds; place--)
        if (place < room)
            costs->parts[place] = costs->parts[place - 1];
    if (place < room)
        costs->parts[place] = part;
    costs->count = TN_MIN(costs->count + 1, room);
}

tn_costs tn_profile_costs(const tn_profile *profile, tn_activity activity, bool recent)
{
    tn_costs costs = {0};
    // Until a whole stretch has passed, all that there is is recent.
    recent &= profile->counts[activity].before > 0;
    int64_t count = recent ? profile->counts[activity].recent : profile->counts[activity].all;
    tn_each (each, &profile->zones) {
        int64_t time = recent ? each->time.recent : each->time.all;
        if (each->activity != activity || !count || !time)
            continue;
        double milliseconds = (double)time / 1e6 / (double)count;
        costs.milliseconds += milliseconds;
        rank(&costs, (tn_cost){each->kind, each->name, .milliseconds = milliseconds});
    }
    for (int i = 0; i < costs.count; i++)
        costs.parts[i].share = costs.parts[i].milliseconds / costs.milliseconds;
    return costs;
}

static void add_visit(const tn_profile *profile, const visit *seen, tn_text *json)
{
    const zone *place = &profile->zones.items[seen->zone];
    tn_text_add(json, ",\n{\"name\":");
    tn_text_add_json(json, place->name);
    tn_text_printf(json,
                   ",\"cat\":\"%s\",\"ph\":\"X\",\"pid\":1,\"tid\":1,\"ts\":%.3f,\"dur\":%.3f",
                   place->kind, (double)seen->start / 1e3, (double)seen->length / 1e3);
    if (!strcmp(place->kind, "engine") && !strcmp(place->name, "tick"))
        tn_text_printf(json, ",\"args\":{\"tick\":%" PRIu64 "}", seen->tick + 1);
    tn_text_add_char(json, '}');
}

bool tn_engine_write_trace(tn_engine *engine, const char *path)
{
    const tn_profile *profile = engine->profile;
    uint64_t first = profile->visits - TN_MIN(profile->visits, TN_TRACE_CAPACITY);
    if (first)
        tn_warning(engine->diagnostics, TN_NOWHERE, "trace-full",
                   "the trace holds only the last %u of %" PRIu64 " zones", TN_TRACE_CAPACITY,
                   profile->visits);
    tn_text json = {.allocator = engine->def.allocator};
    tn_text_add(&json, "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
                       "{\"name\":\"thread_name\",\"ph\":\"M\",\"pid\":1,\"tid\":1,"
                       "\"args\":{\"name\":\"game\"}}");
    for (uint64_t i = first; i < profile->visits; i++)
        add_visit(profile, &profile->trace[i % TN_TRACE_CAPACITY], &json);
    tn_text_add(&json, "]}\n");
    bool written = tn_engine_write_text(engine, &json, path);
    tn_text_free(&json);
    return written;
}
