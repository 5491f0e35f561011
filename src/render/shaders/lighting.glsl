// The light that falls on a vertex. `levels` are sky light and red, green and blue lamp light, from 0 to 1.

#include "haze.glsl"

const vec3 cave_light = vec3(0.011, 0.012, 0.016);

// The light from the sky as a whole, and from lamps. Even in the dark no two axes are lit alike, so that shapes show.
vec3 ambient_light(vec3 normal, vec4 levels, float valley_share) {
    vec4 strength = levels * levels * (0.15 + 0.85 * levels * levels);
    float open = mix(levels.x * levels.x * (1.5 - 0.5 * levels.x) * valley_share, 1.0, ambient_share);
    vec3 sky = mix(ground_light, sky_light, 0.6 + 0.4 * normal.y) * open + cave_light;
    vec3 lamps = strength.yzw * (2.0 - 1.3 * strength.x * (1.0 - night));
    return (sky + lamps * (0.88 + 0.12 * normal.y)) * (1.0 - 0.2 * abs(normal.x) * (normal.x < 0.0 ? 1.0 : 0.6));
}

// The light from the sun or the moon. `wrap` lets some light through to the far side, as leaves do.
// With no cascades, the sky light also tells where direct light reaches.
vec3 direct_light(vec3 normal, float sky_level, float wrap) {
#ifdef SHADOW_TAPS
    float reach = smoothstep(0.0, 0.5, sky_level);
#else
    float reach = smoothstep(0.72, 1.0, sky_level);
#endif
    return light_colour * (reach * mix(max(dot(normal, light_direction), 0.0), 0.6, wrap));
}

struct Lighting {
    vec3 ambient;
    vec3 direct;
    float outdoors;  // see `haziness_at`
};

// `direct` has the shadows that are not found for each pixel by `sunlight_at` or with SUN_PER_PIXEL.
Lighting lighting_on(int kind, vec3 position, vec3 normal, vec4 levels, float openness) {
    float wrap = kind == kind_foliage ? 0.3 : kind == kind_plant ? 0.25 : 0.0;
    TerrainLight terrain = terrain_light_at(position, normal);
    Lighting lighting;
    // These are selections and not branches, in which llvmpipe would fetch each uniform anew for each vertex.
    bvec3 is_lamp = bvec3(kind == kind_lamp);
    lighting.ambient = mix(ambient_light(normal, levels, terrain.sky) * openness, vec3(7), is_lamp);
    lighting.direct = mix(direct_light(normal, levels.x, wrap) * (0.25 + 0.75 * openness), vec3(0), is_lamp);
#ifndef CLOUDS_PER_PIXEL
    lighting.direct *= sky_visibility(position);
#endif
#if defined(FAST) && !defined(SUN_PER_PIXEL)
    lighting.direct *= terrain.sun;
#endif
    lighting.outdoors = min(3.0 * levels.x + 2.0 * ambient_share, 1.0);
    return lighting;
}
