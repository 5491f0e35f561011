// Drops of rain, or with SNOW flakes, in a box that repeats through the world. None falls past the cover of its column,
// where a drop of rain leaves a splash.

#include "far_light.glsl"
#include "patterns.glsl"

out vec2 offset;  // from -1 to 1
flat out vec4 light_and_opacity;

// The speeds are whole numbers of boxes in the period of `seconds`, so nothing jumps when that wraps.
const float box = 32.0;
#ifdef SNOW
const vec3 velocity = vec3(45, -190, 20) * box / 3600.0;
#else
const vec3 velocity = vec3(130, -1500, 60) * box / 3600.0;
#endif

void main() {
    int drop = gl_VertexID / 6;
    int vertex = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
    offset = 2.0 * vec2(vertex & 1, vertex >> 1) - 1.0;
    vec4 random = vec4(random_at(ivec2(drop, 1)), random_at(ivec2(drop, 2)), random_at(ivec2(drop, 3)), random_at(ivec2(drop, 4)));

    // Every other drop is in a box of half the size, since the near ones show most.
    float side = drop % 2 == 0 ? box : 0.5 * box;
    vec3 moved = velocity * (seconds * float(4 + drop / 2 % 3) / 5.0);
    vec3 middle = side * (fract(random.xyz + (moved - wrapped_eye) / side) - 0.5);
    float opacity = (1.0 - smoothstep(0.38, 0.5, length(middle) / side)) * smoothstep(0.3, 1.2, length(middle));
#ifdef SNOW
    middle.xz += 0.25 * sin(6.2832 * (seconds * vec2(0.2, 0.15) + 37.0 * random.xz));
    float radius = 0.014 + 0.02 * random.w;
    vec3 reach = normalize(cross(cross(middle, velocity), middle)) * radius;
    opacity *= middle.y - radius > cover_height(middle) ? 0.9 : 0.0;
    vec3 light = 1.7 * sky_light + 0.5 * light_colour;
#else
    float radius = 0.004;
    vec3 reach = normalize(velocity) * (0.12 + 0.14 * random.w);
    float sunk = max(cover_height(middle + reach), cover_height(middle - reach)) - (middle + reach).y;
    if (sunk > 0.0) {
        float ground = cover_height(middle);
        bool is_splash = ground > middle.y + reach.y && ground < middle.y + 1.0 && ground < 0.0;
        radius = 0.02 + 0.05 * sunk;
        middle.y = ground + 0.03;
        reach = vec3(0, 0.025, 0);
        opacity *= is_splash ? max(1.0 - 0.7 * sunk, 0.0) : 0.0;
    }
    opacity *= 0.45;
    vec3 light = 1.5 * sky_light + 0.3 * light_colour;
#endif

    // Nothing is drawn under a pixel wide; it is fainter instead.
    float shown = max(radius, 0.55 * pixel_size.y * length(middle) / length(vec3(to_clip[0].y, to_clip[1].y, to_clip[2].y)));
    vec3 across = shown * normalize(cross(middle, reach) + 1e-6);
    light_and_opacity = vec4(encode_light(light), opacity * radius / shown);
    gl_Position = opacity > 0.0 ? project(middle + offset.x * across + offset.y * reach, true) : vec4(2, 2, 2, 1);
}
