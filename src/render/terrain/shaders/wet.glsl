// What rain does to the ground.

#include "water.glsl"

// Water in its pores darkens a surface. `wet` is from 0 to 1.
float wet_darkening(float wet) {
    return 1.0 - 0.5 * wet;
}

// The share of the sky that wet ground mirrors, which is most in puddles.
float wet_sheen(vec3 position, vec3 normal, float wet) {
    float hollow = textureLod(noise, (wrapped_eye.xz + position.xz) / 128.0, 0.0).r;
    float puddle = smoothstep(0.56, 0.62, hollow + 0.2 * (wet - 1.0)) * max(1.0 - length(position) / 96.0, 0.0);
    float grazing = 1.0 - abs(ray_to(position).y);
    return wet * max(normal.y, 0.0) * (0.03 + 0.6 * grazing * grazing * grazing * grazing) * (0.07 + 0.5 * puddle);
}
