// From the definition of a drawable to its pieces.
#include "render/terrain.h"

tn_drawable_def tn_default_drawable_def(void)
{
    return (tn_drawable_def){.local = TN_AFFINE_IDENTITY,
                             .tiling = {1, 1},
                             .color = {1, 1, 1, 1},
                             .casts_shadow = true,
                             .roughness = 0.7f};
}

static uint32_t to_unorm(float value)
{
    return value > 0 ? (uint32_t)lrintf(fminf(value, 1) * 65535) : 0;
}

static tn_look look_of(const tn_drawable_def *def, const tn_model_material *material)
{
    tn_vec3 color = tn_vec3_mul(tn_linear_color(def->color), tn_linear_color(material->color));
    float alpha = def->color.a * (material->alpha_mode == TN_ALPHA_OPAQUE ? 1 : material->color.a);
    return (tn_look){to_unorm(color.x) | to_unorm(color.y) << 16,
                     to_unorm(color.z) | to_unorm(alpha) << 16, def->tiling};
}

static bool dress(tn_scenery *scenery, uint32_t last, const tn_drawable_def *def)
{
    tn_mesh_key source = {.borrowed = def->mesh};
    tn_piece_def piece = {.key = {.texture = def->texture,
                                  .translucent = def->color.a < 1,
                                  .unlit = def->unlit,
                                  .emissive = tn_linear_color(def->emissive)},
                          .local = def->local,
                          .casts_shadow = def->casts_shadow};
    if (!def->mesh && !TN_IS_NULL(def->model)) {
        source.asset = def->model;
    } else if (!def->mesh) {
        source.primitive = def->primitive;
        piece.key.metallic = def->metallic;
        piece.key.roughness = def->roughness;
    }
    if ((piece.key.mesh = tn_mesh_acquire(scenery, source)) == TN_NONE)
        return false;
    bool whole = true;
    const tn_mesh *mesh = &scenery->meshes.items[piece.key.mesh];
    for (; whole && piece.key.part < mesh->parts.count; piece.key.part++) {
        piece.look = look_of(def, &mesh->parts.items[piece.key.part].source.material);
        whole = tn_piece_add(scenery, &last, &piece);
    }
    tn_mesh_release(scenery, piece.key.mesh);
    return whole;
}

bool tn_drawable_set(tn_world *world, tn_drawable_id *id, const tn_drawable_def *def)
{
    if (!id || !def)
        return tn_error(tn_world_diagnostics(world), TN_NOWHERE, "null",
                        "a drawable needs an id and a definition");
    tn_scenery *scenery = tn_scenery_of(world);
    if (!scenery)
        return false;
    if (tn_drawable_begin(scenery, id, def->object) && dress(scenery, id->index, def))
        return true;
    tn_drawable_remove(world, *id);
    *id = (tn_drawable_id){0};
    return false;
}

const tn_batch *tn_first_batch(const tn_scenery *scenery, tn_drawable_id id)
{
    if (!scenery || !tn_slots_hold(&scenery->piece_slots, id))
        return NULL;
    uint32_t batch = scenery->pieces.items[id.index].batch;
    return batch == TN_NONE ? NULL : &scenery->batches.items[batch];
}

void tn_drawable_reshaped(tn_world *world, tn_drawable_id id)
{
    tn_scenery *scenery = tn_scenery_find(world);
    const tn_batch *batch = tn_first_batch(scenery, id);
    if (!batch)
        return;
    if (batch->key.terrain)
        tn_terrain_measure(batch->key.terrain);
    else
        tn_mesh_reshape(&scenery->meshes.items[batch->key.mesh]);
    tn_drawable_moved(world, id);
}
