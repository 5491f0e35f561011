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

/// A model that a recipe scatters. Its foot is at (0, 0, 0), and stands on the site.
class Stamp {
public:
    static constexpr int longest_side = 128;
    static constexpr int farthest_anchor = 64;  ///< from the model's blocks, along each axis

    /// The foot is the middle of the lowest layer, unless the model has an offset of its own and `uses_anchor` is set.
    /// Throws `Error` if the model is too large, or too far from that offset.
    explicit Stamp(const formats::Model& model, bool uses_anchor = false);

    /// The block at a place from the foot, after some quarter turns, which turn its state too; air outside the model.
    [[nodiscard]] Block at(glm::ivec3 place, int turns) const;

    /// Whether any of the blocks that have a shape, an axis or a facing passes a test.
    [[nodiscard]] bool has(bool (*passes)(Block)) const {
        return std::ranges::any_of(turned_, [&](const auto& entry) { return passes(entry.first); });
    }

    /// Whether any block at all passes a test.
    [[nodiscard]] bool has_block(bool (*passes)(Block)) const { return std::ranges::any_of(blocks_, passes); }

    /// The tightest box around the model after some quarter turns.
    [[nodiscard]] Box box(int turns) const;

    // The layers from the foot up to the model's top, and those from under the foot down to its bottom.
    [[nodiscard]] int height() const { return std::max(size_.y - foot_.y, 0); }
    [[nodiscard]] int depth() const { return std::max(foot_.y, 0); }

    [[nodiscard]] int width() const { return std::max(size_.x, size_.z); }

    /// How far the model reaches from its foot along x or z, however it is turned.
    [[nodiscard]] int reach() const;

    // The commonest blocks seen from above, and in the lowest layer that is not buried.
    [[nodiscard]] Block top_block() const { return top_block_; }
    [[nodiscard]] Block foot_block() const { return foot_block_; }

    friend bool operator==(const Stamp&, const Stamp&) = default;

private:
    [[nodiscard]] std::size_t index_of(glm::ivec3 cell) const { return (cell.y * size_.z + cell.z) * size_.x + cell.x; }
    void survey();
    void stand_on(glm::dvec3 anchor);

    glm::ivec3 size_;
    glm::ivec3 foot_{};
    std::vector<Block> blocks_;
    std::map<Block, std::array<Block, 4>> turned_;  ///< by quarter turns, for the blocks that have a state
    Block top_block_;
    Block foot_block_;
};

}  // namespace fieldstone::terrain
