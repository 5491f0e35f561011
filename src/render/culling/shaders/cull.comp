// Picks clusters, as `CullPhase` in render/terrain/quad_batch.h says, and counts their packets.
// render/culling/depth_pyramid.cpp has the same tests for the processor.

#include "cull.glsl"

layout(std430, binding = 3) buffer Count { uint quads_drawn; };
uniform sampler2D pyramid;
uniform int task_count;
uniform int cluster_count;

shared uint counts[clusters_per_group];  // at first each invocation's quads, and then the packets before its own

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
    vec3 origin = cube.xyz - cube.w * float(cluster_margin) / float(cluster_parts) - eye;
    vec3 low = origin + part * unpackUnorm4x8(cluster.z).xyz - margin;
    vec3 high = origin + part * unpackUnorm4x8(cluster.w).xyz + margin;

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

int find_task() {
    int low = 0;
    for (int high = task_count; high - low > 1;) {
        int middle = (low + high) / 2;
        bool is_beyond = tasks[middle].first_invocation > gl_GlobalInvocationID.x;
        low = is_beyond ? low : middle;
        high = is_beyond ? middle : high;
    }
    return low;
}

void sum_up_group() {
    uint quads = 0u;
    uint packets = 0u;
    for (int index = 0; index < clusters_per_group; ++index) {
        uint count = counts[index];
        counts[index] = packets;
        quads += count;
        packets += (count + uint(quads_per_packet - 1)) / uint(quads_per_packet);
    }
    packets_in_group[gl_WorkGroupID.x] = packets;
    atomicAdd(quads_drawn, quads);
}

void main() {
    int task = find_task();
    uint quads = 0u;
    if (gl_GlobalInvocationID.x < uint(cluster_count)) {
        int index = index_in_pool(tasks[task]);
        uvec4 cluster = imageLoad(pool, index);
        quads = is_picked(index, cluster, tasks[task].cube) ? cluster.y : 0u;
    }
    counts[gl_LocalInvocationIndex] = quads;
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        sum_up_group();
    }
    barrier();
    choices[gl_GlobalInvocationID.x] = Choice(quads > 0u ? task : -1, counts[gl_LocalInvocationIndex]);
}
