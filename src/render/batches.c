// Batches, and from a material to what its shader needs.
#include "render/terrain.h"

#include <string.h>

_Static_assert(sizeof(tn_batch_key) == sizeof(void *) + 40, "a key is compared as bytes");

static tn_map_placement placement_of(const tn_model_map *map)
{
    bool is_plain = map->u_axis.x == 0 && map->u_axis.y == 0 && map->v_axis.x == 0 &&
                    map->v_axis.y == 0 && map->origin.x == 0 && map->origin.y == 0;
    return (tn_map_placement){is_plain ? (tn_vec2){1, 0} : map->u_axis,
                              is_plain ? (tn_vec2){0, 1} : map->v_axis, map->origin, map->second_uv,
                              0};
}

// Gives the features that light asks for.
static uint32_t light(tn_finish *finish, const tn_batch_key *key, const tn_model_material *material,
                      bool is_primitive)
{
    float strength = material->emissive_strength > 0 ? material->emissive_strength : 1;
    finish->emissive =
        tn_vec3_add(tn_vec3_scale(tn_linear_color(material->emissive), strength), key->emissive);
    finish->metallic = tn_clamp(is_primitive ? key->metallic : material->metallic, 0, 1);
    finish->roughness = tn_clamp(is_primitive ? key->roughness : material->roughness, 0, 1);
    finish->normal_scale = material->normal_scale;
    finish->occlusion_strength = material->occlusion_strength;

    uint32_t features = TN_WITH_LIGHT;
    if (!tn_vec3_equal(finish->emissive, (tn_vec3){0, 0, 0}))
        features |= TN_WITH_EMISSION;
    for (int kind = 0; kind < TN_MAP_COUNT; kind++) {
        finish->placements[kind] = placement_of(&material->maps[kind]);
        features |= material->maps[kind].image ? TN_WITH_NORMAL_MAP << kind : 0;
    }
    return features;
}

static void describe(tn_scenery *scenery, tn_batch *batch)
{
    const tn_mesh *mesh = &scenery->meshes.items[batch->key.mesh];
    const tn_mesh_part *part = &mesh->parts.items[batch->key.part];
    const tn_model_material *material = &part->source.material;
    tn_alpha_mode mode = material->alpha_mode;
    batch->box = &part->box;
    batch->finish.cutoff = material->alpha_cutoff;
    if (mode == TN_ALPHA_OPAQUE) {
        mode = tn_picture_alpha_mode(scenery, batch->skin);
        batch->finish.cutoff = 0.5f;
    }
    if (mode == TN_ALPHA_BLEND || batch->key.translucent)
        batch->features = TN_WITH_BLENDING;
    else if (mode == TN_ALPHA_MASK)
        batch->features = TN_WITH_CUTOUT;
    if (batch->skin != TN_NONE || material->texture)
        batch->features |= TN_WITH_TEXTURE;
    if (material->double_sided)
        batch->features |= TN_WITH_BACK_FACES;
    if (!material->unlit && !batch->key.unlit)
        batch->features |= light(&batch->finish, &batch->key, material, mesh->built != NULL);
}

static uint32_t hash_key(const tn_batch_key *key)
{
    uint32_t words[sizeof *key / sizeof(uint32_t)], hash = 0;
    memcpy(words, key, sizeof words);
    for (size_t i = 0; i + 1 < TN_COUNT_OF(words); i += 2)
        hash = tn_hash_with(hash, (uint64_t)words[i] << 32 | words[i + 1]);
    return hash;
}

uint32_t tn_batch_acquire(tn_scenery *scenery, tn_batch_key key)
{
    uint32_t hash = hash_key(&key);
    tn_each_candidate (known, &scenery->batches_by_key, hash) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): like bytes draw alike.
        if (memcmp(&scenery->batches.items[known].key, &key, sizeof key) == 0) {
            scenery->batches.items[known].users++;
            return known;
        }
    }
    if (scenery->batch_slots.used == TN_MAX_BATCHES) {
        tn_error(tn_world_diagnostics(scenery->world), TN_NOWHERE, "limit",
                 "a world cannot draw more than %d different parts of models", TN_MAX_BATCHES);
        return TN_NONE;
    }
    uint32_t index;
    if (!tn_index_reserve(scenery->allocator, &scenery->batches_by_key,
                          scenery->batch_slots.used + 1) ||
        !tn_slots_take(scenery->allocator, &scenery->batch_slots, &scenery->batches, &index)) {
        tn_scenery_out_of_memory(scenery);
        return TN_NONE;
    }
    tn_batch *batch = &scenery->batches.items[index];
    *batch = (tn_batch){.key = key, .users = 1};
    if (!tn_picture_of(scenery, key.texture, true, &batch->skin)) {
        tn_slots_give_back(&scenery->batch_slots, index);
        return TN_NONE;
    }
    if (key.terrain) {
        key.terrain->users++;
        batch->box = &key.terrain->chunks.items[key.part].box;
    } else {
        scenery->meshes.items[key.mesh].users++;
        describe(scenery, batch);
    }
    tn_index_add(scenery->allocator, &scenery->batches_by_key, hash, index);
    return index;
}

void tn_batch_release(tn_scenery *scenery, uint32_t batch)
{
    tn_batch *self = &scenery->batches.items[batch];
    if (--self->users > 0)
        return;
    tn_picture_release(scenery, self->skin);
    if (self->key.terrain)
        tn_terrain_release(scenery, self->key.terrain);
    else
        tn_mesh_release(scenery, self->key.mesh);
    tn_index_remove(&scenery->batches_by_key, hash_key(&self->key), batch);
    tn_slots_give_back(&scenery->batch_slots, batch);
}

bool tn_batch_upload(tn_scenery *scenery, const tn_batch *batch)
{
    if (batch->key.terrain)
        return tn_chunk_upload(scenery, batch->key.terrain, batch->key.part);
    tn_mesh *mesh = &scenery->meshes.items[batch->key.mesh];
    const uint32_t *pictures = mesh->parts.items[batch->key.part].pictures;
    bool uploaded = tn_picture_upload(scenery, batch->skin == TN_NONE ? pictures[0] : batch->skin);
    for (int i = 1; i < TN_SURFACE_SAMPLERS && uploaded; i++)
        uploaded = tn_picture_upload(scenery, pictures[i]);
    return uploaded && tn_mesh_upload(scenery, mesh);
}
