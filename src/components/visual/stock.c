#include "components/stock.h"

#include <tenon/components/animation.h>
#include <tenon/components/visual.h>

const tn_type *const tn_visual_components[] = {
    TN_TYPE(Visual),
    TN_TYPE(Camera),
    TN_TYPE(PlayerCamera),
    TN_TYPE(Light),
    TN_TYPE(Sky),
    TN_TYPE(Terrain),
    TN_TYPE(TerrainTexture),
    TN_TYPE(OnGround),
    TN_TYPE(Animator),
    TN_TYPE(Particles),
    NULL,
};
