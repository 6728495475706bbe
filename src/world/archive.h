// A world in a save. Unlike an image it holds no address and no layout, and only what cannot be
// worked out from the rest, so that whatever the bytes say, the world that they give is sound.
#pragma once

#include "world/schema.h"

// The bits of an object's flags, and of a component's.
enum {
    TN_SAVED_BORN = 1 << 0,
    TN_SAVED_IDENTITY = 1 << 1,
    TN_SAVED_PLACE = 1 << 2,
    TN_SAVED_BEARING = 1 << 3,
    TN_SAVED_MOTION = 1 << 4,
    TN_SAVED_OBJECT_STATE = 5, // From this bit on come those of TN_OBJECT_STATES.
};

// clang-format off
#define TN_OBJECT_STATES(block)                                                               \
    {&(block)->disabled, &(block)->doomed, &(block)->moving, &(block)->turning,               \
     &(block)->jumping, &(block)->pushed, &(block)->spun, &(block)->moved, &(block)->turned,  \
     &(block)->jumped}
#define TN_COMPONENT_STATES(block)                                                            \
    {&(block)->attached, &(block)->running, &(block)->disabled, &(block)->holding,            \
     &(block)->suspended, &(block)->leaving, &(block)->spent}
// clang-format on

// A component's marks are one of these, or TN_SOME_MARKS plus a count of fields.
enum { TN_NO_MARKS, TN_ALL_MARKS, TN_SOME_MARKS };

void tn_save_world(tn_world *world, tn_writer *out);

// Gives a world like `model` that only holds the state: no callback has run, so it is fit for
// tn_put_world and tn_close_saved_world alone. NULL if the reader failed.
tn_world *tn_open_saved_world(tn_save_reader *loader, const tn_world_def *model);
void tn_close_saved_world(tn_world *world);
