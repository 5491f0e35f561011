#include "formats/minecraft/world_reading/chunk_translator.h"

#include <fmt/format.h>

#include "base/text.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone::formats::world_reading {
namespace {

/// A numeric block depends on the cells within this distance.
constexpr int numeric_reach = 2;

/// A fault in one chunk, as opposed to a limit that the whole import has passed.
class ChunkDamage : public Error {
public:
    using Error::Error;
};

auto blaming_chunk(auto read) {
    try {
        return read();
    } catch (const Error& error) {
        throw ChunkDamage(error.what());
    }
}

StoredChunk read_stored_chunk(const RegionFile& region, GridPlace place, const Box& box) {
    return stored_chunk_in(region.nbt_of(place), place, box.min.y - numeric_reach, box.max.y + numeric_reach);
}

/// The part of a chunk's box that is in one section.
std::optional<Box> part_in_section(const Box& box, int height) {
    Box part = box;
    part.min.y = std::max(box.min.y, height * section_side);
    part.max.y = std::min(box.max.y, (height + 1) * section_side - 1);
    return part.min.y <= part.max.y ? std::optional(part) : std::nullopt;
}

/// The numeric cells of a chunk, and of its neighbours, which are read only if a block at the border asks for them.
class NumericChunks final : public NumericView {
public:
    NumericChunks(const StoredWorld& world, const Box& box, GridPlace place, const StoredChunk& chunk)
        : world_(world), box_(box), place_(place), own_(chunk.sections) {}

    [[nodiscard]] static NumericBlock unpacked(std::uint16_t cell) {
        return {static_cast<std::uint16_t>(cell >> 4), static_cast<std::uint8_t>(cell & 15)};
    }

    [[nodiscard]] NumericBlock at(BlockPos position) const override {
        const GridPlace place = chunk_place_of(position);
        const Sections& sections = place == place_ ? own_ : neighbour(place);
        const auto found = sections.find(floor_divide(position.y, section_side));
        return unpacked(found == sections.end() ? 0 : found->second.cells[cell_index(position)]);
    }

private:
    using Sections = std::map<int, StoredSection>;

    const Sections& neighbour(GridPlace place) const {
        const auto [entry, is_new] = neighbours_.try_emplace(place);
        if (const RegionFile* const region = is_new ? file_with(place, world_.regions) : nullptr) {
            try {
                StoredChunk chunk = read_stored_chunk(*region, place, box_);
                entry->second = chunk.is_numeric ? std::move(chunk.sections) : Sections();
            } catch (const Error&) {
                return entry->second;  // if it is in the box, its damage is named in its own turn
            }
        }
        return entry->second;
    }

    const StoredWorld& world_;
    Box box_;
    GridPlace place_;
    const Sections& own_;
    mutable std::map<GridPlace, Sections> neighbours_;
};

/// Whether an entity stands in a box. One that does not say where it stands counts as inside.
bool stands_in(const Box& box, const Nbt& entity) {
    constexpr std::string_view three_doubles{"\x06\0\0\0\x03", 5};
    const std::optional<Nbt> position = entity.find("Pos");
    if (!position || position->type() != NbtType::list || !position->payload().starts_with(three_doubles)) {
        return true;
    }
    ByteReader numbers(position->payload().substr(three_doubles.size()));
    bool is_inside = true;
    for (int axis = 0; axis < 3; ++axis) {
        const auto along = std::bit_cast<double>(numbers.get<std::uint64_t>());
        is_inside = is_inside && along >= corner_of(box.min)[axis] && along < corner_of(box.max)[axis] + 1;
    }
    return is_inside;
}

std::string name_of_chunk(GridPlace place, const RegionFile& region) {
    const Box blocks = blocks_of(place, 0, 0);
    const std::string file = region.path().empty() ? "" : " of " + printable(region.path().filename().string());
    return fmt::format("chunk {},{}{} (x {} to {}, z {} to {})", place.x, place.z, file, blocks.min.x, blocks.max.x,
                       blocks.min.z, blocks.max.z);
}

}  // namespace

ChunkTranslator::ChunkTranslator(const StoredWorld& world, const Box& box, const ReadOptions& options)
    : world_(world), box_(box), skips_damage_(options.skips_damage), importer_(options.detail) {}

std::optional<TranslatedChunk> ChunkTranslator::translated(GridPlace place) {
    const RegionFile* const region = file_with(place, world_.regions);
    if (region == nullptr || !touches(box_, place)) {
        return std::nullopt;
    }
    try {
        return translated(place, *region);
    } catch (const ChunkDamage& damage) {
        if (!skips_damage_) {
            throw Error(fmt::format("{} is damaged: {}; the option skip-damaged reads the rest",
                                    name_of_chunk(place, *region), damage.what()));
        }
        importer_.losses.add_damage(fmt::format("{}: {}", name_of_chunk(place, *region), damage.what()));
        return std::nullopt;
    }
}

/// All damage is found before anything is counted, so a chunk is taken whole or not at all.
std::optional<TranslatedChunk> ChunkTranslator::translated(GridPlace place, const RegionFile& region) {
    const StoredChunk chunk = blaming_chunk([&] { return read_stored_chunk(region, place, box_); });
    const Palettes palettes = palettes_of(chunk);
    count_entities(place, chunk);
    if (chunk.high_y < box_.min.y || chunk.low_y > box_.max.y) {
        return std::nullopt;
    }
    TranslatedChunk blocks{overlap(box_, blocks_of(place, chunk.low_y, chunk.high_y))};
    if (chunk.is_numeric) {
        translate_numeric(place, chunk, blocks);
    } else {
        translate_named(chunk, palettes, blocks);
    }
    if (blocks.sections.empty() && !chunk.is_finished) {
        return std::nullopt;
    }
    importer_.losses.others.insert("biomes");
    if (chunk.has_pending_updates) {
        importer_.losses.others.insert("pending block updates");
    }
    return blocks;
}

