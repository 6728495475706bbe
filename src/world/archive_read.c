#include "world/archive.h"

#include "base/name.h"
#include "world/events.h"
#include "world/image.h"
#include "world/inject.h"
#include "world/lifetime.h"
#include "world/links.h"
#include "world/makeup.h"
#include "world/names.h"
#include "world/sections.h"
#include "world/slots.h"
#include "world/transform.h"

_Static_assert(sizeof(tn_place) == 48 && sizeof(tn_bearing) == 56 && sizeof(tn_axes) == 36 &&
                   sizeof(tn_motion) == 48,
               "a save holds these as they lie in memory");

enum { MOST_LANES = 1 << 16 };

// The saved components include those whose type is gone, which `makeup` leaves out.
typedef struct saved_makeup {
    const tn_makeup *makeup;
    uint32_t count;
    uint32_t *lanes; // From 0.
} saved_makeup;

typedef struct world_loader {
    tn_save_reader *loader;
    tn_reader *in;
    tn_world *world;
    tn_saved_type *types; // For each lane.
    tn_array(saved_makeup) makeups;
    bool has_new_needs; // Of objects, which the first safe point must then look for.
} world_loader;

static void put_bits(uint64_t *const *words, size_t count, uint32_t index, uint64_t bits)
{
    for (size_t i = 0; i < count; i++)
        *words[i] |= (bits >> i & 1) << (index & 63);
}

// Gives the number of objects.
static uint32_t load_slots(world_loader *w)
{
    tn_world *world = w->world;
    uint32_t blocks = (uint32_t)tn_read_varint(w->in, TN_MIN(w->in->size / 64, 1u << 24)),
             count = 0;
    if (!tn_require(w->loader, blocks) ||
        !tn_require_memory(w->loader, tn_reserve_slots(world, blocks * 64)))
        return 0;
    world->first_reused = 0;
    for (uint32_t i = 0; i < blocks * 64; i++) {
        uint64_t slot = tn_read_varint(w->in, (uint64_t)UINT32_MAX << 1);
        uint32_t generation = world->generations.items[i] = (uint32_t)(slot >> 1);
        count += generation & 1;
        if (slot & 3)
            tn_block_of(world, i)->free &= ~tn_bit(i);
        // One that is withheld at generation 0 has run out of them.
        if ((slot & 3) == 1 && generation) {
            tn_block_of(world, i)->vacated |= tn_bit(i);
            tn_bitset_add(&world->vacated_blocks, i >> 6);
        }
    }
    return count;
}

static bool is_same_need(const tn_need *a, const tn_need *b)
{
    return a->kind == b->kind && tn_name_equal(a->name, b->name);
}

static bool has_new_needs(const tn_saved_type *type)
{
    for (int i = 0; i < type->info->need_count; i++) {
        bool known = type->info->needs[i].kind != TN_NEED_OBJECT;
        for (int old = 0; !known && old < type->need_count; old++)
            known = is_same_need(&type->info->needs[i], &type->needs[old]);
        if (!known)
            return true;
    }
    return false;
}

static bool load_lane(world_loader *w, tn_saved_type *type)
{
    tn_world *world = w->world;
    if (!tn_load_type(w->loader, type))
        return false;
    const tn_type_info *info =
        *type->name ? w->loader->resolve(world->def.registry, type, w->loader) : NULL;
    if (w->in->failed || (info && !tn_match_fields(w->loader, type, info)))
        return false;
    w->has_new_needs |= info && has_new_needs(type);
    tn_lane *lane = tn_append_lane(world, info ? info : &tn_vacant_type);
    if (!tn_require_memory(w->loader, lane) ||
        !tn_require(w->loader, lane->ordinal < TN_MAX_COMPONENTS))
        return false;
    for (uint32_t index;
         (index = (uint32_t)tn_read_varint(w->in, world->generations.count)) && index--;) {
        uint32_t generation = (uint32_t)tn_read_varint(w->in, UINT32_MAX);
        if (!tn_require_memory(w->loader, tn_lane_cover(world, lane, (index >> 6) + 1) &&
                                              tn_lane_prepare_removal(world, lane, index)))
            return false;
        tn_lane_state(lane, index)->generations[index & 63] = generation;
        lane->worn |= generation == UINT32_MAX;
    }
    return !w->in->failed;
}

