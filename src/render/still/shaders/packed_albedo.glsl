// A still's surfaces leave their albedo in the alpha of the scene's half floats, for bounced light: red in the exponent,
// and green and blue in the mantissa. The sign marks it, so whatever writes an ordinary alpha takes no bounced light.

#ifdef STILL
const vec3 albedo_steps = vec3(29, 31, 31);

float pack_albedo(vec3 albedo) {
    uvec3 steps = uvec3(sqrt(clamp(albedo, 0.0, 1.0)) * albedo_steps + 0.5);
    return -uintBitsToFloat((steps.r + 113u) << 23 | steps.g << 18 | steps.b << 13);
}

vec3 unpack_albedo(float alpha) {
    uint bits = floatBitsToUint(-alpha);
    vec3 root = vec3((bits >> 23) - 113u, bits >> 18 & 31u, bits >> 13 & 31u) / albedo_steps;
    return alpha < 0.0 ? root * root : vec3(0);
}
#endif
