// Flattens a scene's tree of nodes into one mesh at rest, with a part for each material.

#include "content/rigging.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

// One mesh at one node. It becomes the span at the same place.
typedef struct placement {
    const struct aiMesh *mesh;
    uint32_t node, order;
    uint32_t first_index, index_count;
    bool moves;
} placement;

typedef struct flattening {
    tn_rigging rigging;
    tn_load *load;
    tn_array(placement) placements;
    tn_model *model;
    tn_model_vertex *vertices; // In the spaces of their meshes, until they are put at rest.
    uint32_t *indices;
    tn_model_part *parts;
    // For each vertex of the mesh in hand, and for each of its corners.
    uint64_t *motions, *corner_motions;
    uint32_t *places, *origins;
} flattening;

static int by_material(const void *first, const void *second)
{
    const placement *a = first, *b = second;
    if (a->mesh->mMaterialIndex != b->mesh->mMaterialIndex)
        return a->mesh->mMaterialIndex < b->mesh->mMaterialIndex ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool collect(flattening *self)
{
    const tn_rigging *rigging = &self->rigging;
    size_t points_and_lines = 0;
    for (uint32_t i = 0; i < rigging->nodes.count; i++) {
        const struct aiNode *node = rigging->nodes.items[i].source;
        for (unsigned k = 0; k < node->mNumMeshes; k++) {
            const struct aiMesh *mesh = rigging->scene->mMeshes[node->mMeshes[k]];
            placement placed = {.mesh = mesh, .node = i, .order = self->placements.count};
            points_and_lines |=
                mesh->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE);
            if (mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE &&
                !tn_array_push(self->load->allocator, &self->placements, placed))
                return tn_load_fail(self->load, "out of memory");
        }
    }
    if (!self->placements.count)
        return tn_load_fail(self->load, "it has no triangles");
    if (points_and_lines)
        tn_warning(self->load->diagnostics, self->load->at, "unsupported",
                   "points and lines are not supported, so '%s' loads with its triangles alone",
                   self->load->path);
    qsort(self->placements.items, self->placements.count, sizeof(placement), by_material);
    return true;
}

static uint8_t linear_byte(float value, bool is_linear)
{
    value = value > 0 ? fminf(value, 1) : 0;
    if (!is_linear)
        value = value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
    return (uint8_t)lrintf(value * 255);
}

static tn_vec2 finite_or_zero(tn_vec2 uv)
{
    return isfinite(uv.x) && isfinite(uv.y) ? uv : (tn_vec2){0, 0};
}

// A set that is not there is the first.
static tn_vec2 coordinates(const struct aiMesh *mesh, unsigned set, unsigned index)
{
    bool has_set = set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[set];
    const struct aiVector3D *all = mesh->mTextureCoords[has_set ? set : 0];
    return all ? finite_or_zero((tn_vec2){all[index].x, 1 - all[index].y}) : (tn_vec2){0, 0};
}

static tn_model_vertex read_vertex(const struct aiMesh *mesh, unsigned index,
                                   const tn_model_surface *surface, bool linear)
{
    struct aiColor4D tint =
        mesh->mColors[0] ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    tn_vec2 uv = coordinates(mesh, surface->uv_set, index);
    return (tn_model_vertex){
        .position = tn_from_assimp(mesh->mVertices[index]),
        .normal = mesh->mNormals ? tn_from_assimp(mesh->mNormals[index]) : (tn_vec3){0, 0, 0},
        .uv = finite_or_zero(
            (tn_vec2){surface->uv_origin.x + surface->u_axis.x * uv.x + surface->v_axis.x * uv.y,
                      surface->uv_origin.y + surface->u_axis.y * uv.x + surface->v_axis.y * uv.y}),
        .color = {linear_byte(tint.r, linear), linear_byte(tint.g, linear),
                  linear_byte(tint.b, linear), linear_byte(tint.a, true)},
        .uv2 = coordinates(mesh, surface->second_uv_set, index),
    };
}

static void mix_in(uint64_t *hash, uint64_t number, const void *bytes, size_t size)
{
    *hash = (*hash ^ (number << 32 | tn_hash_bytes(bytes, size))) * 0x9e3779b97f4a7c15u;
    *hash ^= *hash >> 29;
}

// A hash of each vertex's bones and morph targets. Assimp's own welding pays no heed to those.
static void hash_motions(const struct aiMesh *mesh, uint64_t *motions)
{
    memset(motions, 0, mesh->mNumVertices * sizeof *motions);
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        for (unsigned w = 0; w < mesh->mBones[b]->mNumWeights; w++) {
            struct aiVertexWeight weight = mesh->mBones[b]->mWeights[w];
            if (weight.mVertexId < mesh->mNumVertices)
                mix_in(&motions[weight.mVertexId], b, &weight.mWeight, sizeof weight.mWeight);
        }
    }
    for (unsigned t = 0; t < mesh->mNumAnimMeshes; t++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[t];
        for (unsigned i = 0; i < TN_MIN(target->mNumVertices, mesh->mNumVertices); i++) {
            if (target->mVertices)
                mix_in(&motions[i], t, &target->mVertices[i], sizeof *target->mVertices);
            if (target->mNormals)
                mix_in(&motions[i], t, &target->mNormals[i], sizeof *target->mNormals);
        }
    }
}

