// From Assimp's lists of properties to a tn_model_material.

#include "content/model.h"

#include <assimp/GltfMaterial.h>
#include <string.h>

#define GLTF_NEAREST 9728

typedef const struct aiMaterial *source;

// Each AI_MATKEY macro expands to a key, a type and an index.
static float number(source material, const char *key, unsigned type, unsigned index,
                    float otherwise)
{
    float value;
    bool has = aiGetMaterialFloatArray(material, key, type, index, &value, NULL) == AI_SUCCESS;
    return has && isfinite(value) ? tn_clamp(value, 0, 1) : otherwise;
}

static int integer(source material, const char *key, unsigned type, unsigned index)
{
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value;
}

static bool text_is(source material, const char *key, unsigned type, unsigned index,
                    const char *text)
{
    struct aiString value;
    return aiGetMaterialString(material, key, type, index, &value) == AI_SUCCESS &&
           !strcmp(value.data, text);
}

static float to_srgb(float value, bool is_linear)
{
    value = value > 0 ? fminf(value, 1) : 0;
    if (!is_linear || value == 1)
        return value;
    return value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}

// glTF's colours are linear. The older formats do not say, and hold what a colour picker showed.
static tn_color color(const tn_model_load *self, source material, const char *key, unsigned type,
                      unsigned index, tn_color otherwise)
{
    struct aiColor4D value;
    if (aiGetMaterialColor(material, key, type, index, &value) != AI_SUCCESS)
        return otherwise;
    return (tn_color){to_srgb(value.r, self->is_gltf), to_srgb(value.g, self->is_gltf),
                      to_srgb(value.b, self->is_gltf), to_srgb(value.a, false)};
}

static tn_model_wrap wrap(enum aiTextureMapMode mode)
{
    return mode == aiTextureMapMode_Wrap     ? TN_MODEL_REPEAT
           : mode == aiTextureMapMode_Mirror ? TN_MODEL_MIRROR
                                             : TN_MODEL_CLAMP;
}

// A factor that may be above 1.
static float factor(source material, const char *key, unsigned type, unsigned index)
{
    float value;
    bool has = aiGetMaterialFloatArray(material, key, type, index, &value, NULL) == AI_SUCCESS;
    return has && isfinite(value) ? value : 1;
}

// Assimp restates glTF's transform about the texture's centre, with v upward. This undoes that.
static void read_uv_transform(source material, enum aiTextureType type, tn_model_map *map)
{
    struct aiUVTransform given;
    unsigned count = sizeof given / sizeof(float);
    if (aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&given,
                                &count) != AI_SUCCESS ||
        count != sizeof given / sizeof(float))
        return;
    float cosine = cosf(given.mRotation), sine = -sinf(given.mRotation);
    tn_vec2 scale = {given.mScaling.x, given.mScaling.y};
    map->u_axis = (tn_vec2){cosine * scale.x, -sine * scale.x};
    map->v_axis = (tn_vec2){sine * scale.y, cosine * scale.y};
    map->origin = (tn_vec2){given.mTranslation.x - scale.x / 2 * (sine - cosine + 1),
                            scale.y / 2 * (sine + cosine - 1) + 1 - scale.y - given.mTranslation.y};
}

// The map's transform starts from the file's coordinates, of the set that it writes to `set`.
static tn_model_map read_map(tn_model_load *self, source material, enum aiTextureType type,
                             unsigned *set)
{
    tn_model_map map = {.u_axis = {1, 0}, .v_axis = {0, 1}};
    struct aiString name;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap,
                                      aiTextureMapMode_Wrap};
    *set = 0;
    if (self->failed ||
        aiGetMaterialTexture(material, type, 0, &name, NULL, set, NULL, NULL, modes, NULL) !=
            AI_SUCCESS ||
        !name.length)
        return map;
    read_uv_transform(material, type, &map);
    map.wrap_u = wrap(modes[0]);
    map.wrap_v = wrap(modes[1]);
    map.nearest = integer(material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == GLTF_NEAREST;
    map.image = tn_model_read_texture(self, name.data);
    return map;
}

static tn_vec2 along(const tn_model_map *map, float u, float v)
{
    return (tn_vec2){map->u_axis.x * u + map->v_axis.x * v, map->u_axis.y * u + map->v_axis.y * v};
}

// Makes the map start from `uv`, which has the base texture's transform in it. False if that
// cannot be undone.
static bool rebase(tn_model_map *map, const tn_model_surface *surface)
{
    tn_vec2 u = surface->u_axis, v = surface->v_axis;
    float area = u.x * v.y - u.y * v.x;
    if (!(fabsf(area) > 1e-12f))
        return false;
    tn_vec2 u_axis = along(map, v.y / area, -u.y / area);
    map->v_axis = along(map, -v.x / area, u.x / area);
    map->u_axis = u_axis;
    tn_vec2 shift = along(map, surface->uv_origin.x, surface->uv_origin.y);
    map->origin = (tn_vec2){map->origin.x - shift.x, map->origin.y - shift.y};
    return true;
}

