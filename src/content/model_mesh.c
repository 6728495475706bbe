// Flattens a scene's tree of nodes into one mesh, with a part for each material.

#include "content/model.h"

#include <stdlib.h>
#include <string.h>

// Nodes can repeat a mesh, so a small file can stand for a great many.
#define MAX_ELEMENTS (16u << 20)

typedef struct node {
    const struct aiNode *source;
    tn_affine transform; // To the model's space.
} node;

// One mesh at one node.
typedef struct placement {
    const struct aiMesh *mesh;
    uint32_t node, order;
} placement;

typedef struct flattening {
    tn_model_load *source;
    tn_array(node) nodes;
    tn_index node_names;
    tn_array(placement) placements;
    tn_array(tn_affine) skin; // For each vertex of the mesh in hand.
    tn_model *model;
    tn_model_vertex *vertices;
    uint32_t *indices;
    tn_model_part *parts;
} flattening;

static tn_vec3 vec3(struct aiVector3D v)
{
    return (tn_vec3){v.x, v.y, v.z};
}

static tn_affine affine(const struct aiMatrix4x4 *m)
{
    return (tn_affine){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

static bool is_mirrored(tn_affine m)
{
    return tn_vec3_dot(tn_vec3_cross(m.x, m.y), m.z) < 0;
}

static bool is_finite(tn_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static int by_material(const void *first, const void *second)
{
    const placement *a = first, *b = second;
    if (a->mesh->mMaterialIndex != b->mesh->mMaterialIndex)
        return a->mesh->mMaterialIndex < b->mesh->mMaterialIndex ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

// Breadth first, with the list as its own queue: a file's depth costs no stack.
static bool collect(flattening *self)
{
    const tn_allocator *allocator = self->source->load->allocator;
    const struct aiScene *scene = self->source->scene;
    if (!scene->mRootNode)
        return true;
    bool whole =
        tn_array_push(allocator, &self->nodes,
                      (node){scene->mRootNode, affine(&scene->mRootNode->mTransformation)});
    for (uint32_t i = 0; whole && i < self->nodes.count; i++) {
        node parent = self->nodes.items[i];
        if (parent.source->mName.length)
            whole = tn_index_add(allocator, &self->node_names,
                                 tn_hash_text(parent.source->mName.data), i);
        for (unsigned k = 0; whole && k < parent.source->mNumChildren; k++) {
            const struct aiNode *child = parent.source->mChildren[k];
            whole = tn_array_push(
                allocator, &self->nodes,
                (node){child, tn_affine_mul(parent.transform, affine(&child->mTransformation))});
        }
        for (unsigned k = 0; whole && k < parent.source->mNumMeshes; k++) {
            const struct aiMesh *mesh = scene->mMeshes[parent.source->mMeshes[k]];
            if (mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE)
                whole = tn_array_push(allocator, &self->placements,
                                      (placement){mesh, i, self->placements.count});
        }
    }
    if (self->placements.count)
        qsort(self->placements.items, self->placements.count, sizeof(placement), by_material);
    return whole;
}

static const node *find_node(const flattening *self, const char *name)
{
    tn_each_candidate (index, &self->node_names, tn_hash_text(name)) {
        if (!strcmp(self->nodes.items[index].source->mName.data, name))
            return &self->nodes.items[index];
    }
    return NULL;
}

static void add_weighted(tn_affine *sum, tn_affine m, float weight)
{
    sum->x = tn_vec3_add(sum->x, tn_vec3_scale(m.x, weight));
    sum->y = tn_vec3_add(sum->y, tn_vec3_scale(m.y, weight));
    sum->z = tn_vec3_add(sum->z, tn_vec3_scale(m.z, weight));
    sum->origin = tn_vec3_add(sum->origin, tn_vec3_scale(m.origin, weight));
}

// A skinned mesh stands where its bones rest, wherever its node is. Each bone adds its difference
// from the node's transform, so a vertex with no weights stays with the node.
static bool pose(flattening *self, const struct aiMesh *mesh, tn_affine transform)
{
    if (!tn_array_reserve(self->source->load->allocator, &self->skin, mesh->mNumVertices))
        return false;
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        self->skin.items[i] = transform;
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        const node *joint = find_node(self, bone->mName.data);
        if (!joint)
            continue;
        tn_affine change = tn_affine_mul(joint->transform, affine(&bone->mOffsetMatrix));
        add_weighted(&change, transform, -1);
        for (unsigned w = 0; w < bone->mNumWeights; w++) {
            if (bone->mWeights[w].mVertexId < mesh->mNumVertices)
                add_weighted(&self->skin.items[bone->mWeights[w].mVertexId], change,
                             bone->mWeights[w].mWeight);
        }
    }
    return true;
}

// By the cofactors, which keep a normal upright on its surface under any scale.
static tn_vec3 transform_normal(tn_affine m, tn_vec3 normal)
{
    tn_affine cofactors = {
        tn_vec3_cross(m.y, m.z), tn_vec3_cross(m.z, m.x), tn_vec3_cross(m.x, m.y), {0, 0, 0}};
    normal = tn_vec3_normalize(tn_affine_direction(cofactors, normal));
    if (!is_finite(normal) || tn_vec3_length(normal) < 0.5f)
        return (tn_vec3){0, 1, 0};
    return is_mirrored(m) ? tn_vec3_scale(normal, -1) : normal;
}

static uint8_t linear_byte(float value, bool is_linear)
{
    value = value > 0 ? fminf(value, 1) : 0;
    if (!is_linear)
        value = value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
    return (uint8_t)lrintf(value * 255);
}

static tn_vec2 texture_coordinates(const struct aiMesh *mesh, unsigned index,
                                   const tn_model_surface *surface)
{
    bool has_set =
        surface->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[surface->uv_set];
    const struct aiVector3D *set = mesh->mTextureCoords[has_set ? surface->uv_set : 0];
    if (!set)
        return (tn_vec2){0, 0};
    float u = set[index].x, v = 1 - set[index].y;
    tn_vec2 uv = {surface->uv_origin.x + surface->u_axis.x * u + surface->v_axis.x * v,
                  surface->uv_origin.y + surface->u_axis.y * u + surface->v_axis.y * v};
    return isfinite(uv.x) && isfinite(uv.y) ? uv : (tn_vec2){0, 0};
}

static bool add_mesh(flattening *self, const struct aiMesh *mesh, tn_affine transform,
                     const tn_model_surface *surface)
{
    tn_load *load = self->source->load;
    if (mesh->mNumBones && !pose(self, mesh, transform))
        return tn_load_fail(load, "out of memory");
    uint32_t first = self->model->vertex_count;
    bool linear = self->source->is_gltf;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        tn_affine m = mesh->mNumBones ? self->skin.items[i] : transform;
        struct aiColor4D tint =
            mesh->mColors[0] ? mesh->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
        tn_model_vertex vertex = {
            .position = tn_affine_point(m, vec3(mesh->mVertices[i])),
            .normal =
                transform_normal(m, mesh->mNormals ? vec3(mesh->mNormals[i]) : (tn_vec3){0, 0, 0}),
            .uv = texture_coordinates(mesh, i, surface),
            .color = {linear_byte(tint.r, linear), linear_byte(tint.g, linear),
                      linear_byte(tint.b, linear), linear_byte(tint.a, true)},
        };
        if (!is_finite(vertex.position))
            return tn_load_fail(load, "a vertex's position is not a finite number");
        self->vertices[self->model->vertex_count++] = vertex;
    }
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const unsigned *corners = mesh->mFaces[i].mIndices;
        if (mesh->mFaces[i].mNumIndices != 3)
            continue;
        // A mirror turns the winding round, and this turns it back.
        unsigned second =
            is_mirrored(mesh->mNumBones ? self->skin.items[corners[0]] : transform) ? 2 : 1;
        self->indices[self->model->index_count++] = first + corners[0];
        self->indices[self->model->index_count++] = first + corners[second];
        self->indices[self->model->index_count++] = first + corners[3 - second];
    }
    return true;
}

static bool allocate(flattening *self)
{
    tn_load *load = self->source->load;
    size_t vertices = 0, faces = 0;
    tn_each (placed, &self->placements) {
        vertices += placed->mesh->mNumVertices;
        faces += placed->mesh->mNumFaces;
    }
    if (vertices > MAX_ELEMENTS || faces > MAX_ELEMENTS)
        return tn_load_fail(load, "it has more than the limit of %u vertices or triangles",
                            MAX_ELEMENTS);
    return (self->model = tn_load_alloc(load, sizeof *self->model)) &&
           (self->vertices = tn_load_alloc(load, vertices * sizeof *self->vertices)) &&
           (self->indices = tn_load_alloc(load, faces * 3 * sizeof *self->indices)) &&
           (self->parts =
                tn_load_alloc(load, self->source->scene->mNumMaterials * sizeof *self->parts));
}

static void measure(tn_model *model)
{
    tn_vec3 low = model->vertices[model->indices[0]].position, high = low;
    for (uint32_t i = 1; i < model->index_count; i++) {
        tn_vec3 p = model->vertices[model->indices[i]].position;
        low = (tn_vec3){TN_MIN(low.x, p.x), TN_MIN(low.y, p.y), TN_MIN(low.z, p.z)};
        high = (tn_vec3){TN_MAX(high.x, p.x), TN_MAX(high.y, p.y), TN_MAX(high.z, p.z)};
    }
    model->low = low;
    model->high = high;
}

static const tn_model *build(flattening *self)
{
    tn_load *load = self->source->load;
    if (!collect(self))
        return tn_load_fail(load, "out of memory");
    if (!allocate(self))
        return NULL;
    tn_model *model = self->model;
    for (uint32_t i = 0; i < self->placements.count;) {
        const placement *placed = self->placements.items;
        unsigned material = placed[i].mesh->mMaterialIndex;
        tn_model_surface surface;
        if (material >= self->source->scene->mNumMaterials)
            return tn_load_fail(load, "a mesh has a material that is not in the file");
        if (!tn_model_read_surface(self->source, self->source->scene->mMaterials[material],
                                   &surface))
            return NULL;
        uint32_t first = model->index_count;
        for (; i < self->placements.count && placed[i].mesh->mMaterialIndex == material; i++) {
            if (!add_mesh(self, placed[i].mesh, self->nodes.items[placed[i].node].transform,
                          &surface))
                return NULL;
        }
        if (model->index_count > first)
            self->parts[model->part_count++] =
                (tn_model_part){first, model->index_count - first, surface.material};
    }
    if (!model->index_count)
        return tn_load_fail(load, "it has no triangles");
    model->vertices = self->vertices;
    model->indices = self->indices;
    model->parts = self->parts;
    measure(model);
    return model;
}

const tn_model *tn_model_flatten(tn_model_load *self)
{
    const tn_allocator *allocator = self->load->allocator;
    flattening work = {.source = self};
    const tn_model *model = build(&work);
    tn_array_free(allocator, &work.nodes);
    tn_array_free(allocator, &work.placements);
    tn_array_free(allocator, &work.skin);
    tn_index_free(allocator, &work.node_names);
    return model;
}
