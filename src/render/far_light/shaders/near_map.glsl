// The shadows of what stands near the eye, for a quality that has no cascades.
//
// llvmpipe numbers a vertex shader's samplers as they are declared, and compiles the shader again if another shader has
// left a filter at the number of one of its tables. So the order is always the sun map, the tables, and this map.

#include "far_light.glsl"

#ifdef NEAR_MAP
uniform sampler2DShadow near_map;

// Where a point is in the near map. Towards the map's rim it rises out of all shadows.
vec3 near_map_place(vec3 position, vec3 normal) {
    vec3 lifted = position + 0.4 * normal;
    lifted.y += max(length(position) + eye_drift - 0.85 * finest_reach, 0.0);
    return vec3(sweep_coordinates(lifted), dot(near_plane, vec4(lifted, 1)));
}
#endif
