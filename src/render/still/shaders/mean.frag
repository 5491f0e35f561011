// Adds bounced light to a sample of a still, and the sample to the mean of those before it.

#include "panorama.glsl"
#include "sample_view.glsl"
#include "surroundings.glsl"

uniform sampler2D source;  // the mean so far
uniform sampler2D bounced;

in vec2 uv;

out vec4 colour;

// A ray that meets a surface takes this share of the ambient light away. Corner shading has taken some already.
const float ambient_replaced = 0.65;

// The mean of the rays of those neighbours that lie in the same plane.
vec4 gather_bounce(ivec2 pixel, vec3 position, vec3 normal) {
    float tolerance = 0.02 + footprint_at(position);
    vec4 sum = vec4(0);
    float weights = 1e-3;
    for (int tap = 0; tap < 9; ++tap) {
        ivec2 texel = within_view(pixel + 2 * ivec2(tap % 3 - 1, tap / 3 - 1)) / 2;
        float weight = 1.0 - smoothstep(0.5, 1.0, abs(dot(surface_at(2 * texel) - position, normal)) / tolerance);
        sum += weight * texelFetch(bounced, texel, 0);
        weights += weight;
    }
    return sum / weights;
}

vec3 light_at(ivec2 pixel) {
    vec4 drawn = texelFetch(backdrop_colour, pixel, 0);
    if (drawn.a >= 0.0 || under_water > 0.0) {
        return drawn.rgb;
    }
    vec3 position = surface_at(pixel);
    vec3 normal = normal_at(pixel, position);
    vec3 albedo = unpack_albedo(drawn.a);
    vec3 ambient = min(drawn.rgb, albedo * mix(ground_light, sky_light, 0.6 + 0.4 * normal.y));
    vec4 bounce = gather_bounce(pixel, position, normal);
    return drawn.rgb + albedo * bounce.rgb - ambient_replaced * bounce.a * ambient;
}

void main() {
#ifdef PANORAMA
    vec4 clip = to_clip * vec4(panorama_ray(uv), 0);
    ivec2 pixel = within_view(ivec2((clip.xy / clip.w + 1.0) / pixel_size));
#else
    ivec2 pixel = ivec2(gl_FragCoord.xy) + int(tile_margin);
#endif
    vec3 light = light_at(pixel);
    vec3 mean = sample_number == 0 ? vec3(0) : texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb;
    bool is_number = all(lessThan(abs(light), vec3(1e5)));  // one bad sample would stay for good
    colour = vec4(is_number ? mean + (light - mean) / float(sample_number + 1) : mean, 1);
}
