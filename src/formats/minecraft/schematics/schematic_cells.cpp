#include "formats/minecraft/schematics/schematic_cells.h"

#include <fmt/format.h>

#include "formats/minecraft/numeric/numeric_blocks.h"
#include "formats/minecraft/numeric/old_states.h"
#include "formats/minecraft/versions.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone::formats {

glm::ivec3 SchematicCells::checked_size(glm::dvec3 size) {
    if (std::min({size.x, size.y, size.z}) < 0) {
        throw Error("its size is negative");
    }
    require_in_reach(size);
    builder.expect(size.x * size.y * size.z);
    return size.x * size.y * size.z > 0 ? glm::ivec3(size) : glm::ivec3(0);
}

void SchematicCells::add_state(std::int64_t index, std::string state, StatePalette& states) {
    if (index < 0 || index >= most_palette_entries || ++entries_ > most_palette_entries) {
        throw Error(fmt::format("its palette must be numbered from 0 to {}", most_palette_entries - 1));
    }
    const auto place = static_cast<std::size_t>(index);
    states.resize(std::max(states.size(), place + 1));
    states[place] = std::move(state);
}

/// Some programs state a version from before 1.13 for today's names, so the names decide.
std::size_t SchematicCells::use_palette(const Nbt& list, const std::optional<Nbt>& data_version) {
    const std::int64_t stated = data_version ? data_version->integer_or(0) : 0;
    bool is_old = stated > 0 && stated < data_versions::flattening && detail_ != Detail::cubes;
    StatePalette states;
    list.for_each_child([&](const Nbt& entry) {
        const MinecraftState state = state_in(entry);
        is_old = is_old && may_be_old_state(state);
        add_state(std::ssize(states), state.text(), states);
    });
    for (std::optional<std::string>& state : states) {
        if (is_old && state) {
            state = from_old_state(MinecraftState::parse(*state)).text();
        }
    }
    const std::int32_t version = is_old ? data_versions::own : data_version_of(data_version, states);
    use_palette(std::move(states), version);
    has_old_entities_ = is_old;
    return states_.size();
}

void SchematicCells::use_palette(StatePalette states, std::int32_t data_version) {
    states_ = std::move(states);
    data_version_ = data_version;
    palette_.assign(states_.size(), std::nullopt);
}

Block SchematicCells::add(BlockPos first, int length, std::uint32_t index) {
    const PaletteEntry& entry = entry_at(index);
    importer.count(entry, length);
    builder.add(first, length, entry.block);
    return entry.block;
}

const PaletteEntry& SchematicCells::entry_at(std::uint32_t index) {
    if (index < palette_.size()) {
        std::optional<PaletteEntry>& entry = palette_[index];
        if (const std::optional<std::string>& state = states_[index]; state && !entry) {
            entry = importer.entry_for(MinecraftState::parse(*state), data_version_);
        }
        if (entry) {
            return *entry;
        }
    }
    throw Error(fmt::format("its palette has no block {}", index));
}

void SchematicCells::add_contents(const std::optional<glm::dvec3>& given, const Nbt& entity) {
    const glm::dvec3 place = given.value_or(glm::dvec3(world_limit));
    const bool is_in_reach = std::max({std::abs(place.x), std::abs(place.y), std::abs(place.z)}) <= 2.0 * Model::reach;
    const Block block = is_in_reach ? builder.at(block_containing(place)) : blocks::air;
    if (is_imported(block)) {
        builder.add(block_containing(place), 1,
                    has_old_entities_
                        ? with_old_entity(block, MinecraftState::parse(imported_parts(block).state), entity, importer)
                        : BlockImporter::with_contents(block, entity));
    } else {
        importer.losses.others.insert("contents that belong to no block");
    }
}

Model SchematicCells::finish() && {
    Model model = std::move(builder).build();
    model.losses = std::move(importer.losses);
    return model;
}

glm::dvec3 vector_in(const Nbt& tag) {
    if (tag.type() == NbtType::compound) {
        const auto number = [&](std::string_view name) { return static_cast<double>(tag.at(name).integer()); };
        return {number("x"), number("y"), number("z")};
    }
    std::vector<double> numbers;
    if (tag.type() == NbtType::int32s) {
        for (ByteReader reader(tag.content(NbtType::int32s)); !reader.is_at_end() && numbers.size() < 4;) {
            numbers.push_back(reader.get<std::int32_t>());
        }
    } else {
        tag.for_each_child([&](const Nbt& number) {
            if (numbers.size() < 4) {
                numbers.push_back(static_cast<double>(number.integer()));
            }
        });
    }
    if (numbers.size() != 3) {
        throw Error(fmt::format("its tag '{}' must have three numbers", tag.name()));
    }
    return {numbers[0], numbers[1], numbers[2]};
}

glm::dvec3 schematic_size(const Nbt& schematic) {
    const auto side = [&](std::string_view name) {
        const Nbt tag = schematic.at(name);
        return static_cast<double>(tag.type() == NbtType::int16 ? tag.integer() & 0xffff : tag.integer());
    };
    return {side("Width"), side("Height"), side("Length")};
}

std::optional<glm::dvec3> optional_vector_in(const std::optional<Nbt>& tag) {
    try {
        return tag ? std::optional(vector_in(*tag)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::int32_t data_version_of(const std::optional<Nbt>& tag, const StatePalette& states, bool is_old_format) {
    if (const std::int64_t stated = tag ? tag->integer_or(0) : 0; stated >= data_versions::flattening) {
        return static_cast<std::int32_t>(std::min<std::int64_t>(stated, INT32_MAX));
    }
    std::int32_t needed = data_versions::v1_13_2;
    for (const std::optional<std::string>& text : states) {
        if (text) {
            const MinecraftState state = MinecraftState::parse(*text);
            needed = std::max(needed, first_version_with(state));
            is_old_format |= is_older_than_own(state);
        }
    }
    return is_old_format ? needed : std::max(needed, data_versions::own);
}

std::optional<glm::dvec3> worldedit_anchor(const std::optional<Nbt>& compound) {
    if (!compound || compound->type() != NbtType::compound) {
        return std::nullopt;
    }
    glm::dvec3 anchor{};
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<Nbt> offset = compound->find(std::string("WEOffset") + "XYZ"[axis]);
        if (!offset) {
            return std::nullopt;
        }
        anchor[axis] = -static_cast<double>(offset->integer_or(0));
    }
    return anchor;
}

void for_each_in(const Nbt& compound, std::string_view list, const std::function<void(const Nbt&)>& visit) {
    if (const std::optional<Nbt> tag = compound.find(list); tag && tag->type() == NbtType::list) {
        tag->for_each_child(visit);
    }
}

}  // namespace fieldstone::formats
