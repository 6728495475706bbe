// Giving a world's lanes to the types that replace theirs.
#include "world/amend.h"

#include "reflect/convert.h"
#include "reflect/description.h"
#include "world/errors.h"
#include "world/makeup.h"
#include "world/marks.h"
#include "world/strings.h"

static bool is_shelved(const tn_shelf *shelf, const tn_type_info *info)
{
    uint32_t place = shelf->types.count ? (uint32_t)(info->id - shelf->types.items[0]->id) : 0;
    return place < shelf->types.count && shelf->types.items[place] == info;
}

typedef struct carriage {
    tn_value_home home;
    const tn_type_info *old, *info;
    const char *from;
    tn_diagnostics *losses;
} carriage;

// A value that was still the default, such as a timer that is not running, is no loss.
static void report_loss(void *context, const tn_field *field, const tn_problem *problem)
{
    const carriage *c = context;
    const tn_type *type = c->info->type;
    if (!tn_value_equal(&c->home, field, c->from + field->offset,
                        (const char *)c->old->defaults + field->offset))
        tn_warning(c->losses, (tn_location){type->file, .line = type->line}, "not-carried-over",
                   "the value of %s.%s is dropped: %s", type->name, field->name, problem->text);
}

static void carry_over(tn_world *world, tn_object object, const tn_type_info *old, const char *from,
                       const tn_type_info *info, char *to, tn_diagnostics *losses)
{
    if (old->type == info->type) {
        memcpy(to, from, info->type->size);
        return;
    }
    carriage c = {tn_world_value_home(world, object), old, info, from, losses};
    memcpy(to, info->defaults, info->type->size);
    tn_convert_fields(&c.home, old->fields, old->field_count, from, info, to, report_loss, &c);
    for (int i = 0; i < info->need_count; i++) {
        const tn_need *need = &info->needs[i], *former = tn_type_need(old, need->name);
        if (former && former->kind == need->kind)
            memcpy(to + need->offset, from + former->offset, tn_need_size(need));
    }
}

static bool move_rows(tn_world *world, tn_lane *lane, const tn_type_info *info,
                      tn_diagnostics *losses)
{
    tn_rows rows = {.stride = TN_MAX(info->type->size, 1), .lists_owners = true};
    bool moved = tn_array_extend(world->allocator, &rows.blocks, lane->rows.blocks.count);
    for (uint32_t block = 0; moved && block < rows.blocks.count; block++) {
        uint64_t live = lane->rows.blocks.items[block].live;
        moved = !live || tn_rows_open(world->allocator, &rows, block, live);
        tn_each_bit (index, block, moved ? live : 0)
            carry_over(world, tn_object_at(world, index), lane->info,
                       tn_rows_at(&lane->rows, index), info, tn_rows_take(&rows, index), losses);
    }
    tn_rows_free(world->allocator, moved ? &lane->rows : &rows);
    if (moved)
        lane->rows = rows;
    return moved;
}

// Marks go by a field's place, so with another number of fields all start as marked.
static bool retype_lane(tn_world *world, tn_lane *lane, const tn_type_info *info,
                        tn_diagnostics *losses)
{
    uint32_t width = TN_MARK_FIELDS + (uint32_t)info->field_count;
    size_t words = (size_t)lane->blocks.count * width;
    if (!tn_lane_make_room_for(world, lane, info) ||
        !tn_array_reserve(world->allocator, &lane->marks.words, words) ||
        !tn_array_reserve(world->allocator, &lane->later.words, words) ||
        !move_rows(world, lane, info, losses))
        return tn_out_of_memory(world);
    bool marks_fit = width == lane->mark_width;
    tn_lane_describe(lane, info);
    lane->dense = 0;
    lane->services = 0;
    if (!marks_fit) {
        lane->marks.words.count = lane->later.words.count = 0;
        (void)tn_array_extend(world->allocator, &lane->marks.words, words);
        (void)tn_array_extend(world->allocator, &lane->later.words, words);
    }
    for (uint32_t block = 0; block < lane->blocks.count; block++) {
        tn_lane_summarise(lane, block);
        if (!marks_fit && lane->blocks.items[block].attached)
            tn_mark_new(lane, block, lane->blocks.items[block].attached);
    }
    return true;
}

typedef struct makeup_table {
    __typeof__(((tn_world *)0)->makeups) list;
    tn_index index;
    tn_arena memory;
} makeup_table;

static makeup_table swap_makeups(tn_world *world, makeup_table table)
{
    makeup_table former = {world->makeups, world->makeup_index, world->makeup_memory};
    world->makeups = table.list;
    world->makeup_index = table.index;
    world->makeup_memory = table.memory;
    return former;
}

