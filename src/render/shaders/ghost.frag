flat in float brightness;

out vec4 colour;

void main() {
    colour = vec4(vec3(brightness), 0.35);
}
