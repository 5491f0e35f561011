in vec3 direction;

out vec4 colour;

void main() {
    vec3 way = normalize(direction);
    float from_sun = 1.0 - dot(way, sun_direction);
    float glow = max(1.0 - from_sun * 60.0, 0.0);
    float sun = min(0.3 * glow * glow * glow + 1.0 - smoothstep(0.0008, 0.0011, from_sun), 1.0);
    colour = vec4(mix(background(way.y), vec3(1, 0.98, 0.9), sun * has_sun * (1.0 - under_water)), 1);
}
