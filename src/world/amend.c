#include "world/amend.h"

#include "world/callbacks.h"
#include "world/errors.h"
#include "world/log.h"
#include "world/names.h"
#include "world/placements.h"
#include "world/transform.h"

#include <tenon/change.h>
#include <tenon/strings.h>

static bool retell(tn_world *world, const char *text, tn_string *string)
{
    text = text ? text : "";
    if (strcmp(tn_string_text(world, *string), text) == 0)
        return true;
    *string = (tn_string){0, 0};
    return !*text || tn_blobs_add_string(&world->blobs, text, string) || tn_out_of_memory(world);
}

bool tn_identify(tn_world *world, tn_object object, const tn_object_def *def)
{
    tn_identity *row = tn_rows_find(&world->identities, object.index);
    tn_identity now = row ? *row : (tn_identity){0}, next = now;
    if (!retell(world, def->name, &next.name) || !retell(world, def->tags, &next.tags))
        return false;
    next.at = def->at;
    next.key = def->key;
    // Filing a name again would make every need for an object be looked up again.
    if (row && memcmp(&next.name, &now.name, sizeof now.name) == 0 &&
        memcmp(&next.tags, &now.tags, sizeof now.tags) == 0) {
        *row = next;
        return true;
    }
    tn_forget_identity(world, object.index);
    return tn_give_identity(world, object.index, next);
}

void tn_make_last_child(tn_world *world, tn_object object)
{
    tn_family family = tn_family_of(world, object.index);
    if (family.next == TN_NONE)
        return;
    tn_leave_family(world, object.index);
    tn_join_family(world, object.index, family.parent);
}

typedef struct move_listener {
    void (*hear)(void *context);
    void *context;
} move_listener;

static void *create_listener(tn_world *world)
{
    move_listener *listener = tn_arena_alloc(&world->arena, sizeof *listener);
    if (!listener)
        tn_out_of_memory(world);
    return listener;
}

static const tn_subsystem listener_subsystem = {.name = "settled moves", .create = create_listener};

bool tn_hear_settled_moves(tn_world *world, void (*hear)(void *context), void *context)
{
    move_listener *listener = tn_world_subsystem(world, &listener_subsystem);
    if (listener)
        *listener = (move_listener){hear, context};
    return listener;
}

typedef struct pending_moves {
    uint32_t block;
    uint64_t moving, turning, jumping;
} pending_moves;

// Whatever simulates an object hears of a move only while it is pending, so it is made so again.
static void commit_moves(tn_world *world)
{
    tn_array(pending_moves) moves = {0};
    bool listed = true;
    tn_each_set (number, &world->moving_blocks) {
        const tn_object_block *block = &world->blocks.items[number];
        listed &=
            tn_array_push(world->allocator, &moves,
                          (pending_moves){number, block->moving, block->turning, block->jumping});
    }
    if (listed && moves.count) {
        tn_commit_transforms(world);
        tn_each (move, &moves) {
            tn_set_moving(world, move->block, move->moving);
            world->blocks.items[move->block].turning |= move->turning;
            world->blocks.items[move->block].jumping |= move->jumping;
        }
        tn_call_phase(world, TN_PHASE_MOVED);
        const move_listener *listener = tn_world_find_subsystem(world, &listener_subsystem);
        if (listener)
            listener->hear(listener->context);
    }
    tn_array_free(world->allocator, &moves);
}

bool tn_world_settle(tn_world *world)
{
    uint64_t errors = tn_diagnostics_errors(world->def.diagnostics);
    tn_world_apply(world);
    world->depth++;
    commit_moves(world);
    tn_call_phase(world, TN_PHASE_CHANGED);
    world->depth--;
    world->turn = tn_stage_turn(TN_STAGE_START);
    world->turn_index = 0;
    world->tick = (tn_tick){.world = world, .number = world->tick.number};
    tn_touch(world);
    return tn_diagnostics_errors(world->def.diagnostics) == errors;
}

typedef struct asset_search {
    tn_world *world;
    tn_asset_test *test;
    void *context;
} asset_search;

static bool holds_wanted(const asset_search *search, const tn_field *field, const char *data)
{
    int count = field->kind == TN_KIND_ASSET;
    const tn_asset *assets = (const tn_asset *)(data + field->offset);
    if (field->kind == TN_KIND_LIST && field->item == TN_KIND_ASSET)
        assets = tn_list_items(search->world, *(const tn_list *)(data + field->offset), &count);
    for (int i = 0; i < count; i++)
        if (search->test(search->context, field, assets[i]))
            return true;
    return false;
}

// A component that does not listen for changes can only have loaded its asset when it started.
static void tell_of_assets(const asset_search *search, const tn_lane *lane, const tn_field *field)
{
    tn_world *world = search->world;
    const tn_callback *callbacks = lane->info->callbacks;
    bool restarts = !callbacks[TN_PHASE_CHANGED].function &&
                    (callbacks[TN_PHASE_ATTACH].function || callbacks[TN_PHASE_ENABLE].function);
    for (uint32_t block = 0; block < lane->rows.blocks.count; block++) {
        tn_each_bit (index, block, tn_rows_live(&lane->rows, block)) {
            if (!holds_wanted(search, field, tn_rows_at(&lane->rows, index)))
                continue;
            tn_ref ref = tn_ref_at(world, lane, index);
            tn_mark_at(world, ref, lane->type, field->offset);
            if (restarts)
                tn_restart_component(world, ref);
        }
    }
}

void tn_mark_assets(tn_world *world, tn_asset_test *test, void *context)
{
    for (uint32_t i = 0; i < world->lanes.count; i++) {
        const tn_lane *lane = world->lanes.items[i];
        for (const tn_field *field = lane->info->fields;
             lane->rows.live && field < lane->info->fields + lane->info->field_count; field++)
            if (field->kind == TN_KIND_ASSET || field->item == TN_KIND_ASSET)
                tell_of_assets(&(asset_search){world, test, context}, lane, field);
    }
}
