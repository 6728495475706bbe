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

const tn_model *tn_mesh_model(const tn_scenery *scenery, const tn_mesh *mesh)
{
    if (TN_IS_NULL(mesh->key.asset))
        return mesh->built ? &mesh->built->model : mesh->key.borrowed;
    tn_content *content = tn_scenery_content(scenery);
    return content ? tn_content_model(content, mesh->key.asset) : NULL;
}

static void evict_mesh(tn_scenery *scenery, tn_mesh *mesh)
{
    tn_vertices_release(scenery->graphics, &mesh->vertices);
    tn_buffer_release(scenery->graphics, &mesh->indices);
    mesh->uploaded = false;
}

static void free_mesh(tn_scenery *scenery, uint32_t index)
{
    tn_mesh *mesh = &scenery->meshes.items[index];
    evict_mesh(scenery, mesh);
    tn_each (part, &mesh->parts) {
        for (int i = 0; i < TN_SURFACE_SAMPLERS; i++)
            tn_picture_release(scenery, part->pictures[i]);
    }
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

static tn_box box_of(const tn_model *model, const tn_model_part *part)
{
    tn_vec3 low = TN_NO_LOW, high = TN_NO_HIGH;
    const uint32_t *indices = model->indices + part->first_index;
    for (uint32_t i = 0; i < part->index_count; i++)
        tn_box_enclose((tn_box){.center = model->vertices[indices[i]].position}, &low, &high);
    return tn_box_between(low, high);
}

static const char *fault_of(const tn_model *model, const tn_model_part *part)
{
    const tn_model_material *material = &part->material;
    if (part->first_index > model->index_count ||
        part->index_count > model->index_count - part->first_index)
        return "a part reaches past its indices";
    for (uint32_t i = 0; i < part->index_count; i++) {
        if (model->indices[part->first_index + i] >= model->vertex_count)
            return "an index is past its vertices";
    }
    unsigned wrap = TN_MAX((unsigned)material->wrap_u, (unsigned)material->wrap_v);
    for (const tn_model_map *map = material->maps; map < material->maps + TN_MAP_COUNT; map++)
        wrap = TN_MAX(wrap, TN_MAX((unsigned)map->wrap_u, (unsigned)map->wrap_v));
    return wrap > TN_MODEL_MIRROR ? "a part has an unknown wrap mode" : NULL;
}

static bool add_part(tn_scenery *scenery, tn_mesh *mesh, const tn_model *model,
                     const tn_model_part *source)
{
    const char *fault = fault_of(model, source);
    if (fault)
        return refuse(scenery, fault);
    if (!tn_array_reserve(scenery->allocator, &mesh->parts, mesh->parts.count + 1))
        return tn_scenery_out_of_memory(scenery);
    tn_mesh_part *part = &mesh->parts.items[mesh->parts.count++];
    *part = (tn_mesh_part){.source = *source, .box = box_of(model, source)};
    bool whole = true;
    for (int i = 0; i < TN_SURFACE_SAMPLERS; i++) {
        const tn_image *image =
            i == 0 ? source->material.texture : source->material.maps[i - 1].image;
        bool is_color = i == 0 || i - 1 == TN_MAP_EMISSIVE;
        part->pictures[i] =
            image ? tn_picture_acquire(scenery, image, mesh->key.asset, is_color) : TN_NONE;
        whole &= !image || part->pictures[i] != TN_NONE;
    }
    return whole;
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
    const tn_model *model = tn_mesh_model(scenery, mesh);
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

void tn_mesh_reshape(tn_mesh *mesh)
{
    if (!mesh->key.borrowed)
        return;
    tn_each (part, &mesh->parts)
        part->box = box_of(mesh->key.borrowed, &part->source);
    mesh->reshaped = true;
}

bool tn_mesh_upload(tn_scenery *scenery, tn_mesh *mesh)
{
    tn_graphics *graphics = scenery->graphics;
    const tn_model *model = mesh->uploaded && !mesh->reshaped ? NULL : tn_mesh_model(scenery, mesh);
    if (!model)
        return true;
    mesh->reshaped = false;
    mesh->uploaded =
        tn_vertices_fill(graphics, &mesh->vertices, model->vertices, model->vertex_count) &&
        (mesh->uploaded ||
         tn_buffer_fill(graphics, &mesh->indices, SDL_GPU_BUFFERUSAGE_INDEX, model->indices,
                        model->index_count * sizeof *model->indices));
    return mesh->uploaded;
}

void tn_meshes_sweep(tn_scenery *scenery, bool all)
{
    for (uint32_t i = 0; i < scenery->meshes.count; i++) {
        const tn_mesh *mesh = &scenery->meshes.items[i];
        if (tn_slots_in_use(&scenery->mesh_slots, i) &&
            (all || (mesh->users == 0 && !tn_mesh_model(scenery, mesh))))
            free_mesh(scenery, i);
    }
}

void tn_meshes_evict(tn_scenery *scenery)
{
    tn_each (mesh, &scenery->meshes)
        evict_mesh(scenery, mesh);
}
