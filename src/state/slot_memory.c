// A service tn_saves whose slots end with the game, for tests.
#include "state/save.h"

#include "game/game.h"

#include <string.h>

// The slots are in the order of their names. Gives the place of this one, or where it belongs.
static uint32_t place_of(const tn_slots *slots, const char *name, bool *found)
{
    uint32_t place = 0;
    while (place < slots->held.count && strcmp(slots->held.items[place].name, name) < 0)
        place++;
    *found = place < slots->held.count && strcmp(slots->held.items[place].name, name) == 0;
    return place;
}

static bool remove_slot(void *context, const char *name)
{
    tn_slots *slots = &((tn_game *)context)->slots;
    bool found;
    uint32_t place = place_of(slots, name, &found);
    if (found) {
        tn_writer_free(&slots->held.items[place].bytes);
        tn_array_remove(&slots->held, place);
    }
    return true;
}

static bool write_slot(void *context, const char *name, const void *bytes, size_t size)
{
    tn_game *game = context;
    tn_slots *slots = &game->slots;
    tn_held_slot slot = {.bytes.allocator = game->allocator};
    memcpy(slot.name, name, strlen(name));
    tn_write_bytes(&slot.bytes, bytes, size);
    if (slot.bytes.failed ||
        !tn_array_reserve(game->allocator, &slots->held, slots->held.count + 1)) {
        tn_writer_free(&slot.bytes);
        return tn_game_out_of_memory(game);
    }
    bool found;
    remove_slot(game, name);
    uint32_t place = place_of(slots, name, &found);
    return tn_array_insert(game->allocator, &slots->held, place, slot);
}

static bool read_slot(void *context, const char *name, tn_writer *bytes)
{
    const tn_slots *slots = &((tn_game *)context)->slots;
    bool found;
    uint32_t place = place_of(slots, name, &found);
    if (found)
        tn_write_bytes(bytes, slots->held.items[place].bytes.bytes,
                       slots->held.items[place].bytes.size);
    return found || tn_game_fail(context, "cannot-read", "there is no save in slot '%s'", name);
}

static bool list_slots(void *context, tn_slot_visitor *visit, void *visitor_context)
{
    const tn_slots *slots = &((tn_game *)context)->slots;
    // The visitor may delete the slot that it is given.
    for (uint32_t place = 0; place < slots->held.count;) {
        char name[TN_SLOT_NAME_SIZE];
        bool found;
        visit(visitor_context, memcpy(name, slots->held.items[place].name, sizeof name));
        place = place_of(slots, name, &found);
        place += found;
    }
    return true;
}

bool tn_open_slots_in_memory(tn_game *game)
{
    return tn_offer_slots(game, (tn_saves){write_slot, read_slot, remove_slot, list_slots, game});
}
