// Reads the clips of a scene into tracks.
#include "content/rigging.h"

#include <stdlib.h>
#include <string.h>

// What Assimp means by a rate of 0.
#define USUAL_TICKS_A_SECOND 25

typedef struct clip_reader {
    tn_rigging *rigging;
    uint32_t index;
    double rate; // Ticks a second.
    tn_clip *clip;
    tn_track *tracks;
    float *times, *keys; // Of the track in hand.
} clip_reader;

static size_t values_of(const tn_track *track)
{
    return (size_t)track->key_count * track->width * (track->curve == TN_CURVE_CUBIC ? 3 : 1);
}

static bool begin_track(clip_reader *self, tn_track track)
{
    if (values_of(&track) > TN_MAX_MODEL_ELEMENTS) {
        tn_load_fail(self->rigging->load, "a track has more than the limit of %u values",
                     TN_MAX_MODEL_ELEMENTS);
        return false;
    }
    if (!(track.times = self->times = tn_rig_alloc(self->rigging, track.key_count, sizeof(float))))
        return false;
    track.keys = self->keys = tn_rig_alloc(self->rigging, values_of(&track), sizeof(float));
    self->tracks[self->clip->track_count] = track;
    return track.keys;
}

static bool end_track(clip_reader *self)
{
    const tn_track *track = &self->tracks[self->clip->track_count++];
    bool sound = true;
    for (size_t i = 0; i < values_of(track); i++)
        sound &= isfinite(track->keys[i]) != 0;
    for (uint32_t i = 0; i < track->key_count; i++)
        sound &= isfinite(track->times[i]) && (i == 0 || track->times[i] >= track->times[i - 1]);
    self->clip->duration = fmaxf(self->clip->duration, track->times[track->key_count - 1]);
    return sound ||
           tn_load_fail(self->rigging->load,
                        "the clip '%s' has keys that are out of order or not finite numbers",
                        self->clip->name);
}

// Assimp gives a cubic key as three, each with the same time.
static tn_track track_for(enum aiAnimInterpolation mode, unsigned keys, uint32_t node,
                          size_t offset)
{
    bool cubic = mode == aiAnimInterpolation_Cubic_Spline && keys % 3 == 0;
    bool is_rotation = offset == offsetof(tn_placing, rotation);
    return (tn_track){.key_count = cubic ? keys / 3 : keys,
                      .first_value = node * TN_PLACING_VALUES + (uint32_t)(offset / sizeof(float)),
                      .width = is_rotation ? 4 : 3,
                      .curve = cubic                              ? TN_CURVE_CUBIC
                               : mode == aiAnimInterpolation_Step ? TN_CURVE_STEP
                                                                  : TN_CURVE_LINEAR,
                      .is_rotation = is_rotation};
}

static bool read_vectors(clip_reader *self, const struct aiVectorKey *keys, unsigned count,
                         uint32_t node, size_t offset)
{
    if (!count)
        return true;
    tn_track track = track_for(keys->mInterpolation, count, node, offset);
    if (!begin_track(self, track))
        return false;
    for (size_t i = 0; i < count; i++) {
        self->times[i / (count / track.key_count)] = (float)(keys[i].mTime / self->rate);
        memcpy(self->keys + i * 3, &keys[i].mValue, sizeof(tn_vec3));
    }
    return end_track(self);
}

static bool read_rotations(clip_reader *self, const struct aiQuatKey *keys, unsigned count,
                           uint32_t node)
{
    if (!count)
        return true;
    tn_track track = track_for(keys->mInterpolation, count, node, offsetof(tn_placing, rotation));
    if (!begin_track(self, track))
        return false;
    for (size_t i = 0; i < count; i++) {
        struct aiQuaternion q = keys[i].mValue;
        self->times[i / (count / track.key_count)] = (float)(keys[i].mTime / self->rate);
        memcpy(self->keys + i * 4, &(tn_quat){q.x, q.y, q.z, q.w}, sizeof(tn_quat));
    }
    return end_track(self);
}

// A channel whose node is in another of the file's scenes moves nothing here.
static bool read_channel(clip_reader *self, const struct aiNodeAnim *channel)
{
    uint32_t node = tn_rig_find_node(self->rigging, channel->mNodeName.data);
    if (node == TN_NO_NODE)
        return true;
    self->rigging->rig->nodes[node].animated = true;
    return read_vectors(self, channel->mPositionKeys, channel->mNumPositionKeys, node,
                        offsetof(tn_placing, position)) &&
           read_rotations(self, channel->mRotationKeys, channel->mNumRotationKeys, node) &&
           read_vectors(self, channel->mScalingKeys, channel->mNumScalingKeys, node,
                        offsetof(tn_placing, scale));
}

// From an FBX file the name is the node's, a star, and the number of its mesh.
static uint32_t morphed_node(const clip_reader *self, struct aiString name)
{
    uint32_t node = tn_rig_find_node(self->rigging, name.data);
    char *star = strrchr(name.data, '*');
    if (node != TN_NO_NODE || !star)
        return node;
    *star = '\0';
    return tn_rig_find_node(self->rigging, name.data);
}

