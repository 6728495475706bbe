// Dear ImGui's back end: SDL's events go in, and triangles come out. C++ reads this too.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tn_backend tn_backend;
struct tn_graphics;
struct SDL_Window;
union SDL_Event;

// For the present ImGui context, which must outlive it. NULL when out of memory.
tn_backend *tn_backend_create(struct SDL_Window *window, struct tn_graphics *graphics);
void tn_backend_destroy(tn_backend *backend);
void tn_backend_take(const union SDL_Event *event);
// ImGui spreads quick input over several frames.
bool tn_backend_has_input(void);
// Both lie inside a frame of the graphics device.
void tn_backend_begin(tn_backend *backend, float seconds);
void tn_backend_end(tn_backend *backend);

enum { TN_LEFT_BUTTON, TN_RIGHT_BUTTON, TN_MIDDLE_BUTTON, TN_BUTTONS };

// In the frame that has begun.
typedef struct tn_mouse {
    float dx, dy, wheel, seconds;
    bool down[TN_BUTTONS], pressed[TN_BUTTONS];
    bool alt;
} tn_mouse;

tn_mouse tn_backend_mouse(void);

// backend_draw.c: the side that speaks to the graphics device. A texture is an ImTextureID.

typedef struct tn_backend_run {
    uint64_t texture;
    float left, top, right, bottom;
    uint32_t first_corner, first_index, index_count;
} tn_backend_run;

typedef struct tn_backend_list {
    const void *corners;
    const uint16_t *indices;
    const tn_backend_run *runs;
    uint32_t corner_count, index_count, run_count;
} tn_backend_list;

// Makes a texture if `texture` is 0, and otherwise fills that one anew.
uint64_t tn_backend_upload(struct tn_graphics *graphics, uint64_t texture, int width, int height,
                           const uint8_t *pixels);
void tn_backend_release(struct tn_graphics *graphics, uint64_t texture);
void tn_backend_draw(struct tn_graphics *graphics, const tn_backend_list *list);

#define TN_BACKEND_TEXTURE(texture) ((uint64_t)(texture).generation << 32 | (texture).index)

#ifdef __cplusplus
}
#endif
