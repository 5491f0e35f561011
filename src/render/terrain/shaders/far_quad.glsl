// The distant quads that are not faces of boxes: slopes, and the crowns of trees. See mesh/far/far_forms.h.
// A crown needs CROWNS or CASTER, with which `towards_light` must be defined.

// Returns the height of a corner above the bottom of its brick. A slope must grow along itself, or cracks would open.
float lift_far(inout Corner corner, bool is_wall) {
    int shift = 5 * (corner.u + 2 * corner.v);
    vec2 own_and_opposite = vec2(ivec2(quad_far_lifts(corner.quad)) >> ivec2(shift, 15 - shift) & 31) - 16.0;
    float bottom = float(quad_far_bottom(corner.quad));
    bool is_sloped = quad_far_is_sloped(corner.quad) == 1;
    corner.outwards.y += is_sloped && !is_wall ? 0.25 * (own_and_opposite.x - own_and_opposite.y) : 0.0;
    return is_sloped ? clamp(bottom + own_and_opposite.x * corner.cube.w / 64.0, 0.0, corner.cube.w)
                     : bottom + float(is_wall ? corner.v * quad_far_rise(corner.quad) : 0);
}

// `place` is the corner's place in its brick. A canopy has light crowns and dark gaps, which are blended between
// corners and so cannot flicker.
void shade_far(inout Corner corner, vec3 place) {
    vec3 lean = vec3(quad_far_lean_x(corner.quad), quad_far_lean_y(corner.quad), quad_far_lean_z(corner.quad));
    corner.slant = normalize(corner.normal + lean / 31.0 - 1.0);
    corner.darkness = float(quad_far_darkness(corner.quad));
    if (quad_kind(corner.quad) == kind_foliage && corner.cube.w > 32.0) {
        corner.darkness += 3.6 * random_at(ivec2(place.xz * (16.0 / corner.cube.w)) & 15) - 1.0;
    }
    // The low wall of a step has the paint of the ground above it.
    corner.normal = corner.slant.y > 0.55 ? vec3(0, 1, 0) : corner.normal;
}

#if defined(CROWNS) || defined(CASTER)
// Turns the quad to the eye, and lays it down as the eye looks from further above. It is shaded as if it were round.
void place_crown(inout Corner corner) {
    ivec2 middle = 8 * ivec2(quad_x(corner.quad), quad_z(corner.quad)) + ivec2(quad_crown_x(corner.quad), quad_crown_z(corner.quad));
    float unit = corner.cube.w / 128.0;
    vec3 foot = corner.cube.xyz + vec3(float(middle.x) * unit, quad_far_bottom(corner.quad), float(middle.y) * unit) - eye;
    vec2 radii = vec2(quad_crown_low_radius(corner.quad), quad_crown_high_radius(corner.quad)) * unit;
#ifdef CASTER
    vec3 back = towards_light;
    foot -= 1.5 * max(radii.x, radii.y) * back;  // so that the crown does not shade itself
#else
    vec3 back = -ray_to(foot);
#endif
    float steepness = max(back.y, 0.0);
    radii.y = mix(radii.y, max(radii.y, 0.6 * radii.x), steepness * steepness * steepness);  // no tip shows from above
    vec3 front = normalize(vec3(back.x, 0, back.z + 1e-6));
    vec3 sideways = vec3(front.z, 0, -front.x) * float(2 * corner.u - 1);
    corner.along = vec2(corner.u, corner.v) * vec2(2.0 * radii.x, float(quad_crown_rise(corner.quad)) * unit);
    corner.position = foot + (corner.v == 0 ? radii.x : radii.y) * sideways + vec3(0, corner.along.y, 0) +
                      float(1 - 2 * corner.v) * radii.x * steepness * front;
    corner.outwards = vec3(0);

    float depth = float(quad_far_darkness(corner.quad) + 1 - corner.v);  // below the top of the tree, from 0 to 2
    corner.slant = normalize(0.8 * sideways + 0.5 * front + vec3(0, 0.95 - 0.55 * depth, 0));
    corner.darkness = 0.9 * depth + 1.5 * random_at(middle) - 0.6;
}
#endif
