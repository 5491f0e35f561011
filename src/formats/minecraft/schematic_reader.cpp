// Reads a Sponge schematic, versions 1 to 3, or a Litematica file.

#include <set>
#include <utility>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/text.h"
#include "formats/file_formats.h"
#include "formats/minecraft/minecraft_states.h"
#include "formats/minecraft/nbt.h"

namespace fieldstone::formats {
namespace {

/// The limit for all of a file's palettes together. Minecraft has some 30,000 states of blocks.
constexpr std::int64_t most_palette_entries = 1 << 20;

/// Some palettes have gaps, or unused entries.
struct PaletteEntry {
    std::optional<Block> block;
    std::string_view unmatched;
};

using Palette = std::vector<PaletteEntry>;

/// What a name has in brackets.
std::string_view properties_in(std::string_view name) {
    const std::size_t bracket = name.find('[');
    return bracket == std::string_view::npos ? "" : name.substr(bracket + 1, name.find(']', bracket) - bracket - 1);
}

/// The properties of an entry of a Litematica palette, as a Sponge schematic would have them in brackets.
std::string properties_of(const Nbt& entry) {
    std::string properties;
    if (const std::optional<Nbt> tag = entry.find("Properties"); tag && tag->type() == NbtType::compound) {
        tag->for_each_child([&](const Nbt& property) {
            if (property.type() == NbtType::string) {
                properties += fmt::format("{}={},", property.name(), property.content(NbtType::string));
            }
        });
    }
    return properties;
}

class SchematicReader {
public:
    explicit SchematicReader(const ReadOptions& options) : builder_(options.stop), has_shapes_(options.has_shapes) {}

    void read_sponge(const Nbt& schematic) {
        const auto side = [&](std::string_view name) {
            const Nbt tag = schematic.at(name);
            return static_cast<double>(tag.type() == NbtType::int16 ? tag.integer() & 0xffff : tag.integer());
        };
        const glm::ivec3 size = checked_size({side("Width"), side("Height"), side("Length")});
        const std::optional<Nbt> blocks = schematic.find("Blocks");
        const Nbt& holder = blocks ? *blocks : schematic;
        const std::string_view data = holder.at(holder.find("Data") ? "Data" : "BlockData").content(NbtType::bytes);
        Palette palette;
        holder.at("Palette").for_each_child([&](const Nbt& entry) {
            add_to_palette(entry.integer(), entry.name(), properties_in(entry.name()), palette);
        });

        std::size_t next = 0;
        place_cells({}, size, palette, [&] { return varint_at(data, next); });
        if (next != data.size()) {
            throw Error("it has more blocks than its size says");
        }
    }

    void read_region(const Nbt& region) {
        const auto vector = [&](std::string_view name) {
            const Nbt tag = region.at(name);
            return glm::dvec3(tag.at("x").integer(), tag.at("y").integer(), tag.at("z").integer());
        };
        const glm::dvec3 signed_size = vector("Size");
        origin_ = origin_.value_or(vector("Position"));
        const glm::dvec3 corner = vector("Position") - *origin_ + glm::min(signed_size + 1.0, 0.0);
        require_in_reach(corner);
        const glm::ivec3 size = checked_size(glm::abs(signed_size));
        Palette palette;
        region.at("BlockStatePalette").for_each_child([&](const Nbt& entry) {
            add_to_palette(std::ssize(palette), entry.at("Name").content(NbtType::string), properties_of(entry),
                           palette);
        });

        const int width = static_cast<int>(std::bit_width(std::max<std::size_t>(palette.size(), 4) - 1));
        ByteReader words(region.at("BlockStates").content(NbtType::int64s));
        const double spare_bits =
            8.0 * static_cast<double>(words.rest().size()) - 1.0 * width * size.x * size.y * size.z;
        if (spare_bits < 0 || spare_bits > 128) {
            throw Error(fmt::format("it has {} blocks than its size says", spare_bits < 0 ? "fewer" : "more"));
        }
        std::uint64_t bits = 0;
        int bits_left = 0;
        place_cells(BlockPos() + glm::ivec3(corner), size, palette, [&] {
            std::uint64_t index = bits;
            if (bits_left < width) {  // the index straddles two words
                const auto word = words.get<std::uint64_t>();
                index |= word << bits_left;
                bits = word >> (width - bits_left);
                bits_left += 64;
            } else {
                bits >>= width;
            }
            bits_left -= width;
            return static_cast<std::uint32_t>(index) & ((1U << width) - 1);
        });
    }

