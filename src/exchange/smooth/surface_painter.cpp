#include "exchange/smooth/surface_painter.h"

#include <glm/common.hpp>

#include "base/box_geometry.h"

namespace fieldstone::exchange {

SurfacePainter::SurfacePainter(const Region& region) : sampler_(formulas_of(region)), region_(region) {}

BlockPos SurfacePainter::block_behind(const MeshVertex& vertex) const {
    const glm::ivec3 offset = glm::floor(vertex.position - 0.5f * vertex.normal);
    return region_.box.min + glm::clamp(offset, glm::ivec3(0), dimensions_of(region_.box) - 1);
}

std::vector<int> SurfacePainter::depths_of(std::span<const MeshVertex> bound) {
    constexpr float steepest_top = 0.3f;  // slopes whose normal rises by more than this are painted as ground
    const auto top = static_cast<float>(dimensions_of(region_.box).y);
    const std::vector<int> heights = sampler_.heights();
    std::vector<int> depths(bound.size());
    terrain::LayerMask covered;
    for (int i = 0; i < std::ssize(bound); ++i) {
        if (bound[i].normal.y <= steepest_top || bound[i].position.y == top) {
            covered.set(i);
        }
    }
    for (int lift = 1; lift <= terrain::deepest_depth && covered.any(); ++lift) {
        covered = covered & sampler_.where(terrain::FormulaTerrain::solid_output, heights, lift);
        covered.for_each([&](int i) { ++depths[i]; });
    }
    return depths;
}

std::vector<Block> SurfacePainter::blocks_behind(std::span<const MeshVertex> vertices) {
    std::vector<Block> blocks;
    blocks.reserve(vertices.size());
    for (std::size_t first = 0; first < vertices.size(); first += chunk_area) {
        const std::span batch = vertices.subspan(first, std::min<std::size_t>(chunk_area, vertices.size() - first));
        sampler_.bind(batch, [&](const MeshVertex& vertex) { return block_behind(vertex); });
        const std::vector<Block> painted = sampler_.paint(sampler_.heights(), depths_of(batch));
        blocks.insert(blocks.end(), painted.begin(), painted.end());
    }
    if (region_.edits == nullptr || vertices.empty()) {
        return blocks;
    }
    Box around{block_behind(vertices[0]), block_behind(vertices[0])};
    for (const MeshVertex& vertex : vertices) {
        around = enclosing(around, {block_behind(vertex), block_behind(vertex)});
    }
    const NearbyEdits edits(region_.edits.get(), around);
    for (std::size_t i = 0; i < vertices.size() && !edits.empty(); ++i) {
        if (const std::optional<Block> built = edits.at(block_behind(vertices[i])); built && built->is_solid()) {
            blocks[i] = *built;
        }
    }
    return blocks;
}

}  // namespace fieldstone::exchange
