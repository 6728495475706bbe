#include "engine/replay/slots.h"

#include "game/game.h"

#include <string.h>

// Leaves `in` at the bytes or the names.
static tn_answer_head read_head(tn_reader *in)
{
    tn_answer_head head;
    head.call = tn_read_varint(in, UINT64_MAX);
    head.question = (tn_question)tn_read_varint(in, TN_ASK_LIST);
    head.succeeded = tn_read_varint(in, 1);
    return head;
}

bool tn_skip_answer(tn_reader *in)
{
    tn_answer_head head = read_head(in);
    if (head.question == TN_ASK_READ)
        tn_read_space(in, in->size);
    while (head.question == TN_ASK_LIST && in->size && !in->failed)
        in->failed |= !tn_is_slot_name(tn_read_text(in));
    return head.question == TN_ASK_LIST && head.succeeded;
}

static void visit_all(tn_reader names, tn_slot_visitor *visit, void *context)
{
    while (names.size)
        visit(context, tn_read_text(&names));
}

// Recording

// Returns `succeeded`.
static bool note(tn_slot_tap *tap, tn_question question, bool succeeded, const tn_writer *contents)
{
    if (!tap->open)
        return succeeded;
    uint64_t call = tap->calls++;
    if (succeeded && !contents)
        return true;
    tn_writer answer = {.allocator = tap->game->allocator};
    tn_write_varint(&answer, call);
    tn_write_varint(&answer, question);
    tn_write_varint(&answer, succeeded);
    if (succeeded)
        tn_write_bytes(&answer, contents->bytes, contents->size);
    tap->keep(tap->context, &answer);
    tn_writer_free(&answer);
    return succeeded;
}

static bool record_write(void *context, const char *slot, const void *bytes, size_t size)
{
    tn_slot_tap *tap = context;
    return note(tap, TN_ASK_WRITE, tap->inner.write(tap->inner.context, slot, bytes, size), NULL);
}

static bool record_read(void *context, const char *slot, tn_writer *bytes)
{
    tn_slot_tap *tap = context;
    return note(tap, TN_ASK_READ, tap->inner.read(tap->inner.context, slot, bytes), bytes);
}

static bool record_remove(void *context, const char *slot)
{
    tn_slot_tap *tap = context;
    return note(tap, TN_ASK_REMOVE, tap->inner.remove(tap->inner.context, slot), NULL);
}

static void add_name(void *names, const char *slot)
{
    if (tn_is_slot_name(slot))
        tn_write_text(names, slot);
}

// The names are gathered first, since a visitor may ask questions of its own.
static bool record_list(void *context, tn_slot_visitor *visit, void *visitor_context)
{
    tn_slot_tap *tap = context;
    tn_writer names = {.allocator = tap->game->allocator}, *last = &tap->last_list;
    bool listed = tap->inner.list(tap->inner.context, add_name, &names) &&
                  (!names.failed || tn_game_out_of_memory(tap->game));
    bool is_new = last->failed || names.size != last->size ||
                  (names.size && memcmp(names.bytes, last->bytes, names.size) != 0);
    note(tap, TN_ASK_LIST, listed, is_new ? &names : NULL);
    if (listed && is_new && tap->open) {
        last->size = 0;
        tn_write_bytes(last, names.bytes, names.size);
    }
    if (listed)
        visit_all((tn_reader){.bytes = names.bytes, .size = names.size}, visit, visitor_context);
    tn_writer_free(&names);
    return listed;
}

// Playing

// Moves past the recorded answer to this call, if there is one. False if it was a failure.
static bool recall(tn_slot_tap *tap, tn_question question, tn_reader *contents)
{
    uint64_t call = tap->calls++;
    const tn_replay *replay = tap->replay;
    if (*tap->next >= replay->entries.count ||
        replay->entries.items[*tap->next].kind != TN_RECORD_ANSWER)
        return true;
    tn_reader in = replay->entries.items[*tap->next].contents;
    tn_answer_head head = read_head(&in);
    if (head.call != call || head.question != question)
        return true;
    ++*tap->next;
    if (contents)
        *contents = in;
    return head.succeeded || tn_game_fail(tap->game, "slot-failed",
                                          "the save slots failed here when this was recorded");
}

static bool play_write(void *context, const char *slot, const void *bytes, size_t size)
{
    tn_slot_tap *tap = context;
    return tap->open ? recall(tap, TN_ASK_WRITE, NULL)
                     : tap->inner.write(tap->inner.context, slot, bytes, size);
}

static bool play_read(void *context, const char *slot, tn_writer *bytes)
{
    tn_slot_tap *tap = context;
    if (!tap->open)
        return tap->inner.read(tap->inner.context, slot, bytes);
    tn_reader contents = {0};
    if (!recall(tap, TN_ASK_READ, &contents))
        return false;
    tn_write_bytes(bytes, contents.bytes, contents.size);
    return contents.bytes || tn_game_fail(tap->game, "slot-failed",
                                          "the recording did not load slot '%s' here", slot);
}

static bool play_remove(void *context, const char *slot)
{
    tn_slot_tap *tap = context;
    return tap->open ? recall(tap, TN_ASK_REMOVE, NULL)
                     : tap->inner.remove(tap->inner.context, slot);
}

// A rewind runs ticks again, and they should hear what they heard then.
static uint32_t place_of_repeated_tick(const tn_slot_tap *tap)
{
    const tn_replay *replay = tap->replay;
    uint32_t place = tn_replay_find_tick(replay, tap->game->input.tick, *tap->next);
    while (place + 1 < replay->entries.count &&
           replay->entries.items[place + 1].kind == TN_RECORD_ANSWER)
        place++;
    return TN_MIN(place + 1, replay->entries.count);
}

static bool play_list(void *context, tn_slot_visitor *visit, void *visitor_context)
{
    tn_slot_tap *tap = context;
    if (!tap->open && !tap->game->seeking)
        return tap->inner.list(tap->inner.context, visit, visitor_context);
    if (tap->open && !recall(tap, TN_ASK_LIST, NULL))
        return false;
    const tn_replay_entry *entries = tap->replay->entries.items;
    uint32_t past = tap->open ? *tap->next : place_of_repeated_tick(tap);
    uint32_t list = past ? entries[past - 1].last_list : 0;
    if (list) {
        tn_reader names = entries[list - 1].contents;
        read_head(&names);
        visit_all(names, visit, visitor_context);
    }
    return true;
}

void tn_tap_slots(tn_slot_tap *tap, tn_game *game)
{
    tap->game = game;
    tap->last_list.allocator = game->allocator;
    tap->service = tn_services_get(game->services, tn_saves);
    if (!tap->service)
        return;
    tap->inner = *tap->service;
    *tap->service = tap->replay
                        ? (tn_saves){play_write, play_read, play_remove, play_list, tap}
                        : (tn_saves){record_write, record_read, record_remove, record_list, tap};
    tn_open_tap(tap);
}

void tn_untap_slots(tn_slot_tap *tap)
{
    if (tap->service && tap->service == tn_services_get(tap->game->services, tn_saves))
        *tap->service = tap->inner;
    tn_writer_free(&tap->last_list);
}
