// Blocks of only a few pixels, shaded at their corners in the mean colour of their texture. A software renderer spends
// most of its time on such blocks.

#define UPRIGHT  // which way a block lies does not show at this size

#include "albedo.glsl"
#include "lighting.glsl"
#include "material.glsl"
#include "quad.glsl"

out vec3 shade;  // not noperspective: Mesa then gives black pixels on clipped quads
#ifdef MOTTLED
out vec3 mottling;
#endif

void main() {
    Corner corner = current_corner();
    vec4 levels = levels_at(corner);
    int kind = quad_kind(corner.quad);
    Material material = material_at(kind, quad_index(corner.quad), corner.position, corner.normal, exposure_at(corner, levels));
    Lighting lighting = lighting_on(kind, shading_normal(corner), levels, openness_at(corner));
    vec3 light = albedo_of(material.mean, material.recolouring, material.snow, 0.0) * (lighting.ambient + lighting.direct);
    shade = encode_light(apply_haze(light, corner.position, lighting.outdoors));
#ifdef MOTTLED
    mottling = mottling_at(corner) * vec3(1, 1, 1.0 - haze_amount(length(corner.position), 1.0));
#endif
    gl_Position = project_without_cracks(corner);
}
