// This file precedes every shader.
// Positions are relative to the eye unless said otherwise, and colours are linear light.

#ifdef WEBGL
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArray;
precision highp sampler2DShadow;
#endif

layout(std140) uniform Frame {
    mat4 to_clip;
    mat4 from_clip;
    vec3 eye;  // relative to the camera's block
    float view_distance;
    vec3 wrapped_eye;  // in the world, modulo the period of every pattern
    float seconds;
    vec2 pixel_size;    // in normalised device coordinates
    float under_water;  // 1 or 0
    float has_sun;      // 1 or 0

    // See render/view.h.
    vec3 inner_low;
    float inner_start;
    float outer_start;
    float shoulder;  // the square of the light at which the tone curve bends, which sets the exposure

    // See render/sky/atmosphere.h.
    vec3 horizon_colour;
    float night;
    vec3 zenith_colour;
    float ambient_share;
    vec3 glow_colour;
    float snow_line;
    float cloud_cover;
    float wetness;
    float snow_cover;
    float moon_age;
    vec2 air_densities;
    float dusk_line;
    vec3 sun_colour;
    float clearness;
    vec2 cloud_drift;  // where the clouds above the eye are in the noise texture
    vec2 cloud_slant;  // how far their shadows shift for each block of height
    vec3 sun_direction;
    float near_haze;
    vec3 light_direction;
    vec3 light_colour;
    vec3 sky_light;
    vec3 ground_light;
    vec3 cloud_light;
    vec3 cloud_shade;

    // Two entries for each nature: a new colour for each unit of a texel's green, and how much of the old colour stays.
    vec4 recolourings[2 * nature_count];
};

#include "flat_uniforms.glsl"

// Tone mapping, and then encoding with a gamma of 2. The curve is straight for dark colours, and reaches white at 2.
vec3 tone_map(vec3 light) {
    light = max(light, 0.0);
    return sqrt(1.12 * light * inversesqrt(shoulder + light * light));
}

// Conversions between light and what the scene's target holds. FAST draws straight to the screen.
#ifdef FAST
vec3 encode_light(vec3 light) {
    return tone_map(light);
}

vec3 decode_light(vec3 encoded) {
    vec3 mapped = encoded * encoded / 1.12;
    return mapped * sqrt(shoulder / (1.0 - mapped * mapped));
}

// The factor on the target's value that lets a share of the light through.
vec3 encode_transmittance(vec3 share) {
    return sqrt(share);
}
#else
#define encode_light(light) max(light, 0.0)
#define decode_light(encoded) (encoded)
#define encode_transmittance(share) (share)
#endif

// The direction in which a point is seen, and how far it is along that ray. PARALLEL is an isometric view.
#ifdef PARALLEL
#define ray_to(position) normalize(from_clip[2].xyz)
#define range_to(position) dot(position, normalize(from_clip[2].xyz))
#else
#define ray_to(position) normalize(position)
#define range_to(position) length(position)
#endif

// The sky's colour in a direction, without sun, stars or clouds. It glows low down on the sun's side.
vec3 sky_gradient(vec3 ray) {
    float low = 1.0 - max(ray.y, 0.0);
    float low2 = low * low;
    float low5 = low2 * low2 * low;
    float sunward = 0.5 + 0.5 * dot(ray, sun_direction);
    float sunward2 = sunward * sunward;
    float sunward4 = sunward2 * sunward2;
    float glow = low5 * low2 * (0.22 * sunward2 + 0.78 * sunward4 * sunward4 * low5);
    float beneath = min(-4.0 * min(ray.y, 0.0), 1.0) * has_sun;
    return mix(zenith_colour, horizon_colour, low5 - 0.25 * beneath) + glow_colour * (glow * (1.0 - 0.6 * beneath));
}

// Everything fades out by the view distance, so that the edge of the loaded world never shows.
float edge_fade(float range) {
    float reach = min(range / view_distance, 1.0);
    float reach4 = reach * reach * reach * reach;
    return reach4 * reach4 * reach4;
}

// Whether a cube, with its origin relative to the camera's block, belongs to the inner range of depth.
bool is_inner(vec3 origin, float side) {
    vec3 from_box = origin - inner_low;
    return all(lessThan(from_box, vec3(3 * depth_cube))) && all(greaterThan(from_box, vec3(-side)));
}

vec4 project(vec3 position, bool in_inner_range) {
    vec4 clip = to_clip * vec4(position, 1);
#ifndef PARALLEL
    clip.z = mix(clip.w - outer_start, clip.z, in_inner_range);
#endif
    return clip;
}

// What the depth buffer holds for something this far along the line of sight.
float depth_at(float along, bool in_inner_range) {
    return in_inner_range ? 0.5 - 0.5 * inner_start / along : 1.0 - 0.5 * outer_start / along;
}

// The opposite of `depth_at`. The sky is just beyond the view.
float along_at(float depth) {
    float along = mix(outer_start, inner_start, depth < 0.5) / max((depth < 0.5 ? 1.0 : 2.0) - 2.0 * depth, 1e-9);
    return min(along, view_distance + 128.0);
}

// The point that a depth buffer holds at a place on the screen, from 0 to 1.
vec3 position_at(vec2 uv, float depth) {
#ifdef PARALLEL
    return (from_clip * vec4(2.0 * vec3(uv, depth) - 1.0, 1)).xyz;
#endif
    return (from_clip * vec4(2.0 * uv - 1.0, 0, 1)).xyz * along_at(depth);
}
