#include "world/marks.h"

#include "world/errors.h"
#include "world/pass.h"

#include <tenon/change.h>

static inline void set_bits(tn_world *world, const tn_lane *lane, tn_marks *marks, uint32_t block,
                            uint32_t word, uint64_t bits)
{
    uint64_t *words = tn_mark_words(lane, marks, block);
    tn_wake_block(world, &marks->blocks, block);
    words[TN_MARK_ANY] |= bits;
    words[word] |= bits;
}

static inline void set_in(tn_world *world, const tn_lane *lane, tn_marks *marks, uint32_t index,
                          uint32_t word)
{
    set_bits(world, lane, marks, index >> 6, word, tn_bit(index));
}

static inline void mark(tn_world *world, tn_lane *lane, uint32_t index, uint32_t word)
{
    set_in(world, lane, &lane->marks, index, word);
    if (lane->turn < world->turn || (lane->turn == world->turn && index < world->turn_index))
        set_in(world, lane, &lane->later, index, word);
    tn_touch(world);
}

// The word of the field at `offset`, or 0 after an error.
static inline uint32_t field_word(const tn_world *world, const tn_lane *lane, const tn_type *type,
                                  size_t offset)
{
    if (type != lane->type && (!type || !tn_type_is(lane->info, type)))
        return tn_misuse(world, "wrong-type", "the component is a %s, not a %s", lane->type->name,
                         type ? type->name : "NULL");
    if (offset >= type->size || !lane->field_at[offset])
        return tn_misuse(world, "unknown-field",
                         "%s describes no field at offset %zu, so that member has no mark",
                         type->name, offset);
    return TN_MARK_FIELDS - 1u + lane->field_at[offset];
}

static bool is_set(const tn_lane *lane, uint32_t index, uint32_t word)
{
    const uint64_t *words = tn_mark_words(lane, &lane->marks, index >> 6);
    return (words[word] | words[TN_MARK_WHOLE] | ~tn_lane_state(lane, index)->attached) &
           tn_bit(index);
}

// The lane of a component whose marks the caller may reset.
static tn_lane *lane_to_reset(tn_world *world, tn_ref ref)
{
    tn_lane *lane = tn_lane_of(world, ref);
    if (!lane)
        return tn_stale(world, "reset a mark"), NULL;
    if (world->acting && world->acting->type != lane->type)
        return tn_misuse(world, "foreign-mark", "%s cannot reset the marks of a %s",
                         world->acting->type->name, lane->type->name),
               NULL;
    return lane;
}

// Clears one field's mark, or with TN_MARK_WHOLE all of them.
static void reset_in(const tn_lane *lane, tn_marks *marks, uint32_t index, uint32_t word)
{
    uint64_t *words = tn_mark_words(lane, marks, index >> 6);
    uint64_t bit = tn_bit(index), whole = words[TN_MARK_WHOLE] & bit;
    words[TN_MARK_WHOLE] &= ~bit;
    words[TN_MARK_ANY] &= ~bit;
    for (uint32_t i = TN_MARK_FIELDS; i < lane->mark_width; i++) {
        words[i] = i == word || word == TN_MARK_WHOLE ? words[i] & ~bit : words[i] | whole;
        words[TN_MARK_ANY] |= words[i] & bit;
    }
}

static bool reset(tn_lane *lane, uint32_t index, uint32_t word)
{
    if (!word)
        return false;
    reset_in(lane, &lane->marks, index, word);
    reset_in(lane, &lane->later, index, word);
    return true;
}

bool tn_mark_all(tn_world *world, tn_ref ref)
{
    tn_lane *lane = tn_lane_of(world, ref);
    if (!lane)
        return tn_stale(world, "mark a component");
    mark(world, lane, ref.object.index, TN_MARK_WHOLE);
    return true;
}

bool tn_mark_at(tn_world *world, tn_ref ref, const tn_type *type, size_t offset)
{
    tn_lane *lane = tn_lane_of(world, ref);
    if (!lane)
        return tn_stale(world, "mark a field");
    uint32_t word = field_word(world, lane, type, offset);
    if (word)
        mark(world, lane, ref.object.index, word);
    return word;
}

