#include "base/file.h"
#include "harness.h"

#include <math.h>

void bench_print_heading(FILE *stream)
{
    fprintf(stream, "%-18s %-13s %9s %9s %9s %8s %8s  %s\n", "case", "unit", "tenon", "peer",
            "floor", "/ peer", "/ floor", "target");
}

static void print_figure(double figure, int width, FILE *stream)
{
    if (isnan(figure))
        fprintf(stream, " %*s", width, "-");
    else
        fprintf(stream, " %*.*f", width,
                figure >= 1000 ? 0
                : figure >= 10 ? 1
                : figure >= 1  ? 2
                               : 3,
                figure);
}

static void print_target(double target, double ratio, const char *side, FILE *stream)
{
    if (target != BENCH_NO_TARGET)
        fprintf(stream, "  <= %g x %s: %s", target, side,
                isnan(ratio)      ? "not measured"
                : ratio <= target ? "met"
                                  : "MISSED");
}

void bench_print_row(const bench *b, FILE *stream)
{
    fprintf(stream, "%-18s %-13s", b->entry->name, b->entry->unit);
    if (b->outcome != BENCH_MEASURED) {
        fprintf(stream, " %s: %s\n", b->outcome == BENCH_SKIPPED ? "skipped" : "FAILED", b->reason);
        return;
    }
    double to_peer = b->best[BENCH_TENON] / b->best[BENCH_PEER],
           to_floor = b->best[BENCH_TENON] / b->best[BENCH_FLOOR];
    for (int side = 0; side < BENCH_SIDES; side++)
        print_figure(b->best[side], 9, stream);
    print_figure(to_peer, 8, stream);
    print_figure(to_floor, 8, stream);
    print_target(b->entry->peer_target, to_peer, "peer", stream);
    print_target(b->entry->floor_target, to_floor, "floor", stream);
    fputc('\n', stream);
}

bool bench_write_json(const bench *results, int count, const char *path)
{
    static const char *const sides[] = {"tenon", "peer", "floor"};
    tn_text json = {0};
    tn_text_add_char(&json, '[');
    for (int i = 0; i < count; i++) {
        tn_text_add(&json, i ? ",\n  {\"case\": " : "\n  {\"case\": ");
        tn_text_add_json(&json, results[i].entry->name);
        tn_text_add(&json, ", \"unit\": ");
        tn_text_add_json(&json, results[i].entry->unit);
        for (int side = 0; side < BENCH_SIDES; side++) {
            if (isfinite(results[i].best[side]))
                tn_text_printf(&json, ", \"%s\": %.6g", sides[side], results[i].best[side]);
            else
                tn_text_printf(&json, ", \"%s\": null", sides[side]);
        }
        tn_text_add_char(&json, '}');
    }
    tn_text_add(&json, "\n]\n");
    bool written = !json.failed && tn_write_file(path, json.bytes, json.length);
    tn_text_free(&json);
    return written;
}
