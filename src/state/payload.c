// A game as the payload of a save. Reading turns it into a snapshot, and so the game is not touched
// until all of it has been found sound.
#include "state/save.h"

#include "base/bitset.h"
#include "base/name.h"
#include "game/snapshot.h"
#include "state/state.h"
#include "world/archive.h"

#include <string.h>

// clang-format off
#define SCREEN_FLAGS(record)                                                                  \
    {&(record)->flags.visible, &(record)->flags.input_disabled, &(record)->flags.blocks_update, \
     &(record)->flags.blocks_draw, &(record)->flags.blocks_input,                             \
     &(record)->flags.overrides_update, &(record)->flags.overrides_draw,                      \
     &(record)->flags.overrides_input, &(record)->updates, &(record)->reads_input}
#define SYSTEM_FLAGS(entry)                                                                   \
    {&(entry)->on[TN_UPDATE_PASS], &(entry)->on[TN_DRAW_PASS], &(entry)->owned}
// clang-format on

enum { MOST_SCREENS = 4096, MOST_SYSTEMS = 1 << 20 };

// A system's state, described as a component would be.
typedef struct state_info {
    tn_type_info info;
    tn_field fields[TN_MAX_FIELDS];
} state_info;

static const tn_type_info *describe(const tn_system_type *type, state_info *state)
{
    static const tn_type none = {.name = ""};
    state->info = (tn_type_info){.type = type->state ? type->state : &none,
                                 .fields = state->fields,
                                 .field_count = tn_state_fields(type, state->fields)};
    return &state->info;
}

static void write_flags(tn_writer *out, bool *const *flags, size_t count)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= (uint64_t)*flags[i] << i;
    tn_write_varint(out, bits);
}

static void write_request(tn_writer *out, const tn_screen_request *request)
{
    const tn_screen_def *defs[] = {request->target, request->from, request->loading_screen};
    tn_write_varint(out, request->verb);
    tn_write_varint(out, request->in_background);
    for (size_t i = 0; i < TN_COUNT_OF(defs); i++)
        tn_write_text(out, defs[i] ? defs[i]->name : NULL);
    tn_save_location(out, request->at);
}

static void write_screen(tn_writer *out, tn_screen *screen)
{
    tn_screen_record record = tn_screen_record_of(screen);
    bool *screen_flags[] = SCREEN_FLAGS(&record);
    tn_write_text(out, screen->def->name);
    write_flags(out, screen_flags, TN_COUNT_OF(screen_flags));
    tn_write_varint(out, screen->flags.render_types);
    tn_save_world(screen->world, out);

    tn_roster_lock(screen->systems.roster);
    tn_write_varint(out, screen->systems.members.count);
    tn_each (system, &screen->systems.members) {
        tn_system_entry entry = tn_system_entry_of(*system);
        bool *flags[] = SYSTEM_FLAGS(&entry);
        state_info state;
        tn_save_type(out, entry.type->name, describe(entry.type, &state));
        write_flags(out, flags, TN_COUNT_OF(flags));
        tn_write_value(out, entry.orders);
        tn_write_varint(out, entry.joined);
        tn_save_fields(out, screen->world, &state.info, (*system)->state);
    }
    tn_roster_unlock(screen->systems.roster);
}

