#pragma once

// The triangles of a region, made a tile at a time. Positions are in blocks from the box's lowest corner, with Y up.

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include <glm/vec2.hpp>

#include "exchange/export.h"
#include "exchange/material.h"

namespace fieldstone::exchange {

using Vertex = MeshVertex;

/// Triangles of one material, anticlockwise as seen from outside.
struct Patch {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    /// Adds a polygon as a fan around its first corner.
    void add_polygon(std::span<const Vertex> corners) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        vertices.insert(vertices.end(), corners.begin(), corners.end());
        for (std::uint32_t corner = 2; corner < corners.size(); ++corner) {
            indices.insert(indices.end(), {first, first + corner - 1, first + corner});
        }
    }
};

/// What meshing had to approximate or leave out.
struct Remarks {
    bool has_left_out_blocks = false;  ///< water or plants, of a print
    bool has_parted_blocks = false;
    bool has_bevelled_edits = false;
};

/// The mesh of one tile. No patch is empty.
struct Piece {
    std::map<Material, Patch> patches;
    Remarks remarks;
};

/// Prepares a piece for a file, on any thread. What it returns is called in the order of the tiles, one at a time.
using Commit = std::function<void()>;
using Encoder = std::function<Commit(Piece)>;

/// A box of tiles.
struct Batch {
    glm::ivec3 first{};
    glm::ivec3 size{1};
};

class Surface {
public:
    virtual ~Surface() = default;

    /// How many tiles there are along each axis.
    [[nodiscard]] virtual glm::ivec3 tiles() const = 0;

    /// Encodes and commits those tiles of a batch that may have triangles, and advances the job's progress once for
    /// every tile. Several threads may call it at once.
    virtual void mesh(const Batch& batch, int threads, const Encoder& encode) const = 0;
};

/// What a mesh of blocks is for.
enum class Purpose : std::uint8_t { viewing, printing };

// The job must outlive these.
[[nodiscard]] std::unique_ptr<Surface> make_block_surface(const ExportJob& job, Purpose purpose);
[[nodiscard]] std::unique_ptr<Surface> make_smooth_surface(const ExportJob& job, Purpose purpose);

[[nodiscard]] inline glm::ivec3 size_of(const Box& box) {
    return {box.max.x - box.min.x + 1, box.max.y - box.min.y + 1, box.max.z - box.min.z + 1};
}

/// A power of two, in blocks, that is a few steps of a float anywhere in a box and at any scale.
[[nodiscard]] inline float finest_detail(const Box& box) {
    const glm::ivec3 size = size_of(box);
    const auto longest = static_cast<unsigned>(std::max({size.x, size.y, size.z, 2048}));
    return static_cast<float>(std::bit_ceil(longest)) / (1 << 21);
}

}  // namespace fieldstone::exchange
