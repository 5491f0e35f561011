// Makes the four corners of a packed quad; there are no vertex buffers. See mesh/quad.h.
// With FAR, the quad belongs to a brick of distant terrain; with CROWNS too, it is the crown of a tree there.
// With SHAPED, it is a face of a shaped block.

#include "material_table.glsl"
#include "packet.glsl"
#include "patterns.glsl"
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
#if defined(SHAPED) || defined(FAR)
    vec3 slant;  // the true normal; `normal` is that of the side which it faces most
#endif
#ifdef FAR
    float darkness;
#endif
};

#ifdef FAR
#include "far_quad.glsl"
#endif

int corner_occlusion(int occlusion, int u, int v) {
    return (occlusion >> (2 * (u + 2 * v))) & 3;
}

#ifdef SHAPED
// `along` is the place on the cell's side, between whose corners the shading is blended.
void place_on_shape(inout Corner corner, int vertex) {
    uvec4 words = record_at(materials, first_polygon + quad_polygon(corner.quad));
    vec3 a = bytes_of(words.x).xyz, b = bytes_of(words.y).xyz, c = bytes_of(words.z).xyz, d = bytes_of(words.w).xyz;
    vec3 within = ((vertex & 2) == 0 ? ((vertex & 1) == 0 ? a : b) : ((vertex & 1) == 0 ? c : d)) / 16.0;
    corner.normal = normal_of(int(words.x >> 24));
    corner.slant = normalize(cross(c - a, d - b));
    corner.u = corner.v = 0;
    corner.along = corner.normal.x != 0.0 ? within.zy : corner.normal.y != 0.0 ? within.xz : within.xy;
    corner.outwards = sign(64.0 * within - (a + b + c + d));
    corner.position = corner.cube.xyz + (vec3(quad_x(corner.quad), quad_y(corner.quad), quad_z(corner.quad)) + within) - eye;
}
#endif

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
#ifdef SHAPED
    place_on_shape(corner, vertex);
#elif defined(CROWNS)
    corner.u = (vertex ^ vertex >> 1) & 1;
    corner.v = vertex >> 1 & 1;
    corner.normal = vec3(0, 0, 1);
    place_crown(corner);
#else
    int face = quad_face(corner.quad);
    int axis = face >> 1;
    bool is_positive = (face & 1) == 1;
    vec3 across = vec3(axis == 0, axis == 1, axis == 2);
    vec3 u_axis = axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0);
    vec3 v_axis = axis == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0);

    // Split the quad along its brighter diagonal, so that a dark corner stays a corner; and go round it
    // anticlockwise as seen from outside.
#ifdef FAR
    int occlusion = 0;
#else
    int occlusion = quad_occlusion(corner.quad);
#endif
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
    corner.along = vec2(corner.u, corner.v) * size * stride;
    vec3 place = first * stride + u_axis * corner.along.x + v_axis * corner.along.y;
    place.y = lift_far(corner, axis != 1);
    corner.along.y = axis == 1 ? corner.along.y : place.y;
    corner.position = corner.cube.xyz + place - eye;
    shade_far(corner, place);
#ifdef CASTER
    if (quad_far_is_crown(corner.quad) == 1) {
        place_crown(corner);
    }
#endif
#else
    corner.along = vec2(corner.u, corner.v) * size;
    corner.position = corner.cube.xyz + (first + u_axis * corner.along.x + v_axis * corner.along.y) - eye;
#endif
#endif
    return corner;
}

vec3 shading_normal(Corner corner) {
#if defined(SHAPED) || defined(FAR)
    return corner.slant;
#else
    return corner.normal;
#endif
}

vec4 levels_from(int bits) {
    return vec4(ivec4(bits, bits >> 4, bits >> 8, bits >> 12) & 15) / 15.0;
}

// Sky light, then red, green and blue lamp light, each from 0 to 1.
vec4 levels_at(Corner corner) {
    int low = quad_low_lights(corner.quad);
    int high = quad_high_lights(corner.quad);
#ifdef FAR
    return vec4(quad_far_sky_light(corner.quad), quad_far_red(corner.quad), quad_far_green(corner.quad), quad_far_blue(corner.quad)) / 15.0;
#elif defined(SHAPED)
    return mix(mix(levels_from(low), levels_from(low >> 16), corner.along.x),
               mix(levels_from(high), levels_from(high >> 16), corner.along.x), corner.along.y);
#else
    return levels_from((corner.v == 0 ? low : high) >> 16 * corner.u);
#endif
}

float darkness_at(Corner corner) {
    int bits = quad_occlusion(corner.quad);
#ifdef FAR
    return corner.darkness;
#elif defined(SHAPED)
    vec4 corners = vec4(ivec4(bits, bits >> 2, bits >> 4, bits >> 6) & 3);
    vec2 edges = mix(corners.xz, corners.yw, corner.along.x);
    return mix(edges.x, edges.y, corner.along.y);
#else
    return float(corner_occlusion(bits, corner.u, corner.v));
#endif
}

// How much light the blocks around let in. Far away a corner is smaller than a pixel, and full darkness would only
// make slopes muddy.
float openness_at(Corner corner) {
    float dimming = mix(0.17, 0.09, min(length(corner.position) / 160.0, 1.0));
    float openness = 1.0 - dimming * darkness_at(corner);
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
