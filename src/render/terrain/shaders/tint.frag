// The share of each colour that a pane lets through.

flat in vec3 tint;

out vec4 colour;

void main() {
    colour = vec4(tint, 1);
}
