// All the shadows of the sun or the moon, for a fragment.

#include "far_light.glsl"
#include "shadow.glsl"

// The share of the direct light that reaches a point. With FAST, `direct_light` has the clouds' share already.
vec3 sunlight_at(vec3 position, vec3 normal) {
#ifdef NEAR_MAP
    return vec3(textureLod(near_map, near_map_place(position, normal), 0.0) * terrain_visibility(position, normal));
#else
    return min(shadow_visibility(position, normal), terrain_visibility(position, normal)) * sky_visibility(position);
#endif
}
