#include "voxel/imported/imported_blocks.h"

#include <deque>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <unordered_map>

#include <fmt/format.h>

#include "base/hash.h"
#include "base/text.h"
#include "voxel/chunk_builder.h"
#include "voxel/shapes/shaped_blocks.h"
#include "voxel/shapes/upside_down.h"

namespace fieldstone {
namespace {

class ImportedTable {
public:
    std::uint32_t number_of(const ImportedBlock& parts) {
        const std::scoped_lock lock(mutex_);
        if (const auto found = numbers_.find(parts); found != numbers_.end()) {
            return found->second;
        }
        if (entries_.size() == most_imported_blocks) {
            refuse();
        }
        entries_.push_back({parts.look, parts.data_version, kept(parts.state), kept(parts.contents)});
        return numbers_[entries_.back()] = static_cast<std::uint32_t>(entries_.size());
    }

    [[nodiscard]] ImportedBlock at(std::uint32_t number) const {
        const std::shared_lock lock(mutex_);
        return entries_.at(number - 1);
    }

private:
    struct Hash {
        std::size_t operator()(const ImportedBlock& it) const noexcept {
            const std::hash<std::string_view> of_text;
            return static_cast<std::size_t>(
                hash_of(of_text(it.state), of_text(it.contents), it.look.index(), it.data_version));
        }
    };

    [[noreturn]] static void refuse() {
        throw NoRoomForImported(fmt::format("one run of a program can take in only {}, with {} MiB of contents",
                                            counted(most_imported_blocks, "different Minecraft block"),
                                            most_imported_bytes >> 20));
    }

    /// The turned copies of a chest share its contents.
    std::string_view kept(std::string_view text) {
        if (const auto found = texts_.find(text); found != texts_.end()) {
            return *found;
        }
        if (text.size() > most_imported_bytes - bytes_) {
            refuse();
        }
        bytes_ += text.size();
        return *texts_.emplace(text).first;
    }

    mutable std::shared_mutex mutex_;
    std::deque<ImportedBlock> entries_;
    std::unordered_map<ImportedBlock, std::uint32_t, Hash> numbers_;
    std::set<std::string, std::less<>> texts_;
    std::size_t bytes_ = 0;
};

/// The table is never destroyed, because workers may outlive `main`.
ImportedTable& imported_table() {
    static auto* const table = new ImportedTable;
    return *table;
}

/// Whether Minecraft's block has all the properties of its look, even those that its file has left out.
bool is_of_its_shape(const MinecraftState& state, Block look) {
    return look.is_shaped() && look.shape() != "sign" && state.name.ends_with(look.shape());
}

Block in_state(const ImportedBlock& parts, Block look, MinecraftState state) {
    if (is_of_its_shape(state, look)) {
        for (const shapes::Property& property : shapes::shape_of(look)->properties) {
            if (const std::string_view value = look.property(property.name);
                state.value(property.name).empty() && value != parts.look.property(property.name)) {
                state.set(property.name, value);
            }
        }
    }
    return imported({look, parts.data_version, state.text(), parts.contents});
}

/// Gives a state the value that a property of its look has taken. Returns whether Minecraft's block can have it.
bool follow(MinecraftState& state, Block look, std::string_view property) {
    std::string_view value = look.property(property);
    const std::string_view before = state.value(property);
    const bool is_curve =
        property == "shape" && (value.starts_with("north_") || value.starts_with("south_")) && value != "north_south";
    if ((before.empty() && !is_of_its_shape(state, look)) || (is_curve && state.stem() != "rail")) {
        return false;
    }
    if ((before == "true" || before == "false") && value != "true" && value != "false") {
        value = value == "none" ? "false" : "true";  // as walls were before Minecraft 1.16
    }
    state.set(property, value);
    return true;
}

}  // namespace

Block imported(const ImportedBlock& parts) {
    if (parts.state.size() > longest_imported_state) {
        throw Error(fmt::format("the name of the block {} is too long: the limit is {} with its properties",
                                in_quotes(parts.state), counted(longest_imported_state, "byte")));
    }
    return {Block::Kind::empty, imported_table().number_of(parts)};
}

ImportedBlock imported_parts(Block block) {
    return imported_table().at(block.index());
}

ChunkRef looks_of(ChunkRef chunk) {
    if (std::ranges::none_of(chunk->palette(), is_imported)) {
        return chunk;
    }
    std::vector<Block> looks(chunk->palette().size());
    std::ranges::transform(chunk->palette(), looks.begin(), look_of);
    return with_palette(*chunk, looks);
}

Block changed_with_state(Block block, shapes::Symmetry symmetry) {
    if (!is_imported(block)) {
        return shapes::changed(block, symmetry);
    }
    const ImportedBlock parts = imported_parts(block);
    return in_state(parts, shapes::changed(parts.look, symmetry), MinecraftState::parse(parts.state).changed(symmetry));
}

Block upside_down_with_state(Block block) {
    if (!is_imported(block)) {
        return shapes::upside_down(block);
    }
    const ImportedBlock parts = imported_parts(block);
    return in_state(parts, shapes::upside_down(parts.look), MinecraftState::parse(parts.state).upside_down());
}

Block with_look(Block block, Block look) {
    if (!is_imported(block) || !look.is_shaped()) {
        return look;
    }
    const ImportedBlock parts = imported_parts(block);
    if (shapes::shape_of(look) != shapes::shape_of(parts.look) || look.material() != parts.look.material() ||
        look.has_water() != parts.look.has_water()) {
        return look;
    }
    MinecraftState state = MinecraftState::parse(parts.state);
    for (const shapes::Property& property : shapes::shape_of(look)->properties) {
        if (look.property(property.name) != parts.look.property(property.name) && !follow(state, look, property.name)) {
            return look;
        }
    }
    return in_state(parts, look, state);
}

}  // namespace fieldstone
