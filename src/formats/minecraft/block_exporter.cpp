#include "formats/minecraft/block_exporter.h"

#include <fmt/format.h>

#include "base/text.h"
#include "formats/minecraft/block_entity_ids.h"
#include "formats/minecraft/contents_upgrade.h"
#include "formats/minecraft/minecraft_states.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone::formats {
namespace {

/// Such as "marble_fence by birch_fence". All states of a shaped block share a note, unless they lose their water.
std::string stand_in_note(Block block, std::string_view name) {
    name.remove_prefix(name.find(':') + 1);
    const std::string ours = block.name();
    if (!block.is_shaped()) {
        return fmt::format("{} by {}", ours, name);
    }
    const bool loses_water = block.has_water() && name.find("water") == std::string_view::npos;
    return fmt::format("{}{} by {}", ours.substr(0, ours.find('[')), loses_water ? " in water" : "",
                       name.substr(0, name.find('[')));
}

/// Contents pass through saves and servers as bytes that nothing reads.
bool is_whole_compound(std::string_view payload) {
    try {
        return Nbt::compound_of(payload).payload().size() == payload.size();
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

std::int32_t data_version_for(Block block) {
    if (!is_imported(block)) {
        return block == blocks::air ? data_versions::v1_13 : data_versions::own;
    }
    const ImportedBlock parts = imported_parts(block);
    return std::max(parts.data_version, first_version_with(MinecraftState::parse(parts.state)));
}

void put_palette_entry(const MinecraftState& state, NbtWriter& nbt) {
    nbt.put_string("Name", state.name);
    if (!state.properties.empty()) {
        nbt.begin_compound("Properties");
        for (const auto& [property, value] : state.properties) {
            nbt.put_string(property, value);
        }
        nbt.end();
    }
    nbt.end();
}

WrittenBlock BlockExporter::written(Block block, std::int32_t data_version) {
    if (!is_imported(block)) {
        WrittenBlock own = own_block(block);
        own.state = upgraded(std::move(own.state), data_versions::own, data_version);
        return own;
    }
    const ImportedBlock parts = imported_parts(block);
    WrittenBlock result{upgraded(MinecraftState::parse(parts.state), parts.data_version, data_version),
                        std::string(parts.contents)};
    if (!parts.contents.empty() && !is_whole_compound(parts.contents)) {
        result.contents.clear();
        damaged_contents_.insert(shortened(result.state.stem(), 60));
    } else if (!parts.contents.empty() && parts.data_version < data_version) {
        UpgradedContents upgrade =
            upgraded_contents(Nbt::compound_of(parts.contents), parts.data_version, data_version);
        result.contents = std::move(upgrade.payload);
        if (!upgrade.is_whole) {
            outdated_contents_.insert(shortened(result.state.stem(), 60));
        }
    }
    return result;
}

WrittenBlock BlockExporter::own_block(Block block) {
    const auto [name, is_true] = minecraft_state_of(block);
    if (!is_true && block.material().kind() == Block::Kind::coloured) {
        changed_colours_.insert(block.material());
    } else if (!is_true) {
        stand_ins_.insert(stand_in_note(block, name));
    }
    const MinecraftState state = MinecraftState::parse(name);
    return {state, empty_contents_for(state)};
}

void BlockExporter::add(const BlockExporter& other) {
    stand_ins_.insert(other.stand_ins_.begin(), other.stand_ins_.end());
    changed_colours_.insert(other.changed_colours_.begin(), other.changed_colours_.end());
    outdated_contents_.insert(other.outdated_contents_.begin(), other.outdated_contents_.end());
    damaged_contents_.insert(other.damaged_contents_.begin(), other.damaged_contents_.end());
}

std::vector<std::string> BlockExporter::notes() const {
    std::vector<std::string> notes;
    if (!stand_ins_.empty()) {
        notes.push_back(fmt::format("approximated {}", fmt::join(stand_ins_, ", ")));
    }
    if (!changed_colours_.empty()) {
        notes.push_back(
            fmt::format("approximated {} by the nearest blocks", counted(changed_colours_.size(), "plain colour")));
    }
    if (!outdated_contents_.empty()) {
        notes.push_back(fmt::format(
            "these came from an older Minecraft than the rest, so the game may drop details of what they hold: {}",
            fmt::join(outdated_contents_, ", ")));
    }
    if (!damaged_contents_.empty()) {
        notes.push_back(fmt::format("left out the damaged contents of {}", fmt::join(damaged_contents_, ", ")));
    }
    return notes;
}

}  // namespace fieldstone::formats
