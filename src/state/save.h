// The parts of a save: a sealed envelope, and the payload inside it.
#pragma once

#include "base/text.h"
#include "world/schema.h"

#include <tenon/save.h>

#define TN_SAVE_FORMAT 1
#define TN_LARGEST_SAVE ((size_t)1 << 31)

// envelope.c

// True if the bytes start as a save does.
bool tn_is_save(const void *bytes, size_t size);
// Makes a header agree with the bytes that follow it. Too few bytes are left alone.
void tn_put_checksum(void *bytes, size_t size);
// Appends the envelope. False when out of memory.
bool tn_seal_save(const void *payload, size_t size, tn_writer *out);
// Appends the payload. False has been reported.
bool tn_unseal_save(const void *bytes, size_t size, const char *source, tn_diagnostics *diagnostics,
                    tn_writer *payload);

// payload.c

// What a reader finds in place of things that its game lacks.
typedef struct tn_stand_ins {
    const tn_type_info *(*component)(tn_registry *registry, const tn_saved_type *type,
                                     tn_save_reader *loader);
    const tn_system_type *(*system)(tn_game *game, const tn_saved_type *type,
                                    tn_save_reader *loader);
    void *context; // Becomes the loader's.
    uint64_t hash; // Set by the reader: that of the game which wrote the save.
} tn_stand_ins;

void tn_write_payload(tn_game *game, tn_writer *out);
// Loads it into the game. With `stand_ins` the game is an empty one, of any name, and it is given
// the save's screens. False has been reported.
bool tn_load_payload(tn_game *game, const void *payload, size_t size, const char *source,
                     tn_stand_ins *stand_ins);

// Slots. `saves` becomes the service, unless the game has one.
bool tn_offer_slots(tn_game *game, tn_saves saves);
// As tn_open_slots, with `name` in place of the game's.
bool tn_open_slots_named(tn_game *game, const char *folder, const char *name);
bool tn_open_slots_in_memory(tn_game *game);

// save_dump.c

// Appends the dump of the game that wrote the save, with no need of that game. False has been
// reported.
bool tn_dump_save(const void *bytes, size_t size, const char *source, tn_text *json,
                  tn_diagnostics *diagnostics);
