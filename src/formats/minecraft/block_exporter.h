#pragma once

#include <map>
#include <set>

#include "formats/minecraft/nbt_writer.h"
#include "formats/minecraft/versions.h"

namespace fieldstone::formats {

/// A block as a Minecraft file has it.
struct WrittenBlock {
    MinecraftState state;

    /// The payload of its block entity's compound, with its end and without a position; empty if it has none.
    std::string contents;
};

/// The oldest data version in which a block can be written. A file takes the newest of those of its blocks.
[[nodiscard]] std::int32_t data_version_for(Block block);

/// Writes the `Name` and the `Properties` of an entry of a palette, and ends its compound.
void put_palette_entry(const MinecraftState& state, NbtWriter& nbt);

/// Turns our blocks, and imported ones, into Minecraft's, and keeps the list of what it has approximated. Each thread
/// needs its own.
class BlockExporter {
public:
    /// `data_version` is the file's, which is no older than the block's.
    [[nodiscard]] WrittenBlock written(Block block, std::int32_t data_version);

    /// Takes in what another has approximated.
    void add(const BlockExporter& other);

    /// Lines for the user.
    [[nodiscard]] std::vector<std::string> notes() const;

private:
    [[nodiscard]] WrittenBlock own_block(Block block);

    std::set<std::string> stand_ins_;
    std::set<Block> changed_colours_;
    std::set<std::string> outdated_contents_;  ///< the names of blocks whose contents were not all upgraded
    std::set<std::string> damaged_contents_;
};

}  // namespace fieldstone::formats
