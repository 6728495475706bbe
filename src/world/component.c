#include "world/errors.h"
#include "world/inject.h"
#include "world/log.h"
#include "world/makeup.h"

// The lane that got the component, or NULL after an error.
static tn_lane *add(tn_world *world, tn_object object, const tn_component_def *def,
                    const tn_makeup *after)
{
    uint32_t index = object.index;
    tn_lane *lane = after->entries[after->count - 1].lane;
    if (!tn_lane_open(world, lane, index >> 6, tn_bit(index)) ||
        !tn_log(world, TN_REQUEST_ATTACH, 0, index))
        return NULL;
    tn_copy_component(tn_rows_take(&lane->rows, index), def->data ? def->data : lane->defaults,
                      lane->type->size);
    if (def->disabled)
        tn_lane_state(lane, index)->disabled |= tn_bit(index);
    world->makeup_ids.items[index] = after->id;
    return lane;
}

// The object's make-up with one more component. NULL after an error.
static const tn_makeup *plan_addition(tn_world *world, tn_object object,
                                      const tn_component_def *def)
{
    if (!tn_is_alive(world, object))
        return tn_stale(world, "add a component"), NULL;
    if (!def)
        return tn_misuse(world, "null", "a component's definition is NULL"), NULL;
    if (!tn_allow_serial(world, "add a component") ||
        !tn_draft_from(world, tn_makeup_of(world, object.index)) || !tn_draft_add(world, def))
        return NULL;
    return tn_draft_finish(world);
}

tn_ref tn_add_component(tn_world *world, tn_object object, const tn_component_def *def)
{
    const tn_makeup *after = plan_addition(world, object, def);
    const tn_lane *lane = after ? add(world, object, def, after) : NULL;
    return lane ? tn_ref_at(world, lane, object.index) : TN_NO_REF;
}

static inline tn_addition *addition_of(tn_world *world, const tn_type *type)
{
    uintptr_t address = (uintptr_t)type;
    return &world->additions[(address >> 6 ^ address >> 10) % TN_ADDITIONS];
}

__attribute__((noinline)) static void *add_type_slowly(tn_world *world, tn_object object,
                                                       const tn_type *type)
{
    const tn_component_def def = {.type = type};
    tn_makeup *before = tn_is_alive(world, object) ? tn_makeup_of(world, object.index) : NULL;
    bool known = before && before->added_type == type && !world->parallel;
    const tn_makeup *after =
        known ? world->makeups.items[before->after_adding] : plan_addition(world, object, &def);
    tn_lane *lane = before && after ? add(world, object, &def, after) : NULL;
    if (!lane)
        return NULL;
    before->added_type = type;

    before->after_adding = after->id;
    tn_row_block *block = &lane->rows.blocks.items[object.index >> 6];
    if (block->paged)
        *addition_of(world, type) =
            (tn_addition){type,         (object.index >> 6) + 1, before->id,
                          after->id,    lane->rows.stride,       block->page,
                          &block->live, &lane->rows.live,        lane->defaults};
    return tn_rows_at(&lane->rows, object.index);
}

void *tn_add_type(tn_world *world, tn_object object, const tn_type *type)
{
    if (!tn_is_alive(world, object))
        return add_type_slowly(world, object, type);
    uint32_t index = object.index;
    const tn_addition *last = addition_of(world, type);
    if (TN_UNLIKELY(last->type != type) || TN_UNLIKELY(last->block != (index >> 6) + 1) ||
        TN_UNLIKELY(last->before != world->makeup_ids.items[index]) ||
        !tn_log_extend(world, tn_request_what(TN_REQUEST_ATTACH, 0), index))
        return add_type_slowly(world, object, type);
    world->makeup_ids.items[index] = last->after;
    *last->live |= tn_bit(index);
    ++*last->live_count;
    return tn_copy_component(last->page + (size_t)(index & 63) * last->size, last->defaults,
                             last->size);
}

static bool request_removal(tn_world *world, tn_lane *lane, uint32_t index)
{
    uint64_t bit = tn_bit(index);
    if (tn_lane_state(lane, index)->leaving & bit)
        return true;
    const tn_makeup *makeup = tn_makeup_of(world, index);
    bool involved = makeup->has_needs || makeup->has_child_components || world->has_ancestor_needs;
    int place = involved ? tn_place_of(makeup, lane) : 0;
    if (involved && !(tn_block_of(world, index)->doomed & bit) &&
        !tn_check_removal(world, index, place))
        return false;
    if (!tn_lane_prepare_removal(world, lane, index))
        return false;
    if (!tn_log(world, TN_REQUEST_REMOVE, lane->id, index))
        return false;
    tn_lane_state(lane, index)->leaving |= bit;
    for (int i = place + 1; involved && i < makeup->count; i++)
        if (tn_is_within(makeup, i, place))
            tn_lane_state(makeup->entries[i].lane, index)->leaving |= bit;
    return true;
}

static bool is_match(const tn_entry *entry, const tn_type *type, const char *name)
{
    return (!type || entry->lane->type == type || tn_type_is(entry->lane->info, type)) &&
           (!name || strcmp(name, entry->name ? entry->name : "") == 0);
}

// NULL if the object, which exists, has no such component.
static tn_lane *search(const tn_world *world, uint32_t index, const tn_type *type, const char *name)
{
    const tn_makeup *makeup = tn_makeup_of(world, index);
    for (int i = 0; i < makeup->count; i++)
        if (is_match(&makeup->entries[i], type, name))
            return makeup->entries[i].lane;
    return NULL;
}

