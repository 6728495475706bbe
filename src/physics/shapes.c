// From what a body's source describes to a shape of Jolt's. Equal shapes are built once.
#include "physics/simulation.h"

#include <string.h>

// Metres. Outside these, contacts are lost in rounding.
#define LEAST_SIDE 1e-4f
#define GREATEST_SIDE 1e6f

static bool check_size(tn_world *world, tn_ref owner, tn_vec3 size)
{
    if (size.x >= LEAST_SIDE && size.y >= LEAST_SIDE && size.z >= LEAST_SIDE &&
        size.x <= GREATEST_SIDE && size.y <= GREATEST_SIDE && size.z <= GREATEST_SIDE)
        return true;
    return tn_fail(
        world, owner, "its shape measures %g by %g by %g m, but each side must be from %g to %g m",
        (double)size.x, (double)size.y, (double)size.z, (double)LEAST_SIDE, (double)GREATEST_SIDE);
}

static const tn_model *model_of(const tn_world *world, tn_loaded model)
{
    return tn_content_model(tn_services_get(tn_world_setup(world)->services, tn_content), model);
}

static bool resolve(tn_world *world, const tn_body_def *def, tn_affine stretch, tn_shape shape,
                    tn_geometry *geometry)
{
    tn_vec3 angles = {shape.rotation.x, shape.rotation.y, shape.rotation.z};
    if ((unsigned)shape.kind > TN_SHAPE_MODEL)
        return tn_fail(world, def->owner, "%d is not a kind of shape", (int)shape.kind);
    if (shape.kind == TN_SHAPE_PLANE && shape.size.y == 0)
        shape.size.y = 1;
    tn_affine local =
        tn_affine_compose(shape.offset, tn_quat_from_euler(shape.rotation), shape.size);
    *geometry = (tn_geometry){.kind = shape.kind, .placement = tn_affine_mul(stretch, local)};
    const tn_affine *placement = &geometry->placement;
    if (!tn_is_finite(angles) || !tn_is_near(placement->origin))
        return tn_fail(world, def->owner, "its shape's offset or rotation is out of range");
    tn_vec3 size = {tn_vec3_length(placement->x), tn_vec3_length(placement->y),
                    tn_vec3_length(placement->z)};
    if (shape.kind == TN_SHAPE_PLANE)
        size.y = 1;
    if (shape.kind == TN_SHAPE_MODEL) {
        geometry->triangle_accurate = def->triangle_accurate;
        geometry->model = tn_load_asset(world, def->owner, "model", shape.model);
        if (TN_IS_NULL(geometry->model))
            return tn_fail(world, def->owner, "its shape has no model");
        // A model may be flat, but its scale may not flatten it.
        const tn_model *model = model_of(world, geometry->model);
        tn_vec3 extent = tn_vec3_sub(model->high, model->low);
        size = tn_vec3_scale(size, fmaxf(extent.x, fmaxf(extent.y, extent.z)));
    }
    return check_size(world, def->owner, size);
}