ChunkTranslator::Palettes ChunkTranslator::palettes_of(const StoredChunk& chunk) {
    Palettes palettes;
    for (const auto& [height, section] : chunk.sections) {
        for (const Nbt& tag : section.palette) {
            palettes[height].push_back(entry_for(tag, chunk.data_version));
        }
    }
    return palettes;
}

PaletteEntry ChunkTranslator::entry_for(const Nbt& tag, std::int32_t data_version) {
    constexpr std::size_t longest_key = 512;
    constexpr std::size_t most_entries = 1 << 16;
    key_.assign(reinterpret_cast<const char*>(&data_version), sizeof data_version);
    key_ += static_cast<char>(tag.type());
    key_ += tag.payload().substr(0, longest_key);
    if (const auto found = entries_.find(key_); found != entries_.end()) {
        return found->second;
    }
    const auto read_state = [&] {
        MinecraftState state = state_in(tag);
        if (state.text().size() > longest_imported_state) {
            throw Error("the name of one of its blocks is too long");
        }
        return state;
    };
    PaletteEntry entry = importer_.entry_for(blaming_chunk(read_state), data_version);
    if (key_.size() < longest_key && entries_.size() < most_entries) {
        entries_.emplace(key_, entry);
    }
    return entry;
}

void ChunkTranslator::translate_named(const StoredChunk& chunk, const Palettes& palettes, TranslatedChunk& blocks) {
    const auto is_lost = [](const PaletteEntry& entry) { return !entry.lost_name.empty(); };
    for (const auto& stored : chunk.sections) {
        const std::optional<Box> part = part_in_section(blocks.box, stored.first);
        if (!part) {
            continue;
        }
        const std::vector<PaletteEntry>& palette = palettes.at(stored.first);
        const std::vector<std::uint16_t>& indices = stored.second.cells;
        if (std::ranges::any_of(palette, is_lost)) {
            std::vector<std::uint32_t> counts(palette.size());
            for_each_position(*part, [&](BlockPos cell) { ++counts[indices.empty() ? 0 : indices[cell_index(cell)]]; });
            for (std::size_t index = 0; index < palette.size(); ++index) {
                if (counts[index] > 0) {
                    importer_.count(palette[index], counts[index]);
                }
            }
        }
        if (!indices.empty() || palette[0].block != blocks::air) {
            std::vector<Block>& cells = blocks.sections[stored.first];
            cells.assign(section_cells, palette[0].block);
            std::ranges::transform(indices, cells.begin(), [&](std::uint16_t index) { return palette[index].block; });
        }
    }
    for (const StoredBlockEntity& entity : chunk.block_entities) {
        if (Block* const cell = cell_of(entity, blocks)) {
            *cell = BlockImporter::with_contents(*cell, entity.tags);
        }
    }
}

void ChunkTranslator::translate_numeric(GridPlace place, const StoredChunk& chunk, TranslatedChunk& blocks) {
    const NumericChunks view(world_, box_, place, chunk);
    for (const auto& stored : chunk.sections) {
        if (const std::optional<Box> part = part_in_section(blocks.box, stored.first)) {
            std::vector<Block>& cells = blocks.sections[stored.first];
            cells.assign(section_cells, blocks::air);
            for_each_position(*part, [&](BlockPos cell) {
                const int index = cell_index(cell);
                cells[index] = numeric_.translated(view, cell, NumericChunks::unpacked(stored.second.cells[index]));
            });
        }
    }
    for (const StoredBlockEntity& entity : chunk.block_entities) {
        if (Block* const cell = cell_of(entity, blocks)) {
            *cell = numeric_.with_entity(view, entity.position, entity.tags);
        }
    }
}

Block* ChunkTranslator::cell_of(const StoredBlockEntity& entity, TranslatedChunk& blocks) {
    if (!blocks.box.contains(entity.position)) {
        return nullptr;
    }
    const auto section = blocks.sections.find(floor_divide(entity.position.y, section_side));
    if (section == blocks.sections.end() || section->second[cell_index(entity.position)] == blocks::air) {
        importer_.losses.others.insert("contents that belong to no block");
        return nullptr;
    }
    return &section->second[cell_index(entity.position)];
}

/// Entities are only counted, so damage to their file stops nothing.
void ChunkTranslator::count_entities(GridPlace place, const StoredChunk& chunk) {
    count_entities_in(chunk.entities);
    if (const RegionFile* const region = file_with(place, world_.entity_regions)) {
        try {
            const std::string nbt = region->nbt_of(place);
            count_entities_in(Nbt::root_of(nbt).find("Entities"));
        } catch (const Error&) {
            importer_.losses.others.insert("entities whose file is damaged");
        }
    }
}

void ChunkTranslator::count_entities_in(const std::optional<Nbt>& list) {
    if (list && list->type() == NbtType::list) {
        list->for_each_child([&](const Nbt& entity) {
            if (entity.type() == NbtType::compound && stands_in(box_, entity)) {
                importer_.count_entity(entity);
            }
        });
    }
}

}  // namespace fieldstone::formats::world_reading
