// Makes the four corners of a packed quad; there are no vertex buffers. See mesh/quad.h.

uniform usamplerBuffer quads;
layout(location = 0) in vec3 chunk_origin;  // relative to the camera's block
layout(location = 1) in uint first_quad;

out vec3 position;
out vec2 texel;
out float openness;
flat out vec4 light_and_layer;

int darkness(int occlusion, int u, int v) {
    return (occlusion >> (2 * (u + 2 * v))) & 3;
}

vec3 light_on(vec3 normal) {
    vec3 sky = vec3(0.72, 0.74, 0.8) + 0.07 * normal.y + 0.04 * normal.x;
    return sky + vec3(0.36, 0.32, 0.22) * max(dot(normal, sun_direction), 0.0);
}

void main() {
    uvec2 quad = texelFetch(quads, int(first_quad) + (gl_VertexID >> 2)).xy;
    int face = quad_face(quad);
    int axis = face >> 1;
    bool is_positive = (face & 1) == 1;
    vec3 outwards = vec3(axis == 0, axis == 1, axis == 2);
    vec3 u_axis = axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0);
    vec3 v_axis = axis == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0);

    // Split the quad along its brighter diagonal, so that a dark corner stays a corner; and go round it
    // anticlockwise as seen from outside.
    int occlusion = quad_occlusion(quad);
    bool turn = darkness(occlusion, 0, 0) + darkness(occlusion, 1, 1) > darkness(occlusion, 1, 0) + darkness(occlusion, 0, 1);
    bool reverse = is_positive != (axis == 2);
    int corner = ((reverse ? -gl_VertexID : gl_VertexID) + int(turn)) & 3;
    int u = (corner ^ corner >> 1) & 1;
    int v = corner >> 1;

    vec2 along = vec2(u * (quad_extra_width(quad) + 1), v * (quad_extra_height(quad) + 1));
    vec3 local = vec3(quad_x(quad), quad_y(quad), quad_z(quad)) + u_axis * along.x + v_axis * along.y;
    position = chunk_origin + local + (is_positive ? outwards : vec3(0)) - eye;

    // Merged quads meet in T-junctions, where rounding would leave pinholes. Opaque ones grow by a small part of a
    // pixel to close them; liquid ones would show the overlap.
    float growth = quad_kind(quad) == kind_liquid ? 0.0 : 1e-4 * length(position);
    vec3 grown = position + growth * (u_axis * float(2 * u - 1) + v_axis * float(2 * v - 1));
    gl_Position = to_clip * vec4(grown, 1);

    // Each type of block has three layers: side, top and bottom. A colour tints the first layer of all.
    int index = quad_index(quad);
    bool is_coloured = quad_kind(quad) == kind_coloured;
    vec3 tint = is_coloured ? vec3(index >> 16, index >> 8 & 255, index & 255) / 255.0 : vec3(1);
    int layer = is_coloured ? 0 : 3 * index + (axis == 1 ? 2 - int(is_positive) : 0);
    light_and_layer = vec4(tint * light_on(is_positive ? outwards : -outwards), layer);
    texel = vec2(along.x, -along.y);

    // Far away a corner is smaller than a pixel, and full darkness would only make slopes muddy.
    openness = 1.0 - mix(0.17, 0.08, min(length(position) / 160.0, 1.0)) * float(darkness(occlusion, u, v));
}
