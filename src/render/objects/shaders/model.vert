// An instance of a game's model; see render/objects/model_pass.h. With CASTER, it is drawn into a shadow map.
// With GHOST, its fragments find their own depth.

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in uint vertex_colour;  // 0xrrggbb
layout(location = 4) in mat3x4 instance_rows;  // of the transform to a position relative to the eye
layout(location = 7) in vec4 instance_levels;
layout(location = 8) in vec4 instance_tint;

uniform mat4 to_cascade;
uniform bool is_in_outer_range;

out vec3 position;
out vec2 uv;
centroid out vec3 normal;
centroid out vec3 paint;
flat out vec4 levels;
#ifdef GHOST
flat out float opacity;
#endif

void main() {
    position = vec4(vertex_position, 1) * instance_rows;
    uv = vertex_uv;
    levels = instance_levels;
    paint = vec3(uvec3(vertex_colour >> 16u, vertex_colour >> 8u, vertex_colour) & 255u) / 255.0 * instance_tint.rgb;

    // The cofactors turn a normal as the inverse transpose does, but for a factor, and exist for any transform.
    mat3 rows = mat3(instance_rows);
    vec3 turned = vertex_normal * mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    normal = turned * inversesqrt(max(dot(turned, turned), 1e-36));

#ifdef CASTER
    gl_Position = to_cascade * vec4(position, 1);
#elif defined(GHOST)
    opacity = instance_tint.a;
    gl_Position = project(position, true);
#else
    gl_Position = project(position, !is_in_outer_range);
#endif
}
