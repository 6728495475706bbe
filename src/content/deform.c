// Puppets, and how their vertices move: morph targets first, then the skin or the node.
#include "content/rig.h"

#include "base/alloc.h"

#include <string.h>

static tn_vec3 add_scaled(tn_vec3 sum, tn_vec3 v, float weight)
{
    return tn_vec3_add(sum, tn_vec3_scale(v, weight));
}

static inline tn_affine skin(const tn_affine *joints, const tn_mesh_span *span, uint32_t vertex)
{
    tn_affine sum = {0};
    for (uint32_t i = span->starts[vertex]; i < span->starts[vertex + 1]; i++) {
        const tn_affine *joint = &joints[span->influences[i].joint];
        float weight = span->influences[i].weight;
        sum = (tn_affine){add_scaled(sum.x, joint->x, weight), add_scaled(sum.y, joint->y, weight),
                          add_scaled(sum.z, joint->z, weight),
                          add_scaled(sum.origin, joint->origin, weight)};
    }
    return sum;
}

tn_affine tn_vertex_transform(const tn_posture *posture, const tn_mesh_span *span, uint32_t vertex)
{
    const tn_affine *joints = posture->joints + span->first_joint;
    return span->starts ? skin(joints, span, vertex) : joints[0];
}

// Its cofactors keep a normal upright on its surface under any scale, but reverse it in a mirror.
static inline tn_affine for_normals(tn_affine m)
{
    tn_vec3 z = tn_vec3_cross(m.x, m.y);
    float side = tn_vec3_dot(z, m.z) < 0 ? -1 : 1;
    return (tn_affine){tn_vec3_scale(tn_vec3_cross(m.y, m.z), side),
                       tn_vec3_scale(tn_vec3_cross(m.z, m.x), side),
                       tn_vec3_scale(z, side),
                       {0, 0, 0}};
}

static void transform(tn_affine m, tn_model_vertex *vertices, uint32_t count)
{
    tn_affine turn = for_normals(m);
    for (tn_model_vertex *vertex = vertices; vertex != vertices + count; vertex++) {
        tn_vec3 normal = tn_affine_direction(turn, vertex->normal);
        float length = tn_vec3_length(normal);
        vertex->position = tn_affine_point(m, vertex->position);
        vertex->normal = length > 1e-18f && length < INFINITY ? tn_vec3_scale(normal, 1 / length)
                                                              : (tn_vec3){0, 1, 0};
    }
}

// Where the run of vertices ends that share a transform with `first`, by all having one joint
// alone.
static uint32_t end_of_run(const tn_mesh_span *span, uint32_t first)
{
    if (!span->starts)
        return span->vertex_count;
    const uint32_t *starts = span->starts;
    uint32_t end = first + 1, joint = span->influences[starts[first]].joint;
    while (end < span->vertex_count && starts[end + 1] - starts[first] == end + 1 - first &&
           span->influences[starts[end]].joint == joint)
        end++;
    return end;
}

static void morph(const tn_morph_target *target, float weight, uint32_t count,
                  tn_model_vertex *vertices)
{
    for (uint32_t i = 0; target->positions && i < count; i++)
        vertices[i].position = add_scaled(vertices[i].position, target->positions[i], weight);
    for (uint32_t i = 0; target->normals && i < count; i++)
        vertices[i].normal = add_scaled(vertices[i].normal, target->normals[i], weight);
}

void tn_deform_span(const tn_posture *posture, const tn_mesh_span *span, tn_model_vertex *vertices)
{
    memcpy(vertices, span->source, span->vertex_count * sizeof *vertices);
    for (uint32_t i = 0; i < span->target_count; i++) {
        float weight = posture->values[span->targets[i].value];
        if (weight != 0)
            morph(&span->targets[i], weight, span->vertex_count, vertices);
    }
    for (uint32_t first = 0, end; first < span->vertex_count; first = end) {
        end = end_of_run(span, first);
        transform(tn_vertex_transform(posture, span, first), vertices + first, end - first);
    }
}

struct tn_puppet {
    const tn_allocator *allocator;
    tn_model model;
    tn_model_vertex *vertices;
    tn_posture posture;
    tn_pose pose;
};

tn_puppet *tn_puppet_create(const tn_model *model, const tn_allocator *allocator)
{
    tn_puppet *puppet = model ? tn_new(allocator, tn_puppet) : NULL;
    if (!puppet)
        return NULL;
    size_t size = model->vertex_count * sizeof *puppet->vertices;
    *puppet = (tn_puppet){.allocator = allocator, .model = *model};
    puppet->model.vertices = puppet->vertices = tn_alloc(allocator, size);
    if (!puppet->vertices ||
        (model->rig && !tn_posture_create(&puppet->posture, model->rig, allocator))) {
        tn_puppet_destroy(puppet);
        return NULL;
    }
    memcpy(puppet->vertices, model->vertices, size);
    return puppet;
}

void tn_puppet_destroy(tn_puppet *puppet)
{
    if (!puppet)
        return;
    tn_posture_free(&puppet->posture, puppet->allocator);
    tn_free(puppet->allocator, puppet->vertices,
            puppet->model.vertex_count * sizeof *puppet->vertices);
    tn_delete(puppet->allocator, puppet);
}

const tn_model *tn_puppet_model(const tn_puppet *puppet)
{
    return puppet ? &puppet->model : NULL;
}

static bool same_pose(const tn_pose *first, const tn_pose *second)
{
    bool same = true;
    for (int i = 0; i < TN_MAX_POSE_LAYERS; i++) {
        tn_pose_layer a = first->layers[i], b = second->layers[i];
        same &= a.clip == b.clip && a.time == b.time && a.weight == b.weight;
    }
    return same;
}

bool tn_puppet_pose(tn_puppet *puppet, const tn_pose *pose)
{
    const tn_rig *rig = puppet && pose ? puppet->model.rig : NULL;
    if (!rig || same_pose(&puppet->pose, pose))
        return false;
    puppet->pose = *pose;
    tn_posture_take(&puppet->posture, pose);
    for (const tn_mesh_span *span = rig->spans; span != rig->spans + rig->span_count; span++) {
        if (span->source)
            tn_deform_span(&puppet->posture, span, puppet->vertices + span->first_vertex);
    }
    tn_measure_model(&puppet->model);
    return true;
}

void tn_measure_model(tn_model *model)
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
