#include "voxel/chunk.h"

#include "base/wide_vectors.h"

namespace fieldstone {
namespace {

/// Whether a chunk's only plane marks its opaque blocks, as in rock with caves.
bool plane_is_opacity(const Chunk& chunk) {
    return chunk.palette().size() == 2 && !chunk.palette()[0].is_opaque() && chunk.palette()[1].is_opaque();
}

}  // namespace

ChunkRef Chunk::from_planes(std::vector<Block> palette, std::vector<ChunkMask> planes) {
    // Compares 32 indices at a time with the last valid index, from the lowest bit to the highest.
    const std::size_t last = palette.size() - 1;
    ChunkMask is_greater{};
    for (std::size_t bit = 0; bit < planes.size(); ++bit) {
        for (int row = 0; row < chunk_area; ++row) {
            is_greater[row] =
                (last >> bit & 1U) != 0 ? is_greater[row] & planes[bit][row] : is_greater[row] | planes[bit][row];
        }
    }
    if (palette.empty() || is_greater != ChunkMask{}) {
        return nullptr;
    }
    Chunk chunk;
    chunk.palette_ = std::move(palette);
    chunk.planes_ = std::move(planes);
    return finished(std::move(chunk));
}

ChunkRef Chunk::finished(Chunk chunk) {
    const auto mixed_mask = [&](BlockTest passes) {
        const auto passing = std::ranges::count_if(chunk.palette_, passes);
        std::shared_ptr<ChunkMask> mask;
        if (passing > 0 && passing < std::ssize(chunk.palette_)) {
            mask = std::make_shared<ChunkMask>();
            chunk.select(passes, *mask);
        }
        return mask;
    };
    chunk.opaque_ = plane_is_opacity(chunk) ? nullptr : mixed_mask([](Block block) { return block.is_opaque(); });
    chunk.shaped_ = mixed_mask([](Block block) { return block.is_shaped(); });
    return std::make_shared<const Chunk>(std::move(chunk));
}

const ChunkMask& Chunk::opaque() const {
    static constexpr ChunkMask none{};
    static constexpr ChunkMask all = [] {
        ChunkMask mask;
        mask.fill(full_row);
        return mask;
    }();
    if (opaque_) {
        return *opaque_;
    }
    if (plane_is_opacity(*this)) {
        return planes_[0];
    }
    return palette_[0].is_opaque() ? all : none;
}

RowIndices Chunk::indices_in(int row) const {
    return with_wide_vectors([&] {
        RowIndices indices{};
        for (std::size_t bit = 0; bit < planes_.size(); ++bit) {
            const RowMask bits = planes_[bit][row];
            const std::uint32_t value = 1U << bit;
            for (int x = 0; x < chunk_size; ++x) {
                indices[x] |= value & -static_cast<std::uint32_t>((bits & row_bits[x]) != 0);
            }
        }
        return indices;
    });
}

ChunkMask Chunk::mask_of(Block block) const {
    ChunkMask mask{};
    if (const auto found = std::ranges::find(palette_, block); found != palette_.end()) {
        mark_blocks_with_index(static_cast<std::uint32_t>(found - palette_.begin()), mask);
    }
    return mask;
}

void Chunk::mark_blocks_with_index(std::uint32_t index, ChunkMask& mask) const {
    with_wide_vectors([&] {
        // This works a layer at a time, so that the compiler keeps the layer in vector registers across the planes.
        for (int y = 0; y < chunk_size; ++y) {
            const std::array<RowMask, chunk_size> matches = layer_with_index(index, y);
            for (int z = 0; z < chunk_size; ++z) {
                mask[row_index(y, z)] |= matches[z];
            }
        }
    });
}

/// Marks the kinds of block that pass or the kinds that fail, whichever are fewer. If both are many, it looks at each
/// block.
void Chunk::select(BlockTest passes, ChunkMask& mask) const {
    constexpr int many = 128;
    const auto passing = std::ranges::count_if(palette_, passes);
    const bool most_pass = 2 * passing >= std::ssize(palette_);
    mask.fill(0);
    if (std::min(passing, std::ssize(palette_) - passing) > many) {
        for (int row = 0; row < chunk_area; ++row) {
            const RowIndices indices = indices_in(row);
            for (int x = 0; x < chunk_size; ++x) {
                mask[row] |= passes(palette_[indices[x]]) ? row_bits[x] : 0;
            }
        }
        return;
    }
    for (std::uint32_t index = 0; index < palette_.size(); ++index) {
        if (passes(palette_[index]) != most_pass) {
            mark_blocks_with_index(index, mask);
        }
    }
    for (RowMask& row : mask) {
        row ^= most_pass ? full_row : 0;
    }
}

}  // namespace fieldstone
