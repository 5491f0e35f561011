#pragma once

// What the writers of schematics share: a palette, the cells in the order x, z, y, and a gzipped file.

#include <filesystem>

#include "base/files/output_file.h"
#include "formats/block_source.h"
#include "formats/gzip.h"
#include "formats/minecraft/block_exporter.h"

namespace fieldstone::formats {

/// The blocks of a box in the words of one version of Minecraft. Air is number 0.
struct SchematicPalette {
    /// A writer holds the positions of all blocks that have contents.
    static constexpr std::uint64_t most_block_entities = 1 << 22;

    struct Entry {
        std::uint32_t number = 0;
        std::string contents;  ///< as in `WrittenBlock`
    };

    /// Counts the blocks. Throws `Error` past the limit.
    explicit SchematicPalette(const BlockSource& source);

    std::int32_t data_version = 0;
    std::vector<MinecraftState> states;
    std::vector<std::uint64_t> cells;  ///< how many have each state
    std::map<Block, Entry> entries;
    std::uint64_t contents_bytes = 0;  ///< of all cells together
    Exported exported;
};

/// Equal cells that follow each other along x.
struct CellRun {
    glm::ivec3 first;  ///< from the box's lowest corner
    int length;
    const SchematicPalette::Entry* entry;
};

class SchematicOutput {
public:
    /// Turns runs into bytes of the file. Several threads may call it at once, unless it is said to need order.
    using Encode = std::function<void(std::span<const CellRun>, std::string& bytes)>;
    enum class Order : std::uint8_t { any, needed };

    /// Every member throws `Error`, and then nothing is written.
    SchematicOutput(const BlockSource& source, const SchematicPalette& palette, const std::filesystem::path& path);

    /// Writes the tags, and empties them.
    void write(NbtWriter& tags);

    /// Writes all the cells of the box.
    void write_cells(const Encode& encode, Order order = Order::any);

    /// After the cells, writes a list of their block entities. `put(position, contents, tags)` writes one whole.
    void write_block_entities(std::string_view list,
                              const std::function<void(glm::ivec3, const Nbt&, NbtWriter&)>& put);

    [[nodiscard]] Exported finish() &&;

private:
    void write(const GzipPiece& piece);
    void note(std::span<const CellRun> runs);

    const BlockSource& source_;
    const SchematicPalette& palette_;
    OutputFile file_;
    GzipWriter gzip_;
    std::uint64_t size_ = 0;
    std::vector<std::uint64_t> cells_left_;  ///< of each state, by the palette's count
    std::vector<CellRun> with_contents_;
    std::uint64_t block_entities_ = 0;
};

/// Throws `Error` if a box has too many cells for a format.
void require_cells_within(double cells, std::uint64_t most, std::string_view format);

}  // namespace fieldstone::formats
