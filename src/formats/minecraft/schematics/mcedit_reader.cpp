// Reads MCEdit's .schematic, which WorldEdit and Schematica also wrote up to Minecraft 1.12.

#include <fmt/format.h>

#include "base/text.h"
#include "formats/minecraft/numeric/numeric_blocks.h"
#include "formats/minecraft/schematics/schematic_cells.h"
#include "formats/minecraft/schematics/schematic_readers.h"

namespace fieldstone::formats {
namespace {

using NamedIds = std::map<std::uint16_t, std::string_view>;

void require_java_materials(const Nbt& schematic) {
    const std::optional<Nbt> tag = schematic.find("Materials");
    const std::string_view materials = tag ? tag->content(NbtType::string) : "Alpha";
    if (materials == "Pocket") {
        throw Error("it is a schematic of Minecraft's Bedrock (Pocket) Edition; only Java Edition files can be read");
    }
    if (materials == "Classic") {
        throw Error("it is a schematic of Minecraft Classic; put it into a later world with MCEdit, and export that");
    }
    if (materials != "Alpha") {
        throw Error(fmt::format("its blocks are numbered as in {}, and only 'Alpha' is known", in_quotes(materials)));
    }
}

/// Schematica and some builds of WorldEdit give the id of each name, and MCEdit gives the name of each id.
NamedIds named_ids_in(const Nbt& schematic) {
    NamedIds names;
    const auto add = [&](std::int64_t id, std::string_view name) {
        if (id >= 0 && id <= UINT16_MAX && !name.empty()) {
            names[static_cast<std::uint16_t>(id)] = name;
        }
    };
    for (const std::string_view tag : {"BlockIDs", "BlockMapping", "SchematicaMapping"}) {
        if (const std::optional<Nbt> mapping = schematic.find(tag); mapping && mapping->type() == NbtType::compound) {
            mapping->for_each_child([&](const Nbt& entry) {
                if (entry.type() == NbtType::string) {
                    add(parse_whole_number(entry.name()).value_or(-1), entry.content(NbtType::string));
                } else {
                    add(entry.integer_or(-1), entry.name());
                }
            });
        }
    }
    return names;
}

/// The file's arrays, which run in the order x, z, y.
class McEditCells final : public NumericView {
public:
    McEditCells(const Nbt& schematic, glm::ivec3 size, const NamedIds& names)
        : size_(size), ids_(whole_array(schematic, "Blocks")), data_(whole_array(schematic, "Data")) {
        if (const std::optional<Nbt> nibbles = schematic.find("AddBlocks")) {
            high_nibbles_ = nibbles->content(NbtType::bytes).substr(0, (ids_.size() + 1) / 2);
            choose_nibble_order(names, schematic.find("WEOffsetX") || schematic.find("WEOriginX"));
        } else if (schematic.find("Add")) {
            high_bytes_ = whole_array(schematic, "Add");
        }
    }

    [[nodiscard]] NumericBlock at(std::size_t index) const {
        const unsigned high = high_bytes_.empty() ? high_nibble(index, is_low_first_) : byte_at(high_bytes_, index);
        return {static_cast<std::uint16_t>(high << 8 | byte_at(ids_, index)), byte_at(data_, index)};
    }

    [[nodiscard]] NumericBlock at(BlockPos p) const override {
        const bool is_inside = std::min({p.x, p.y, p.z}) >= 0 && p.x < size_.x && p.y < size_.y && p.z < size_.z;
        return is_inside ? at(p.x + static_cast<std::size_t>(size_.x) * (p.z + size_.z * p.y)) : NumericBlock{};
    }

private:
    [[nodiscard]] static std::uint8_t byte_at(std::string_view bytes, std::size_t index) {
        return static_cast<std::uint8_t>(bytes[index]);
    }

    [[nodiscard]] std::string_view whole_array(const Nbt& schematic, std::string_view name) const {
        const std::string_view bytes = schematic.at(name).content(NbtType::bytes);
        if (const std::size_t cells = static_cast<std::size_t>(size_.x) * size_.y * size_.z; bytes.size() != cells) {
            throw Error(fmt::format("its tag '{}' has {} blocks than its size says", name,
                                    bytes.size() < cells ? "fewer" : "more"));
        }
        return bytes;
    }

