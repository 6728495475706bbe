// Writing and reading a run of bytes, as subsystems do for snapshots and saves.
//
// A failure sets `failed`, which stays set, so check it once, at the end. Values are copied as they
// lie in memory: write only those that have no padding and hold no pointer.
// There are no diagnostics, and no pointer may be NULL unless a comment says so.
#pragma once

#include <tenon/memory.h>

#include <stdbool.h>
#include <stdint.h>

TN_API_BEGIN

// Start one as `tn_writer out = {.allocator = allocator};`.
typedef struct tn_writer {
    const tn_allocator *allocator;
    unsigned char *bytes;
    size_t size, capacity;
    bool failed;  // Memory ran out.
    bool lasting; // It is for a save, which another build may read.
} tn_writer;

// These append, and may move `out->bytes`.
void tn_write_bytes(tn_writer *out, const void *bytes, size_t size);
#define tn_write_value(out, lvalue) tn_write_bytes(out, &(lvalue), sizeof(lvalue))
// Takes one byte for each 7 bits in use.
void tn_write_varint(tn_writer *out, uint64_t number);
// NULL is written as "".
void tn_write_text(tn_writer *out, const char *text);
// Appends `size` bytes for the caller to fill before the next write. NULL on failure.
void *tn_write_space(tn_writer *out, size_t size);
// Frees its bytes, and leaves it ready to write again.
void tn_writer_free(tn_writer *out);

// Start one as `tn_reader in = {.bytes = bytes, .size = size};`. It borrows the bytes, and
// both members follow the reading.
typedef struct tn_reader {
    const unsigned char *bytes;
    size_t size;
    bool failed;  // Something was asked for that is not there. All reads then give zeros.
    bool lasting; // It is from a save, so it may be old or damaged: check what it says.
} tn_reader;

// False once the reader has failed.
bool tn_read_bytes(tn_reader *in, void *bytes, size_t size);
#define tn_read_value(in, lvalue) tn_read_bytes(in, &(lvalue), sizeof(lvalue))
// A number above `most` is a failure.
uint64_t tn_read_varint(tn_reader *in, uint64_t most);
// These point into the reader's bytes, at any alignment. On failure they give "" and NULL.
const char *tn_read_text(tn_reader *in);
const void *tn_read_space(tn_reader *in, size_t size);

TN_API_END
