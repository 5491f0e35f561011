#pragma once

// Files of other programs, written byte by byte from their specifications.

#include <map>
#include <string>
#include <vector>

#include "formats/model.h"

namespace fieldstone::testing {

/// The names of the blocks that are not air, by their x, y and z from the lowest corner.
using Cells = std::map<std::array<int, 3>, std::string>;

[[nodiscard]] Cells cells_of(const formats::Model& model);
[[nodiscard]] Cells moved_to_origin(const Cells& cells);

[[nodiscard]] std::string gzipped(std::string_view bytes);

namespace vox {

using Dictionary = std::map<std::string, std::string>;

[[nodiscard]] std::string numbers(const std::vector<int>& values);
[[nodiscard]] std::string dictionary(const Dictionary& entries);
[[nodiscard]] std::string chunk(const std::string& kind, const std::string& content);
[[nodiscard]] std::string file(const std::string& chunks);

/// Each voxel is x, y, z and a colour.
[[nodiscard]] std::string model(glm::ivec3 size, const std::vector<std::array<int, 4>>& voxels);
[[nodiscard]] std::string transform(int id, int child, const Dictionary& frame = {}, const Dictionary& own = {},
                                    int layer = -1);
[[nodiscard]] std::string group(int id, const std::vector<int>& children);
[[nodiscard]] std::string shape(int id, int model);

}  // namespace vox

namespace nbt {

[[nodiscard]] std::string tag(int type, const std::string& name, const std::string& payload);
[[nodiscard]] std::string number(std::int64_t value, int bytes);
[[nodiscard]] std::string compound(const std::string& name, const std::string& tags);

/// Version 3 nests what versions 1 and 2 have at the top.
[[nodiscard]] std::string sponge(int version, glm::ivec3 size, const std::map<std::string, int>& palette,
                                 const std::vector<int>& cells);
[[nodiscard]] std::string region(const std::string& name, glm::ivec3 position, glm::ivec3 size,
                                 const std::vector<std::string>& palette, const std::vector<int>& cells);

}  // namespace nbt
}  // namespace fieldstone::testing
