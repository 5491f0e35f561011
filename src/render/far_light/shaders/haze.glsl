// What the air does to the light of a surface.

#include "far_light.glsl"

#ifdef FAR_LIGHT
// The air thins with height, and the mist much faster.
const vec2 thinning_heights = vec2(1300, 110);

// The mean density of the air between the eye and a point, for each block.
float air_density_to(vec3 position) {
    vec2 at_eye = max(-valley_floor, -40.0) / thinning_heights;
    vec2 at_point = max(position.y - valley_floor, -40.0) / thinning_heights;
    vec2 rise = abs(at_point - at_eye);

    // These are close to e^low, and to the square of rise / (1 - e^-rise).
    vec2 low = min(at_eye, at_point);
    vec2 thinning = 1.0 + low * (1.0 + low * (0.4 + 0.3 * low));
    vec2 spread = 1.0 + rise * (0.7 + 0.85 * rise);
    return dot(air_densities, inversesqrt(thinning * thinning * spread));
}

// What `haze_amount` needs to know of a vertex. `outdoors` is 0 where no sky lights the air, as in a cave; but a cave's
// mouth that is seen from afar lies behind the open air.
float haziness_at(vec3 position, float outdoors) {
    return air_density_to(position) * max(outdoors, eye_outdoors * clamp(length(position) / 48.0 - 0.3, 0.0, 1.0));
}

float thin_haze(float range, float haziness) {
    float depth = range * haziness;
    return 1.0 - 1.0 / (1.0 + depth * (1.0 + 0.5 * depth));
}
#else
#define haziness_at(position, outdoors) (outdoors)

float thin_haze(float range, float outdoors) {
    float reach = min(range / view_distance, 1.0);
    return outdoors * max(near_haze * max(reach, min(range / 384.0, 1.0)) + 0.13 * reach * reach,
                          has_sun * 0.8 * range / (range + 14000.0));
}
#endif

// How much of a surface the air hides.
float haze_amount(float range, float haziness) {
    return mix(thin_haze(range, haziness), 1.0, edge_fade(range));
}

// With FAST, only the meshes that have wide quads find their haze for each pixel.
#if defined(NEAR_MAP) && !defined(SUN_PER_PIXEL)
#define HAZE_PER_VERTEX
#endif

// The share of the air's light that comes straight from the sun.
vec3 sunlit_share_of_air() {
    return vec3(0.82, 0.72, 0.54) * min(light_colour.r, 1.0);
}

// The light shafts have 4 x 4 slices, whose ranges grow with this power of their numbers.
const float shaft_spacing = 2.5;

#if defined(FAR_LIGHT) && !defined(FAST) && !defined(PARALLEL) && !defined(DRAWS_SHAFTS)
#define LIGHT_SHAFTS
uniform sampler2D light_shafts;  // see light_shafts.frag

float shaft_slice(vec2 uv, float slice) {
    float row = floor(slice / 4.0);
    return textureLod(light_shafts, (uv + vec2(slice - 4.0 * row, row)) / 4.0, 0.0).r;
}

// The share of its light that the haze in front of a point loses to shadows.
vec3 shaded_haze(vec3 position) {
    vec4 clip = to_clip * vec4(position, 1);
    vec2 margin = 2.0 / vec2(textureSize(light_shafts, 0));
    vec2 uv = mix(margin, 1.0 - margin, clamp(0.5 + 0.5 * clip.xy / max(clip.w, 1e-3), 0.0, 1.0));
    float slice = min(15.0 * pow(length(position) / view_distance, 1.0 / shaft_spacing), 14.999);
    return sunlit_share_of_air() * mix(shaft_slice(uv, floor(slice)), shaft_slice(uv, floor(slice) + 1.0), fract(slice));
}
#endif

// The colour of the haze in front of a point. At the edge of the view it is the sky's.
vec3 air_before(vec3 position, float haziness) {
    float range = length(position);
    vec3 air = sky_gradient(position / range);
#ifdef LIGHT_SHAFTS
    air *= 1.0 - shaded_haze(position) * (thin_haze(range, haziness) / max(haze_amount(range, haziness), 1e-6));
#endif
    return air;
}

// A surface's light as the eye gets it.
vec3 through_haze(vec3 light, vec3 air, vec3 position, float haziness) {
    return mix(light, air, mix(thin_haze(max(range_to(position), 0.0), haziness), 1.0, edge_fade(length(position))));
}

vec3 apply_haze(vec3 light, vec3 position, float outdoors) {
    float haziness = haziness_at(position, outdoors);
    return through_haze(light, air_before(position, haziness), position, haziness);
}
