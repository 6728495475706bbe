#include "render/device.h"
#include "render/effects.h"
#include "render/triangles.h"

#include <spirv/backdrop_fragment.h>
#include <spirv/cover_vertex.h>
#include <spirv/effect_fragment.h>
#include <spirv/effect_vertex.h>
#include <spirv/glow_gather_fragment.h>
#include <spirv/glow_spread_fragment.h>
#include <spirv/occlusion_blur_fragment.h>
#include <spirv/occlusion_fragment.h>
#include <spirv/panorama_fragment.h>
#include <spirv/quad_fragment.h>
#include <spirv/quad_vertex.h>
#include <spirv/shadow_cutout_fragment.h>
#include <spirv/shadow_fragment.h>
#include <spirv/shadow_vertex.h>
#include <spirv/sky_fragment.h>
#include <spirv/surface_fragment.h>
#include <spirv/surface_vertex.h>
#include <spirv/terrain_fragment.h>
#include <spirv/triangle_fragment.h>
#include <spirv/triangle_vertex.h>
#include <string.h>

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
#define SURFACE SHADER(surface_vertex, VERTEX, 0, 2, 1)
#define CASTER SHADER(shadow_vertex, VERTEX, 0, 2, 1)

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

static const SDL_GPUVertexInputState triangle_input = {
    (const SDL_GPUVertexBufferDescription[]){
        {0, sizeof(tn_corner), SDL_GPU_VERTEXINPUTRATE_VERTEX, 0}},
    1,
    (const SDL_GPUVertexAttribute[]){
        {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(tn_corner, position)},
        {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM, offsetof(tn_corner, tint)},
    },
    2,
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
        {5, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2, offsetof(tn_model_vertex, uv2)},
    },
    6,
};

static const SDL_GPUVertexInputState effect_input = {
    (const SDL_GPUVertexBufferDescription[]){
        {0, sizeof(tn_effect), SDL_GPU_VERTEXINPUTRATE_INSTANCE, 0}},
    1,
    (const SDL_GPUVertexAttribute[]){
        {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(tn_effect, position)},
        {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(tn_effect, streak)},
        {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM, offsetof(tn_effect, color)},
        {3, 0, SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4, offsetof(tn_effect, form)},
    },
    4,
};

typedef enum pass { FLAT_PASS, SCENE_PASS, SHADOW_PASS, DEPTH_PASS, OCCLUSION_PASS } pass;

static const struct program {
    pass pass;
    const SDL_GPUVertexInputState *input;
    SDL_GPUShaderCreateInfo vertex, fragment;
} programs[TN_PROGRAM_COUNT] = {
    [TN_PROGRAM_QUAD] = {FLAT_PASS, &quad_input, SHADER(quad_vertex, VERTEX, 0, 0, 1),
                         SHADER(quad_fragment, FRAGMENT, TN_MAX_QUAD_TEXTURES, 0, 0)},
    [TN_PROGRAM_TRIANGLE] = {FLAT_PASS, &triangle_input, SHADER(triangle_vertex, VERTEX, 0, 0, 1),
                             SHADER(triangle_fragment, FRAGMENT, 1, 0, 0)},
    [TN_PROGRAM_BACKDROP] = {SCENE_PASS, &no_input, COVER,
                             SHADER(backdrop_fragment, FRAGMENT, 1, 0, 0)},
    [TN_PROGRAM_SKY] = {SCENE_PASS, &no_input, COVER, SHADER(sky_fragment, FRAGMENT, 0, 0, 1)},
    [TN_PROGRAM_PANORAMA] = {SCENE_PASS, &no_input, COVER,
                             SHADER(panorama_fragment, FRAGMENT, 1, 0, 1)},
    [TN_PROGRAM_GLOW_GATHER] = {FLAT_PASS, &no_input, COVER,
                                SHADER(glow_gather_fragment, FRAGMENT, 1, 0, 0)},
    [TN_PROGRAM_GLOW_SPREAD] = {FLAT_PASS, &no_input, COVER,
                                SHADER(glow_spread_fragment, FRAGMENT, 1, 0, 1)},
    [TN_PROGRAM_SURFACE] = {SCENE_PASS, &model_input, SURFACE,
                            SHADER(surface_fragment, FRAGMENT,
                                   TN_VIEW_SAMPLERS + TN_SURFACE_SAMPLERS, 0, 2)},
    [TN_PROGRAM_TERRAIN] = {SCENE_PASS, &model_input, SURFACE,
                            SHADER(terrain_fragment, FRAGMENT,
                                   TN_VIEW_SAMPLERS + TN_TERRAIN_SAMPLERS, 0, 2)},
    [TN_PROGRAM_EFFECT] = {SCENE_PASS, &effect_input, SHADER(effect_vertex, VERTEX, 0, 0, 2),
                           SHADER(effect_fragment, FRAGMENT, 1, 0, 1)},
    [TN_PROGRAM_SHADOW] = {SHADOW_PASS, &model_input, CASTER,
                           SHADER(shadow_fragment, FRAGMENT, 0, 0, 0)},
    [TN_PROGRAM_SHADOW_CUTOUT] = {SHADOW_PASS, &model_input, CASTER,
                                  SHADER(shadow_cutout_fragment, FRAGMENT, 1, 0, 1)},
    [TN_PROGRAM_SHADOW_ERASER] = {SHADOW_PASS, &no_input, COVER,
                                  SHADER(shadow_fragment, FRAGMENT, 0, 0, 0)},
    [TN_PROGRAM_DEPTH] = {DEPTH_PASS, &model_input, CASTER,
                          SHADER(shadow_fragment, FRAGMENT, 0, 0, 0)},
    [TN_PROGRAM_DEPTH_CUTOUT] = {DEPTH_PASS, &model_input, CASTER,
                                 SHADER(shadow_cutout_fragment, FRAGMENT, 1, 0, 1)},
    [TN_PROGRAM_OCCLUSION] = {OCCLUSION_PASS, &no_input, COVER,
                              SHADER(occlusion_fragment, FRAGMENT, 1, 0, 1)},
    [TN_PROGRAM_OCCLUSION_BLUR] = {OCCLUSION_PASS, &no_input, COVER,
                                   SHADER(occlusion_blur_fragment, FRAGMENT, 1, 0, 1)},
};

