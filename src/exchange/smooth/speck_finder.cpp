#include "exchange/smooth/speck_finder.h"

namespace fieldstone::exchange {

bool SpeckFinder::joins(const SampledCell& cell, glm::ivec3 sample, glm::ivec3 neighbour) {
    constexpr int steps = SmoothGrid::steps;
    if (glm::clamp(neighbour, 0, steps) == neighbour) {
        return cell.has(neighbour);
    }
    const auto key_of = [](glm::u64vec3 position) { return position.x ^ position.y << 20 ^ position.z << 40; };
    if (by_position_.empty()) {
        for (const SampledCell& other : cells_) {
            by_position_.emplace(key_of(other.position), &other);
        }
    }
    // A cell that has both samples and no surface is inside throughout.
    const glm::ivec3 shift = (glm::min(sample, neighbour) + steps) / steps - 1;
    const auto found = by_position_.find(key_of(cell.position + shift));
    return found == by_position_.end() || found->second->has(neighbour - steps * shift);
}

bool SpeckFinder::is_speck(const SampledCell& cell, glm::ivec3 sample) {
    std::array<glm::ivec3, most_samples> piece{sample};
    int size = 1;
    for (int next = 0; next < size; ++next) {
        for (const Face face : all_faces) {
            const glm::ivec3 neighbour = piece[next] + normal_of(face);
            if (std::count(piece.begin(), piece.begin() + size, neighbour) == 0 &&
                joins(cell, piece[next], neighbour)) {
                if (size == most_samples) {
                    return false;
                }
                piece[size++] = neighbour;
            }
        }
    }
    return true;
}

}  // namespace fieldstone::exchange
