#include "render/mesh_pool.h"

#include <algorithm>

#include "base/logging.h"

namespace fieldstone::render {
namespace {

constexpr std::uint32_t first_capacity = 1 << 19;
constexpr std::uint32_t largest_capacity = (1 << 27) - 1;  // 2 GiB

}  // namespace

MeshPool::MeshPool(GlPath& path, bool uploads_clusters)
    : path_(path),
      uploads_clusters_(uploads_clusters),
      most_quads_(std::min<std::uint32_t>(gl_integer(GL_MAX_TEXTURE_BUFFER_SIZE), largest_capacity)) {
    grow_to(std::min(first_capacity, most_quads_));
}

void MeshPool::show(ChunkPos position, const world::ChunkMesh& mesh) {
    hide(position);
    Shared own;
    Shared& quads = mesh.shared_as == 0 ? own : shared_[mesh.shared_as];
    if (quads.users++ == 0) {
        quads.first_quad = upload(mesh.mesh.quads);
    }
    chunks_.emplace(
        position, PooledChunk{with_clusters(mesh.mesh, quads.first_quad), mesh.regions, mesh.shared_as, mesh.sees_sky});
}

void MeshPool::hide(ChunkPos position) {
    if (const PooledChunk* chunk = find(position)) {
        const bool is_last = chunk->shared_as == 0 || --shared_.at(chunk->shared_as).users == 0;
        if (is_last) {
            shared_.erase(chunk->shared_as);
        }
        release(chunk->mesh, is_last);
        chunks_.erase(position);
    }
}

world::BrickId MeshPool::add(const mesh::Mesh& mesh) {
    if (free_bricks_.empty()) {
        free_bricks_.push_back(static_cast<world::BrickId>(bricks_.size()));
        bricks_.emplace_back();
    }
    const world::BrickId id = free_bricks_.back();
    free_bricks_.pop_back();
    bricks_[id] = with_clusters(mesh, upload(mesh.quads));
    return id;
}

void MeshPool::remove(world::BrickId id) {
    release(std::exchange(bricks_[id], {}), /*with_quads=*/true);
    free_bricks_.push_back(id);
}

template <typename Record>
std::optional<std::uint32_t> MeshPool::upload(const std::vector<Record>& records) {
    const auto first = records.empty() ? std::nullopt : allocate(static_cast<std::uint32_t>(records.size()));
    const auto bytes = std::as_bytes(std::span(records));
    for (std::size_t done = 0; first && done < bytes.size(); done += GlPath::largest_upload) {
        path_.upload(buffer_, *first * sizeof(Record) + done,
                     bytes.subspan(done, std::min(bytes.size() - done, GlPath::largest_upload)));
    }
    return first;
}

/// Chunks that share their quads have clusters of their own, since each is seen or hidden for itself.
PooledMesh MeshPool::with_clusters(const mesh::Mesh& mesh, std::optional<std::uint32_t> first_quad) {
    PooledMesh pooled{.level = mesh.level};
    if (!first_quad) {
        return pooled;
    }
    pooled.first_quad = *first_quad;
    pooled.quad_count = static_cast<std::uint32_t>(mesh.quads.size());
    std::vector<mesh::Cluster> clusters = mesh.clusters;
    std::ranges::for_each(clusters, [&](mesh::Cluster& cluster) { cluster.first += *first_quad; });
    if (const std::optional<std::uint32_t> first = uploads_clusters_ ? upload(clusters) : 0) {
        pooled.first_cluster = *first;
        pooled.cluster_starts = mesh.cluster_starts;
        pooled.clusters = std::move(clusters);
    }
    return pooled;
}

/// The space may be reused at once: OpenGL runs a later upload after the earlier draws that read it.
void MeshPool::release(const PooledMesh& mesh, bool with_quads) {
    if (with_quads && mesh.quad_count > 0) {
        allocator_.free(mesh.first_quad, mesh.quad_count);
    }
    if (uploads_clusters_ && !mesh.clusters.empty()) {
        allocator_.free(mesh.first_cluster, static_cast<std::uint32_t>(mesh.clusters.size()));
    }
}

const PooledChunk* MeshPool::find(ChunkPos position) const {
    const auto found = chunks_.find(position);
    return found == chunks_.end() ? nullptr : &found->second;
}

std::optional<std::uint32_t> MeshPool::allocate(std::uint32_t quads) {
    std::optional<std::uint32_t> first = allocator_.allocate(quads);
    while (!first && allocator_.capacity() < most_quads_) {
        grow_to(std::min(allocator_.capacity() / 2 * 3, most_quads_));
        first = allocator_.allocate(quads);
    }
    if (!first && !std::exchange(has_overflowed_, true)) {
        log(LogLevel::warning,
            "this world has more faces in view than the {} that fit; some chunks are left out, so "
            "choose a shorter --view",
            most_quads_);
    }
    return first;
}

void MeshPool::grow_to(std::uint32_t quads) {
    const auto bytes = [](std::uint32_t count) { return static_cast<GLsizeiptr>(count * sizeof(mesh::Quad)); };
    Buffer larger;
    glBindBuffer(GL_COPY_WRITE_BUFFER, larger.name());
    glBufferData(GL_COPY_WRITE_BUFFER, bytes(quads), nullptr, GL_DYNAMIC_DRAW);
    if (allocator_.capacity() > 0) {
        glBindBuffer(GL_COPY_READ_BUFFER, buffer_.name());
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, bytes(allocator_.capacity()));
    }
    buffer_ = std::move(larger);
    allocator_.grow_to(quads);
    glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, buffer_.name());
}

}  // namespace fieldstone::render