static bool has_color(pass kind)
{
    return kind != SHADOW_PASS && kind != DEPTH_PASS;
}

static bool has_depth(pass kind)
{
    return kind != FLAT_PASS && kind != OCCLUSION_PASS;
}

// Shaders give premultiplied alpha.
static SDL_GPUColorTargetBlendState blend_state(tn_program program, tn_blend blend)
{
    // As with two projectors on one wall, a channel that is already bright gains less.
    SDL_GPUBlendFactor rest = program == TN_PROGRAM_GLOW_SPREAD
                                  ? SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_COLOR
                                  : SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    bool keeps_alpha = blend == TN_BLEND_ADDITIVE || blend == TN_BLEND_MULTIPLY;
    return (SDL_GPUColorTargetBlendState){
        .enable_blend = blend != TN_BLEND_OPAQUE,
        .src_color_blendfactor =
            blend == TN_BLEND_MULTIPLY ? SDL_GPU_BLENDFACTOR_DST_COLOR : SDL_GPU_BLENDFACTOR_ONE,
        .dst_color_blendfactor = blend == TN_BLEND_ADDITIVE ? SDL_GPU_BLENDFACTOR_ONE : rest,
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
        .enable_depth_test = has_depth(programs[program].pass),
        .enable_depth_write = erases || is_solid,
    };
}

// SDL cannot set specialisation constants, so this writes them into the SPIR-V as their defaults.
static void specialise(uint32_t *code, size_t count, tn_variant variant)
{
    enum { HEADER = 5, SPEC_CONSTANT = 50, DECORATE = 71, SPEC_ID = 1 };
    const uint32_t values[] = {variant.features, (uint32_t)variant.layers,
                               (uint32_t)(variant.layers >> 32)};
    uint32_t ids[TN_COUNT_OF(values)] = {0};
    for (uint32_t *op = code + HEADER; op < code + count; op += op[0] >> 16) {
        for (uint32_t i = 0; i < TN_COUNT_OF(values); i++) {
            if ((op[0] & 0xffff) == DECORATE && op[2] == SPEC_ID && op[3] == i)
                ids[i] = op[1];
            if ((op[0] & 0xffff) == SPEC_CONSTANT && op[2] == ids[i])
                op[3] = values[i];
        }
    }
}

static SDL_GPUShader *make_shader(tn_graphics *graphics, SDL_GPUShaderCreateInfo info,
                                  tn_variant variant)
{
    uint32_t *code = tn_alloc(graphics->def.allocator, info.code_size);
    if (!code) {
        SDL_SetError("out of memory");
        return NULL;
    }
    info.code = memcpy(code, info.code, info.code_size);
    specialise(code, info.code_size / sizeof *code, variant);
    SDL_GPUShader *shader = SDL_CreateGPUShader(graphics->device, &info);
    tn_free(graphics->def.allocator, code, info.code_size);
    return shader;
}

static SDL_GPUGraphicsPipeline *make_pipeline(tn_graphics *graphics, tn_variant variant)
{
    tn_program index = variant.program;
    tn_blend blend = variant.blend;
    tn_sides sides = variant.sides;
    const struct program *program = &programs[index];
    bool mirrored = sides == TN_SIDES_MIRRORED_FRONT || sides == TN_SIDES_MIRRORED_BOTH;
    SDL_GPUColorTargetDescription color = {program->pass == OCCLUSION_PASS ? TN_OCCLUSION_FORMAT
                                                                           : TN_PICTURE_FORMAT,
                                           blend_state(index, blend)};
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = make_shader(graphics, program->vertex, variant),
        .fragment_shader = make_shader(graphics, program->fragment, variant),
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
                .num_color_targets = has_color(program->pass),
                .depth_stencil_format =
                    program->pass == SHADOW_PASS ? TN_SHADOW_FORMAT : graphics->depth_format,
                .has_depth_stencil_target = has_depth(program->pass),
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

SDL_GPUGraphicsPipeline *tn_variant_pipeline(tn_graphics *graphics, tn_variant variant)
{
    tn_each (made, &graphics->pipelines) {
        if (memcmp(&made->variant, &variant, sizeof variant) == 0)
            return made->pipeline;
    }
    if (!tn_array_reserve(graphics->def.allocator, &graphics->pipelines,
                          graphics->pipelines.count + 1)) {
        tn_gpu_out_of_memory(graphics);
        return NULL;
    }
    SDL_GPUGraphicsPipeline *pipeline = make_pipeline(graphics, variant);
    if (pipeline)
        graphics->pipelines.items[graphics->pipelines.count++] =
            (tn_made_pipeline){variant, pipeline};
    return pipeline;
}

SDL_GPUGraphicsPipeline *tn_pipeline(tn_graphics *graphics, tn_program program, tn_blend blend,
                                     tn_sides sides)
{
    return tn_variant_pipeline(graphics, (tn_variant){program, blend, sides, 0, 0});
}

void tn_pipelines_release(tn_graphics *graphics)
{
    tn_each (made, &graphics->pipelines)
        SDL_ReleaseGPUGraphicsPipeline(graphics->device, made->pipeline);
    tn_array_free(graphics->def.allocator, &graphics->pipelines);
}
