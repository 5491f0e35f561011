// The light of the whole view: the shadows of terrain and clouds, the sky light of valleys, and what rain can reach.
// See render/far_light/far_light.h. A world without a sun has no FAR_LIGHT.

#include "cloud_cover.glsl"

// Only distant quads can be wider than the edge of a cloud's shadow.
#if defined(FAR) && !defined(FAST)
#define CLOUDS_PER_PIXEL
#endif

// What terrain does to the light at a point.
struct TerrainLight {
    float sun;    // the share of the direct light that it lets through. Close to the eye, only distant terrain counts
    float sky;    // the share of the sky's light. A ridge gets a little more than a plain
    float cover;  // roughly the height of the land there
};

#ifdef FAR_LIGHT
uniform sampler2DArray sun_map;  // see world/heights/sun_sweep.h
uniform sampler2D land_map;      // of level 0; see world/heights/light_baker.h

layout(std140) uniform FarLight {
    vec3 sweep_along;  // the factors on x and z, and the eye's own coordinate
    float origin_height;
    vec3 sweep_across;
    float extra_fall;  // how much more steeply the light falls than when the maps were baked
    ivec2 block_on_land;  // the camera's block in the land map
    float level_reach;  // in the level's cells
    float eye_drift;    // since the maps were baked
    vec4 near_plane;    // gives what the near map would hold for a point
    float last_level;
    float valley_floor;
    float eye_outdoors;  // 0 deep under the ground
    float finest_reach;  // of the land map and the near map
    float unknown_cover;  // stands in where the land map has none
};

// Only the surfaces that find their far shadows for each pixel need these copies; see flat_uniforms.glsl.
#if defined(FLAT_COPY) && defined(SUN_PER_PIXEL)
FLAT_COPY vec3 flat_sweep_along;
FLAT_COPY float flat_origin_height;
FLAT_COPY vec3 flat_sweep_across;
FLAT_COPY float flat_extra_fall;
FLAT_COPY float flat_level_reach;
FLAT_COPY float flat_eye_drift;
FLAT_COPY float flat_last_level;

#ifdef IS_VERTEX_SHADER
#define HAS_FAR_LIGHT_COPIES
void pass_on_far_light() {
    flat_sweep_along = sweep_along;
    flat_origin_height = origin_height;
    flat_sweep_across = sweep_across;
    flat_extra_fall = extra_fall;
    flat_level_reach = level_reach;
    flat_eye_drift = eye_drift;
    flat_last_level = last_level;
}
#else
#define sweep_along flat_sweep_along
#define origin_height flat_origin_height
#define sweep_across flat_sweep_across
#define extra_fall flat_extra_fall
#define level_reach flat_level_reach
#define eye_drift flat_eye_drift
#define last_level flat_last_level
#endif
#endif

// The whole part is the finest level that holds what lies at a range. The fraction nears 1 towards that level's rim.
// A float's bits are close to its logarithm, and exactly that at the powers of two.
float far_level_at(float range) {
    return clamp(float(floatBitsToInt((range + eye_drift) / level_reach)) / 8388608.0 - 126.0, 0.0, last_level);
}

// The share of the next coarser level, which takes over before the rim.
float coarser_share(float level) {
    return smoothstep(0.4, 1.0, fract(level));
}

vec2 sweep_coordinates(vec3 position) {
    vec3 place = vec3(position.xz, 1);
    return vec2(dot(place, sweep_along), dot(place, sweep_across)) / float(FAR_LIGHT);
}

// Where a point is in a whole level of the sun map, and its height in cells. It is lifted off its surface, since the
// map's columns are not quite the mesh's.
vec4 sun_map_place(vec3 position, vec3 normal, float level) {
    float per_block = intBitsToFloat((127 - int(level)) << 23);
    vec3 in_cells = vec3(0.7 * normal.x, 0.3, 0.7 * normal.z);
    vec2 uv = sweep_coordinates(position) * per_block + (sweep_coordinates(in_cells) - sweep_coordinates(vec3(0)));
    return vec4(uv, level, (position.y - origin_height) * per_block + in_cells.y);
}

// A shadow's edge is the softer the further away its caster is.
TerrainLight terrain_light_in(vec4 place) {
#if defined(FAST) && defined(IS_VERTEX_SHADER)
    // The quad does the blending. The nearest texel may be half a cell up a slope.
    vec4 texel = texelFetch(sun_map, ivec3(ivec2(floor(place.xy * float(FAR_LIGHT))) & (FAR_LIGHT - 1), place.z), 0);
    texel.r -= 0.35;
#else
    vec4 texel = textureLod(sun_map, place.xyz, 0.0);
#endif
    float depth = texel.r - 16.0 * extra_fall * texel.g - place.w;
    return TerrainLight(clamp(1.0 - depth / (0.6 + 0.2 * texel.g), 0.0, 1.0), clamp(1.0 - texel.b, 0.4, 1.15), texel.a + origin_height);
}

// A shader that cannot afford the near map defines BEYOND_NEAR_MAP, and takes all shadows from the coarser levels.
TerrainLight terrain_light_at(vec3 position, vec3 normal) {
    float level = far_level_at(length(position));
#ifdef BEYOND_NEAR_MAP
    level = max(level, 1.0);
#endif
    TerrainLight light = terrain_light_in(sun_map_place(position, normal, floor(level)));
#ifndef FAST
    TerrainLight coarser = terrain_light_in(sun_map_place(position, normal, floor(level) + 1.0));
    light.sun = mix(light.sun, coarser.sun, coarser_share(level));
    light.sky = mix(light.sky, coarser.sky, coarser_share(level));
#endif
    return light;
}

// The share that the clouds let through. At dusk and dawn, the world's own shadow also lies over the low land.
float sky_visibility(vec3 position) {
    float above_valley = position.y - valley_floor;
    return cloud_visibility(position, above_valley) * clamp((above_valley - dusk_line) / 500.0, 0.0, 1.0);
}

// The height at which rain ends in the column of a point, which must be near the eye.
float cover_height(vec3 position) {
    ivec2 texel = clamp(block_on_land + ivec2(floor(position.xz + eye.xz)), 0, FAR_LIGHT - 1);
    float cover = texelFetch(land_map, texel, 0).g;
    return cover < -5e4 ? unknown_cover : cover + origin_height;
}

// Whether rain reaches a surface, from 0 to 1. Only near the eye are roofs known block by block.
float rain_reach(vec3 position, vec3 normal) {
    float is_open = step(cover_height(position + 0.5 * normal), position.y + 1.05);
    return max(is_open, smoothstep(0.7, 1.0, (length(position) + eye_drift) / finest_reach));
}

#ifndef SHADOW_TAPS
#define NEAR_MAP
#endif

#else
#define terrain_light_at(position, normal) TerrainLight(1.0, 1.0, 0.0)
#define sky_visibility(position) 1.0
#define rain_reach(position, normal) 1.0
#endif
