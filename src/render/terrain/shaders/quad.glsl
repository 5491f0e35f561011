// Makes the four corners of a packed quad; there are no vertex buffers. See mesh/quad.h.
// With FAR, the quad belongs to a brick of distant terrain; with MOTTLED too, to a brick whose forests are a canopy.

#include "packet.glsl"
#include "records.glsl"

uniform RecordTable quads;

#ifdef WEBGL
layout(std140) uniform Packets {
    ivec4 packets[streamed_packets];
};
#define packet_at(index) packets[index]
#else
uniform isamplerBuffer packets;
#define packet_at(index) texelFetch(packets, index)
#endif

invariant gl_Position;  // panes of glass are tested against the depth of their frames

struct Corner {
    uvec4 quad;
    vec4 cube;  // as in the quad's packet
    int u;  // 0 or 1
    int v;
    vec3 normal;
    vec2 along;    // from the quad's first corner
    vec3 outwards;  // from the quad's middle
    vec3 position;
};

int corner_occlusion(int occlusion, int u, int v) {
    return (occlusion >> (2 * (u + 2 * v))) & 3;
}

Corner current_corner() {
    uint slot = uint(gl_VertexID >> 2);
    Packet packet = packet_from(packet_at(gl_InstanceID * packets_per_instance + int(slot / uint(quads_per_packet))));
    int in_packet = int(slot % uint(quads_per_packet));

    // Where a packet is not full, the spare quads are points, which cover no pixel.
    bool is_spare = in_packet >= packet.quads;
    int vertex = is_spare ? 0 : gl_VertexID;

    Corner corner;
    corner.quad = record_at(quads, packet.first_quad + (is_spare ? 0 : in_packet));
    corner.cube = packet.cube;
    int face = quad_face(corner.quad);
    int axis = face >> 1;
    bool is_positive = (face & 1) == 1;
    vec3 across = vec3(axis == 0, axis == 1, axis == 2);
    vec3 u_axis = axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0);
    vec3 v_axis = axis == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0);

    // Split the quad along its brighter diagonal, so that a dark corner stays a corner; and go round it
    // anticlockwise as seen from outside.
    int occlusion = quad_occlusion(corner.quad);
    bool turn = corner_occlusion(occlusion, 0, 0) + corner_occlusion(occlusion, 1, 1) > corner_occlusion(occlusion, 1, 0) + corner_occlusion(occlusion, 0, 1);
    bool reverse = is_positive != (axis == 2);
    int corner_index = ((reverse ? -vertex : vertex) + int(turn)) & 3;
    corner.u = (corner_index ^ corner_index >> 1) & 1;
    corner.v = corner_index >> 1;

    corner.normal = is_positive ? across : -across;
    corner.outwards = u_axis * float(2 * corner.u - 1) + v_axis * float(2 * corner.v - 1);
    vec2 size = vec2(quad_extra_width(corner.quad) + 1, quad_extra_height(corner.quad) + 1);
    vec3 first = vec3(quad_x(corner.quad), quad_y(corner.quad), quad_z(corner.quad)) + (is_positive ? across : vec3(0));
#ifdef FAR
    float stride = corner.cube.w / 16.0;
    size = vec2(size.x * stride, axis == 1 ? size.y * stride : float(quad_far_rise(corner.quad)));
    first = vec3(first.x * stride, quad_far_bottom(corner.quad), first.z * stride);
#endif
    corner.along = vec2(corner.u, corner.v) * size;
    corner.position = corner.cube.xyz + (first + u_axis * corner.along.x + v_axis * corner.along.y) - eye;
    return corner;
}

vec3 shading_normal(Corner corner) {
#ifdef FAR
    return normalize(corner.normal + vec3(quad_far_lean_x(corner.quad), quad_far_lean_y(corner.quad), quad_far_lean_z(corner.quad)) / 31.0 - 1.0);
#else
    return corner.normal;
#endif
}

#ifdef MOTTLED
// For `mottled` in patterns.glsl: a corner's column, and how strongly its shade varies. Only a canopy varies.
vec3 mottling_at(Corner corner) {
    float stride = corner.cube.w / 16.0;
    bool is_canopy = quad_kind(corner.quad) == kind_foliage;
    vec3 from_cube = (corner.position + eye - corner.cube.xyz) / stride - 0.5 * corner.normal;
    return vec3(from_cube.xz, is_canopy ? 0.45 : 0.0);
}
#endif

// Sky light, then red, green and blue lamp light, each from 0 to 1.
vec4 levels_at(Corner corner) {
#ifdef FAR
    return vec4(float(quad_far_sky_light(corner.quad)) / 15.0, 0, 0, 0);
#else
    int bits = (corner.v == 0 ? quad_low_lights(corner.quad) : quad_high_lights(corner.quad)) >> 16 * corner.u;
    return vec4(ivec4(bits, bits >> 4, bits >> 8, bits >> 12) & 15) / 15.0;
#endif
}

// How much light the blocks around let in. Far away a corner is smaller than a pixel, and full darkness would only
// make slopes muddy.
float openness_at(Corner corner) {
    float dimming = mix(0.17, 0.12, min(length(corner.position) / 160.0, 1.0));
    float openness = 1.0 - dimming * float(corner_occlusion(quad_occlusion(corner.quad), corner.u, corner.v));
    return openness * openness;
}

// How freely snow falls on a corner.
float exposure_at(Corner corner, vec4 levels) {
    return quad_is_wet(corner.quad) == 1 ? 0.0 : clamp(3.3 * levels.x - 2.0, 0.0, 1.0);
}

// Merged quads meet in T-junctions, where rounding would leave pinholes.
// Growing each quad by a small part of a pixel closes them.
vec4 project_without_cracks(Corner corner) {
    vec3 position = corner.position + 1e-4 * length(corner.position) * corner.outwards;
#ifdef FAR
    // A cap keeps its pixels, but moves behind any ground that it ends in.
    position *= 1.0 + 0.002 * float(quad_far_is_cap(corner.quad));
#endif
    return project(position, is_inner(corner.cube.xyz, corner.cube.w));
}
