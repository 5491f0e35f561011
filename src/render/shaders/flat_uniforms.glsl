// llvmpipe fetches each number of a uniform anew for each pixel, and a flat input only once for 16 pixels. So with
// FLAT_UNIFORMS, the vertex shader passes on the uniforms that large areas need, and the fragment shader reads those
// copies under the uniforms' own names. The linker drops the copies that are not read. A fragment shader gets the
// macro by mentioning it, and all its vertex shaders must then call `pass_on_uniforms`.

#ifdef FLAT_UNIFORMS
#ifdef IS_VERTEX_SHADER
#define FLAT_COPY flat out
#else
#define FLAT_COPY flat in
#endif

FLAT_COPY vec3 flat_wrapped_eye;
FLAT_COPY float flat_seconds;
FLAT_COPY vec2 flat_pixel_size;
FLAT_COPY float flat_view_distance;
FLAT_COPY float flat_has_sun;
FLAT_COPY float flat_inner_start;
FLAT_COPY float flat_outer_start;
FLAT_COPY float flat_shoulder;
FLAT_COPY vec3 flat_horizon_colour;
FLAT_COPY vec3 flat_zenith_colour;
FLAT_COPY vec3 flat_glow_colour;
FLAT_COPY float flat_cloud_cover;
FLAT_COPY vec3 flat_sun_colour;
FLAT_COPY vec2 flat_cloud_drift;
FLAT_COPY vec3 flat_sun_direction;
FLAT_COPY vec3 flat_light_direction;
FLAT_COPY vec3 flat_cloud_light;
FLAT_COPY vec3 flat_cloud_shade;

#ifdef IS_VERTEX_SHADER
void pass_on_uniforms() {
    flat_wrapped_eye = wrapped_eye;
    flat_seconds = seconds;
    flat_pixel_size = pixel_size;
    flat_view_distance = view_distance;
    flat_has_sun = has_sun;
    flat_inner_start = inner_start;
    flat_outer_start = outer_start;
    flat_shoulder = shoulder;
    flat_horizon_colour = horizon_colour;
    flat_zenith_colour = zenith_colour;
    flat_glow_colour = glow_colour;
    flat_cloud_cover = cloud_cover;
    flat_sun_colour = sun_colour;
    flat_cloud_drift = cloud_drift;
    flat_sun_direction = sun_direction;
    flat_light_direction = light_direction;
    flat_cloud_light = cloud_light;
    flat_cloud_shade = cloud_shade;
}
#else
#define wrapped_eye flat_wrapped_eye
#define seconds flat_seconds
#define pixel_size flat_pixel_size
#define view_distance flat_view_distance
#define has_sun flat_has_sun
#define inner_start flat_inner_start
#define outer_start flat_outer_start
#define shoulder flat_shoulder
#define horizon_colour flat_horizon_colour
#define zenith_colour flat_zenith_colour
#define glow_colour flat_glow_colour
#define cloud_cover flat_cloud_cover
#define sun_colour flat_sun_colour
#define cloud_drift flat_cloud_drift
#define sun_direction flat_sun_direction
#define light_direction flat_light_direction
#define cloud_light flat_cloud_light
#define cloud_shade flat_cloud_shade
#endif

#else
void pass_on_uniforms() {
}
#endif
