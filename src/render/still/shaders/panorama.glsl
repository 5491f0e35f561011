// A part of a panorama, as yaws and pitches in radians.

uniform vec2 first_angles;
uniform vec2 angles_spanned;

// The direction at a place in the part, from 0 to 1.
vec3 panorama_ray(vec2 place) {
    vec2 angles = first_angles + place * angles_spanned;
    return vec3(sin(angles.x) * cos(angles.y), sin(angles.y), -cos(angles.x) * cos(angles.y));
}
