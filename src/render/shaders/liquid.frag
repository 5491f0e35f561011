uniform sampler2DArray block_textures;

in vec3 position;
in vec2 texel;
flat in vec4 light_and_layer;

out vec4 colour;

void main() {
    vec3 surface = texture(block_textures, vec3(texel, light_and_layer.a)).rgb * light_and_layer.rgb;

    // At a low angle, less of the bed shows and more of the sky. From below, the surface is bright with daylight.
    float grazing = 1.0 - abs(position.y) / length(position);
    float sheen = grazing * grazing * grazing * grazing;
    surface = mix(surface, horizon_colour, mix(0.3 * sheen, 0.5, under_water));
    colour = vec4(fogged(surface, position), 0.68 + 0.28 * sheen);
}
