#include "cli/stats.h"

#include <inttypes.h>

static double milliseconds(int64_t nanoseconds)
{
    return (double)nanoseconds / 1e6;
}

static void add_timing(tn_text *text, const char *name, tn_timing timing)
{
    tn_text_printf(text, "%-10s%" PRIu64, name, timing.count);
    if (timing.count)
        tn_text_printf(text, ", %.3f ms each, slowest %.3f ms",
                       milliseconds(timing.total) / (double)timing.count,
                       milliseconds(timing.slowest));
    tn_text_add_char(text, '\n');
}

static void add_costs(tn_text *text, const tn_profile *profile, tn_activity activity)
{
    tn_costs costs = tn_profile_costs(profile, activity, false);
    if (costs.count)
        tn_text_printf(text, "\nin each %s\n", activity == TN_TICKING ? "tick" : "frame");
    for (const tn_cost *part = costs.parts; part < costs.parts + costs.count; part++)
        tn_text_printf(text, "%9.4f ms %3.0f%%  %-11s%s\n", part->milliseconds, 100 * part->share,
                       part->kind, part->name);
}

void tn_write_stats(tn_engine *engine, int64_t start_time, tn_text *text)
{
    tn_text_printf(text, "start     %.1f ms\n", milliseconds(start_time));
    add_timing(text, "ticks", engine->ticks);
    add_timing(text, "frames", engine->draws);
    tn_text_printf(text, "objects   %" PRIu64 "\nthreads   %d\n", tn_engine_object_count(engine),
                   tn_jobs_threads(engine->jobs));

    const tn_graphics *graphics = tn_engine_service(engine, tn_graphics);
    tn_text_printf(text, "graphics  %s\n", graphics ? tn_graphics_name(graphics) : "none");
    if (graphics) {
        tn_draw_stats drawn = tn_graphics_stats(graphics);
        tn_text_printf(text,
                       "drawn     %" PRIu32 " calls, %" PRIu32 " instances, %" PRIu32
                       " culled, %" PRIu64 " triangles, %" PRIu32 " quads\n",
                       drawn.draw_calls, drawn.instances, drawn.culled, drawn.triangles,
                       drawn.quads);
    }
    tn_text_printf(text, "hash      %016" PRIx64 "\n", tn_engine_hash(engine));
    add_costs(text, engine->profile, TN_TICKING);
    add_costs(text, engine->profile, TN_DRAWING);
}