static bool load_lanes(world_loader *w)
{
    uint32_t count = tn_read_count(w->loader, MOST_LANES);
    w->types = tn_reader_alloc(w->loader, count, sizeof *w->types);
    for (uint32_t i = 0; i < count && !w->in->failed; i++)
        load_lane(w, &w->types[i]);
    return !w->in->failed;
}

static const char *text_or_null(tn_reader *in)
{
    const char *text = tn_read_text(in);
    return *text ? text : NULL;
}

static bool load_makeup(world_loader *w)
{
    tn_world *world = w->world;
    saved_makeup saved = {.count = tn_read_count(w->loader, TN_MAX_COMPONENTS)};
    if (!(saved.lanes = tn_reader_alloc(w->loader, saved.count, sizeof *saved.lanes)))
        return false;
    // Each one's new place. The children of one that is gone pass to its parent.
    int places[TN_MAX_COMPONENTS];
    world->draft.count = 0;
    for (uint32_t i = 0; i < saved.count; i++) {
        uint32_t lane = (uint32_t)tn_read_varint(w->in, world->lanes.count);
        uint64_t parent = tn_read_varint(w->in, i);
        tn_entry entry = {.parent = parent ? places[parent - 1] : -1, .name = text_or_null(w->in)};
        entry.picks = text_or_null(w->in);
        entry.at = tn_load_location(w->loader, world->def.registry);
        if (!tn_require(w->loader, lane--))
            return false;
        for (uint32_t other = 0; other < i; other++)
            tn_require(w->loader, saved.lanes[other] != lane);
        saved.lanes[i] = lane;
        entry.lane = world->lanes.items[lane];
        places[i] = w->types[lane].info ? (int)world->draft.count : entry.parent;
        if (w->types[lane].info)
            tn_require_memory(w->loader, tn_array_push(world->allocator, &world->draft, entry));
        else
            tn_report_loss(w->loader, "each %s is dropped: there is no such class any more",
                           w->types[lane].name);
    }
    return !w->in->failed &&
           tn_require_memory(w->loader, (saved.makeup = tn_draft_finish(world)) &&
                                            tn_array_push(world->allocator, &w->makeups, saved));
}

// `lane` is NULL for a component that is dropped.
static void load_marks(world_loader *w, const tn_saved_type *type, tn_lane *lane, bool later,
                       uint32_t index)
{
    uint64_t sort = tn_read_varint(w->in, TN_SOME_MARKS + (uint64_t)type->field_count);
    size_t count = sort < TN_SOME_MARKS ? 0 : sort - TN_SOME_MARKS;
    const uint8_t *fields = tn_read_space(w->in, count);
    if (!lane || !fields || sort == TN_NO_MARKS)
        return;
    tn_marks *marks = later ? &lane->later : &lane->marks;
    uint64_t *words = tn_mark_words(lane, marks, index >> 6);
    tn_bitset_add(&marks->blocks, index >> 6);
    words[TN_MARK_ANY] |= tn_bit(index);
    words[TN_MARK_WHOLE] |= sort == TN_ALL_MARKS ? tn_bit(index) : 0;
    for (size_t i = 0; i < count; i++)
        if (tn_require(w->loader, fields[i] < type->field_count) && type->heirs[fields[i]] >= 0)
            words[TN_MARK_FIELDS + type->heirs[fields[i]]] |= tn_bit(index);
}

