#include "render/compute_culler.h"

#include "render/depth_pyramid.h"

namespace fieldstone::render {
namespace {

constexpr std::size_t most_records = 1 << 20;

// As in the shaders.
constexpr GLuint tasks_per_group = 64;
constexpr GLuint texels_per_group_side = 8;
enum Binding : GLuint { tasks_binding, records_binding, count_binding };

GLuint groups_for(std::size_t count, GLuint per_group) {
    return static_cast<GLuint>((count + per_group - 1) / per_group);
}

}  // namespace

ComputeCuller::Count::Count() {
    constexpr GLuint zero = 0;
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.name());
    glBufferData(GL_COPY_WRITE_BUFFER, sizeof(zero), &zero, GL_STREAM_READ);
}

void ComputeCuller::build_pyramid(glm::ivec2 size, int samples, std::string_view variant) {
    if (std::exchange(size_, size) != size) {
        pyramid_ = Texture();
        glBindTexture(GL_TEXTURE_2D, pyramid_.name());
        glTexStorage2D(GL_TEXTURE_2D, pyramid_levels, GL_R32F, pyramid_size(size, 0).x, pyramid_size(size, 0).y);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    for (int level = 0; level < pyramid_levels; ++level) {
        shaders_.use_compute("pyramid.comp", level == 0 ? variant : "FROM_LEVEL");
        shaders_.set_integer("samples", samples);
        glBindImageTexture(0, pyramid_.name(), level, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32F);
        glBindImageTexture(1, pyramid_.name(), std::max(level - 1, 0), GL_FALSE, 0, GL_READ_ONLY, GL_R32F);
        const glm::ivec2 texels = pyramid_size(size, level);
        glDispatchCompute(groups_for(texels.x, texels_per_group_side), groups_for(texels.y, texels_per_group_side), 1);
        glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
    }
    bind_texture(Unit::pyramid, GL_TEXTURE_2D, pyramid_);
}

/// Each part has its own records, which keeps the order of drawing. Neighbouring clusters share one, so half as many
/// as it has clusters are enough.
std::size_t ComputeCuller::cull(std::span<const QuadBatch::Part>& parts, Pick pick) {
    tasks_.clear();
    std::uint32_t records = 0;
    for (; !parts.empty() && records < most_records; parts = parts.subspan(1)) {
        const QuadBatch::Part& part = parts.front();
        const auto count = static_cast<std::uint32_t>(part.clusters.size());
        tasks_.push_back({part.cube, part.first_in_pool, count, records, (count + 1) / 2});
        records += tasks_.back().records;
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, tasks_binding, task_buffer_.name());
    glBufferData(GL_SHADER_STORAGE_BUFFER, std::ssize(std::as_bytes(std::span(tasks_))), tasks_.data(), GL_STREAM_DRAW);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, records_binding, records_.name());
    if (records > record_capacity_) {
        record_capacity_ = std::bit_ceil(records);
        glBufferData(GL_SHADER_STORAGE_BUFFER, static_cast<GLsizeiptr>(record_capacity_ * sizeof(DrawRecord)), nullptr,
                     GL_DYNAMIC_COPY);
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, count_binding, counts_.back().buffer.name());
    glBindImageTexture(0, pool_.texture().name(), 0, GL_FALSE, 0, GL_READ_WRITE, GL_RGBA32UI);

    constexpr std::array variants{"", "SEEN_BEFORE", "NEWLY_SEEN", ""};  // in the order of `Pick`
    shaders_.use_compute("cull.comp", variants.at(static_cast<std::size_t>(pick)));
    shaders_.set_integer("task_count", static_cast<int>(tasks_.size()));
    glDispatchCompute(groups_for(tasks_.size(), tasks_per_group), 1, 1);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                    GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    return records;
}

std::size_t ComputeCuller::begin_counting() {
    counts_.back().fence = Fence(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    counts_.emplace_back();
    for (; counts_.size() > 1 && glClientWaitSync(counts_.front().fence.get(), 0, 0) != GL_TIMEOUT_EXPIRED;
         counts_.pop_front()) {
        GLuint count = 0;
        glGetNamedBufferSubData(counts_.front().buffer.name(), 0, sizeof(count), &count);
        latest_count_ = count;
    }
    return latest_count_;
}

}  // namespace fieldstone::render
