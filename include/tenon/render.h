// What a world shows in 3D: cameras, drawables, lights and the sky.
//
// A world keeps these from frame to frame, so what is at rest costs no update and no upload. It
// draws them with its `tn_graphics` service at the start of each tn_world_draw that includes
// TN_RENDER_3D, before any draw callback. Cameras work with no such service too.
// Nothing here may be called in a parallel update. What is set stays until it is removed.
#pragma once

#include <tenon/graphics.h>

TN_API_BEGIN

// Each of these handles is null when it is all zeros. Removing a null or stale one does nothing.
typedef struct tn_camera_id {
    uint32_t index, generation;
} tn_camera_id;

typedef struct tn_drawable_id {
    uint32_t index, generation;
} tn_drawable_id;

typedef struct tn_light_id {
    uint32_t index, generation;
} tn_light_id;

// Cameras

typedef struct tn_lens {
    float fov;       // Vertical, in degrees.
    float near, far; // Metres.
    bool orthographic;
    float height; // Orthographic: the metres that it sees from bottom to top.
    // Orthographic: unless this is 0, a metre covers a whole multiple of this many pixels, the
    // largest that still shows `height`, and the view moves by whole pixels.
    float pixels_per_unit;
    // A picture whose width over its height is less than this is zoomed out, so that it still shows
    // all that one of this shape would.
    float min_aspect;
} tn_lens;

// 60 degrees, from 0.1 m to 1 km. A camera's definition needs one: zeros see nothing.
tn_lens tn_default_lens(void);

// A camera looks along -Z of its pose, with +Y up.
typedef struct tn_view {
    tn_vec3 position;
    tn_quat rotation;
    tn_lens lens;
} tn_view;

typedef struct tn_camera_def {
    tn_object object; // The camera goes where this object does, unless it `floats`.
    tn_lens lens;
    int player;   // From 1. 0: any player who has no camera of their own.
    int priority; // The highest is active; of equals, one that floats, then the last object's.
    bool floats;  // It stays where tn_camera_place puts it.
} tn_camera_def;

// Adds a camera when `*id` is null or stale, and otherwise changes it. A lens that cannot see, or a
// player out of range, is an error that changes nothing.
bool tn_camera_set(tn_world *world, tn_camera_id *id, const tn_camera_def *def);
void tn_camera_remove(tn_world *world, tn_camera_id id);
// Puts a camera that floats at a pose in the world. Call it once in each commit: drawing
// interpolates from the pose before, unless this is a `jump`.
void tn_camera_place(tn_world *world, tn_camera_id id, tn_vec3 position, tn_quat rotation,
                     bool jump);

// The active camera of a player, counted from 1, as of the last commit. Player 0 means the main
// camera: that of the first player who has one. False, leaving `view` alone, when there is none.
bool tn_active_view(const tn_world *world, int player, tn_view *view);
// The same between the commit before last (0) and the last (1), for drawing.
bool tn_interpolated_view(const tn_world *world, int player, float alpha, tn_view *view);

// For 2D: the transform from the world's plane z = 0 to the pixels of a picture of that size. It
// is exact for an orthographic view, and for one in perspective that looks straight at the plane.
tn_affine_2d tn_view_to_pixels(const tn_view *view, tn_size size);
// The pixel at which a point shows. False when the point is behind the camera.
bool tn_view_project(const tn_view *view, tn_size size, tn_vec3 point, tn_vec2 *pixel);
// The reverse: the line of the points that show at a pixel, from the near plane to the far one.
void tn_view_unproject(const tn_view *view, tn_size size, tn_vec2 pixel, tn_vec3 *from,
                       tn_vec3 *to);

// Drawables

// Each is 1 m across and centred. A plane faces +Y and a cone points that way.
typedef enum tn_primitive {
    TN_PRIMITIVE_BOX,
    TN_PRIMITIVE_SPHERE,
    TN_PRIMITIVE_CAPSULE,
    TN_PRIMITIVE_CYLINDER,
    TN_PRIMITIVE_CONE,
    TN_PRIMITIVE_PLANE,
} tn_primitive;

typedef struct tn_drawable_def {
    tn_object object; // It goes where this object does. Null: it stays.
    tn_affine local;  // Relative to the object.
    // What it draws: the first of these three that is set.
    const tn_model *mesh; // Borrowed, and left unchanged, until the drawable changes or goes.
    tn_loaded model;      // From the world's `tn_content` service, as is `texture`.
    tn_primitive primitive;
    tn_loaded texture; // Replaces the model's own.
    tn_vec2 tiling;    // How often the texture repeats.
    tn_color color;    // Multiplies the model's own. With alpha below 1 it is blended.
    bool unlit, casts_shadow;
    tn_color emissive;         // Adds to the model's own.
    float metallic, roughness; // Of a primitive, from 0 to 1.
} tn_drawable_def;

// The red, green and blue of a colour in linear light, as the vertices of a mesh hold them.
tn_vec3 tn_linear_color(tn_color color);

