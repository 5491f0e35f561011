#include "relief.glsl"

layout(location = 0) in vec3 root;
layout(location = 1) in vec3 offset;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec4 paint;

out vec3 tree_colour;

void main() {
    vec3 foot = origin + root;
    vec3 position = foot + offset * tree_growth(foot);
    float snow = clamp((foot.y - snow_line) / 10.0, 0.0, 1.0) * smoothstep(0.0, 0.8, normal.y);
    vec3 albedo = mix(in_season(paint, patchiness(wrapped_eye.xz + foot.xz)), vec3(0.9, 0.92, 0.96), 0.8 * snow);
    vec4 haze = haze_at(position);
    tree_colour = mix(albedo * light_on(normal), haze.rgb, haze.a);
    gl_Position = to_clip * vec4(position, 1);
}
