// Which lanes each type finds, and the look-ups that go straight to them.
#include "world/lane.h"

#include "world/errors.h"

enum { FIRST_KIN_CELLS = 64 };

bool tn_kin_start(tn_world *world)
{
    world->kin_cells = tn_alloc_zero(world->allocator, FIRST_KIN_CELLS * sizeof(tn_kin_cell));
    world->kin_mask = FIRST_KIN_CELLS - 1;
    return world->kin_cells;
}

static bool grow_kin_cells(tn_world *world)
{
    uint32_t count = world->kin_mask + 1;
    tn_kin_cell *old = world->kin_cells;
    tn_kin_cell *cells = tn_alloc_zero(world->allocator, sizeof *cells * count * 2);
    if (!cells)
        return false;
    world->kin_cells = cells;
    world->kin_mask = count * 2 - 1;
    for (uint32_t i = 0; i < count; i++)
        if (old[i].type)
            *tn_kin_cell_of(world, old[i].type) = old[i];
    tn_free(world->allocator, old, sizeof *old * count);
    return true;
}

static tn_kin *kin_of(tn_world *world, const tn_type *type)
{
    tn_kin *kin = tn_kin_cell_of(world, type)->kin;
    if (kin)
        return kin;
    if ((world->kin_count * 2 >= world->kin_mask && !grow_kin_cells(world)) ||
        !(kin = world->spare_kin ? world->spare_kin : tn_arena_alloc(&world->arena, sizeof *kin)))
        return NULL;
    world->spare_kin = kin->next_spare;
    *kin = (tn_kin){.lookup = {.world = world, .type = type}};
    *tn_kin_cell_of(world, type) = (tn_kin_cell){.type = type, .kin = kin};
    world->kin_count++;
    return kin;
}

// With no sole lane the count is 0, and so every look-up takes the long way.
static void refresh_lookup(const tn_world *world, const tn_kin_cell *cell)
{
    tn_lookup *lookup = &cell->kin->lookup;
    lookup->count = lookup->dense = lookup->first_born = 0;
    if (!cell->sole)
        return;
    const tn_rows *rows = &cell->sole->rows;
    lookup->generations = world->generations.items;
    lookup->blocks = rows->blocks.items;
    lookup->data = rows->data;
    lookup->dense = cell->sole->dense * 64;
    lookup->first_born = TN_MIN(cell->sole->first_born * 64, lookup->dense);
    lookup->count = TN_MIN(world->generations.count, rows->blocks.count * 64);
    lookup->stride = rows->stride;
}

void tn_refresh_lookup(const tn_world *world, const tn_lane *lane)
{
    refresh_lookup(world, tn_kin_cell_of(world, lane->type));
}

void tn_refresh_lookups(const tn_world *world)
{
    tn_each (lane, &world->lanes)
        tn_refresh_lookup(world, *lane);
}

const tn_lookup *tn_lookup_of(tn_world *world, const tn_type *type)
{
    static const tn_lookup nothing;
    if (!world || !type || !tn_registry_info(world->def.registry, type))
        return tn_misuse(world, "unregistered", "cannot look up a type that is not registered"),
               &nothing;
    const tn_kin *kin = tn_kin_cell_of(world, type)->kin;
    if (!kin && tn_allow_serial(world, "make a type's first lookup") &&
        !(kin = kin_of(world, type)))
        tn_out_of_memory(world);
    return kin ? &kin->lookup : &nothing;
}

static bool make_room_in_kin(tn_world *world, const tn_type *type, tn_lane *lane)
{
    (void)lane;
    tn_kin *kin = kin_of(world, type);
    return kin && tn_array_reserve(world->allocator, &kin->lanes, kin->lanes.count + 1);
}

static bool join_kin(tn_world *world, const tn_type *type, tn_lane *lane)
{
    tn_kin_cell *cell = tn_kin_cell_of(world, type);
    tn_kin *kin = cell->kin;
    if (kin->lanes.count && kin->lanes.items[kin->lanes.count - 1] == lane)
        return true;
    cell->sole = !kin->lanes.count && type == lane->type ? lane : NULL;
    if (type == lane->type && !kin->first)
        kin->first = lane;
    kin->lanes.items[kin->lanes.count++] = lane;
    refresh_lookup(world, cell);
    return true;
}

// Visits every type that finds the lane.
static bool each_kin(tn_world *world, tn_lane *lane,
                     bool (*visit)(tn_world *, const tn_type *, tn_lane *))
{
    if (!visit(world, lane->type, lane))
        return false;
    for (const tn_type_info *base = lane->info->base; base; base = base->base)
        if (!visit(world, base->type, lane))
            return false;
    for (int i = 0; i < lane->info->provision_count; i++)
        if (!visit(world, lane->info->provisions[i].interface, lane))
            return false;
    return true;
}

bool tn_join_kin(tn_world *world, tn_lane *lane)
{
    if (!each_kin(world, lane, make_room_in_kin))
        return false;
    lane->lookup = &tn_kin_cell_of(world, lane->type)->kin->lookup;
    return each_kin(world, lane, join_kin);
}

void tn_bequeath_kin(tn_world *world, const tn_type *type, const tn_type *heir)
{
    tn_kin_cell *cell = tn_kin_cell_of(world, type);
    tn_kin *kin = cell->kin;
    if (!kin)
        return;
    *cell = (tn_kin_cell){0};
    // Those that had passed over this cell must be found without it.
    for (uint32_t at = (uint32_t)(cell - world->kin_cells) + 1;
         (cell = &world->kin_cells[at & world->kin_mask])->type; at++) {
        tn_kin_cell moved = *cell;
        *cell = (tn_kin_cell){0};
        *tn_kin_cell_of(world, moved.type) = moved;
    }
    if (heir && !tn_kin_cell_of(world, heir)->kin) {
        *tn_kin_cell_of(world, heir) = (tn_kin_cell){.type = heir, .kin = kin};
        kin->lookup.type = heir;
    } else {
        tn_array_free(world->allocator, &kin->lanes);
        world->kin_count--;
        kin->next_spare = world->spare_kin;
        world->spare_kin = kin;
    }
}

void tn_empty_kin(tn_world *world)
{
    for (uint32_t i = 0; world->kin_cells && i <= world->kin_mask; i++) {
        tn_kin_cell *cell = &world->kin_cells[i];
        if (!cell->kin)
            continue;
        cell->sole = cell->kin->first = NULL;
        cell->kin->lanes.count = 0;
        refresh_lookup(world, cell);
    }
}

void tn_kin_free(tn_world *world)
{
    for (uint32_t i = 0; world->kin_cells && i <= world->kin_mask; i++)
        if (world->kin_cells[i].kin)
            tn_array_free(world->allocator, &world->kin_cells[i].kin->lanes);
    tn_free(world->allocator, world->kin_cells, sizeof(tn_kin_cell) * (world->kin_mask + 1));
}
