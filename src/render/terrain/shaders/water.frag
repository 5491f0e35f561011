// The surface of water. It does not blend: it samples the picture behind it, whose depth gives the water's thickness.
// It takes FLAT_UNIFORMS.

#include "clouds.glsl"
#include "fading.glsl"
#include "haze.glsl"
#include "sunlight.glsl"
#include "surroundings.glsl"
#include "water.glsl"

uniform sampler2D backdrop_colour;
uniform sampler2D backdrop_depth;

in vec3 position;
centroid in vec3 ambient;
centroid in vec3 direct;
centroid in float sky_level;
centroid in vec4 air;
flat in vec3 facing;

out vec4 colour;

vec3 backdrop_at(vec2 uv) {
    return position_at(uv, textureLod(backdrop_depth, uv, 0.0).r);
}

#ifdef STILL
#define screen_space_reflection(ray) mirrored_surroundings(position, ray)
#elif defined(REFLECTION_STEPS)
// Follows a ray across the picture until the ray passes behind something. Alpha is the confidence in the hit.
vec4 screen_space_reflection(vec3 ray) {
    float near = 0.0;
    float far = 0.3 + 0.004 * length(position);
    float growth = pow(view_distance / far, 1.0 / float(REFLECTION_STEPS - 6));
    vec4 found = vec4(0);
    bool is_closing_in = false;
    for (int taken = 0; taken < REFLECTION_STEPS; ++taken) {
        float along = is_closing_in ? 0.5 * (near + far) : far;
        vec3 point = position + along * ray;
        vec4 clip = to_clip * vec4(point, 1);
        vec2 uv = 0.5 + 0.5 * clip.xy / clip.w;
        vec2 rim = min(uv, 1.0 - uv) + vec2(0.08, 0);  // just off the sides, the picture's edge stands in
        if (clip.w <= 0.0 || min(rim.x, rim.y) < 0.0) {
            break;
        }
        float scenery = length(backdrop_at(uv));
        float behind = length(point) - scenery;
        if (scenery < view_distance && behind > 0.0 && behind < 2.0 + 0.6 * along) {
            found = vec4(uv, 0, smoothstep(0.0, 0.04, min(rim.x, rim.y)));
            far = along;
            is_closing_in = true;
        } else {
            near = along;
            far *= is_closing_in ? 1.0 : growth;
        }
    }
    return vec4(textureLod(backdrop_colour, found.xy, 0.0).rgb, found.a);
}
#endif

vec3 reflection(vec3 ray) {
    vec3 seen = sky_gradient(ray);
#ifdef REFLECTION_STEPS
    vec4 clouds = flat_clouds(ray);
    seen = seen * (1.0 - clouds.a) + clouds.rgb;
#endif
    seen = mix(0.3 * ambient, seen, sky_level * sky_level);
#ifdef REFLECTION_STEPS
    vec4 scenery = screen_space_reflection(ray);
    seen = mix(seen, scenery.rgb, scenery.a);
#endif
    return seen;
}

vec3 from_above(vec2 uv, vec3 view_ray, vec3 normal) {
    float range = range_to(position);
#ifdef FAST
    vec3 bed = position * (gl_FragCoord.w * along_at(textureLod(backdrop_depth, uv, 0.0).r));  // on the same line of sight
#else
    vec3 bed = backdrop_at(uv);

    // Ripples bend the way to the bed, unless that would pick up something in front of the water.
    vec2 bend = (normal - facing).xz * min(range_to(bed) - range, 2.0);
#ifdef STILL
    vec2 bent = uv + bend_in_tile(bend, position);
#else
    vec2 bent = uv + bend / (4.0 + range);
#endif
    vec3 bent_bed = backdrop_at(bent);
    if (range_to(bent_bed) > range) {
        uv = bent;
        bed = bent_bed;
    }
#endif
    // Light goes down to the bed, and then back to the eye. Behind a fall or the wall of a tank lies mostly air.
    float blocks = 0.8 + 0.6 * (range_to(bed) - range) + 0.8 * max(position.y - bed.y, 0.0);
    vec3 share = water_transmittance(facing.y > 0.0 ? blocks : min(blocks, 5.0));
#ifdef FAST
    vec3 sunlight = direct;
#else
    vec3 sunlight = direct * sunlight_at(position, facing);
#endif
    vec3 beneath = mix(deep_water_colour(ambient + sunlight), decode_light(textureLod(backdrop_colour, uv, 0.0).rgb), share);

    vec3 bounced = reflect(view_ray, normal);
    bounced.y = abs(bounced.y);
    float grazing = 1.0 - abs(dot(view_ray, normal));
    float fresnel = 0.025 + 0.8 * grazing * grazing * grazing * grazing;
    float glint = max(1.0 - 160.0 * (1.0 - dot(bounced, light_direction)), 0.0);
    vec3 sparkle = has_sun * sunlight * glint * glint * glint * 9.0 / (0.15 + light_direction.y);
    vec3 light = mix(beneath, reflection(bounced), fresnel) + sparkle * (0.15 + fresnel);
#ifdef FAST
    return through_haze(light, air.rgb, position, air.a);
#else
    return apply_haze(light, position, sky_level);
#endif
}

// The sky shows overhead; further out, the surface mirrors the depths.
vec3 from_below(vec2 uv, vec3 view_ray, vec3 normal) {
    vec3 above = decode_light(textureLod(backdrop_colour, uv + 0.2 * normal.xz, 0.0).rgb);
    float window = smoothstep(0.25, 0.7, dot(view_ray, normal) + 1.5 * normal.x);
    return mix(2.5 * deep_water_colour(ambient + direct), above + 0.2 * (ambient + direct), 0.15 + 0.85 * window);
}

void main() {
    vec3 normal = facing;
    vec2 slope = ripples_at(position) * mix(0.26, 0.07, min(length(position) / 120.0, 1.0));
    normal = normalize(normal + slope.x * abs(normal.yzx) + slope.y * abs(normal.zxy));
    vec2 uv = 0.5 * gl_FragCoord.xy * pixel_size;
#ifdef FROM_BELOW
    if (facing.y <= 0.0) {
        discard;  // the walls of a tank
    }
    colour = vec4(encode_light(from_below(uv, normalize(position), normal)), 1);
#else
    colour = vec4(encode_light(from_above(uv, ray_to(position), normal)), 1);
#endif
    fade_out();
}