void tn_write_payload(tn_game *game, tn_writer *out)
{
    const tn_screens *screens = &game->screens;
    tn_game_record record = tn_game_record_of(game);
    uint64_t hash = tn_state_hash(game);
    out->lasting = game->busy = true;
    tn_write_text(out, game->options.name);
    tn_write_value(out, hash);
    tn_write_value(out, record.seed);
    tn_write_varint(out, record.ticks);
    tn_write_varint(out, (uint64_t)record.rate);
    tn_write_varint(out, (uint64_t)record.game_time);
    tn_write_varint(out, (uint64_t)record.game_rest);
    tn_write_value(out, record.scale);
    tn_write_value(out, record.clear_color);

    tn_write_varint(out, game->roster.types.count);
    tn_each (type, &game->roster.types)
        tn_write_text(out, (*type)->name);
    tn_write_varint(out, record.loading);
    tn_write_varint(out, record.request_count);
    if (record.loading) {
        write_request(out, &screens->load.asked);
        write_request(out, &screens->load.resolved);
    }
    tn_each (request, &screens->requests)
        write_request(out, request);
    tn_write_varint(out, record.screen_count);
    tn_write_varint(out, record.default_screen);
    tn_each (screen, &screens->stack)
        write_screen(out, *screen);
    game->busy = false;
}

typedef struct game_loader {
    tn_save_reader loader;
    tn_game *game;
    tn_stand_ins *stand_ins;
    tn_game_record record;
    tn_array(const tn_system_type *) known; // Types that the save's game had registered too.
    tn_array(const tn_screen_def *) screens;
    tn_writer snapshot;
} game_loader;

static void read_flags(tn_reader *in, bool *const *flags, size_t count)
{
    uint64_t bits = tn_read_varint(in, tn_below((uint32_t)count));
    for (size_t i = 0; i < count; i++)
        *flags[i] = bits >> i & 1;
}

static void read_head(game_loader *g)
{
    tn_reader *in = &g->loader.in;
    tn_game_record *record = &g->record;
    const char *name = tn_read_text(in), *own = g->game->options.name ? g->game->options.name : "";
    if (!g->stand_ins && strcmp(name, own) != 0)
        tn_refuse_save(&g->loader, "foreign-save", "it is from the game '%.80s', not '%.80s'", name,
                       own);
    uint64_t hash;
    tn_read_value(in, hash);
    if (g->stand_ins)
        g->stand_ins->hash = hash;
    tn_read_value(in, record->seed);
    record->ticks = tn_read_varint(in, INT64_MAX);
    int rate = (int)tn_read_varint(in, TN_MAX_TICK_RATE);
    record->game_time = (int64_t)tn_read_varint(in, INT64_MAX / 2);
    record->game_rest = (int64_t)tn_read_varint(in, TN_MAX_TICK_RATE);
    tn_read_value(in, record->scale);
    tn_read_value(in, record->clear_color);
    tn_require(&g->loader, record->scale >= 0 && record->scale <= TN_MAX_TIME_SCALE);
    record->rate = g->game->clock.rate;
    record->ended = g->game->ended;
    if (rate != record->rate && !g->stand_ins)
        tn_report_loss(&g->loader, "it was played at %d ticks a second, and goes on at %d", rate,
                       record->rate);
}

// By its name or a former one, among the types that are registered or in use.
static const tn_system_type *find_system_type(tn_game *game, const char *name)
{
    const tn_system_type *found = tn_find_system_type(game, name);
    tn_each (type, &game->roster.types)
        if (!found && (*type)->state &&
            tn_word_place(tn_version_of((*type)->state).was, name, strlen(name)) >= 0)
            found = *type;
    tn_roster_lock(&game->roster);
    for (const tn_system *at = game->roster.first; at && !found; at = at->record->next)
        if (tn_name_equal(at->type->name, name))
            found = at->type;
    tn_roster_unlock(&game->roster);
    return found;
}

static void read_known_types(game_loader *g)
{
    for (uint32_t count = tn_read_count(&g->loader, MOST_SYSTEMS); count > 0; count--) {
        const tn_system_type *type = tn_find_system_type(g->game, tn_read_text(&g->loader.in));
        bool listed = !type;
        tn_each (other, &g->known)
            listed |= *other == type;
        tn_require_memory(&g->loader, listed || tn_array_push(g->game->allocator, &g->known, type));
    }
}