static void load_needs(world_loader *w, const tn_saved_type *type, char *data)
{
    for (const tn_need *old = type->needs; old < type->needs + type->need_count; old++) {
        bool of_object = old->kind == TN_NEED_OBJECT;
        tn_ref ref =
            of_object ? (tn_ref){.object = tn_load_object(w->loader)} : tn_load_ref(w->loader);
        for (int i = 0; data && i < type->info->need_count; i++) {
            const tn_need *need = &type->info->needs[i];
            if (is_same_need(need, old))
                memcpy(data + need->offset, &ref, of_object ? sizeof ref.object : sizeof ref);
        }
    }
}

static void put_states(world_loader *w, tn_lane *lane, uint32_t index, uint64_t bits)
{
    tn_lane_block *state = tn_lane_state(lane, index);
    uint64_t *states[] = TN_COMPONENT_STATES(state);
    put_bits(states, TN_COUNT_OF(states), index, bits);
    tn_require(w->loader,
               !(state->running & ~state->attached) && !(state->spent & state->attached));
    tn_lane_summarise(lane, index >> 6);
    if (state->leaving & tn_bit(index))
        tn_require_memory(w->loader, tn_lane_prepare_removal(w->world, lane, index));
    if (state->attached & tn_bit(index))
        tn_fill_initial_values(lane, index);
}

static void load_component(world_loader *w, uint32_t lane_number, uint32_t index)
{
    const tn_saved_type *type = &w->types[lane_number];
    tn_lane *lane = type->info ? w->world->lanes.items[lane_number] : NULL;
    if (lane &&
        !tn_require_memory(w->loader, tn_lane_open(w->world, lane, index >> 6, tn_bit(index))))
        return;
    char *data =
        lane ? memcpy(tn_rows_take(&lane->rows, index), lane->defaults, lane->rows.stride) : NULL;
    uint64_t states = tn_read_varint(w->in, 127);
    load_marks(w, type, lane, false, index);
    load_marks(w, type, lane, true, index);
    tn_load_fields(w->loader, w->world, type, data, NULL);
    load_needs(w, type, data);
    if (lane)
        put_states(w, lane, index, states);
}

static void load_identity(world_loader *w, uint32_t index)
{
    tn_world *world = w->world;
    const char *name = tn_read_text(w->in);
    const char *tags = tn_read_text(w->in);
    tn_identity identity = {0};
    tn_read_value(w->in, identity.key);
    identity.at = tn_load_location(w->loader, world->def.registry);
    if (tn_require(w->loader, tn_check_name(NULL, name, TN_NOWHERE)))
        tn_require_memory(w->loader, tn_blobs_add_string(&world->blobs, name, &identity.name) &&
                                         tn_blobs_add_string(&world->blobs, tags, &identity.tags) &&
                                         tn_give_identity(world, index, identity));
}

// The first `own` bytes are the object's own values, which no setter lets be infinite. The rest are
// worked out from them, and may have overflowed.
static void load_floats(world_loader *w, tn_rows *rows, uint32_t index, size_t own)
{
    float *row = tn_rows_add(w->world->allocator, rows, index);
    if (!tn_require_memory(w->loader, row))
        return;
    tn_read_bytes(w->in, row, rows->stride);
    for (size_t i = 0; i < own / sizeof *row; i++)
        tn_require(w->loader, isfinite(row[i]));
}

static void load_transform(world_loader *w, uint32_t index, uint64_t flags)
{
    tn_world *world = w->world;
    if (flags & TN_SAVED_PLACE)
        load_floats(w, &world->places, index, offsetof(tn_place, origin));
    if (flags & TN_SAVED_BEARING) {
        load_floats(w, &world->bearings, index, sizeof(tn_bearing));
        load_floats(w, &world->axes, index, 0);
        load_floats(w, &world->former_axes, index, 0);
    }
    if (flags & TN_SAVED_MOTION)
        load_floats(w, &world->motions, index, sizeof(tn_motion));
    const tn_object_block *block = tn_block_of(world, index);
    uint64_t bit = tn_bit(index), root = bit & ~block->child;
    tn_require(w->loader,
               (flags & TN_SAVED_PLACE) || !((flags & TN_SAVED_BEARING) || (block->moving & root)));
    tn_require(w->loader, (flags & TN_SAVED_BEARING) || !(block->turning & root));
    tn_require(w->loader, (flags & TN_SAVED_MOTION) || !((block->pushed | block->spun) & bit));
    if (block->moving)
        tn_bitset_add(&world->moving_blocks, index >> 6);
    if (block->moved | block->turned | block->jumped)
        tn_bitset_add(&world->moved_blocks, index >> 6);
    if (block->pushed | block->spun)
        tn_bitset_add(&world->pushed_blocks, index >> 6);
}

