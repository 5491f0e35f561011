#pragma once

#include <unordered_map>

#include "formats/minecraft/block_exporter.h"
#include "formats/minecraft/world_writing/block_traits.h"

namespace fieldstone::formats::world_writing {

struct WorldState {
    std::string palette_entry;  ///< the payload of its compound in a section's palette
    BlockTraits traits;
};

struct WorldBlock {
    const WorldState* state = nullptr;  ///< blocks that are written alike share it
    std::string contents;               ///< as in `WrittenBlock`
};

/// The blocks that a thread has met, as a world has them. Our own get all their properties, and no leaves decay.
class WorldPalette {
public:
    /// `data_version` is the chunk's. The result is valid until `trim` is called.
    [[nodiscard]] const WorldBlock& find(Block block, std::int32_t data_version);

    /// Forgets the blocks once they take much memory.
    void trim();

    [[nodiscard]] const BlockExporter& exporter() const { return exporter_; }
    [[nodiscard]] bool has_changed_imported_leaves() const { return has_changed_imported_leaves_; }

private:
    [[nodiscard]] WorldBlock make(Block block, std::int32_t data_version);

    BlockExporter exporter_;
    std::unordered_map<std::string, WorldState> states_;
    std::unordered_map<std::uint64_t, WorldBlock> blocks_;
    std::size_t bytes_ = 0;
    bool has_changed_imported_leaves_ = false;
};

}  // namespace fieldstone::formats::world_writing
