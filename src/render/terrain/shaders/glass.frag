// The clear part of glass. It filters what is behind it, which gives the same in any order, and adds a faint sheen.
// With SUBMERGED it lies behind the water's surface, and fades with the water in between.

#include "fading.glsl"
#include "filter.glsl"
#include "haze.glsl"
#include "water.glsl"

uniform sampler2D backdrop_depth;
uniform sampler2D surface_depth;

in vec3 position;
centroid in vec3 ambient;
centroid in vec3 direct;
centroid in float sky_level;
flat in vec3 facing;
flat in vec3 paint;

// The share of a pane that its frame takes, once the frame is too thin to be drawn. Distant terrain never draws it.
float thin_frame_share() {
    const float share = 0.2;
#ifdef FAR
    return share;
#else
    return share * smoothstep(0.12, 0.3, max(length(dFdx(position)), length(dFdy(position))));
#endif
}

void main() {
    float frame = thin_frame_share();
    vec3 tint = paint / max(max(paint.r, paint.g), max(paint.b, 1e-6));
    tint *= tint;
    float saturation = 1.0 - min(min(tint.r, tint.g), tint.b);

    vec3 view_ray = ray_to(position);
    float grazing = 1.0 - abs(dot(view_ray, facing));
    float fresnel = 0.02 + 0.3 * grazing * grazing * grazing * grazing;
    vec3 sheen = fresnel * sky_level * sky_level * sky_gradient(reflect(view_ray, facing)) +
                 0.09 * saturation * tint * (ambient + direct);
    sheen = mix(sheen, paint * paint * (ambient + direct), 0.5 * frame);
    vec3 strength = vec3(1.0 - haze_amount(length(position), haziness_at(position, sky_level)));
#ifdef SUBMERGED
    vec2 uv = 0.5 * gl_FragCoord.xy * pixel_size;
    if (gl_FragCoord.z > textureLod(backdrop_depth, uv, 0.0).r - 1e-7) {
        discard;
    }
    vec3 surface = position_at(uv, textureLod(surface_depth, uv, 0.0).r);
    vec3 share = water_transmittance(0.6 * (range_to(position) - range_to(surface)));
    strength *= mix(share, vec3(1), under_water) * (1.0 - 0.6 * grazing * grazing);
#endif
#ifdef FAST
    sheen *= 1.6;  // adding to encoded light counts for less
#endif
    write_filter(encode_transmittance(mix(vec3(1), tint * (0.95 - fresnel) * (1.0 - frame), strength)), sheen * strength);
    fade_out();
}
