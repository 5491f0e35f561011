// Little cubes, each wearing a patch of its block's texture.

#include "surface.glsl"

// Three vectors for each particle: the centre and the size; the light; the block's kind, its index and a random number.
uniform vec4 particles[3 * 64];

void main() {
    int first = 3 * (gl_VertexID / 36);
    vec4 body = particles[first];
    vec4 look = particles[first + 2];
    int face = gl_VertexID / 6 % 6;
    int vertex = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
    vec2 corner = vec2(vertex & 1, vertex >> 1);
    vec3 axis = vec3(face / 2 == 0, face / 2 == 1, face / 2 == 2);
    vec3 normal = axis * float(2 * (face & 1) - 1);
    vec3 position = body.xyz + body.w * (0.5 * normal + axis.yzx * (corner.x - 0.5) + axis.zxy * (corner.y - 0.5));

    Material material = material_at(int(look.x), int(look.y), position, vec3(1, 0, 0), 0.0);
    vec2 along = 0.2 * corner + 0.8 * fract(look.z * vec2(1, 29));
    write_outputs(position, normal, along, material, lighting_on(int(look.x), position, normal, particles[first + 1], 1.0));
    gl_Position = project(position, is_inner(floor(body.xyz + eye), 1.0));
}
