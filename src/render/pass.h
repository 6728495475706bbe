// A render pass that can be of any length.
//
// Drivers keep memory for every draw of a command buffer, and lavapipe crashes when that runs out.
// So a long pass is sent in parts, and each part starts with the state that the last one had.
#pragma once

#include "render/pipelines.h"
#include "render/uniforms.h"

typedef struct tn_pass {
    tn_graphics *graphics;
    SDL_GPUColorTargetInfo color; // Either target may have no texture.
    SDL_GPUDepthStencilTargetInfo depth;

    // Set by tn_pass_aim. What they point to must last as long as they are in use.
    SDL_Rect viewport, scissor;
    const tn_mat4 *to_clip;
    const tn_lighting *lighting;

    SDL_GPURenderPass *open;
    SDL_GPUGraphicsPipeline *pipeline;
    const void *finish; // What was last pushed for that pipeline, if anything.
} tn_pass;

// Both targets keep what is drawn. Depth is cleared unless `keep_depth`.
bool tn_pass_begin(tn_pass *pass, tn_graphics *graphics, const SDL_GPUColorTargetInfo *color,
                   SDL_GPUTexture *depth, bool keep_depth);
void tn_pass_end(tn_pass *pass);
// Sets where the next draws go, and the first uniform of each stage. `lighting` may be NULL.
void tn_pass_aim(tn_pass *pass, SDL_Rect viewport, SDL_Rect scissor, const tn_mat4 *to_clip,
                 const tn_lighting *lighting);
// Comes before the bindings of each draw, and counts it. NULL if it fails or `pipeline` is NULL.
SDL_GPURenderPass *tn_pass_next_draw(tn_pass *pass, SDL_GPUGraphicsPipeline *pipeline);
// Draws over the whole viewport with a program that reads `picture`, or nothing for NULL.
bool tn_pass_cover(tn_pass *pass, tn_program program, SDL_GPUTexture *picture);
