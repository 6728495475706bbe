// From what a body's providers describe to geometry that can be built.
#include "physics/simulation.h"

// Metres. Outside these, contacts are lost in rounding.
#define LEAST_SIDE 1e-4f
#define GREATEST_SIDE 1e6f

static bool is_in_range(tn_vec3 size)
{
    return size.x >= LEAST_SIDE && size.y >= LEAST_SIDE && size.z >= LEAST_SIDE &&
           size.x <= GREATEST_SIDE && size.y <= GREATEST_SIDE && size.z <= GREATEST_SIDE;
}

static bool check_size(tn_world *world, tn_ref owner, tn_vec3 size)
{
    return is_in_range(size) ||
           tn_fail(world, owner,
                   "its shape measures %g by %g by %g m, but each side must be from %g to %g m",
                   (double)size.x, (double)size.y, (double)size.z, (double)LEAST_SIDE,
                   (double)GREATEST_SIDE);
}

const tn_model *tn_model_of(const tn_simulation *simulation, const tn_geometry *geometry)
{
    const tn_services *services = tn_world_setup(simulation->world)->services;
    return services ? tn_content_model(tn_services_get(services, tn_content), geometry->model)
                    : NULL;
}

static tn_vec3 size_of(const tn_simulation *simulation, const tn_geometry *geometry)
{
    const tn_affine *placement = &geometry->placement;
    tn_vec3 size = {tn_vec3_length(placement->x), tn_vec3_length(placement->y),
                    tn_vec3_length(placement->z)};
    if (geometry->kind == TN_SHAPE_PLANE && isfinite(size.y))
        size.y = 1;
    if (geometry->kind != TN_SHAPE_MODEL)
        return size;
    // A model may be flat, but its scale may not flatten it.
    const tn_model *model = tn_model_of(simulation, geometry);
    tn_vec3 extent = model ? tn_vec3_sub(model->high, model->low) : (tn_vec3){0};
    return tn_vec3_scale(size, fmaxf(extent.x, fmaxf(extent.y, extent.z)));
}

bool tn_is_buildable(const tn_simulation *simulation, const tn_geometry *geometry)
{
    return (unsigned)geometry->kind <= TN_SHAPE_MODEL && !geometry->heights &&
           tn_is_near(geometry->placement.origin) && is_in_range(size_of(simulation, geometry));
}

static bool add_part(tn_simulation *simulation, tn_ref owner, tn_description *description,
                     tn_geometry geometry)
{
    return tn_array_push(simulation->allocator, &description->parts, geometry) ||
           tn_fail(simulation->world, owner, "out of memory");
}

bool tn_describe_shape(tn_simulation *simulation, const tn_body_def *def, tn_affine stretch,
                       tn_shape shape, tn_description *description)
{
    tn_world *world = simulation->world;
    tn_vec3 angles = {shape.rotation.x, shape.rotation.y, shape.rotation.z};
    if ((unsigned)shape.kind > TN_SHAPE_MODEL)
        return tn_fail(world, def->owner, "%d is not a kind of shape", (int)shape.kind);
    if (shape.kind == TN_SHAPE_PLANE && shape.size.y == 0)
        shape.size.y = 1;
    tn_affine local =
        tn_affine_compose(shape.offset, tn_quat_from_euler(shape.rotation), shape.size);
    tn_geometry geometry = {.kind = shape.kind, .placement = tn_affine_mul(stretch, local)};
    if (!tn_is_finite(angles) || !tn_is_near(geometry.placement.origin))
        return tn_fail(world, def->owner, "its shape's offset or rotation is out of range");
    if (shape.kind == TN_SHAPE_MODEL) {
        geometry.triangle_accurate = def->triangle_accurate;
        geometry.model = tn_load_asset(world, def->owner, "model", shape.model);
        if (TN_IS_NULL(geometry.model))
            return tn_fail(world, def->owner, "its shape has no model");
    }
    description->layers |= shape.layers ? shape.layers : TN_LAYER_DEFAULT;
    description->ignores |= shape.ignores;
    return check_size(world, def->owner, size_of(simulation, &geometry)) &&
           add_part(simulation, def->owner, description, geometry);
}

static uint64_t hash_heights(const tn_heights *heights)
{
    uint64_t hash = tn_mix(tn_mix(1, (uint32_t)heights->columns), (uint32_t)heights->rows);
    for (size_t i = 0; i < (size_t)heights->columns * (size_t)heights->rows; i++)
        hash = tn_mix(hash, heights->samples[i]);
    return hash | 1;
}

static bool describe_heights(tn_simulation *simulation, const tn_body_def *def, tn_affine stretch,
                             tn_description *description)
{
    tn_world *world = simulation->world;
    const tn_heights *heights = &description->heights;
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
    description->layers = TN_LAYER_DEFAULT;
    return add_part(simulation, def->owner, description,
                    (tn_geometry){.heights = hash_heights(heights), .placement.x = size});
}

static bool is_fallback(const tn_world *world, tn_ref provider)
{
    const tn_type_info *info = tn_component_type(world, provider);
    for (int i = 0; info && i < info->provision_count; i++)
        if (info->provisions[i].interface == TN_TYPE(Shape))
            return info->provisions[i].fallback;
    return false;
}

static bool describe_compound(tn_simulation *simulation, const tn_body_def *def, tn_affine stretch,
                              tn_description *description)
{
    tn_world *world = simulation->world;
    tn_ref providers[TN_MAX_COMPONENTS];
    int count =
        tn_list_components(world, def->owner.object, TN_TYPE(Shape), providers, TN_MAX_COMPONENTS);
    // A body whose whole object is about to stop keeps its shape until it does.
    bool stopping = !tn_object_enabled(world, def->owner.object), found = false;
    for (int fallbacks = 0; fallbacks < 2 && !found; fallbacks++) {
        for (int i = 0; i < count; i++) {
            tn_shape shape = {0};
            if (is_fallback(world, providers[i]) != fallbacks ||
                !tn_interface(world, providers[i], Shape)->describe(world, providers[i], &shape) ||
                shape.sensor)
                continue;
            found = true;
            if ((fallbacks || stopping || tn_enabled(world, providers[i])) &&
                !tn_describe_shape(simulation, def, stretch, shape, description))
                return false;
        }
    }
    return true;
}

bool tn_describe_body(tn_simulation *simulation, uint32_t slot, tn_description *description)
{
    // A provider is a game's own code, and may make the bodies move in memory.
    tn_body_def def = simulation->bodies.items[slot].def;
    tn_affine stretch = simulation->bodies.items[slot].stretch;
    tn_world *world = simulation->world;
    if (TN_IS_NULL(def.source.object)) {
        for (int i = 0; i < def.shape_count; i++)
            if (!tn_describe_shape(simulation, &def, stretch, def.shapes[i], description))
                return false;
        return true;
    }
    const HeightField *field = tn_interface(world, def.source, HeightField);
    const Shape *provider = tn_interface(world, def.source, Shape);
    if (field)
        return field->describe(world, def.source, &description->heights) &&
               describe_heights(simulation, &def, stretch, description);
    if (!provider)
        return tn_fail(world, def.owner, "a body's source must provide Shape or HeightField");
    if (def.compound)
        return describe_compound(simulation, &def, stretch, description);
    tn_shape shape = {0};
    return !provider->describe(world, def.source, &shape) ||
           tn_describe_shape(simulation, &def, stretch, shape, description);
}
