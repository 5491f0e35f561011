#pragma once

#include <cstring>
#include <utility>

#include "mesh/band.h"

namespace fieldstone::mesh {

/// Collects a chunk's cells by the band, and gives them back one by one. No branch depends on a single cell, since
/// the processor could not predict it.
class CellQueue {
public:
    void clear() { word_count_ = 0; }

    /// Each band may be added once.
    void add(unsigned row, const Band& cells) {
        cells.store(&cells_[row]);
        std::size_t count = word_count_;
        unrolled<Band::rows / 2>([&](unsigned i) {
            words_[count] = static_cast<std::uint16_t>(row / 2 + i);
            count += cells_in(row / 2 + i) != 0 ? 1 : 0;
        });
        word_count_ = count;
    }

    /// Counts the cells.
    [[nodiscard]] std::size_t size() const {
        std::size_t size = 0;
        for (const std::uint16_t word : std::span(words_).first(word_count_)) {
            size += std::popcount(cells_in(word));
        }
        return size;
    }

    /// Calls `visit(word, bit)` for each cell, and empties the queue. The first word gives up one cell, and goes to the
    /// back if it has more.
    template <typename Visit>
    void take(Visit visit) {
        for (std::size_t next = 0, end = std::exchange(word_count_, 0); next != end; ++next) {
            const std::size_t word = words_[next % words_.size()];
            const std::uint64_t cells = cells_in(word);
            const std::uint64_t rest = cells & (cells - 1);
            std::memcpy(&cells_[2 * word], &rest, sizeof(rest));
            words_[end % words_.size()] = static_cast<std::uint16_t>(word);
            end += rest != 0 ? 1 : 0;
            visit(word, lowest_bit(cells));
        }
    }

private:
    [[nodiscard]] std::uint64_t cells_in(std::size_t word) const {
        std::uint64_t cells = 0;
        std::memcpy(&cells, &cells_[2 * word], sizeof(cells));
        return cells;
    }

    alignas(sizeof(Band)) ChunkMask cells_{};
    std::array<std::uint16_t, chunk_volume / word_bits> words_{};  ///< a ring of the words that have cells
    std::size_t word_count_ = 0;
};

}  // namespace fieldstone::mesh
