// What the clouds look like. The thicker a cloud is, the higher it piles.

#include "cloud_cover.glsl"

// One slice of the clouds at a `height` from 0 to 1: its light, and in alpha how thick it is there. `detail` is added to the noise.
vec4 cloud_slice(vec3 ray, float height, float bulge, vec2 detail) {
    vec2 cloud = textureLod(noise, cloud_place(vec2(0), ray, height), 0.0).rg + detail;
    float thickness = max(cloud.r - cloud_threshold() - bulge, 0.0);
    float dimming = thickness * (1.0 - 0.8 * cloud_cover);  // a closed sky would otherwise be one flat grey
    float lit = 0.35 + 0.8 * height - 1.3 * (cloud.g - 0.5) * sun_direction.x;
    lit = clamp(lit, 0.0, 1.0) / (1.0 + 9.0 * dimming + 90.0 * dimming * dimming);
    float forward = max(dot(ray, sun_direction), 0.0);
    forward *= forward * forward * (1.0 - 0.7 * cloud_cover);
    return vec4(mix(cloud_shade, cloud_light * (1.0 + 0.8 * forward * forward), lit), smoothstep(0.0, 0.09, thickness));
}

float cloud_fade(vec3 ray) {
    return has_sun * smoothstep(0.01, 0.22, ray.y);
}

// The clouds' light from one slice, and in alpha how much they hide.
vec4 flat_clouds(vec3 ray) {
    vec4 slice = cloud_slice(ray, 0.7, 0.02, vec2(0));
    return vec4(slice.rgb, 1) * (0.95 * slice.a * cloud_fade(ray));
}

// The clouds from several slices, which makes them round. `jitter`, from 0 to 1, blurs the steps between slices.
vec4 round_clouds(vec3 ray, float jitter) {
    // Finer noise frays the edges and lights the billows. Towards the horizon it would only flicker.
    vec2 billows = textureLod(noise, 7.0 * cloud_place(vec2(0), normalize(ray * vec3(1, 0.8, 1)), 0.5), 0.0).rg - 0.5;
    vec2 detail = billows * vec2(0.15, 0.4) * smoothstep(0.02, 0.15, ray.y);
    vec4 sum = vec4(0);
    for (int layer = 0; layer < CLOUD_LAYERS; ++layer) {
        float height = (float(layer) + jitter) / float(CLOUD_LAYERS);
        vec4 slice = cloud_slice(ray, height, 0.17 * height * height + 0.1 * max(0.3 - height, 0.0), detail);
        sum += vec4(slice.rgb, 1) * ((1.0 - sum.a) * slice.a * min(4.2 / float(CLOUD_LAYERS), 1.0));
    }
    return sum * cloud_fade(ray);
}
