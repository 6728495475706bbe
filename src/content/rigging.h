// A scene of Assimp's on its way to becoming a model and its rig.
#pragma once

#include "content/model.h"

// Nodes can repeat a mesh, so a small file can stand for a great many.
#define TN_MAX_MODEL_ELEMENTS (16u << 20)

// What the loader knows of the rig's node at the same place.
typedef struct tn_scene_node {
    const struct aiNode *source;
    uint32_t first_weight, weight_count; // Among the rig's values.
    bool moves, morphs;                  // In some clip; it also moves when a node above it does.
} tn_scene_node;

typedef struct tn_rigging {
    tn_model_load *source;
    tn_load *load;
    const struct aiScene *scene;
    tn_arena scratch;
    tn_array(tn_scene_node) nodes;
    tn_index node_names;
    tn_rig *rig;
    size_t elements; // Counted against a limit.
} tn_rigging;

// One mesh at one node, with the vertices that are the same in every pose made one.
typedef struct tn_welded_mesh {
    const struct aiMesh *mesh;
    uint32_t node;
    const uint32_t *origins; // In the mesh, of each of the span's vertices.
} tn_welded_mesh;

static inline tn_vec3 tn_from_assimp(struct aiVector3D v)
{
    return (tn_vec3){v.x, v.y, v.z};
}

// model_rig.c. On failure all of these report an error, and give NULL or false.
// Zeroed memory for the rig, which lasts only as long as the load unless the scene has clips.
void *tn_rig_alloc(tn_rigging *self, size_t count, size_t size);
bool tn_rig_read_nodes(tn_rigging *self);
// TN_NO_NODE, and no error, when there is none.
uint32_t tn_rig_find_node(const tn_rigging *self, const char *name);
// Gives a span its joints, influences and morph targets. Sets `*moves` if a clip can move it.
bool tn_rig_bind_span(tn_rigging *self, tn_mesh_span *span, const tn_welded_mesh *welded,
                      bool *moves);

// model_clips.c
bool tn_rig_read_clips(tn_rigging *self);
