// What the vertex shaders of the relief share. Heights are relative to the eye, as positions are.

#include "patterns.glsl"

uniform vec3 origin;       // of the patch
uniform vec3 centre;       // of the orbit
uniform float tree_reach;  // from the centre
uniform float water_line;
uniform float water_rise;  // how far the water line is above the recipe's sea level

// The relief is shaded in the screen's own encoding, in which its colours were chosen.
vec3 light_on(vec3 normal) {
    float sun = max(dot(normal, light_direction), 0.0);
    vec3 ambient = mix(0.85 * ground_light, 0.5 * sky_light, 0.5 + 0.5 * normal.y);
    return sqrt(ambient + 0.96 * light_colour * sun * (0.55 + 0.6 * sun));
}

// The colour of the air in front of a point, and how much the air hides: everything, where the patches end.
vec4 haze_at(vec3 position) {
    float fraction = min(distance(position.xz, centre.xz) / view_distance, 1.0);
    float thin = 0.3 * smoothstep(0.15, 0.9, length(position) / view_distance);
    return vec4(tone_map(sky_gradient(normalize(position))), mix(thin, 1.0, smoothstep(0.3, 1.0, fraction)));
}

// Trees shrink away before the patches that have no trees, and a flood takes them.
float tree_growth(vec3 position) {
    float growth = clamp(5.0 - 5.0 * distance(position.xz, centre.xz) / max(tree_reach, 1e-3), 0.0, 1.0);
    return water_rise > 0.0 && position.y < water_line ? 0.0 : growth;
}

// A block's colour in the present season. `paint` has its nature in alpha, and `patches` is from 0 to 1.
vec3 in_season(vec4 paint, float patches) {
    int first = 2 * int(paint.a);
    vec4 recolouring = mix(recolourings[first], recolourings[first + 1], patches);
    vec3 albedo = paint.rgb * paint.rgb;
    return sqrt(albedo * recolouring.a + albedo.g * recolouring.rgb);
}