// A mesh with no normals is shaded flat, so there each corner of each triangle is a vertex of its
// own. In any other the corners are its vertices.
static size_t corner_count(const struct aiMesh *mesh)
{
    return mesh->mNormals ? mesh->mNumVertices : (size_t)mesh->mNumFaces * 3;
}

static uint32_t read_corners(flattening *self, const struct aiMesh *mesh,
                             const tn_model_surface *surface, tn_model_vertex *corners)
{
    uint32_t count = 0;
    for (; mesh->mNormals && count < mesh->mNumVertices; count++)
        self->origins[count] = count;
    for (unsigned i = 0; !mesh->mNormals && i < mesh->mNumFaces; i++) {
        for (int k = 0; mesh->mFaces[i].mNumIndices == 3 && k < 3; k++)
            self->origins[count++] = mesh->mFaces[i].mIndices[k];
    }
    hash_motions(mesh, self->motions);
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = read_vertex(mesh, self->origins[i], surface, self->rigging.source->is_gltf);
        self->corner_motions[i] = self->motions[self->origins[i]];
    }
    for (tn_model_vertex *v = corners; !mesh->mNormals && v != corners + count; v += 3) {
        tn_vec3 normal = tn_vec3_normalize(tn_vec3_cross(
            tn_vec3_sub(v[1].position, v[0].position), tn_vec3_sub(v[2].position, v[0].position)));
        // Adding zero turns -0 into 0, so that equal normals have equal bytes.
        v[0].normal = v[1].normal = v[2].normal = tn_vec3_add(normal, (tn_vec3){0, 0, 0});
    }
    return count;
}

// Places are given in the order of first appearance, so that the corners can close up in place.
static uint32_t weld(flattening *self, tn_model_vertex *corners, uint32_t count)
{
    struct meshopt_Stream streams[] = {{corners, sizeof *corners, sizeof *corners},
                                       {self->corner_motions, sizeof(uint64_t), sizeof(uint64_t)}};
    meshopt_generateVertexRemapMulti(self->places, NULL, count, count, streams,
                                     TN_COUNT_OF(streams));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (self->places[i] == kept) {
            corners[kept] = corners[i];
            self->origins[kept++] = self->origins[i];
        }
    }
    return kept;
}

static bool add_mesh(flattening *self, placement *placed, const tn_model_surface *surface)
{
    const struct aiMesh *mesh = placed->mesh;
    tn_model *model = self->model;
    tn_model_vertex *vertices = self->vertices + model->vertex_count;
    uint32_t count = weld(self, vertices, read_corners(self, mesh, surface, vertices));
    tn_mesh_span *span = &self->rigging.rig->spans[self->rigging.rig->span_count++];
    *span = (tn_mesh_span){model->vertex_count, count, .source = vertices};
    model->vertex_count += count;

    placed->first_index = model->index_count;
    for (const struct aiFace *face = mesh->mFaces; face != mesh->mFaces + mesh->mNumFaces; face++) {
        for (int k = 0; face->mNumIndices == 3 && k < 3; k++) {
            uint32_t corner =
                mesh->mNormals ? face->mIndices[k] : model->index_count - placed->first_index;
            self->indices[model->index_count++] = span->first_vertex + self->places[corner];
        }
    }
    placed->index_count = model->index_count - placed->first_index;
    tn_welded_mesh welded = {mesh, placed->node, self->origins};
    return tn_rig_bind_span(&self->rigging, span, &welded, &placed->moves);
}

static bool allocate(flattening *self)
{
    tn_load *load = self->load;
    tn_rigging *rigging = &self->rigging;
    size_t vertices = 0, faces = 0, most = 1;
    tn_each (placed, &self->placements) {
        vertices += corner_count(placed->mesh);
        faces += placed->mesh->mNumFaces;
        most = TN_MAX(most, TN_MAX(placed->mesh->mNumVertices, corner_count(placed->mesh)));
    }
    if (vertices > TN_MAX_MODEL_ELEMENTS || faces > TN_MAX_MODEL_ELEMENTS)
        return tn_load_fail(load, "it has more than the limit of %u vertices or triangles",
                            TN_MAX_MODEL_ELEMENTS);
    if (!(self->vertices = tn_arena_alloc(&rigging->scratch, vertices * sizeof *self->vertices)) ||
        !(self->motions = tn_arena_alloc(&rigging->scratch, most * sizeof *self->motions)) ||
        !(self->places = tn_arena_alloc(&rigging->scratch, most * sizeof *self->places)) ||
        !(self->corner_motions = tn_arena_alloc(&rigging->scratch, most * sizeof *self->motions)) ||
        !(self->origins = tn_arena_alloc(&rigging->scratch, most * sizeof *self->origins)))
        return tn_load_fail(load, "out of memory");
    return (self->model = tn_load_alloc(load, sizeof *self->model)) &&
           (self->indices = tn_load_alloc(load, faces * 3 * sizeof *self->indices)) &&
           (self->parts =
                tn_load_alloc(load, rigging->scene->mNumMaterials * sizeof *self->parts)) &&
           (rigging->rig->spans =
                tn_rig_alloc(rigging, self->placements.count, sizeof(tn_mesh_span)));
}