bool tn_mark_run(const tn_tick *tick, size_t offset, int first, uint64_t which)
{
    tn_world *world = tick ? tick->world : NULL;
    tn_lane *lane = world ? tn_lane_of(world, tick->self) : NULL;
    if (!lane || first < 0 || (which && (int64_t)first + tn_highest(which) >= tick->count_))
        return tn_misuse(world, "bad-argument",
                         "cannot mark components outside the callback's run");
    uint32_t word = field_word(world, lane, lane->type, offset);
    for (uint64_t left = word ? which : 0; left;) {
        uint32_t place = (uint32_t)__builtin_ctzll(left);
        uint32_t index = tn_owner(tick->owners_, tick->object.index, (uint32_t)first + place);
        // The owners of a run with no list of them are neighbours, so a block is marked at once.
        uint64_t bits = tick->owners_ ? tn_bit(index) : left >> place << (index & 63);
        left &= ~(bits >> (index & 63) << place);
        set_bits(world, lane, &lane->marks, index >> 6, word, bits);
        if (lane->turn < world->turn)
            set_bits(world, lane, &lane->later, index >> 6, word, bits);
    }
    if (which)
        tn_touch(world);
    return word;
}

__attribute__((noinline)) static void *edit_slowly(tn_world *world, tn_object object,
                                                   const tn_type *type, size_t offset)
{
    if (!tn_is_alive(world, object))
        return tn_stale(world, "edit a component"), NULL;
    if (!type)
        return tn_misuse(world, "null", "a component's type is NULL"), NULL;
    tn_lane *lane = tn_lane_of(world, tn_find_component(world, object, type, NULL));
    void *data = lane ? tn_rows_find(&lane->rows, object.index) : NULL;
    uint32_t word = data ? field_word(world, lane, type, offset) : 0;
    if (!word)
        return NULL;
    mark(world, lane, object.index, word);
    return data;
}

void *tn_edit_at(tn_world *world, tn_object object, const tn_type *type, size_t offset)
{
    tn_lane *lane = TN_LIKELY(world) ? tn_kin_cell_of(world, type)->sole : NULL;
    if (TN_UNLIKELY(!lane || offset >= lane->rows.stride || !lane->field_at[offset] ||
                    world->parallel || lane->turn <= world->turn))
        return edit_slowly(world, object, type, offset);
    // An object that is the first to have its index needs no look at the table of generations.
    bool is_first = object.index < lane->lookup->first_born && object.generation == 1;
    if (!is_first && (!tn_is_alive(world, object) || !tn_rows_has(&lane->rows, object.index)))
        return edit_slowly(world, object, type, offset);
    void *data = tn_lane_row(lane, object.index);
    set_in(world, lane, &lane->marks, object.index, TN_MARK_FIELDS - 1u + lane->field_at[offset]);
    world->redraw = true;
    return data;
}

bool tn_is_changed(const tn_world *world, tn_ref ref)
{
    const tn_lane *lane = tn_lane_of(world, ref);
    return lane && is_set(lane, ref.object.index, TN_MARK_ANY);
}

bool tn_is_marked_at(const tn_world *world, tn_ref ref, const tn_type *type, size_t offset)
{
    const tn_lane *lane = tn_lane_of(world, ref);
    uint32_t word = lane ? field_word(world, lane, type, offset) : 0;
    return word && is_set(lane, ref.object.index, word);
}

bool tn_unmark_all(tn_world *world, tn_ref ref)
{
    tn_lane *lane = lane_to_reset(world, ref);
    return lane && reset(lane, ref.object.index, TN_MARK_WHOLE);
}

bool tn_unmark_at(tn_world *world, tn_ref ref, const tn_type *type, size_t offset)
{
    tn_lane *lane = lane_to_reset(world, ref);
    return lane && reset(lane, ref.object.index, field_word(world, lane, type, offset));
}

bool tn_carry(tn_world *world, tn_ref ref)
{
    tn_lane *lane = tn_lane_of(world, ref);
    if (!lane)
        return tn_stale(world, "carry marks");
    uint32_t index = ref.object.index;
    for (uint32_t word = TN_MARK_WHOLE; word < lane->mark_width; word++)
        if (is_set(lane, index, word))
            set_in(world, lane, &lane->later, index, word);
    return true;
}

void tn_age_marks(tn_world *world)
{
    tn_each (each, &world->lanes) {
        tn_lane *lane = *each;
        tn_marks old = lane->marks;
        // Neighbouring blocks are cleared in one go, with the few unmarked ones among them.
        for (uint32_t first = 0; (first = tn_bitset_next(&old.blocks, first)) != TN_NONE;
             first = (first | 63) + 1) {
            uint32_t end = (first & ~63u) + tn_highest(old.blocks.words.items[first >> 6]) + 1;
            memset(tn_mark_words(lane, &old, first), 0,
                   sizeof(uint64_t) * lane->mark_width * (end - first));
        }
        tn_bitset_clear(&old.blocks);
        lane->marks = lane->later;
        lane->later = old;
    }
}