static tn_jolt_shape *build_model(tn_simulation *simulation, const tn_geometry *geometry)
{
    const tn_model *model = model_of(simulation->world, geometry->model);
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

static bool build_part(tn_simulation *simulation, tn_ref owner, const tn_geometry *geometry,
                       tn_jolt_part *part)
{
    part->pose = (tn_pose){.rotation = TN_QUAT_IDENTITY};
    part->shape = geometry->kind == TN_SHAPE_MODEL
                      ? build_model(simulation, geometry)
                      : tn_build_primitive(geometry->kind, geometry->placement, &part->pose);
    return part->shape ||
           tn_fail(simulation->world, owner, "its shape has no surface to collide with");
}

// Releases the parts' shapes.
static tn_jolt_shape *join(tn_world *world, tn_ref owner, const tn_jolt_part *parts, uint32_t count)
{
    tn_jolt_shape *shape = tn_jolt_compound(parts, count);
    if (!shape)
        tn_fail(world, owner, "its shape has too many parts");
    for (uint32_t i = 0; i < count; i++)
        tn_jolt_release(parts[i].shape);
    return shape;
}

static uint32_t hash_of(const tn_geometry *geometry)
{
    return tn_hash_bytes(geometry, sizeof *geometry);
}

static bool hold_existing(tn_simulation *simulation, const tn_geometry *geometry,
                          tn_held_shape *held)
{
    uint32_t hash = hash_of(geometry);
    tn_each_candidate (at, &simulation->shape_index, hash) {
        tn_shared_shape *shared = &simulation->shapes.items[at];
        if (!memcmp((const char *)&shared->geometry, (const char *)geometry, sizeof *geometry)) {
            shared->users++;
            *held = (tn_held_shape){shared->shape, at};
            return true;
        }
    }
    return false;
}

static bool hold_new(tn_simulation *simulation, tn_ref owner, const tn_geometry *geometry,
                     tn_jolt_shape *shape, tn_held_shape *held)
{
    uint32_t at = simulation->free_shape ? simulation->free_shape : simulation->shapes.count;
    if (!tn_array_extend(simulation->allocator, &simulation->shapes, (size_t)at + 1) ||
        !tn_index_add(simulation->allocator, &simulation->shape_index, hash_of(geometry), at)) {
        tn_jolt_release(shape);
        return tn_fail(simulation->world, owner, "out of memory");
    }
    simulation->free_shape = simulation->shapes.items[at].next_free;
    simulation->shapes.items[at] = (tn_shared_shape){*geometry, shape, .users = 1};
    *held = (tn_held_shape){shape, at};
    return true;
}

static bool hold_single(tn_simulation *simulation, tn_ref owner, const tn_geometry *geometry,
                        tn_held_shape *held)
{
    tn_jolt_part part;
    if (hold_existing(simulation, geometry, held))
        return true;
    if (!build_part(simulation, owner, geometry, &part))
        return false;
    tn_jolt_shape *shape = join(simulation->world, owner, &part, 1);
    return shape && hold_new(simulation, owner, geometry, shape, held);
}

static tn_jolt_shape *build_compound(tn_simulation *simulation, const tn_body_def *def,
                                     tn_affine stretch)
{
    size_t size = (size_t)def->shape_count * sizeof(tn_jolt_part);
    tn_jolt_part *parts = tn_alloc(simulation->allocator, size);
    if (!parts) {
        tn_fail(simulation->world, def->owner, "out of memory");
        return NULL;
    }
    int built = 0;
    for (tn_geometry geometry; built < def->shape_count; built++)
        if (!resolve(simulation->world, def, stretch, def->shapes[built], &geometry) ||
            !build_part(simulation, def->owner, &geometry, &parts[built]))
            break;
    tn_jolt_shape *shape = NULL;
    if (built == def->shape_count)
        shape = join(simulation->world, def->owner, parts, (uint32_t)built);
    else
        while (built--)
            tn_jolt_release(parts[built].shape);
    tn_free(simulation->allocator, parts, size);
    return shape;
}

static uint64_t hash_heights(const tn_heights *heights)
{
    uint64_t hash = tn_mix(tn_mix(1, (uint32_t)heights->columns), (uint32_t)heights->rows);
    for (size_t i = 0; i < (size_t)heights->columns * (size_t)heights->rows; i++)
        hash = tn_mix(hash, heights->samples[i]);
    return hash | 1;
}

static bool hold_heights(tn_simulation *simulation, const tn_body_def *def, tn_affine stretch,
                         const tn_heights *heights, tn_held_shape *held)
{
    tn_world *world = simulation->world;
    if (def->dynamic)
        return tn_fail(world, def->owner, "a height field cannot be dynamic");
    if (!heights->samples || heights->columns < 2 || heights->rows < 2)
        return tn_fail(world, def->owner,
                       "a height field needs at least 2 by 2 samples, not %d by %d",
                       heights->columns, heights->rows);
    tn_vec3 size = tn_vec3_mul(heights->size, (tn_vec3){stretch.x.x, stretch.y.y, stretch.z.z});
    if (fabsf(size.y) < LEAST_SIDE) // Level ground is fine.
        size.y = LEAST_SIDE;
    if (!check_size(world, def->owner, (tn_vec3){fabsf(size.x), fabsf(size.y), fabsf(size.z)}))
        return false;
    if (size.x < 0 || size.y < 0 || size.z < 0)
        return tn_fail(world, def->owner, "a height field cannot be mirrored");
    tn_geometry geometry = {.heights = hash_heights(heights), .placement.x = size};
    if (hold_existing(simulation, &geometry, held))
        return true;
    tn_vec3 step = {size.x / (float)(heights->columns - 1), size.y / UINT16_MAX,
                    size.z / (float)(heights->rows - 1)};
    tn_jolt_shape *shape = tn_jolt_heights(heights->samples, heights->columns, heights->rows,
                                           (tn_vec3){-size.x / 2, 0, -size.z / 2}, step);
    return shape ? hold_new(simulation, def->owner, &geometry, shape, held)
                 : tn_fail(world, def->owner, "its height field is too large");
}

bool tn_hold_shape(tn_simulation *simulation, const tn_body_record *body, tn_held_shape *held)
{
    // A provider is a game's own code, and may make the bodies move in memory.
    tn_body_def def = body->def;
    tn_affine stretch = body->stretch;
    tn_world *world = simulation->world;
    if (TN_IS_NULL(def.source.object)) {
        held->shape = def.shape_count ? build_compound(simulation, &def, stretch) : NULL;
        return held->shape || !def.shape_count;
    }
    const HeightField *field = tn_interface(world, def.source, HeightField);
    const Shape *provider = tn_interface(world, def.source, Shape);
    if (field) {
        tn_heights heights = {0};
        return field->describe(world, def.source, &heights) &&
               hold_heights(simulation, &def, stretch, &heights, held);
    }
    if (!provider)
        return tn_fail(world, def.owner, "a body's source must provide Shape or HeightField");
    tn_shape shape = {0};
    tn_geometry geometry;
    return !provider->describe(world, def.source, &shape) ||
           (resolve(world, &def, stretch, shape, &geometry) &&
            hold_single(simulation, def.owner, &geometry, held));
}

void tn_drop_shape(tn_simulation *simulation, tn_held_shape held)
{
    if (held.shared) {
        tn_shared_shape *shared = &simulation->shapes.items[held.shared];
        if (--shared->users)
            return;
        tn_index_remove(&simulation->shape_index, hash_of(&shared->geometry), held.shared);
        *shared = (tn_shared_shape){.next_free = simulation->free_shape};
        simulation->free_shape = held.shared;
    }
    tn_jolt_release(held.shape);
}
