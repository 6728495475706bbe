// Lines and billboards: what a world draws in 3D that is given anew for each frame.
//
// Give them from a TN_PRE_RENDER callback, or at any other time before the world is drawn. They
// never change the game's state, and are dropped at once while the world has no `tn_graphics`
// service. What has a number that is not finite is left out, with no error.
#pragma once

#include <tenon/graphics.h>

TN_API_BEGIN

// The most lines, and the most billboards, that one frame shows. Any more are left out.
#define TN_MAX_EFFECTS (1 << 20)

// Lines

typedef struct tn_pen {
    tn_color color;
    float width;   // Pixels.
    float through; // How well it shows through whatever is in front: 0 not at all, 1 wholly.
    // 0: it shows in the next frame alone. Otherwise, until this many ticks after the present one
    // have ended. From an update, 1 shows it until the same update runs again.
    int ticks;
} tn_pen;

// 1.5 pixels wide, hidden by what is in front, for one frame.
tn_pen tn_pen_of(tn_color color);

// Lines and the figures made of them. Points are in the world.
void tn_draw_line(tn_world *world, const tn_pen *pen, tn_vec3 from, tn_vec3 to);
void tn_draw_arrow(tn_world *world, const tn_pen *pen, tn_vec3 from, tn_vec3 to);
void tn_draw_circle(tn_world *world, const tn_pen *pen, tn_vec3 middle, tn_vec3 axis, float radius);
// As three circles.
void tn_draw_sphere(tn_world *world, const tn_pen *pen, tn_vec3 middle, float radius);
// The edges of a centred box 1 m across, as `transform` leaves it.
void tn_draw_box(tn_world *world, const tn_pen *pen, tn_affine transform);
// Squares of 1 m in the plane y = 0, `cells` of them to each side of the origin, likewise.
void tn_draw_grid(tn_world *world, const tn_pen *pen, tn_affine transform, int cells);

// Billboards

// A square that faces the camera.
typedef struct tn_billboard {
    tn_vec3 position;
    float size;     // Metres across.
    tn_vec3 streak; // Unless it is zero, the square is drawn out along this, behind its position.
    float angle;    // Degrees anticlockwise. A streak does not turn.
    tn_color color;
} tn_billboard;

// What is cut from the square when it has no texture.
typedef enum tn_billboard_shape {
    TN_BILLBOARD_SOFT, // A disc that fades towards its edge.
    TN_BILLBOARD_DISC,
    TN_BILLBOARD_SQUARE,
    TN_BILLBOARD_HEXAGON,
} tn_billboard_shape;

typedef struct tn_billboard_style {
    tn_billboard_shape shape;
    tn_loaded texture; // From the device's content.
    float glow;        // From 0, which covers what is behind it, to 1, which adds light to that.
    bool lit;          // The sun and the sky light it.
} tn_billboard_style;

// Shows billboards in the next frame. All of a frame's are blended from back to front, after the
// drawables, and cast no shadow.
void tn_draw_billboards(tn_world *world, const tn_billboard_style *style,
                        const tn_billboard *billboards, int count);

TN_API_END
