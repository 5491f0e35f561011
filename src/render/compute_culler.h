#pragma once

#include <deque>

#include "render/attachments.h"
#include "render/quad_batch.h"
#include "render/shader_program.h"

namespace fieldstone::render {

/// Tests clusters against the frustum and a depth pyramid in a compute shader, which writes their draws. Nothing is
/// read back but a count. Needs OpenGL 4.5.
class ComputeCuller {
public:
    /// Both must outlive it.
    ComputeCuller(const MeshPool& pool, Shaders& shaders) : pool_(pool), shaders_(shaders) {}

    /// From the depth that is bound as `surface_depth`.
    void build_pyramid(glm::ivec2 size, int samples, std::string_view variant);

    /// Culls some of the first parts, and takes them off. Returns how many of `records` to draw, of which many are
    /// empty.
    [[nodiscard]] std::size_t cull(std::span<const QuadBatch::Part>& parts, Pick pick);
    [[nodiscard]] const Buffer& records() const { return records_; }

    /// Once a frame. Returns the latest count of quads from one call to the next that the device has finished.
    [[nodiscard]] std::size_t begin_counting();

private:
    /// A `QuadBatch::Part` as cull.comp reads it.
    struct Task {
        glm::vec4 cube;
        std::uint32_t first_cluster;
        std::uint32_t clusters;
        std::uint32_t first_record;
        std::uint32_t records;
    };

    struct Count {
        Count();

        Buffer buffer;
        Fence fence;
    };

    const MeshPool& pool_;
    Shaders& shaders_;
    glm::ivec2 size_{};
    Texture pyramid_;
    std::vector<Task> tasks_;
    Buffer task_buffer_;
    Buffer records_;
    std::size_t record_capacity_ = 0;
    std::deque<Count> counts_ = std::deque<Count>(1);  ///< the last is being added to
    std::size_t latest_count_ = 0;
};

}  // namespace fieldstone::render
