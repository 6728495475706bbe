#include "render/device.h"

#include <spirv/backdrop_fragment.h>
#include <spirv/cover_vertex.h>
#include <spirv/cutout_fragment.h>
#include <spirv/plain_fragment.h>
#include <spirv/quad_fragment.h>
#include <spirv/quad_vertex.h>
#include <spirv/shadow_cutout_fragment.h>
#include <spirv/shadow_fragment.h>
#include <spirv/shadow_vertex.h>
#include <spirv/sky_fragment.h>
#include <spirv/surface_vertex.h>
#include <spirv/textured_fragment.h>

#define SHADER(name, shader_stage, samplers, storage_buffers, uniform_buffers) \
    {.code = (const Uint8 *)tn_##name##_spirv,                                 \
     .code_size = sizeof tn_##name##_spirv,                                    \
     .entrypoint = "main",                                                     \
     .format = SDL_GPU_SHADERFORMAT_SPIRV,                                     \
     .stage = SDL_GPU_SHADERSTAGE_##shader_stage,                              \
     .num_samplers = samplers,                                                 \
     .num_storage_buffers = storage_buffers,                                   \
     .num_uniform_buffers = uniform_buffers}
#define COVER SHADER(cover_vertex, VERTEX, 0, 0, 0)
#define SURFACE SHADER(surface_vertex, VERTEX, 0, 1, 1)
#define CASTER SHADER(shadow_vertex, VERTEX, 0, 1, 1)

static const SDL_GPUVertexInputState no_input = {0};

static const SDL_GPUVertexInputState quad_input = {
    (const SDL_GPUVertexBufferDescription[]){
        {0, sizeof(tn_quad), SDL_GPU_VERTEXINPUTRATE_INSTANCE, 0}},
    1,
    (const SDL_GPUVertexAttribute[]){
        {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(tn_quad, corner)},
        {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2, offsetof(tn_quad, down)},
        {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(tn_quad, uv_from)},
        {3, 0, SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM, offsetof(tn_quad, tint)},
        {4, 0, SDL_GPU_VERTEXELEMENTFORMAT_USHORT2, offsetof(tn_quad, texture)},
    },
    5,
};

// The second buffer lists the slots of the instances to draw.
static const SDL_GPUVertexInputState model_input = {
    (const SDL_GPUVertexBufferDescription[]){
        {0, sizeof(tn_model_vertex), SDL_GPU_VERTEXINPUTRATE_VERTEX, 0},
        {1, sizeof(uint32_t), SDL_GPU_VERTEXINPUTRATE_INSTANCE, 0},
    },
    2,
    (const SDL_GPUVertexAttribute[]){
        {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(tn_model_vertex, position)},
        {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(tn_model_vertex, normal)},
        {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2, offsetof(tn_model_vertex, uv)},
        {3, 0, SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM, offsetof(tn_model_vertex, color)},
        {4, 1, SDL_GPU_VERTEXELEMENTFORMAT_UINT, 0},
    },
    5,
};

typedef enum pass { FLAT_PASS, SCENE_PASS, SHADOW_PASS } pass;

static const struct program {
    pass pass;
    const SDL_GPUVertexInputState *input;
    SDL_GPUShaderCreateInfo vertex, fragment;
} programs[TN_PROGRAM_COUNT] = {
    [TN_PROGRAM_QUAD] = {FLAT_PASS, &quad_input, SHADER(quad_vertex, VERTEX, 0, 0, 1),
                         SHADER(quad_fragment, FRAGMENT, TN_MAX_QUAD_TEXTURES, 0, 0)},
    [TN_PROGRAM_BACKDROP] = {SCENE_PASS, &no_input, COVER,
                             SHADER(backdrop_fragment, FRAGMENT, 1, 0, 0)},
    [TN_PROGRAM_SKY] = {SCENE_PASS, &no_input, COVER, SHADER(sky_fragment, FRAGMENT, 0, 0, 1)},
    [TN_PROGRAM_PLAIN] = {SCENE_PASS, &model_input, SURFACE,
                          SHADER(plain_fragment, FRAGMENT, 1, 0, 2)},
    [TN_PROGRAM_TEXTURED] = {SCENE_PASS, &model_input, SURFACE,
                             SHADER(textured_fragment, FRAGMENT, 2, 0, 2)},
    [TN_PROGRAM_CUTOUT] = {SCENE_PASS, &model_input, SURFACE,
                           SHADER(cutout_fragment, FRAGMENT, 2, 0, 2)},
    [TN_PROGRAM_SHADOW] = {SHADOW_PASS, &model_input, CASTER,
                           SHADER(shadow_fragment, FRAGMENT, 0, 0, 0)},
    [TN_PROGRAM_SHADOW_CUTOUT] = {SHADOW_PASS, &model_input, CASTER,
                                  SHADER(shadow_cutout_fragment, FRAGMENT, 1, 0, 1)},
    [TN_PROGRAM_SHADOW_ERASER] = {SHADOW_PASS, &no_input, COVER,
                                  SHADER(shadow_fragment, FRAGMENT, 0, 0, 0)},
};

