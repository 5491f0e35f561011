// One triangle that covers the screen, behind everything.

#ifdef OVER_HAZE
uniform float nearest_depth;  // the triangle is only behind what is nearer
#endif

out vec2 uv;  // from 0 to 1
out vec3 direction;

void main() {
    pass_on_uniforms();
    vec2 corner = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);
    uv = 0.5 + 0.5 * corner;
    direction = (from_clip * vec4(corner, 0, 1)).xyz;
#ifdef PARALLEL
    direction = ray_to(direction);
#endif
    gl_Position = vec4(corner, 1, 1);
#ifdef OVER_HAZE
    gl_Position.z = 2.0 * nearest_depth - 1.0;
#endif
}