__attribute__((noinline)) static bool remove_type_slowly(tn_world *world, tn_object object,
                                                         const tn_type *type)
{
    if (!tn_is_alive(world, object))
        return tn_stale(world, "remove a component");
    if (!type)
        return tn_misuse(world, "null", "a component's type is NULL");
    tn_lane *lane = search(world, object.index, type, NULL);
    if (!lane)
        return tn_misuse(world, "no-component", "cannot remove %s from %s, which has none",
                         type->name, tn_object_phrase(tn_name(world, object)).text);
    tn_makeup *makeup = tn_makeup_of(world, object.index);
    if (!world->parallel && !makeup->has_needs && !makeup->has_child_components) {
        makeup->unwanted_type = type;
        makeup->unwanted_lane = lane;
    }
    return request_removal(world, lane, object.index);
}

bool tn_remove_type(tn_world *world, tn_object object, const tn_type *type)
{
    if (!tn_is_alive(world, object))
        return remove_type_slowly(world, object, type);
    const tn_makeup *makeup = tn_makeup_of(world, object.index);
    const tn_lane *lane = makeup->unwanted_lane;
    if (TN_UNLIKELY(makeup->unwanted_type != type || world->has_ancestor_needs || lane->worn))
        return remove_type_slowly(world, object, type);
    // An entry of the log for this lane and block means that the block is prepared.
    if (!tn_log_extend(world, tn_request_what(TN_REQUEST_REMOVE, lane->id), object.index))
        return remove_type_slowly(world, object, type);
    tn_lane_state(lane, object.index)->leaving |= tn_bit(object.index);
    return true;
}

bool tn_remove_component(tn_world *world, tn_ref ref)
{
    tn_lane *lane = tn_lane_of(world, ref);
    return lane ? request_removal(world, lane, ref.object.index)
                : tn_stale(world, "remove a component");
}

__attribute__((noinline)) static void *get_slowly(const tn_world *world, uint32_t index,
                                                  const tn_type *type)
{
    if (!type)
        return tn_misuse(world, "null", "a component's type is NULL"), NULL;
    const tn_lane *lane = search(world, index, type, NULL);
    return lane ? tn_rows_at(&lane->rows, index) : NULL;
}

void *tn_get_type(const tn_world *world, tn_object object, const tn_type *type)
{
    if (!tn_is_alive(world, object))
        return NULL;
    const tn_lane *lane = tn_kin_cell_of(world, type)->sole;
    return TN_LIKELY(lane) ? tn_rows_find(&lane->rows, object.index)
                           : get_slowly(world, object.index, type);
}

void *tn_deref_type(const tn_world *world, tn_ref ref, const tn_type *type)
{
    const tn_lane *lane = tn_lane_of(world, ref);
    if (!lane)
        return NULL;
    if (type && type != lane->type && !tn_type_is(lane->info, type))
        return tn_misuse(world, "wrong-type", "the component is a %s, not a %s", lane->type->name,
                         type->name),
               NULL;
    return tn_rows_at(&lane->rows, ref.object.index);
}

const void *tn_interface_of(const tn_world *world, tn_ref ref, const tn_type *interface)
{
    const tn_type_info *info = tn_component_type(world, ref);
    for (int i = info ? info->provision_count : 0; i-- > 0;)
        if (info->provisions[i].interface == interface)
            return info->provisions[i].functions;
    return NULL;
}

tn_ref tn_find_component(const tn_world *world, tn_object object, const tn_type *type,
                         const char *name)
{
    const tn_lane *lane =
        tn_is_alive(world, object) ? search(world, object.index, type, name) : NULL;
    return lane ? tn_ref_at(world, lane, object.index) : TN_NO_REF;
}

int tn_list_components(const tn_world *world, tn_object object, const tn_type *type, tn_ref *refs,
                       int capacity)
{
    if (!tn_is_alive(world, object))
        return 0;
    const tn_makeup *makeup = tn_makeup_of(world, object.index);
    int count = 0;
    for (int i = 0; i < makeup->count; i++)
        if (is_match(&makeup->entries[i], type, NULL) && count++ < capacity && refs)
            refs[count - 1] = tn_ref_at(world, makeup->entries[i].lane, object.index);
    return count;
}

static const tn_entry *entry_of(const tn_world *world, tn_ref ref)
{
    const tn_lane *lane = tn_lane_of(world, ref);
    if (!lane)
        return NULL;
    const tn_makeup *makeup = tn_makeup_of(world, ref.object.index);
    return &makeup->entries[tn_place_of(makeup, lane)];
}

const tn_type_info *tn_component_type(const tn_world *world, tn_ref ref)
{
    const tn_lane *lane = tn_lane_of(world, ref);
    return lane ? lane->info : NULL;
}

const char *tn_component_name(const tn_world *world, tn_ref ref)
{
    const tn_entry *entry = entry_of(world, ref);
    return entry && entry->name ? entry->name : "";
}

tn_ref tn_component_parent(const tn_world *world, tn_ref ref)
{
    const tn_entry *entry = entry_of(world, ref);
    if (!entry || entry->parent < 0)
        return TN_NO_REF;
    return tn_ref_at(world, tn_makeup_of(world, ref.object.index)->entries[entry->parent].lane,
                     ref.object.index);
}

tn_location tn_component_location(const tn_world *world, tn_ref ref)
{
    const tn_entry *entry = entry_of(world, ref);
    if (!entry)
        return TN_NOWHERE;
    return entry->at.file ? entry->at : tn_object_location(world, ref.object);
}

bool tn_is_attached(const tn_world *world, tn_ref ref)
{
    const tn_lane *lane = tn_lane_of(world, ref);
    return lane && (tn_lane_state(lane, ref.object.index)->attached & tn_bit(ref.object.index));
}
