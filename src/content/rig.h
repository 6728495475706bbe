// How a model moves.
//
//     clip ── tracks ──▶ values ──▶ nodes ──▶ joints ──▶ the vertices of each span
//
// All that a clip can change lies in one array of floats: a tn_placing for each node, then the
// weights of the morph targets.
#pragma once

#include <tenon/animation.h>

#define TN_NO_NODE UINT32_MAX

typedef struct tn_placing {
    tn_vec3 position;
    tn_quat rotation;
    tn_vec3 scale;
} tn_placing;

enum { TN_PLACING_VALUES = sizeof(tn_placing) / sizeof(float) };

// Parents come before their children.
typedef struct tn_rig_node {
    tn_affine local; // Used unless it is `animated`, since a placing cannot hold shear.
    uint32_t parent;
    bool animated;
} tn_rig_node;

typedef struct tn_rig_joint {
    tn_affine offset; // From the space of its span to that of its node.
    uint32_t node;
} tn_rig_joint;

typedef struct tn_influence {
    uint32_t joint;
    float weight;
} tn_influence;

// What a morph target adds to each vertex of its span at weight 1.
typedef struct tn_morph_target {
    const tn_vec3 *positions, *normals; // Either may be NULL.
    uint32_t value;                     // Where its weight is.
} tn_morph_target;

// The vertices of one mesh at one node.
typedef struct tn_mesh_span {
    uint32_t first_vertex, vertex_count;
    // In the mesh's own space. NULL if no clip moves them, so that the model's own are right.
    const tn_model_vertex *source;
    // The first joint is the node itself. A skin has more, and a vertex's influences then run from
    // its entry in `starts` to the next. Their weights add up to 1.
    uint32_t first_joint;
    const uint32_t *starts;
    const tn_influence *influences;
    const tn_morph_target *targets;
    uint32_t target_count;
} tn_mesh_span;

typedef enum tn_curve { TN_CURVE_STEP, TN_CURVE_LINEAR, TN_CURVE_CUBIC } tn_curve;

// Sets `width` values from `first_value`. A cubic key holds three times as many: the slopes into
// it, its values, and the slopes out of it.
typedef struct tn_track {
    const float *times, *keys;
    uint32_t key_count, first_value, width;
    tn_curve curve;
    bool is_rotation;
} tn_track;

typedef struct tn_clip {
    const char *name;
    float duration;
    const tn_track *tracks;
    uint32_t track_count;
} tn_clip;

typedef struct tn_rig {
    tn_rig_node *nodes;
    tn_rig_joint *joints;
    tn_mesh_span *spans;
    tn_clip *clips;
    float *rest; // The values that no clip has changed.
    uint32_t node_count, joint_count, span_count, clip_count, value_count;
} tn_rig;

// A rig in one pose.
typedef struct tn_posture {
    const tn_rig *rig;
    tn_affine *nodes, *joints; // To the model's space.
    float *values, *layer;
    size_t size; // Of the one block that holds those, which may outlive the rig.
} tn_posture;

// pose.c. False when out of memory. Freeing one that is all zeros does nothing.
bool tn_posture_create(tn_posture *posture, const tn_rig *rig, const tn_allocator *allocator);
void tn_posture_free(tn_posture *posture, const tn_allocator *allocator);
void tn_posture_take(tn_posture *posture, const tn_pose *pose);

// deform.c. From the space of a span to the model's, for one of its vertices.
tn_affine tn_vertex_transform(const tn_posture *posture, const tn_mesh_span *span, uint32_t vertex);
// Writes the vertices of a span that has a `source`.
void tn_deform_span(const tn_posture *posture, const tn_mesh_span *span, tn_model_vertex *vertices);
// Sets `low` and `high`.
void tn_measure_model(tn_model *model);
