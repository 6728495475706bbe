// Batches, and the skins that they wear.
#include "render/scenery.h"

#include <string.h>

static const tn_image *image_of(const tn_scenery *scenery, tn_loaded asset)
{
    tn_content *content = tn_scenery_content(scenery);
    return content ? tn_content_image(content, asset) : NULL;
}

// Leaves and wire, whose pixels are mostly solid or clear, are cut out. Glass is blended.
static tn_alpha_mode alpha_mode_of(const tn_image *image)
{
    if (!image->has_alpha)
        return TN_ALPHA_OPAQUE;
    size_t solid = 0, partial = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            float alpha = tn_image_pixel(image, x, y).a;
            solid += alpha > 0.9f;
            partial += alpha >= 0.1f && alpha <= 0.9f;
        }
    }
    return partial * 2 > solid ? TN_ALPHA_BLEND : TN_ALPHA_MASK;
}

static uint32_t acquire_skin(tn_scenery *scenery, tn_loaded asset)
{
    uint32_t index = scenery->skins.count;
    for (uint32_t i = 0; i < scenery->skins.count; i++) {
        tn_skin *skin = &scenery->skins.items[i];
        if (skin->asset.index == asset.index && skin->asset.generation == asset.generation) {
            skin->users++;
            return i;
        }
        if (TN_IS_NULL(skin->asset))
            index = i;
    }
    const tn_image *image = image_of(scenery, asset);
    if (!image) {
        tn_error(tn_world_diagnostics(scenery->world), TN_NOWHERE, "bad-mesh",
                 "cannot draw with a texture that is not loaded");
        return TN_NONE;
    }
    if (!tn_array_extend(scenery->allocator, &scenery->skins, (size_t)index + 1)) {
        tn_scenery_out_of_memory(scenery);
        return TN_NONE;
    }
    scenery->skins.items[index] =
        (tn_skin){.asset = asset, .users = 1, .alpha_mode = alpha_mode_of(image)};
    return index;
}

void tn_skins_sweep(tn_scenery *scenery)
{
    tn_each (skin, &scenery->skins) {
        if (skin->users == 0 && !TN_IS_NULL(skin->asset) && !image_of(scenery, skin->asset)) {
            tn_surface_release(scenery->graphics, &skin->texture);
            *skin = (tn_skin){0};
        }
    }
}

static void choose_finish(const tn_scenery *scenery, tn_batch *batch)
{
    const tn_model_material *material =
        &scenery->meshes.items[batch->key.mesh].parts.items[batch->key.part].source.material;
    tn_alpha_mode mode = material->alpha_mode;
    float cutoff = material->alpha_cutoff;
    if (batch->skin != TN_NONE && mode == TN_ALPHA_OPAQUE) {
        mode = scenery->skins.items[batch->skin].alpha_mode;
        cutoff = 0.5f;
    }
    float roughness = tn_clamp(material->roughness, 0.15f, 1);
    float gloss = fmaxf(2 / powf(roughness, 4) - 2, 1);
    batch->finish = (tn_finish){
        .emissive = tn_linear_color(material->emissive),
        .cutoff = cutoff,
        .gloss = gloss,
        .shine = fminf(0.005f * (gloss + 8), 2) * (1 - roughness * roughness),
        .metallic = tn_clamp(material->metallic, 0, 1),
        .unlit = material->unlit || batch->key.unlit,
        .blended = mode == TN_ALPHA_BLEND || batch->key.translucent,
    };
    bool is_textured = batch->skin != TN_NONE || material->texture;
    batch->cut_out = mode == TN_ALPHA_MASK && is_textured && !batch->finish.blended;
}

static uint32_t hash_key(const tn_batch_key *key)
{
    uint32_t hash =
        tn_hash_with(key->translucent * 2 + key->unlit, (uint64_t)key->mesh << 32 | key->part);
    return tn_hash_with(hash, (uint64_t)key->texture.index << 32 | key->texture.generation);
}

uint32_t tn_batch_acquire(tn_scenery *scenery, tn_batch_key key)
{
    tn_each_candidate (known, &scenery->batches_by_key, hash_key(&key)) {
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
    *batch = (tn_batch){.key = key, .users = 1, .skin = TN_NONE};
    if (!TN_IS_NULL(key.texture) && (batch->skin = acquire_skin(scenery, key.texture)) == TN_NONE) {
        tn_slots_give_back(&scenery->batch_slots, index);
        return TN_NONE;
    }
    choose_finish(scenery, batch);
    tn_index_add(scenery->allocator, &scenery->batches_by_key, hash_key(&key), index);
    return index;
}

void tn_batch_release(tn_scenery *scenery, uint32_t batch)
{
    tn_batch *self = &scenery->batches.items[batch];
    if (--self->users > 0)
        return;
    if (self->skin != TN_NONE)
        scenery->skins.items[self->skin].users--;
    tn_index_remove(&scenery->batches_by_key, hash_key(&self->key), batch);
    tn_slots_give_back(&scenery->batch_slots, batch);
}

bool tn_batch_upload(tn_scenery *scenery, const tn_batch *batch)
{
    tn_skin *skin = batch->skin == TN_NONE ? NULL : &scenery->skins.items[batch->skin];
    const tn_image *image = skin && !skin->texture.texture ? image_of(scenery, skin->asset) : NULL;
    if (image && !tn_upload_with_mipmaps(scenery->graphics, &skin->texture, image))
        return false;
    return tn_mesh_upload(scenery, &scenery->meshes.items[batch->key.mesh]);
}
