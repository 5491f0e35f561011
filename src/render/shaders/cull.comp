// Picks clusters, as `Pick` in render/quad_batch.h says, and writes their draws. Each invocation has one task.
// render/depth_pyramid.cpp has the same tests for the processor.

layout(local_size_x = 64) in;

struct Task {
    vec4 cube;
    uint first_cluster;
    uint clusters;
    uint first_record;
    uint records;
};

// See render/gl_path.h.
struct Record {
    uint index_count;
    uint instance_count;
    uint first_index;
    uint base_vertex;
    uint base_instance;
    float x, y, z, side;
    uint first_quad;
};

layout(std430, binding = 0) readonly buffer Tasks { Task tasks[]; };
layout(std430, binding = 1) writeonly buffer Records { Record records[]; };
layout(std430, binding = 2) buffer Count { uint quads_drawn; };
layout(binding = 0, rgba32ui) uniform uimageBuffer pool;  // its clusters are as in mesh/mesh.h
uniform sampler2D pyramid;
uniform int task_count;

const uint was_seen_bit = 1u << 24;

// Whether any pixel from `low` to `high` is at least as far as `depth`.
bool reaches(ivec2 low, ivec2 high, float depth) {
    low.x /= pyramid_width;
    high.x /= pyramid_width;
    int level = 0;
    for (; level + 1 < pyramid_levels && (high.x - low.x + 1) * (high.y - low.y + 1) > 64; ++level) {
        low >>= 1;
        high >>= 1;
    }
    int width = high.x - low.x + 1;
    for (int index = width * (high.y - low.y + 1) - 1; index >= 0; --index) {
        if (texelFetch(pyramid, low + ivec2(index % width, index / width), level).r >= depth) {
            return true;
        }
    }
    return false;
}

bool may_show(uvec4 cluster, vec4 cube) {
    float margin = 0.15 + 3e-4 * (length(cube.xyz) + 2.0 * cube.w);
    float part = 255.0 * cube.w / float(cluster_parts);
    vec3 low = cube.xyz - eye + part * unpackUnorm4x8(cluster.z).xyz - margin;
    vec3 high = cube.xyz - eye + part * unpackUnorm4x8(cluster.w).xyz + margin;

    vec4 furthest_inside = vec4(-1e30);  // of each side of the frustum
    float nearest = 1e30;
    vec2 least = vec2(1);
    vec2 most = vec2(-1);
    for (int corner = 0; corner < 8; ++corner) {
        vec4 clip = to_clip * vec4(mix(low, high, bvec3(corner & 1, corner & 2, corner & 4)), 1);
        furthest_inside = max(furthest_inside, vec4(clip.w + clip.xy, clip.w - clip.xy));
        nearest = min(nearest, clip.w);
        least = min(least, clip.xy / clip.w);
        most = max(most, clip.xy / clip.w);
    }
    bool is_in_frustum = all(greaterThanEqual(furthest_inside, vec4(0)));
    if (!is_in_frustum || nearest <= inner_start) {
        return is_in_frustum;
    }
    vec2 size = round(2.0 / pixel_size);
    ivec4 pixels = ivec4(clamp((0.5 + 0.5 * vec4(least, most)) * size.xyxy, vec4(0), size.xyxy - 1.0));
    return reaches(pixels.xy, pixels.zw, depth_at(nearest, is_inner(cube.xyz, cube.w)) - 4.0 / 16777215.0);
}

bool is_picked(int index, uvec4 cluster, vec4 cube) {
    bool was_seen = (cluster.w & was_seen_bit) != 0u;
#if defined(SEEN_BEFORE)
    return was_seen;
#elif defined(NEWLY_SEEN)
    bool is_seen = may_show(cluster, cube);
    if (is_seen != was_seen) {
        imageStore(pool, index, uvec4(cluster.xyz, cluster.w ^ was_seen_bit));
    }
    return is_seen && !was_seen;
#else
    return may_show(cluster, cube);
#endif
}

void write(uint record, uint first, uint count, vec4 cube) {
    records[record] = Record(6u * count, min(count, 1u), 0u, 0u, record, cube.x, cube.y, cube.z, cube.w, first);
}

void main() {
    if (gl_GlobalInvocationID.x >= uint(task_count)) {
        return;
    }
    Task task = tasks[gl_GlobalInvocationID.x];
    uint record = task.first_record;
    uint first = 0u;
    uint count = 0u;
    uint total = 0u;
    for (int index = int(task.first_cluster); index < int(task.first_cluster + task.clusters); ++index) {
        uvec4 cluster = imageLoad(pool, index);
        if (is_picked(index, cluster, task.cube)) {
            first = count == 0u ? cluster.x : first;
            count += cluster.y;
            total += cluster.y;
        } else if (count > 0u) {
            write(record++, first, count, task.cube);
            count = 0u;
        }
    }
    for (; record < task.first_record + task.records; ++record) {
        write(record, first, count, task.cube);
        count = 0u;
    }
    atomicAdd(quads_drawn, total);
}
