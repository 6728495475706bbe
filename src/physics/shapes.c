// From geometry to a shape of Jolt's. Equal shapes are built once.
#include "physics/simulation.h"

#include <string.h>

static tn_jolt_shape *build_model(tn_simulation *simulation, const tn_geometry *geometry)
{
    const tn_model *model = tn_model_of(simulation, geometry);
    size_t size = model->vertex_count * sizeof(tn_vec3);
    tn_vec3 *points = tn_alloc(simulation->allocator, size);
    if (!points)
        return NULL;
    tn_affine placement = geometry->placement;
    bool near = true;
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        points[i] = tn_affine_point(placement, model->vertices[i].position);
        near &= tn_is_near(points[i]);
    }
    bool mirrored = tn_vec3_dot(tn_vec3_cross(placement.x, placement.y), placement.z) < 0;
    tn_jolt_shape *shape = NULL;
    if (near && geometry->triangle_accurate)
        shape =
            tn_jolt_mesh(points, model->vertex_count, model->indices, model->index_count, mirrored);
    else if (near)
        shape = tn_jolt_hull(points, model->vertex_count);
    tn_free(simulation->allocator, points, size);
    return shape;
}

static tn_jolt_shape *build_heights(const tn_geometry *geometry, const tn_heights *heights)
{
    tn_vec3 size = geometry->placement.x;
    tn_vec3 step = {size.x / (float)(heights->columns - 1), size.y / UINT16_MAX,
                    size.z / (float)(heights->rows - 1)};
    return tn_jolt_heights(heights->samples, heights->columns, heights->rows,
                           (tn_vec3){-size.x / 2, 0, -size.z / 2}, step);
}

static bool build_part(tn_simulation *simulation, const tn_geometry *geometry, tn_jolt_part *part)
{
    part->pose = (tn_pose){.rotation = TN_QUAT_IDENTITY};
    part->shape = geometry->kind == TN_SHAPE_MODEL
                      ? build_model(simulation, geometry)
                      : tn_build_primitive(geometry->kind, geometry->placement, &part->pose);
    return part->shape != NULL;
}

// NULL, with the reason in `fault`.
static tn_jolt_shape *build(tn_simulation *simulation, const tn_description *description,
                            const char **fault)
{
    const tn_geometry *geometry = description->parts.items;
    if (geometry->heights) {
        *fault = "its height field is too large";
        return build_heights(geometry, &description->heights);
    }
    uint32_t count = description->parts.count, built = 0;
    tn_jolt_part *parts = tn_alloc(simulation->allocator, count * sizeof *parts);
    if (!parts)
        return NULL;
    while (built < count && build_part(simulation, &geometry[built], &parts[built]))
        built++;
    *fault =
        built < count ? "its shape has no surface to collide with" : "its shape has too many parts";
    tn_jolt_shape *shape = built == count ? tn_jolt_compound(parts, count) : NULL;
    while (built--)
        tn_jolt_release(parts[built].shape);
    tn_free(simulation->allocator, parts, count * sizeof *parts);
    return shape;
}

static uint32_t hold_new(tn_simulation *simulation, tn_ref owner, const tn_description *description,
                         uint32_t hash)
{
    const tn_allocator *allocator = simulation->allocator;
    const char *fault = "out of memory";
    tn_jolt_shape *shape = build(simulation, description, &fault);
    if (!shape)
        return tn_fail(simulation->world, owner, "%s", fault);
    size_t size = description->parts.count * sizeof(tn_geometry);
    tn_geometry *parts = tn_alloc(allocator, size);
    uint32_t at = simulation->free_shape ? simulation->free_shape : simulation->shapes.count;
    if (!parts || !tn_array_extend(allocator, &simulation->shapes, (size_t)at + 1) ||
        !tn_index_add(allocator, &simulation->shape_index, hash, at)) {
        tn_free(allocator, parts, size);
        tn_jolt_release(shape);
        return tn_fail(simulation->world, owner, "out of memory");
    }
    memcpy(parts, description->parts.items, size);
    simulation->free_shape = simulation->shapes.items[at].next_free;
    simulation->shapes.items[at] =
        (tn_shared_shape){parts, description->parts.count, hash, shape, .users = 1};
    return at;
}

uint32_t tn_hold_shape(tn_simulation *simulation, tn_ref owner, const tn_description *description)
{
    if (!description->parts.count)
        return 0;
    const char *parts = (const char *)description->parts.items;
    size_t size = description->parts.count * sizeof(tn_geometry);
    uint32_t hash = tn_hash_bytes(parts, size);
    tn_each_candidate (at, &simulation->shape_index, hash) {
        tn_shared_shape *shared = &simulation->shapes.items[at];
        if (shared->part_count == description->parts.count &&
            !memcmp((const char *)shared->parts, parts, size)) {
            shared->users++;
            return at;
        }
    }
    return hold_new(simulation, owner, description, hash);
}

void tn_drop_shape(tn_simulation *simulation, uint32_t shape)
{
    if (!shape || --simulation->shapes.items[shape].users)
        return;
    tn_shared_shape *shared = &simulation->shapes.items[shape];
    tn_index_remove(&simulation->shape_index, shared->hash, shape);
    tn_jolt_release(shared->shape);
    tn_free(simulation->allocator, shared->parts, shared->part_count * sizeof(tn_geometry));
    *shared = (tn_shared_shape){.next_free = simulation->free_shape};
    simulation->free_shape = shape;
}
