// Comes before every shader. Positions are relative to the eye unless said otherwise.

layout(std140) uniform Frame {
    mat4 to_clip;
    mat4 from_clip;
    vec3 eye;  // relative to the camera's block
    float view_distance;
    vec2 pixel_size;    // in normalised device coordinates
    float under_water;  // 1 or 0
    float has_sun;      // 1 or 0
    vec3 horizon_colour;
    vec3 zenith_colour;
};

const vec3 sun_direction = vec3(0.48, 0.64, 0.6);
const vec3 depths_colour = vec3(0.09, 0.27, 0.48);

// What lies behind everything, for a direction with this upward part.
vec3 background(float up) {
    float low = 1.0 - max(up, 0.0);
    return mix(mix(zenith_colour, horizon_colour, low * low * low), depths_colour, under_water);
}

// Fades a surface into the background: a thin haze, then all the way by the view distance, so that the edge of the
// loaded world never shows.
vec3 fogged(vec3 colour, vec3 position) {
    float distance = length(position);
    float way = min(distance / view_distance, 1.0);
    float way4 = way * way * way * way;
    float in_air = 0.22 * way + 0.78 * way4 * way4;
    float in_water = max(min(0.25 + distance / 64.0, 1.0), in_air);
    return mix(colour, background(position.y / distance), mix(in_air, in_water, under_water));
}
