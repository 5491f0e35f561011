// The vertices of textured blocks. With CUT_OUT, they are those of near leaves, plants and the frames of glass.

#include "lighting.glsl"  // first, for the order of the samplers; see near_map.glsl

#include "far_lamps.glsl"
#include "quad.glsl"
#include "surface.glsl"

#ifdef CUT_OUT
out float is_closed;  // added to the texture's coverage
#endif

// Turns a side of a plant's cell into a diagonal, a little off centre, whose top sways.
void make_plant(inout Corner corner) {
    ivec3 cell = ivec3(quad_x(corner.quad), quad_y(corner.quad), quad_z(corner.quad));
    vec3 random = fract(random_at(ivec2(cell.x + 32 * cell.y, cell.z)) * vec3(1, 37, 911));
    vec2 stature = stature_of_plant(quad_index(corner.quad));
    float up = float(corner.v) * stature.x * stature.y;
    float across = 0.84 * stature.x * (float(corner.u) - 0.5);
    vec2 foot = 0.5 + 0.36 * (random.xy - 0.5) + across * vec2(1, corner.normal.x > 0.0 ? 1 : -1);
    corner.position = corner.cube.xyz + vec3(cell) + vec3(foot.x, up * (0.72 + 0.28 * random.z), foot.y) - eye;
    float gust = sin(1.8 * seconds + 6.2832 * dot(wrapped_eye.xz + corner.position.xz, vec2(614, 410) / 8192.0));
    corner.position.xz += up * gust * vec2(0.07, 0.04);
    corner.along = mix(vec2(0.01), vec2(0.99), corner.along * vec2(1, stature.y));  // so that the far edge of the texture does not wrap in
    corner.normal = vec3(0, 1, 0);
}

void main() {
    Corner corner = current_corner();
    int kind = quad_kind(corner.quad);
    vec4 levels = levels_at(corner);
    float openness = openness_at(corner);
#ifdef CUT_OUT
    if (kind == kind_plant) {
        make_plant(corner);
        openness = 0.7 + 0.35 * float(corner.v);
    }
#endif
    Material material = material_at(kind, quad_index(corner.quad), corner.position, corner.normal, exposure_at(corner, levels));
    levels = levels_on_streets(corner, levels, material);
    vec3 top = top_of(kind, quad_index(corner.quad));
    bool lies_along = abs(corner.normal.x) > 0.5 ? top.z != 0.0 : top.x != 0.0;  // the top points along the quad's width
    vec2 along = (lies_along ? corner.along.yx : corner.along) * vec2(1, top.x + top.y + top.z);
    write_outputs(corner.position, corner.normal, along, material, lighting_on(kind, corner.position, shading_normal(corner), levels, openness));
#ifdef SHADOW_TAPS
    normal_and_is_submerged.w = float(quad_is_wet(corner.quad));
#endif
#ifdef CUT_OUT
    // Leaves close their gaps before the distance from which they are drawn whole.
    is_closed = kind == kind_foliage ? smoothstep(0.6, 1.0, length(corner.position) / float(LEAF_REACH)) : 0.0;
    is_closed -= kind == kind_plant ? smoothstep(0.7, 1.0, length(corner.position) / float(PLANT_REACH)) : 0.0;
#endif
    gl_Position = project_without_cracks(corner);
}
