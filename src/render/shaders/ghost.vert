// The faces of a block that is not there yet.

uniform vec3 corner;      // relative to the camera's block
uniform vec3 points[64];  // the four corners of each face, from the block's corner

flat out float brightness;

void main() {
    int first = gl_VertexID / 6 * 4;
    vec3 normal = normalize(cross(points[first + 2] - points[first], points[first + 3] - points[first + 1]));
    brightness = dot(normal * normal, vec3(0.55, 1.0, 0.75));
    vec3 position = corner + points[first + int[](0, 1, 2, 0, 2, 3)[gl_VertexID % 6]] - eye;
    gl_Position = project(position * 0.995, is_inner(corner, 1.0));  // in front of a face in the same place
}