static void read_request(game_loader *g, bool of_load)
{
    tn_reader *in = &g->loader.in;
    tn_screen_request request = {.verb = (tn_screen_verb)tn_read_varint(in, TN_SCREEN_RESTART)};
    request.in_background = tn_read_varint(in, 1);
    const tn_screen_def **defs[] = {&request.target, &request.from, &request.loading_screen};
    const char *missing = NULL;
    for (size_t i = 0; i < TN_COUNT_OF(defs); i++) {
        const char *name = tn_read_text(in);
        if (!(*defs[i] = tn_find_screen_def(g->game, name)) && *name)
            missing = name;
    }
    request.at = tn_load_location(&g->loader, g->game->registry);
    if (g->stand_ins)
        return;
    if (missing && of_load)
        tn_refuse_save(&g->loader, "unknown-screen",
                       "it was loading with screen '%.80s', which is gone", missing);
    if (missing) {
        tn_report_loss(&g->loader, "a change to screen '%s' is dropped: it is gone", missing);
        return;
    }
    // The second request is the one that the load goes by.
    tn_require(&g->loader, request.target || !of_load || g->record.request_count == 0);
    tn_write_value(&g->snapshot, request);
    g->record.request_count++;
}

static void read_system(game_loader *g, tn_world *world)
{
    tn_save_reader *loader = &g->loader;
    tn_saved_type saved;
    if (!tn_load_type(loader, &saved))
        return;
    tn_system_entry entry = {.type = g->stand_ins ? g->stand_ins->system(g->game, &saved, loader)
                                                  : find_system_type(g->game, saved.name)};
    bool *flags[] = SYSTEM_FLAGS(&entry);
    read_flags(&loader->in, flags, TN_COUNT_OF(flags));
    tn_read_value(&loader->in, entry.orders);
    entry.joined = tn_read_varint(&loader->in, INT64_MAX);
    entry.owned |= g->stand_ins != NULL;

    state_info state;
    size_t size = entry.type && entry.type->state ? entry.type->state->size : 0;
    char *data = tn_reader_alloc(loader, size, 1);
    if (!data || (entry.type && !tn_match_fields(loader, &saved, describe(entry.type, &state))))
        return;
    uint64_t carried[TN_MAX_FIELDS / 64] = {0};
    tn_load_fields(loader, world, &saved, data, carried);
    if (!entry.type && saved.field_count)
        tn_report_loss(loader, "the state of system %s is dropped: no such type is registered",
                       saved.name);
    if (!entry.type)
        return;
    // What a migration wrote is told from what it left by not being zero.
    static const char zeros[sizeof(tn_value)];
    for (uint32_t i = 0; i < (uint32_t)state.info.field_count; i++)
        if (!(carried[i >> 6] & tn_bit(i)) &&
            memcmp(data + state.fields[i].offset, zeros, tn_kind_size(state.fields[i].kind)) == 0)
            entry.absent[i >> 6] |= tn_bit(i);
    tn_write_value(&g->snapshot, entry);
    tn_write_bytes(&g->snapshot, data, size);
}

static const tn_screen_def *find_screen(game_loader *g, const char *name, bool is_first)
{
    tn_game *game = g->game;
    if (!tn_require(&g->loader, is_first == !*name) || is_first)
        return game->screens.background->def;
    if (g->stand_ins)
        tn_require(&g->loader, tn_declare_screen(game, &(tn_screen_def){.name = name}));
    const tn_screen_def *def = tn_find_screen_def(game, name);
    tn_each (other, &g->screens)
        tn_require(&g->loader, *other != def);
    if (!def)
        tn_report_loss(&g->loader, "screen '%s' is dropped: there is no such screen any more",
                       name);
    return def;
}

