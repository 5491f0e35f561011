// Keeps a view's light and range as a part of a still's surroundings.
// It leaves out surroundings.glsl, since WebGL refuses to draw on a texture that the program can sample.

uniform sampler2D backdrop_colour;
uniform sampler2D backdrop_depth;
uniform float range_unit;

in vec2 uv;

out vec4 colour;

void main() {
    const float largest_half_float = 65504.0;
    float range = range_to(position_at(uv, texture(backdrop_depth, uv).r));
    colour = vec4(texture(backdrop_colour, uv).rgb, min(range / range_unit, largest_half_float));
}
