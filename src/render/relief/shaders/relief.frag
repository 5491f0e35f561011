// Colours the relief's ground and water. With PAINTED it has the recipe's paint, and otherwise bands of height.

uniform float blend;
uniform vec3 water_colour;
uniform vec3 sand_colour;
uniform vec3 snow_colour;

in vec3 land_light;
in vec3 water_light;
in vec4 haze;
in vec4 stream;

out vec4 colour;

// A step from 0 to 1 as `into` passes zero: over `width` if the bands are blended, and over one pixel at least.
float edge(float into, float width) {
    return clamp(0.5 + into / max(width * blend, fwidth(into) + 1e-6), 0.0, 1.0);
}

// The bed shows through the shallows, which lose red first.
vec3 water_over(vec3 bed, float depth) {
    float deep = max(depth, 0.0) + water_light.z;
    vec3 fog = mix(vec3(0.8), 1.0 - 0.85 / (1.0 + deep * (vec3(0.9, 0.16, 0.22) + 0.012 * deep)), blend);
    vec3 water = mix(bed, water_colour, mix(vec3(1), fog, blend)) * water_light.x;
    return mix(water * (1.0 - 0.25 * blend * deep / (deep + 30.0)), tone_map(horizon_colour), water_light.y);
}

// How much of the pixel a river covers that runs between the vertices. The interpolated way to its middle is zero there.
// It is also zero half way between two rivers, but there the interpolated distance is large. A river that is thinner than
// a pixel fades slowly, so that its course shows from afar.
float stream_share() {
    float pixel = max(length(dFdx(stream.xy)), length(dFdy(stream.xy))) + 1e-6;
    float across = clamp(0.5 + (max(stream.w, 0.7 * pixel) - length(stream.xy)) / pixel, 0.0, 1.0);
    return across * min(7.0 * stream.w / pixel, 1.0) * clamp(8.0 * (0.8 - stream.z), 0.0, 1.0);
}

vec3 with_stream(vec3 land) {
    return mix(land, water_over(sand_colour, 3.0), stream_share());
}

#ifdef PAINTED

in vec3 cover;
in vec4 slots[4];

// The slot with the most clearance wins, and those within a pixel of winning have a share.
vec3 paint() {
    vec4 clearances = max(vec4(slots[0].a, slots[1].a, slots[2].a, slots[3].a), 0.0);
    float most = max(max(clearances.x, clearances.y), max(clearances.z, clearances.w));
    float pixel = clamp(dot(fwidth(clearances), vec4(0.6)), 1e-3, most);
    vec4 shares = max(1.0 + (clearances - most) / pixel, 0.0);
    vec3 sum = slots[0].rgb * shares.x + slots[1].rgb * shares.y + slots[2].rgb * shares.z + slots[3].rgb * shares.w;
    return sum / dot(clearances, shares);
}

vec3 ground_colour() {
    float depth = cover.x;
    vec3 ground = paint();
    vec3 land = mix(ground, snow_colour, edge(cover.y, 0.5) * edge(cover.z, 0.0)) * land_light;
    vec3 bed = mix(ground, sand_colour, clamp(0.4 + depth / 8.0, 0.0, 1.0));
    return mix(with_stream(land), water_over(bed, depth + 1.0), edge(depth, 0.15));
}

#else

uniform vec3 grass_colour;
uniform vec3 rock_colour;

in vec4 bands;

vec3 ground_colour() {
    float depth = bands.x;
    float grain = bands.w;
    float parched = blend * clamp(0.6 + 0.35 * bands.y, 0.0, 0.6) + 0.3 * grain;
    vec4 recolouring = mix(recolourings[2 * nature_grass], recolourings[2 * nature_grass + 1], 0.5 + 0.5 * grain);
    vec3 grass = sqrt(grass_colour * grass_colour * recolouring.a + grass_colour.g * grass_colour.g * recolouring.rgb);
    vec3 land = grass * (1.0 + vec3(0.3, 0.06, 0.12) * parched);
    land = mix(land, sand_colour, blend * edge(depth + 1.3 + 0.6 * grain, 0.9));
    land = mix(land, rock_colour * (1.0 + vec3(0.1, 0.07, 0.03) * grain), edge(bands.y, 0.45));
    land = mix(land, snow_colour, edge(bands.z, 0.25)) * land_light;
    return mix(with_stream(land), water_over(sand_colour, depth), edge(depth, 0.15));
}

#endif

void main() {
    colour = vec4(mix(ground_colour(), haze.rgb, haze.a), 1);
}
