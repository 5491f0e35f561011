// The blocks are shrunk to a small grid, and parallel rays are cast through that.

#include "edit/kept/thumbnail.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include "fieldstone/physics.h"
#include "formats/block_source.h"
#include "texture/block_colours.h"

namespace fieldstone::edit {
namespace {

/// A clipboard at a scale at which it has at most `longest_side` cells along any axis.
class Miniature final : public BlockView {
public:
    static constexpr int longest_side = 128;

    Miniature(const Clipboard& clipboard, const store::ChunkCodec& codec, const Progress& progress)
        : corner_(corner_of(clipboard.box.min)) {
        const glm::dvec3 last = corner_of(clipboard.box.max) - corner_;
        scale_ = std::floor(std::max({last.x, last.y, last.z}) / longest_side) + 1;
        size_ = glm::ivec3(last / scale_) + 1;
        cells_.resize(static_cast<std::size_t>(size_.x) * size_.y * size_.z, blocks::air);
        for (const auto& [position, packed] : clipboard.chunks) {
            progress.require_not_cancelled();
            formats::for_each_run_within(clipboard.box, position, *looks_of(codec.unpack(packed)),
                                         [&](BlockPos first, int length, Block block) { add(first, length, block); });
        }
    }

    [[nodiscard]] std::optional<Block> block_at(BlockPos at) const override {
        return filled_ && filled_->contains(at) ? cells_[index_of({at.x, at.y, at.z})] : blocks::air;
    }

    /// The cells that are not air lie within this box.
    [[nodiscard]] const std::optional<Box>& filled() const { return filled_; }

private:
    [[nodiscard]] std::size_t index_of(glm::ivec3 cell) const {
        return (static_cast<std::size_t>(cell.y) * size_.z + cell.z) * size_.x + cell.x;
    }

    /// Rays pass through water, and would pass between shapes that are shrunk, so those become cubes. Plants are left
    /// out.
    void add(BlockPos first, int length, Block block) {
        if (!block.is_solid() && !block.is_liquid()) {
            return;
        }
        const Block shown = block.is_shaped() && scale_ == 1 ? block : Block::coloured(texture::colour_of(block));
        const glm::ivec3 low = (corner_of(first) - corner_) / scale_;
        const glm::ivec3 high = (corner_of(first) - corner_ + glm::dvec3(length - 1, 0, 0)) / scale_;
        std::fill_n(&cells_[index_of(low)], high.x - low.x + 1, shown);

        const Box run{BlockPos{} + low, BlockPos{} + high};
        const Box before = filled_.value_or(run);
        filled_ = {Box::between(before.min, run.min).min, Box::between(before.max, run.max).max};
    }

    glm::dvec3 corner_;
    double scale_ = 1;  ///< blocks to the side of a cell
    glm::ivec3 size_{};
    std::vector<Block> cells_;
    std::optional<Box> filled_;
};

/// The colour that a ray meets, with an alpha of 1, or else zeros.
glm::dvec4 thumbnail_sample(const Miniature& blocks, const Ray& ray, double reach) {
    const std::optional<RayHit> hit = cast_ray(blocks, ray, reach);
    if (!hit) {
        return {};
    }
    const double brightness = glm::dot(glm::abs(glm::dvec3(normal_of(hit->face))), glm::dvec3(0.62, 1, 0.8));
    return {glm::dvec3(texture::channels_of(texture::colour_of(hit->block))) * brightness, 1};
}

}  // namespace

Image thumbnail_of(const Clipboard& clipboard, const store::ChunkCodec& codec, int side, const Progress& progress) {
    Image picture{glm::ivec2(side)};
    const Miniature blocks(clipboard, codec, progress);
    const std::optional<Box>& filled = blocks.filled();
    if (!filled) {
        return picture;
    }
    const glm::dvec3 size = corner_of(filled->max) - corner_of(filled->min) + 1.0;
    const glm::dvec3 ahead = glm::normalize(glm::dvec3(-1));
    const glm::dvec3 right = glm::normalize(glm::dvec3(1, 0, -1));
    const glm::dvec3 down = glm::cross(ahead, right);
    const double width = 1.04 * std::max(glm::dot(size, glm::abs(right)), glm::dot(size, glm::abs(down)));
    const double depth = glm::dot(size, glm::abs(ahead)) + 1;
    const glm::dvec3 eye = corner_of(filled->min) + size / 2.0 - ahead * depth / 2.0;

    const std::array<glm::dvec2, 4> samples{{{0.37, 0.13}, {0.87, 0.37}, {0.13, 0.63}, {0.63, 0.87}}};
    for (int y = 0; y < side; ++y) {
        progress.require_not_cancelled();
        for (int x = 0; x < side; ++x) {
            glm::dvec4 sum(0);
            for (const glm::dvec2 sample : samples) {
                const glm::dvec2 offset = ((glm::dvec2(x, y) + sample) / static_cast<double>(side) - 0.5) * width;
                sum += thumbnail_sample(blocks, {eye + right * offset.x + down * offset.y, ahead}, depth);
            }
            picture.at(x, y) = glm::dvec4(glm::dvec3(sum) / std::max(sum.a, 1.0), 255 * sum.a / 4);
        }
    }
    return picture;
}

}  // namespace fieldstone::edit
