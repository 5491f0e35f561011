// The sky's gradient, the sun and the clouds. With OVER_HAZE, they also show through the terrain that fades out.
// It takes FLAT_UNIFORMS.

#include "clouds.glsl"
#include "haze.glsl"
#include "surroundings.glsl"

uniform sampler2D surface_depth;
uniform float start_of_fade;  // in parts of the view distance
uniform float lowest_cloud;   // likewise

in vec2 uv;
in vec3 direction;

out vec4 colour;

vec3 sun_towards(vec3 ray) {
    float off = 1.0 - dot(ray, sun_direction);
    float disc = clamp((0.0006 - off) / 0.00015, 0.0, 1.0);
    float halo = (0.0048 * off + 4.032e-5) / ((off + 0.0012) * (off + 0.03));  // a bright narrow one, and a faint wide one
    return sun_colour * ((26.0 * disc + 1.5 * halo) * clamp(ray.y / 0.03, 0.0, 1.0));
}

void main() {
    vec3 ray = normalize(direction);
#ifdef FAST
    vec4 clouds = flat_clouds(ray);
#else
    vec4 clouds = round_clouds(ray, fract(0.7549 * gl_FragCoord.x + 0.5698 * gl_FragCoord.y + sample_dither));  // evenly spread
#endif
    vec3 light = sky_gradient(ray) * (1.0 - clouds.a) + sun_towards(ray) * (1.0 - clouds.a) * (1.0 - clouds.a);
#ifdef LIGHT_SHAFTS
    vec3 edge = ray * view_distance;
    light -= sky_gradient(ray) * (1.0 - clouds.a) * shaded_haze(edge) * thin_haze(view_distance, haziness_at(edge, 1.0));
#endif
    colour = vec4(encode_light(light + clouds.rgb), 1);
#ifdef OVER_HAZE
    // Low terrain stays as it is, so nothing changes when this variant comes or goes. See `find_faded_skyline`.
    float depth = textureLod(surface_depth, uv, 0.0).r;
    vec3 reach = position_at(uv, depth) / view_distance;
    colour.a = depth < 1.0 ? smoothstep(start_of_fade, 1.0, length(reach)) * smoothstep(lowest_cloud, 2.0 * lowest_cloud, reach.y) : 1.0;
#endif
}
