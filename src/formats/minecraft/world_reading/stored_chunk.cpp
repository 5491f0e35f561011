#include "formats/minecraft/world_reading/stored_chunk.h"

#include <fmt/format.h>

#include "formats/minecraft/versions.h"

namespace fieldstone::formats::world_reading {
namespace {

/// A compound's children, which are found in one pass over it.
class TagsByName {
public:
    explicit TagsByName(const Nbt& compound) {
        constexpr std::size_t most_tags = 4096;
        if (compound.type() != NbtType::compound) {
            throw Error("a part of it is of the wrong kind");
        }
        compound.for_each_child([&](const Nbt& tag) {
            if (tags_.size() == most_tags) {
                throw Error("it has too many tags");
            }
            tags_.push_back(tag);
        });
    }

    /// The child with a name, or with the name that it had in older versions.
    [[nodiscard]] std::optional<Nbt> find(std::string_view name, std::string_view older_name = {}) const {
        for (const Nbt& tag : tags_) {
            if (tag.name() == name || (!older_name.empty() && tag.name() == older_name)) {
                return tag;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Nbt at(std::string_view name) const {
        if (const std::optional<Nbt> tag = find(name)) {
            return *tag;
        }
        throw Error(fmt::format("its tag '{}' is missing", name));
    }

    /// The bytes of an array, which must have a size; empty if there is no such tag.
    [[nodiscard]] std::string_view array(std::string_view name, std::size_t size) const {
        const std::optional<Nbt> tag = find(name);
        if (tag && tag->content(NbtType::bytes).size() != size) {
            throw Error(fmt::format("its tag '{}' has the wrong size", name));
        }
        return tag ? tag->content(NbtType::bytes) : std::string_view();
    }

private:
    std::vector<Nbt> tags_;
};

/// Before Minecraft 1.18, nearly all of a chunk is in `Level`.
TagsByName level_of(const TagsByName& root) {
    const std::optional<Nbt> level = root.find("Level");
    return level ? TagsByName(*level) : root;
}

GridPlace place_in(const TagsByName& level) {
    constexpr std::int64_t farthest = std::int64_t{farthest_region} * region_side;
    const auto along = [&](std::string_view name) {
        return static_cast<int>(std::clamp(level.at(name).integer(), -farthest, farthest));
    };
    return {along("xPos"), along("zPos")};
}

int section_height_in(const Nbt& tag) {
    const std::int64_t height = tag.integer();
    if (height < lowest_world_y / section_side || height > highest_world_y / section_side) {
        throw Error(fmt::format("it has a section outside the heights {} to {}", lowest_world_y, highest_world_y));
    }
    return static_cast<int>(height);
}

/// Since Minecraft 1.16 no index straddles two words, which makes most arrays longer. So the length tells the form.
std::vector<std::uint16_t> unpacked_indices(std::string_view data, std::size_t palette_size) {
    constexpr std::size_t word_bits = 64;
    constexpr std::size_t words_a_bit = section_cells / word_bits;
    const std::size_t count = data.size() / sizeof(std::uint64_t);
    const std::size_t least_width = std::max<std::size_t>(4, std::bit_width(palette_size - 1));
    const std::size_t in_word = word_bits / least_width;
    const bool straddles = count != (section_cells + in_word - 1) / in_word;
    const std::size_t width = straddles ? count / words_a_bit : least_width;
    if (straddles && (count % words_a_bit != 0 || width < least_width || width > 16)) {
        throw Error("a section's blocks do not fit the size of its palette");
    }
    std::vector<std::uint64_t> words(count);
    ByteReader(data).get_all<std::uint64_t>(words);

    std::vector<std::uint16_t> cells(section_cells);
    std::size_t bit = 0;
    for (std::uint16_t& cell : cells) {
        const std::size_t room = word_bits - bit % word_bits;
        bit += room < width && !straddles ? room : 0;
        std::uint64_t index = words[bit / word_bits] >> bit % word_bits;
        if (room < width && straddles) {
            index |= words[bit / word_bits + 1] << room;
        }
        cell = static_cast<std::uint16_t>(index & ((1U << width) - 1));
        bit += width;
    }
    if (const std::uint16_t highest = *std::ranges::max_element(cells); highest >= palette_size) {
        throw Error(fmt::format("a section's palette has no block {}", highest));
    }
    return cells;
}

StoredSection named_section(const Nbt& palette, const std::optional<Nbt>& data) {
    StoredSection section;
    palette.for_each_child([&](const Nbt& entry) {
        if (section.palette.size() == section_cells) {
            throw Error("a section's palette is larger than the section");
        }
        section.palette.push_back(entry);
    });
    if (section.palette.empty()) {
        throw Error("a section's palette is empty");
    }
    if (section.palette.size() > 1) {
        section.cells = unpacked_indices(data ? data->content(NbtType::int64s) : "", section.palette.size());
    }
    return section;
}

/// The arrays of numeric blocks: a byte of each number, half a byte more of it, and half a byte of data.
class NumericArrays {
public:
    NumericArrays(const TagsByName& tags, std::size_t cells)
        : low_(tags.array("Blocks", cells)),
          high_(tags.array("Add", cells / 2)),
          data_(tags.array("Data", cells / 2)) {}

    [[nodiscard]] std::uint16_t at(std::size_t index) const {
        const unsigned number = half_byte(high_, index) << 8 | static_cast<std::uint8_t>(low_[index]);
        return static_cast<std::uint16_t>(number << 4 | half_byte(data_, index));
    }

private:
    static unsigned half_byte(std::string_view bytes, std::size_t index) {
        return bytes.empty() ? 0 : static_cast<std::uint8_t>(bytes[index / 2]) >> index % 2 * 4 & 15U;
    }

    std::string_view low_;
    std::string_view high_;
    std::string_view data_;
};

StoredSection numeric_section(const TagsByName& tags) {
    const NumericArrays arrays(tags, section_cells);
    StoredSection section{.cells = std::vector<std::uint16_t>(section_cells)};
    for (std::size_t index = 0; index < section_cells; ++index) {
        section.cells[index] = arrays.at(index);
    }
    return section;
}

/// Before Minecraft 1.2 a chunk is one array, 128 blocks high, in which y changes fastest and x slowest.
void read_mcregion_blocks(const TagsByName& level, StoredChunk& chunk) {
    constexpr int height = 128;
    const NumericArrays arrays(level, std::size_t{height} * section_side * section_side);
    chunk.is_numeric = true;
    chunk.high_y = height - 1;
    for (int y = 0; y < height; y += section_side) {
        std::vector<std::uint16_t>& cells = chunk.sections[y / section_side].cells;
        for_each_position(blocks_of({}, y, y + section_side - 1), [&](BlockPos cell) {
            cells.push_back(arrays.at((cell.x * section_side + cell.z) * height + cell.y));
        });
    }
}

void read_section(const TagsByName& tags, int low_y, int high_y, StoredChunk& chunk) {
    const std::optional<Nbt> container = tags.find("block_states");
    const TagsByName states = container ? TagsByName(*container) : tags;
    const bool is_numeric = tags.find("Blocks").has_value();
    const std::optional<Nbt> palette = is_numeric ? std::nullopt : states.find("palette", "Palette");
    if (!palette && !is_numeric) {
        if (states.find("data", "BlockStates")) {
            throw Error("a section has no palette");
        }
        return;  // it has only light
    }
    if (is_numeric && tags.find("Palette")) {
        throw Error("it is in a mod's own format");
    }
    if (!chunk.sections.empty() && is_numeric != chunk.is_numeric) {
        throw Error("it mixes numbered and named blocks");
    }
    chunk.is_numeric = is_numeric;
    const int height = section_height_in(tags.at("Y"));
    const Box box = blocks_of({}, height * section_side, (height + 1) * section_side - 1);
    chunk.low_y = std::min(chunk.low_y, box.min.y);
    chunk.high_y = std::max(chunk.high_y, box.max.y);
    if (box.max.y >= low_y && box.min.y <= high_y) {
        chunk.sections[height] =
            palette ? named_section(*palette, states.find("data", "BlockStates")) : numeric_section(tags);
    }
}

/// Minecraft takes a block entity to be in the chunk that holds it, whatever its x and z say.
void read_block_entity(const Nbt& entity, GridPlace place, StoredChunk& chunk) {
    const TagsByName tags(entity);
    const std::optional<Nbt> id = tags.find("id");
    if (id && id->type() == NbtType::string && id->content(NbtType::string) == "DUMMY") {
        return;  // an unfinished chunk's mark for one that is yet to be made
    }
    const auto along = [&](std::string_view name) {
        return static_cast<int>(std::clamp<std::int64_t>(tags.at(name).integer(), -world_limit, world_limit));
    };
    const glm::ivec3 within(floor_modulo(along("x"), section_side), along("y"), floor_modulo(along("z"), section_side));
    chunk.block_entities.push_back({blocks_of(place, 0, 0).min + within, entity});
}

void for_each_listed(const std::optional<Nbt>& list, const std::function<void(const Nbt&)>& visit) {
    if (list) {
        list->for_each_child(visit);
    }
}

bool is_finished_status(const std::optional<Nbt>& tag) {
    const std::string_view status = tag && tag->type() == NbtType::string ? tag->content(NbtType::string) : "full";
    return status.ends_with("full") || status.ends_with("fullchunk") || status.ends_with("postprocessed");
}

}  // namespace

StoredChunk stored_chunk_in(std::string nbt, GridPlace place, int low_y, int high_y) {
    StoredChunk chunk{.bytes = std::make_unique<const std::string>(std::move(nbt))};
    const TagsByName root(Nbt::root_of(*chunk.bytes));
    const TagsByName level = level_of(root);
    if (const GridPlace stated = place_in(level);
        (stated.x - place.x) % region_side != 0 || (stated.z - place.z) % region_side != 0) {
        throw Error(fmt::format("the chunk {},{} is stored in its place", stated.x, stated.z));
    }
    const std::optional<Nbt> version = root.find("DataVersion");
    const std::int64_t stated_version = version ? version->integer_or(0) : 0;
    chunk.data_version = stated_version < data_versions::flattening
                             ? data_versions::v1_13_2
                             : static_cast<std::int32_t>(std::min<std::int64_t>(stated_version, INT32_MAX));
    chunk.is_finished = is_finished_status(level.find("Status", "status"));
    if (const std::optional<Nbt> lowest = level.find("yPos"); lowest && lowest->integer_or(0) == -4) {
        chunk.low_y = -64;
        chunk.high_y = 319;
    }
    if (level.find("Blocks")) {
        read_mcregion_blocks(level, chunk);
    } else {
        for_each_listed(level.find("sections", "Sections"),
                        [&](const Nbt& section) { read_section(TagsByName(section), low_y, high_y, chunk); });
    }
    for_each_listed(level.find("block_entities", "TileEntities"),
                    [&](const Nbt& entity) { read_block_entity(entity, place, chunk); });
    for (const std::optional<Nbt>& list :
         {level.find("block_ticks", "TileTicks"), level.find("fluid_ticks", "LiquidTicks")}) {
        if (list && list->type() == NbtType::list) {
            list->for_each_child([&](const Nbt&) { chunk.has_pending_updates = true; });
        }
    }
    chunk.entities = level.find("entities", "Entities");
    return chunk;
}

GridPlace place_stated_in(std::string_view nbt) {
    return place_in(level_of(TagsByName(Nbt::root_of(nbt))));
}

}  // namespace fieldstone::formats::world_reading
