// Blocks of only a few pixels, in the colour that untextured.vert has given their corners.

#include "fading.glsl"
#include "far_light.glsl"

in vec3 shade;
#ifdef SUN_PER_PIXEL
in vec3 gain_in_sun;
in vec3 in_sun_map;
flat in float sun_map_level;
#endif

out vec4 colour;

void main() {
    colour = vec4(shade, 1);
#ifdef SUN_PER_PIXEL
    colour.rgb += gain_in_sun * terrain_light_in(vec4(in_sun_map.xy, sun_map_level, in_sun_map.z)).sun;
#endif
    fade_out();
}
