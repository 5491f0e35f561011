#include "formats/minecraft/block_importer.h"

#include "base/text.h"
#include "formats/minecraft/block_entity_ids.h"
#include "formats/minecraft/minecraft_states.h"
#include "formats/minecraft/nbt_writer.h"
#include "voxel/edit_source.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone::formats {
namespace {

bool is_place_or_name(std::string_view tag) {
    constexpr std::array<std::string_view, 8> tags{"x", "y", "z", "Pos", "id", "Id", "keepPacked", "ContentVersion"};
    return std::ranges::count(tags, tag) > 0;
}

/// The string that a compound has as its `id`, or as its `Id` in a Sponge schematic.
std::string_view id_in(const Nbt& compound) {
    for (const std::string_view name : {"Id", "id"}) {
        if (const std::optional<Nbt> id = compound.find(name); id && id->type() == NbtType::string) {
            return id->content(NbtType::string);
        }
    }
    return "";
}

/// A compound's child of a name, if that is a compound too. Otherwise the compound itself.
Nbt inner_tags(const Nbt& compound, std::string_view name) {
    const std::optional<Nbt> inner = compound.find(name);
    return inner && inner->type() == NbtType::compound ? *inner : compound;
}

/// Version 3 of the Sponge schematic has a block entity's own tags in `Data`, and no others beside that.
Nbt own_tags(const Nbt& entity) {
    bool is_wrapper = entity.find("Id").has_value();
    entity.for_each_child([&](const Nbt& tag) { is_wrapper &= tag.name() == "Data" || is_place_or_name(tag.name()); });
    return is_wrapper ? inner_tags(entity, "Data") : entity;
}

}  // namespace

MinecraftState state_in(const Nbt& entry) {
    if (entry.type() == NbtType::string) {
        return MinecraftState::parse(entry.content(NbtType::string));
    }
    std::optional<Nbt> name = entry.find("Name");
    const std::optional<Nbt> tag = entry.find(name ? "Properties" : "properties");
    for (const std::string_view newer : {"id", ""}) {
        name = name ? name : entry.find(newer);
    }
    MinecraftState state = MinecraftState::parse((name ? *name : entry.at("Name")).content(NbtType::string));
    if (tag && tag->type() == NbtType::compound) {
        tag->for_each_child([&](const Nbt& property) {
            if (property.type() == NbtType::string && state.properties.size() < longest_imported_state) {
                state.properties.emplace_back(property.name(), property.content(NbtType::string));
            }
        });
    }
    return state;
}

PaletteEntry BlockImporter::entry_for(const MinecraftState& state, std::int32_t data_version) {
    const auto [usual, is_good] = match_for(state.name);
    const Block look = detail_ == Detail::cubes ? usual : in_minecraft_state(usual, state);
    if (look == blocks::air) {
        if (state.stem() == "structure_void") {
            return {detail_ == Detail::originals ? as_generated : blocks::air};
        }
        return {blocks::air, state.stem().ends_with("air") ? "" : state.name};
    }
    return {detail_ == Detail::originals ? imported({look, data_version, state.text()}) : look,
            is_good ? "" : state.name};
}

Block BlockImporter::with_contents(Block block, const Nbt& entity) {
    if (!is_imported(block)) {
        return block;
    }
    ImportedBlock parts = imported_parts(block);
    NbtWriter contents;
    const std::string_view id = id_in(entity);  // some of Litematica's files have none
    contents.put_string("id", id.empty() ? block_entity_id(MinecraftState::parse(parts.state)) : std::string(id));
    own_tags(entity).for_each_child([&](const Nbt& tag) {
        if (!is_place_or_name(tag.name())) {
            contents.put_tag(tag);
        }
    });
    contents.end();
    parts.contents = contents.bytes();
    return imported(parts);
}

void BlockImporter::count_entities(const std::optional<Nbt>& list) {
    if (!list || list->type() != NbtType::list) {
        return;
    }
    list->for_each_child([&](const Nbt& entity) {
        if (entity.type() == NbtType::compound) {
            count_entity(entity);
        }
    });
}

void BlockImporter::count_entity(const Nbt& entity) {
    constexpr std::size_t most_kinds = 1000;
    const std::string_view id = id_in(entity).empty() ? id_in(inner_tags(entity, "nbt")) : id_in(entity);
    const std::string kind = id.empty() ? "unnamed" : shortened(id, 100);
    ++losses.entities[losses.entities.size() < most_kinds || losses.entities.contains(kind) ? kind : "others"];
}

Match BlockImporter::match_for(const std::string& name) {
    const auto [known, is_new] = matches_.try_emplace(name);
    if (is_new) {
        known->second = detail_ == Detail::cubes ? match_minecraft_name(name) : match_minecraft_shape(name);
    }
    return known->second;
}

void BlockImporter::count_lost(const PaletteEntry& entry, std::uint64_t cells) {
    if (entry.block == blocks::air) {
        losses.invisible_blocks[entry.lost_name] += cells;
    } else {
        losses.unmatched.insert(entry.lost_name);
    }
}

}  // namespace fieldstone::formats
