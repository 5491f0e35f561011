#pragma once

#include <map>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include "base/coordinates.h"
#include "base/files/files.h"
#include "formats/gzip.h"
#include "formats/minecraft/block_importer.h"

namespace fieldstone::testing {

/// A plain reader of a Minecraft world's folder. Every member throws `Error` for what is missing.
class ExportedWorld {
public:
    using Nbt = formats::Nbt;
    using NbtType = formats::NbtType;

    explicit ExportedWorld(std::filesystem::path folder)
        : folder_(std::move(folder)), level_(formats::inflated(read_file(folder_ / "level.dat", most), most)) {}

    [[nodiscard]] Nbt level() const { return Nbt::root_of(level_).at("Data"); }

    [[nodiscard]] BlockPos spawn() const {
        const auto along = [&](const char* tag) { return static_cast<int>(level().at(tag).integer()); };
        return {along("SpawnX"), along("SpawnY"), along("SpawnZ")};
    }

    /// The chunk that holds a block.
    [[nodiscard]] Nbt chunk(BlockPos at) { return stored(at).root[0]; }

    /// The state without Minecraft's namespace.
    [[nodiscard]] std::string state(BlockPos at) {
        const Section& section = section_at(at);
        const int bits = std::max(static_cast<int>(std::bit_width(section.states.size() - 1)), 4);
        return section.states.at(number_in(section.cells, bits, cell_of(at))).substr(10);
    }

    [[nodiscard]] std::string biome(BlockPos at) {
        const Nbt biomes = section_at(at).tags[0].at("biomes");
        const std::vector<Nbt> names = children_of(biomes.at("palette"));
        const int cell = (at.y & 12) * 4 + (at.z & 12) + (at.x & 12) / 4;
        const std::size_t number =
            number_in(longs_of(biomes), static_cast<int>(std::bit_width(names.size() - 1)), cell);
        return std::string(names.at(number).content(NbtType::string).substr(10));
    }

    [[nodiscard]] int block_light(BlockPos at) { return nibble_in(section_at(at).block_light, at); }

    /// As the game reads it, also where a section has none.
    [[nodiscard]] int sky_light(BlockPos at) {
        for (; stored(at).sections.contains(at.y >> 4); at.y = (at.y | 15) + 1) {
            if (const std::string_view levels = section_at(at).sky_light; !levels.empty()) {
                return nibble_in(levels, at);
            }
        }
        return 15;
    }

    /// The y above the highest block of a heightmap.
    [[nodiscard]] int height(std::string_view map, int x, int z) {
        const Nbt tags = chunk({x, 0, z});
        const auto bits = static_cast<int>(std::bit_width(16 * stored({x, 0, z}).sections.size()));
        const std::string_view longs = tags.at("Heightmaps").at(map).content(NbtType::int64s);
        return static_cast<int>(16 * tags.at("yPos").integer()) +
               static_cast<int>(number_in(longs, bits, cell_of({x, 0, z})));
    }

    [[nodiscard]] static std::vector<Nbt> children_of(const Nbt& list) {
        std::vector<Nbt> children;
        list.for_each_child([&](const Nbt& child) { children.push_back(child); });
        return children;
    }

private:
    static constexpr std::size_t most = 16 << 20;

    struct Section {
        std::vector<Nbt> tags;  ///< one
        std::vector<std::string> states;
        std::string_view cells;
        std::string_view sky_light;
        std::string_view block_light;
    };

    struct Stored {
        std::string bytes;
        std::vector<Nbt> root;  ///< one
        std::map<int, Section> sections;
    };

    static int cell_of(BlockPos at) { return (at.y & 15) * 256 + (at.z & 15) * 16 + (at.x & 15); }

    static int nibble_in(std::string_view bytes, BlockPos at) {
        return bytes.empty() ? 0 : static_cast<unsigned char>(bytes.at(cell_of(at) / 2)) >> 4 * (at.x & 1) & 15;
    }

    static std::string_view array_in(const Nbt& tags, std::string_view name, NbtType type) {
        const std::optional<Nbt> array = tags.find(name);
        return array ? array->content(type) : "";
    }

    static std::string_view longs_of(const Nbt& container) { return array_in(container, "data", NbtType::int64s); }

    static std::size_t number_in(std::string_view longs, int bits, int index) {
        if (longs.empty()) {
            return 0;
        }
        const auto word = ByteReader(longs.substr(8 * (index / (64 / bits)))).get<std::uint64_t>();
        return static_cast<std::size_t>(word >> bits * (index % (64 / bits)) & ((1U << bits) - 1));
    }

    [[nodiscard]] std::string inflated_chunk(int x, int z) const {
        const std::string file = read_file(folder_ / fmt::format("region/r.{}.{}.mca", x >> 5, z >> 5), most);
        EXPECT_EQ(file.size() % 4096, 0);
        const auto location = ByteReader(file.substr(4 * (32 * (z & 31) + (x & 31)), 4)).get<std::uint32_t>();
        ByteReader record(std::string_view(file).substr(4096 * (location >> 8), 4096 * (location & 255)));
        const std::string_view body = record.get_string();
        const std::string stream = body == "\x82" ? read_file(folder_ / fmt::format("region/c.{}.{}.mcc", x, z), most)
                                                  : std::string(body.substr(1));
        std::string bytes(body == "\x82" ? most : 1 << 20, '\0');
        auto size = static_cast<uLongf>(bytes.size());
        EXPECT_EQ(uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                             reinterpret_cast<const Bytef*>(stream.data()), static_cast<uLong>(stream.size())),
                  Z_OK);
        return bytes.substr(0, size);
    }

    const Stored& stored(BlockPos at) {
        Stored& chunk = chunks_[{at.x >> 4, at.z >> 4}];
        if (chunk.root.empty()) {
            chunk.bytes = inflated_chunk(at.x >> 4, at.z >> 4);
            chunk.root = {Nbt::root_of(chunk.bytes)};
            for (const Nbt& tags : children_of(chunk.root[0].at("sections"))) {
                Section section{{tags},
                                {},
                                longs_of(tags.at("block_states")),
                                array_in(tags, "SkyLight", NbtType::bytes),
                                array_in(tags, "BlockLight", NbtType::bytes)};
                for (const Nbt& entry : children_of(tags.at("block_states").at("palette"))) {
                    section.states.push_back(formats::state_in(entry).text());
                }
                chunk.sections[static_cast<int>(tags.at("Y").integer())] = std::move(section);
            }
        }
        return chunk;
    }

    const Section& section_at(BlockPos at) { return stored(at).sections.at(at.y >> 4); }

    std::filesystem::path folder_;
    std::string level_;
    std::map<std::pair<int, int>, Stored> chunks_;
};

}  // namespace fieldstone::testing
