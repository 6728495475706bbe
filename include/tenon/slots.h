// Save slots: saves that a game keeps by name, in the service tn_saves.
//
// A slot's name is up to 64 letters, digits, spaces, '-' and '_', or any characters beyond ASCII.
// The engine opens the slots of its game. Without it, see tn_open_slots in save.h.
#pragma once

#include <tenon/game.h>

TN_API_BEGIN

#define TN_MAX_SLOT_NAME 64

// These two act at the end of the tick, in the order asked, so they are safe in any callback.
// Between ticks they act at once. A bad name is an error now. Loading a slot that holds nothing is
// a warning, and gives false.
bool tn_save_slot(tn_game *game, const char *slot);
bool tn_load_slot(tn_game *game, const char *slot);
// True if the slot holds a save now.
bool tn_has_slot(tn_game *game, const char *slot);
// Acts at once. Deleting a slot that holds nothing is no error.
bool tn_delete_slot(tn_game *game, const char *slot);
// Visits the slots that hold something, in the order of their names. A name lasts for its visit.
typedef void tn_slot_visitor(void *context, const char *slot);
bool tn_list_slots(tn_game *game, tn_slot_visitor *visit, void *context);

// The service. Its functions get only valid names, and those that give false have reported why.
typedef struct tn_saves {
    // Replaces what the slot holds, whole or not at all.
    bool (*write)(void *context, const char *slot, const void *bytes, size_t size);
    bool (*read)(void *context, const char *slot, tn_writer *bytes);
    bool (*remove)(void *context, const char *slot);
    bool (*list)(void *context, tn_slot_visitor *visit, void *visitor_context);
    void *context;
} tn_saves;

TN_API_END
