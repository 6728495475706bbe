#include "world/archive.h"

#include "world/events.h"
#include "world/log.h"
#include "world/makeup.h"
#include "world/names.h"
#include "world/sections.h"
#include "world/transform.h"

#include <tenon/strings.h>

static uint64_t bits_of(const uint64_t *const *words, size_t count, uint32_t index)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= (*words[i] >> (index & 63) & 1) << i;
    return bits;
}

static void save_slots(const tn_world *world, tn_writer *out)
{
    tn_write_varint(out, world->blocks.count);
    for (uint32_t i = 0; i < world->blocks.count * 64; i++) {
        uint32_t generation = world->generations.items[i];
        bool withheld = !(generation & 1) && !(tn_block_of(world, i)->free & tn_bit(i));
        tn_write_varint(out, (uint64_t)generation << 1 | withheld);
    }
}

static void save_lane(const tn_world *world, const tn_lane *lane, tn_writer *out)
{
    tn_save_type(out, lane->type->name, lane->info);
    for (uint32_t i = 0;
         lane->counts_removals && i < TN_MIN(lane->blocks.count, world->blocks.count) * 64; i++) {
        if (tn_lane_generation(lane, i)) {
            tn_write_varint(out, (uint64_t)i + 1);
            tn_write_varint(out, tn_lane_generation(lane, i));
        }
    }
    tn_write_varint(out, 0);
}

static void save_makeup(const tn_makeup *makeup, tn_writer *out)
{
    tn_write_varint(out, (uint64_t)makeup->count);
    for (const tn_entry *entry = makeup->entries; entry < makeup->entries + makeup->count;
         entry++) {
        tn_write_varint(out, entry->lane->id);
        tn_write_varint(out, (uint64_t)entry->parent + 1);
        tn_write_text(out, entry->name);
        tn_write_text(out, entry->picks);
        tn_save_location(out, entry->at);
    }
}

static void save_marks(const tn_lane *lane, const tn_marks *marks, uint32_t index, tn_writer *out)
{
    const uint64_t *words = tn_mark_words(lane, marks, index >> 6);
    if (!(words[TN_MARK_ANY] & ~words[TN_MARK_WHOLE] & tn_bit(index))) {
        tn_write_varint(out, words[TN_MARK_WHOLE] & tn_bit(index) ? TN_ALL_MARKS : TN_NO_MARKS);
        return;
    }
    uint8_t marked[TN_MAX_FIELDS], count = 0, place = 0;
    for (int i = 0; i < lane->info->field_count; i++) {
        if (lane->info->fields[i].storage == TN_DERIVED)
            continue;
        if (words[TN_MARK_FIELDS + i] & tn_bit(index))
            marked[count++] = place;
        place++;
    }
    tn_write_varint(out, (uint64_t)TN_SOME_MARKS + count);
    tn_write_bytes(out, marked, count);
}

static void save_component(const tn_world *world, const tn_lane *lane, uint32_t index,
                           tn_writer *out)
{
    const uint64_t *states[] = TN_COMPONENT_STATES(tn_lane_state(lane, index));
    const char *data = tn_rows_at(&lane->rows, index);
    tn_write_varint(out, bits_of(states, TN_COUNT_OF(states), index));
    save_marks(lane, &lane->marks, index, out);
    save_marks(lane, &lane->later, index, out);
    tn_save_fields(out, world, lane->info, data);
    for (int i = 0; i < lane->info->need_count; i++) {
        const tn_need *need = &lane->info->needs[i];
        if (need->kind == TN_NEED_OBJECT)
            tn_save_object(out, *(const tn_object *)(data + need->offset));
        else if (need->kind == TN_NEED_SIBLING || need->kind == TN_NEED_ANCESTOR)
            tn_save_ref(out, *(const tn_ref *)(data + need->offset));
    }
}