static bool has_come(const tn_world *world, uint32_t index)
{
    return tn_block_of(world, index)->alive & tn_bit(index);
}

static void load_object(world_loader *w)
{
    tn_world *world = w->world;
    uint32_t index = (uint32_t)tn_read_varint(w->in, world->generations.count - 1);
    uint32_t parent = (uint32_t)tn_read_varint(w->in, world->generations.count) - 1;
    tn_object_block *block = tn_block_of(world, index);
    uint64_t *states[] = TN_OBJECT_STATES(block);
    uint64_t flags = tn_read_varint(w->in, tn_below(TN_SAVED_OBJECT_STATE + TN_COUNT_OF(states)));
    if (!tn_require(w->loader,
                    (world->generations.items[index] & 1) && !has_come(world, index) &&
                        (parent == TN_NONE ||
                         (has_come(world, parent) && tn_depth_of(world, parent) < TN_MAX_DEPTH))))
        return;
    tn_occupy_slots(world, index >> 6, tn_bit(index));
    put_bits(states, TN_COUNT_OF(states), index, flags >> TN_SAVED_OBJECT_STATE);
    block->born |= flags & TN_SAVED_BORN ? tn_bit(index) : 0;
    world->disabled_count += !!(block->disabled & tn_bit(index));
    if (parent != TN_NONE && !tn_require_memory(w->loader, tn_join_family(world, index, parent)))
        return;
    if (flags & TN_SAVED_IDENTITY)
        load_identity(w, index);
    load_transform(w, index, flags);

    uint32_t number = (uint32_t)tn_read_varint(w->in, w->makeups.count);
    if (w->in->failed || (!number && !load_makeup(w)))
        return;
    saved_makeup saved = w->makeups.items[(number ? number : w->makeups.count) - 1];
    world->makeup_ids.items[index] = saved.makeup->id;
    for (uint32_t i = 0; i < saved.count && !w->in->failed; i++)
        load_component(w, saved.lanes[i], index);

    // Parents come first, so whatever the object can need is here by now.
    const tn_need *unmet;
    for (int place; !w->in->failed && (place = tn_mend_needs(world, index, &unmet)) >= 0;) {
        const tn_lane *lane = tn_makeup_of(world, index)->entries[place].lane;
        tn_report_loss(w->loader, "a %s is dropped: it now needs one %s, which it does not find",
                       lane->type->name, unmet->target);
        tn_require_memory(w->loader, tn_drop_component(world, index, place));
    }
}

static void load_log(world_loader *w)
{
    tn_world *world = w->world;
    for (uint32_t count = tn_read_count(w->loader, UINT32_MAX); count > 0; count--) {
        tn_move move = {.parent = tn_load_object(w->loader)};
        move.keep = tn_read_varint(w->in, 1) ? TN_KEEP_WORLD : TN_KEEP_LOCAL;
        tn_require_memory(w->loader, tn_array_push(world->allocator, &world->moves, move));
    }
    for (uint32_t count = tn_read_count(w->loader, UINT32_MAX); count > 0; count--) {
        tn_request request = {.what = (uint32_t)tn_read_varint(w->in, UINT32_MAX)};
        request.block = (uint32_t)tn_read_varint(w->in, world->blocks.count - 1);
        tn_read_value(w->in, request.mask);
        uint32_t kind = request.what & 7, detail = request.what >> 3;
        if (!tn_require(w->loader, kind == TN_REQUEST_REMOVE ? detail - 1 < world->lanes.count
                                   : kind == TN_REQUEST_REPARENT
                                       ? detail < world->moves.count
                                       : kind >= TN_REQUEST_ATTACH && kind < TN_REQUEST_REPARENT))
            return;
        if (kind != TN_REQUEST_REMOVE ||
            request.block < world->lanes.items[detail - 1]->blocks.count)
            tn_require_memory(w->loader, tn_array_push(world->allocator, &world->log, request));
    }
}

