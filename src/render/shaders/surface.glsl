// What a vertex shader hands to surface.frag.

#include "lighting.glsl"
#include "material.glsl"

out vec4 position_and_snow;
out vec4 light_and_outdoors;
out vec4 recolouring;
out vec3 texel;
out vec3 air;
#ifdef SHADOW_TAPS
out vec3 sunlight;
flat out vec4 normal_and_wetness;
#endif

void hand_on(vec3 position, vec2 along, Material material, Lighting lighting) {
    position_and_snow = vec4(position, material.snow);
    air = background(normalize(position));
    recolouring = material.recolouring;
    texel = vec3(along.x, -along.y, material.layer);
#ifdef SHADOW_TAPS
    light_and_outdoors = vec4(lighting.scattered, lighting.outdoors);
    sunlight = lighting.direct;
#else
    light_and_outdoors = vec4(lighting.scattered + lighting.direct, lighting.outdoors);
#endif
}
