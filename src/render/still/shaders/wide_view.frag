// A still's picture and its overhang, as the surroundings have them. Bloom is made from this.

#include "panorama.glsl"
#include "surroundings.glsl"

in vec2 uv;

out vec4 colour;

void main() {
#ifdef PANORAMA
    vec2 place = cube_place(panorama_ray(uv));
#else
    vec2 place = uv * wide_size + vec2(0, 2.0 * face_side);
#endif
    colour = vec4(surroundings_light(place), 1);
}
