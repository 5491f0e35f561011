// The share of the haze that lies in shadow, from the eye out to each of 16 ranges. Each range has a small picture of the
// view, in a grid of 4 x 4 (after Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique", 2020).

#define DRAWS_SHAFTS  // WebGL refuses a program that could sample its own target

#include "haze.glsl"

uniform vec2 slice_size;  // in texels. The outermost lie on the picture's edges, so that tiles of a still meet

out vec4 colour;

void main() {
    const int steps = 24;
    vec2 cell = floor(gl_FragCoord.xy / slice_size);
    vec2 uv = (gl_FragCoord.xy - cell * slice_size - 0.5) / (slice_size - 1.0);
    vec3 ray = normalize((from_clip * vec4(2.0 * uv - 1.0, 0, 1)).xyz);
    float range = max(view_distance * pow((cell.x + 4.0 * cell.y) / 15.0, shaft_spacing), 1.0);

    float haze = 0.0;
    float shaded = 0.0;
    float visibility = 1.0;
    for (int taken = 1; taken <= steps; ++taken) {
        vec2 shares = (float(taken) - vec2(0.5, 0)) / float(steps);
        vec2 ranges = range * shares * sqrt(shares);
        vec3 point = ray * ranges.x;
        TerrainLight light = terrain_light_in(sun_map_place(point, vec3(0), floor(far_level_at(ranges.x))));

        // A ray that has entered the ground keeps its last light, or skylines would get a dark rim.
        visibility = point.y > light.cover ? light.sun * sky_visibility(point) : visibility;
        float so_far = max(thin_haze(ranges.y, air_density_to(ray * ranges.y)), haze);
        shaded += (so_far - haze) * (1.0 - visibility);
        haze = so_far;
    }
    colour = vec4(shaded / max(haze, 1e-6));
}
