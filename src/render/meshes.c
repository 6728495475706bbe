// Meshes: one for each model, built-in shape or borrowed mesh that a world draws.
#include "render/scenery.h"

static uint32_t hash_key(tn_mesh_key key)
{
    uint32_t hash = tn_hash_with(key.primitive, (uintptr_t)key.borrowed);
    return tn_hash_with(hash, (uint64_t)key.asset.index << 32 | key.asset.generation);
}

static bool same_key(tn_mesh_key a, tn_mesh_key b)
{
    return a.borrowed == b.borrowed && a.primitive == b.primitive &&
           a.asset.index == b.asset.index && a.asset.generation == b.asset.generation;
}

// NULL once its asset is unloaded.
static const tn_model *model_of(const tn_scenery *scenery, const tn_mesh *mesh)
{
    if (TN_IS_NULL(mesh->key.asset))
        return mesh->built ? &mesh->built->model : mesh->key.borrowed;
    tn_content *content = tn_scenery_content(scenery);
    return content ? tn_content_model(content, mesh->key.asset) : NULL;
}

static void evict_mesh(tn_scenery *scenery, tn_mesh *mesh)
{
    tn_each (part, &mesh->parts)
        tn_surface_release(scenery->graphics, &part->texture);
    tn_buffer_release(scenery->graphics, &mesh->vertices);
    tn_buffer_release(scenery->graphics, &mesh->indices);
    mesh->uploaded = false;
}

static void free_mesh(tn_scenery *scenery, uint32_t index)
{
    tn_mesh *mesh = &scenery->meshes.items[index];
    evict_mesh(scenery, mesh);
    tn_index_remove(&scenery->meshes_by_key, hash_key(mesh->key), index);
    tn_array_free(scenery->allocator, &mesh->parts);
    tn_delete(scenery->allocator, mesh->built);
    *mesh = (tn_mesh){0};
    tn_slots_give_back(&scenery->mesh_slots, index);
}

static bool refuse(tn_scenery *scenery, const char *reason)
{
    return tn_error(tn_world_diagnostics(scenery->world), TN_NOWHERE, "bad-mesh",
                    "cannot draw a model: %s", reason);
}

static bool add_part(tn_scenery *scenery, tn_mesh *mesh, const tn_model *model,
                     const tn_model_part *source)
{
    const tn_model_material *material = &source->material;
    if (source->first_index > model->index_count ||
        source->index_count > model->index_count - source->first_index)
        return refuse(scenery, "a part reaches past its indices");
    if ((unsigned)material->wrap_u > TN_MODEL_MIRROR ||
        (unsigned)material->wrap_v > TN_MODEL_MIRROR)
        return refuse(scenery, "a part has an unknown wrap mode");
    tn_vec3 low = TN_NO_LOW, high = TN_NO_HIGH;
    for (uint32_t i = 0; i < source->index_count; i++) {
        uint32_t vertex = model->indices[source->first_index + i];
        if (vertex >= model->vertex_count)
            return refuse(scenery, "an index is past its vertices");
        tn_box_enclose((tn_box){.center = model->vertices[vertex].position}, &low, &high);
    }
    tn_mesh_part part = {.source = *source,
                         .box = tn_box_between(low, high),
                         .texture_part = material->texture ? mesh->parts.count : TN_NONE};
    for (uint32_t i = 0; material->texture && i < part.texture_part; i++) {
        if (mesh->parts.items[i].source.material.texture == material->texture)
            part.texture_part = i;
    }
    return tn_array_push(scenery->allocator, &mesh->parts, part) ||
           tn_scenery_out_of_memory(scenery);
}

static bool describe(tn_scenery *scenery, tn_mesh *mesh)
{
    if (!mesh->key.borrowed && TN_IS_NULL(mesh->key.asset)) {
        if ((unsigned)mesh->key.primitive > TN_PRIMITIVE_PLANE)
            return refuse(scenery, "there is no such built-in shape");
        if (!(mesh->built = tn_new(scenery->allocator, tn_primitive_model)))
            return tn_scenery_out_of_memory(scenery);
        tn_primitive_build(mesh->key.primitive, mesh->built);
    }
    const tn_model *model = model_of(scenery, mesh);
    if (!model)
        return refuse(scenery, "it is not loaded");
    for (uint32_t i = 0; i < model->part_count; i++) {
        if (model->parts[i].index_count > 0 && !add_part(scenery, mesh, model, &model->parts[i]))
            return false;
    }
    return true;
}

