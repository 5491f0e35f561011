uniform float opacity;

out vec4 colour;

void main() {
    colour = vec4(1.0, 0.76, 0.3, opacity);
}
