// The vertices of terrain in a shadow map.

#define CASTER

uniform mat4 to_cascade;
#define towards_light -normalize(transpose(to_cascade)[2].xyz)

#include "quad.glsl"

void main() {
    Corner corner = current_corner();
    gl_Position = to_cascade * vec4(corner.position + 0.004 * corner.outwards, 1);
}
