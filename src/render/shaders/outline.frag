uniform vec3 ink;
uniform float opacity;

out vec4 colour;

void main() {
    colour = vec4(ink, opacity);
}
