#include "render/surfaces.h"

#include "render/terrain.h"

#include <tenon/object.h>

static bool is_shown(const tn_scenery *scenery, uint32_t slot)
{
    const tn_block *block = &scenery->blocks.items[slot / TN_BLOCK];
    return block->shown & block->filled & tn_bit(slot);
}

static const tn_batch *batch_of(const tn_scenery *scenery, uint32_t slot)
{
    return &scenery->batches.items[scenery->pieces.items[slot].batch];
}

static tn_affine place_of(const tn_scenery *scenery, uint32_t slot)
{
    return tn_affine_mul(tn_world_transform(scenery->world, scenery->objects.items[slot]),
                         scenery->locals.items[slot]);
}

static void visit_chunk(const tn_terrain *terrain, const tn_chunk *chunk, tn_affine place,
                        tn_object object, tn_surface_visitor visitor)
{
    int step = chunk->step, span = step * terrain->cells;
    int right = TN_MIN(chunk->column + span, terrain->columns - 1),
        bottom = TN_MIN(chunk->row + span, terrain->rows - 1);
    for (int row = chunk->row; row < bottom; row += step) {
        for (int column = chunk->column; column < right; column += step) {
            tn_vec3 strip[4];
            for (int i = 0; i < 4; i++)
                strip[i] = tn_affine_point(
                    place, tn_terrain_point(terrain, TN_MIN(column + i % 2 * step, right),
                                            TN_MIN(row + i / 2 * step, bottom)));
            visitor.visit(visitor.context, object, strip);
            visitor.visit(visitor.context, object, strip + 1);
        }
    }
}

static void visit_piece(const tn_scenery *scenery, uint32_t slot, tn_surface_visitor visitor)
{
    tn_batch_key key = batch_of(scenery, slot)->key;
    tn_object object = scenery->objects.items[slot];
    tn_affine place = place_of(scenery, slot);
    if (key.terrain) {
        visit_chunk(key.terrain, &key.terrain->chunks.items[key.part], place, object, visitor);
        return;
    }
    const tn_mesh *mesh = &scenery->meshes.items[key.mesh];
    const tn_model *model = tn_mesh_model(scenery, mesh);
    const tn_model_part *part = &mesh->parts.items[key.part].source;
    for (uint32_t i = 0; model && i + 2 < part->index_count; i += 3) {
        tn_vec3 corners[3];
        for (uint32_t k = 0; k < 3; k++)
            corners[k] = tn_affine_point(
                place, model->vertices[model->indices[part->first_index + i + k]].position);
        visitor.visit(visitor.context, object, corners);
    }
}

static uint32_t first_drawable(const tn_scenery *scenery, tn_object object)
{
    return scenery && object.index / TN_BLOCK < scenery->riders.count
               ? scenery->riders.items[object.index / TN_BLOCK].first[object.index % TN_BLOCK]
               : TN_NONE;
}

void tn_visit_surfaces(const tn_world *world, tn_object object, tn_surface_visitor visitor)
{
    const tn_scenery *scenery = tn_scenery_find(world);
    for (uint32_t first = first_drawable(scenery, object); first != TN_NONE;
         first = scenery->links.items[first].after)
        for (uint32_t slot = first; slot != TN_NONE; slot = scenery->pieces.items[slot].next)
            if (is_shown(scenery, slot))
                visit_piece(scenery, slot, visitor);
}

bool tn_enclose_surfaces(const tn_world *world, tn_object object, tn_vec3 *low, tn_vec3 *high)
{
    const tn_scenery *scenery = tn_scenery_find(world);
    bool has_any = false;
    for (uint32_t first = first_drawable(scenery, object); first != TN_NONE;
         first = scenery->links.items[first].after) {
        for (uint32_t slot = first; slot != TN_NONE; slot = scenery->pieces.items[slot].next) {
            if (scenery->pieces.items[slot].batch == TN_NONE)
                continue;
            tn_box_enclose(tn_box_transform(*batch_of(scenery, slot)->box, place_of(scenery, slot)),
                           low, high);
            has_any = true;
        }
    }
    return has_any;
}

// They miss if they are apart along the cross product of the line and one of the box's edges.
static bool crosses(tn_sight line, tn_box box)
{
    tn_vec3 gap = tn_vec3_abs(tn_vec3_cross(line.direction, tn_vec3_sub(box.center, line.origin)));
    tn_vec3 way = tn_vec3_abs(line.direction), reach = box.extent;
    return gap.x <= reach.y * way.z + reach.z * way.y &&
           gap.y <= reach.z * way.x + reach.x * way.z && gap.z <= reach.x * way.y + reach.y * way.x;
}

void tn_visit_surfaces_along(const tn_world *world, tn_sight line, tn_surface_visitor visitor)
{
    const tn_scenery *scenery = tn_scenery_find(world);
    for (uint32_t slot = 0; scenery && slot < scenery->blocks.count * TN_BLOCK; slot++)
        if (is_shown(scenery, slot) && crosses(line, scenery->boxes.items[slot]))
            visit_piece(scenery, slot, visitor);
}