// Works out the make-ups that objects have afresh, and frees the rest.
static bool renew_makeups(tn_world *world)
{
    makeup_table old = swap_makeups(world, (makeup_table){.memory.allocator = world->allocator});
    tn_array(uint32_t) new_ids = {0};
    world->draft.count = 0;
    bool renewed = tn_array_extend(world->allocator, &new_ids, old.list.count) && new_ids.items &&
                   tn_makeups_start(world);
    for (uint32_t block = 0; renewed && block < world->blocks.count; block++) {
        tn_each_bit (index, block, world->blocks.items[block].alive) {
            uint32_t id = world->makeup_ids.items[index];
            if (!id || new_ids.items[id])
                continue;
            const tn_makeup *makeup =
                tn_draft_from(world, old.list.items[id]) ? tn_draft_finish(world) : NULL;
            renewed &= makeup != NULL;
            new_ids.items[id] = makeup ? makeup->id : 0;
        }
    }
    if (renewed) {
        tn_each (id, &world->makeup_ids)
            *id = *id < old.list.count ? new_ids.items[*id] : 0;
    } else {
        old = swap_makeups(world, old);
    }
    tn_array_free(world->allocator, &new_ids);
    tn_array_free(world->allocator, &old.list);
    tn_index_free(world->allocator, &old.index);
    tn_arena_free(&old.memory);
    memset(world->templates, 0, sizeof world->templates);
    tn_forget_short_cuts(world);
    return renewed || tn_out_of_memory(world);
}

// An event is named by its type's own text.
static void rename_events(tn_world *world)
{
    uint32_t kept = 0;
    tn_each (event, &world->events) {
        const tn_type_info *info = tn_component_type(world, event->source);
        const tn_event_def *def = tn_type_event(info, event->name);
        if (def && def->carries == event->value.kind) {
            event->name = def->name;
            world->events.items[kept++] = *event;
        }
    }
    world->events.count = kept;
}

// Handles count lanes, so that of a type that has gone stays, vacant, until a new type can have it.
static void fill_vacancies(tn_world *world, const tn_shelf *shelf)
{
    const tn_registry *registry = world->def.registry;
    uint32_t vacancy = 0;
    for (uint32_t id = registry->settled_count; id < registry->types.count; id++) {
        const tn_type_info *info = registry->types.items[id];
        while (vacancy < world->lanes.count && world->lanes.items[vacancy]->info != &tn_vacant_type)
            vacancy++;
        if (vacancy == world->lanes.count)
            return;
        bool is_new = !info->type->is_interface;
        tn_each (old, &shelf->types)
            is_new &= tn_successor(registry, *old) != info;
        if (is_new) {
            tn_lane *lane = world->lanes.items[vacancy];
            lane->next = NULL;
            lane->ordinal = 0;
            retype_lane(world, lane, info, NULL);
        }
    }
}

bool tn_world_retype(tn_world *world, const tn_shelf *shelf, tn_diagnostics *losses)
{
    const tn_registry *registry = world->def.registry;
    if (!shelf->types.count && registry->types.count == registry->settled_count)
        return true;
    bool retyped = true;
    tn_each (lane, &world->lanes) {
        const tn_type_info *heir =
            is_shelved(shelf, (*lane)->info) ? tn_successor(registry, (*lane)->info) : NULL;
        if (heir)
            retyped &= retype_lane(world, *lane, heir, losses);
    }
    tn_each (info, &shelf->types) {
        const tn_type_info *heir = tn_successor(registry, *info);
        if (heir)
            tn_bequeath_kin(world, (*info)->type, heir->type);
    }
    fill_vacancies(world, shelf);
    rename_events(world);
    return tn_lanes_rejoin(world) && renew_makeups(world) && retyped;
}

// Child components go with their parent.
static bool remove_shelved(tn_world *world, uint32_t index, const tn_shelf *shelf)
{
    tn_object object = tn_object_at(world, index);
    tn_slot slots[TN_MAX_COMPONENTS];
    int places[TN_MAX_COMPONENTS + 1] = {0}; // From 1, as parents count. 0 for one that goes.
    int kept = 0;
    for (int i = 0, count = tn_read_composition(world, object, slots); i < count; i++) {
        tn_slot slot = slots[i];
        if (is_shelved(shelf, tn_component_type(world, slot.kept)) ||
            (slot.def.parent && !places[slot.def.parent]))
            continue;
        slot.def.parent = places[slot.def.parent];
        slots[kept] = slot;
        places[i + 1] = ++kept;
    }
    return tn_recompose(world, object, slots, kept);
}

static bool is_late(const tn_world *world, const tn_lane *lane)
{
    return lane->info->id >= (int)world->def.registry->settled_count;
}

bool tn_world_finish_retyping(tn_world *world, const tn_shelf *shelf)
{
    bool whole = true;
    for (uint32_t i = 0; i < world->lanes.count; i++) {
        tn_lane *lane = world->lanes.items[i];
        bool gone = is_shelved(shelf, lane->info);
        if (!gone && !(is_late(world, lane) && lane->info->need_count))
            continue;
        for (uint32_t block = 0; block < lane->rows.blocks.count; block++) {
            tn_each_bit (index, block, lane->rows.blocks.items[block].live) {
                if (gone)
                    whole &= remove_shelved(world, index, shelf);
                else
                    tn_inject_again(world, tn_object_at(world, index));
            }
        }
    }
    tn_each (lane, &world->lanes)
        if (is_shelved(shelf, (*lane)->info))
            whole &= retype_lane(world, *lane, &tn_vacant_type, NULL);
    tn_each (info, &shelf->types)
        if (!tn_registry_info(world->def.registry, (*info)->type))
            tn_bequeath_kin(world, (*info)->type, NULL);
    rename_events(world);
    return tn_lanes_rejoin(world) && renew_makeups(world) && whole;
}
