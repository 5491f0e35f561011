// Lays the layer of see-through models over the picture, with their depth.

uniform sampler2D source;
uniform sampler2D surface_depth;
uniform float strength;

out vec4 colour;

void main() {
    vec4 ghost = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    if (ghost.a == 0.0) {
        discard;
    }
    colour = vec4(ghost.rgb, ghost.a * strength);
    gl_FragDepth = texelFetch(surface_depth, ivec2(gl_FragCoord.xy), 0).r;
}
