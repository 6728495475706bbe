// Which variant this is.
#include "variants.h"

layout(constant_id = 0) const uint FEATURES = 0;

#define HAS(feature) ((FEATURES & TN_WITH_##feature) != 0)

// A texel of colour in linear light. A software driver is far quicker at filtering bytes as they
// are than at decoding each first.
vec3 decoded(vec3 texel)
{
    if (!HAS(RAW_COLORS))
        return texel;
    if (HAS(LIGHT))
        return texel * (texel * (texel * 0.3053 + 0.6822) + 0.0125);
    return mix(pow((texel + 0.055) / 1.055, vec3(2.4)), texel / 12.92, lessThan(texel, vec3(0.04045)));
}
