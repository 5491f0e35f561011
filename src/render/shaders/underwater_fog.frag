// Tints the picture by the water between an eye under water and what the eye sees.

#include "filter.glsl"
#include "water.glsl"

uniform sampler2D surface_depth;
uniform vec3 light_at_eye;

in vec2 uv;

void main() {
    vec3 position = position_at(uv, texture(surface_depth, uv).r);
    float range = length(position);
    float fraction = min(range / min(view_distance, 96.0), 1.0);
    vec3 share = water_transmittance(1.5 + 0.45 * range) * (1.0 - fraction * fraction);
    vec3 fog = deep_water_colour(light_at_eye) * (1.9 + 1.3 * position.y / range) * vec3(1.4, 1.3, 1);
    vec3 kept = encode_transmittance(share);
    write_filter(kept, encode_light(fog) * (1.0 - kept));
}
