// A see-through model, in the screen's colours. It goes into a layer of its own, which ghost_layer.frag shows.

#include "face_normal.glsl"

uniform sampler2D model_texture;

in vec3 position;
in vec2 uv;
centroid in vec3 paint;
flat in float opacity;

out vec4 colour;

void main() {
    vec4 texel = texture(model_texture, uv);
    vec3 face = face_normal(position);
    float brightness = dot(face * face, vec3(0.7, face.y > 0.0 ? 1.0 : 0.6, 0.85));
    colour = vec4(texel.rgb * paint * brightness, opacity * max(texel.a, 0.4));

    // The surface comes a little closer, to lie in front of a block's face in the same place. The picture's depth may
    // be that of a sample anywhere in the pixel, so a slope counts too.
    float nearness = gl_FragCoord.w * 1.003 + 0.6 * fwidth(gl_FragCoord.w);
    gl_FragDepth = depth_at(1.0 / nearness, is_inner(floor(position * (gl_FragCoord.w / nearness) + eye), 1.0));

    if (texel.a < 0.1 || opacity <= 0.0) {
        discard;
    }
}