// `numbers` has each make-up's place among those that the save has described, plus one.
static void save_object(const tn_world *world, uint32_t index, uint32_t *numbers,
                        uint32_t *described, tn_writer *out)
{
    const tn_object_block *block = tn_block_of(world, index);
    const uint64_t *states[] = TN_OBJECT_STATES(block);
    const tn_identity *identity = tn_rows_find(&world->identities, index);
    const tn_place *place = tn_rows_find(&world->places, index);
    const tn_bearing *bearing = tn_rows_find(&world->bearings, index);
    const tn_motion *motion = tn_rows_find(&world->motions, index);
    tn_write_varint(out, index);
    tn_write_varint(out, (uint32_t)(tn_family_of(world, index).parent + 1));
    tn_write_varint(out, bits_of(states, TN_COUNT_OF(states), index) << TN_SAVED_OBJECT_STATE |
                             (block->born & tn_bit(index) ? TN_SAVED_BORN : 0) |
                             (identity ? TN_SAVED_IDENTITY : 0) | (place ? TN_SAVED_PLACE : 0) |
                             (bearing ? TN_SAVED_BEARING : 0) | (motion ? TN_SAVED_MOTION : 0));
    if (identity) {
        tn_write_text(out, tn_string_text(world, identity->name));
        tn_write_text(out, tn_string_text(world, identity->tags));
        tn_write_value(out, identity->key);
        tn_save_location(out, identity->at);
    }
    tn_write_bytes(out, place, place ? sizeof *place : 0);
    if (bearing) {
        tn_write_bytes(out, bearing, sizeof *bearing);
        tn_write_bytes(out, tn_rows_at(&world->axes, index), sizeof(tn_axes));
        tn_write_bytes(out, tn_rows_at(&world->former_axes, index), sizeof(tn_axes));
    }
    tn_write_bytes(out, motion, motion ? sizeof *motion : 0);

    const tn_makeup *makeup = tn_makeup_of(world, index);
    tn_write_varint(out, numbers[makeup->id]);
    if (!numbers[makeup->id]) {
        numbers[makeup->id] = ++*described;
        save_makeup(makeup, out);
    }
    for (int i = 0; i < makeup->count; i++)
        save_component(world, makeup->entries[i].lane, index, out);
}

static void save_objects(const tn_world *world, tn_writer *out)
{
    size_t size = world->makeups.count * sizeof(uint32_t);
    uint32_t *numbers = tn_alloc_zero(world->allocator, size), described = 0;
    out->failed |= !numbers;
    for (uint32_t block = 0; numbers && block < world->blocks.count; block++)
        tn_each_bit (root, block,
                     world->blocks.items[block].alive & ~world->blocks.items[block].child)
            for (uint32_t at = root; at != TN_NONE; at = tn_next_in_tree(world, at, root))
                save_object(world, at, numbers, &described, out);
    tn_free(world->allocator, numbers, size);
}

static void save_queues(const tn_world *world, tn_writer *out)
{
    tn_write_varint(out, world->moves.count);
    tn_each (move, &world->moves) {
        tn_save_object(out, move->parent);
        tn_write_varint(out, move->keep == TN_KEEP_WORLD);
    }
    tn_write_varint(out, world->log.count);
    tn_each (request, &world->log) {
        tn_write_varint(out, request->what);
        tn_write_varint(out, request->block);
        tn_write_value(out, request->mask);
    }
    tn_write_varint(out, world->links.count);
    tn_each (link, &world->links) {
        tn_save_ref(out, link->ref);
        tn_write_text(out, link->field->name);
        tn_write_text(out, tn_string_text(world, link->names));
    }
    tn_write_varint(out, world->events.count);
    tn_each (event, &world->events) {
        tn_field field = {.kind = event->value.kind};
        if (field.kind == TN_KIND_LIST)
            field.item =
                TN_MAX(tn_blobs_item_kind(&world->blobs, event->value.as.list), TN_KIND_BOOL);
        tn_save_ref(out, event->source);
        tn_write_text(out, event->name);
        tn_save_object(out, event->other);
        tn_write_varint(out, field.kind);
        tn_write_varint(out, field.item);
        tn_save_value(out, world, &field, &event->value.as);
    }
}

void tn_save_world(tn_world *world, tn_writer *out)
{
    tn_log_seal(world);
    tn_write_varint(out, world->tick.number);
    tn_write_value(out, world->random);
    tn_write_varint(out, world->names_changed);
    save_slots(world, out);
    tn_write_varint(out, world->lanes.count);
    tn_each (lane, &world->lanes)
        save_lane(world, *lane, out);
    save_objects(world, out);
    save_queues(world, out);
    tn_write_listeners(world, out);
    tn_write_sections(world, out);
}