// Shaders give premultiplied alpha.
static SDL_GPUColorTargetBlendState blend_state(tn_blend blend)
{
    bool keeps_alpha = blend == TN_BLEND_ADDITIVE || blend == TN_BLEND_MULTIPLY;
    return (SDL_GPUColorTargetBlendState){
        .enable_blend = blend != TN_BLEND_OPAQUE,
        .src_color_blendfactor =
            blend == TN_BLEND_MULTIPLY ? SDL_GPU_BLENDFACTOR_DST_COLOR : SDL_GPU_BLENDFACTOR_ONE,
        .dst_color_blendfactor = blend == TN_BLEND_ADDITIVE
                                     ? SDL_GPU_BLENDFACTOR_ONE
                                     : SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
        .color_blend_op = SDL_GPU_BLENDOP_ADD,
        .src_alpha_blendfactor = keeps_alpha ? SDL_GPU_BLENDFACTOR_ZERO : SDL_GPU_BLENDFACTOR_ONE,
        .dst_alpha_blendfactor =
            keeps_alpha ? SDL_GPU_BLENDFACTOR_ONE : SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
        .alpha_blend_op = SDL_GPU_BLENDOP_ADD,
    };
}

// Depth is reversed in every pass: 1 is near and 0 is far.
static SDL_GPUDepthStencilState depth_state(tn_program program, tn_blend blend)
{
    bool erases = program == TN_PROGRAM_SHADOW_ERASER;
    bool is_solid = programs[program].input == &model_input && blend == TN_BLEND_OPAQUE;
    return (SDL_GPUDepthStencilState){
        .compare_op = erases ? SDL_GPU_COMPAREOP_ALWAYS : SDL_GPU_COMPAREOP_GREATER_OR_EQUAL,
        .enable_depth_test = programs[program].pass != FLAT_PASS,
        .enable_depth_write = erases || is_solid,
    };
}

static SDL_GPUGraphicsPipeline *make_pipeline(tn_graphics *graphics, tn_program index,
                                              tn_blend blend, tn_sides sides)
{
    const struct program *program = &programs[index];
    bool mirrored = sides == TN_SIDES_MIRRORED_FRONT || sides == TN_SIDES_MIRRORED_BOTH;
    SDL_GPUColorTargetDescription color = {TN_PICTURE_FORMAT, blend_state(blend)};
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = SDL_CreateGPUShader(graphics->device, &program->vertex),
        .fragment_shader = SDL_CreateGPUShader(graphics->device, &program->fragment),
        .vertex_input_state = *program->input,
        .primitive_type = index == TN_PROGRAM_QUAD ? SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP
                                                   : SDL_GPU_PRIMITIVETYPE_TRIANGLELIST,
        .rasterizer_state =
            {
                .cull_mode = sides >= TN_SIDES_BOTH ? SDL_GPU_CULLMODE_NONE : SDL_GPU_CULLMODE_BACK,
                .front_face =
                    mirrored ? SDL_GPU_FRONTFACE_CLOCKWISE : SDL_GPU_FRONTFACE_COUNTER_CLOCKWISE,
                // A caster between the sun and a cascade is pressed flat on its near end.
                .enable_depth_clip = program->pass != SHADOW_PASS,
            },
        .multisample_state.sample_count =
            program->pass == SCENE_PASS ? graphics->samples : SDL_GPU_SAMPLECOUNT_1,
        .depth_stencil_state = depth_state(index, blend),
        .target_info =
            {
                .color_target_descriptions = &color,
                .num_color_targets = program->pass != SHADOW_PASS,
                .depth_stencil_format =
                    program->pass == SHADOW_PASS ? TN_SHADOW_FORMAT : graphics->depth_format,
                .has_depth_stencil_target = program->pass != FLAT_PASS,
            },
    };
    SDL_GPUGraphicsPipeline *pipeline = NULL;
    if (info.vertex_shader && info.fragment_shader)
        pipeline = SDL_CreateGPUGraphicsPipeline(graphics->device, &info);
    if (!pipeline)
        tn_gpu_fail(graphics, "make a pipeline");
    SDL_ReleaseGPUShader(graphics->device, info.vertex_shader);
    SDL_ReleaseGPUShader(graphics->device, info.fragment_shader);
    return pipeline;
}

