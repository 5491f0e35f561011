// Players, each posed from a few numbers. With CASTER, they are drawn into a shadow map.

#include "figure.glsl"
#include "lighting.glsl"

// Four vectors for each figure: the feet and the yaw; the light; the shirt and a random number; the pitch of the head
// and the swing of the limbs.
uniform vec4 figures[4 * 48];
uniform mat4 to_cascade;

struct Part {
    vec3 low;
    vec3 size;
    float joint;  // the height of the joint that the part turns about
    vec2 follows;  // how much the part turns with the pitch, and with the swing
};

const Part parts[part_count] = Part[](
    Part(vec3(-4, 11, -2.5), vec3(8, 11, 5), 0.0, vec2(0, 0)),
    Part(vec3(-3, 13, 2.5), vec3(6, 8, 3), 0.0, vec2(0, 0)),
    Part(vec3(-4, 22, -4), vec3(8, 8, 8), 23.0, vec2(0.7, 0)),
    Part(vec3(-4, 28, -6), vec3(8, 1, 2), 23.0, vec2(0.7, 0)),
    Part(vec3(-7, 11, -1.5), vec3(3, 11, 3), 20.5, vec2(0, -0.9)),
    Part(vec3(4, 11, -1.5), vec3(3, 11, 3), 20.5, vec2(0, 0.9)),
    Part(vec3(-3.9, 0, -2), vec3(3.8, 12, 4), 11.0, vec2(0, 1)),
    Part(vec3(0.1, 0, -2), vec3(3.8, 12, 4), 11.0, vec2(0, -1)));

out vec3 position;
centroid out vec3 in_model;
flat out int part;
flat out vec4 shirt_and_random;
flat out vec3 normal;
flat out vec4 light_and_outdoors;
flat out vec3 sunlight;

vec2 turned(vec2 point, float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * point;
}

vec3 posed(vec3 point, float joint, float bend, float yaw) {
    point.yz = turned(point.yz - vec2(joint, 0), bend) + vec2(joint, 0);
    point.xz = turned(point.xz, yaw);
    return point;
}

void main() {
    int first = 4 * (gl_VertexID / (36 * part_count));
    vec4 feet_and_yaw = figures[first];
    part = gl_VertexID / 36 % part_count;
    Part box = parts[part];
    float bend = dot(box.follows, figures[first + 3].xy);

    int face = gl_VertexID / 6 % 6;
    int vertex = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
    vec3 axis = vec3(face / 2 == 0, face / 2 == 1, face / 2 == 2);
    vec3 outward = axis * float(2 * (face & 1) - 1);
    vec3 corner = axis * float(face & 1) + axis.yzx * float(vertex & 1) + axis.zxy * float(vertex >> 1);
    vec3 at_rest = box.low + box.size * corner;

    position = feet_and_yaw.xyz + cell_size * posed(at_rest, box.joint, bend, feet_and_yaw.w);
    position.y -= cell_size * 8.0 * (1.0 - cos(figures[first + 3].y));  // a stride keeps the feet on the ground
    in_model = at_rest - 0.25 * outward;  // within the cell that the face belongs to
    normal = posed(outward, 0.0, bend, feet_and_yaw.w);
    shirt_and_random = figures[first + 2];
    Lighting lighting = lighting_on(kind_coloured, position, normal, figures[first + 1], 1.0);
    light_and_outdoors = vec4(lighting.ambient, lighting.outdoors);
    sunlight = lighting.direct;
#ifdef CASTER
    gl_Position = to_cascade * vec4(position, 1);
#else
    gl_Position = project(position, is_inner(floor(feet_and_yaw.xyz + eye), 1.0));
#endif
}
