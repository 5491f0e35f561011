uniform sampler2DArray block_textures;

in vec3 position;
in vec2 texel;
in float openness;
flat in vec4 light_and_layer;

out vec4 colour;

void main() {
    vec3 surface = texture(block_textures, vec3(texel, light_and_layer.a)).rgb;
    colour = vec4(fogged(surface * light_and_layer.rgb * openness, position), 1);
}