uint32_t tn_mesh_acquire(tn_scenery *scenery, tn_mesh_key key)
{
    tn_each_candidate (known, &scenery->meshes_by_key, hash_key(key)) {
        if (same_key(scenery->meshes.items[known].key, key)) {
            scenery->meshes.items[known].users++;
            return known;
        }
    }
    uint32_t index;
    if (!tn_slots_take(scenery->allocator, &scenery->mesh_slots, &scenery->meshes, &index)) {
        tn_scenery_out_of_memory(scenery);
        return TN_NONE;
    }
    tn_mesh *mesh = &scenery->meshes.items[index];
    *mesh = (tn_mesh){.key = key, .users = 1};
    if (describe(scenery, mesh) &&
        (tn_index_add(scenery->allocator, &scenery->meshes_by_key, hash_key(key), index) ||
         tn_scenery_out_of_memory(scenery)))
        return index;
    free_mesh(scenery, index);
    return TN_NONE;
}

// Others stay, so that things which come and go are not uploaded each time.
void tn_mesh_release(tn_scenery *scenery, uint32_t mesh)
{
    if (--scenery->meshes.items[mesh].users == 0 && scenery->meshes.items[mesh].key.borrowed)
        free_mesh(scenery, mesh);
}

bool tn_upload_with_mipmaps(tn_graphics *graphics, tn_surface *texture, const tn_image *image)
{
    SDL_GPUTextureCreateInfo info = {
        .format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB,
        .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER | SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
        .width = (uint32_t)image->width,
        .height = (uint32_t)image->height,
    };
    while (TN_MAX(info.width, info.height) >> info.num_levels)
        info.num_levels++;
    if (!tn_surface_fit(graphics, texture, info))
        return false;
    if (!tn_upload_image(graphics, texture->texture, 0, 0, image, false)) {
        tn_surface_release(graphics, texture);
        return false;
    }
    if (info.num_levels > 1)
        SDL_GenerateMipmapsForGPUTexture(graphics->commands, texture->texture);
    return true;
}

static bool upload_buffer(tn_graphics *graphics, tn_buffer *buffer, SDL_GPUBufferUsageFlags usage,
                          const void *bytes, size_t size)
{
    return tn_buffer_fit(graphics, buffer, usage, size) &&
           tn_upload_bytes(graphics, buffer, 0, bytes, size);
}

bool tn_mesh_upload(tn_scenery *scenery, tn_mesh *mesh)
{
    tn_graphics *graphics = scenery->graphics;
    const tn_model *model = mesh->uploaded ? NULL : model_of(scenery, mesh);
    if (!model)
        return true;
    for (uint32_t i = 0; i < mesh->parts.count; i++) {
        tn_mesh_part *part = &mesh->parts.items[i];
        if (part->texture_part == i &&
            !tn_upload_with_mipmaps(graphics, &part->texture, part->source.material.texture))
            return false;
    }
    mesh->uploaded =
        upload_buffer(graphics, &mesh->vertices, SDL_GPU_BUFFERUSAGE_VERTEX, model->vertices,
                      model->vertex_count * sizeof *model->vertices) &&
        upload_buffer(graphics, &mesh->indices, SDL_GPU_BUFFERUSAGE_INDEX, model->indices,
                      model->index_count * sizeof *model->indices);
    return mesh->uploaded;
}

void tn_meshes_sweep(tn_scenery *scenery, bool all)
{
    for (uint32_t i = 0; i < scenery->meshes.count; i++) {
        const tn_mesh *mesh = &scenery->meshes.items[i];
        if (tn_slots_in_use(&scenery->mesh_slots, i) &&
            (all || (mesh->users == 0 && !model_of(scenery, mesh))))
            free_mesh(scenery, i);
    }
}

void tn_meshes_evict(tn_scenery *scenery)
{
    tn_each (mesh, &scenery->meshes)
        evict_mesh(scenery, mesh);
}
