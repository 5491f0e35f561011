// The relief's ground and water. With PAINTED it has the recipe's paint, and otherwise bands of height.

#include "relief.glsl"

layout(location = 0) in vec3 ground;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 water_normal;
layout(location = 3) in vec4 shape;  // the water, drop, hollow and canopy of a `ReliefVertex`
layout(location = 4) in vec4 column_stream;

uniform vec3 grain_origin;  // the eye's place in the mottling
uniform float sea_top;      // a lowered water line drains only the water below this

out vec3 land_light;
out vec3 water_light;  // scattered, and mirrored; and how much deeper the water looks than it is
out vec4 haze;
out vec4 stream;  // see `ColumnStream`

float lattice_value(ivec2 point, int period) {
    return 2.0 * random_at(point & (period - 1)) - 1.0;
}

// Value noise from -1 to 1, which repeats every 65,536 blocks.
float mottling(vec2 place, int size) {
    ivec2 cell = ivec2(floor(place / float(size)));
    vec2 fraction = smoothstep(0.0, 1.0, place / float(size) - vec2(cell));
    int period = 65536 / size;
    return mix(mix(lattice_value(cell, period), lattice_value(cell + ivec2(1, 0), period), fraction.x),
               mix(lattice_value(cell + ivec2(0, 1), period), lattice_value(cell + ivec2(1, 1), period), fraction.x), fraction.y);
}

#ifdef PAINTED

// These are bytes. See `ReliefPaint`.
layout(location = 5) in vec4 paint;
layout(location = 6) in vec4 leaves;
layout(location = 7) in vec3 slot_clearance_forest;

uniform float shows_forest;  // 1 or 0

out vec3 cover;     // how far into water in blocks, into the season's snow, and into ground that holds snow
out vec4 slots[4];  // the colour times the clearance, and the clearance; zero but for the vertex's own slot

void colour_ground(vec3 position, float depth, float gully, float growth) {
    float grain = mottling(grain_origin.xz + position.xz, 64);
    vec4 to_colour = vec4(vec3(1.0 / 255.0), 1);
    vec3 colour = in_season(paint * to_colour, 0.5 + 0.5 * grain);

    // Snow lingers in gullies, and slides off cliffs. A forest shows through it.
    float forest = shows_forest * slot_clearance_forest.z / 255.0 * (1.0 - growth);
    float above = (position.y - snow_line) / 10.0 + 0.4 * grain + 0.5 * gully;
    float snow = min(above, 6.0 * (normal.y - 0.5) + 0.5 * gully);
    float clearance = slot_clearance_forest.y + 1.0;
    cover = vec3(depth, snow, int(paint.a) == nature_bare ? -clearance : clearance);

    vec3 crowns = 0.8 * in_season(leaves * to_colour, 0.5 + 0.5 * grain);
    land_light *= mix(vec3(1), vec3(0.55, 0.6, 0.58), forest * clamp(snow + 0.5, 0.0, 1.0));
    vec4 weighted = vec4(mix(colour, crowns, forest), 1) * clearance;
    vec4 is_own = vec4(equal(ivec4(0, 1, 2, 3), ivec4(slot_clearance_forest.x)));
    slots[0] = weighted * is_own.x;
    slots[1] = weighted * is_own.y;
    slots[2] = weighted * is_own.z;
    slots[3] = weighted * is_own.w;
}

#else

uniform float rock_line;
uniform float peak_line;  // above this line there is snow all year
uniform float blend;      // 1 or 0

out vec4 bands;  // how far into water in blocks, and into rock and snow, whose edges are at 0; and the mottling

// Steep ground is bare; snow lingers in gullies, and grass climbs them.
void colour_ground(vec3 position, float depth, float gully, float growth) {
    vec2 place = grain_origin.xz + position.xz;
    float grain = 0.6 * mottling(place, 64) + 0.4 * mottling(place.yx, 16);
    float band = max(abs(peak_line - rock_line), 4.0);
    float steepness = 1.0 - normal.y;
    float rock = (position.y - rock_line) / band;
    float snow = max((position.y - peak_line) / band, min((position.y - snow_line) / band, 1.5));
    float natural_rock = max(rock + 0.3 * grain - 0.5 * gully + steepness - 0.2, 3.5 * (steepness - 0.36));
    float natural_snow = min(snow + 0.2 * grain + 0.6 * gully, 2.5 * (0.58 - steepness) + 0.35 * snow + 0.25 * gully);
    vec2 cover = mix(vec2(rock, snow), vec2(natural_rock, natural_snow), blend);
    cover = normal.y < 0.02 ? vec2(12, -12) : cover;  // rims and undersides
    bands = vec4(depth, cover, grain * blend);
}

#endif

// A raised water line floods all that is below it. A lowered one leaves the rivers and lakes above the sea.
float shown_level(float level) {
    if (water_rise > 0.0) {
        return normal.y >= 0.0 ? max(level, water_line - 0.5) : level;
    }
    return level < sea_top ? level + water_rise : level;
}

vec2 light_on_water(vec3 view_ray) {
    float grazing = max(1.0 - abs(dot(view_ray, water_normal)), 0.0);
    float glint = max(dot(reflect(view_ray, water_normal), light_direction), 0.0);
    return vec2(light_on(water_normal).g, 0.55 * pow(grazing, 5.0) + 0.45 * has_sun * (1.0 - night) * pow(glint, 40.0));
}

void main() {
    vec3 position = origin + ground;
    float growth = tree_growth(position);
    float gully = clamp(4.0 * shape.z, -1.0, 1.0);
    float level = shown_level(origin.y + shape.x);
    land_light = light_on(normal) * (1.0 - 0.14 * gully) * (1.0 - 0.35 * shape.w * growth);
    colour_ground(position, level - position.y, gully, growth);

    position.y = max(position.y, level) - shape.y;

    // Rivers and lakes are murkier than the sea, or they would be lost among the grass.
    float murk = 2.0 * clamp(position.y - sea_top + 2.0, 0.0, 3.0);
    water_light = vec3(light_on_water(normalize(position)), murk);
    haze = haze_at(position);
    stream = column_stream;
    gl_Position = to_clip * vec4(position, 1);
}
