#include "engine/replay/format.h"

#include <tenon/media.h>

#include <string.h>
#include <zlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they are");
_Static_assert(TN_MAX_PLAYERS == 4 && TN_MAX_ACTIONS == 64, "more need a new replay format");

// A frame starts with a byte that says which parts it has. The low bits are the players.
enum { HAS_POINTER = 16, POINTER_PRESENT = 32, LOAD_PENDING = 64, ALL_PARTS = 127 };

#define FARTHEST_POINTER 1e9f

uint32_t tn_crc(uint32_t crc, const void *bytes, size_t size)
{
    return size ? (uint32_t)crc32_z(crc, bytes, size) : crc;
}

void tn_write_preamble(tn_writer *out, uint32_t *crc)
{
    uint32_t format = TN_REPLAY_FORMAT;
    tn_write_bytes(out, TN_REPLAY_MAGIC, strlen(TN_REPLAY_MAGIC));
    tn_write_value(out, format);
    *crc = tn_crc(0, &format, sizeof format);
}

void tn_write_record(tn_writer *out, uint32_t *crc, tn_record_kind kind, const void *contents,
                     size_t size)
{
    uint8_t head[TN_RECORD_HEAD] = {(uint8_t)kind};
    memcpy(head + 1, &(uint32_t){(uint32_t)size}, 4);
    memcpy(head + 5, &(uint16_t){(uint16_t)tn_crc(0, head, 5)}, 2);
    *crc = tn_crc(tn_crc(*crc, head, sizeof head), contents, size);
    out->failed |= size > UINT32_MAX;
    tn_write_value(out, head);
    tn_write_bytes(out, contents, size);
    tn_write_value(out, *crc);
}

void tn_write_replay_header(tn_writer *out, const tn_replay_header *header)
{
    tn_write_text(out, header->version);
    tn_write_text(out, header->game);
    tn_write_text(out, header->screen);
    tn_write_value(out, header->seed);
    tn_write_varint(out, header->width);
    tn_write_varint(out, header->height);
    tn_write_value(out, header->engine_mark);
    tn_write_value(out, header->game_mark);
    tn_write_varint(out, header->ignores_exit);
}

tn_replay_header tn_read_replay_header(tn_reader *in)
{
    tn_replay_header header;
    header.version = tn_read_text(in);
    header.game = tn_read_text(in);
    header.screen = tn_read_text(in);
    tn_read_value(in, header.seed);
    header.width = (uint32_t)tn_read_varint(in, TN_MAX_IMAGE_SIDE);
    header.height = (uint32_t)tn_read_varint(in, TN_MAX_IMAGE_SIDE);
    tn_read_value(in, header.engine_mark);
    tn_read_value(in, header.game_mark);
    header.ignores_exit = (uint8_t)tn_read_varint(in, 1);
    return header;
}

// Negative zero becomes zero, since a frame leaves its zeros out.
static bool tame(float *number, float least, float most)
{
    float given = *number;
    *number = isnan(given) ? 0 : fminf(fmaxf(given, least), most) + 0.0f;
    return *number == given;
}

static bool tame_pair(tn_vec2 *pair, float least, float most)
{
    bool tame_already = tame(&pair->x, least, most);
    return tame(&pair->y, least, most) && tame_already;
}

bool tn_tame_frame(tn_input *input, int action_count)
{
    uint64_t known = action_count < 64 ? (UINT64_C(1) << action_count) - 1 : UINT64_MAX;
    bool same = true;
    for (tn_player_input *player = input->players; player < input->players + TN_MAX_PLAYERS;
         player++) {
        same &= !((player->held | player->pressed | player->released) & ~known);
        player->held &= known;
        player->pressed &= known;
        player->released &= known;
        for (int i = 0; i < TN_MAX_ACTIONS; i++)
            same &=
                i < action_count ? tame(&player->values[i], -1, 1) : tame(&player->values[i], 0, 0);
    }
    same &= tame_pair(&input->pointer.position, -FARTHEST_POINTER, FARTHEST_POINTER);
    same &= tame_pair(&input->pointer.motion, -FARTHEST_POINTER, FARTHEST_POINTER);
    same &= tame(&input->pointer.wheel, -FARTHEST_POINTER, FARTHEST_POINTER);
    same &= tame_pair(&input->view_size, 0, TN_MAX_IMAGE_SIDE);
    return tame(&input->load.progress, 0, 1) && same;
}

// The values that are not a key's: 1 when held, and otherwise 0.
static uint64_t odd_values(const tn_player_input *player)
{
    uint64_t odd = 0;
    for (int i = 0; i < TN_MAX_ACTIONS; i++)
        odd |= (uint64_t)(player->values[i] != (float)(player->held >> i & 1)) << i;
    return odd;
}

void tn_write_frame(tn_writer *out, const tn_input *input)
{
    const tn_pointer *pointer = &input->pointer;
    float pointing[] = {pointer->position.x, pointer->position.y, pointer->motion.x,
                        pointer->motion.y, pointer->wheel};
    unsigned parts =
        (pointer->present ? POINTER_PRESENT : 0u) | (input->load.pending ? LOAD_PENDING : 0u);
    for (size_t i = 0; i < TN_COUNT_OF(pointing); i++)
        parts |= pointing[i] != 0 ? HAS_POINTER : 0u;
    uint64_t odd[TN_MAX_PLAYERS];
    for (int i = 0; i < TN_MAX_PLAYERS; i++) {
        const tn_player_input *player = &input->players[i];
        odd[i] = odd_values(player);
        parts |= player->held | player->pressed | player->released | odd[i] ? 1u << i : 0;
    }

    tn_write_varint(out, parts);
    for (int i = 0; i < TN_MAX_PLAYERS; i++) {
        if (!(parts >> i & 1))
            continue;
        tn_write_varint(out, input->players[i].held);
        tn_write_varint(out, input->players[i].pressed);
        tn_write_varint(out, input->players[i].released);
        tn_write_varint(out, odd[i]);
        for (uint64_t bits = odd[i]; bits; bits &= bits - 1)
            tn_write_value(out, input->players[i].values[__builtin_ctzll(bits)]);
    }
    if (parts & HAS_POINTER)
        tn_write_value(out, pointing);
    tn_write_value(out, input->view_size);
    tn_write_value(out, input->load.progress);
}

static void read_player(tn_reader *in, tn_player_input *player)
{
    player->held = tn_read_varint(in, UINT64_MAX);
    player->pressed = tn_read_varint(in, UINT64_MAX);
    player->released = tn_read_varint(in, UINT64_MAX);
    for (uint64_t bits = player->held; bits; bits &= bits - 1)
        player->values[__builtin_ctzll(bits)] = 1;
    for (uint64_t bits = tn_read_varint(in, UINT64_MAX); bits; bits &= bits - 1)
        tn_read_value(in, player->values[__builtin_ctzll(bits)]);
}

void tn_read_frame(tn_reader *in, tn_input *input)
{
    *input = (tn_input){.actions = input->actions, .tick = input->tick};
    uint64_t parts = tn_read_varint(in, ALL_PARTS);
    for (int i = 0; i < TN_MAX_PLAYERS; i++)
        if (parts >> i & 1)
            read_player(in, &input->players[i]);
    if (parts & HAS_POINTER) {
        tn_read_value(in, input->pointer.position);
        tn_read_value(in, input->pointer.motion);
        tn_read_value(in, input->pointer.wheel);
    }
    input->pointer.present = parts & POINTER_PRESENT;
    input->load.pending = parts & LOAD_PENDING;
    tn_read_value(in, input->view_size);
    tn_read_value(in, input->load.progress);
}
