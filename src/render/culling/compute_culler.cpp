#include "render/culling/compute_culler.h"

#include "render/culling/depth_pyramid.h"
#include "render/gl/device_memory.h"
#include "render/terrain/packet.h"

namespace fieldstone::render {
namespace {

// The limits of one dispatch.
constexpr std::size_t most_clusters = 1 << 17;
constexpr std::size_t most_clusters_in_software = 1024;  // a software renderer is flushed between draws
constexpr std::size_t most_packets = most_clusters * mesh::Cluster::most_quads / Packet::most_quads;

// These values must match the shaders.
constexpr GLuint texels_per_group_side = 8;
enum Binding : GLuint {
    tasks_binding,
    choices_binding,
    groups_binding,
    count_binding,
    packets_binding,
    command_binding
};

GLuint groups_for(std::size_t count, GLuint per_group) {
    return static_cast<GLuint>((count + per_group - 1) / per_group);
}

void reserve(const Buffer& buffer, std::size_t bytes) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.name());
    allocate_or_throw("culling",
                      [&] { glBufferStorage(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, 0); });
}

}  // namespace

ComputeCuller::ComputeCuller(const MeshPool& pool, Shaders& shaders)
    : pool_(pool),
      shaders_(shaders),
      most_at_once_(is_software_rendering() ? most_clusters_in_software : most_clusters) {
    reserve(choices_, most_clusters * 2 * sizeof(GLuint));
    reserve(groups_, most_clusters / clusters_per_group * sizeof(GLuint));
    reserve(packets_, most_packets * sizeof(Packet));
    reserve(command_, 8 * sizeof(GLuint));
    glBindTexture(GL_TEXTURE_BUFFER, packet_texture_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32I, packets_.name());
}

void ComputeCuller::build_pyramid(glm::ivec2 size, int samples, std::string_view variant) {
    if (std::exchange(size_, size) != size) {
        pyramid_ = Texture();
        glBindTexture(GL_TEXTURE_2D, pyramid_.name());
        const glm::ivec2 base = pyramid_size(size, 0);
        allocate_or_throw("culling", [&] { glTexStorage2D(GL_TEXTURE_2D, pyramid_levels, GL_R32F, base.x, base.y); });
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    for (int level = 0; level < pyramid_levels; ++level) {
        shaders_.use_compute("pyramid.comp", level == 0 ? variant : "FROM_LEVEL");
        shaders_.set_integer("samples", samples);
        glBindImageTexture(0, pyramid_.name(), level, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32F);
        glBindImageTexture(1, pyramid_.name(), std::max(level - 1, 0), GL_FALSE, 0, GL_READ_ONLY, GL_R32F);
        const glm::ivec2 texels = pyramid_size(size, level);
        glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);  // for the level before, or the last frame's reading
        glDispatchCompute(groups_for(texels.x, texels_per_group_side), groups_for(texels.y, texels_per_group_side), 1);
    }
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    bind_texture(Unit::pyramid, GL_TEXTURE_2D, pyramid_);
}

std::uint32_t ComputeCuller::upload_tasks(std::span<const QuadBatch::Part>& parts) {
    tasks_.clear();
    std::uint32_t clusters = 0;
    const auto fits = [&](const QuadBatch::Part& part) {
        return tasks_.empty() || clusters + part.clusters.size() <= most_at_once_;
    };
    for (; !parts.empty() && fits(parts.front()); parts = parts.subspan(1)) {
        tasks_.push_back({parts.front().cube, parts.front().first_in_pool, clusters});
        clusters += static_cast<std::uint32_t>(parts.front().clusters.size());
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, tasks_binding, task_buffer_.name());
    glBufferData(GL_SHADER_STORAGE_BUFFER, std::ssize(std::as_bytes(std::span(tasks_))), tasks_.data(), GL_STREAM_DRAW);
    return clusters;
}

void ComputeCuller::cull(std::span<const QuadBatch::Part>& parts, CullPhase phase) {
    const std::uint32_t clusters = upload_tasks(parts);
    const GLuint groups = groups_for(clusters, clusters_per_group);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, choices_binding, choices_.name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, groups_binding, groups_.name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, count_binding, quads_.buffer().name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, packets_binding, packets_.name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, command_binding, command_.name());
    glBindImageTexture(0, pool_.table().texture().name(), 0, GL_FALSE, 0, GL_READ_WRITE, GL_RGBA32UI);

    // A shader's stores are not ordered with anything else. This barrier makes earlier stores visible, and holds new
    // stores back until the last draw has read its packets and its command.
    constexpr GLbitfield stores = GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;
    constexpr std::array variants{"", "SEEN_BEFORE", "NEWLY_SEEN", ""};  // in the order of `CullPhase`
    shaders_.use_compute("cull.comp", variants.at(static_cast<std::size_t>(phase)));
    shaders_.set_integer("task_count", static_cast<int>(tasks_.size()));
    shaders_.set_integer("cluster_count", static_cast<int>(clusters));
    glMemoryBarrier(stores);
    glDispatchCompute(groups, 1, 1);

    shaders_.use_compute("pack.comp");
    glMemoryBarrier(stores);
    glDispatchCompute(groups, 1, 1);

    // This barrier is for the draw, and for later copies and uploads of the pool and the count.
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    bind_texture(Unit::packets, GL_TEXTURE_BUFFER, packet_texture_);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, command_.name());
}

}  // namespace fieldstone::render
