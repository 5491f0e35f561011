#pragma once

#include <map>

#include "formats/minecraft/minecraft_names.h"
#include "formats/minecraft/nbt.h"
#include "formats/model.h"
#include "voxel/imported/minecraft_state.h"

namespace fieldstone::formats {

/// What an entry of a file's palette becomes.
struct PaletteEntry {
    /// An imported block or only its look, as the `Detail` asks. It is air for all kinds of air, and `as_generated`
    /// for `structure_void`.
    Block block;
    std::string lost_name;  ///< its name, if its look is a guess or it has become air
};

/// The state in a compound with a `Name` and perhaps `Properties`. Since Minecraft 26.3 those are `id` and
/// `properties`, and a block in its default state is only its name, which a list of compounds wraps in one.
[[nodiscard]] MinecraftState state_in(const Nbt& entry);

/// Turns the blocks of a Minecraft file into ours, and keeps the list of what is lost. Each thread needs its own.
class BlockImporter {
public:
    explicit BlockImporter(Detail detail) : detail_(detail) {}

    /// `data_version` is the version whose words the state is in. Throws `Error` past a limit.
    [[nodiscard]] PaletteEntry entry_for(const MinecraftState& state, std::int32_t data_version);

    /// Notes that an entry is used in some cells, since palettes also have entries that are not.
    void count(const PaletteEntry& entry, std::uint64_t cells) {
        if (!entry.lost_name.empty()) {
            count_lost(entry, cells);
        }
    }

    /// A block with what a block entity says, such as a chest's items. The entity's position is dropped. A block that
    /// is not imported stays as it is.
    [[nodiscard]] static Block with_contents(Block block, const Nbt& entity);

    /// Counts a list of entities among the losses, if there is one.
    void count_entities(const std::optional<Nbt>& list);
    void count_entity(const Nbt& entity);

    Losses losses;

private:
    [[nodiscard]] Match match_for(const std::string& name);
    void count_lost(const PaletteEntry& entry, std::uint64_t cells);

    Detail detail_;
    std::map<std::string, Match> matches_;
};

}  // namespace fieldstone::formats
