// With FADING, a mesh is drawn in only some pixels, and another level of detail in the rest. See render/culling/lod_fade.h.

#ifdef FADING
uniform float fade_low;
uniform float fade_high;

// Call this last, since derivatives need the pixels that it discards. The pattern is Bayer's matrix of 8 x 8.
void fade_out() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec3 bits = ivec3(0, 1, 2);
    ivec3 digits = 2 * (ivec3(pixel.x ^ pixel.y) >> bits & 1) + (ivec3(pixel.y) >> bits & 1);
    float dither = (float(16 * digits.x + 4 * digits.y + digits.z) + 0.5) / 64.0;
    if (dither < fade_low || dither >= fade_high) {
        discard;
    }
}
#else
void fade_out() {
}
#endif
