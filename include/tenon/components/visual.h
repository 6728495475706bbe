// The stock components that show things in 3D. `tenon components` prints what each field means.
// Members that end in '_' are the engine's. After writing a field from C, mark it: see change.h.
#pragma once

#include <tenon/component.h>
#include <tenon/render.h>

TN_API_BEGIN

typedef struct Visual {
    tn_asset model;
    tn_primitive shape;
    tn_color color;
    tn_asset texture;
    tn_vec2 tiling;
    tn_vec3 position, offset;
    tn_euler rotation;
    tn_vec3 scale;
    bool visible, unlit, shadow;
    tn_color emissive;
    float metallic, roughness;
    tn_drawable_id drawable_;
    const tn_model *posed_; // Drawn in place of the model `posed_from_`.
    tn_loaded posed_from_;
} Visual;
TN_DECLARE(Visual);

typedef struct Camera {
    float fov, near, far;
    bool orthographic;
    float height, pixels_per_unit, min_aspect;
    int32_t player, priority;
    tn_camera_id camera_;
} Camera;
TN_DECLARE(Camera);

typedef enum tn_mouse_look { TN_MOUSE_MOVE, TN_MOUSE_DRAG, TN_MOUSE_OFF } tn_mouse_look;

typedef struct PlayerCamera {
    tn_vec3 offset, look_at;
    int32_t player, priority;
    tn_object target;
    float smoothing, turn_speed, yaw, pitch;
    bool orbit, invert_y;
    tn_mouse_look mouse;
    float mouse_speed, radius, swing;
    float fov, near, far;
    bool orthographic;
    float height, pixels_per_unit, min_aspect;
    tn_vec3 goal, focus, eye;
    tn_euler aim;
    float pull, held;
    tn_camera_id camera_;
} PlayerCamera;
TN_DECLARE(PlayerCamera);

typedef struct Light {
    tn_light_kind kind;
    tn_color color;
    float intensity;
    tn_vec3 direction;
    float range, angle, shadow_distance, flicker, shadow_light;
    tn_light_id light_;
} Light;
TN_DECLARE(Light);

typedef struct Sky {
    tn_color zenith, horizon, ground;
    float ambient, haze, haze_start;
    tn_color haze_color;
    tn_asset texture;
    tn_color ambient_color;
    tn_tone tone;
    float glow, ambient_occlusion;
    bool shown_;
} Sky;
TN_DECLARE(Sky);

typedef struct Terrain {
    tn_asset heightmap;
    tn_vec3 size;
    tn_color color;
    tn_asset texture;
    float tile;
    tn_color cliff_color;
    float cliff_slope;
    bool shadow, faceted;
    tn_drawable_id drawable_;
} Terrain;
TN_DECLARE(Terrain);

typedef struct TerrainTexture {
    tn_asset texture;
    float tile;
    tn_color color;
    float min_height, max_height, height_blend;
    float min_slope, max_slope, slope_blend;
    tn_asset splat;
    tn_channel channel;
    tn_asset color_map, detail;
    float detail_tile;
    tn_ref terrain;
    bool worn_;
} TerrainTexture;
TN_DECLARE(TerrainTexture);

typedef struct OnGround {
    float offset, align;
    bool follow;
} OnGround;
TN_DECLARE(OnGround);

// Writes the height in the world of the highest upright Terrain over or under a point. False when
// there is none there. It needs no graphics.
bool tn_terrain_height(tn_world *world, tn_vec3 point, float *height);

TN_API_END
