#include "patterns.glsl"

in vec3 shade;
#ifdef FAR
in vec3 mottling;
#endif

out vec4 colour;

void main() {
    colour = vec4(shade, 1);
#ifdef FAR
    colour.rgb *= mottled(mottling);
#endif
}
