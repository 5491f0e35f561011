#pragma once

// Before Minecraft 1.13, a cell was an id and four bits. The game worked out the rest from the cell's neighbours and
// from its block entity.

#include <memory>
#include <unordered_map>

#include "formats/minecraft/block_importer.h"
#include "formats/minecraft/numeric/neighbour_rules.h"
#include "formats/minecraft/numeric/numeric_table.h"

namespace fieldstone::formats {

/// The cells of a schematic, or of a chunk and those around it.
class NumericView {
public:
    virtual ~NumericView() = default;

    /// The cell at any position; air where it is not known. A cell is asked for only by those within two steps of it on
    /// each axis.
    [[nodiscard]] virtual NumericBlock at(BlockPos position) const = 0;
};

/// Turns numeric cells into blocks, whose states are in the words of `data_versions::own`. Each thread needs its own.
/// What is lost goes to the importer's list. Every member throws `Error` past a limit.
class NumericTranslator {
public:
    explicit NumericTranslator(BlockImporter& importer) : importer_(importer) {}

    /// Takes a file's own name for an id, which is a mod's or one of Minecraft 1.12. Call it before translating.
    void name_id(std::uint16_t id, std::string_view name) { names_[id] = name; }

    /// The block for `cell`, which the view has at `position`. Most cells take one look into a table, and none at the
    /// view. As in a `PaletteEntry`, the block may be air or `as_generated`.
    [[nodiscard]] Block translated(const NumericView& view, BlockPos position, NumericBlock cell) {
        const Known& known = known_for(cell);
        importer_.count(known.entry, 1);
        return known.is_plain ? known.entry.block : among_neighbours(view, position, known);
    }

    /// The block for a cell that has a block entity, to replace the one that `translated` gave. Call it at every
    /// `Detail`, since the entity may hold the block's colour or kind.
    [[nodiscard]] Block with_entity(const NumericView& view, BlockPos position, const Nbt& entity);

private:
    /// What an id and its data mean by themselves.
    struct Known : NumericNeighbour {
        PaletteEntry entry;
        NeighbourRule* rule = nullptr;
        bool is_plain = true;                                      ///< whether its neighbours change nothing
        mutable std::unordered_map<std::string, Block> by_change;  ///< its blocks for the answers of `rule`
        mutable std::map<Block, Block> by_look;                    ///< its blocks for the ways in which it joins
    };

    class Surroundings;

    [[nodiscard]] const Known& known_for(NumericBlock cell) {
        const std::size_t index = std::size_t{cell.id} << 4 | (cell.data & 15U);
        return index < known_.size() && known_[index] ? *known_[index] : learn(cell, index);
    }

    [[nodiscard]] const Known& learn(NumericBlock cell, std::size_t index);
    [[nodiscard]] std::optional<MinecraftState> state_for(NumericBlock cell) const;
    [[nodiscard]] Block among_neighbours(const NumericView& view, BlockPos position, const Known& known);

    BlockImporter& importer_;
    std::map<std::uint16_t, std::string> names_;
    std::vector<std::unique_ptr<const Known>> known_;  ///< by id and data
};

/// A block, which has the state `before`, with what a block entity of that time says of its state and its contents.
[[nodiscard]] Block with_old_entity(Block block, const MinecraftState& before, const Nbt& entity,
                                    BlockImporter& importer);

}  // namespace fieldstone::formats
