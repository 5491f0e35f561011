#include "render/terrain/mesh_pool.h"

#include <algorithm>

#include <glm/common.hpp>

#include "base/logging.h"
#include "mesh/tints.h"
#include "render/gl/device_memory.h"

namespace fieldstone::render {
namespace {

/// This is no power of two, and neither are the later capacities, or llvmpipe would compile its shaders again for them.
constexpr std::uint32_t first_capacity = 500'000;

/// The table grows straight to the expected size up to this capacity, so that a usual view needs only one copy of it.
constexpr std::uint32_t largest_expected_capacity = 2'000'000;

constexpr std::uint32_t largest_capacity = (1 << 27) - 1;  // 2 GiB

std::size_t bytes_of(std::size_t quads) {
    return quads * sizeof(mesh::Quad);
}

bool has_wide_tops(const mesh::Mesh& mesh) {
    constexpr int least_mean_area = 10;
    constexpr int tops = mesh::opaque_group(Face::pos_y);
    int excess = 0;
    for (std::uint32_t index = mesh.starts[tops]; index < mesh.starts[tops + 1]; ++index) {
        const mesh::Quad quad = mesh.quads[index];
        excess += quad.is_wet() ? 0 : quad.width() * quad.height() - least_mean_area;
    }
    return excess > 0;
}

}  // namespace

MeshPool::MeshPool(GlPath& path, bool uploads_clusters)
    : table_(path.make_table()),
      uploads_clusters_(uploads_clusters),
      most_quads_(std::min(table_->most_records(), largest_capacity)) {
    if (!grow_to(std::min(first_capacity, most_quads_))) {
        throw OutOfDeviceMemory("any terrain");
    }
}

void MeshPool::show(ChunkPos position, const world::ChunkMesh& mesh) {
    if (std::optional<PooledMesh> pooled = place(mesh.mesh, mesh.shared_as)) {
        hide(position);
        chunks_.emplace(position, PooledChunk{std::move(*pooled), mesh.regions, mesh.sees_sky});
    } else {
        waiting_chunks_.insert_or_assign(position, mesh);
        chunks_.try_emplace(position, PooledChunk{{}, mesh.regions, mesh.sees_sky});
    }
}

void MeshPool::hide(ChunkPos position) {
    if (const PooledChunk* chunk = find(position)) {
        release(chunk->mesh);
        chunks_.erase(position);
        waiting_chunks_.erase(position);
    }
}

world::BrickId MeshPool::add(const mesh::Mesh& mesh) {
    if (free_bricks_.empty()) {
        free_bricks_.push_back(static_cast<world::BrickId>(bricks_.size()));
        bricks_.emplace_back();
    }
    const world::BrickId id = free_bricks_.back();
    free_bricks_.pop_back();
    place_brick(id, mesh);
    return id;
}

void MeshPool::place_brick(world::BrickId id, const mesh::Mesh& mesh) {
    if (std::optional<PooledMesh> pooled = place(mesh, 0)) {
        bricks_[id] = std::move(*pooled);
    } else {
        waiting_bricks_.emplace(id, mesh);
    }
}

void MeshPool::remove(world::BrickId id) {
    release(std::exchange(bricks_[id], {}));
    waiting_bricks_.erase(id);
    free_bricks_.push_back(id);
}

void MeshPool::retry() {
    if (!std::exchange(has_new_room_, false)) {
        return;
    }
    for (const auto& [position, mesh] : std::exchange(waiting_chunks_, {})) {
        show(position, mesh);
    }
    for (const auto& [id, mesh] : std::exchange(waiting_bricks_, {})) {
        place_brick(id, mesh);
    }
}

template <typename Record>
std::optional<std::uint32_t> MeshPool::upload(const std::vector<Record>& records) {
    const std::optional<std::uint32_t> first = allocate(static_cast<std::uint32_t>(records.size()));
    static_assert(sizeof(Record) == RecordTable::record_bytes);
    if (first) {
        table_->upload(*first, std::as_bytes(std::span(records)));
    }
    return first;
}

/// Chunks that share their quads have clusters of their own, since each chunk is culled separately.
std::optional<PooledMesh> MeshPool::place(const mesh::Mesh& mesh, world::Ticket shared_as) {
    PooledMesh pooled{.level = mesh.level};
    if (mesh.quads.empty()) {
        return pooled;
    }
    const auto shared = shared_.find(shared_as);
    const std::optional<std::uint32_t> first_quad =
        shared == shared_.end() ? upload(mesh.quads) : shared->second.first_quad;
    if (!first_quad) {
        return std::nullopt;
    }
    if (shared_as != 0) {
        Shared& entry = shared_.try_emplace(shared_as, *first_quad).first->second;
        ++entry.users;
        pooled.box_store = entry.box_store;
    }
    pooled.first_quad = *first_quad;
    pooled.quad_count = static_cast<std::uint32_t>(mesh.quads.size());
    pooled.shared_as = shared_as;
    for (const mesh::Cluster& cluster : mesh.clusters) {
        pooled.whole.low = glm::min(pooled.whole.low, cluster.low);
        pooled.whole.high = glm::max(pooled.whole.high, cluster.high);
    }
    pooled.top = static_cast<float>(std::max(pooled.whole.high.y - mesh::Cluster::margin, 0)) / mesh::Cluster::parts;
    pooled.has_wide_tops = has_wide_tops(mesh);

    std::vector<mesh::Cluster> clusters = mesh.clusters;
    std::ranges::for_each(clusters, [&](mesh::Cluster& cluster) { cluster.first += *first_quad; });
    const std::optional<std::uint32_t> first_cluster = uploads_clusters_ ? upload(clusters) : 0;
    if (!first_cluster) {
        release(pooled);
        return std::nullopt;
    }
    pooled.first_cluster = *first_cluster;
    pooled.cluster_starts = mesh.cluster_starts;
    pooled.clusters = std::move(clusters);
    pooled.has_tints = mesh::has_tints(mesh);
    pooled.serial = ++last_serial_;
    return pooled;
}

/// The space may be reused at once: OpenGL runs a later upload after the earlier draws that read it.
void MeshPool::release(const PooledMesh& mesh) {
    if (mesh.quad_count > 0 && (mesh.shared_as == 0 || --shared_.at(mesh.shared_as).users == 0)) {
        shared_.erase(mesh.shared_as);
        allocator_.free(mesh.first_quad, mesh.quad_count);
    }
    if (uploads_clusters_ && !mesh.clusters.empty()) {
        allocator_.free(mesh.first_cluster, static_cast<std::uint32_t>(mesh.clusters.size()));
    }
    has_new_room_ |= !mesh.clusters.empty();
}

void MeshPool::prepare_quad_tests(const PooledMesh& pooled) const {
    if (!pooled.box_store) {
        pooled.box_store = std::make_shared<std::vector<mesh::QuadBox>>();
    }
    std::vector<mesh::QuadBox>& boxes = *pooled.box_store;
    if (boxes.empty()) {
        std::vector<mesh::Quad> quads(pooled.quad_count);
        table_->read(pooled.first_quad, std::as_writable_bytes(std::span(quads)));
        boxes.resize(quads.size());
        for (int group = 0; group < mesh::group_count; ++group) {
            if (pooled.has(group)) {
                const mesh::Cluster& last = pooled.clusters[pooled.cluster_starts[group + 1] - 1];
                const std::uint32_t first = pooled.clusters[pooled.cluster_starts[group]].first - pooled.first_quad;
                const std::uint32_t count = last.first + last.count - pooled.first_quad - first;
                mesh::find_quad_boxes(std::span(quads).subspan(first, count), pooled.level, group,
                                      std::span(boxes).subspan(first, count));
            }
        }
    }
    pooled.quad_boxes = boxes;
    pooled.seen_quads.resize(pooled.clusters.size());
    std::ranges::transform(pooled.clusters, pooled.seen_quads.begin(), all_quads_of);
}

const PooledChunk* MeshPool::find(ChunkPos position) const {
    const auto found = chunks_.find(position);
    return found == chunks_.end() ? nullptr : &found->second;
}

/// An eighth of the table is allowed for gaps between meshes. While any mesh waits, all free space counts as gaps.
std::optional<std::size_t> MeshPool::room_bytes() const {
    if (!has_stopped_growing_) {
        return std::nullopt;
    }
    const bool is_full = !waiting_chunks_.empty() || !waiting_bricks_.empty();
    return bytes_of(is_full ? allocator_.used() : allocator_.capacity()) / 8 * 7;
}

std::optional<std::uint32_t> MeshPool::allocate(std::uint32_t quads) {
    std::optional<std::uint32_t> first = allocator_.allocate(quads);
    while (!first && !has_stopped_growing_) {
        grow();
        first = allocator_.allocate(quads);
    }
    return first;
}

/// Grows the table by a half or to its expected size, or else by as much of that as the device can spare.
/// Past its allowed size it grows by a sixteenth, since its whole capacity takes memory.
void MeshPool::grow() {
    const std::uint32_t capacity = allocator_.capacity();
    const auto expected = static_cast<std::uint32_t>(
        std::min<std::size_t>(expected_bytes_ / sizeof(mesh::Quad), largest_expected_capacity));
    const auto allowed =
        static_cast<std::uint32_t>(std::min<std::size_t>(allowed_bytes_ / sizeof(mesh::Quad), most_quads_));
    const std::uint32_t usual = std::max(capacity + capacity / 2, expected);
    const std::uint32_t wanted = std::min({usual, std::max(allowed, capacity) + capacity / 16, most_quads_});
    for (std::uint32_t step = wanted - capacity; step > capacity / 32; step /= 2) {
        if (grow_to(capacity + step)) {
            return;
        }
    }
    has_stopped_growing_ = true;
    log(LogLevel::warning, "the graphics device has room for only {} MiB of terrain, so there is less detail",
        bytes_of(capacity) >> 20);
}

bool MeshPool::grow_to(std::uint32_t quads) {
    const bool has_room = table_->grow_to(quads);
    if (has_room) {
        allocator_.grow_to(quads);
    }
    return has_room;
}

}  // namespace fieldstone::render