    [[nodiscard]] unsigned high_nibble(std::size_t index, bool is_low_first) const {
        const unsigned pair = index / 2 < high_nibbles_.size() ? byte_at(high_nibbles_, index / 2) : 0;
        return (index % 2 == 0) == is_low_first ? pair & 15 : pair >> 4;
    }

    /// WorldEdit puts the first of two cells in a byte's low half, and MCEdit and Schematica in its high half. The
    /// wrong order makes ids that the file does not name, or gives high bits to air.
    void choose_nibble_order(const NamedIds& names, bool is_from_worldedit) {
        std::vector<bool> is_named(std::size_t{UINT16_MAX} + 1);
        for (const auto& [id, name] : names) {
            is_named[id] = true;
        }
        const auto is_unlikely = [&](std::size_t index, bool is_low_first) {
            const unsigned high = high_nibble(index, is_low_first);
            const unsigned low = byte_at(ids_, index);
            return high != 0 && (names.empty() ? low == 0 : !is_named[high << 8 | low]) ? 1 : 0;
        };
        std::int64_t votes_for_low_first = 0;
        for (std::size_t index = 0; index < ids_.size(); ++index) {
            votes_for_low_first += is_unlikely(index, false) - is_unlikely(index, true);
        }
        is_low_first_ = votes_for_low_first == 0 ? is_from_worldedit : votes_for_low_first > 0;
    }

    glm::ivec3 size_;
    std::string_view ids_;
    std::string_view data_;
    std::string_view high_nibbles_;  ///< it may end early
    std::string_view high_bytes_;
    bool is_low_first_ = false;
};

void place_numeric_cells(const McEditCells& view, glm::ivec3 size, NumericTranslator& translator,
                         ModelBuilder& builder) {
    std::size_t next = 0;
    for_each_position({{}, {0, size.y - 1, size.z - 1}}, [&](BlockPos row) {
        int start = 0;
        Block run = blocks::air;
        for (int x = 0; x < size.x; ++x) {
            if (const Block block = translator.translated(view, {x, row.y, row.z}, view.at(next++)); block != run) {
                if (x > 0) {
                    builder.add({start, row.y, row.z}, x - start, run);
                }
                run = block;
                start = x;
            }
        }
        builder.add({start, row.y, row.z}, size.x - start, run);
        builder.advance(size.x);
    });
}

/// A block entity with no proper position is put where there is no block.
BlockPos place_of_tile_entity(const Nbt& entity) {
    const auto coordinate = [&](std::string_view name) {
        const std::optional<Nbt> tag = entity.type() == NbtType::compound ? entity.find(name) : std::nullopt;
        return static_cast<int>(std::clamp<std::int64_t>(tag ? tag->integer_or(-1) : -1, -1, Model::reach));
    };
    return {coordinate("x"), coordinate("y"), coordinate("z")};
}

}  // namespace

Model read_mcedit(const Nbt& schematic, const ReadOptions& options) {
    require_java_materials(schematic);
    SchematicCells cells(options);
    const glm::ivec3 size = cells.checked_size(schematic_size(schematic));
    const NamedIds names = named_ids_in(schematic);
    const McEditCells view(schematic, size, names);
    NumericTranslator translator(cells.importer);
    for (const auto& [id, name] : names) {
        translator.name_id(id, name);
    }

    cells.builder.include({}, size);
    place_numeric_cells(view, size, translator, cells.builder);
    for_each_in(schematic, "TileEntities", [&](const Nbt& entity) {
        const BlockPos place = place_of_tile_entity(entity);
        cells.builder.add(place, 1, translator.with_entity(view, place, entity));
        cells.builder.advance(0);
    });
    cells.importer.count_entities(schematic.find("Entities"));
    if (schematic.find("Biomes")) {
        cells.importer.losses.others.insert("biomes");
    }
    Model model = std::move(cells).finish();
    model.anchor = options.detail == Detail::cubes ? std::nullopt : worldedit_anchor(schematic);
    return model;
}

}  // namespace fieldstone::formats
