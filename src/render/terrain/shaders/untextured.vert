// Blocks of only a few pixels, shaded at their corners in the mean colour of their texture. A software renderer spends
// most of its time on such blocks. With SUN_PER_PIXEL, their quads are too wide for that to do for shadows.

#define UPRIGHT  // which way a block lies does not show at this size
#define BEYOND_NEAR_MAP

#include "lighting.glsl"  // first, for the order of the samplers; see near_map.glsl

#include "albedo.glsl"
#include "far_lamps.glsl"
#include "material.glsl"
#include "quad.glsl"
#include "wet.glsl"

out vec3 shade;  // not noperspective: Mesa then gives black pixels on clipped quads
#ifdef SUN_PER_PIXEL
out vec3 gain_in_sun;
out vec3 in_sun_map;
flat out float sun_map_level;
#endif

void main() {
    Corner corner = current_corner();
    vec4 levels = levels_at(corner);
    int kind = quad_kind(corner.quad);
    Material material = material_at(kind, quad_index(corner.quad), corner.position, corner.normal, exposure_at(corner, levels));
    levels = levels_on_streets(corner, levels, material);
    Lighting lighting = lighting_on(kind, corner.position, shading_normal(corner), levels, openness_at(corner));
    vec3 albedo = albedo_of(material.mean, material.recolouring, material.snow, 0.0) * wet_darkening(material.wet);
    float range = length(corner.position);
    float haziness = haziness_at(corner.position, lighting.outdoors);
    float haze = haze_amount(range, haziness);
    vec3 air = sky_gradient(corner.position / range);
    shade = encode_light(mix(albedo * (lighting.ambient + lighting.direct), air, haze));
#ifdef SUN_PER_PIXEL
    gain_in_sun = shade;
    shade = encode_light(mix(albedo * lighting.ambient, air, haze));
    gain_in_sun -= shade;
    float half_side = 0.5 * corner.cube.w;
    vec3 furthest = abs(corner.cube.xyz + half_side - eye) + half_side;
    sun_map_level = max(floor(far_level_at(max(furthest.x, furthest.z))), 1.0);
    in_sun_map = sun_map_place(corner.position, corner.normal, sun_map_level).xyw;
#endif
    gl_Position = project_without_cracks(corner);
}
