#pragma once

#include <unordered_map>

#include "render/gl_path.h"
#include "render/range_allocator.h"
#include "world/streamer.h"

namespace fieldstone::render {

/// A chunk's mesh in the pool.
struct PooledMesh {
    std::uint32_t first = 0;
    mesh::GroupStarts starts{};
    mesh::Regions regions;
    world::Ticket shared_as = 0;
    bool sees_sky = false;
};

/// The quads of all chunks in one buffer, which shaders read as a buffer texture.
class MeshPool final : public world::MeshSink {
public:
    explicit MeshPool(GlPath& path);

    void show(ChunkPos position, const world::ChunkMesh& mesh) override;
    void hide(ChunkPos position) override;

    /// Null for a chunk that has no mesh.
    [[nodiscard]] const PooledMesh* find(ChunkPos position) const;

    [[nodiscard]] const auto& meshes() const { return meshes_; }
    [[nodiscard]] const Texture& texture() const { return texture_; }
    [[nodiscard]] std::size_t used_bytes() const { return allocator_.used() * sizeof(mesh::Quad); }

private:
    struct Shared {
        PooledMesh mesh;
        std::size_t users = 0;
    };

    [[nodiscard]] PooledMesh upload(const world::ChunkMesh& mesh);
    void release(const PooledMesh& mesh);
    [[nodiscard]] std::optional<std::uint32_t> allocate(std::uint32_t quads);
    void grow_to(std::uint32_t quads);

    GlPath& path_;
    Buffer buffer_;
    Texture texture_;
    RangeAllocator allocator_;
    std::uint32_t most_quads_;
    bool has_overflowed_ = false;
    std::unordered_map<ChunkPos, PooledMesh, ChunkPosHash> meshes_;
    std::unordered_map<world::Ticket, Shared> shared_;
};

}  // namespace fieldstone::render
