#pragma once

#include "voxel/chunk.h"

namespace fieldstone::mesh {

/// `Chunk::index_at`, without a loop for the few planes that most chunks have.
class IndexReader {
public:
    /// The chunk must outlive the reader.
    explicit IndexReader(const Chunk& chunk) : crowded_(chunk.planes().size() > few_planes ? &chunk : nullptr) {
        static constexpr ChunkMask zeros{};
        for (std::size_t bit = 0; bit < few_planes; ++bit) {
            planes_[bit] = bit < chunk.planes().size() ? chunk.planes()[bit].data() : zeros.data();
        }
    }

    [[nodiscard]] std::uint32_t index_at(unsigned row, int x) const {
        const auto bit = [&](int plane) { return planes_[plane][row] >> x & 1U; };
        return crowded_ ? crowded_->index_at(static_cast<int>(row), x)
                        : bit(0) + 2 * (bit(1) + 2 * (bit(2) + 2 * bit(3)));
    }

private:
    static constexpr std::size_t few_planes = 4;

    const Chunk* crowded_;
    std::array<const RowMask*, few_planes> planes_{};
};

}  // namespace fieldstone::mesh