    Model finish() && {
        Model model = std::move(builder_).build();
        for (const std::string_view name : unmatched_) {
            model.unmatched.push_back(shortened(name, 60));
        }
        return model;
    }

private:
    static std::uint32_t varint_at(std::string_view data, std::size_t& next) {
        std::uint32_t value = 0;
        for (int shift = 0; shift < 32; shift += 7) {
            if (next == data.size()) {
                throw Error("it has fewer blocks than its size says");
            }
            const auto byte = static_cast<std::uint8_t>(data[next++]);
            value |= (byte & 0x7fU) << shift;
            if (byte < 0x80) {
                return value;
            }
        }
        throw Error("the number of a block is too long");
    }

    glm::ivec3 checked_size(glm::dvec3 size) {
        if (std::min({size.x, size.y, size.z}) < 0) {
            throw Error("its size is negative");
        }
        require_in_reach(size);
        builder_.expect(size.x * size.y * size.z);
        return size.x * size.y * size.z > 0 ? glm::ivec3(size) : glm::ivec3(0);
    }

    void add_to_palette(std::int64_t index, std::string_view name, std::string_view properties, Palette& palette) {
        if (index < 0 || index >= most_palette_entries || ++entries_ > most_palette_entries) {
            throw Error(fmt::format("its palette must be numbered from 0 to {}", most_palette_entries - 1));
        }
        name = name.substr(0, name.find('['));
        const auto [known, is_new] = matches_.try_emplace(name);
        if (is_new) {
            known->second = has_shapes_ ? match_minecraft_shape(name) : match_minecraft_name(name);
        }
        const auto place = static_cast<std::size_t>(index);
        palette.resize(std::max(palette.size(), place + 1));
        const auto [block, is_good] = known->second;
        palette[place] = {has_shapes_ ? in_minecraft_state(block, name, properties) : block, is_good ? "" : name};
    }

    template <typename NextIndex>
    void place_cells(BlockPos corner, glm::ivec3 size, Palette& palette, NextIndex next_index) {
        const auto add = [&](BlockPos first, int length, std::uint32_t index) {
            const std::optional<Block> block = index < palette.size() ? palette[index].block : std::nullopt;
            if (!block) {
                throw Error(fmt::format("its palette has no block {}", index));
            }
            if (!palette[index].unmatched.empty()) {
                unmatched_.insert(std::exchange(palette[index].unmatched, {}));
            }
            builder_.add(first, length, *block);
        };
        for_each_position({corner, corner + glm::ivec3(0, size.y - 1, size.z - 1)}, [&](BlockPos row) {
            int start = 0;
            std::uint32_t run = next_index();
            for (int x = 1; x < size.x; ++x) {
                if (const std::uint32_t index = next_index(); index != run) {
                    add(row + glm::ivec3(start, 0, 0), x - start, std::exchange(run, index));
                    start = x;
                }
            }
            add(row + glm::ivec3(start, 0, 0), size.x - start, run);
        });
    }

    ModelBuilder builder_;
    bool has_shapes_;
    std::optional<glm::dvec3> origin_;  ///< the position of the first region
    std::int64_t entries_ = 0;
    std::map<std::string_view, Match> matches_;
    std::set<std::string_view> unmatched_;
};

void refuse_other_kinds(const Nbt& root) {
    if (const std::optional<Nbt> blocks = root.find("Blocks"); blocks && blocks->type() == NbtType::bytes) {
        throw Error("it is an old MCEdit .schematic; load it in WorldEdit and save it again as a .schem");
    }
    if (root.find("blocks") && root.find("size")) {
        throw Error("it is a structure block's .nbt file; convert it to a .schem or a .litematic");
    }
    if (!root.find("Width")) {
        throw Error("it is Minecraft data, but not a Sponge .schem or a .litematic file");
    }
}

}  // namespace

Model read_schematic(std::string_view nbt, const ReadOptions& options) {
    const Nbt root = Nbt::root_of(nbt);
    SchematicReader reader(options);
    if (const std::optional<Nbt> regions = root.find("Regions")) {
        regions->for_each_child([&](const Nbt& region) { reader.read_region(region); });
    } else {
        const Nbt schematic = root.find("Schematic").value_or(root);
        refuse_other_kinds(schematic);
        reader.read_sponge(schematic);
    }
    return std::move(reader).finish();
}

}  // namespace fieldstone::formats
