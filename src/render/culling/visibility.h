#pragma once

#include <optional>
#include <span>
#include <vector>

#include "render/terrain/mesh_pool.h"
#include "render/view.h"
#include "world/world_streamer.h"

namespace fieldstone::render {

struct VisibleMesh {
    const PooledMesh* mesh = nullptr;
    glm::vec3 origin{};     ///< relative to the camera's block
    std::uint8_t caps = 0;  ///< of a brick: a bit for each `Face` whose cap it needs
};

/// Finds the chunks that may be seen, by portal culling (Luebke and Georges, "Portals and Mirrors", 1995).
///
/// It walks outwards from the camera, from region to region through the openings in the chunks' sides, and keeps
/// for each region the part of the screen through which it is reached. A chunk reached through no part of the
/// screen is outside the frustum or walled off: a cave under the ground, or the sky from inside a cave.
class PortalCuller {
public:
    /// The two sides of a fade between levels of detail, or the same selection twice.
    using Selections = std::array<const world::LodSelection*, 2>;

    /// The chunks of either selection that have meshes, near to far. `around_eye` is the region that the eye is in;
    /// without a region, walls are ignored and only the frustum culls. The result is valid until the next call.
    [[nodiscard]] std::span<const VisibleMesh> find(const View& view, const MeshPool& pool, int full_view,
                                                    Selections selections,
                                                    const std::optional<mesh::Region>& around_eye);

private:
    /// A rectangle in normalised device coordinates.
    struct ScreenRect {
        glm::vec2 low{1};
        glm::vec2 high{-1};

        [[nodiscard]] bool is_empty() const { return low.x >= high.x || low.y >= high.y; }
    };

    struct Visit {
        glm::ivec3 offset;  ///< from the camera's chunk
        glm::vec3 origin;
        const PooledMesh* mesh;
        const mesh::Regions* regions;
        std::array<ScreenRect, mesh::Regions::capacity> windows;
    };

    void leave(const View& view, const MeshPool& pool, std::size_t from, Face face);
    [[nodiscard]] Visit* reach(const View& view, const MeshPool& pool, glm::ivec3 offset);
    [[nodiscard]] std::uint32_t& visit_number(glm::ivec3 offset);
    [[nodiscard]] static ScreenRect window_through(const View& view, glm::vec3 origin, Face face,
                                                   mesh::Opening opening);

    std::vector<Visit> visits_;
    std::vector<VisibleMesh> visible_;
    std::vector<std::uint32_t> visit_numbers_;  ///< for a cube of chunks: 0, or one more than an index into `visits_`
    Selections selections_{};
    float distance_ = 0;
    int reach_ = 0;
    bool has_walls_ = false;
};

/// Replaces `visible` with the selection's bricks that may be in the frustum.
void find_bricks(const View& view, const MeshPool& pool, const world::LodSelection& selection,
                 std::vector<VisibleMesh>& visible);

}  // namespace fieldstone::render
