// From a replay's bytes to its entries. All of it is checked here, so playing meets no surprise.
#include "engine/replay/format.h"

#include "base/file.h"
#include "engine/replay/slots.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define LARGEST_FILE ((size_t)2 << 30)

typedef struct parser {
    tn_replay *replay;
    tn_diagnostics *diagnostics;
    tn_location at;
    tn_reader in;
    uint32_t crc;
    tn_replay_entry last_tick;
    uint32_t last_list;
    bool started, ended, out_of_memory;
} parser;

typedef enum outcome { WHOLE, CUT, DAMAGED } outcome;

// After a loss of power a file may have its length, but zeros for its last bytes. True if there
// are only zeros from `size` bytes back to the end.
static bool met_blank(const parser *p, size_t size)
{
    for (const uint8_t *at = p->in.bytes - size; at < p->in.bytes + p->in.size; at++)
        if (*at)
            return false;
    return true;
}

static outcome take_record(parser *p, tn_record_kind *kind, tn_reader *contents)
{
    const uint8_t *head = tn_read_space(&p->in, TN_RECORD_HEAD);
    if (!head)
        return CUT;
    uint32_t size, crc;
    uint16_t head_crc;
    memcpy(&size, head + 1, sizeof size);
    memcpy(&head_crc, head + 5, sizeof head_crc);
    if (head_crc != (uint16_t)tn_crc(0, head, 5))
        return p->in.size && met_blank(p, 1) ? CUT : DAMAGED;

    *kind = (tn_record_kind)head[0];
    *contents = (tn_reader){.bytes = tn_read_space(&p->in, size), .size = size};
    if (!tn_read_value(&p->in, crc))
        return CUT;
    p->crc = tn_crc(p->crc, head, TN_RECORD_HEAD + (size_t)size);
    return crc == p->crc ? WHOLE : met_blank(p, p->in.size ? 1 : sizeof crc) ? CUT : DAMAGED;
}

static void read_tick(parser *p, tn_reader *in, tn_replay_entry *entry)
{
    tn_replay *replay = p->replay;
    uint64_t flags = tn_read_varint(in, TN_TICK_NUMBER | TN_TICK_CHECK | TN_TICK_FRAME);
    entry->tick = flags & TN_TICK_NUMBER ? tn_read_varint(in, UINT64_MAX)
                  : replay->ticks.count  ? p->last_tick.tick + 1
                                         : 0;
    entry->has_check = flags & TN_TICK_CHECK && tn_read_value(in, entry->check);
    entry->contents = flags & TN_TICK_FRAME ? *in : p->last_tick.contents;
    if (flags & TN_TICK_FRAME) {
        tn_input input = {0};
        tn_read_frame(in, &input);
        in->failed |= !tn_tame_frame(&input, replay->action_count);
    }
    in->failed |= !entry->contents.size || !p->started;
    p->last_tick = *entry;
    p->out_of_memory |= !tn_array_push(replay->allocator, &replay->ticks, replay->entries.count);
}

// False if it is not what a record of that kind can hold, in that place.
static bool read_record(parser *p, tn_record_kind kind, tn_reader in)
{
    tn_replay *replay = p->replay;
    tn_replay_entry entry = {kind, .contents = in};
    if (p->ended || (kind == TN_RECORD_HEADER) == (replay->header.version != NULL))
        return false;
    switch (kind) {
    case TN_RECORD_HEADER:
        replay->header = tn_read_replay_header(&in);
        return !in.failed && !in.size;
    case TN_RECORD_ACTION:
        if (replay->action_count == TN_MAX_ACTIONS)
            return false;
        replay->actions[replay->action_count++] = tn_read_text(&in);
        return !in.failed && !in.size;
    case TN_RECORD_FILE: {
        tn_replay_file file = {.path = tn_read_text(&in)};
        tn_read_value(&in, file.crc);
        p->out_of_memory |= !tn_array_push(replay->allocator, &replay->files, file);
        return !in.failed && !in.size;
    }
    case TN_RECORD_SET:
        tn_read_text(&in);
        tn_read_text(&in);
        break;
    case TN_RECORD_START:
        in.failed = p->started;
        p->started = true;
        break;
    case TN_RECORD_TICK: read_tick(p, &in, &entry); break;
    case TN_RECORD_END:
        entry.has_check = tn_read_value(&in, entry.check);
        in.failed |= !p->started;
        p->ended = true;
        break;
    case TN_RECORD_STATE: tn_read_space(&in, in.size); break;
    case TN_RECORD_ANSWER:
        if (tn_skip_answer(&in))
            p->last_list = replay->entries.count + 1;
        break;
    default: return false;
    }
    entry.last_list = p->last_list;
    p->out_of_memory |= !tn_array_push(replay->allocator, &replay->entries, entry);
    return !in.failed && !in.size;
}

static bool read_preamble(parser *p)
{
    size_t length = strlen(TN_REPLAY_MAGIC);
    if (!p->in.size || memcmp(p->in.bytes, TN_REPLAY_MAGIC, TN_MIN(length, p->in.size)) != 0)
        return tn_error(p->diagnostics, p->at, "foreign-file", "this is not a replay%s",
                        p->in.size ? "" : ": it is empty");
    uint32_t format;
    tn_read_space(&p->in, length);
    tn_read_value(&p->in, format);
    p->crc = tn_crc(0, &format, sizeof format);
    return format <= TN_REPLAY_FORMAT ||
           tn_error(p->diagnostics, p->at, "newer-format",
                    "this replay has format %" PRIu32
                    ", and this version of Tenon reads up to format %d",
                    format, TN_REPLAY_FORMAT);
}

