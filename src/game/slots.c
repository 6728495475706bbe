#include "game/snapshot.h"

#include "base/text.h"

#include <string.h>

bool tn_is_slot_name(const char *name)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 -_";
    if (!name || !*name)
        return false;
    int length = 0;
    for (const char *end = name + strlen(name); name < end; length++) {
        uint32_t character = tn_utf8_next(&name, end);
        if (character == 0xfffd || (character < 0xa0 && !strchr(plain, (int)character)))
            return false;
    }
    return length <= TN_MAX_SLOT_NAME;
}

static const tn_saves *open_service(tn_game *game)
{
    if (game && !game->slots.encode)
        tn_game_fail(game, "no-slots", "this game has no save slots: see tn_open_slots");
    return game && game->slots.encode ? tn_services_require(game->services, tn_saves) : NULL;
}

static const tn_saves *service_for(tn_game *game, const char *slot)
{
    if (!game || tn_is_slot_name(slot))
        return open_service(game);
    tn_game_fail(game, "bad-name",
                 "'%s' cannot name a save slot: use up to %d letters, digits, spaces, '-' and '_'",
                 slot ? slot : "", TN_MAX_SLOT_NAME);
    return NULL;
}

typedef struct search {
    const char *slot;
    bool found;
} search;

static void compare(void *context, const char *slot)
{
    search *wanted = context;
    wanted->found |= strcmp(wanted->slot, slot) == 0;
}

bool tn_has_slot(tn_game *game, const char *slot)
{
    const tn_saves *saves = service_for(game, slot);
    search wanted = {slot, false};
    return saves && saves->list(saves->context, compare, &wanted) && wanted.found;
}

static bool serve(tn_game *game, const tn_slot_request *request)
{
    const tn_saves *saves = open_service(game);
    tn_writer bytes = {.allocator = game->allocator};
    char source[sizeof request->slot + 8];
    snprintf(source, sizeof source, "slot '%s'", request->slot);
    bool done = false;
    if (saves && !request->loads)
        done = game->slots.encode(game, &bytes) &&
               saves->write(saves->context, request->slot, bytes.bytes, bytes.size);
    else if (saves && !tn_has_slot(game, request->slot))
        tn_warning(game->diagnostics, TN_NOWHERE, "empty-slot", "there is no save in %s", source);
    else if (saves)
        done = saves->read(saves->context, request->slot, &bytes) &&
               (!bytes.failed || tn_game_out_of_memory(game)) &&
               game->slots.decode(game, bytes.bytes, bytes.size, source);
    tn_writer_free(&bytes);
    return done;
}

// Ticks that are run again, and a restore's callbacks, have had their effect already.
static bool is_repeating(const tn_game *game)
{
    return game->seeking || game->restoring;
}

static bool ask(tn_game *game, const char *slot, bool loads)
{
    if (!service_for(game, slot))
        return false;
    if (is_repeating(game))
        return true;
    tn_slot_request request = {.loads = loads};
    memcpy(request.slot, slot, strlen(slot));
    if (!tn_game_is_busy(game))
        return serve(game, &request);
    return tn_array_push(game->allocator, &game->slots.requests, request) ||
           tn_game_out_of_memory(game);
}

bool tn_save_slot(tn_game *game, const char *slot)
{
    return ask(game, slot, false);
}

bool tn_load_slot(tn_game *game, const char *slot)
{
    return ask(game, slot, true);
}

void tn_serve_slots(tn_game *game)
{
    for (uint32_t i = 0; i < game->slots.requests.count; i++) {
        tn_slot_request request = game->slots.requests.items[i];
        serve(game, &request);
    }
    game->slots.requests.count = 0;
}

bool tn_delete_slot(tn_game *game, const char *slot)
{
    const tn_saves *saves = service_for(game, slot);
    return saves && (is_repeating(game) || saves->remove(saves->context, slot));
}

bool tn_list_slots(tn_game *game, tn_slot_visitor *visit, void *context)
{
    const tn_saves *saves = open_service(game);
    return saves && (visit || tn_game_fail(game, "null", "a visitor of slots is NULL")) &&
           saves->list(saves->context, visit, context);
}

void tn_free_slots(tn_game *game)
{
    tn_each (slot, &game->slots.held)
        tn_writer_free(&slot->bytes);
    tn_array_free(game->allocator, &game->slots.held);
    tn_array_free(game->allocator, &game->slots.requests);
}
