uniform float opacity;

in vec3 drawn;

out vec4 colour;

void main() {
    colour = vec4(1.0, 0.76, 0.3, opacity);
    gl_FragDepth = depth_at(1.0 / gl_FragCoord.w, is_inner(floor(drawn + eye), 1.0));  // a box may span both ranges
}
