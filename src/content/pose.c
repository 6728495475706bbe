// From clips to the transforms of a rig's joints.
#include "content/rig.h"

#include "base/alloc.h"
#include "base/name.h"

#include <string.h>

int tn_clip_count(const tn_model *model)
{
    return model && model->rig ? (int)model->rig->clip_count : 0;
}

const char *tn_clip_name(const tn_model *model, int clip)
{
    return clip >= 0 && clip < tn_clip_count(model) ? model->rig->clips[clip].name : "";
}

float tn_clip_duration(const tn_model *model, int clip)
{
    return clip >= 0 && clip < tn_clip_count(model) ? model->rig->clips[clip].duration : 0;
}

int tn_clip_find(const tn_model *model, const char *name)
{
    int count = name && *name ? tn_clip_count(model) : 0;
    for (int clip = 0; clip < count; clip++) {
        if (!strcmp(model->rig->clips[clip].name, name))
            return clip;
    }
    for (int clip = 0; clip < count; clip++) {
        const char *own = model->rig->clips[clip].name, *bar = strrchr(own, '|');
        if (tn_name_equal(own, name) || (bar && tn_name_equal(bar + 1, name)))
            return clip;
    }
    return -1;
}

static size_t posture_size(const tn_rig *rig)
{
    return ((size_t)rig->node_count + rig->joint_count) * sizeof(tn_affine) +
           (size_t)rig->value_count * 2 * sizeof(float);
}

bool tn_posture_create(tn_posture *posture, const tn_rig *rig, const tn_allocator *allocator)
{
    *posture = (tn_posture){.rig = rig, .nodes = tn_alloc(allocator, posture_size(rig))};
    if (!posture->nodes)
        return false;
    posture->size = posture_size(rig);
    posture->joints = posture->nodes + rig->node_count;
    posture->values = (float *)(posture->joints + rig->joint_count);
    posture->layer = posture->values + rig->value_count;
    return true;
}

void tn_posture_free(tn_posture *posture, const tn_allocator *allocator)
{
    tn_free(allocator, posture->nodes, posture->size);
    *posture = (tn_posture){0};
}

// The last key that is not after `time`, or else the first.
static uint32_t key_before(const tn_track *track, float time)
{
    uint32_t low = 0, high = track->key_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(track->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

// At an even pace, the shorter way round. The result still needs normalising.
static void turn(const float *from, const float *to, float t, float *result)
{
    float cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    float before = 1 - t, after = t;
    if (fabsf(cosine) < 0.999f) {
        float angle = acosf(fabsf(cosine));
        before = sinf(before * angle);
        after = sinf(after * angle);
    }
    after = cosine < 0 ? -after : after;
    for (int i = 0; i < 4; i++)
        result[i] = from[i] * before + to[i] * after;
}

static void normalize(float *rotation)
{
    tn_quat unit = tn_quat_normalize((tn_quat){rotation[0], rotation[1], rotation[2], rotation[3]});
    memcpy(rotation, &unit, sizeof unit);
}

static void sample(const tn_track *track, float time, float *result)
{
    size_t key = key_before(track, time), width = track->width;
    bool cubic = track->curve == TN_CURVE_CUBIC;
    const float *from = track->keys + (cubic ? key * 3 + 1 : key) * width;
    if (track->curve == TN_CURVE_STEP || key + 1 == track->key_count ||
        !(time > track->times[key])) {
        memcpy(result, from, width * sizeof *from);
        return;
    }
    float gap = track->times[key + 1] - track->times[key], t = (time - track->times[key]) / gap;
    if (cubic) {
        const float *out = from + width, *in = out + width, *to = in + width;
        float ease = t * t * (3 - 2 * t), leaving = t * (1 - t) * (1 - t), coming = t * t * (t - 1);
        for (size_t i = 0; i < width; i++)
            result[i] = tn_lerp(from[i], to[i], ease) + gap * (leaving * out[i] + coming * in[i]);
    } else if (track->is_rotation) {
        turn(from, from + width, t, result);
    } else {
        for (size_t i = 0; i < width; i++)
            result[i] = tn_lerp(from[i], from[width + i], t);
    }
}

static void play(const tn_rig *rig, tn_pose_layer layer, float *values)
{
    memcpy(values, rig->rest, rig->value_count * sizeof *values);
    if (layer.clip < 0 || layer.clip >= (int)rig->clip_count)
        return;
    const tn_clip *clip = &rig->clips[layer.clip];
    for (const tn_track *track = clip->tracks; track != clip->tracks + clip->track_count; track++) {
        sample(track, layer.time, values + track->first_value);
        if (track->is_rotation)
            normalize(values + track->first_value);
    }
}

static void blend(const tn_rig *rig, float *values, const float *layer, float weight)
{
    size_t placed = (size_t)rig->node_count * TN_PLACING_VALUES;
    for (size_t i = 0; i < rig->value_count; i++) {
        if (i < placed && i % TN_PLACING_VALUES == offsetof(tn_placing, rotation) / sizeof(float)) {
            turn(values + i, layer + i, weight, values + i);
            normalize(values + i);
            i += 3;
        } else {
            values[i] = tn_lerp(values[i], layer[i], weight);
        }
    }
}

static void place_joints(tn_posture *posture)
{
    const tn_rig *rig = posture->rig;
    for (size_t i = 0; i < rig->node_count; i++) {
        const tn_rig_node *node = &rig->nodes[i];
        tn_affine local = node->local;
        if (node->animated) {
            tn_placing placing;
            memcpy(&placing, posture->values + i * TN_PLACING_VALUES, sizeof placing);
            local = tn_affine_compose(placing.position, placing.rotation, placing.scale);
        }
        posture->nodes[i] =
            node->parent == TN_NO_NODE ? local : tn_affine_mul(posture->nodes[node->parent], local);
    }
    for (size_t i = 0; i < rig->joint_count; i++)
        posture->joints[i] =
            tn_affine_mul(posture->nodes[rig->joints[i].node], rig->joints[i].offset);
}

void tn_posture_take(tn_posture *posture, const tn_pose *pose)
{
    int top = TN_MAX_POSE_LAYERS - 1; // The last layer that hides all before it.
    while (top >= 0 && !(pose->layers[top].weight >= 1))
        top--;
    play(posture->rig, top >= 0 ? pose->layers[top] : (tn_pose_layer){.clip = -1}, posture->values);
    for (int i = top + 1; i < TN_MAX_POSE_LAYERS; i++) {
        if (pose->layers[i].weight > 0) {
            play(posture->rig, pose->layers[i], posture->layer);
            blend(posture->rig, posture->values, posture->layer, pose->layers[i].weight);
        }
    }
    place_joints(posture);
}
