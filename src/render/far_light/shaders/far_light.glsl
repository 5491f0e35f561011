// The light of the whole view: the shadows of terrain and clouds, the sky light of valleys, and what rain can reach.
// See render/far_light/far_light.h. A world without a sun has no FAR_LIGHT.

#include "cloud_cover.glsl"

#ifdef FAR_LIGHT
uniform sampler2DArray land_map;  // see world/heights/light_baker.h
uniform sampler2DArray sun_map;   // see world/heights/sun_sweep.h

layout(std140) uniform FarLight {
    vec3 sweep_along;  // the factors on x and z, and the eye's own coordinate
    float origin_height;
    vec3 sweep_across;
    float extra_fall;  // how much more steeply the light falls than when the maps were baked
    vec2 eye_on_land;
    float level_reach;  // in the level's cells
    float eye_drift;    // since the maps were baked
    vec4 near_plane;    // gives what the near map would hold for a point
    float last_level;
    float valley_floor;
    float eye_outdoors;  // 0 deep under the ground
};

// The whole part is the finest level that holds a point. The fraction nears 1 towards that level's rim.
float far_level_at(vec3 position) {
    return clamp(log2((length(position) + eye_drift) / level_reach) + 1.0, 0.0, last_level);
}

// The share of the next coarser level, which takes over before the rim.
float coarser_share(float level) {
    return smoothstep(0.5, 1.0, fract(level));
}

vec2 sweep_coordinates(vec3 position) {
    vec3 place = vec3(position.xz, 1);
    return vec2(dot(place, sweep_along), dot(place, sweep_across)) / float(FAR_LIGHT);
}

// Where a point is in a whole level of the sun map, and its height in cells. It is lifted off its surface, since the
// map's columns are not quite the mesh's.
vec4 sun_map_place(vec3 position, vec3 normal, float level) {
    float per_block = exp2(-level);
    vec3 in_cells = vec3(0, 0.45, 0) + 0.7 * normal;
    vec2 uv = sweep_coordinates(position) * per_block + (sweep_coordinates(in_cells) - sweep_coordinates(vec3(0)));
    return vec4(uv, level, (position.y - origin_height) * per_block + in_cells.y);
}

// A shadow's edge is the softer the further away its caster is.
float sun_map_visibility(vec4 place) {
    vec2 shadow = textureLod(sun_map, place.xyz, 0.0).rg;
    float depth = shadow.r - 16.0 * extra_fall * shadow.g - place.w;
    return clamp(1.0 - depth / (0.6 + 0.2 * shadow.g), 0.0, 1.0);
}

// The share of the direct light that terrain lets through. Close to the eye, only distant terrain counts.
float terrain_visibility(vec3 position, vec3 normal) {
    float level = far_level_at(position);
    float visibility = sun_map_visibility(sun_map_place(position, normal, floor(level)));
#ifndef FAST
    float coarser = sun_map_visibility(sun_map_place(position, normal, floor(level) + 1.0));
    visibility = mix(visibility, coarser, coarser_share(level));
#endif
    return visibility;
}

// The share that the clouds let through. At dusk and dawn, the world's own shadow also lies over the low land.
float sky_visibility(vec3 position) {
    return cloud_visibility(position) * clamp((position.y - valley_floor - dusk_line) / 500.0, 0.0, 1.0);
}

// The occlusion at a point, and the height at which rain ends there.
vec2 land_at(vec3 position, float level) {
    vec2 uv = (position.xz + eye_on_land) * (exp2(-level) / float(FAR_LIGHT));
    return textureLod(land_map, vec3(uv, level), 0.0).rg + vec2(0, origin_height);
}

// The share of the sky's light that the land around leaves. A ridge gets a little more than a plain.
float valley_openness(vec3 position) {
    float level = far_level_at(position);
    float occlusion = land_at(position, floor(level)).x;
#ifndef FAST
    occlusion = mix(occlusion, land_at(position, floor(level) + 1.0).x, coarser_share(level));
#endif
    return clamp(1.0 - occlusion, 0.4, 1.15);
}

// The height at which rain ends in the column of a point, which must be near the eye.
float cover_height(vec3 position) {
    return land_at(vec3(floor(position + eye) + 0.5 - eye), 0.0).y;
}

// Whether rain reaches a surface, from 0 to 1. Only near the eye are roofs known block by block.
float rain_reach(vec3 position, vec3 normal) {
    float is_open = step(cover_height(position + 0.5 * normal), position.y + 1.05);
    return max(is_open, smoothstep(0.7, 1.0, (length(position) + eye_drift) / level_reach));
}

#ifndef SHADOW_TAPS
#define NEAR_MAP
uniform sampler2DShadow near_map;

// Where a point is in the near map. Towards the map's rim it rises out of all shadows.
vec3 near_map_place(vec3 position, vec3 normal) {
    vec3 lifted = position + 0.4 * normal;
    lifted.y += max(length(position) + eye_drift - 0.85 * level_reach, 0.0);
    return vec3(sweep_coordinates(lifted), dot(near_plane, vec4(lifted, 1)));
}
#endif

#else
#define terrain_visibility(position, normal) 1.0
#define sky_visibility(position) 1.0
#define valley_openness(position) 1.0
#define rain_reach(position, normal) 1.0
#endif
