// Reads the nodes, skins and morph targets of a scene.
#include "content/rigging.h"

#include <string.h>

#define MOST_ELEMENTS (64u << 20)

void *tn_rig_alloc(tn_rigging *self, size_t count, size_t size)
{
    if (self->scene->mNumAnimations)
        return tn_load_alloc(self->load, count * size);
    void *memory = tn_arena_alloc(&self->scratch, TN_MAX(count * size, 1));
    return memory ? memory : tn_load_fail(self->load, "out of memory");
}

static bool spend(tn_rigging *self, size_t elements)
{
    return (self->elements += elements) <= MOST_ELEMENTS ||
           tn_load_fail(self->load,
                        "it has more than the limit of %u joints, weights and morphed vertices",
                        MOST_ELEMENTS);
}

static tn_affine affine(const struct aiMatrix4x4 *m)
{
    return (tn_affine){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

// Breadth first, with the list as its own queue: a file's depth costs no stack.
static bool list_nodes(tn_rigging *self)
{
    const tn_allocator *allocator = self->load->allocator;
    bool whole =
        !self->scene->mRootNode ||
        tn_array_push(allocator, &self->nodes, (tn_scene_node){.source = self->scene->mRootNode});
    for (uint32_t i = 0; whole && i < self->nodes.count; i++) {
        const struct aiNode *node = self->nodes.items[i].source;
        if (node->mName.length && tn_rig_find_node(self, node->mName.data) == TN_NO_NODE)
            whole = tn_index_add(allocator, &self->node_names, tn_hash_text(node->mName.data), i);
        for (unsigned k = 0; whole && k < node->mNumChildren; k++)
            whole = tn_array_push(allocator, &self->nodes,
                                  (tn_scene_node){.source = node->mChildren[k]});
    }
    return whole || tn_load_fail(self->load, "out of memory");
}

uint32_t tn_rig_find_node(const tn_rigging *self, const char *name)
{
    tn_each_candidate (index, &self->node_names, tn_hash_text(name)) {
        if (!strcmp(self->nodes.items[index].source->mName.data, name))
            return index;
    }
    return TN_NO_NODE;
}

// Counts the values and the joints, and finds each node its place among the weights.
static bool measure(tn_rigging *self, size_t *joints)
{
    size_t values = (size_t)self->nodes.count * TN_PLACING_VALUES;
    tn_each (node, &self->nodes) {
        for (unsigned i = 0; i < node->source->mNumMeshes; i++) {
            const struct aiMesh *mesh = self->scene->mMeshes[node->source->mMeshes[i]];
            node->weight_count = TN_MAX(node->weight_count, mesh->mNumAnimMeshes);
            *joints += 1 + (size_t)mesh->mNumBones;
        }
        node->first_weight = (uint32_t)values;
        values += node->weight_count;
    }
    self->rig->value_count = (uint32_t)values;
    return spend(self, values + *joints);
}

bool tn_rig_read_nodes(tn_rigging *self)
{
    size_t joints = 0;
    tn_rig *rig = self->rig = tn_rig_alloc(self, 1, sizeof *rig);
    if (!rig || !list_nodes(self) || !measure(self, &joints) ||
        !(rig->nodes = tn_rig_alloc(self, self->nodes.count, sizeof *rig->nodes)) ||
        !(rig->joints = tn_rig_alloc(self, joints, sizeof *rig->joints)) ||
        !(rig->rest = tn_rig_alloc(self, rig->value_count, sizeof *rig->rest)))
        return false;
    rig->node_count = self->nodes.count;
    for (uint32_t i = 0, next_child = 1; i < rig->node_count; i++) {
        const struct aiNode *node = self->nodes.items[i].source;
        tn_affine local = rig->nodes[i].local = affine(&node->mTransformation);
        tn_placing placing = {local.origin, tn_affine_rotation(local), tn_affine_scale(local)};
        memcpy(rig->rest + (size_t)i * TN_PLACING_VALUES, &placing, sizeof placing);
        rig->nodes[0].parent = TN_NO_NODE;
        for (unsigned k = 0; k < node->mNumChildren; k++)
            rig->nodes[next_child++].parent = i;
    }
    return true;
}

static bool counts(const struct aiMesh *mesh, struct aiVertexWeight weight)
{
    return weight.mVertexId < mesh->mNumVertices && weight.mWeight > 0 && isfinite(weight.mWeight);
}

// Turns each bone's list of vertices into each vertex's list of joints, as a span holds them, but
// by the vertices of the mesh. False when out of memory.
static bool list_influences(tn_rigging *self, const struct aiMesh *mesh, tn_mesh_span *listed)
{
    uint32_t *starts =
        tn_arena_alloc(&self->scratch, ((size_t)mesh->mNumVertices + 2) * sizeof *starts);
    if (!starts)
        return false;
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        for (unsigned w = 0; w < mesh->mBones[b]->mNumWeights; w++) {
            if (counts(mesh, mesh->mBones[b]->mWeights[w]))
                starts[mesh->mBones[b]->mWeights[w].mVertexId + 2]++;
        }
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        starts[i + 2] += starts[i + 1];
    tn_influence *all =
        tn_arena_alloc(&self->scratch, ((size_t)starts[mesh->mNumVertices + 1] + 1) * sizeof *all);
    if (!all)
        return false;
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        for (unsigned w = 0; w < mesh->mBones[b]->mNumWeights; w++) {
            struct aiVertexWeight weight = mesh->mBones[b]->mWeights[w];
            if (counts(mesh, weight))
                all[starts[weight.mVertexId + 1]++] = (tn_influence){b + 1, weight.mWeight};
        }
    }
    *listed = (tn_mesh_span){.starts = starts, .influences = all};
    return true;
}

// A vertex with no weights stays with its node.
static void copy_normalized(const tn_influence *from, uint32_t count, tn_influence *to)
{
    float sum = 0;
    to[0] = (tn_influence){0, 1};
    for (uint32_t i = 0; i < count; i++)
        sum += from[i].weight;
    for (uint32_t i = 0; i < count; i++)
        to[i] = (tn_influence){from[i].joint, from[i].weight / sum};
}

static bool read_influences(tn_rigging *self, tn_mesh_span *span, const tn_welded_mesh *welded)
{
    tn_mesh_span listed = {0};
    uint32_t *starts = tn_rig_alloc(self, (size_t)span->vertex_count + 1, sizeof *starts);
    if (!starts)
        return false;
    if (!list_influences(self, welded->mesh, &listed))
        return tn_load_fail(self->load, "out of memory");
    for (uint32_t i = 0; i < span->vertex_count; i++) {
        const uint32_t *own = listed.starts + welded->origins[i];
        starts[i + 1] = starts[i] + TN_MAX(own[1] - own[0], 1);
        if (!spend(self, starts[i + 1] - starts[i]))
            return false;
    }
    tn_influence *influences = tn_rig_alloc(self, starts[span->vertex_count], sizeof *influences);
    for (uint32_t i = 0; influences && i < span->vertex_count; i++) {
        const uint32_t *own = listed.starts + welded->origins[i];
        copy_normalized(listed.influences + own[0], own[1] - own[0], influences + starts[i]);
    }
    span->starts = starts;
    span->influences = influences;
    return influences;
}

// Assimp gives where each vertex ends up, and a span keeps how far it goes.
static bool read_moves(tn_rigging *self, const tn_mesh_span *span, const uint32_t *origins,
                       const struct aiVector3D *from, const struct aiVector3D *to,
                       const tn_vec3 **result)
{
    if (!from || !to)
        return true;
    tn_vec3 *moves = spend(self, span->vertex_count)
                         ? tn_rig_alloc(self, span->vertex_count, sizeof *moves)
                         : NULL;
    for (uint32_t i = 0; moves && i < span->vertex_count; i++) {
        moves[i] = tn_vec3_sub(tn_from_assimp(to[origins[i]]), tn_from_assimp(from[origins[i]]));
        if (!isfinite(moves[i].x + moves[i].y + moves[i].z))
            return tn_load_fail(self->load, "a morph target holds what is not a finite number");
    }
    *result = moves;
    return moves;
}

static bool read_targets(tn_rigging *self, tn_mesh_span *span, const tn_welded_mesh *welded)
{
    const struct aiMesh *mesh = welded->mesh;
    tn_morph_target *targets = tn_rig_alloc(self, mesh->mNumAnimMeshes, sizeof *targets);
    for (unsigned i = 0; targets && i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[i];
        if (target->mNumVertices != mesh->mNumVertices)
            return tn_load_fail(self->load, "a morph target does not fit its mesh");
        targets[i].value = self->nodes.items[welded->node].first_weight + i;
        self->rig->rest[targets[i].value] = target->mWeight;
        if (!read_moves(self, span, welded->origins, mesh->mVertices, target->mVertices,
                        &targets[i].positions) ||
            !read_moves(self, span, welded->origins, mesh->mNormals, target->mNormals,
                        &targets[i].normals))
            return false;
    }
    span->targets = targets;
    span->target_count = mesh->mNumAnimMeshes;
    return targets;
}

// A skinned mesh stands where its bones are, wherever its node is.
bool tn_rig_bind_span(tn_rigging *self, tn_mesh_span *span, const tn_welded_mesh *welded,
                      bool *moves)
{
    const struct aiMesh *mesh = welded->mesh;
    tn_rig *rig = self->rig;
    tn_rig_joint own = {TN_AFFINE_IDENTITY, welded->node};
    span->first_joint = rig->joint_count;
    rig->joints[rig->joint_count++] = own;
    *moves = self->nodes.items[own.node].moves || self->nodes.items[own.node].morphs;
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        tn_rig_joint joint = {affine(&mesh->mBones[i]->mOffsetMatrix),
                              tn_rig_find_node(self, mesh->mBones[i]->mName.data)};
        joint = joint.node == TN_NO_NODE ? own : joint;
        rig->joints[rig->joint_count++] = joint;
        *moves |= self->nodes.items[joint.node].moves;
    }
    return (!mesh->mNumBones || read_influences(self, span, welded)) &&
           (!mesh->mNumAnimMeshes || read_targets(self, span, welded));
}
