flat in float brightness;

out vec4 colour;

void main() {
    colour = vec4(vec3(0.55, 0.8, 1.0) * brightness, 0.4);
}
