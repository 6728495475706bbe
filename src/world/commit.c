// The commit of transforms. It takes the moving objects in the order of their indices, which reads
// memory in order and nearly always meets a parent before its children. A child that it met too
// early is set moving again by its parent.
#include "world/columns.h"
#include "world/transform.h"

static inline tn_columns columns_of(const tn_world *world, uint32_t parent)
{
    return tn_columns_at(tn_axes_above(world, parent), &tn_place_above(world, parent)->origin);
}

static inline void stir(tn_world *world, uint32_t block, uint64_t mask, bool turning, bool jumping)
{
    tn_set_moving(world, block, mask);
    if (turning)
        world->blocks.items[block].turning |= mask;
    if (TN_UNLIKELY(jumping))
        world->blocks.items[block].jumping |= mask;
}

static inline void stir_children(tn_world *world, const tn_family *family, bool turning,
                                 bool jumping)
{
    uint32_t child = family->first_child, last = family->last_child;
    if (!family->scattered) {
        for (; child >> 6 < last >> 6; child = (child | 63) + 1)
            stir(world, child >> 6, ~tn_below(child), turning, jumping);
        stir(world, child >> 6, (tn_bit(last) << 1) - tn_bit(child), turning, jumping);
        return;
    }
    for (; child != TN_NONE; child = ((const tn_family *)tn_rows_at(&world->families, child))->next)
        stir(world, child >> 6, tn_bit(child), turning, jumping);
}

static inline uint64_t put(uint64_t word, uint64_t bit, bool set)
{
    return set ? word | bit : word & ~bit;
}

// False if the object's axes in the world stay as they are.
static inline bool turn(tn_world *world, tn_object_block *block, uint32_t index,
                        const tn_columns *above)
{
    tn_bearing *bearing = tn_rows_at(&world->bearings, index);
    tn_axes *now = tn_rows_at(&world->axes, index),
            *former = tn_rows_at(&world->former_axes, index);
    bearing->committed = bearing->pending;
    tn_affine own =
        tn_affine_compose((tn_vec3){0, 0, 0}, bearing->pending.rotation, bearing->pending.scale);
    tn_axes axes = {tn_vec3_of(tn_along(above, own.x)), tn_vec3_of(tn_along(above, own.y)),
                    tn_vec3_of(tn_along(above, own.z))};
    if (tn_same_axes(&axes, now))
        return false;
    bool again = block->turned & tn_bit(index);
    if (TN_LIKELY(!again))
        *former = *now;
    *now = axes;
    block->turned = put(block->turned, tn_bit(index), !again || !tn_same_axes(&axes, former));
    return true;
}

// False if the object stays as it is.
static inline bool shift(tn_place *place, tn_object_block *block, uint64_t bit,
                         const tn_columns *above, bool turned)
{
    place->committed = place->pending;
    tn_vec3 origin = tn_vec3_of(tn_along(above, place->pending) + above->origin);
    if (!turned && tn_vec3_equal(origin, place->origin))
        return false;
    if (TN_LIKELY(!(block->moved & bit))) {
        place->former = place->origin;
        block->moved |= bit;
    } else if (!(block->turned & bit) && tn_vec3_equal(origin, place->former)) {
        block->moved &= ~bit;
    }
    place->origin = origin;
    return true;
}

// For an object that has no row of its own to tell.
static inline uint64_t as_parent(uint64_t word, uint64_t bit, uint64_t parents_word,
                                 uint32_t parent)
{
    return put(word, bit, parents_word & tn_bit(parent));
}

// The commonest move: within a family, turning nothing, and for the first time in this commit. It
// keeps the block's masks in registers, and stops at the first object that needs more.
__attribute__((noinline)) static void slide(tn_world *world, uint32_t number, uint64_t eligible)
{
    tn_object_block *block = &world->blocks.items[number];
    const tn_row_block *places = &world->places.blocks.items[number],
                       *families = &world->families.blocks.items[number];
    if (!places->paged || !families->paged)
        return;
    tn_place *place_page = (tn_place *)places->page;
    const tn_family *family_page = (const tn_family *)families->page;
    uint64_t moving = block->moving, moved = 0;
    uint32_t parent = TN_NONE;
    tn_columns above = columns_of(world, parent);
    for (uint64_t bit; (bit = moving & -moving & eligible & ~moved);) {
        tn_place *place = &place_page[tn_lowest(moving)];
        const tn_family *family = &family_page[tn_lowest(moving)];
        moving ^= bit;
        if (family->parent != parent)
            above = columns_of(world, parent = family->parent);
        tn_column origin = tn_along(&above, place->pending) + above.origin,
                  former = tn_column_at(&place->origin);
        place->committed = place->pending;
        if (TN_UNLIKELY(tn_same_column(origin, former)))
            continue;
        *(tn_unaligned_column *)&place->origin = origin;
        place->former = tn_vec3_of(former);
        moved |= bit;
        uint32_t first = family->first_child, last = family->last_child;
        if (first == TN_NONE)
            continue;
        if (!family->scattered && first >> 6 == number && last >> 6 == number) {
            moving |= (tn_bit(last) << 1) - tn_bit(first);
        } else {
            block->moving = moving | bit;
            stir_children(world, family, false, false);
            moving = block->moving ^ bit;
        }
    }
    block->moving = moving;
    block->moved |= moved;
}

