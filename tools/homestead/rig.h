// Builds a model that moves: solids that each follow one bone, and clips that turn the bones.
// Start one as `rig r = {0};`, and give it all of its bones and solids before its first clip.
#pragma once

#include "mesh.h"

enum { MOST_BONES = 16, NO_BONE = -1 };

typedef struct rig {
    mesh body;
    struct {
        const char *name;
        int parent;
        tn_vec3 pivot;
    } bones[MOST_BONES];
    int bone_count, accessor_count;
    tn_text owners;                        // The bone of each vertex.
    tn_text data, views, accessors, clips; // The file's buffer, and the items of its JSON arrays.
} rig;

// Degrees for each bone. A limb that hangs down swings forward with x, and to the right with z.
typedef struct pose {
    tn_vec3 turns[MOST_BONES];
    tn_vec3 shift; // Of the first bone.
} pose;

// Adds the next bone, which takes the solids that were added to `body` since the last.
void bone(rig *r, const char *name, int parent, tn_vec3 pivot);
// `strike` is called for times from 0 to 1, with a pose at rest.
void clip(rig *r, const char *name, double seconds, void (*strike)(pose *p, double time));
// Writes binary glTF, and frees the rig.
void save_rig(const char *name, rig *r);

// A sine that goes round once as `time` goes from 0 to 1.
double cycle(double time);
// Rises from 0 at `from` to 1 at `peak`, and is back by `to`.
double swell(double from, double peak, double to, double time);
