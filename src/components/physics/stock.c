#include "components/stock.h"

#include "components/physics/path.h"

#include <tenon/components/physics.h>

const tn_type *const tn_physics_components[] = {
    TN_TYPE(Collider),
    TN_TYPE(Physics),
    TN_TYPE(DynamicPhysics),
    TN_TYPE(TerrainPhysics),
    TN_TYPE(Joint),
    TN_TYPE(Controller),
    TN_TYPE(AI),
    TN_TYPE(VehicleController),
    TN_TYPE(Wheel),
    TN_TYPE(tn_path_follower),
    NULL,
};