// A white box that casts a shadow.
tn_drawable_def tn_default_drawable_def(void);
// Adds a drawable when `*id` is null or stale, and otherwise changes it. If that fails, the
// drawable is removed and `*id` is null.
bool tn_drawable_set(tn_world *world, tn_drawable_id *id, const tn_drawable_def *def);
void tn_drawable_remove(tn_world *world, tn_drawable_id id);
// Call this after writing new values into the vertices of its `mesh`, or a terrain's `samples`.
void tn_drawable_reshaped(tn_world *world, tn_drawable_id id);

// Terrain

#define TN_MAX_TERRAIN_LAYERS 7

// Where a value is from `min` to `max`, with edges that fade over a width of `blend`.
typedef struct tn_band {
    float min, max, blend;
} tn_band;

typedef enum tn_channel {
    TN_CHANNEL_RED,
    TN_CHANNEL_GREEN,
    TN_CHANNEL_BLUE,
    TN_CHANNEL_ALPHA,
} tn_channel;

typedef struct tn_terrain_layer {
    tn_loaded texture;
    float tile;     // Metres for one copy of the texture. 0: one copy covers it all.
    tn_color color; // Multiplies the texture. Its alpha is how well the layer covers.
    tn_band height; // Metres above the terrain's origin.
    tn_band slope;  // Degrees.
    // Unless null, an image over the whole terrain whose `channel` is the layer's share. The layers
    // of a terrain can have two different ones between them.
    tn_loaded splat;
    tn_channel channel;
} tn_terrain_layer;

// A drawable that is a grid of heights, centred on its object in x and z.
typedef struct tn_terrain_def {
    tn_object object;
    const uint16_t *samples; // Borrowed, as a `mesh` is. Rows from -Z. 65535 is at y = size.y.
    int columns, rows;       // From 2 to TN_MAX_IMAGE_SIDE.
    tn_vec3 size;

    // The ground under all layers. Where it is steeper than `cliff_slope` it has `cliff_color`, as
    // far as the alpha of that says.
    tn_loaded texture;
    float tile;
    tn_color color, cliff_color;
    float cliff_slope;
    // Each is painted over those before it. One that covers everything takes the place of
    // `texture`.
    tn_terrain_layer layers[TN_MAX_TERRAIN_LAYERS];
    int layer_count;
    tn_loaded color_map; // An image over the whole terrain, which multiplies the rest.
    tn_loaded detail;    // One that repeats, and is neutral where it is mid grey.
    float detail_tile;
    bool faceted, casts_shadow;
} tn_terrain_def;

// As tn_drawable_set. While the grid stays the same, only its look is made anew.
bool tn_terrain_set(tn_world *world, tn_drawable_id *id, const tn_terrain_def *def);

// Lights

// A view is lit by one sun, and by this many point and spot lights: the nearest that reach into it.
#define TN_MAX_VIEW_LIGHTS 16

typedef enum tn_light_kind { TN_LIGHT_SUN, TN_LIGHT_POINT, TN_LIGHT_SPOT } tn_light_kind;

typedef struct tn_light_def {
    tn_object object;  // It goes where this object does.
    tn_vec3 direction; // Of a sun or a spot, relative to the object.
    tn_light_kind kind;
    tn_color color;
    float intensity;
    float range;           // Point and spot: metres to where it has faded to nothing.
    float angle;           // Spot: degrees from one side of the cone to the other.
    float shadow_distance; // Sun: metres from the camera within which it casts shadows. 0: none.
    float flicker;         // Point and spot: the share of its intensity that comes and goes.
    float shadow_light;    // Sun: the share of its light that gets into its shadows.
} tn_light_def;

// The sun that a world has while it has no light at all.
tn_light_def tn_default_light_def(void);
// Adds a light when `*id` is null or stale, and otherwise changes it.
bool tn_light_set(tn_world *world, tn_light_id *id, const tn_light_def *def);
void tn_light_remove(tn_world *world, tn_light_id id);

// The sky

// How light that is too bright for the display is brought into its range.
typedef enum tn_tone {
    TN_TONE_NEUTRAL, // Colours are left as they are, but for the brightest.
    TN_TONE_FILMIC,  // Middle tones are lifted, and bright colours turn pale.
} tn_tone;

typedef struct tn_sky {
    tn_color zenith, horizon, ground;
    float ambient; // How strongly it lights what the sun does not reach.
    float haze;    // Metres at which things have half faded into the horizon's colour. 0: no haze.
    float haze_start;    // Metres of clear air, from whose end `haze` is counted.
    tn_color haze_color; // Takes the horizon's place in the haze, as far as its alpha says.
    tn_loaded texture;   // Unless null, a panorama of 360 by 180 degrees in place of the colours.
    tn_color ambient_color; // Lights the shade in the sky's place, as far as its alpha says.
    tn_tone tone;
    float glow; // How strongly the brightest parts of the picture shine past their edges.
    float ambient_occlusion; // How strongly creases and corners are kept from its light.
} tn_sky;

// Replaces the world's one sky. NULL takes it away, so that the clear colour or the screen below
// shows.
bool tn_sky_set(tn_world *world, const tn_sky *sky);

TN_API_END
