// Paints a player cell by cell: a cap and a shirt in the player's colour, a face, trousers, boots and a pack.

#include "figure.glsl"
#include "haze.glsl"
#include "sunlight.glsl"

in vec3 position;
centroid in vec3 in_model;
flat in int part;
flat in vec4 shirt_and_random;
flat in vec3 normal;
flat in vec4 light_and_outdoors;
flat in vec3 sunlight;

out vec4 colour;

const vec3 leather = vec3(0.36, 0.25, 0.17);
const vec3 canvas = vec3(0.66, 0.56, 0.4);
const vec3 brass = vec3(0.9, 0.75, 0.35);

// `cell.x` counts from the middle to either side.
vec3 paint_head(ivec3 cell, vec3 cap, vec3 skin) {
    vec3 hair = mix(vec3(0.16, 0.12, 0.1), vec3(0.62, 0.42, 0.2), fract(37.0 * shirt_and_random.w));
    bool is_face = cell.z == -4;
    if (cell.y >= 28) {
        return cap;
    }
    if (is_face && (cell.y == 25 || cell.y == 26) && (cell.x == 1 || cell.x == 2)) {
        return cell.x == 1 ? vec3(0.1, 0.11, 0.16) : vec3(0.96);
    }
    if (is_face && cell.y == 23 && cell.x == 0) {
        return skin * vec3(0.72, 0.52, 0.5);
    }
    return !is_face && cell.y >= (cell.z < 0 ? 27 : cell.z < 2 ? 25 : 23) ? hair : skin;
}

vec3 paint_torso(ivec3 cell, vec3 shirt) {
    if (cell.y == 11) {
        return cell.x == 0 && cell.z < 0 ? brass : leather;
    }
    return cell.x == 2 && cell.y >= 18 ? 0.6 * shirt : shirt;
}

vec3 paint(ivec3 cell) {
    vec3 shirt = shirt_and_random.rgb;
    vec3 skin = mix(vec3(0.96, 0.79, 0.66), vec3(0.5, 0.34, 0.24), shirt_and_random.w);
    switch (part) {
        case torso: return paint_torso(cell, shirt);
        case pack: return cell.y == 18 ? leather : canvas;
        case head: return paint_head(cell, 0.85 * shirt, skin);
        case brim: return 0.7 * shirt;
        case left_arm:
        case right_arm: return cell.y < 14 ? skin : shirt * (cell.y == 14 ? 0.7 : 0.92);
        default: return cell.y < 3 ? leather : vec3(0.24, 0.28, 0.36) + 0.08 * shirt;
    }
}

void main() {
    vec3 cell = floor(in_model);
    float grain = 0.96 + 0.06 * fract(97.0 * sin(dot(cell, vec3(1.3, 7.1, 3.7))));
    vec3 painted = grain * paint(ivec3(abs(in_model.x), cell.yz));
    vec3 light = light_and_outdoors.rgb + sunlight * sunlight_at(position, normal);
    colour = vec4(encode_light(apply_haze(painted * painted * light, position, light_and_outdoors.a)), 1);
}
