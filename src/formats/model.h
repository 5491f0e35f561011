#pragma once

#include <map>
#include <optional>
#include <stop_token>

#include "base/boxes.h"
#include "fieldstone/progress.h"
#include "formats/losses.h"
#include "voxel/chunk_builder.h"

namespace fieldstone::formats {

/// No file of a model may be larger than this, before or after it is inflated.
inline constexpr std::size_t most_model_bytes = std::size_t{512} << 20;

/// How much of what a file says of its blocks is kept.
enum class Detail : std::uint8_t {
    cubes,      ///< plain cubes, chosen as the first release chose them, for recipes of version 1
    looks,      ///< materials, shapes and states, for later recipes
    originals,  ///< Minecraft's blocks are imported blocks, and `as_generated` is in cells that leave the world alone
};

/// What is in the cells of which a file says nothing.
enum class Gaps : std::uint8_t { air, left_alone };

/// Blocks from another program's file.
struct Model {
    /// The limits on a file's cells, on their distance from the origin, and on the chunks that its blocks touch.
    static constexpr std::uint64_t most_cells = std::uint64_t{1} << 29;
    static constexpr int reach = 1 << 20;
    static constexpr std::size_t most_chunks = 32'768;

    Box box;                           ///< the blocks' bounds, in the model's coordinates
    Box whole;                         ///< the bounds with the margins of air
    std::optional<glm::dvec3> anchor;  ///< the cell that the file calls its origin, if it has one

    std::map<ChunkPos, ChunkRef, ColumnOrder> chunks;  ///< the chunks that are not all gaps
    Gaps gaps = Gaps::air;
    Losses losses;
};

struct ReadOptions {
    std::stop_token stop;  ///< once a stop is requested, reading throws `Error`
    Detail detail = Detail::originals;
    Progress* progress = nullptr;  ///< once it is cancelled, reading throws `Cancelled`

    // These are for region files, and are as in `ModelOptions`.
    std::optional<Box> box;
    bool skips_damage = false;
    int threads = 0;
};

/// Gathers a model's blocks in any order. Every member throws `Error` past a limit of `Model`, and once reading is
/// stopped or cancelled.
class ModelBuilder {
public:
    /// Only a model with `Detail::originals` can have gaps that leave the world alone.
    explicit ModelBuilder(const ReadOptions& options, Gaps gaps = Gaps::air)
        : options_(options), gaps_(options.detail == Detail::originals ? gaps : Gaps::air) {}

    /// Counts cells before they are read, so that too many are refused at once.
    void expect(double cells);

    /// Counts expected cells as read, for the progress.
    void advance(double cells);

    /// Makes a box part of the model, whatever is in it. A size of 0 changes nothing.
    void include(BlockPos corner, glm::ivec3 size);

    /// Sets blocks along x from `first` on. Air changes nothing.
    void add(BlockPos first, int length, Block block);

    /// Turns the gaps of a box into air. Call it before blocks are added there.
    void add_air(BlockPos corner, glm::ivec3 size);

    [[nodiscard]] Block at(BlockPos position);

    /// The finished model. Throws `Error` as well if there is no block.
    [[nodiscard]] Model build() &&;

private:
    void paint_run(BlockPos first, int length, Block block);
    void move_to(ChunkPos position, int row);
    void paint_row();

    ReadOptions options_;
    Gaps gaps_;
    double cells_ = 0;
    double cells_read_ = 0;
    std::optional<Box> box_;
    std::optional<Box> whole_;
    std::unordered_map<ChunkPos, ChunkBuilder, ChunkPosHash> builders_;

    // The row that is being gathered, to be painted at once.
    std::pair<const ChunkPos, ChunkBuilder>* last_ = nullptr;
    int row_ = 0;
    RowMask mask_ = 0;
    RowIndices paints_{};
};

/// Throws `Error` once reading is stopped, and `Cancelled` once it is cancelled.
void require_not_stopped(const ReadOptions& options);

/// Throws `Error` for more than `Model::most_chunks`.
void require_chunks_within_limit(std::size_t chunks);

/// Throws `Error` unless a place is within `Model::reach`.
void require_in_reach(glm::dvec3 place);

}  // namespace fieldstone::formats
