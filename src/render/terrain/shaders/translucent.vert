// The vertices of water and of the panes of glass.

#ifdef FAST
#define BEYOND_NEAR_MAP
#endif

#include "lighting.glsl"
#include "material.glsl"
#include "quad.glsl"

out vec3 position;
centroid out vec3 ambient;
centroid out vec3 direct;
centroid out float sky_level;
centroid out vec4 air;  // its colour and haziness
flat out vec3 facing;
flat out vec3 paint;

void main() {
    pass_on_uniforms();
    Corner corner = current_corner();
    vec4 levels = levels_at(corner);
    position = corner.position;
    Lighting lighting = lighting_on(kind_coloured, position, corner.normal, levels, 1.0);
    ambient = lighting.ambient;
    direct = lighting.direct;
    sky_level = mix(levels.x, 1.0, ambient_share);
    air = vec4(sky_gradient(normalize(position)), haziness_at(position, sky_level));
    facing = corner.normal;
    paint = material_at(0, quad_index(corner.quad), position, corner.normal, 0.0).mean.rgb;
    gl_Position = project_without_cracks(corner);
}
