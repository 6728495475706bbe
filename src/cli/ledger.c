#include "cli/ledger.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Asking the system for the resident size takes longer than a small game's tick.
enum { MOST_READINGS = 10000 };

// AddressSanitizer holds on to what is freed, and looks for leaks itself.
#ifdef __SANITIZE_ADDRESS__
enum { AUDITS_RESIDENT = false };
#else
enum { AUDITS_RESIDENT = true };
#endif

static void *resize(void *context, void *memory, size_t old_size, size_t new_size)
{
    tn_ledger *ledger = context;
    int64_t before = memory != NULL;
    void *resized = tn_realloc(NULL, memory, old_size, new_size);
    if (resized || !new_size) {
        ledger->blocks += (resized != NULL) - before;
        ledger->bytes += (int64_t)new_size - (int64_t)old_size * before;
    }
    return resized;
}

void tn_ledger_open(tn_ledger *ledger, uint64_t planned_ticks)
{
    *ledger = (tn_ledger){.allocator = {resize, ledger}, .planned_ticks = planned_ticks};
}

void tn_ledger_close(tn_ledger *ledger)
{
    tn_each (account, &ledger->accounts)
        tn_free_text(NULL, account->name);
    tn_array_free(NULL, &ledger->accounts);
}

// 0 where the system does not tell.
static int64_t resident_bytes(void)
{
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file)
        return 0;
    char sizes[128];
    const char *second = fgets(sizes, sizeof sizes, file) ? strchr(sizes, ' ') : NULL;
    fclose(file);
    return second ? strtoll(second, NULL, 10) * getpagesize() : 0;
}

static tn_account *account_of(tn_ledger *ledger, const char *name)
{
    tn_each (account, &ledger->accounts)
        if (strcmp(account->name, name) == 0)
            return account;
    char *copy = tn_copy_text(NULL, name);
    if (copy && tn_array_push(NULL, &ledger->accounts, (tn_account){.name = copy}))
        return &ledger->accounts.items[ledger->accounts.count - 1];
    tn_free_text(NULL, copy);
    return NULL;
}

static void add_reading(tn_readings *readings, const int64_t *values)
{
    for (int i = 0; i < TN_MEASURE_COUNT; i++) {
        readings->least[i] = readings->count ? TN_MIN(readings->least[i], values[i]) : values[i];
        readings->sum[i] += (double)values[i];
    }
    readings->count++;
}

static uint64_t part_length(const tn_ledger *ledger)
{
    return (ledger->planned_ticks + TN_LEDGER_PARTS - 1) / TN_LEDGER_PARTS;
}

bool tn_ledger_enter(tn_ledger *ledger, const tn_game *game)
{
    // Those that are never reached are worth a line too.
    for (int i = 0; !ledger->ticks && tn_screen_def_at(game, i); i++)
        if (!account_of(ledger, tn_screen_def_at(game, i)->name))
            return false;
    const tn_screen *top = tn_top_screen(game);
    tn_account *account = account_of(ledger, tn_screen_name(top));
    if (!account)
        return false;
    // A screen that restarts is made before the old one goes, so its address differs. Another
    // screen may get the address of the one that it follows.
    bool is_new = (uintptr_t)top != ledger->last_top || account->name != ledger->last_name;
    ledger->last_top = (uintptr_t)top;
    ledger->last_name = account->name;
    account->visits += is_new;
    account->ticks++;

    uint64_t tick = ledger->ticks++, part = tick / part_length(ledger);
    if (is_new || tick % (ledger->planned_ticks / MOST_READINGS + 1) == 0) {
        const int64_t values[] = {ledger->blocks, ledger->bytes, resident_bytes()};
        add_reading(&account->parts[part], values);
        add_reading(&ledger->parts[part], values);
    }
    return true;
}

static const char *name_of(const tn_account *account)
{
    return *account->name ? account->name : "(none)";
}

void tn_ledger_write(const tn_ledger *ledger, tn_text *text)
{
    tn_text_printf(text, "%-20s%12s%8s%10s\n", "screen on top", "ticks", "share", "visits");
    tn_each (account, &ledger->accounts)
        tn_text_printf(text, "%-20s%12" PRIu64 "%7.1f%%%10" PRIu64 "\n", name_of(account),
                       account->ticks, 100 * (double)account->ticks / (double)ledger->ticks,
                       account->visits);

    tn_text_printf(text, "\n%-20s%12s%16s%16s\n", "least, up to tick", "blocks", "allocated",
                   "resident");
    for (uint64_t i = 0; i < TN_LEDGER_PARTS && ledger->parts[i].count; i++) {
        const int64_t *least = ledger->parts[i].least;
        tn_text_printf(text, "%-20" PRIu64 "%12" PRId64 "%12" PRId64 " KiB%12" PRId64 " KiB\n",
                       TN_MIN((i + 1) * part_length(ledger), ledger->ticks), least[TN_BLOCKS],
                       least[TN_ALLOCATED] >> 10, least[TN_RESIDENT] >> 10);
    }
}

// Memory rises and falls with play and with Lua's collector, and pools take a while to fill. So the
// least of the last three parts is set against the mean of the three after the first.
static int64_t growth(const tn_account *account, tn_measure measure)
{
    enum { SPAN = 3 };
    double sum = 0;
    uint64_t count = 0;
    int64_t least = INT64_MAX;
    for (int i = 0; i < SPAN; i++) {
        const tn_readings *early = &account->parts[1 + i],
                          *late = &account->parts[TN_LEDGER_PARTS - 1 - i];
        sum += early->sum[measure];
        count += early->count;
        least = late->count ? TN_MIN(least, late->least[measure]) : least;
    }
    return count && least != INT64_MAX ? least - (int64_t)(sum / (double)count) : INT64_MIN;
}

void tn_ledger_audit(const tn_ledger *ledger, int64_t slack, double share,
                     tn_diagnostics *diagnostics)
{
    bool compared = false;
    int64_t steps = (int64_t)(share * (double)ledger->parts[1].least[TN_RESIDENT]);
    tn_each (account, &ledger->accounts) {
        int64_t allocated = growth(account, TN_ALLOCATED), resident = growth(account, TN_RESIDENT);
        compared |= allocated != INT64_MIN;
        if (allocated > slack)
            tn_error(diagnostics, TN_NOWHERE, "memory-grows",
                     "on screen '%s', allocated memory grew by %" PRId64 " KiB", name_of(account),
                     allocated >> 10);
        else if (AUDITS_RESIDENT && resident > slack + steps)
            tn_error(diagnostics, TN_NOWHERE, "memory-grows",
                     "on screen '%s', resident memory grew by %" PRId64 " KiB", name_of(account),
                     resident >> 10);
    }
    if (!ledger->parts[0].least[TN_RESIDENT])
        tn_warning(diagnostics, TN_NOWHERE, "not-measured",
                   "resident memory was not measured, as /proc cannot be read");
    if (!compared)
        tn_error(diagnostics, TN_NOWHERE, "too-short",
                 "no screen was on top both early and late in the run; give it more --ticks");
}
