// The view that was drawn for a sample of a still.

#include "packed_albedo.glsl"

uniform sampler2D backdrop_colour;
uniform sampler2D backdrop_depth;
uniform int sample_number;
uniform int normal_spread;  // in pixels

ivec2 within_view(ivec2 pixel) {
    return clamp(pixel, ivec2(0), textureSize(backdrop_depth, 0) - 1);
}

vec3 surface_at(ivec2 pixel) {
    return position_at(0.5 * (vec2(pixel) + 0.5) * pixel_size, texelFetch(backdrop_depth, within_view(pixel), 0).r);
}

// The way along a pixel's surface to a neighbour. It is taken on the side where the surface is nearer.
vec3 tangent_at(ivec2 pixel, vec3 position, ivec2 way) {
    vec3 forward = surface_at(pixel + way) - position;
    vec3 backward = position - surface_at(pixel - way);
    return dot(forward, forward) < dot(backward, backward) ? forward : backward;
}

vec3 normal_at(ivec2 pixel, vec3 position) {
    vec3 across = cross(tangent_at(pixel, position, ivec2(normal_spread, 0)), tangent_at(pixel, position, ivec2(0, normal_spread)));
    return across * inversesqrt(max(dot(across, across), 1e-36));
}
