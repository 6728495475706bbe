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

// Assimp restates glTF's transform about the texture's centre, with v upward. This undoes that.
static void read_uv_transform(source material, tn_model_surface *surface)
{
    struct aiUVTransform given;
    unsigned count = sizeof given / sizeof(float);
    if (aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), (float *)&given,
                                &count) != AI_SUCCESS ||
        count != sizeof given / sizeof(float))
        return;
    float cosine = cosf(given.mRotation), sine = -sinf(given.mRotation);
    tn_vec2 scale = {given.mScaling.x, given.mScaling.y};
    surface->u_axis = (tn_vec2){cosine * scale.x, -sine * scale.x};
    surface->v_axis = (tn_vec2){sine * scale.y, cosine * scale.y};
    surface->uv_origin =
        (tn_vec2){given.mTranslation.x - scale.x / 2 * (sine - cosine + 1),
                  scale.y / 2 * (sine + cosine - 1) + 1 - scale.y - given.mTranslation.y};
}

static bool read_texture(tn_model_load *self, source material, tn_model_surface *surface)
{
    struct aiString name;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap,
                                      aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, &surface->uv_set,
                             NULL, NULL, modes, NULL) != AI_SUCCESS ||
        !name.length)
        return true;
    read_uv_transform(material, surface);
    surface->material.wrap_u = wrap(modes[0]);
    surface->material.wrap_v = wrap(modes[1]);
    surface->material.nearest =
        integer(material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(aiTextureType_DIFFUSE, 0)) ==
        GLTF_NEAREST;
    surface->material.texture = tn_model_read_texture(self, name.data);
    return !self->failed;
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
    // An emissive texture is not read, and its factor alone would light the whole surface.
    if (aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE))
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
    *surface = (tn_model_surface){
        .material = {.color =
                         color(self, material, AI_MATKEY_COLOR_DIFFUSE, (tn_color){1, 1, 1, 1}),
                     .emissive =
                         color(self, material, AI_MATKEY_COLOR_EMISSIVE, (tn_color){0, 0, 0, 1}),
                     .roughness = 1,
                     .alpha_cutoff = 0.5f,
                     .double_sided = integer(material, AI_MATKEY_TWOSIDED) != 0},
        .u_axis = {1, 0},
        .v_axis = {0, 1},
    };
    if (!read_texture(self, material, surface))
        return false;
    if (self->is_gltf)
        read_gltf(material, &surface->material);
    else
        read_older_format(material, &surface->material);
    return true;
}
