#pragma once

// Minecraft's chunks and region files, written byte by byte.

#include <bit>
#include <functional>

#include "support/model_files.h"

namespace fieldstone::testing::region {

using nbt::compound;
using nbt::number;
using nbt::tag;

inline std::string text(const std::string& name, const std::string& value) {
    return tag(8, name, number(std::ssize(value), 2) + value);
}

inline std::string integer(const std::string& name, int value) {
    return tag(3, name, number(value, 4));
}

inline std::string bytes(const std::string& name, const std::string& content) {
    return tag(7, name, number(std::ssize(content), 4) + content);
}

/// A list of compounds, each given as its tags.
inline std::string list(const std::string& name, const std::vector<std::string>& compounds) {
    std::string payload = '\x0a' + number(std::ssize(compounds), 4);
    for (const std::string& tags : compounds) {
        payload += tags + '\0';
    }
    return tag(9, name, payload);
}

inline std::string entity(const std::string& id, glm::dvec3 at) {
    std::string position = '\x06' + number(3, 4);
    for (int axis = 0; axis < 3; ++axis) {
        position += number(std::bit_cast<std::int64_t>(at[axis]), 8);
    }
    return text("id", id) + tag(9, "Pos", position);
}

inline std::string block_entity(const std::string& id, BlockPos at) {
    return text("id", id) + integer("x", at.x) + integer("y", at.y) + integer("z", at.z);
}

/// A value for each cell of a section, by its position in it.
using CellValue = std::function<int(BlockPos)>;

inline std::string packed_indices(const std::string& name, int width, bool straddles, const CellValue& index_at) {
    std::vector<std::uint64_t> words;
    std::size_t bit = 0;
    for_each_position({{}, {15, 15, 15}}, [&](BlockPos cell) {
        bit += !straddles && bit % 64 + width > 64 ? 64 - bit % 64 : 0;
        const int index = index_at(cell);
        for (int own = 0; own < width; ++own, ++bit) {
            words.resize(bit / 64 + 1);
            words[bit / 64] |= static_cast<std::uint64_t>(index >> own & 1) << bit % 64;
        }
    });
    std::string payload = number(std::ssize(words), 4);
    for (const std::uint64_t word : words) {
        payload += number(static_cast<std::int64_t>(word), 8);
    }
    return tag(12, name, payload);
}

inline constexpr int v1_13 = 1631;
inline constexpr int v1_16 = 2586;
inline constexpr int v1_21 = 3955;

/// The tags of a section with a palette, in the form of a data version.
inline std::string section(
    int version, int height, const std::vector<std::string>& names,
    const CellValue& index_at = [](BlockPos) { return 0; }) {
    std::vector<std::string> entries(names.size());
    std::ranges::transform(names, entries.begin(), [](const std::string& name) { return text("Name", name); });
    const int width = std::max(4, static_cast<int>(std::bit_width(names.size() - 1)));
    const std::string y = tag(1, "Y", number(height, 1));
    if (version < v1_21) {
        return y + list("Palette", entries) + packed_indices("BlockStates", width, version < v1_16, index_at);
    }
    const std::string data = names.size() > 1 ? packed_indices("data", width, false, index_at) : "";
    return y + compound("block_states", list("palette", entries) + data);
}

/// The tags `Blocks`, `Add` and `Data` for cells that are each an id times 16 plus its data.
inline std::string numeric_arrays(const std::vector<int>& cells) {
    std::string low;
    std::string high;
    std::string data;
    for (std::size_t i = 0; i < cells.size(); i += 2) {
        low += number(cells[i] >> 4, 1) + number(cells[i + 1] >> 4, 1);
        high += number((cells[i] >> 12) + 16 * (cells[i + 1] >> 12), 1);
        data += number(cells[i] % 16 + 16 * (cells[i + 1] % 16), 1);
    }
    return bytes("Blocks", low) + bytes("Add", high) + bytes("Data", data);
}

inline std::string numeric_section(int height, const CellValue& cell_at) {
    std::vector<int> cells;
    for_each_position({{}, {15, 15, 15}}, [&](BlockPos cell) { cells.push_back(cell_at(cell)); });
    return tag(1, "Y", number(height, 1)) + numeric_arrays(cells);
}

/// A chunk as a region holds it.
struct Entry {
    int x = 0;
    int z = 0;
    std::string data;
    int compression = 3;
};

/// An uncompressed chunk. A version of 0 is left out.
inline Entry chunk(int version, int x, int z, const std::vector<std::string>& sections, const std::string& more = "") {
    const std::string head = version > 0 ? integer("DataVersion", version) : "";
    const std::string own = integer("xPos", x) + integer("zPos", z) + more;
    return {x, z,
            compound("", version < v1_21 ? head + compound("Level", own + list("Sections", sections))
                                         : head + own + integer("yPos", -4) + list("sections", sections))};
}

/// The last chunk's sector is not padded.
inline std::string file(const std::vector<Entry>& chunks) {
    std::string all(8192, '\0');
    for (const Entry& entry : chunks) {
        all.resize((all.size() + 4095) / 4096 * 4096);
        const std::int64_t sectors = (std::ssize(entry.data) + 5 + 4095) / 4096;
        all.replace(4 * ((entry.z & 31) * 32 + (entry.x & 31)), 4, number(std::ssize(all) / 4096 * 256 + sectors, 4));
        all += number(std::ssize(entry.data) + 1, 4) + number(entry.compression, 1) + entry.data;
    }
    return all;
}

/// What lz4-java makes of `lz4_example_content()`: a compressed block, a stored one, and the empty one at the end.
inline std::string lz4_example() {
    using namespace std::string_literals;
    return "LZ4Block \032\000\000\000p\000\000\000\226\250X\017\177stone, \007\000%\037a\001\000\024\2200123456"
           "78LZ4Block\020\027\000\000\000\027\000\000\000\023\261\233\0019abcdefghijklmnopqrstu!LZ4Block\020\000"
           "\000\000\000\000\000\000\000\000\000\000\000"s;
}

/// The chunk 3,0 with stone from y 0 to 15, as lz4-java has compressed it.
inline Entry lz4_chunk() {
    using namespace std::string_literals;
    return {3, 0,
            "LZ4Block&g\000\000\000h\000\000\000N\376\336\013\362\003\012\000\000\003\000\004xPos\000\000\000\003"
            "\003\000\004z\013\000\361 \000\011\000\010sections\012\000\000\000\001\001\000\001Y\000\012\000\014"
            "block_states\011\000\007palette#\000\360\015\010\000\004Name\000\017minecraft:stone\000\000\000\000"
            "LZ4Block\026\000\000\000\000\000\000\000\000\000\000\000\000"s,
            4};
}

inline std::string lz4_example_content() {
    std::string content;
    for (int i = 0; i < 9; ++i) {
        content += "stone, ";
    }
    return content + std::string(40, 'a') + "0123456789abcdefghijklmnopqrstu!";
}

}  // namespace fieldstone::testing::region
