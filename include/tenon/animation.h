// The clips of a model, and poses made from them: moving nodes, skins and morph targets.
//
// The component Animator does all of this from XML. Any thread may call these functions, and a
// puppet belongs to one thread at a time.
#pragma once

#include <tenon/media.h>

TN_API_BEGIN

// 0 for a model that cannot move, or for NULL.
int tn_clip_count(const tn_model *model);
// The model owns the text. A clip that has no name in its file, or repeats one, is named by its
// number. "" and 0 seconds for a clip that is not there.
const char *tn_clip_name(const tn_model *model, int clip);
float tn_clip_duration(const tn_model *model, int clip);
// -1 when there is none. Unless one matches exactly, case, '_' and '-' are ignored, and so is a
// prefix that ends in '|': "walk" finds "Armature|Walk".
int tn_clip_find(const tn_model *model, const char *name);

#define TN_MAX_POSE_LAYERS 4

typedef struct tn_pose_layer {
    int clip;     // One that is not there, such as -1, stands for the model at rest.
    float time;   // Seconds. Outside the clip its first or last keys hold.
    float weight; // From 0 to 1: how far it replaces what the layers before it made.
} tn_pose_layer;

// All zeros is the model at rest.
typedef struct tn_pose {
    tn_pose_layer layers[TN_MAX_POSE_LAYERS];
} tn_pose;

// A copy of a model whose vertices take poses. It starts at rest.
typedef struct tn_puppet tn_puppet;

// It borrows all but the vertices from `model`: once that is unloaded, the puppet can only be
// destroyed. NULL, with no report, when out of memory.
tn_puppet *tn_puppet_create(const tn_model *model, const tn_allocator *allocator);
void tn_puppet_destroy(tn_puppet *puppet);
// It can be the `mesh` of a drawable.
const tn_model *tn_puppet_model(const tn_puppet *puppet);
// Moves the vertices and the bounding box. False if it was in that pose already; otherwise tell the
// drawable with tn_drawable_reshaped.
bool tn_puppet_pose(tn_puppet *puppet, const tn_pose *pose);

TN_API_END