static int by_channel(const void *first, const void *second)
{
    const tn_morph_curve *a = first, *b = second;
    if (a->clip != b->clip)
        return a->clip < b->clip ? -1 : 1;
    return (a->node > b->node) - (a->node < b->node);
}

// A glTF node's name is its place in the file: "nodes[3]".
static tn_curve morph_curve(const clip_reader *self, const char *name)
{
    const tn_model_load *source = self->rigging->source;
    const char *bracket = strchr(name, '[');
    if (!bracket || !source->morph_curves.count)
        return TN_CURVE_LINEAR;
    tn_morph_curve wanted = {.clip = self->index, .node = (uint32_t)strtoul(bracket + 1, NULL, 10)};
    const tn_morph_curve *found = bsearch(&wanted, source->morph_curves.items,
                                          source->morph_curves.count, sizeof wanted, by_channel);
    return found ? found->curve : TN_CURVE_LINEAR;
}

// A weight that a key leaves out stays as in the key before.
static bool read_morph(clip_reader *self, const struct aiMeshMorphAnim *channel)
{
    uint32_t index = morphed_node(self, channel->mName);
    tn_scene_node *node = index == TN_NO_NODE ? NULL : &self->rigging->nodes.items[index];
    if (!node || !node->weight_count || !channel->mNumKeys)
        return true;
    tn_track track = {.key_count = channel->mNumKeys,
                      .first_value = node->first_weight,
                      .width = node->weight_count,
                      .curve = morph_curve(self, channel->mName.data)};
    if (!begin_track(self, track))
        return false;
    node->morphs = true;
    size_t stride = values_of(&track) / track.key_count;
    for (size_t i = 0; i < track.key_count; i++) {
        const struct aiMeshMorphKey *key = &channel->mKeys[i];
        float *weights = self->keys + i * stride;
        if (self->rigging->source->is_gltf && key->mNumValuesAndWeights != stride)
            return tn_load_fail(self->rigging->load,
                                "the clip '%s' does not give one weight to each morph target",
                                self->clip->name);
        self->times[i] = (float)(key->mTime / self->rate);
        if (i > 0)
            memcpy(weights, weights - stride, stride * sizeof *weights);
        for (unsigned k = 0; k < key->mNumValuesAndWeights; k++) {
            if (key->mValues[k] < stride)
                weights[key->mValues[k]] = (float)key->mWeights[k];
        }
    }
    return end_track(self);
}

static bool name_clip(tn_rigging *self, tn_index *names, uint32_t index)
{
    const char *name = self->scene->mAnimations[index]->mName.data;
    tn_clip *clips = self->rig->clips;
    char number[16];
    snprintf(number, sizeof number, "%u", index);
    tn_each_candidate (other, names, tn_hash_text(name))
        name = strcmp(clips[other].name, name) ? name : "";
    name = *name ? name : number;
    char *copy = tn_rig_alloc(self, strlen(name) + 1, 1);
    if (!copy)
        return false;
    clips[index].name = memcpy(copy, name, strlen(name) + 1);
    return tn_index_add(self->load->allocator, names, tn_hash_text(name), index) ||
           tn_load_fail(self->load, "out of memory");
}

static bool read_clip(tn_rigging *rigging, uint32_t index)
{
    const struct aiAnimation *source = rigging->scene->mAnimations[index];
    clip_reader self = {
        .rigging = rigging,
        .index = index,
        .rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : USUAL_TICKS_A_SECOND,
        .clip = &rigging->rig->clips[index],
        .tracks =
            tn_rig_alloc(rigging, (size_t)source->mNumChannels * 3 + source->mNumMorphMeshChannels,
                         sizeof(tn_track)),
    };
    bool read = (self.clip->tracks = self.tracks) != NULL;
    for (unsigned i = 0; read && i < source->mNumChannels; i++)
        read = read_channel(&self, source->mChannels[i]);
    for (unsigned i = 0; read && i < source->mNumMorphMeshChannels; i++)
        read = read_morph(&self, source->mMorphMeshChannels[i]);
    return read;
}

bool tn_rig_read_clips(tn_rigging *self)
{
    tn_rig *rig = self->rig;
    if (self->source->morph_curves.count)
        qsort(self->source->morph_curves.items, self->source->morph_curves.count,
              sizeof(tn_morph_curve), by_channel);
    rig->clip_count = self->scene->mNumAnimations;
    bool read = (rig->clips = tn_rig_alloc(self, rig->clip_count, sizeof *rig->clips)) != NULL;
    tn_index names = {0};
    for (uint32_t i = 0; read && i < rig->clip_count; i++)
        read = name_clip(self, &names, i) && read_clip(self, i);
    tn_index_free(self->load->allocator, &names);
    for (uint32_t i = 0; i < rig->node_count; i++)
        self->nodes.items[i].moves =
            rig->nodes[i].animated || (i > 0 && self->nodes.items[rig->nodes[i].parent].moves);
    return read;
}
