#include "world/family.h"

#include "world/enable.h"
#include "world/errors.h"
#include "world/inject.h"
#include "world/log.h"
#include "world/names.h"
#include "world/transform.h"

static tn_family *links_of(const tn_world *world, uint32_t index)
{
    return tn_rows_at(&world->families, index);
}

static bool give_links(tn_world *world, uint32_t index)
{
    if (index == TN_NONE || tn_rows_has(&world->families, index))
        return true;
    tn_family *family = tn_rows_add(world->allocator, &world->families, index);
    if (!family)
        return tn_out_of_memory(world);
    *family = TN_NO_FAMILY;
    return true;
}

uint32_t tn_next_in_tree(const tn_world *world, uint32_t index, uint32_t root)
{
    tn_family family = tn_family_of(world, index);
    if (family.first_child != TN_NONE)
        return family.first_child;
    while (index != root && family.next == TN_NONE)
        family = tn_family_of(world, index = family.parent);
    return index == root ? TN_NONE : family.next;
}

int tn_depth_of(const tn_world *world, uint32_t index)
{
    int depth = 0;
    for (; index != TN_NONE; index = tn_family_of(world, index).parent)
        depth++;
    return depth;
}

static int height_of(const tn_world *world, uint32_t index)
{
    int tallest = 0;
    for (uint32_t child = tn_family_of(world, index).first_child; child != TN_NONE;
         child = links_of(world, child)->next) {
        int height = height_of(world, child);
        tallest = TN_MAX(tallest, height);
    }
    return tallest + 1;
}

static bool fits_under(const tn_world *world, uint32_t index, uint32_t parent)
{
    return tn_depth_of(world, parent) + height_of(world, index) <= TN_MAX_DEPTH ||
           tn_misuse(world, "limit",
                     "objects would be nested more than %d deep, which is the limit", TN_MAX_DEPTH);
}

// Puts the object before `next`, or last for TN_NONE.
static void link_child(tn_world *world, uint32_t index, uint32_t parent, uint32_t next)
{
    if (parent == TN_NONE)
        return;
    tn_family *self = links_of(world, index), *above = links_of(world, parent);
    uint32_t *backward = next == TN_NONE ? &above->last_child : &links_of(world, next)->previous;
    above->scattered = above->first_child != TN_NONE &&
                       (above->scattered || next != TN_NONE || index != above->last_child + 1);
    self->parent = parent;
    self->next = next;
    self->previous = *backward;
    *backward = index;
    *(self->previous == TN_NONE ? &above->first_child : &links_of(world, self->previous)->next) =
        index;
    tn_block_of(world, index)->child |= tn_bit(index);
}

bool tn_join_family(tn_world *world, uint32_t index, uint32_t parent)
{
    if (!fits_under(world, index, parent) || !give_links(world, index) ||
        !give_links(world, parent))
        return false;
    link_child(world, index, parent, TN_NONE);
    return true;
}

void tn_leave_family(tn_world *world, uint32_t index)
{
    tn_family *self = tn_rows_find(&world->families, index);
    if (!self || self->parent == TN_NONE)
        return;
    tn_family *above = links_of(world, self->parent);
    above->scattered |= self->previous != TN_NONE && self->next != TN_NONE;
    *(self->previous == TN_NONE ? &above->first_child : &links_of(world, self->previous)->next) =
        self->next;
    *(self->next == TN_NONE ? &above->last_child : &links_of(world, self->next)->previous) =
        self->previous;
    self->parent = self->next = self->previous = TN_NONE;
    tn_block_of(world, index)->child &= ~tn_bit(index);
}

static bool may_move(tn_world *world, uint32_t index, uint32_t parent)
{
    const char *name = tn_name(world, tn_object_at(world, index));
    for (uint32_t above = parent; above != TN_NONE; above = tn_family_of(world, above).parent)
        if (above == index)
            return tn_misuse(world, "cycle", "cannot put %s inside itself: that is a cycle",
                             tn_object_phrase(name).text);
    return fits_under(world, index, parent) &&
           tn_check_name_is_free(world, parent, name, TN_NOWHERE) && give_links(world, index) &&
           give_links(world, parent) && tn_give_transform(world, index);
}

void tn_apply_move(tn_world *world, uint32_t index, tn_move move)
{
    if (!TN_IS_NULL(move.parent) && !tn_is_alive(world, move.parent)) {
        tn_misuse(world, "stale-handle", "cannot reparent %s: its new parent was destroyed first",
                  tn_object_phrase(tn_name(world, tn_object_at(world, index))).text);
        return;
    }
    uint32_t parent = TN_IS_NULL(move.parent) ? TN_NONE : move.parent.index;
    tn_family old = tn_family_of(world, index);
    if (parent == old.parent || !may_move(world, index, parent))
        return;

    tn_leave_family(world, index);
    link_child(world, index, parent, TN_NONE);
    if (!tn_check_ancestor_needs(world, index)) {
        tn_leave_family(world, index);
        link_child(world, index, old.parent, old.next);
        return;
    }
    tn_refile_name(world, index, old.parent);
    tn_rehang_transform(world, index, old.parent, move.keep);
    tn_bind_ancestor_needs(world, index);
    if (world->disabled_count)
        tn_refresh_tree(world, index);
}

bool tn_set_parent(tn_world *world, tn_object object, tn_object parent, tn_keep keep)
{
    if (!tn_is_alive(world, object) || (!TN_IS_NULL(parent) && !tn_is_alive(world, parent)))
        return tn_stale(world, "set an object's parent");
    if (!tn_allow_serial(world, "set an object's parent"))
        return false;
    if (!tn_array_push(world->allocator, &world->moves, (tn_move){parent, keep}))
        return tn_out_of_memory(world);
    return tn_log(world, TN_REQUEST_REPARENT, world->moves.count - 1, object.index);
}

static tn_object first_root_from(const tn_world *world, uint32_t index)
{
    uint64_t wanted = ~tn_below(index);
    for (uint32_t block = index >> 6; block < world->blocks.count; block++, wanted = UINT64_MAX) {
        uint64_t roots =
            world->blocks.items[block].alive & ~world->blocks.items[block].child & wanted;
        if (roots)
            return tn_object_at(world, block * 64 + tn_lowest(roots));
    }
    return TN_NO_OBJECT;
}

tn_object tn_parent(const tn_world *world, tn_object object)
{
    return tn_is_alive(world, object)
               ? tn_object_or_null(world, tn_family_of(world, object.index).parent)
               : TN_NO_OBJECT;
}

tn_object tn_first_child(const tn_world *world, tn_object parent)
{
    if (world && TN_IS_NULL(parent))
        return first_root_from(world, 0);
    return tn_is_alive(world, parent)
               ? tn_object_or_null(world, tn_family_of(world, parent.index).first_child)
               : TN_NO_OBJECT;
}

tn_object tn_next_sibling(const tn_world *world, tn_object object)
{
    if (!tn_is_alive(world, object))
        return TN_NO_OBJECT;
    tn_family family = tn_family_of(world, object.index);
    return family.parent == TN_NONE ? first_root_from(world, object.index + 1)
                                    : tn_object_or_null(world, family.next);
}
