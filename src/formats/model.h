#pragma once

#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "base/boxes.h"
#include "voxel/chunk_builder.h"

namespace fieldstone::formats {

/// No file of a model may be larger than this, before or after it is inflated.
inline constexpr std::size_t most_model_bytes = std::size_t{512} << 20;

/// Blocks from another program's file.
struct Model {
    /// Its file may list this many cells, as far as this from the origin; its blocks may touch this many chunks.
    static constexpr std::uint64_t most_cells = std::uint64_t{1} << 29;
    static constexpr int reach = 1 << 20;
    static constexpr std::size_t most_chunks = 32'768;

    Box box;                                           ///< the tightest, in the file's own place
    std::map<ChunkPos, ChunkRef, ColumnOrder> chunks;  ///< those that are not all air
    std::vector<std::string> unmatched;                ///< the names in the file that have no good match
};

/// Gathers a model's blocks in any order. Everything throws `Error` past a limit of `Model`.
class ModelBuilder {
public:
    /// Once a stop is requested it throws as well.
    explicit ModelBuilder(std::stop_token stop) : stop_(std::move(stop)) {}

    /// Counts cells before they are read, so that too many are refused at once.
    void expect(double cells);

    /// Sets blocks along x from `first` on. Air changes nothing.
    void add(BlockPos first, int length, Block block);

    /// Throws `Error` as well if there is no block.
    [[nodiscard]] Model build() &&;

private:
    void move_to(ChunkPos position, int row);
    void paint_row();

    std::stop_token stop_;
    double cells_ = 0;
    Box box_{world_box.max, world_box.min};
    std::unordered_map<ChunkPos, ChunkBuilder, ChunkPosHash> builders_;

    // The row that is being gathered, to be painted at once.
    std::pair<const ChunkPos, ChunkBuilder>* last_ = nullptr;
    int row_ = 0;
    RowMask mask_ = 0;
    RowIndices paints_{};
};

/// Throws `Error` unless a place is within `Model::reach`.
void require_in_reach(glm::dvec3 place);

}  // namespace fieldstone::formats
