#include "formats/minecraft/world_writing/world_column.h"

#include "voxel/imported/imported_blocks.h"

namespace fieldstone::formats::world_writing {
namespace {

/// Goes down through a column's chunks until it has met every surface everywhere.
class SurfaceFinder {
public:
    explicit SurfaceFinder(WorldColumn& column) : column_(column) {
        for (auto& row : unmet_) {
            row.fill(full_row);
        }
    }

    [[nodiscard]] bool is_done() const { return rows_left_ == 0; }

    void scan(const Chunk& chunk, int bottom, std::span<const BlockTraits* const> traits) {
        const int lowest = chunk.is_uniform() ? chunk_size - 1 : 0;
        for (int y = chunk_size - 1; y >= lowest; --y) {
            for_each_bit(rows_left_, [&](int z) {
                chunk.for_each_run(row_index(y, z), [&](std::uint32_t index, int first, int end) {
                    meet(*traits[index], bit_run(first, end - first), bottom + y, z);
                });
            });
        }
    }

private:
    void meet(const BlockTraits& traits, RowMask run, int y, int z) {
        if (traits.surfaces.none()) {
            return;
        }
        for_each_bit(traits.surfaces[surface::cover] ? run & unmet_[z][surface::cover] : 0,
                     [&](int x) { column_.covers[z * chunk_size + x] = traits.cover; });
        RowMask left = 0;
        for (std::size_t kind = 0; kind < surface::count; ++kind) {
            const RowMask met = traits.surfaces[kind] ? run & unmet_[z][kind] : 0;
            for_each_bit(met, [&](int x) { column_.tops[kind][z * chunk_size + x] = y; });
            unmet_[z][kind] &= ~met;
            left |= unmet_[z][kind];
        }
        rows_left_ &= left == 0 ? ~row_bits[z] : full_row;
    }

    WorldColumn& column_;
    std::array<std::array<RowMask, surface::count>, chunk_size> unmet_{};  ///< by z, and then by surface
    RowMask rows_left_ = full_row;                                         ///< a bit for each z
};

}  // namespace

WorldColumn::WorldColumn(ChunkPos first, std::vector<ChunkRef> stack, WorldPalette& palette)
    : low(first), chunks(std::move(stack)) {
    for (const ChunkRef& chunk : chunks) {
        for (const Block block : chunk->palette()) {
            data_version = is_imported(block) ? std::max(data_version, data_version_for(block)) : data_version;
        }
    }
    for (auto& heights : tops) {
        heights.fill(nothing);
    }
    SurfaceFinder finder(*this);
    std::vector<const BlockTraits*> traits;
    for (int level = static_cast<int>(chunks.size()) - 1; level >= 0 && !finder.is_done(); --level) {
        if (const Chunk& chunk = *chunks[level]; !chunk.is_all(blocks::air)) {
            traits.clear();
            for (const Block block : chunk.palette()) {
                traits.push_back(&palette.find(block, data_version).state->traits);
            }
            finder.scan(chunk, (low.y + level) * chunk_size, traits);
        }
    }
}

}  // namespace fieldstone::formats::world_writing
