// The component that runs `tenon view`. It is on the object that has the camera.
#pragma once

#include <tenon/component.h>

#define TN_VIEWER_FOV 35

typedef struct Viewer {
    tn_object model, caption;
    float yaw, pitch, distance;
    tn_vec3 focus;
    bool grid;
    float floor_; // The height of the lowest point of the model.
} Viewer;
TN_DECLARE(Viewer);
