// What sets the variants of a shader apart. Both C and GLSL include this.
//
// A pipeline fixes three words of these as specialisation constants, so that the driver drops the
// code of whatever it lacks. That matters most to a software driver.
#ifndef TN_VARIANTS_H
#define TN_VARIANTS_H

// The first word: of a material,
#define TN_WITH_TEXTURE 0x1u
#define TN_WITH_NORMAL_MAP 0x2u // These four are in the order of tn_map_kind.
#define TN_WITH_METAL_ROUGH_MAP 0x4u
#define TN_WITH_OCCLUSION_MAP 0x8u
#define TN_WITH_EMISSIVE_MAP 0x10u
#define TN_WITH_MAPS 0x1eu
#define TN_WITH_CUTOUT 0x20u
#define TN_WITH_BLENDING 0x40u
#define TN_WITH_LIGHT 0x80u
#define TN_WITH_SHINE 0x100u // Highlights and reflections.
#define TN_WITH_EMISSION 0x200u
#define TN_WITH_BACK_FACES 0x400u
#define TN_WITH_FACETS 0x800u
// of a view,
#define TN_WITH_PANORAMA 0x1000u
#define TN_WITH_SOFT_SHADOWS 0x2000u
#define TN_WITH_FOUR_CASCADES 0x4000u
#define TN_WITH_RAW_COLORS 0x8000u // Textures are filtered as they are stored, in sRGB.
#define TN_WITH_FILMIC_TONE 0x10000u
#define TN_WITH_AMBIENT_OCCLUSION 0x20000u
// and of terrain.
#define TN_WITH_COLOR_MAP 0x100000u
#define TN_WITH_DETAIL 0x200000u

// The other two have eight bits for each layer of terrain.
#define TN_LAYER_BITS 8
#define TN_LAYER_PLAIN 1u // The low two bits are 0 where there is no layer.
#define TN_LAYER_TEXTURED 2u
#define TN_LAYER_CLIFF 3u // Its texture is laid on from the sides.
#define TN_LAYER_KIND 3u
#define TN_LAYER_FIRST_SPLAT 4u
#define TN_LAYER_SECOND_SPLAT 8u
#define TN_LAYER_BY_HEIGHT 0x10u
#define TN_LAYER_BY_SLOPE 0x20u  // Of the bottom layer: it has a colour for cliffs.
#define TN_LAYER_CHANNEL_SHIFT 6 // The top two bits are the splat's channel.

#endif
