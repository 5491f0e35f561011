// Sun shadows, from up to four cascades in the quarters of one depth map. See render/terrain/shadow_cascades.h.

#ifdef SHADOW_TAPS
uniform sampler2DShadow shadow_map;

layout(std140) uniform Shadows {
    mat4 to_light;     // x and y in blocks across the light, and z as the map's depth
    vec4 cascades[4];  // for each cascade: the x and y of its centre, its radius, and the size of a texel
    vec4 circles[4];   // the centre and the radius of the part that is used
};

#ifdef HAS_TINTS
// The coloured glass that is nearest to the light, laid out as the shadow map is.
uniform sampler2D tint_colour;
uniform sampler2D tint_depth;

vec3 tint_of_texel(ivec2 texel, float depth) {
    return depth > texelFetch(tint_depth, texel, 0).r ? texelFetch(tint_colour, texel, 0).rgb : vec3(1);
}

// The share of each colour that glass lets through to a depth, blended between four texels.
vec3 tint_at(vec2 uv, float depth) {
    ivec2 size = textureSize(tint_depth, 0);
    vec2 at = clamp(uv * vec2(size) - 0.5, vec2(0), vec2(size - 2));
    ivec2 first = ivec2(at);
    vec2 part = fract(at);
    return mix(mix(tint_of_texel(first, depth), tint_of_texel(first + ivec2(1, 0), depth), part.x),
               mix(tint_of_texel(first + ivec2(0, 1), depth), tint_of_texel(first + 1, depth), part.x), part.y);
}
#else
#define tint_at(uv, depth) vec3(1)
#endif

// The point is lifted off its surface by the width of the filter, so that no surface shades itself.
vec3 cascade_visibility(int index, vec3 position, vec3 normal) {
    vec4 cascade = cascades[index];
    vec3 lift = (normal + 0.3 * light_direction) * cascade.w * (0.9 + 0.55 * float(SHADOW_TAPS));
    vec3 point = (to_light * vec4(position + lift, 1)).xyz;
    vec2 uv = 0.25 * (point.xy - cascade.xy) / cascade.z + 0.25 + 0.5 * vec2(index & 1, index >> 1);
    float texel_size = 0.25 * cascade.w / cascade.z;
    float sum = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS * SHADOW_TAPS; ++tap) {
        vec2 offset = vec2(tap % SHADOW_TAPS, tap / SHADOW_TAPS) - 0.5 * float(SHADOW_TAPS - 1);
        sum += textureLod(shadow_map, vec3(uv + offset * texel_size, point.z), 0.0);
    }
    return sum / float(SHADOW_TAPS * SHADOW_TAPS) * tint_at(uv, min(point.z, 1.0));
}

// The share of each colour of direct light that reaches a point, from 0 to 1.
// Towards its rim, each cascade gives way to the next, and the last to no shadow.
vec3 shadow_visibility(vec3 position, vec3 normal) {
    vec2 point = (to_light * vec4(position, 1)).xy;
    vec4 reaches = vec4(2);
    int first = SHADOW_CASCADES;
    for (int index = SHADOW_CASCADES - 1; index >= 0; --index) {
        reaches[index] = distance(point, circles[index].xy) / circles[index].z;
        first = reaches[index] < 0.97 ? index : first;
    }
    vec4 shares = 1.0 - smoothstep(0.82, 0.97, reaches);
    vec3 sum = vec3(0);
    float left = 1.0;
    for (int index = first; index < SHADOW_CASCADES && left > 0.0; ++index) {
        sum += left * shares[index] * cascade_visibility(index, position, normal);
        left *= 1.0 - shares[index];
    }
    return sum + left;
}
#else
vec3 shadow_visibility(vec3 position, vec3 normal) {
    return vec3(1);
}
#endif
