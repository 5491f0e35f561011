// Paints the drops and flakes of precipitation.vert.

in vec2 offset;
flat in vec4 light_and_opacity;

out vec4 colour;

void main() {
    colour = vec4(light_and_opacity.rgb, light_and_opacity.a * clamp(1.5 - 1.5 * dot(offset, offset), 0.0, 1.0));
}
