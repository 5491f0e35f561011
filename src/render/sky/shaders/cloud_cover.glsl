// Where the clouds are. They hang at a fixed height above the eye, behind all terrain.

#include "patterns.glsl"
#include "water.glsl"

// The place in the noise texture that lies in a direction from a point. `height` is from 0 to 1.
vec2 cloud_place(vec2 from, vec3 ray, float height) {
    vec2 outwards = ray.xz * (0.085 * (0.92 + 0.16 * height) / (max(ray.y, 0.0) + 0.11));
    return cloud_drift + from / 8192.0 + outwards;
}

// Where the noise is above this, there is cloud.
float cloud_threshold() {
    return 0.55 - 0.4 * cloud_cover;
}

// The share of the direct light that the clouds let through to a point. Their shadows are paler near the eye, where
// they would only dim the whole picture.
float cloud_visibility(vec3 position, float above_valley) {
    vec2 from = position.xz - above_valley * cloud_slant;
#ifdef FAST
    // On a software renderer a texture costs too much, so the shadows only have the size and the drift of the clouds.
    vec2 place = cloud_drift + from / 8192.0;
    vec2 waves = abs(fract(place * vec2(6, 5) + 1.3 * abs(fract(place.yx * vec2(7, 4)) - 0.5)) - 0.5);
    float thickness = 0.8 - 0.75 * length(waves) - cloud_threshold();
#else
    float thickness = textureLod(noise, cloud_place(from, light_direction, 0.5), 0.0).r - cloud_threshold();
#endif
    return 1.0 - smoothstep(0.02, 0.11, thickness) * min(0.2 + length(position) / 900.0, 0.75);
}
