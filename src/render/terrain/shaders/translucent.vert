// The vertices of water and of the panes of glass.

#include "lighting.glsl"
#include "material.glsl"
#include "quad.glsl"

out vec3 position;
centroid out vec3 ambient;
centroid out vec3 direct;
centroid out float sky_level;
flat out vec3 facing;
flat out vec3 paint;

void main() {
    Corner corner = current_corner();
    vec4 levels = levels_at(corner);
    position = corner.position;
    ambient = ambient_light(position, corner.normal, levels);
    direct = direct_light(position, corner.normal, levels.x, 0.0);
    sky_level = mix(levels.x, 1.0, ambient_share);
    facing = corner.normal;
    paint = material_at(0, quad_index(corner.quad), position, corner.normal, 0.0).mean.rgb;
    gl_Position = project_without_cracks(corner);
}
