// The outputs of a vertex shader for surface.frag.

#include "lighting.glsl"
#include "material.glsl"
#include "near_map.glsl"
#include "wet.glsl"

// A pixel's centre may lie off a quad that covers some of its samples. Without `centroid`, quads seen edge on sparkle.
// The position has no `centroid`, or shadows would shift along the seams of quads.
out vec4 position_and_snow;
centroid out vec4 light_and_haziness;
centroid out vec4 recolouring;
out vec3 texel;
centroid out vec3 air;
#ifdef SHADOW_TAPS
centroid out vec4 sunlight_and_wet;
flat out vec4 normal_and_is_submerged;
#elif defined(NEAR_MAP)
out vec3 sunlight;
out vec3 in_near_map;
flat out vec3 facing;
#endif

void write_outputs(vec3 position, vec3 normal, vec2 along, Material material, Lighting lighting) {
    pass_on_uniforms();
#ifdef HAS_FAR_LIGHT_COPIES
    pass_on_far_light();
#endif
    position_and_snow = vec4(position, material.snow);
    recolouring = material.recolouring;
    texel = vec3(along.x, -along.y, material.layer);
    light_and_haziness = vec4(lighting.ambient, haziness_at(position, lighting.outdoors));
    air = air_before(position, light_and_haziness.a);
#ifdef SHADOW_TAPS
    sunlight_and_wet = vec4(lighting.direct, material.wet);
    normal_and_is_submerged = vec4(normal, 0);
#elif defined(NEAR_MAP)
    light_and_haziness.rgb *= wet_darkening(material.wet);
    sunlight = lighting.direct * wet_darkening(material.wet);
    facing = normal;
    in_near_map = near_map_place(position, normal);
#else
    light_and_haziness.rgb += lighting.direct;
#endif

#ifdef HAZE_PER_VERTEX
    float haze = haze_amount(length(position), light_and_haziness.a);
    air *= haze;
    light_and_haziness.rgb *= 1.0 - haze;
    sunlight *= 1.0 - haze;
#ifdef CUT_OUT
    light_and_haziness.rgb += sunlight * textureLod(near_map, in_near_map, 0.0);
#endif
#endif
}
