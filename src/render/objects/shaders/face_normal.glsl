// The normal of a fragment's triangle, on the side that the eye sees.
vec3 face_normal(vec3 position) {
    float range = length(position);
    vec3 across = cross(dFdx(position) / range, dFdy(position) / range);
    across *= inversesqrt(max(dot(across, across), 1e-36));
    return faceforward(across, ray_to(position), across);
}
