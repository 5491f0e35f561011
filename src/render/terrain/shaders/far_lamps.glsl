// Lamp light on distant terrain.

#include "albedo.glsl"
#include "material.glsl"
#include "quad.glsl"

// A wide column of a town has the colour of its roofs, but its lamps shine on the streets and walls that it hides. So
// the lamps' levels are scaled until they show as they would on grey. Brightness goes with about a level's cube.
vec4 levels_on_streets(Corner corner, vec4 levels, Material material) {
#ifdef FAR
    if (levels.yzw != vec3(0) && corner.cube.w > 64.0) {
        vec3 albedo = albedo_of(material.mean, material.recolouring, material.snow, 0.0) + 0.004;
        float grey = max(dot(albedo, vec3(0.3, 0.5, 0.2)), 0.26);  // bright enough to stand for the flames too
        float share = albedo.g > albedo.r + albedo.b ? 0.5 : 1.0;  // grass and leaves are no roof, and keep some colour
        levels.yzw *= pow(grey / albedo, vec3(share / 3.0));
    }
#endif
    return levels;
}
