// What a face of a block is made of in the present season. See render/terrain/block_materials.cpp.

#include "material_table.glsl"
#include "patterns.glsl"

struct Material {
    vec4 recolouring;  // a new colour for each unit of a texel's green, and how much of the old colour stays
    vec4 mean;         // of the texture
    float layer;
    float snow;  // from 0 to 1
    float wet;   // likewise
};

// The way that the top of a block points. See voxel/shapes/turned_cubes.h.
vec3 top_of(int kind, int index) {
#if defined(FAR) || defined(SHAPED) || defined(UPRIGHT)
    return vec3(0, 1, 0);
#else
    return normal_of(tops_of_orientations >> (kind == kind_coloured ? 0 : 3 * (index >> orientation_shift)) & 7);
#endif
}

// A plant's size in this season, and the share of its height that has not fallen. See render/terrain/plant_seasons.h.
vec2 stature_of_plant(int index) {
    int withering = int(record_at(materials, 3 * index).z >> 24);
    return 1.0 - vec2(withering & 15, withering >> 4) / 16.0;
}

// `exposure` is how freely snow falls on the face. A colour tints the texture of type 0.
Material material_at(int kind, int index, vec3 position, vec3 normal, float exposure) {
    bool is_coloured = kind == kind_coloured;
    int type = is_coloured ? 0 : index & (1 << orientation_shift) - 1;
    uvec4 words = record_at(materials, 3 * type + int(dot(normal, top_of(kind, index))) + 1);
    float patches = patchiness(wrapped_eye.xz + position.xz);
    vec3 colour = bytes_of(uint(index)).bgr * (1.0 / 255.0);
    vec4 layer_and_hold = bytes_of(words.z);

    Material material;
    material.recolouring = mix(0.01 * mix(bytes_of(words.x), bytes_of(words.y), patches), vec4(colour * colour, 0), bvec4(is_coloured));
    material.mean = bytes_of(words.w) * (1.0 / 255.0);
    material.layer = layer_and_hold.x + 256.0 * layer_and_hold.z;
    material.snow = layer_and_hold.y / 100.0 * exposure * clamp(max((position.y - snow_line) / 10.0, 2.0 * snow_cover - 1.0) + patches, 0.0, 1.0);
    material.wet = float(kind != kind_lamp) * wetness * exposure * (1.0 - material.snow);
    return material;
}
