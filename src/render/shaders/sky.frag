#version 450
#extension GL_GOOGLE_include_directive : require
#include "lighting.glsl"
#include "variant.glsl"

#ifdef PANORAMA
layout(set = 2, binding = 0) uniform sampler2D panorama;
#endif

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 result;

void main()
{
    vec3 direction = unit(scaled_onto(right, clip.x, scaled_onto(up, clip.y, forward)));
#ifdef PANORAMA
    vec3 color = decoded(textureLod(panorama, panorama_uv(direction), 0).rgb);
#else
    float from_sun = 1 - dot3(direction, to_sun);
    float disc = 1 - smoothstep(1.5e-4, 2.5e-4, from_sun);
    float halo = 0.5 / (1 + from_sun * 900);
    vec3 color = gradient_toward(direction) +
                 sun_color * (disc * 4 + halo) * smoothstep(-0.02, 0.02, direction.y);
#endif

    // Noise of less than one step hides the bands of a slow gradient.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    result = vec4(to_srgb(min(color, 1)) + noise / 255, 1);
}
