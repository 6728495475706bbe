// Which variant this is.
#include "variants.h"

layout(constant_id = 0) const uint FEATURES = 0;

#define HAS(feature) ((FEATURES & TN_WITH_##feature) != 0)
