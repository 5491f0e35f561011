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
    /// The limits on a file's cells, on their distance from the origin, and on the chunks that its blocks touch.
    static constexpr std::uint64_t most_cells = std::uint64_t{1} << 29;
    static constexpr int reach = 1 << 20;
    static constexpr std::size_t most_chunks = 32'768;

    Box box;                                           ///< the blocks' bounds, in the file's coordinates
    std::map<ChunkPos, ChunkRef, ColumnOrder> chunks;  ///< the chunks that are not all air
    std::vector<std::string> unmatched;                ///< the names in the file that have no good match
};

struct ReadOptions {
    std::stop_token stop;    ///< once a stop is requested, reading throws `Error`
    bool has_shapes = true;  ///< if false, stairs and the like become plain cubes of their material
};

/// Gathers a model's blocks in any order. Every member throws `Error` past a limit of `Model`.
class ModelBuilder {
public:
    /// Once a stop is requested, adding blocks throws as well.
    explicit ModelBuilder(std::stop_token stop) : stop_(std::move(stop)) {}

    /// Counts cells before they are read, so that too many are refused at once.
    void expect(double cells);

    /// Sets blocks along x from `first` on. Air changes nothing.
    void add(BlockPos first, int length, Block block);

    /// The finished model. Throws `Error` as well if there is no block.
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
