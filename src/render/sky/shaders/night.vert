// The moon, and then the stars, as squares that turn with the sky.

#include "clouds.glsl"
#include "patterns.glsl"

out vec2 offset;  // from -1 to 1
flat out vec4 light_and_is_moon;

void main() {
    int star = gl_VertexID / 6;
    int vertex = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
    offset = 2.0 * vec2(vertex & 1, vertex >> 1) - 1.0;

    // Every third star crowds into a band.
    vec4 random = vec4(random_at(ivec2(star, 1)), random_at(ivec2(star, 2)), random_at(ivec2(star, 3)), random_at(ivec2(star, 4)));
    float height = (2.0 * random.x - 1.0) * (star % 3 == 0 ? 0.22 * random.w : 1.0);
    vec3 fixed_direction = vec3(sqrt(1.0 - height * height) * vec2(cos(6.2832 * random.y), sin(6.2832 * random.y)), height);
    const vec3 pole = vec3(0, 0.6, -0.8);
    vec3 ray = mat3(pole, cross(pole, sun_direction), sun_direction) * fixed_direction.xzy;
    ray = star == 0 ? -sun_direction : ray;

    float magnitude = pow(random.z, 7.0);
    // A star is never under a pixel wide, so in a small picture it is dimmer instead.
    float twinkle = 0.85 + 0.15 * sin(3.0 * seconds + 40.0 * random.w);
    vec3 starlight = mix(vec3(0.7, 0.82, 1), vec3(1, 0.88, 0.72), random.w) * (0.07 + 1.1 * magnitude) * twinkle * min(0.003 / pixel_size.y, 1.0);
    float clear = 1.0 - flat_clouds(ray).a;
    vec3 light = star == 0 ? vec3(0.85, 0.92, 1) * (0.35 + 0.65 * clear) : starlight * clear * clear * night;
    light_and_is_moon = vec4(light * night * clearness * smoothstep(0.0, star == 0 ? 0.06 : 0.25, ray.y), star == 0);

#ifdef STILL
    const float least_size = 0.5;  // its many samples do not miss a small star
#else
    const float least_size = 0.85;
#endif
    float size = star == 0 ? 0.16 : max(0.0013, least_size * pixel_size.y) * (1.0 + 0.4 * magnitude);
    vec3 right = normalize(cross(ray, pole + 1e-3));
    gl_Position = (to_clip * vec4(ray + size * (offset.x * right + offset.y * cross(right, ray)), 0)).xyww;
    gl_Position.z *= 0.9999999;
}
