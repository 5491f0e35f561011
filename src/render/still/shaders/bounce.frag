// The light that surfaces get from each other, for one pixel in four. Alpha is the share of the rays that met a surface.
// Each texel of a square of 3 x 3 sends its rays another way, and mean.frag gathers such a square.

#include "sample_view.glsl"
#include "surroundings.glsl"

out vec4 colour;

const int rays = 2;
const int ray_steps = 10;

// Lamps light their surroundings already, and would only add sparks.
const float brightest_bounce = 2.0;

// Directions around a normal are the more frequent the more light they bring.
vec3 cosine_ray(vec3 normal, vec2 random) {
    float height = 1.0 - 2.0 * random.x;
    vec3 on_sphere = vec3(sqrt(1.0 - height * height) * vec2(cos(6.2832 * random.y), sin(6.2832 * random.y)), height);
    return normalize(1.001 * normal + on_sphere);
}

vec4 light_along(vec3 position, vec3 normal, vec3 random) {
    float footprint = footprint_at(position);
    float first = (0.12 + 2.0 * footprint) * (1.0 + random.z);
    float last = (24.0 + 100.0 * footprint) * (1.0 + random.z);
    Hit hit = trace_surroundings(position + normal * (0.02 + footprint), cosine_ray(normal, random.xy), first, last, ray_steps, 3, 6.0);

    // A surface cannot light itself, though coarse texels may stand out of it.
    float height = dot(hit.surface - position, normal);
    if (!hit.is_found || height < footprint + 0.03 * distance(hit.surface, position)) {
        return vec4(0);
    }
    float peak = max(max(hit.light.r, hit.light.g), max(hit.light.b, brightest_bounce));
    return vec4(hit.light * (brightest_bounce / peak), 1);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 pixel = within_view(2 * texel);
    colour = vec4(0);
    if (texelFetch(backdrop_colour, pixel, 0).a >= 0.0) {
        return;
    }
    vec3 position = surface_at(pixel);
    vec3 normal = normal_at(pixel, position);
    for (int ray = 0; ray < rays; ++ray) {
        // The steps are those of Roberts' sequence for three dimensions, as fractions of 2^32.
        uint number = uint((sample_number * rays + ray) * 9 + texel.x % 3 + 3 * (texel.y % 3));
        vec3 random = vec3(number * uvec3(0xd1b54a33u, 0xabc98389u, 0x8cb92ba7u) >> 8) / 16777216.0;
        colour += light_along(position, normal, random) / float(rays);
    }
}
