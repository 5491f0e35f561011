// Blocks, plants and particles. With CUT_OUT, their textures have holes. It takes FLAT_UNIFORMS.

#include "albedo.glsl"
#include "fading.glsl"
#include "haze.glsl"
#include "packed_albedo.glsl"
#include "patterns.glsl"
#include "sunlight.glsl"
#include "wet.glsl"

uniform sampler2DArray block_textures;
uniform sampler2DArray block_coverage;

in vec4 position_and_snow;
centroid in vec4 light_and_haziness;
centroid in vec4 recolouring;
in vec3 texel;
centroid in vec3 air;
#ifdef SHADOW_TAPS
centroid in vec4 sunlight_and_wet;
flat in vec4 normal_and_is_submerged;
#elif defined(NEAR_MAP)
in vec3 sunlight;
in vec3 in_near_map;
flat in vec3 facing;
#endif
#ifdef CUT_OUT
in float is_closed;
#endif

out vec4 colour;

// Texels stay square, and their edges are smoothed over one pixel.
vec4 sample_pixel_art(sampler2DArray textures) {
#ifdef FAST
    return texture(textures, texel);
#else
    vec2 at = texel.xy * float(texture_size);
    vec2 seam = floor(at + 0.5);
    vec2 crisp = seam + clamp((at - seam) / clamp(fwidth(at), 1e-4, 1.0), -0.5, 0.5);
    return textureGrad(textures, vec3(crisp / float(texture_size), texel.z), dFdx(texel.xy), dFdy(texel.xy));
#endif
}

void main() {
    vec3 position = position_and_snow.xyz;
#if defined(SHADOW_TAPS) && defined(HAS_RAIN_OR_SNOW)
    float is_open = rain_reach(position, normal_and_is_submerged.xyz);
#else
    float is_open = 1.0;
#endif
    vec3 albedo = albedo_of(sample_pixel_art(block_textures), recolouring, position_and_snow.w * is_open, 1.0);
    vec3 light = albedo * light_and_haziness.rgb;
#ifdef SHADOW_TAPS
    vec3 normal = normal_and_is_submerged.xyz;
    float focus = mix(1.0, caustics_at(position), normal_and_is_submerged.w);
    light += albedo * sunlight_and_wet.rgb * (focus * sunlight_at(position, normal));
#ifdef HAS_RAIN_OR_SNOW
    float wet = sunlight_and_wet.a * is_open;
    light = mix(light * wet_darkening(wet), horizon_colour, wet_sheen(position, normal, wet));
#endif
#elif defined(NEAR_MAP) && !defined(CUT_OUT)
    float sun = textureLod(near_map, in_near_map, 0.0);
#ifdef SUN_PER_PIXEL
    sun *= terrain_light_at(position, facing).sun;
#endif
    light += albedo * sunlight * sun;
#endif
#ifdef HAZE_PER_VERTEX
    colour = vec4(encode_light(light + air), 1);
#else
    colour = vec4(encode_light(through_haze(light, air, position, light_and_haziness.a)), 1);
#endif
#ifdef STILL
    colour.a = pack_albedo(albedo * (1.0 - haze_amount(length(position), light_and_haziness.a)));
#endif

#ifdef CUT_OUT
    float coverage = sample_pixel_art(block_coverage).r + is_closed;
#if defined(FAST) || defined(STILL)
    if (coverage < 0.45) {
        discard;
    }
#else
    colour.a = (coverage - 0.45) / max(fwidth(coverage), 0.05) + 0.5;  // becomes the share of the samples
#endif
#endif
    fade_out();
}
