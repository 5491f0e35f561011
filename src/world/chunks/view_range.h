#pragma once

#include <span>
#include <vector>

#include "base/coordinates.h"

namespace fieldstone::world {

/// Which chunks a view needs, as offsets from the chunk of the focus.
class ViewRange {
public:
    explicit ViewRange(int view);

    [[nodiscard]] int view() const { return view_; }

    /// Whether a chunk can be seen from some point of the focus chunk.
    [[nodiscard]] bool sees(glm::ivec3 offset) const { return is_within_view(offset, 1); }

    /// Whether a chunk can be seen, or is beside such a chunk, as meshing reads it.
    [[nodiscard]] bool needs(glm::ivec3 offset) const { return is_within_view(offset, 2); }

    /// Whether a loaded chunk stays. This reaches one chunk further, so that stepping to and fro across a border
    /// unloads nothing.
    [[nodiscard]] bool keeps(glm::ivec3 offset) const { return is_within_view(offset, 3); }

    /// The offsets that the view `needs`, nearest first.
    [[nodiscard]] std::span<const glm::ivec3> nearest_first() const { return offsets_; }

private:
    [[nodiscard]] bool is_within_view(glm::ivec3 offset, int slack) const;

    int view_;
    std::vector<glm::ivec3> offsets_;
};

[[nodiscard]] constexpr double squared_length(glm::dvec3 v) {
    return v.x * v.x + v.y * v.y + v.z * v.z;
}

}  // namespace fieldstone::world
