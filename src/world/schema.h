// Types and values in a save. Fields are described by name and kind, so that a later build can
// find them a place. docs/save-format.md gives the bytes.
#pragma once

#include "base/arena.h"
#include "reflect/values.h"

#include <tenon/world.h>

// A type as the save describes it. The offsets of its fields are those of a layout of `size` bytes
// that the reader chose. Its texts lie in the save.
typedef struct tn_saved_type {
    const char *name;
    uint32_t version, size;
    tn_field *fields;
    tn_need *needs; // Only `name` and `kind` are set.
    int field_count, need_count;

    // Set by tn_match_fields. `heirs` has the place of the field that takes each one over, or -1.
    const tn_type_info *info;
    int16_t *heirs;
    bool *alike;
    tn_function migrate;
} tn_saved_type;

// What the reading of one save shares.
typedef struct tn_save_reader {
    tn_reader in;
    tn_arena arena;
    tn_diagnostics *diagnostics;
    const char *source;  // Names the save in messages.
    const char *refusal; // Why it is not a matter of damage that `in` has failed, or NULL.
    char reason[256];
    bool out_of_memory;
    // Gives the type that takes over from a saved one, or NULL.
    const tn_type_info *(*resolve)(tn_registry *registry, const tn_saved_type *type,
                                   struct tn_save_reader *loader);
    void *context;
} tn_save_reader;

// These fail the reader unless `ok`, and then give false. So do they if it has already failed.
bool tn_require(tn_save_reader *loader, bool ok);
bool tn_require_memory(tn_save_reader *loader, bool ok);
// Fails the reader, for a save that is whole but cannot be used.
bool tn_refuse_save(tn_save_reader *loader, const char *code, const char *format, ...)
    TN_PRINTF(3, 4);
// Reports something that is not carried over.
void tn_report_loss(tn_save_reader *loader, const char *format, ...) TN_PRINTF(2, 3);
// Zeroed room for `count` items. NULL fails the reader.
void *tn_reader_alloc(tn_save_reader *loader, size_t count, size_t size);
// A count of things that take at least a byte each.
uint32_t tn_read_count(tn_save_reader *loader, uint32_t most);

// All zeros when the type gives none.
tn_version tn_version_of(const tn_type *type);
// By its name, or else by a former one.
const tn_type_info *tn_heir_of_type(tn_registry *registry, const tn_saved_type *type,
                                    tn_save_reader *loader);

// Of `info` these use only `type`, the fields and the needs.
void tn_save_type(tn_writer *out, const char *name, const tn_type_info *info);
bool tn_load_type(tn_save_reader *loader, tn_saved_type *type);
bool tn_match_fields(tn_save_reader *loader, tn_saved_type *type, const tn_type_info *info);

void tn_save_object(tn_writer *out, tn_object object);
tn_object tn_load_object(tn_save_reader *loader);
void tn_save_ref(tn_writer *out, tn_ref ref);
tn_ref tn_load_ref(tn_save_reader *loader);
void tn_save_location(tn_writer *out, tn_location at);
tn_location tn_load_location(tn_save_reader *loader, tn_registry *registry);

// Of `field` these use only `kind` and `item`. Strings and lists are `world`'s.
void tn_save_value(tn_writer *out, const tn_world *world, const tn_field *field, const void *value);
void tn_load_value(tn_save_reader *loader, tn_world *world, const tn_field *field, void *value);

void tn_save_fields(tn_writer *out, const tn_world *world, const tn_type_info *info,
                    const void *data);
// Reads a type's fields and carries them over to `data`, unless the type has no `info`. `carried`,
// unless NULL, gets a bit for each of the new type's fields that took a value.
void tn_load_fields(tn_save_reader *loader, tn_world *world, const tn_saved_type *type, void *data,
                    uint64_t carried[TN_MAX_FIELDS / 64]);
