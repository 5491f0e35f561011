#pragma once

#include <limits>
#include <unordered_map>

#include "base/prefetch.h"
#include "mesh/quad_boxes.h"
#include "render/gl/gl_path.h"
#include "render/gl/range_allocator.h"
#include "world/chunks/chunk_streamer.h"
#include "world/lod/lod_streamer.h"

namespace fieldstone::render {

/// The mesh of a chunk or a brick in the pool.
///
/// What culling reads comes first, so that it takes few lines of the cache.
struct alignas(cache_line) PooledMesh {
    /// The box around all its clusters. Its `was_seen` says whether the last frame saw any of its whole blocks.
    mutable mesh::Cluster whole{.low = glm::u8vec4(UINT8_MAX)};
    int level = 0;
    std::uint32_t first_quad = 0;
    std::uint32_t quad_count = 0;
    std::uint32_t first_cluster = 0;              ///< if the pool uploads clusters too
    mutable std::vector<mesh::Cluster> clusters;  ///< their quads count from the start of the pool
    mutable std::uint8_t last_caps = 0;           ///< the `VisibleMesh::caps` that it was last drawn with
    bool has_wide_tops = false;  ///< its level ground is in so few quads that their corners would miss a shadow
    bool has_tints = false;      ///< whether any of its glass may be coloured
    float top = 0;               ///< how high its quads reach, as a share of its side

    // These are for `cull_quads`, and are made once the mesh has come into sight.
    mutable std::span<const mesh::QuadBox> quad_boxes;  ///< the contents of `box_store`
    mutable std::vector<std::uint64_t> seen_quads;      ///< for each cluster, a bit for each quad that was seen lately

    mesh::GroupStarts cluster_starts{};
    world::Ticket shared_as = 0;                                    ///< as in `ChunkMesh`
    std::uint64_t serial = 0;                                       ///< a number that no other mesh has had
    mutable std::shared_ptr<std::vector<mesh::QuadBox>> box_store;  ///< shared where the quads are

    [[nodiscard]] bool has(int group) const { return cluster_starts[group + 1] > cluster_starts[group]; }
    [[nodiscard]] float side() const { return static_cast<float>(mesh::side_at(level)); }
};

/// A bit for each of a cluster's quads.
[[nodiscard]] inline std::uint64_t all_quads_of(const mesh::Cluster& cluster) {
    return ~std::uint64_t{0} >> (mesh::Cluster::most_quads - cluster.count);
}

struct PooledChunk {
    PooledMesh mesh;
    mesh::Regions regions;
    bool sees_sky = false;
};

/// The quads and clusters of all meshes in one table on the device.
///
/// The table grows for as long as the device has memory. After that, a mesh that does not fit waits here until
/// other meshes have made room, and its chunk keeps its old mesh meanwhile.
class MeshPool final : public world::MeshSink, public world::BrickSink {
public:
    /// Only the compute shader needs the clusters in the table. Throws `OutOfDeviceMemory`.
    MeshPool(GlPath& path, bool uploads_clusters);

    void show(ChunkPos position, const world::ChunkMesh& mesh) override;
    void hide(ChunkPos position) override;

    [[nodiscard]] world::BrickId add(const mesh::Mesh& mesh) override;
    void remove(world::BrickId id) override;

    /// Tells the pool roughly how much it will come to hold, and how much it is meant to at most, for the next time
    /// that it grows.
    void expect(std::size_t bytes, std::size_t most_bytes) {
        expected_bytes_ = bytes;
        allowed_bytes_ = most_bytes;
    }

    /// Uploads the waiting meshes for which there is room again.
    void retry();

    /// Gives a mesh of the pool its `quad_boxes` and `seen_quads`, for which its quads are read back from the table.
    void prepare_quad_tests(const PooledMesh& pooled) const;

    /// A chunk's entry; null for a chunk that has no mesh.
    [[nodiscard]] const PooledChunk* find(ChunkPos position) const;
    [[nodiscard]] const PooledMesh& brick(world::BrickId id) const { return bricks_[id]; }
    [[nodiscard]] world::BrickId id_of(const PooledMesh& brick) const {
        return static_cast<world::BrickId>(&brick - bricks_.data());
    }

    /// Every brick's id is below this number.
    [[nodiscard]] std::size_t brick_ids() const { return bricks_.size(); }

    [[nodiscard]] const auto& chunks() const { return chunks_; }
    [[nodiscard]] const RecordTable& table() const { return *table_; }
    [[nodiscard]] std::size_t used_bytes() const { return allocator_.used() * sizeof(mesh::Quad); }

    /// The serial number of the newest mesh.
    [[nodiscard]] std::uint64_t last_serial() const { return last_serial_; }

    /// The limit that `used_bytes` should stay under; nothing while the table can grow.
    [[nodiscard]] std::optional<std::size_t> room_bytes() const;

private:
    struct Shared {
        explicit Shared(std::uint32_t first) : first_quad(first) {}

        std::uint32_t first_quad;
        std::size_t users = 0;
        std::shared_ptr<std::vector<mesh::QuadBox>> box_store = std::make_shared<std::vector<mesh::QuadBox>>();
    };

    // Each of these methods returns nothing if there is no room.
    [[nodiscard]] std::optional<PooledMesh> place(const mesh::Mesh& mesh, world::Ticket shared_as);
    template <typename Record>
    [[nodiscard]] std::optional<std::uint32_t> upload(const std::vector<Record>& records);
    [[nodiscard]] std::optional<std::uint32_t> allocate(std::uint32_t quads);

    void place_brick(world::BrickId id, const mesh::Mesh& mesh);
    void release(const PooledMesh& mesh);
    void grow();
    [[nodiscard]] bool grow_to(std::uint32_t quads);

    std::unique_ptr<RecordTable> table_;
    bool uploads_clusters_;
    RangeAllocator allocator_;
    std::uint32_t most_quads_;
    std::size_t expected_bytes_ = 0;
    std::size_t allowed_bytes_ = std::numeric_limits<std::size_t>::max();
    bool has_stopped_growing_ = false;
    bool has_new_room_ = false;
    std::uint64_t last_serial_ = 0;
    std::unordered_map<ChunkPos, PooledChunk, ChunkPosHash> chunks_;
    std::vector<PooledMesh> bricks_;
    std::vector<world::BrickId> free_bricks_;
    std::unordered_map<world::Ticket, Shared> shared_;
    std::unordered_map<ChunkPos, world::ChunkMesh, ChunkPosHash> waiting_chunks_;
    std::unordered_map<world::BrickId, mesh::Mesh> waiting_bricks_;
};

}  // namespace fieldstone::render
