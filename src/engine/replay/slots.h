// What a game learns from its save slots comes from outside, so a replay holds it, and a game that
// is replayed never touches the player's slots.
//
// An answer is a count (which of the tick's calls it answers), a count (the question), a count (1
// for success), and then a slot's bytes or the names of all. It follows its tick's record. A
// successful write or removal is left out, and so is a list that is the same as the last.
#pragma once

#include "engine/replay/format.h"

#include <tenon/slots.h>

typedef enum tn_question { TN_ASK_WRITE, TN_ASK_READ, TN_ASK_REMOVE, TN_ASK_LIST } tn_question;

typedef struct tn_answer_head {
    uint64_t call;
    tn_question question;
    bool succeeded;
} tn_answer_head;

// Reads a whole answer. False if it is no list.
bool tn_skip_answer(tn_reader *in);

// Stands between the game and its service tn_saves.
typedef struct tn_slot_tap {
    tn_game *game;
    tn_saves *service, inner;
    bool open; // The start or a tick is under way. At other times the game is not the one asking.
    uint64_t calls;

    // For recording.
    void (*keep)(void *context, const tn_writer *answer);
    void *context;
    tn_writer last_list;

    // For playing. `*next` is the entry to come.
    const tn_replay *replay;
    uint32_t *next;
} tn_slot_tap;

// Set the members for recording or those for playing first.
void tn_tap_slots(tn_slot_tap *tap, tn_game *game);
void tn_untap_slots(tn_slot_tap *tap);

static inline void tn_open_tap(tn_slot_tap *tap)
{
    tap->open = true;
    tap->calls = 0;
}
