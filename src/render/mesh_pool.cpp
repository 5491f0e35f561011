#include "render/mesh_pool.h"

#include <algorithm>

#include "base/logging.h"

namespace fieldstone::render {
namespace {

constexpr std::uint32_t first_capacity = 1 << 19;
constexpr std::uint32_t largest_capacity = 1 << 26;  // 1 GiB

// At worst every other block has six faces and their coarse copies, and the rest are plants.
static_assert(sizeof(mesh::Quad) * 7 * chunk_volume <= GlPath::largest_upload);

}  // namespace

MeshPool::MeshPool(GlPath& path)
    : path_(path), most_quads_(std::min<std::uint32_t>(gl_integer(GL_MAX_TEXTURE_BUFFER_SIZE), largest_capacity)) {
    grow_to(std::min(first_capacity, most_quads_));
}

void MeshPool::show(ChunkPos position, const world::ChunkMesh& mesh) {
    hide(position);
    if (mesh.shared_as == 0) {
        meshes_.emplace(position, upload(mesh));
        return;
    }
    Shared& shared = shared_[mesh.shared_as];
    if (shared.users++ == 0) {
        shared.mesh = upload(mesh);
    }
    meshes_.emplace(position, shared.mesh);
}

void MeshPool::hide(ChunkPos position) {
    if (const PooledMesh* pooled = find(position)) {
        release(*pooled);
        meshes_.erase(position);
    }
}

PooledMesh MeshPool::upload(const world::ChunkMesh& mesh) {
    PooledMesh pooled{.regions = mesh.regions, .shared_as = mesh.shared_as, .sees_sky = mesh.sees_sky};
    const std::span quads = mesh.mesh.quads;
    if (const auto first = quads.empty() ? std::nullopt : allocate(static_cast<std::uint32_t>(quads.size()))) {
        path_.upload(buffer_, *first * sizeof(mesh::Quad), std::as_bytes(quads));
        pooled.first = *first;
        pooled.starts = mesh.mesh.starts;
    }
    return pooled;
}

/// The space may be reused at once: OpenGL runs a later upload after the earlier draws that read it.
void MeshPool::release(const PooledMesh& mesh) {
    if (mesh.shared_as != 0 && --shared_.at(mesh.shared_as).users > 0) {
        return;
    }
    shared_.erase(mesh.shared_as);
    if (mesh.starts.back() > 0) {
        allocator_.free(mesh.first, mesh.starts.back());
    }
}

const PooledMesh* MeshPool::find(ChunkPos position) const {
    const auto found = meshes_.find(position);
    return found == meshes_.end() ? nullptr : &found->second;
}

std::optional<std::uint32_t> MeshPool::allocate(std::uint32_t quads) {
    std::optional<std::uint32_t> first = allocator_.allocate(quads);
    while (!first && allocator_.capacity() < most_quads_) {
        grow_to(std::min(allocator_.capacity() * 2, most_quads_));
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
