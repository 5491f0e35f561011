// Paints the moon and the stars of night.vert.

#include "water.glsl"

in vec2 offset;
flat in vec4 light_and_is_moon;

out vec4 colour;

void main() {
    float radius = length(offset);
    float glow = max(1.0 - radius, 0.0);
    float seas = smoothstep(0.42, 0.6, texture(noise, 0.3 + 0.45 * offset).r);
    vec2 on_disc = offset / 0.21;
    float facing_sun = on_disc.x * sin(moon_age) + sqrt(max(1.0 - dot(on_disc, on_disc), 0.01)) * cos(moon_age);
    float disc = (1.0 - smoothstep(0.2, 0.215, radius)) * mix(0.006, 1.0, smoothstep(-0.06, 0.1, facing_sun));
    float moon = disc * (1.9 - 1.1 * seas) + 0.05 * (1.0 + cos(moon_age)) * glow * glow * glow * glow;
    vec3 light = light_and_is_moon.rgb * mix(glow, moon, light_and_is_moon.a);
#ifdef FAST
    light = tone_map(light) * min(8.0 * sqrt(light), 1.0) * 0.8;  // the result is added to encoded light
#endif
    colour = vec4(light, 0);
}