SDL_GPUGraphicsPipeline *tn_pipeline(tn_graphics *graphics, tn_program program, tn_blend blend,
                                     tn_sides sides)
{
    SDL_GPUGraphicsPipeline **made = &graphics->pipelines.made[program][blend][sides];
    if (!*made)
        *made = make_pipeline(graphics, program, blend, sides);
    return *made;
}

static SDL_GPUSampler *keep_sampler(tn_graphics *graphics, SDL_GPUSampler **made,
                                    const SDL_GPUSamplerCreateInfo *info)
{
    if (!*made && !(*made = SDL_CreateGPUSampler(graphics->device, info)))
        tn_gpu_fail(graphics, "make a sampler");
    return *made;
}

SDL_GPUSampler *tn_sampler_for(tn_graphics *graphics, tn_sampling sampling)
{
    static const SDL_GPUSamplerAddressMode modes[] = {
        [TN_MODEL_REPEAT] = SDL_GPU_SAMPLERADDRESSMODE_REPEAT,
        [TN_MODEL_CLAMP] = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
        [TN_MODEL_MIRROR] = SDL_GPU_SAMPLERADDRESSMODE_MIRRORED_REPEAT,
    };
    SDL_GPUFilter filter = sampling.nearest ? SDL_GPU_FILTER_NEAREST : SDL_GPU_FILTER_LINEAR;
    SDL_GPUSamplerCreateInfo info = {
        .min_filter = sampling.mipmaps ? SDL_GPU_FILTER_LINEAR : filter,
        .mag_filter = filter,
        .mipmap_mode = SDL_GPU_SAMPLERMIPMAPMODE_LINEAR,
        .address_mode_u = modes[sampling.wrap_u],
        .address_mode_v = modes[sampling.wrap_v],
        .enable_anisotropy =
            sampling.mipmaps && !sampling.nearest && graphics->samples != SDL_GPU_SAMPLECOUNT_1,
        .max_anisotropy = 8,
        .max_lod = sampling.mipmaps ? 16 : 0,
    };
    return keep_sampler(graphics,
                        &graphics->pipelines.samplers[sampling.mipmaps][sampling.nearest]
                                                     [sampling.wrap_u][sampling.wrap_v],
                        &info);
}

SDL_GPUSampler *tn_shadow_sampler(tn_graphics *graphics)
{
    static const SDL_GPUSamplerCreateInfo info = {
        .min_filter = SDL_GPU_FILTER_LINEAR,
        .mag_filter = SDL_GPU_FILTER_LINEAR,
        .address_mode_u = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
        .address_mode_v = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
        .enable_compare = true,
        .compare_op = SDL_GPU_COMPAREOP_GREATER_OR_EQUAL,
    };
    return keep_sampler(graphics, &graphics->pipelines.shadow_sampler, &info);
}

void tn_pipelines_release(tn_graphics *graphics)
{
    tn_pipelines *all = &graphics->pipelines;
    for (int program = 0; program < TN_PROGRAM_COUNT; program++)
        for (int blend = 0; blend <= TN_BLEND_OPAQUE; blend++)
            for (int sides = 0; sides < TN_SIDES_COUNT; sides++)
                SDL_ReleaseGPUGraphicsPipeline(graphics->device, all->made[program][blend][sides]);
    for (int filter = 0; filter < 4; filter++)
        for (int wrap = 0; wrap < 9; wrap++)
            SDL_ReleaseGPUSampler(graphics->device,
                                  all->samplers[filter / 2][filter % 2][wrap / 3][wrap % 3]);
    SDL_ReleaseGPUSampler(graphics->device, all->shadow_sampler);
}