static bool read_records(parser *p)
{
    while (p->in.size) {
        size_t offset = p->replay->bytes.size - p->in.size;
        tn_record_kind kind;
        tn_reader contents;
        outcome taken = take_record(p, &kind, &contents);
        if (taken == CUT && !p->ended)
            break;
        if (taken != WHOLE || !read_record(p, kind, contents))
            return tn_error(p->diagnostics, p->at, "damaged-file",
                            "this replay is damaged at byte %zu: %s", offset,
                            p->ended         ? "it goes on after its end"
                            : taken == WHOLE ? "a record makes no sense"
                                             : "a checksum is wrong");
        if (p->out_of_memory)
            return tn_error(p->diagnostics, p->at, "out-of-memory", "out of memory");
    }
    if (!p->started)
        return tn_error(p->diagnostics, p->at, "damaged-file",
                        "this replay is cut off before the game's start");
    if (!p->ended)
        tn_warning(p->diagnostics, p->at, "replay-cut-short",
                   "the recording was cut short, and has its first %" PRIu32 " ticks",
                   p->replay->ticks.count);
    return true;
}

tn_replay *tn_replay_parse(const void *bytes, size_t size, const char *path,
                           const tn_allocator *allocator, tn_diagnostics *diagnostics)
{
    tn_replay *replay = tn_new(allocator, tn_replay);
    if (replay) {
        replay->allocator = replay->bytes.allocator = allocator;
        replay->path = tn_copy_text(allocator, path);
        tn_write_bytes(&replay->bytes, bytes, size);
    }
    parser p = {replay, diagnostics, .at.file = path};
    if (!replay || !replay->path || replay->bytes.failed) {
        tn_error(diagnostics, p.at, "out-of-memory", "out of memory");
    } else {
        p.in = (tn_reader){.bytes = replay->bytes.bytes, .size = size};
        if (read_preamble(&p) && read_records(&p))
            return replay;
    }
    tn_replay_destroy(replay);
    return NULL;
}

tn_replay *tn_replay_read(const char *path, const tn_allocator *allocator,
                          tn_diagnostics *diagnostics)
{
    tn_text file = {.allocator = allocator};
    tn_replay *replay = NULL;
    if (!path)
        tn_error(diagnostics, TN_NOWHERE, "bad-argument", "a replay's path is NULL");
    else if (!tn_read_file(path, LARGEST_FILE, &file))
        tn_error(diagnostics, (tn_location){.file = path}, "unreadable-file",
                 "cannot read the replay: %s", strerror(errno));
    else
        replay = tn_replay_parse(file.bytes, file.length, path, allocator, diagnostics);
    tn_text_free(&file);
    return replay;
}

void tn_replay_destroy(tn_replay *replay)
{
    if (!replay)
        return;
    const tn_allocator *allocator = replay->allocator;
    tn_array_free(allocator, &replay->files);
    tn_array_free(allocator, &replay->entries);
    tn_array_free(allocator, &replay->ticks);
    tn_writer_free(&replay->bytes);
    tn_free_text(allocator, replay->path);
    tn_delete(allocator, replay);
}

uint64_t tn_replay_ticks(const tn_replay *replay)
{
    return replay ? replay->ticks.count : 0;
}

uint32_t tn_replay_find_tick(const tn_replay *replay, uint64_t tick, uint32_t near)
{
    uint32_t found = replay->entries.count, least = UINT32_MAX;
    tn_each (at, &replay->ticks) {
        uint32_t distance = *at < near ? near - *at : *at - near;
        if (replay->entries.items[*at].tick == tick && distance < least) {
            least = distance;
            found = *at;
        }
    }
    return found;
}

void tn_replay_frame(const tn_replay *replay, const tn_replay_entry *tick, tn_input *input)
{
    tn_reader in = tick->contents;
    tn_read_frame(&in, input);
    for (tn_player_input *player = input->players; player < input->players + TN_MAX_PLAYERS;
         player++) {
        tn_player_input recorded = *player;
        *player = (tn_player_input){0};
        for (int from = 0; from < replay->action_count; from++) {
            bool used = (recorded.held | recorded.pressed | recorded.released) >> from & 1 ||
                        recorded.values[from] != 0;
            int to = used ? tn_actions_find(input->actions, replay->actions[from]) : -1;
            if (to < 0)
                continue;
            player->held |= (recorded.held >> from & 1) << to;
            player->pressed |= (recorded.pressed >> from & 1) << to;
            player->released |= (recorded.released >> from & 1) << to;
            player->values[to] = recorded.values[from];
        }
    }
}

static void sample(void *context, tn_input *input)
{
    const tn_replay *replay = context;
    if (input->tick < replay->ticks.count)
        tn_replay_frame(replay, &replay->entries.items[replay->ticks.items[input->tick]], input);
}

tn_input_source tn_replay_input(tn_replay *replay)
{
    return (tn_input_source){replay ? sample : NULL, replay};
}