static void load_link(world_loader *w)
{
    tn_ref ref = tn_load_ref(w->loader);
    const char *field = tn_read_text(w->in);
    const char *names = tn_read_text(w->in);
    const tn_lane *lane = tn_lane_of(w->world, ref);
    if (lane && tn_link_field(NULL, TN_NOWHERE, lane->info, field))
        tn_require_memory(w->loader, tn_link(w->world, ref, field, names));
}

static void load_event(world_loader *w)
{
    tn_event event = {.source = tn_load_ref(w->loader)};
    event.name = tn_read_text(w->in);
    event.other = tn_load_object(w->loader);
    tn_field field = {.kind = (tn_kind)tn_read_varint(w->in, TN_KIND_LIST)};
    field.item = (tn_kind)tn_read_varint(w->in, TN_KIND_LIST - 1);
    if (!tn_require(w->loader, (field.kind == TN_KIND_LIST) == !!field.item))
        return;
    event.value.kind = field.kind;
    tn_load_value(w->loader, w->world, &field, &event.value.as);
    const tn_lane *lane = tn_lane_of(w->world, event.source);
    const tn_event_def *def = lane ? tn_type_event(lane->info, event.name) : NULL;
    if (def && def->carries == field.kind)
        tn_require_memory(w->loader,
                          tn_raise(w->world, event.source, event.name, event.other, event.value));
    else if (lane && w->loader->resolve == tn_heir_of_type)
        tn_report_loss(w->loader, "a waiting event '%s' is dropped: %s no longer raises it",
                       event.name, lane->type->name);
}

static void load_world(world_loader *w)
{
    tn_world *world = w->world;
    world->tick.number = tn_read_varint(w->in, INT64_MAX);
    tn_read_value(w->in, world->random);
    bool names_changed = tn_read_varint(w->in, 1);
    uint32_t objects = load_slots(w);
    for (load_lanes(w); objects > 0 && !w->in->failed; objects--)
        load_object(w);
    if (w->in->failed)
        return;
    world->names_changed = names_changed || w->has_new_needs;
    load_log(w);
    for (uint32_t count = tn_read_count(w->loader, UINT32_MAX); count > 0; count--)
        load_link(w);
    for (uint32_t count = tn_read_count(w->loader, UINT32_MAX); count > 0; count--)
        load_event(w);
    if (!tn_begin_relistening(world, w->in) || !tn_read_sections(world, w->in))
        tn_require_memory(w->loader, w->in->failed);
    world->bytes_after_sweep = world->blobs.bytes;
}

tn_world *tn_open_saved_world(tn_save_reader *loader, const tn_world_def *model)
{
    tn_world *world = tn_world_create(&(tn_world_def){
        .registry = model->registry, .services = model->services, .allocator = model->allocator});
    world_loader w = {.loader = loader, .in = &loader->in, .world = world};
    if (tn_require_memory(loader, world))
        load_world(&w);
    tn_array_free(model->allocator, &w.makeups);
    if (!loader->in.failed)
        return world;
    tn_close_saved_world(world);
    return NULL;
}

void tn_close_saved_world(tn_world *world)
{
    if (!world)
        return;
    tn_empty_world(world);
    tn_world_destroy(world);
}
