// Edges of a block, each as a thin strip that faces the eye: core OpenGL has no wide lines.

uniform vec3 corner;      // relative to the camera's block
uniform vec3 points[64];  // the two ends of each edge, from the corner

void main() {
    int edge = gl_VertexID / 6;
    int vertex = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
    vec3 along = points[2 * edge + 1] - points[2 * edge];
    vec3 position = corner + points[2 * edge + (vertex >> 1)] - eye;

    float half_width = max(0.0012, 0.5 * pixel_size.y) * length(position);
    position += normalize(cross(along, position) + 1e-9) * (float(vertex & 1) * 2.0 - 1.0) * half_width;
    gl_Position = project(position * 0.99, is_inner(corner, 1.0));  // the same pixels, but in front of the block's faces
}
