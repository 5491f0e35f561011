// The vertices of coloured glass in the map of tints.

#include "material.glsl"
#include "quad.glsl"

uniform mat4 to_cascade;
uniform float texel_blocks;  // the width of a texel of the shadow map, which is half that of this map

flat out vec3 tint;

void main() {
    Corner corner = current_corner();
    vec3 paint = material_at(0, quad_index(corner.quad), corner.position, corner.normal, 0.0).mean.rgb;
    tint = paint / max(max(paint.r, paint.g), max(paint.b, 1e-6));
    tint *= tint;  // as in glass.frag

    // A pane grows by half a texel, so that no white light gets in along its edges. Clear glass shrinks to nothing.
    bool is_clear = min(min(tint.r, tint.g), tint.b) > 0.8;
    gl_Position = is_clear ? vec4(2, 2, 2, 1) : to_cascade * vec4(corner.position + texel_blocks * corner.outwards, 1);
}
