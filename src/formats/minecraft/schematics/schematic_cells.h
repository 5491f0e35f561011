#pragma once

// What the readers of schematics share: palettes, and placing cells in the order x, z, y.

#include <utility>

#include "formats/minecraft/block_importer.h"

namespace fieldstone::formats {

/// The texts of a palette's states by their numbers, which may have gaps.
using StatePalette = std::vector<std::optional<std::string>>;

/// Gathers the blocks of a schematic into a model. Every member throws `Error` for damage and past a limit.
class SchematicCells {
public:
    /// The limit for all of a file's palettes together. Minecraft has some 30,000 states of blocks.
    static constexpr std::int64_t most_palette_entries = 1 << 20;

    explicit SchematicCells(const ReadOptions& options, Gaps gaps = Gaps::air)
        : builder(options, gaps), importer(options.detail), detail_(options.detail) {}

    /// Counts the cells of a part of the file. A size with no cells becomes 0 on every axis.
    [[nodiscard]] glm::ivec3 checked_size(glm::dvec3 size);

    void add_state(std::int64_t index, std::string state, StatePalette& states);

    /// Sets the palette that later cells refer to.
    void use_palette(StatePalette states, std::int32_t data_version);

    /// The same for a list of compounds with a `Name` and perhaps `Properties`, of any version. Returns its length.
    std::size_t use_palette(const Nbt& list, const std::optional<Nbt>& data_version);

    /// Sets blocks along x to an entry of the palette, and returns its block.
    Block add(BlockPos first, int length, std::uint32_t index);

    /// Fills a box with the entries that `next_index()` gives.
    template <typename NextIndex>
    void place(BlockPos corner, glm::ivec3 size, NextIndex next_index) {
        for_each_position({corner, corner + glm::ivec3(0, size.y - 1, size.z - 1)}, [&](BlockPos row) {
            int start = 0;
            std::uint32_t run = next_index();
            for (int x = 1; x < size.x; ++x) {
                if (const std::uint32_t index = next_index(); index != run) {
                    add(row + glm::ivec3(start, 0, 0), x - start, std::exchange(run, index));
                    start = x;
                }
            }
            add(row + glm::ivec3(start, 0, 0), size.x - start, run);
            builder.advance(size.x);
        });
    }

    /// Gives the block at a place what a block entity holds. Without a block there, that is listed as lost.
    void add_contents(const std::optional<glm::dvec3>& given, const Nbt& entity);

    [[nodiscard]] Model finish() &&;

    ModelBuilder builder;
    BlockImporter importer;

private:
    [[nodiscard]] const PaletteEntry& entry_at(std::uint32_t index);

    Detail detail_;
    std::int64_t entries_ = 0;
    StatePalette states_;
    std::int32_t data_version_ = 0;
    bool has_old_entities_ = false;                     ///< the file is from before Minecraft 1.13
    std::vector<std::optional<PaletteEntry>> palette_;  ///< an entry is made when a cell first uses it
};

/// The three numbers of an array or a list, or of a compound with `x`, `y` and `z`.
[[nodiscard]] glm::dvec3 vector_in(const Nbt& tag);

/// A schematic's `Width`, `Height` and `Length`, whose 16 bits have no sign.
[[nodiscard]] glm::dvec3 schematic_size(const Nbt& schematic);

/// The same for a tag that a reader can do without: nothing if it is missing or is anything else.
[[nodiscard]] std::optional<glm::dvec3> optional_vector_in(const std::optional<Nbt>& tag);

/// The version that a tag states, if it is one that has named blocks. Otherwise it is a guess from the names.
[[nodiscard]] std::int32_t data_version_of(const std::optional<Nbt>& tag, const StatePalette& states,
                                           bool is_old_format = false);

/// Where WorldEdit's player stood when they copied, from the file's lowest corner, if a compound says so.
[[nodiscard]] std::optional<glm::dvec3> worldedit_anchor(const std::optional<Nbt>& compound);

/// The children of a compound's list, which it may lack.
void for_each_in(const Nbt& compound, std::string_view list, const std::function<void(const Nbt&)>& visit);

}  // namespace fieldstone::formats
