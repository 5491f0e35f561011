#include "world/chunks/sky_survey.h"

#include "base/wide_vectors.h"

namespace fieldstone::world {
namespace {

constexpr int below_the_world = -world_limit / chunk_size - 1;

}  // namespace

SkySurvey::SkySurvey(terrain::ChunkGenerator& generator, int ceiling, ChunkPos column,
                     std::span<const EditedChunk> edits)
    : generator_(generator), column_(column) {
    std::map<int, ChunkRef, std::greater<>> edited;
    for (const EditedChunk& chunk : edits) {
        if (chunk.edits) {
            ChunkRef& there = edited[chunk.position.y];
            there = there ? overlaid(*there, *chunk.edits) : chunk.edits;
        }
    }
    auto next_edit = edited.begin();
    for (int filled = next_filled(ceiling >> chunk_shift); uncovered_.any();) {
        const int y = std::max(filled, next_edit == edited.end() ? below_the_world : next_edit->first);
        if (y <= below_the_world) {
            break;
        }
        ChunkRef blocks = y == filled ? generated_[y] = generator.generate({column.x, y, column.z}) : nullptr;
        if (next_edit != edited.end() && next_edit->first == y) {
            blocks = blocks ? overlaid(*blocks, *next_edit->second) : next_edit->second;
            ++next_edit;
        }
        cover_with(*blocks, y);
        if (y == filled && uncovered_.any()) {
            filled = generated_.size() < most_chunks ? next_filled(y - 1) : below_the_world;
        }
    }
    with_wide_vectors([&] { tops_->measure(); });
}

int SkySurvey::next_filled(int y) {
    constexpr int longest_leap = 1 << 23;
    bool is_closing_in = false;
    for (int leap = generated_.empty() ? 16 : 1; leap > 0 && y > below_the_world;) {
        const int low = std::max(y - leap + 1, below_the_world);
        const bool is_empty = generator_.is_surely_empty({{column_.x, low, column_.z}, y});
        y = is_empty ? low - 1 : y;
        is_closing_in = is_closing_in || !is_empty;
        leap = is_closing_in ? leap / 2 : std::min(2 * leap, longest_leap);
    }
    return std::max(y, below_the_world);
}

void SkySurvey::cover_with(const Chunk& chunk, int y) {
    ChunkMask shading;
    chunk.select(light::shades, shading);
    with_wide_vectors([&] {
        // The layers of the new tops are gathered a bit at a time, which needs no branch for a column.
        std::array<terrain::LayerMask, chunk_shift> layer_bits;
        terrain::LayerMask open = uncovered_;
        for (int layer = chunk_size - 1; layer >= 0; --layer) {
            for (int z = 0; z < chunk_size; ++z) {
                const RowMask covered = shading[row_index(layer, z)] & open.rows[z];
                open.rows[z] ^= covered;
                for (int bit = 0; bit < chunk_shift; ++bit) {
                    layer_bits[bit].rows[z] |= covered & -static_cast<RowMask>(layer >> bit & 1);
                }
            }
        }
        for (int z = 0; z < chunk_size; ++z) {
            const RowMask covered = uncovered_.rows[z] & ~open.rows[z];
            for (int x = 0; x < chunk_size && covered != 0; ++x) {
                int top = y * chunk_size;
                for (int bit = 0; bit < chunk_shift; ++bit) {
                    top += static_cast<int>(layer_bits[bit].rows[z] >> x & 1U) << bit;
                }
                const int is_covered = -static_cast<int>(covered >> x & 1U);
                tops_->at(x, z) = (top & is_covered) | (tops_->at(x, z) & ~is_covered);
            }
        }
        uncovered_ = open;
    });
}

}  // namespace fieldstone::world
