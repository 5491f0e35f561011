// The table that render/terrain/block_materials.cpp fills.

#include "records.glsl"

uniform RecordTable materials;

vec4 bytes_of(uint word) {
    return vec4(ivec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 255u));
}

vec3 normal_of(int face) {
    return vec3(equal(ivec3(face >> 1), ivec3(0, 1, 2))) * float(2 * (face & 1) - 1);
}
