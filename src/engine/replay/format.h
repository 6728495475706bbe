// The replay file. Every later version must read what this one writes: to change anything here,
// raise TN_REPLAY_FORMAT, keep reading the old form, and add a fixture to tests/engine/replays.
//
//     file:    "TENON REPLAY", u32 format, records
//     record:  u8 kind, u32 size, u16 CRC of those five bytes, `size` bytes, u32 CRC
//
// A record's CRC-32 goes on from the one before it, so none can be dropped or moved. Its size has a
// check of its own, which tells a damaged size from a file that ends early. Numbers are
// little-endian, a count is a varint, and text ends with a zero byte.
#pragma once

#include "base/array.h"

#include <tenon/bytes.h>
#include <tenon/engine.h>
#include <tenon/replay.h>

#define TN_REPLAY_FORMAT 1
#define TN_REPLAY_MAGIC "TENON REPLAY"
enum { TN_REPLAY_PREAMBLE = 16, TN_RECORD_HEAD = 7, TN_RECORD_TAIL = 4 };

typedef enum tn_record_kind {
    TN_RECORD_HEADER = 1, // A tn_replay_header. It comes first.
    TN_RECORD_ACTION,     // Text: the name of the next action.
    TN_RECORD_FILE,       // Text and u32: a file of the game's, and its CRC-32.
    TN_RECORD_SET,        // Two texts: an address and its value.
    TN_RECORD_START,      // Empty. What came before it was done before the start.
    TN_RECORD_TICK,       // u8 TN_TICK_ flags, then a count, a check and a frame if they say so.
    TN_RECORD_END,        // A check. It comes last.
    TN_RECORD_STATE,      // A save: the one to start from, or where the game was put between ticks.
    TN_RECORD_ANSWER,     // From the save slots. See slots.h.
} tn_record_kind;

enum {
    TN_TICK_NUMBER = 1, // The clock's ticks before it. Without: one more than the last, or 0.
    TN_TICK_CHECK = 2,  // Of the state before it.
    TN_TICK_FRAME = 4,  // Without: the same as the last.
};

typedef struct tn_replay_header {
    const char *version; // The engine's.
    const char *game;    // Its name, or "".
    const char *screen;  // The first, or "" for the game's `init`.
    uint64_t seed;
    uint32_t width, height; // Of the view at the start.
    // tn_build_marks of the build that recorded it.
    uint32_t engine_mark, game_mark;
    uint8_t ignores_exit;
} tn_replay_header;

// Two hashes of a state.
typedef struct tn_check {
    uint32_t whole;   // Of all of it. It can be compared only between builds with equal marks.
    uint32_t outline; // Of its screens and their objects' places. This format fixes it for good.
} tn_check;

// A record that takes part in the playing.
typedef struct tn_replay_entry {
    tn_record_kind kind;
    bool has_check;
    tn_check check;
    uint32_t last_list; // One past the latest entry so far that lists the slots, or 0.
    uint64_t tick;
    tn_reader contents; // Of a tick: its frame.
} tn_replay_entry;

typedef struct tn_replay_file {
    const char *path;
    uint32_t crc;
} tn_replay_file;

struct tn_replay {
    const tn_allocator *allocator;
    char *path;
    tn_writer bytes; // All text and contents point into these.
    tn_replay_header header;
    const char *actions[TN_MAX_ACTIONS];
    int action_count;
    tn_array(tn_replay_file) files;
    tn_array(tn_replay_entry) entries;
    tn_array(uint32_t) ticks; // Their places among the entries.
};

// format.c

// Both start at zero. `crc` is that of the records so far.
void tn_write_preamble(tn_writer *out, uint32_t *crc);
void tn_write_record(tn_writer *out, uint32_t *crc, tn_record_kind kind, const void *contents,
                     size_t size);
uint32_t tn_crc(uint32_t crc, const void *bytes, size_t size);

void tn_write_replay_header(tn_writer *out, const tn_replay_header *header);
tn_replay_header tn_read_replay_header(tn_reader *in);

// Brings every number of a frame into its range. False if that changed one.
bool tn_tame_frame(tn_input *input, int action_count);
void tn_write_frame(tn_writer *out, const tn_input *input);
// Leaves `actions` and `tick` as they are.
void tn_read_frame(tn_reader *in, tn_input *input);

// checks.c

tn_check tn_take_check(tn_engine *engine);
// Fills in the version and the marks, which differ when the same state would hash differently: for
// a change to the hash or to the fields of the stock components, and to those of the game's own.
bool tn_build_marks(tn_engine *engine, tn_replay_header *header);
// False if there is no such file in the game's folder.
bool tn_game_file_crc(tn_engine *engine, const char *path, uint32_t *crc);

// read.c

// As tn_replay_read. It copies the bytes, and `path` only names them.
tn_replay *tn_replay_parse(const void *bytes, size_t size, const char *path,
                           const tn_allocator *allocator, tn_diagnostics *diagnostics);
// Puts a tick's frame into `input`, by the actions that `input` has.
void tn_replay_frame(const tn_replay *replay, const tn_replay_entry *tick, tn_input *input);

// The place of the entry for the tick of that number that is nearest to the place `near`, or else
// the count of entries.
uint32_t tn_replay_find_tick(const tn_replay *replay, uint64_t tick, uint32_t near);

// Says that the engine has been put where its replay is after that many ticks.
void tn_playback_skip(tn_engine *engine, uint64_t ticks);
// These add the features that serve `record` and `replay` in the engine's definition.
bool tn_engine_add_recorder(tn_engine *engine);
bool tn_engine_add_playback(tn_engine *engine);
