// Blocks of only a few pixels, in the colour that untextured.vert has given their corners.

#include "fading.glsl"
#include "far_light.glsl"

in vec3 shade;
#ifdef FAR_LIGHT
in vec3 gain_in_sun;
in vec3 in_sun_map;
flat in float sun_map_level;
#endif

out vec4 colour;

void main() {
    colour = vec4(shade, 1);
#ifdef FAR_LIGHT
    colour.rgb += gain_in_sun * sun_map_visibility(vec4(in_sun_map.xy, sun_map_level, in_sun_map.z));
#endif
    fade_out();
}