static void read_screen(game_loader *g, bool is_first)
{
    tn_save_reader *loader = &g->loader;
    tn_writer *out = &g->snapshot;
    tn_screen_record record = {.def = find_screen(g, tn_read_text(&loader->in), is_first)};
    bool *flags[] = SCREEN_FLAGS(&record);
    read_flags(&loader->in, flags, TN_COUNT_OF(flags));
    record.flags.render_types = (uint32_t)tn_read_varint(&loader->in, UINT32_MAX);
    tn_world *world =
        tn_open_saved_world(loader, tn_world_setup(g->game->screens.background->world));
    if (!world)
        return;

    size_t before = out->size;
    tn_write_value(out, record);
    size_t start = tn_begin_part(out);
    for (uint32_t count = tn_read_count(loader, MOST_SYSTEMS); count > 0; count--)
        read_system(g, world);
    tn_each (type, &g->known) {
        tn_system_entry no_more = {.type = *type, .ends_its_type = true};
        tn_write_value(out, no_more);
    }
    tn_end_part(out, start);
    start = tn_begin_part(out);
    tn_put_world(world, out);
    tn_end_part(out, start);
    tn_close_saved_world(world);
    if (record.def)
        tn_require_memory(loader, tn_array_push(g->game->allocator, &g->screens, record.def));
    else
        out->size = before;
}

static void read_game(game_loader *g)
{
    tn_save_reader *loader = &g->loader;
    tn_write_value(&g->snapshot, g->record);
    read_head(g);
    read_known_types(g);
    bool loading = tn_read_varint(&loader->in, 1);
    uint32_t count = tn_read_count(loader, UINT32_MAX);
    tn_require(loader, !loading || count >= 2);
    for (uint32_t i = 0; i < count && !loader->in.failed; i++)
        read_request(g, loading && i < 2);
    g->record.loading = loading && !g->stand_ins;

    count = tn_read_count(loader, MOST_SCREENS);
    uint64_t default_screen = tn_read_varint(&loader->in, count);
    for (uint32_t i = 0; i < count && !loader->in.failed; i++) {
        read_screen(g, i == 0);
        if (i == default_screen && g->screens.count > g->record.screen_count)
            g->record.default_screen = g->record.screen_count;
        g->record.screen_count = g->screens.count;
    }
    tn_require(loader, count && !loader->in.size);
    if (count > 1 && g->screens.count == 1)
        tn_refuse_save(loader, "unknown-screen", "the game has none of its screens any more");
    if (tn_require_memory(loader, !g->snapshot.failed))
        memcpy(g->snapshot.bytes, &g->record, sizeof g->record);
}

static bool refuse(const tn_save_reader *loader, size_t size)
{
    if (loader->out_of_memory || loader->refusal)
        return tn_error(loader->diagnostics, TN_NOWHERE,
                        loader->refusal ? loader->refusal : "out-of-memory", "cannot load %s: %s",
                        loader->source, loader->refusal ? loader->reason : "out of memory");
    return tn_error(loader->diagnostics, TN_NOWHERE, "damaged-save",
                    "cannot load %s: it is damaged: its contents make no sense at byte %zu",
                    loader->source, size - loader->in.size);
}

bool tn_load_payload(tn_game *game, const void *payload, size_t size, const char *source,
                     tn_stand_ins *stand_ins)
{
    game_loader g = {.loader = {.in = {payload, size, .lasting = true},
                                .arena.allocator = game->allocator,
                                .diagnostics = game->diagnostics,
                                .source = source,
                                .resolve = stand_ins ? stand_ins->component : tn_heir_of_type,
                                .context = stand_ins ? stand_ins->context : NULL},
                     .game = game,
                     .stand_ins = stand_ins,
                     .snapshot.allocator = game->allocator};
    read_game(&g);
    bool loaded =
        g.loader.in.failed
            ? refuse(&g.loader, size)
            : tn_take_game(game, (tn_reader){g.snapshot.bytes, g.snapshot.size, .lasting = true});
    tn_writer_free(&g.snapshot);
    tn_arena_free(&g.loader.arena);
    tn_array_free(game->allocator, &g.known);
    tn_array_free(game->allocator, &g.screens);
    return loaded;
}