static void read_maps(tn_model_load *self, source material, tn_model_surface *surface)
{
    static const enum aiTextureType types[TN_MAP_COUNT] = {
        [TN_MAP_NORMAL] = aiTextureType_NORMALS,
        [TN_MAP_METAL_ROUGH] = aiTextureType_GLTF_METALLIC_ROUGHNESS,
        [TN_MAP_OCCLUSION] = aiTextureType_LIGHTMAP,
        [TN_MAP_EMISSIVE] = aiTextureType_EMISSIVE,
    };
    bool has_second = false;
    for (int kind = 0; kind < TN_MAP_COUNT; kind++) {
        if (kind == TN_MAP_OCCLUSION && !self->is_gltf) // There it is a light map indeed.
            continue;
        unsigned set;
        tn_model_map map = read_map(self, material, types[kind], &set);
        if (!map.image)
            continue;
        map.second_uv = set != surface->uv_set || !rebase(&map, surface);
        if (map.second_uv && has_second && set != surface->second_uv_set) {
            tn_warning(self->load->diagnostics, self->load->at, "unsupported",
                       "a material of '%s' uses a third set of texture coordinates, so it loads "
                       "without that map",
                       self->load->path);
            continue;
        }
        if (map.second_uv)
            has_second = true, surface->second_uv_set = set;
        surface->material.maps[kind] = map;
    }
}

static void read_gltf(source material, tn_model_material *result)
{
    result->metallic = number(material, AI_MATKEY_METALLIC_FACTOR, 0);
    result->roughness = number(material, AI_MATKEY_ROUGHNESS_FACTOR, 1);
    result->alpha_cutoff = number(material, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5f);
    result->unlit = integer(material, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit;
    if (text_is(material, AI_MATKEY_GLTF_ALPHAMODE, "MASK"))
        result->alpha_mode = TN_ALPHA_MASK;
    else if (text_is(material, AI_MATKEY_GLTF_ALPHAMODE, "BLEND"))
        result->alpha_mode = TN_ALPHA_BLEND;
    result->normal_scale = factor(material, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0));
    result->occlusion_strength =
        number(material, AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0), 1);
    result->emissive_strength = factor(material, AI_MATKEY_EMISSIVE_INTENSITY);
    // Without its map, the factor would light the whole surface.
    bool lacks_map = aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE) &&
                     !result->maps[TN_MAP_EMISSIVE].image;
    if (lacks_map || result->emissive_strength <= 0)
        result->emissive = (tn_color){0, 0, 0, 1};
}

static void read_older_format(source material, tn_model_material *result)
{
    // There a texture replaces the colour. Assimp's stand-in for no material is grey.
    if (result->texture || text_is(material, AI_MATKEY_NAME, AI_DEFAULT_MATERIAL_NAME))
        result->color = (tn_color){1, 1, 1, 1};
    // Exporters disagree on which way transparency runs, so nothing is taken to be invisible.
    float opacity = number(material, AI_MATKEY_OPACITY, 1);
    result->color.a = opacity > 0 ? opacity : 1;
    if (result->color.a < 1)
        result->alpha_mode = TN_ALPHA_BLEND;
    else if (result->texture && result->texture->has_alpha)
        result->alpha_mode = TN_ALPHA_MASK;
}

bool tn_model_read_surface(tn_model_load *self, const struct aiMaterial *material,
                           tn_model_surface *surface)
{
    unsigned set;
    tn_model_map base = read_map(self, material, aiTextureType_DIFFUSE, &set);
    *surface = (tn_model_surface){
        .material = {.color =
                         color(self, material, AI_MATKEY_COLOR_DIFFUSE, (tn_color){1, 1, 1, 1}),
                     .emissive =
                         color(self, material, AI_MATKEY_COLOR_EMISSIVE, (tn_color){0, 0, 0, 1}),
                     .texture = base.image,
                     .wrap_u = base.wrap_u,
                     .wrap_v = base.wrap_v,
                     .nearest = base.nearest,
                     .roughness = 1,
                     .alpha_cutoff = 0.5f,
                     .double_sided = integer(material, AI_MATKEY_TWOSIDED) != 0,
                     .normal_scale = 1},
        .uv_set = set,
        .u_axis = base.u_axis,
        .v_axis = base.v_axis,
        .uv_origin = base.origin,
    };
    read_maps(self, material, surface);
    if (self->failed)
        return false;
    if (self->is_gltf)
        read_gltf(material, &surface->material);
    else
        read_older_format(material, &surface->material);
    return true;
}