static bool add_parts(flattening *self)
{
    const struct aiScene *scene = self->rigging.scene;
    tn_model *model = self->model;
    placement *placed = self->placements.items, *end = placed + self->placements.count;
    while (placed != end) {
        unsigned material = placed->mesh->mMaterialIndex;
        tn_model_surface surface;
        if (material >= scene->mNumMaterials)
            return tn_load_fail(self->load, "a mesh has a material that is not in the file");
        if (!tn_model_read_surface(self->rigging.source, scene->mMaterials[material], &surface))
            return false;
        uint32_t first = model->index_count;
        for (; placed != end && placed->mesh->mMaterialIndex == material; placed++) {
            if (!add_mesh(self, placed, &surface))
                return false;
        }
        if (model->index_count > first)
            self->parts[model->part_count++] =
                (tn_model_part){first, model->index_count - first, surface.material};
    }
    return model->index_count || tn_load_fail(self->load, "it has no triangles");
}

// A mirror turns the winding round, and this turns it back.
static void keep_fronts(flattening *self, const tn_posture *rest, const tn_mesh_span *span,
                        const placement *placed)
{
    uint32_t *corners = self->indices + placed->first_index, *end = corners + placed->index_count;
    for (; corners != end; corners += 3) {
        tn_affine m = tn_vertex_transform(rest, span, corners[0] - span->first_vertex);
        if (tn_vec3_dot(tn_vec3_cross(m.x, m.y), m.z) < 0) {
            uint32_t second = corners[1];
            corners[1] = corners[2];
            corners[2] = second;
        }
    }
}

static bool put_at_rest(flattening *self, const tn_posture *rest)
{
    tn_model_vertex *vertices =
        tn_load_alloc(self->load, self->model->vertex_count * sizeof *vertices);
    for (uint32_t i = 0; vertices && i < self->placements.count; i++) {
        const placement *placed = &self->placements.items[i];
        tn_mesh_span *span = &self->rigging.rig->spans[i];
        tn_deform_span(rest, span, vertices + span->first_vertex);
        keep_fronts(self, rest, span, placed);
        size_t size = span->vertex_count * sizeof *vertices;
        void *source = placed->moves ? tn_load_alloc(self->load, size) : NULL;
        if (placed->moves && !source)
            return false;
        span->source = source ? memcpy(source, span->source, size) : NULL;
    }
    for (uint32_t i = 0; vertices && i < self->model->vertex_count; i++) {
        tn_vec3 p = vertices[i].position;
        if (!isfinite(p.x) || !isfinite(p.y) || !isfinite(p.z))
            return tn_load_fail(self->load, "a vertex's position is not a finite number");
    }
    self->model->vertices = vertices;
    return vertices;
}

static const tn_model *build(flattening *self, tn_posture *rest)
{
    if (!tn_rig_read_nodes(&self->rigging) || !collect(self) ||
        !tn_rig_read_clips(&self->rigging) || !allocate(self) || !add_parts(self))
        return NULL;
    const tn_rig *rig = self->rigging.rig;
    if (!tn_posture_create(rest, rig, self->load->allocator))
        return tn_load_fail(self->load, "out of memory");
    tn_posture_take(rest, &(tn_pose){0});
    if (!put_at_rest(self, rest))
        return NULL;
    self->model->indices = self->indices;
    self->model->parts = self->parts;
    self->model->rig = rig->clip_count ? rig : NULL;
    tn_measure_model(self->model);
    return self->model;
}

const tn_model *tn_model_flatten(tn_model_load *self)
{
    const tn_allocator *allocator = self->load->allocator;
    flattening work = {{self, self->load, self->scene, .scratch.allocator = allocator},
                       .load = self->load};
    tn_posture rest = {0};
    const tn_model *model = build(&work, &rest);
    tn_posture_free(&rest, allocator);
    tn_array_free(allocator, &work.placements);
    tn_array_free(allocator, &work.rigging.nodes);
    tn_index_free(allocator, &work.rigging.node_names);
    tn_arena_free(&work.rigging.scratch);
    return model;
}