static void commit_block(tn_world *world, uint32_t number)
{
    static const tn_family alone = {TN_NONE, TN_NONE, TN_NONE, TN_NONE, TN_NONE, false};
    tn_object_block *block = &world->blocks.items[number];
    const tn_rows places = world->places, families = world->families;
    uint64_t placed = tn_rows_live(&places, number), related = tn_rows_live(&families, number);
    uint64_t eligible =
        placed & related & ~(block->turning | block->moved | block->jumping | block->jumped);
    if (eligible & block->moving)
        slide(world, number, eligible);

    // Siblings mostly come together. Whatever changes a parent is not its child, and so ends this.
    uint32_t parent = TN_NONE;
    tn_columns above = columns_of(world, parent);
    for (uint64_t moving; (moving = block->moving);) {
        uint32_t index = number * 64 + tn_lowest(moving);
        uint64_t bit = moving & -moving;
        const tn_family *family = related & bit ? tn_rows_at(&families, index) : &alone;
        if (family->parent != parent)
            above = columns_of(world, parent = family->parent);

        bool turned = block->turning & bit, moved = true;
        block->moving = moving ^ bit;
        block->turning &= ~bit;
        if (turned && tn_rows_has(&world->bearings, index))
            turned = turn(world, block, index, &above);
        else if (turned)
            block->turned =
                as_parent(block->turned, bit, tn_block_of(world, parent)->turned, parent);
        if (TN_LIKELY(placed & bit))
            moved = shift(tn_rows_at(&places, index), block, bit, &above, turned);
        else
            block->moved = as_parent(block->moved, bit, tn_block_of(world, parent)->moved, parent);
        if (family->first_child != TN_NONE && moved)
            stir_children(world, family, turned, (block->jumping | block->jumped) & bit);
    }
    block->jumped |= block->jumping;
    block->jumping = 0;
    tn_bitset_remove(&world->moving_blocks, number);
    tn_bitset_add(&world->moved_blocks, number);
    if (block->moved)
        tn_touch(world);
}

static void fetch(const tn_rows *rows, uint32_t index, size_t offset)
{
    if (index != TN_NONE && tn_rows_has(rows, index))
        __builtin_prefetch((const char *)tn_rows_at(rows, index) + offset);
}

// Scattered moves wait on memory. Asking ahead for what they will read lets those waits overlap.
static void fetch_ahead(const tn_world *world, uint32_t word)
{
    tn_each_bit (number, word, world->moving_blocks.words.items[word]) {
        uint64_t moving =
            world->blocks.items[number].moving & tn_rows_live(&world->families, number);
        tn_each_bit (index, number, tn_popcount(moving) < 8 ? moving : 0) {
            const tn_family *family = tn_rows_at(&world->families, index);
            fetch(&world->places, family->parent, offsetof(tn_place, origin));
            fetch(&world->axes, family->parent, offsetof(tn_axes, y));
            if (family->first_child == TN_NONE)
                continue;
            fetch(&world->axes, index, offsetof(tn_axes, y));
            fetch(&world->families, family->first_child, 0);
            fetch(&world->places, family->first_child, 0);
            fetch(&world->places, family->last_child, 0);
        }
    }
}

void tn_commit_transforms(tn_world *world)
{
    tn_each_set (number, &world->moved_blocks) {
        tn_object_block *block = &world->blocks.items[number];
        // What moved was drawn part of the way there, and has still to be drawn at rest.
        if (block->moved)
            tn_touch(world);
        block->moved = block->turned = block->jumped = 0;
    }
    tn_bitset_clear(&world->moved_blocks);
    while (tn_bitset_next(&world->moving_blocks, 0) != TN_NONE) {
        uint32_t fetched = TN_NONE;
        tn_each_set (number, &world->moving_blocks) {
            if (number >> 6 != fetched)
                fetch_ahead(world, fetched = number >> 6);
            commit_block(world, number);
        }
    }
}
