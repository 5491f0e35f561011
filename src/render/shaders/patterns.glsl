// Noise that needs no texture.

// A random number from 0 to 1, unrelated from one point to the next.
float random_at(ivec2 point) {
    uint hash = uint(point.x) * 0x9e3779b9u ^ uint(point.y) * 0x85ebca6bu;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    return float(hash >> 16) / 65536.0;
}

// A value from 0 to 1 that is smooth over some ten blocks. Triangle waves are cheap enough for every vertex.
float patchiness(vec2 place) {
    vec2 bend = abs(fract(place.yx * vec2(173.0, 139.0) / 8192.0) - 0.5);
    vec2 waves = abs(fract(place * vec2(281.0, 331.0) / 8192.0 + 1.7 * bend) - 0.5);
    return clamp(1.7 * (waves.x + waves.y) - 0.35, 0.0, 1.0);
}
