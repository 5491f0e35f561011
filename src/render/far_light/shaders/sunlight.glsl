// All the shadows of the sun or the moon, for a fragment.

#include "far_light.glsl"
#include "shadow.glsl"

// The share of the direct light that reaches a point. With FAST, `lighting_on` has all but the near shadows.
vec3 sunlight_at(vec3 position, vec3 normal) {
#ifdef NEAR_MAP
    return vec3(textureLod(near_map, near_map_place(position, normal), 0.0));
#else
    return min(shadow_visibility(position, normal), terrain_light_at(position, normal).sun) * sky_visibility(position);
#endif
}
