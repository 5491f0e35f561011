// A game's model, lit as blocks are. With CUT_OUT, its texture has holes. With CASTER, only its depth is drawn.
// With BOTH_RANGES, the instance crosses the border between the ranges of depth, so each fragment finds its own range.

#include "face_normal.glsl"
#include "lighting.glsl"
#include "sunlight.glsl"

uniform sampler2D model_texture;

in vec3 position;
in vec2 uv;
centroid in vec3 normal;
centroid in vec3 paint;
flat in vec4 levels;

#ifndef CASTER
out vec4 colour;
#endif

void main() {
    vec4 texel = texture(model_texture, uv);
#ifndef CASTER
    // Both sides of a triangle are lit. A model without normals is shaded flat.
    vec3 face = face_normal(position);
    vec3 shading = dot(normal, normal) > 1e-6 ? normalize(dot(normal, face) < 0.0 ? -normal : normal) : face;
    Lighting lighting = lighting_on(kind_coloured, position, shading, levels, 1.0);
    vec3 light = lighting.ambient + lighting.direct * sunlight_at(position, face);
    vec3 painted = texel.rgb * paint;
    colour = vec4(encode_light(apply_haze(painted * painted * light, position, lighting.outdoors)), 1);
#endif
#ifdef BOTH_RANGES
    gl_FragDepth = depth_at(1.0 / gl_FragCoord.w, is_inner(floor(position + eye), 1.0));
#endif
#ifdef CUT_OUT
    if (texel.a < 0.5) {
        discard;
    }
#endif
}
