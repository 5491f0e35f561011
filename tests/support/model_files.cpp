#include "support/model_files.h"

#include <sstream>

#include <glm/common.hpp>

#include "base/little_endian.h"
#include "formats/gzip.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone::testing {

Cells cells_of(const formats::Model& model) {
    Cells cells;
    for (const auto& entry : model.chunks) {
        for_each_position(box_of(entry.first), [&](BlockPos at) {
            if (const Block block = look_of(entry.second->at(local_of(at))); block.kind() != Block::Kind::empty) {
                cells[{at.x - model.box.min.x, at.y - model.box.min.y, at.z - model.box.min.z}] = block.name();
            }
        });
    }
    return cells;
}

Cells moved_to_origin(const Cells& cells) {
    glm::ivec3 low(world_limit);
    for (const auto& [at, name] : cells) {
        low = glm::min(low, glm::ivec3(at[0], at[1], at[2]));
    }
    Cells moved;
    for (const auto& [at, name] : cells) {
        moved[{at[0] - low.x, at[1] - low.y, at[2] - low.z}] = name;
    }
    return moved;
}

std::string gzipped(std::string_view bytes) {
    formats::GzipWriter writer;
    std::string stream(formats::GzipWriter::start());
    stream += writer.add(formats::GzipPiece(bytes));
    return stream + writer.end();
}

namespace vox {

std::string numbers(const std::vector<int>& values) {
    std::string bytes;
    std::ranges::for_each(values, [&](int value) { put_little(bytes, value); });
    return bytes;
}

std::string dictionary(const Dictionary& entries) {
    std::string bytes = numbers({static_cast<int>(entries.size())});
    for (const auto& [key, value] : entries) {
        bytes.append(numbers({static_cast<int>(key.size())})).append(key);
        bytes.append(numbers({static_cast<int>(value.size())})).append(value);
    }
    return bytes;
}

std::string chunk(const std::string& kind, const std::string& content) {
    return kind + numbers({static_cast<int>(content.size()), 0}) + content;
}

std::string file(const std::string& chunks) {
    return "VOX " + numbers({200}) + "MAIN" + numbers({0, static_cast<int>(chunks.size())}) + chunks;
}

std::string model(glm::ivec3 size, const std::vector<std::array<int, 4>>& voxels) {
    std::string bytes = numbers({static_cast<int>(voxels.size())});
    for (const auto& voxel : voxels) {
        std::ranges::for_each(voxel, [&](int byte) { bytes += static_cast<char>(byte); });
    }
    return chunk("SIZE", numbers({size.x, size.y, size.z})) + chunk("XYZI", bytes);
}

std::string transform(int id, int child, const Dictionary& frame, const Dictionary& own, int layer) {
    return chunk("nTRN", numbers({id}) + dictionary(own) + numbers({child, -1, layer, 1}) + dictionary(frame));
}

std::string group(int id, const std::vector<int>& children) {
    return chunk("nGRP", numbers({id, 0, static_cast<int>(children.size())}) + numbers(children));
}

std::string shape(int id, int model) {
    return chunk("nSHP", numbers({id, 0, 1, model, 0}));
}

}  // namespace vox

namespace nbt {

std::string number(std::int64_t value, int bytes) {
    std::string text;
    while (--bytes >= 0) {
        text += static_cast<char>(value >> 8 * bytes);
    }
    return text;
}

std::string tag(int type, const std::string& name, const std::string& payload) {
    return number(type, 1) + number(std::ssize(name), 2) + name + payload;
}

std::string compound(const std::string& name, const std::string& tags) {
    return tag(10, name, tags + '\0');
}

std::string sponge(int version, glm::ivec3 size, const std::map<std::string, int>& palette,
                   const std::vector<int>& cells) {
    std::string entries;
    for (const auto& [name, id] : palette) {
        entries += tag(3, name, number(id, 4));
    }
    std::string data;
    for (int id : cells) {
        for (; id > 127; id /= 128) {
            data += static_cast<char>(128 + id % 128);
        }
        data += static_cast<char>(id);
    }
    const std::string head = tag(3, "Version", number(version, 4)) + tag(2, "Width", number(size.x, 2)) +
                             tag(2, "Height", number(size.y, 2)) + tag(2, "Length", number(size.z, 2));
    const std::string body =
        compound("Palette", entries) + tag(7, version == 3 ? "Data" : "BlockData", number(std::ssize(data), 4) + data);
    return version == 3 ? compound("", compound("Schematic", head + compound("Blocks", body)))
                        : compound("Schematic", head + body);
}

namespace {

std::string palette_entry(std::string state) {
    const auto text = [](const std::string& label, const std::string& it) {
        return tag(8, label, number(std::ssize(it), 2) + it);
    };
    std::ranges::replace_if(
        state, [](char letter) { return std::string_view("[=,]").find(letter) < 4; }, ' ');
    std::istringstream words(state);
    std::string name;
    words >> name;
    std::string properties;
    for (std::string property, value; words >> property >> value;) {
        properties += text(property, value);
    }
    return text("Name", name) + (properties.empty() ? "" : compound("Properties", properties)) + '\0';
}

}  // namespace

std::string region(const std::string& name, glm::ivec3 position, glm::ivec3 size,
                   const std::vector<std::string>& palette, const std::vector<int>& cells) {
    const auto vector = [](const std::string& label, glm::ivec3 it) {
        return compound(label,
                        tag(3, "x", number(it.x, 4)) + tag(3, "y", number(it.y, 4)) + tag(3, "z", number(it.z, 4)));
    };
    std::string entries = number(10, 1) + number(std::ssize(palette), 4);
    for (const std::string& entry : palette) {
        entries += palette_entry(entry);
    }
    std::size_t width = 2;
    while (std::size_t{1} << width < palette.size()) {
        ++width;
    }
    std::vector<std::uint64_t> words((cells.size() * width + 63) / 64);
    for (std::size_t bit = 0; bit < cells.size() * width; ++bit) {
        words[bit / 64] |= static_cast<std::uint64_t>(cells[bit / width] >> bit % width & 1) << bit % 64;
    }
    std::string states = number(std::ssize(words), 4);
    std::ranges::for_each(words, [&](std::uint64_t word) { states += number(static_cast<std::int64_t>(word), 8); });
    return compound(name, vector("Position", position) + vector("Size", size) + tag(9, "BlockStatePalette", entries) +
                              tag(12, "BlockStates", states));
}

}  // namespace nbt
}  // namespace fieldstone::testing
