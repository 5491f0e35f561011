#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "fieldstone/block.h"

namespace fieldstone::formats {
struct Model;
}

namespace fieldstone::terrain {

/// A model that a recipe scatters. Its foot, the middle of its lowest layer, is at (0, 0, 0).
class Stamp {
public:
    static constexpr int longest_side = 128;

    /// Throws `Error` if the model is too large.
    explicit Stamp(const formats::Model& model);

    /// The block at a place from the foot, after some quarter turns, which turn its state too; air outside the model.
    [[nodiscard]] Block at(glm::ivec3 place, int turns) const;

    /// Whether any of the blocks that have a shape, an axis or a facing passes a test.
    [[nodiscard]] bool has(bool (*passes)(Block)) const {
        return std::ranges::any_of(turned_, [&](const auto& entry) { return passes(entry.first); });
    }

    /// The tightest box around the model after some quarter turns.
    [[nodiscard]] Box box(int turns) const;

    [[nodiscard]] int height() const { return size_.y; }
    [[nodiscard]] int width() const { return std::max(size_.x, size_.z); }

    /// How far the model reaches from its foot along x or z, however it is turned.
    [[nodiscard]] int reach() const;

    // The commonest blocks seen from above, and in the lowest layer.
    [[nodiscard]] Block top_block() const { return top_block_; }
    [[nodiscard]] Block foot_block() const { return foot_block_; }

private:
    [[nodiscard]] std::size_t index_of(glm::ivec3 cell) const { return (cell.y * size_.z + cell.z) * size_.x + cell.x; }
    void survey();

    glm::ivec3 size_;
    glm::ivec3 foot_{};
    std::vector<Block> blocks_;
    std::map<Block, std::array<Block, 4>> turned_;  ///< by quarter turns, for the blocks that have a state
    Block top_block_;
    Block foot_block_;
};

}  // namespace fieldstone::terrain
