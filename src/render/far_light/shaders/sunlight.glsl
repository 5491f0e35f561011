// The shadows of the sun or the moon that are found for each pixel.

#include "near_map.glsl"
#include "shadow.glsl"

// The share of the direct light that reaches a point. `lighting_on` has the other shadows.
vec3 sunlight_at(vec3 position, vec3 normal) {
#ifdef NEAR_MAP
    return vec3(textureLod(near_map, near_map_place(position, normal), 0.0));
#elif defined(CLOUDS_PER_PIXEL)
    return min(shadow_visibility(position, normal), terrain_light_at(position, normal).sun) * sky_visibility(position);
#else
    return min(shadow_visibility(position, normal), terrain_light_at(position, normal).sun);
#endif
}
