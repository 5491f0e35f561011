// Maps the scene's light to the screen's colours, and copies the depth for whatever is drawn afterwards.

#include "patterns.glsl"

uniform sampler2D source;
uniform sampler2D surface_depth;
uniform sampler2D bloom;

#ifdef STILL
// The part of the bloom that lies over the still's tile.
uniform vec2 bloom_origin;
uniform vec2 bloom_size;
#else
const vec2 bloom_origin = vec2(0);
const vec2 bloom_size = vec2(1);
#endif

in vec2 uv;

out vec4 colour;

void main() {
    vec3 light = texture(source, uv).rgb + 0.1 * texture(bloom, bloom_origin + uv * bloom_size).rgb;
    float dither = (random_at(ivec2(gl_FragCoord.xy)) - 0.5) / 255.0;  // hides the steps of a smooth sky
    colour = vec4(tone_map(light) + dither, 1);
#ifndef STILL
    gl_FragDepth = texture(surface_depth, uv).r;
#endif
}
