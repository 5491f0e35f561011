// Clouds hang at a fixed height above the eye, behind all terrain. The thicker one is, the higher it piles.

#include "water.glsl"

// Their light, and in alpha how much they hide. The more `layers`, the rounder they are.
vec4 clouds_towards(vec3 way, int layers) {
    vec2 drift = wrapped_eye.xz / 8192.0 + seconds * vec2(1, 0) / 3600.0;
    vec2 outwards = way.xz / (max(way.y, 0.0) + 0.11) * 0.085;
    float forward = max(dot(way, sun_direction), 0.0);
    forward *= forward * forward;
#ifdef IS_PER_PIXEL
    float jitter = layers == 1 ? 0.5 : fract(52.983 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.005837))));
#else
    float jitter = 0.5;
#endif
    vec4 sum = vec4(0);
    for (int layer = 0; layer < layers; ++layer) {
        float height = (float(layer) + jitter) / float(layers);
        vec2 cloud = textureLod(noise, drift + outwards * (0.92 + 0.16 * height), 0.0).rg;
        float bulge = layers == 1 ? 0.02 : 0.17 * height * height + 0.03 * max(0.3 - height, 0.0) / 0.3;
        float thickness = cloud.r - 0.55 - bulge;
        float density = smoothstep(0.0, 0.09, thickness) * (layers == 1 ? 0.95 : 4.2 / float(layers));
        float lit = 0.55 + 0.75 * height - 3.4 * max(thickness, 0.0) - 1.3 * (cloud.g - 0.5) * sun_direction.x;
        vec3 light = mix(cloud_shade, cloud_light * (1.0 + 0.8 * forward * forward), clamp(lit, 0.0, 1.0));
        sum += (1.0 - sum.a) * min(density, 1.0) * vec4(light, 1);
    }
    return sum * has_sun * smoothstep(0.01, 0.22, way.y);
}
